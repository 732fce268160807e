"""Moves a party between tables. They are never merged: one party replaces the other."""

from dataclasses import dataclass

from rolltray.app.commands import submit
from rolltray.app.keepers import Keeper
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
        sheets = [character.sheet() for character in self.source.party.characters]
        command = {"type": "party", "characters": sheets, "after": self.target.seq}
        entry = submit(logbook, target, command, {"origin": origin})
        agreed = {self.source.id: self.source.seq, self.target.id: entry.event["seq"]}
        logbook.prefer(_agreement(self.source, self.target), agreed)
        return entry


def prepare(logbook: Logbook, source: Table, target: Table) -> Transfer:
    for character in source.party.characters + target.party.characters:
        character.require_no_choice()
    return Transfer(source, target, played=was_played(logbook, target, source))


def was_played(logbook: Logbook, table: Table, other: Table) -> bool:
    """Whether a table has had events since it last agreed with the other."""
    return bool(table.seq != logbook.preference(_agreement(table, other), {}).get(table.id, 0))


def _agreement(one: Table, other: Table) -> str:
    return "agreed:" + ":".join(sorted([one.id, other.id]))
