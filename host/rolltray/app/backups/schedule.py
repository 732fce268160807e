"""Decides when a backup is due, quickly enough to follow every roll. Another process makes it."""

import sqlite3
import subprocess
import threading
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.logbook import backups
from rolltray.logbook.book import Logbook
from rolltray.operating_system import detached, threads

EVERY_S = 15 * 60
_LOOK_S = 60
_PARTING_S = 5
_MAKER = "rolltray.app.backups.making"
_LAST_TRY = "last-try"


def back_up_if_due(logbook: Logbook) -> None:
    """Start a backup if an event has gone `EVERY_S` without one. It never raises or waits."""
    stamp = logbook.folder / backups.FOLDER / _LAST_TRY
    with suppress(OSError, sqlite3.Error):  # the doctor says when backups are behind
        if stamp.exists() and abs(time.time() - stamp.stat().st_mtime) < EVERY_S:
            return
        since = _unsaved_since(logbook)
        if since is None or abs(time.time() - since) < EVERY_S:
            return
        stamp.parent.mkdir(exist_ok=True)
        stamp.touch()
        detached.start(_MAKER, str(logbook.folder))


def back_up_last_events(folder: Path) -> None:
    """Back up as the page stops. It never raises, and a long backup finishes after it returns."""
    with suppress(RolltrayError, sqlite3.Error, OSError, subprocess.TimeoutExpired):
        with Logbook(folder) as logbook:
            is_due = _unsaved_since(logbook) is not None
        if is_due:
            detached.start(_MAKER, str(folder)).wait(_PARTING_S)


def _unsaved_since(logbook: Logbook) -> float | None:
    """The time at which the oldest event that is in no backup arrived."""
    cursors = (each.cursor or 0 for each in backups.listed(logbook.folder))
    saved = max((each for each in cursors if each <= logbook.cursor()), default=0)
    return logbook.first_arrival_after(saved)


def running(folder: Path) -> AbstractContextManager[None]:
    """Start a backup whenever one is due, for as long as the block lasts."""

    def watch(stop: threading.Event) -> None:
        while not stop.wait(_LOOK_S):
            with suppress(RolltrayError, sqlite3.Error, OSError), Logbook(folder) as logbook:
                back_up_if_due(logbook)

    return threads.in_background("backups", watch, wait_s=1)
