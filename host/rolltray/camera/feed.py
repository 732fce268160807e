"""Frames as they come: the newest from a camera or a stream, or a recording at its own pace.

The clock is `perf_counter`: on Windows, before Python 3.13, `monotonic` ticks every 15.6 ms.
"""

import threading
import time
from collections.abc import Iterator
from typing import Protocol

from rolltray.camera import frames
from rolltray.camera.faults import CameraFault, Status
from rolltray.camera.frames import Frame
from rolltray.camera.source import Source

RETRY_S = 0.5
BLACK_LEVEL, BLACK_S = 12, 1.5  # many cameras start with black frames
MOST_STUCK = 3  # connections that hang inside a driver, where nothing can interrupt them


class Feed(Protocol):
    status: tuple[Status, str]
    """What it is doing and, unless all is well, a line for the player."""

    def next(self, timeout_s: float) -> Frame | None:
        """A frame that it has not given before, or None if none came in time."""

    def close(self) -> None: ...


def open_feed(source: Source, loop: bool = False) -> Feed:
    return Playback(source, loop) if source.recorded else LiveFeed(source)


class Playback:
    """A video in real time. It gives every frame: for a slow reader, the video slows down."""

    def __init__(self, source: Source, loop: bool) -> None:
        self.status: tuple[Status, str] = ("opening", "")
        self._source, self._loop = source, loop
        self._frames = self._played()
        self._waiting: Frame | None = None
        self._zero = 0.0

    def next(self, timeout_s: float) -> Frame | None:
        frame = self._waiting = self._waiting or next(self._frames, None)
        if frame is None:
            time.sleep(timeout_s)
            return None
        self._zero = max(self._zero, time.perf_counter() - frame.t - 0.2)
        early_s = self._zero + frame.t - time.perf_counter()
        time.sleep(min(timeout_s, max(0, early_s)))
        if early_s > timeout_s:
            return None
        self._waiting = None
        return frame

    def close(self) -> None:
        self._frames = iter(())

    def _played(self) -> Iterator[Frame]:
        start = end = 0.0
        try:
            while self._loop or not start:
                for frame in frames.recording(self._source):
                    self.status, end = ("live", ""), start + frame.t
                    yield Frame(frame.image, end)
                start = end + 1 / frames.WANTED_FPS
            self.status = ("ended", f"{self._source.name} has ended.")
        except CameraFault as fault:
            self.status = (fault.status, str(fault))


class LiveFeed:
    """Reads all the time so that no old frames queue up, and reopens for as long as it takes."""

    def __init__(self, source: Source) -> None:
        self.status: tuple[Status, str] = ("opening", f"Opening {source.name}.")
        self._source = source
        self._began_at = time.perf_counter()
        self._newest: Frame | None = None
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._connection: threading.Thread | None = None
        self._due_at = 0.0
        self._supervisor = threading.Thread(target=self._supervise, name="camera", daemon=True)
        self._supervisor.start()

    def next(self, timeout_s: float) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest, timeout_s)
            frame, self._newest = self._newest, None
        return frame

    def close(self) -> None:
        """It waits for the camera to be let go, so that it can be opened again at once."""
        self._closed.set()
        self._supervisor.join()
        if self._connection:
            self._connection.join(frames.STALL_S + 1)

    def _supervise(self) -> None:
        stuck: list[threading.Thread] = []
        while not self._closed.is_set():
            stuck = [each for each in stuck if each.is_alive()]
            if len(stuck) < MOST_STUCK:
                self._due_at = time.perf_counter() + frames.OPEN_S + 2 * frames.STALL_S
                self._connection = threading.Thread(target=self._read, name="capture", daemon=True)
                self._connection.start()
                while self._connection.is_alive() and time.perf_counter() < self._due_at:
                    if self._closed.wait(0.05):
                        return
                if self._connection.is_alive():
                    stuck.append(self._connection)
                    self._connection, self.status = None, self._stalled()
            self._closed.wait(RETRY_S)

    def _stalled(self) -> tuple[Status, str]:
        return "stalled", f"The picture from {self._source.name} has stopped. Reconnecting."

    def _wanted(self) -> bool:
        return self._connection is threading.current_thread() and not self._closed.is_set()

    def _read(self) -> None:
        try:
            self._pump()
            status = self._stalled()
        except CameraFault as fault:
            status = fault.status, str(fault)
        if self._wanted():
            self.status = status

    def _pump(self) -> None:
        device = frames.open_live(self._source)
        lit_at: float | None = None
        try:
            while (image := device.read()[1]) is not None and self._wanted():
                now = time.perf_counter()
                self._due_at = now + frames.STALL_S
                if image[::16, ::16].max() > BLACK_LEVEL:
                    lit_at, self.status = now, ("live", "")
                elif now - (lit_at := lit_at or now) > BLACK_S:
                    way = "Open its cover, add light, or close the video call that has it."
                    self.status = ("black", f"{self._source.name} shows only black. {way}")
                with self._changed:
                    skipped = self._newest.skipped + 1 if self._newest else 0
                    self._newest = Frame(image, now - self._began_at, skipped)
                    self._changed.notify_all()
        finally:
            device.release()
        if lit_at is None:
            raise frames.silent(self._source)
