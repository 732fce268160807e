"""The thread that moves requests for dice along. It runs only while there are some."""

import sqlite3
import threading
import time
from collections.abc import Callable
from pathlib import Path

from rolltray.app import damage
from rolltray.app.programs import set_up
from rolltray.errors import RolltrayError
from rolltray.logbook import database, dice_requests
from rolltray.logbook.book import Logbook
from rolltray_core.refusal import Refusal

_LOOK_S = 0.03  # SQLite cannot announce a write
_CLOCK_S = 0.25  # between looks for a request that has run out, or a keeper that is back
_DAMAGED_S = 1.0  # between tries while the logbook is damaged
_ENTERING_S = 3.0  # a page that is still entering a roll says so again in half this time


class RequestService:
    """`on_change` is called whenever the host's next roll may have changed."""

    def __init__(self, folder: Path, on_change: Callable[[], None]) -> None:
        self.trouble: str | None = None  # why the request in turn cannot be set up
        self._folder, self._on_change = folder, on_change
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None
        self._was_woken = False
        self._entering_until: dict[str, float] = {}  # by the name of a seat's draft

    def note_entering(self, draft_name: str, is_entering: bool) -> None:
        """Faces and notation that are half given are in a page, and not yet in its draft."""
        with self._lock:
            self._entering_until[draft_name] = time.monotonic() + _ENTERING_S * is_entering

    def entering(self) -> set[str]:
        with self._lock:
            return {name for name, at in self._entering_until.items() if at > time.monotonic()}

    def wake(self) -> None:
        """There may be a new request."""
        with self._lock:
            self._was_woken = True
            if not self._thread:
                self._thread = threading.Thread(target=self._run, name="requests", daemon=True)
                self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if thread := self._thread:
            thread.join()

    def _run(self) -> None:
        while self._has_work():
            try:
                with Logbook(self._folder) as logbook:
                    self._follow(logbook)
            except (RolltrayError, Refusal, sqlite3.Error, OSError) as error:
                self.trouble, self._was_woken = str(error), True
                self._closed.wait(_CLOCK_S)
            except damage.SPOILT as error:
                self.trouble, self._was_woken = damage.words_for(error, self._folder), True
                self._closed.wait(_DAMAGED_S)

    def _has_work(self) -> bool:
        with self._lock:
            has_work, self._was_woken = self._was_woken and not self._closed.is_set(), False
            if not has_work:
                self._thread = None
            return has_work

    def _follow(self, logbook: Logbook) -> None:
        """Until every request is finished."""
        seen, looked = None, 0.0
        while dice_requests.any_unfinished(logbook.db):
            version = database.data_version(logbook.db)
            if version != seen or time.monotonic() > looked + _CLOCK_S:
                seen, looked, writes = version, time.monotonic(), logbook.db.total_changes
                set_up.advance(logbook, self.entering())
                self.trouble = None
                if logbook.db.total_changes != writes:
                    self._on_change()
            if self._closed.wait(_LOOK_S):
                return
