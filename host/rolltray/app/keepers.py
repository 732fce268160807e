"""Who holds the table in play: the laptop itself, or a tray."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

from rolltray.logbook import tables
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


class LaptopKeeper:
    """A campaign's own table. Each command is one transaction, so processes take turns."""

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
            table = self.table()
            yield table
            tables.keep_laptop_table(self._logbook, self._campaign, table)


@contextmanager
def keeper_in_play(logbook: Logbook, campaign: Campaign, port: str | None) -> Iterator[Keeper]:
    """The tray's keeper if `port` names one or a running app holds one; else the laptop's."""
    with tray_keeper(logbook, campaign, port) as tray:
        yield tray or LaptopKeeper(logbook, campaign)
