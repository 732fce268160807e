"""Moves a party between tables. They are never merged: one party replaces the other."""

from dataclasses import dataclass

from rolltray.app.commands import submit
from rolltray.app.keepers import Keeper
from rolltray.logbook import ownership, tables
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray_core.table import Table


@dataclass(frozen=True)
class Transfer:
    """A move that has been looked at, and can now be carried out exactly as it was shown."""

    source: Table
    target: Table
    played: bool  # the target has events since the two last agreed, so the player must confirm

    def carry_out(self, logbook: Logbook, target: Keeper, origin: str) -> Entry:
        """The party goes with its rules, in one event, so that one undo brings both back."""
        command = {"type": "party", **self.source.party.contents(), "after": self.target.seq}
        for sheet in command["characters"]:
            sheet.pop("open", None)
        entry = submit(logbook, target, command, {"origin": origin})
        agreed = {self.source.id: self.source.seq, self.target.id: entry.event["seq"]}
        logbook.prefer(_agreement(self.source, self.target), agreed)
        if campaign := ownership.campaign_of(logbook, self.source.id):
            laptop = tables.laptop_table(logbook, campaign)
            tray = self.target if self.source.id == laptop.id else self.source
            theirs = tray.snapshot() if tray is self.source else None
            ownership.agree(logbook, tray.id, laptop.snapshot(), theirs)
        return entry


def prepare(logbook: Logbook, source: Table, target: Table) -> Transfer:
    for character in source.party.characters + target.party.characters:
        character.require_no_choice()
    return Transfer(source, target, played=was_played(logbook, target, source))


def was_played(logbook: Logbook, table: Table, other: Table) -> bool:
    """Whether a table has had events since it last agreed with the other."""
    since = logbook.preference(_agreement(table, other), {}).get(table.id, 0)
    for tray in filter(None, (ownership.tray_table(logbook, each.id) for each in (table, other))):
        agreed = tray.agreed_tray if tray.id == table.id else tray.agreed_laptop
        if agreed and agreed["table"] == table.id:
            since = max(since, agreed["seq"])
    return bool(table.seq != since)


def _agreement(one: Table, other: Table) -> str:
    return "agreed:" + ":".join(sorted([one.id, other.id]))
