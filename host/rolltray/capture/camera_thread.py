"""A thread that watches one source, and hands on each throw. It knows no game."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import Self

from rolltray.camera.faults import CameraFault, Status
from rolltray.camera.feed import open_feed
from rolltray.camera.frames import Frame, framed
from rolltray.camera.source import Source, View
from rolltray.capture.pace import Pace
from rolltray.errors import RolltrayError
from rolltray.vision import advice, proof
from rolltray.vision.advice import Finding
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Box, Die, Reading
from rolltray.vision.throw import Throw
from rolltray.vision.tracking.tracker import Read, Tracker, Wanted
from rolltray.vision.tracking.video_reader import VideoReader

PREVIEW_PX = 960
ADVICE_EVERY_S = 1.0


class Forgiving:
    """Reads pictures. One that the reader refuses shows no dice, and leaves a `complaint`."""

    def __init__(self, read: Read | None = None) -> None:
        self._read = read or VideoReader()
        self.complaint: str | None = None

    def __call__(self, image: Array, where: Sequence[Box] | Wanted) -> Reading:
        try:
            reading, self.complaint = self._read(image, where), None
        except RolltrayError as error:
            reading, self.complaint = Reading((), 0.0), str(error)
        return reading


class CameraThread:
    """Its attributes may be read, and `view` and `expected` set, from any thread."""

    def __init__(
        self,
        source: Source,
        view: View,
        on_throw: Callable[[Throw], object],
        read: Read | None = None,
        loop: bool = False,
    ) -> None:
        self.source, self.view = source, view
        self.expected: int | None = None
        self.dice: list[Die] = []
        self._at_rest: tuple[View, list[Die]] | None = None
        self.rolling = False
        self.frames = 0
        self._on_throw = on_throw
        self._read = Forgiving(read)
        self._has_seen_dice = False
        self._frame: Frame | None = None
        self.seen: tuple[Array, list[Die]] | None = None
        self._pace = Pace(source)
        self._advised: tuple[float, list[Finding]] = -ADVICE_EVERY_S, []
        self._previews: dict[bool, tuple[Frame, View, bytes]] = {}
        self._last_word: tuple[Status, str] | None = None
        self._closed = threading.Event()
        self._feed = open_feed(source, loop)
        self._thread = threading.Thread(target=self._run, name="tracker", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self._feed.close()

    @property
    def status(self) -> tuple[Status, str]:
        """It is `live` only once a frame was read, and `ended` only after the last throw."""
        status = self._feed.status
        if status[0] == "live" and self.seen is None:
            return self._last_word or ("opening", f"Opening {self.source.name}.")
        return self._last_word or (("live", "") if status[0] == "ended" else status)

    def wait_until_live(self) -> None:
        """Raises the `CameraFault` that keeps it from starting."""
        while (status := self.status)[0] == "opening":
            time.sleep(0.02)
        if status[0] not in ("live", "ended"):
            raise CameraFault(*status)

    def size(self, whole: bool = False) -> tuple[int, int] | None:
        """The width and height of the tray's area, or of the whole upright picture."""
        frame, view = self._frame, self.view
        if frame is None:
            return None
        rows, columns = framed(frame.image, view.turned(0), whole).shape[:2]
        return (rows, columns) if view.rotation % 180 else (columns, rows)

    def preview(self, whole: bool = False) -> bytes | None:
        frame, view = self._frame, self.view
        if frame is None:
            return None
        cached = self._previews.get(whole)
        if cached is None or cached[:2] != (frame, view):
            data = proof.jpeg(framed(frame.image, view, whole), PREVIEW_PX)
            cached = self._previews[whole] = frame, view, data
        return cached[2]

    def findings(self) -> list[Finding]:
        """Set-up advice on the newest frame."""
        seen, now = self.seen, time.monotonic()
        if seen is not None and now - self._advised[0] >= ADVICE_EVERY_S:
            found = advice.advise(*seen)
            is_dark = any(each.text == advice.TOO_DARK for each in found)
            if self._has_seen_dice:  # then an empty tray is only the wait between two throws
                found = [each for each in found if each.topic != "dice"]
            if complaint := self._read.complaint:
                text, _, way = complaint.partition(": ")
                found = [Finding("dice", False, f"{text.capitalize()}.", f"{way.capitalize()}.")]
            self._advised = now, found + self._pace.findings(is_dark)
        return self._advised[1]

    @property
    def at_rest(self) -> list[Die] | None:
        """The `dice`, unless more could be hidden or moving, or the view has just changed."""
        seen = self._at_rest
        return seen[1] if seen and seen[0] == self.view else None

    def _run(self) -> None:
        try:
            self._track()
        except Exception as error:  # the player must never face a camera that is silently dead
            logging.getLogger(__name__).exception("The camera's thread failed")
            self._last_word = "failed", f"The camera stopped ({error}). Start it again."

    def _track(self) -> None:
        view, tracker = self.view, Tracker(self._read)
        while not self._closed.is_set() and not self._last_word:
            frame = self._feed.next(0.1)
            if frame is not None:
                if view != self.view:
                    view, tracker = self.view, Tracker(self._read)
                image = framed(frame.image, view)
                throw = tracker.feed(image, frame.t, self.expected)
                self.dice = tracker.dice
                self._at_rest = (view, self.dice) if tracker.sees_all else None
                self._has_seen_dice |= bool(self.dice)
                self._frame, self.seen = frame, (image, self.dice)
                self._pace.add(frame)
                self.frames += 1
            elif self._feed.status[0] != "live":
                throw, self._at_rest = tracker.flush(), None
            else:
                throw = None
            if throw:
                self._on_throw(throw)
            self.rolling = frame is not None and tracker.busy
            if frame is None and self._feed.status[0] == "ended":
                self._last_word = self._feed.status
