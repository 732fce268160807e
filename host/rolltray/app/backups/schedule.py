"""When a backup is due. Light enough for every roll: a process of its own then makes it."""

import sqlite3
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.logbook import backups
from rolltray.logbook.book import Logbook
from rolltray.operating_system import detached

EVERY_S = 15 * 60
_LOOK_S = 60
_PARTING_S = 5
_MAKER = "rolltray.app.backups.making"
_LAST_TRY = "last-try"


def back_up_if_due(logbook: Logbook) -> None:
    """It is due once an event has been in no backup for a while. It never raises or waits."""
    stamp = logbook.folder / backups.FOLDER / _LAST_TRY
    with suppress(OSError, sqlite3.Error):  # the doctor says when backups are behind
        if stamp.exists() and abs(time.time() - stamp.stat().st_mtime) < EVERY_S:
            return
        since = unsaved_since(logbook)
        if since is None or abs(time.time() - since) < EVERY_S:
            return
        stamp.parent.mkdir(exist_ok=True)
        stamp.touch()
        detached.start(_MAKER, str(logbook.folder))


def back_up_last_events(folder: Path) -> None:
    """As the page stops. It never raises, and a long logbook's backup is finished afterwards."""
    with suppress(RolltrayError, sqlite3.Error, OSError, subprocess.TimeoutExpired):
        with Logbook(folder) as logbook:
            is_due = unsaved_since(logbook) is not None
        if is_due:
            detached.start(_MAKER, str(folder)).wait(_PARTING_S)


def unsaved_since(logbook: Logbook) -> float | None:
    """When the oldest event came that is in no backup."""
    cursors = (each.cursor or 0 for each in backups.listed(logbook.folder))
    saved = max((each for each in cursors if each <= logbook.cursor()), default=0)
    query = "SELECT arrived FROM events WHERE cursor > ? ORDER BY cursor LIMIT 1"
    row = logbook.db.execute(query, (saved,)).fetchone()
    return float(row[0]) if row else None


@contextmanager
def running(folder: Path) -> Iterator[None]:
    """For a process that stays up."""
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(_LOOK_S):
            with suppress(RolltrayError, sqlite3.Error, OSError), Logbook(folder) as logbook:
                back_up_if_due(logbook)

    thread = threading.Thread(target=watch, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=1)
