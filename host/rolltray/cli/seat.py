"""A command's place at the table in play: it sends, and prints what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rolltray import names
from rolltray.app.keepers import Keeper, keeper_in_play, submit
from rolltray.cli import screen
from rolltray.discord import channel
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray_core.character import Character
from rolltray_core.shapes import Json
from rolltray_core.table import Table


@dataclass(frozen=True)
class TerminalSeat:
    logbook: Logbook
    campaign: Campaign
    keeper: Keeper
    as_json: bool
    private: bool

    def play(self, command: Json, notes: Json | None = None) -> Entry:
        """Send a command, less its fields that are None, and show its event."""
        entry = submit(self.logbook, self.keeper, given(command), given(notes or {}), self.private)
        self.show(entry)
        return entry

    def show(self, entry: Entry) -> None:
        if self.as_json:
            screen.say_json(entry.to_json())
        else:
            screen.show_entry(entry)
        channel.send_in_background(self.logbook)

    def where(self, table: Table) -> Json:
        """Which table answered, for a result that is not an event."""
        keeper = "laptop" if table.id == self.campaign.table_id else "tray"
        return {"table": table.id, "keeper": keeper, "campaign": self.campaign.name}


@contextmanager
def sit(
    campaign: str | None, port: str | None, as_json: bool, private: bool = False
) -> Iterator[TerminalSeat]:
    with Logbook() as logbook:
        chosen = logbook.campaign(campaign)
        with keeper_in_play(logbook, chosen, port) as keeper:
            yield TerminalSeat(logbook, chosen, keeper, as_json, private)


def character_of(table: Table, typed: str | None) -> Character:
    """The character whom `--as` names, or the active one."""
    if typed is None:
        return table.active
    return table.party.named(names.match(typed, [each.name for each in table.party.characters]))


def given(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None}
