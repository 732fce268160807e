"""Moves a party between tables. They are never merged: one party replaces the other."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rolltray.app import handover
from rolltray.app.commands import submit
from rolltray.app.keepers import Keeper
from rolltray.logbook import ownership, tables, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray.tray import older_firmware
from rolltray.tray.keeper import tray_keeper
from rolltray_core.table import Table


@dataclass(frozen=True)
class Transfer:
    """A move that has been looked at, and can now be carried out exactly as it was shown."""

    source: Table
    target: Table
    played: bool  # the target has events since the two last agreed, so the player must confirm

    def left_behind(self, logbook: Logbook) -> list[str]:
        """What stays on the laptop, if the target is a tray with the first release's firmware."""
        if not _is_older_tray(logbook, self.target):
            return []
        return older_firmware.left_behind(self.source.party.contents())

    def carry_out(self, logbook: Logbook, target: Keeper, origin: str) -> Entry:
        """The party goes with its rules, in one event, so that one undo brings both back."""
        contents = self.source.party.contents()
        if _is_older_tray(logbook, self.source):
            contents = older_firmware.with_what_it_lacks(contents, self.target.party.contents())
        command = {"type": "party", **contents, "after": self.target.seq}
        for sheet in command["characters"]:
            sheet.pop("open", None)
        entry = submit(logbook, target, command, {"origin": origin})
        agreed = {self.source.id: self.source.seq, self.target.id: entry.event["seq"]}
        logbook.prefer(_agreement(self.source, self.target), agreed)
        campaign = ownership.campaign_of(logbook, self.source.id)
        if campaign and campaign == ownership.campaign_of(logbook, self.target.id):
            laptop = tables.laptop_table(logbook, campaign)
            tray = self.target if self.source.id == laptop.id else self.source
            theirs = tray.snapshot() if tray is self.source else None
            ownership.agree(logbook, tray.id, laptop.snapshot(), theirs)
        return entry


def prepare(logbook: Logbook, source: Table, target: Table) -> Transfer:
    for character in source.party.characters + target.party.characters:
        character.require_no_choice()
    return Transfer(source, target, played=was_played(logbook, target, source))


@contextmanager
def tray_to_move(
    logbook: Logbook, campaign: Campaign, port: str, to_tray: bool
) -> Iterator[Keeper]:
    """The tray's keeper, with its party as it is. For a push, it first takes up the campaign."""
    attend = handover.ToTray(lambda _: campaign, follows_play=False) if to_tray else None
    with tray_keeper(logbook, campaign, port, attend) as keeper:
        assert keeper is not None  # since a port was named
        yield keeper


def was_played(logbook: Logbook, table: Table, other: Table) -> bool:
    """Whether a table has had events since it last agreed with the other."""
    since = logbook.preference(_agreement(table, other), {}).get(table.id, 0)
    for tray in filter(None, (ownership.tray_table(logbook, each.id) for each in (table, other))):
        agreed = tray.agreed_tray if tray.id == table.id else tray.agreed_laptop
        if agreed and agreed["table"] == table.id:
            since = max(since, agreed["seq"])
    return bool(table.seq != since)


def _is_older_tray(logbook: Logbook, table: Table) -> bool:
    is_a_tray = ownership.tray_table(logbook, table.id)
    return bool(is_a_tray) and "handover" not in trays.abilities(logbook.db, table.id)


def _agreement(one: Table, other: Table) -> str:
    return "agreed:" + ":".join(sorted([one.id, other.id]))
