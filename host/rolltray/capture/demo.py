"""The demo: a rendered clip is read like any camera, and played by a party of its own.

It has a logbook of its own, in a temporary folder, so nothing that follows the real one (the
history, Discord, a tray, the overlay) can learn of it.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from rolltray.app import drafts, feed
from rolltray.app.keepers import LaptopKeeper
from rolltray.app.seat import Seat
from rolltray.camera.source import DEMO, View
from rolltray.capture.camera_thread import CameraThread
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision.throw import Throw
from rolltray_core.party import Party
from rolltray_core.types import Json


@dataclass(frozen=True)
class Step:
    """One throw of the clip. With no `setup`, it goes on with the roll before."""

    caption: str
    setup: Json = field(default_factory=dict)
    notes: Json = field(default_factory=dict)


_PARTY: tuple[Json, ...] = (
    {"type": "add", "name": "Wren", "pools": [["Hands", 2], ["Heart", 3], ["Mind", 4]]},
    {"type": "edit", "character": "Wren", "pools": [{"pool": "Mind", "colour": "blue"}]},
    {"type": "remove", "character": "Player"},
)
_STAKES = {"Wren": {"intent": "slip past"}, "Goblin": {"intent": "raise the alarm"}}
# `tools/render_demo.py` has the dice of each.
STEPS = (
    Step(
        "2 Clacky Cubes: Wren climbs the wall in the rain, with two d6.",
        {"game": "cubes", "factors": [-1]},
        {"intent": "reach the top", "risk": "fall into the moat", "factors": ["rain"]},
    ),
    Step(
        "Tidepool: Wren reads the old map. Blue d4s are her Mind, so their colour names the pool.",
        {"game": "tide"},
        {"intent": "find the way down"},
    ),
    Step(
        "A contest: Wren sneaks past a goblin. She throws first.",
        {"game": "contest", "sides": [{"name": "Wren", "modifier": 3}, {"name": "Goblin"}]},
        {"sides": _STAKES},
    ),
    Step("A contest: now the goblin throws."),
    Step(
        "Tidepool: Wren tries the lock with two dice.",
        {"game": "tide"},
        {"intent": "open the vault"},
    ),
)
_CAPTION_STAYS_FRAMES = 72  # three seconds, and then the dice are picked up
_ENDED = "That was the demo. Nothing of it is kept."


@dataclass(frozen=True)
class Progress:
    throws: int
    party: Party
    entries: list[Entry] = field(default_factory=list)
    stage: feed.Shown | None = None
    until_frame: int = 0  # the last throw's caption stays


class Demo:
    """It starts playing at once. Any thread may read it; throws are rolled on the tracker's."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="rolltray-demo-")
        with self._seat() as seat:
            self._start = [seat.send(command) for command in _PARTY][-1].cursor
            self.progress = Progress(0, seat.keeper.table().party)
        self.thread = CameraThread(DEMO, View(), self._take)

    def close(self) -> None:
        self.thread.close()
        self._folder.cleanup()

    @property
    def ended(self) -> bool:
        return self.thread.status[0] == "ended"

    @property
    def step(self) -> int:
        """From 1: the throw that was just made, or after a while the one to come."""
        progress = self.progress
        has_been_seen = self.thread.frames >= progress.until_frame
        return min(len(STEPS), progress.throws + has_been_seen)

    @property
    def caption(self) -> str:
        return _ENDED if self.ended else STEPS[self.step - 1].caption

    @contextmanager
    def _seat(self) -> Iterator[Seat]:
        with Logbook(Path(self._folder.name)) as logbook:
            campaign = logbook.campaign()
            yield Seat(logbook, campaign, LaptopKeeper(logbook, campaign))

    def _take(self, throw: Throw) -> None:
        done = self.progress.throws
        if done == len(STEPS):
            return
        with self._seat() as seat:
            if STEPS[done].setup:
                drafts.set_up(seat, STEPS[done].setup, STEPS[done].notes)
            roller = ThrowRoller(seat.logbook)
            roller.take(throw, 0.0, seat.keeper, Request(), whole=True)
            if roller.question:  # nobody is there to answer, so the best guess stands
                roller.answer(seat.keeper, Request())
            self.progress = Progress(
                done + 1,
                seat.keeper.table().party,
                list(seat.logbook.entries(seat.campaign, self._start)),
                feed.last_roll(seat.logbook, seat.campaign),
                self.thread.frames + _CAPTION_STAYS_FRAMES,
            )
