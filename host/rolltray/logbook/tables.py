"""The engine's tables as the logbook keeps them: a campaign's own, and the mirror of a tray's."""

import json
import os
import secrets
import time

from rolltray.logbook import trays
from rolltray.logbook.book import Campaign, Logbook, dumps
from rolltray_core import dice
from rolltray_core.table import Table
from rolltray_core.types import Draw, Event

ROLL = dice.fair(os.urandom)


class TableLog:
    """One table's events in the logbook, as the engine asks for them."""

    def __init__(self, logbook: Logbook, campaign: Campaign, table_id: str) -> None:
        self._logbook, self._campaign, self._table_id = logbook, campaign, table_id

    def append(self, event: Event) -> None:
        self._logbook.store(event, self._campaign, time.time())

    def get(self, seq: int) -> Event | None:
        return self._logbook.event(self._table_id, seq)


def new_command_id() -> str:
    return secrets.token_urlsafe(9)


def laptop_table(logbook: Logbook, campaign: Campaign, draw: Draw = ROLL) -> Table:
    snapshot, setup = logbook.db.execute(
        "SELECT snapshot, next FROM campaigns WHERE id = ?", (campaign.id,)
    ).fetchone()
    table = Table(json.loads(snapshot), TableLog(logbook, campaign, campaign.table_id), draw)
    if setup:
        table.next = json.loads(setup)
    return table


def keep_laptop_table(logbook: Logbook, campaign: Campaign, table: Table) -> None:
    logbook.db.execute(
        "UPDATE campaigns SET snapshot = ?, next = ? WHERE id = ?",
        (dumps(table.snapshot()), dumps(table.next), campaign.id),
    )


def mirror_of(logbook: Logbook, campaign: Campaign, table_id: str) -> Table | None:
    """A tray's table as last heard."""
    kept = trays.mirror(logbook.db, table_id)
    if kept is None:
        return None
    table = Table(kept[0], TableLog(logbook, campaign, table_id), ROLL)
    table.next = kept[1] or table.next
    return table
