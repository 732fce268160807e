"""The demo: a rendered clip is read like any camera, and played by a party of its own.

It has a logbook of its own, in a temporary folder, so nothing that follows the real one (the
history, Discord, a tray, the overlay) can learn of it.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from rolltray.app import drafts, feed
from rolltray.app.keepers import LaptopKeeper
from rolltray.app.seat import Seat
from rolltray.camera.source import DEMO, View
from rolltray.capture.camera_thread import CameraThread
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.games.demo_script import PARTY, STEPS
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision.throw import Throw
from rolltray_core.party import Party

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
            self._start = [seat.send(command) for command in PARTY][-1].cursor
            self._progress = Progress(0, seat.keeper.table().party)
        self.thread = CameraThread(DEMO, View(), self._take)

    def close(self) -> None:
        self.thread.close()
        self._folder.cleanup()

    @property
    def ended(self) -> bool:
        return self.thread.status[0] == "ended"

    def now(self) -> tuple[int, str, Progress]:
        """The step from 1, its caption, and what has been rolled, with that step's roll on stage.

        The step is the throw that was just made, or after a while the one to come.
        """
        ended, progress = self.ended, self._progress
        has_been_seen = self.thread.frames >= progress.until_frame
        step = min(len(STEPS), progress.throws + has_been_seen)
        shown = progress if step == progress.throws else replace(progress, stage=None)
        return step, _ENDED if ended else STEPS[step - 1].caption, shown

    @contextmanager
    def _seat(self) -> Iterator[Seat]:
        with Logbook(Path(self._folder.name)) as logbook:
            campaign = logbook.campaign()
            yield Seat(logbook, campaign, LaptopKeeper(logbook, campaign))

    def _take(self, throw: Throw) -> None:
        done = self._progress.throws
        if done == len(STEPS):
            return
        with self._seat() as seat:
            if STEPS[done].setup:
                drafts.set_up(seat, STEPS[done].setup, STEPS[done].notes)
            roller = ThrowRoller(seat.logbook)
            rolled = roller.take(throw, 0.0, seat.keeper, Request(), whole=True)
            if roller.question:  # nobody is there to answer, so the best guess stands
                rolled = roller.answer(seat.keeper, Request())
            self._progress = Progress(
                done + 1,
                seat.keeper.table().party,
                list(seat.logbook.entries(seat.campaign, self._start)),
                (rolled, None) if rolled else None,
                self.thread.frames + _CAPTION_STAYS_FRAMES,
            )
