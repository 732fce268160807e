"""The host's seat in a terminal: it sends a command, and prints what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rolltray.app import handover
from rolltray.app import seat as app_seat
from rolltray.app.backups import schedule
from rolltray.app.keepers import StoredKeeper, keeper_in_play, keeper_to_read
from rolltray.cli import screen
from rolltray.discord import channel
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray.present import differences
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json


@dataclass(frozen=True)
class TerminalSeat(app_seat.Seat):
    as_json: bool
    private: bool

    def play(
        self, command: Json, notes: Json | None = None, faces: list[int] | str | None = None
    ) -> Entry:
        """Send a command, less its fields that are None, and show its event."""
        entry = self.send(given(command), given(notes or {}), self.private, faces)
        self.show(entry)
        return entry

    def show(self, entry: Entry) -> None:
        if self.as_json:
            screen.say_json(entry.to_json())
        else:
            screen.show_entry(entry)
        channel.send_in_background(self.logbook)
        schedule.back_up_if_due(self.logbook)


@contextmanager
def sit(
    campaign: str | None,
    port: str | None,
    as_json: bool,
    private: bool = False,
    only_reads: bool = False,
) -> Iterator[TerminalSeat]:
    with Logbook() as logbook:
        known = logbook.campaigns()
        chosen = logbook.campaign(campaign)
        notice = drafts.load(logbook.db, chosen.id).notice
        is_new = chosen not in known and chosen != logbook.campaign()
        keeping = keeper_to_read if only_reads else keeper_in_play
        try:
            with keeping(logbook, chosen, port) as keeper:
                yield TerminalSeat(logbook, chosen, keeper, as_json, private)
        except (RolltrayError, Refusal):
            if is_new and not port:  # a refusal changes nothing, and the name may be a slip
                logbook.drop_if_unused(chosen)
            raise
        if is_new and chosen != logbook.campaign():
            screen.say(f"{chosen.name} is a new campaign.", err=True)
        if port and not only_reads and chosen != logbook.campaign():
            screen.say(f"The tray now carries {chosen.name}. Its buttons roll there.", err=True)
        if (now := drafts.load(logbook.db, chosen.id).notice) not in ("", notice):
            screen.say(now, err=True)
        _ask_if_apart(logbook, chosen)


def _ask_if_apart(logbook: Logbook, campaign: Campaign) -> None:
    if tray := handover.apart(logbook, campaign):
        laptop = StoredKeeper(logbook, campaign).table()
        screen.say("The laptop and the tray were played apart, and now differ:", err=True)
        for row in differences.between(laptop.party, tray.party):
            screen.say(
                "  {what}: on the laptop {laptop}; on the tray {tray}".format(**row), err=True
            )
        screen.say("Keep the laptop's with rolltray party push, or the tray's with pull.", err=True)


def given(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None}
