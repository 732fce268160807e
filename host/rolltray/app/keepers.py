"""Who holds the table in play: the laptop itself, or a tray."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

from rolltray.app import handover
from rolltray.logbook import drafts, ownership, tables
from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray.keeper import tray_keeper
from rolltray_core.table import Table
from rolltray_core.types import Draw, Event


class Keeper(Protocol):
    """Send a command, get an event."""

    def table(self) -> Table:
        """A copy of the state, with its next roll, for reading."""

    def event(self, seq: int) -> Event | None:
        """One of this table's events."""

    def send(self, command: Mapping[str, Any]) -> Event:
        """The command's event, once it is in the logbook. Raises `Refusal`."""

    def set_next(self, fields: Mapping[str, Any]) -> None:
        """Change the next roll, as `Table.set_next` does."""


class StoredKeeper:
    """A campaign's own table just as it is stored, for a change while play is elsewhere.

    Each command is one transaction, so processes take turns.
    """

    def __init__(self, logbook: Logbook, campaign: Campaign, draw: Draw = tables.ROLL) -> None:
        self._logbook, self._campaign, self._draw = logbook, campaign, draw

    def table(self) -> Table:
        return tables.laptop_table(self._logbook, self._campaign, self._draw)

    def event(self, seq: int) -> Event | None:
        return self._logbook.event(self._campaign.table_id, seq)

    def send(self, command: Mapping[str, Any]) -> Event:
        with self._changing() as table:
            known = isinstance(command.get("id"), str) and self._logbook.answer(command["id"])
            return known.event if known else table.apply(command)

    def set_next(self, fields: Mapping[str, Any]) -> None:
        with self._changing() as table:
            table.set_next(fields)

    @contextmanager
    def _changing(self) -> Iterator[Table]:
        with self._logbook.transaction():
            table = tables.laptop_table(self._logbook, self._campaign, self._draw)
            yield table
            tables.keep_laptop_table(self._logbook, self._campaign, table)


class LaptopKeeper(StoredKeeper):
    """A campaign's own table in play. It has the newest party, and the campaign's draft."""

    def table(self) -> Table:
        table = handover.preview(self._logbook, self._campaign, super().table())
        table.next = drafts.load(self._logbook.db, self._campaign.id).on(table)
        return table

    @contextmanager
    def _changing(self) -> Iterator[Table]:
        with super()._changing() as table:
            handover.catch_up(self._logbook, self._campaign, table)
            table.next = drafts.load(self._logbook.db, self._campaign.id).on(table)
            self._hold_draft(table)
            yield table
            self._hold_draft(table)

    def _hold_draft(self, table: Table) -> None:
        db, campaign_id = self._logbook.db, self._campaign.id
        draft = drafts.load(db, campaign_id).following(table.next, table.party)
        drafts.keep(db, campaign_id, draft.held(drafts.holder_name(table.id)))


@contextmanager
def keeper_in_play(logbook: Logbook, campaign: Campaign, port: str | None) -> Iterator[Keeper]:
    """The tray's keeper if `port` names one or a running app has one on this campaign."""
    with tray_keeper(logbook, campaign, port, handover.ToTray(lambda _: campaign)) as tray:
        yield tray or LaptopKeeper(logbook, campaign)


@contextmanager
def keeper_to_read(logbook: Logbook, campaign: Campaign, port: str | None) -> Iterator[Keeper]:
    """The same, but a look at a campaign that is not the open one never takes the tray there."""
    if port and campaign != logbook.campaign():
        with tray_keeper(logbook, campaign, port) as tray:
            if tray and ownership.campaign_of(logbook, tray.table().id) != campaign:
                port = None
    with keeper_in_play(logbook, campaign, port) as keeper:
        yield keeper
