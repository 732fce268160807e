"""The right to a tray's port, which one process has at a time.

Other processes learn how the link stands from the logbook, and queue their requests there. The
holder's own threads find the `Lease` itself, and use its memory.
"""

from pathlib import Path

from filelock import BaseFileLock

from rolltray import locks
from rolltray.logbook import trays
from rolltray.logbook.book import Logbook
from rolltray.tray.queues import MemoryQueue

AWAY, CATCHING_UP, LIVE = "away", "catching up", "live"  # a holder's states
_FILE_NAME = "tray.lock"
_held_here: dict[Path, "Lease"] = {}  # by the data folder


class Lease:
    def __init__(self, logbook: Logbook) -> None:
        self.holder: trays.Holder | None = None
        self.queue = MemoryQueue()
        self._logbook = logbook
        self._lock: BaseFileLock | None = None

    def take(self) -> bool:
        if not self._lock:
            self._lock = locks.claim(self._logbook.folder / _FILE_NAME)
            if not self._lock:
                return False
            _held_here[self._logbook.folder] = self
            if trays.holder(self._logbook.db):  # left by a process that was killed
                trays.keep_holder(self._logbook.db, None)
        return True

    def publish(self, holder: trays.Holder) -> None:
        """Tell everyone that the tray's table is in play, and how it stands."""
        if holder != self.holder:
            trays.keep_holder(self._logbook.db, holder)
            self.holder = holder

    def give_up(self) -> None:
        if self._lock:
            try:
                if self.holder:
                    trays.keep_holder(self._logbook.db, None)
            finally:
                del _held_here[self._logbook.folder]
                self._lock.release()
                self._lock = self.holder = None


def held_here(logbook: Logbook) -> Lease | None:
    """The lease, if a thread of this process has it."""
    return _held_here.get(logbook.folder)


def running_holder(logbook: Logbook) -> trays.Holder | None:
    if lease := held_here(logbook):
        return lease.holder
    holder = trays.holder(logbook.db)
    return holder if holder and locks.is_held(logbook.folder / _FILE_NAME) else None
