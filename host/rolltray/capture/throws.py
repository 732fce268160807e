"""A source's throws, one after another: a file's as fast as it can be read, a camera's live."""

import hashlib
import queue
from collections.abc import Callable, Generator
from functools import cache

from rolltray.camera import devices
from rolltray.camera.faults import CameraFault
from rolltray.camera.frames import framed, recording
from rolltray.camera.source import Source, View
from rolltray.capture.camera_thread import CameraThread, Forgiving
from rolltray.vision.throw import Throw
from rolltray.vision.tracking.tracker import Read, Tracker

Tell = Callable[[str], object]


def throws_from(
    source: Source,
    view: View,
    tell: Tell,
    read: Read | None = None,
    meanwhile: Callable[[], object] = lambda: None,
) -> Generator[Throw, None, None]:
    """`tell` hears of trouble that passes. A source that cannot start raises `CameraFault`.

    `meanwhile` is called on the caller's thread, a few times a second, while a camera is watched.
    """
    if source.recorded:
        return _recorded(source, view, tell, read)
    return _live(source, view, tell, read, meanwhile)


@cache
def fingerprint(source: Source) -> str:
    """The same for a video file under any name."""
    with open(source.address, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def _recorded(
    source: Source, view: View, tell: Tell, read: Read | None
) -> Generator[Throw, None, None]:
    forgiving = Forgiving(read)
    tracker, told = Tracker(forgiving), None
    for frame in recording(source):
        if throw := tracker.feed(framed(frame.image, view), frame.t):
            yield throw
        if forgiving.complaint and forgiving.complaint != told:
            tell(told := forgiving.complaint)
    if throw := tracker.flush():
        yield throw


def _live(
    source: Source, view: View, tell: Tell, read: Read | None, meanwhile: Callable[[], object]
) -> Generator[Throw, None, None]:
    throws: queue.SimpleQueue[Throw] = queue.SimpleQueue()
    with CameraThread(source, view, throws.put, read) as camera:
        camera.wait_until_live()
        told = None
        while True:
            status, message = camera.status
            if status == "failed":
                raise CameraFault(status, message)
            if message != told:
                tell(message or f"Watching {source.name}. Ctrl+C stops.")
                told = message
            try:
                yield throws.get(timeout=0.2)
            except queue.Empty:
                devices.notice_changes()
                meanwhile()
