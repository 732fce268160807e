"""Send a command, get an event: from the laptop's own table, or from a tray's."""

import json
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from rolltray import names
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Campaign, Logbook, dumps
from rolltray.logbook.entry import Entry
from rolltray.parse.notes import check_notes
from rolltray_core import dice
from rolltray_core.next_roll import GAMES
from rolltray_core.shapes import Draw, Json
from rolltray_core.table import Table

ROLL = dice.fair(os.urandom)


class Keeper(Protocol):
    """Whoever holds the table in play."""

    def table(self) -> Table:
        """A copy of the state, with its next roll, for reading."""

    def event(self, seq: int) -> Json | None:
        """One of this table's events."""

    def send(self, command: Json) -> Json:
        """The command's event, once it is in the logbook. Raises `Refusal`."""

    def set_next(self, fields: Json) -> None:
        """Change the next roll, as `Table.set_next` does."""


class TableLog:
    """One table's events in the logbook, as the engine asks for them."""

    def __init__(self, logbook: Logbook, campaign: Campaign, table_id: str) -> None:
        self._logbook, self._campaign, self._table_id = logbook, campaign, table_id

    def append(self, event: Json) -> None:
        self._logbook.store(event, self._campaign, time.time())

    def get(self, seq: int) -> Json | None:
        return self._logbook.event(self._table_id, seq)


class LaptopKeeper:
    """A campaign's own table. Each command is one transaction, so processes take turns."""

    def __init__(self, logbook: Logbook, campaign: Campaign, draw: Draw = ROLL) -> None:
        self._logbook, self._campaign, self._draw = logbook, campaign, draw
        self._log = TableLog(logbook, campaign, campaign.table_id)

    def table(self) -> Table:
        snapshot, setup = self._logbook.db.execute(
            "SELECT snapshot, next FROM campaigns WHERE id = ?", (self._campaign.id,)
        ).fetchone()
        table = Table(json.loads(snapshot), self._log, self._draw)
        if setup:
            table.next = json.loads(setup)
        return table

    def event(self, seq: int) -> Json | None:
        return self._log.get(seq)

    def send(self, command: Json) -> Json:
        with self._changing() as table:
            known = isinstance(command.get("id"), str) and self._logbook.answer(command["id"])
            return known.event if known else table.apply(command)

    def set_next(self, fields: Json) -> None:
        with self._changing() as table:
            table.set_next(fields)

    @contextmanager
    def _changing(self) -> Iterator[Table]:
        with self._logbook.transaction() as db:
            table = self.table()
            yield table
            db.execute(
                "UPDATE campaigns SET snapshot = ?, next = ? WHERE id = ?",
                (dumps(table.snapshot()), dumps(table.next), self._campaign.id),
            )


@contextmanager
def keeper_in_play(logbook: Logbook, campaign: Campaign, port: str | None) -> Iterator[Keeper]:
    """The tray's keeper if `port` names one or a running app holds one; else the laptop's."""
    from rolltray.tray.keeper import tray_keeper  # here, since it builds on this module

    with tray_keeper(logbook, campaign, port) as tray:
        yield tray or LaptopKeeper(logbook, campaign)


def new_command_id() -> str:
    return secrets.token_urlsafe(9)


def submit(
    logbook: Logbook,
    keeper: Keeper,
    command: Json,
    notes: Json | None = None,
    private: bool = False,
) -> Entry:
    """Send a command as a player gave it, with what stays on the laptop: notes and privacy."""
    table = keeper.table()
    command = {"id": new_command_id(), **names.settle(command, table)}
    if private and command.get("of") in table.standing:
        earlier = logbook.entry(table.id, command["of"])
        if (
            earlier
            and not earlier.private
            and earlier.event["type"] in (*GAMES, "choose", "correct")
        ):
            raise RolltrayError(
                f"#{command['of']} is public, so hiding this would leave a false result on show."
                " Leave out --private."
            )
    if notes or private:
        check_notes(notes or {})
        logbook.attach(command["id"], notes or {}, private)
    event = keeper.send(command)
    entry = logbook.entry(event["table"], event["seq"])
    assert entry is not None
    return entry
