"""The right to a tray's port, which one process has at a time.

Other processes learn how the link stands from the logbook, and queue their requests there. The
holder's own threads find the `Lease` itself, and use its memory.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock

from rolltray import locks
from rolltray.errors import RolltrayError
from rolltray.logbook import ownership, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray.queues import MemoryQueue

AWAY, CATCHING_UP, LIVE = "away", "catching up", "live"  # a holder's states
_held_here: dict[Path, "Lease"] = {}  # by the data folder


class Lease:
    def __init__(self, logbook: Logbook) -> None:
        self.holder: trays.Holder | None = None
        self.trouble = ""  # why the tray's events cannot be stored just now
        self.queue = MemoryQueue()
        self._published: trays.Holder | None = None
        self._logbook = logbook
        self._lock: BaseFileLock | None = None

    def take(self) -> bool:
        if not self._lock:
            self._lock = locks.claim(self._logbook.folder / locks.TRAY)
            if not self._lock:
                return False
            _held_here[self._logbook.folder] = self
            if trays.holder(self._logbook.db):  # left by a process that was killed
                trays.keep_holder(self._logbook.db, None)
        return True

    def publish(self, holder: trays.Holder) -> None:
        """Tell everyone that the tray's table is in play, and how it stands."""
        if holder != self._published:
            self.holder = self.holder or holder  # in play here, even if that cannot be written
            trays.keep_holder(self._logbook.db, holder)
        self.holder = self._published = holder
        if holder.state == LIVE:
            self.trouble = ""

    def give_up(self) -> None:
        if self._lock:
            with suppress(sqlite3.Error):  # the row counts only while the lock is held
                if self._published:
                    trays.keep_holder(self._logbook.db, None)
            del _held_here[self._logbook.folder]
            self._lock.release()
            self._lock = self.holder = self._published = None
            self.trouble = ""


def held_here(logbook: Logbook) -> Lease | None:
    """The lease, if a thread of this process has it."""
    return _held_here.get(logbook.folder)


def running_holder(logbook: Logbook) -> trays.Holder | None:
    if lease := held_here(logbook):
        return lease.holder
    holder = trays.holder(logbook.db)
    return holder if holder and locks.is_held(logbook.folder / locks.TRAY) else None


def holder_for(logbook: Logbook, campaign: Campaign) -> trays.Holder | None:
    """The running holder, if its tray carries this campaign."""
    holder = running_holder(logbook)
    return holder if holder and ownership.campaign_of(logbook, holder.table) == campaign else None


def trouble(logbook: Logbook) -> str:
    lease = held_here(logbook)
    return lease.trouble if lease else ""


def require_no_trouble(logbook: Logbook) -> None:
    if reason := trouble(logbook):
        raise RolltrayError(f"Nothing was done. {reason}")
