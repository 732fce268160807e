"""The host's seat in a terminal: it sends a command, and prints what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rolltray.app import seat as app_seat
from rolltray.app.keepers import keeper_in_play
from rolltray.cli import screen
from rolltray.discord import channel
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray_core.types import Json


@dataclass(frozen=True)
class TerminalSeat(app_seat.Seat):
    as_json: bool
    private: bool

    def play(
        self, command: Json, notes: Json | None = None, faces: list[int] | None = None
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


@contextmanager
def sit(
    campaign: str | None, port: str | None, as_json: bool, private: bool = False
) -> Iterator[TerminalSeat]:
    with Logbook() as logbook:
        chosen = logbook.campaign(campaign)
        with keeper_in_play(logbook, chosen, port) as keeper:
            yield TerminalSeat(logbook, chosen, keeper, as_json, private)


def given(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None}
