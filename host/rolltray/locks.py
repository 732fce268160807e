"""Roles that one process has at a time. Each is a file lock, which ends when its process does."""

import os
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

# The lock files, in the data folder, of the roles that keep the logbook open for a long time.
PAGE, TRAY, CAMERA = "page.lock", "tray.lock", "camera.lock"
LOGBOOK_USERS = (PAGE, TRAY, CAMERA)


def claim(path: Path) -> BaseFileLock | None:
    """The lock, which any thread may release; or None if it is taken."""
    with _one_at_a_time(path):
        return _acquire(path)


def is_held(path: Path) -> bool:
    """Whether any process has the lock. None can in a folder that cannot be written."""
    if not os.access(path.parent, os.W_OK):
        return False
    with _one_at_a_time(path):
        if lock := _acquire(path):
            lock.release()
    return lock is None


def _one_at_a_time(path: Path) -> BaseFileLock:
    """Looking at a lock takes it for a moment, which nobody else must mistake for holding it."""
    return FileLock(path.with_name("looking.lock"), poll_interval=0.002)


def _acquire(path: Path) -> BaseFileLock | None:
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock
