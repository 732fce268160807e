"""One program at a time rolls from the camera, so that two cannot both count one throw.

While the table page has it, a terminal's `--camera` leaves its command in the logbook, and the
page's next throw goes to that command. Each role is a file lock, which ends with its process.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock

from rolltray import locks
from rolltray.capture.roller import Request
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.parse import stored

WAITING = "camera_request"
_REQUEST_LOCK = "camera-request.lock"


def claim_camera(folder: Path) -> BaseFileLock | None:
    """The right to roll from the camera, until it is released. None if another program has it."""
    return locks.claim(folder / locks.CAMERA)


def camera_is_taken(logbook: Logbook) -> bool:
    return locks.is_held(logbook.folder / locks.CAMERA)


@contextmanager
def only_waiter(logbook: Logbook) -> Iterator[None]:
    """The role of the one terminal that waits for a throw."""
    lock = locks.claim(logbook.folder / _REQUEST_LOCK)
    if lock is None:
        raise RolltrayError("Another terminal is waiting for a throw. Finish or stop that first.")
    try:
        logbook.prefer(WAITING, None)
        yield
    finally:
        logbook.prefer(WAITING, None)
        lock.release()


def leave(logbook: Logbook, request: Request, table_id: str) -> None:
    """For the `only_waiter`. Its command has an id, by which it will know the event."""
    logbook.prefer(WAITING, {"table": table_id, "request": stored.dump(request)})


def is_left(logbook: Logbook) -> bool:
    return logbook.preference(WAITING) is not None


def is_private(logbook: Logbook) -> bool:
    """Whether a terminal waits to make a private roll of the next throw."""
    left = logbook.preference(WAITING)
    is_private = left and left["request"].get("private")
    return bool(is_private) and locks.is_held(logbook.folder / _REQUEST_LOCK)


def waiting(logbook: Logbook, table_id: str) -> Request | None:
    """The request of a terminal that still waits. One for another table is turned away."""
    left = logbook.preference(WAITING)
    if left is None or not locks.is_held(logbook.folder / _REQUEST_LOCK):
        return None
    if left["table"] != table_id:
        logbook.prefer(WAITING, None)
        return None
    request = stored.load(Request, left["request"], "terminal's request")
    return None if request.command and logbook.answer(request.command["id"]) else request
