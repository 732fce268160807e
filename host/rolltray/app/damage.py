"""Reading in spite of damage.

A sound logbook pays nothing for this. Only when a reading fails is the logbook examined, and if it
is damaged, the reading is done again on a salvaged copy. Changes go only to the logbook itself.
"""

import logging
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Self, TypeVar

from rolltray import games
from rolltray.errors import RolltrayError
from rolltray.logbook import database
from rolltray.logbook.book import Logbook
from rolltray.logbook.damage import fields, notice, salvage
from rolltray.logbook.damage.salvage import Findings
from rolltray.logbook.entry import Entry
from rolltray.present import wording
from rolltray_core import games as rules
from rolltray_core.character import Character
from rolltray_core.refusal import Refusal

T = TypeVar("T")
_FOR_OTHERS = "Rolltray's logbook is damaged, so some rolls may be missing. The host can mend it."
# What code raises when a stored value is not as it was written.
SPOILT = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError)
# All that a logbook which is damaged, lost or out of reach can raise. A service must outlive it.
FAULTS = (*SPOILT, Refusal, RolltrayError, sqlite3.Error, OSError)
_OF_STORED_VALUES = ("invalid", "faces", "limit", "notation")  # the codes of such refusals


def examine(folder: Path, work: Path) -> Findings:
    """Salvage the folder's logbook into `work`, and tell other processes how it stands."""
    found = salvage.salvage(folder, work, can_be_told)
    notice.keep(folder, "" if found.is_sound else words(folder, found))
    return found


def words(folder: Path, found: Findings) -> str:
    """How bad it is, and the way out."""
    path = folder / database.FILE_NAME
    if not (found.events or found.backup):
        return (
            f"The logbook {path} is damaged: no event can be read, and there is no good backup."
            " If you have a copy, put it in that place."
            " To start with a new one, run: rolltray restore --anew"
        )
    read = found.events - found.from_backup
    parts = [f"{events(read)} can be read"]
    if found.from_backup:
        parts.append(f"the backup of {found.backup} has {found.from_backup:,} more")
    if found.lost:
        parts.append(f"{found.lost:,} cannot be read")
    elif not found.is_end_unknown:
        parts.append("none is lost")
    return f"The logbook {path} is damaged: {'; '.join(parts)}. {database.WAY_OUT}"


def for_others(folder: Path) -> str:
    """For a phone or a program, which must learn neither a path nor a count of private events."""
    return _FOR_OTHERS if notice.read(folder) else ""


def events(count: int) -> str:
    return "1 event" if count == 1 else f"{count:,} events"


def can_be_told(entry: Entry) -> bool:
    """Whether an event has all that the screens and the reports ask of it."""
    event = entry.event
    try:
        entry.to_json(), wording.line(entry), wording.speech(entry), entry.evening
        for who, field, *values in event.get("changes", []):
            for record in filter(None, values[:2] if field == "character" else ()):
                Character(who, record).sheet()
        if (view := games.view_of(event)) and games.is_roll(event):
            thrown = rules.thrown(event)
            view.kinds(thrown), wording.source_words(entry), rules.faces_of(event)
            for each in games.by_roller(thrown):
                view.exported(each), wording.SOURCES[each.source]
                if each.who is not None:
                    view.luck(each)
            return all(1 <= face <= each.sides for each in thrown for face in each.faces)
    except (*SPOILT, Refusal):
        return False
    return True


def require_sound(entries: Iterable[Entry]) -> None:
    """For a reading whose entries are put into words only afterwards."""
    if not all(map(can_be_told, watched(entries))):
        raise database.Damaged


def watched(entries: Iterable[Entry]) -> Iterator[Entry]:
    """For a reading that would pass a spoilt key on. Each new set of keys is looked at."""
    shapes = set()
    for entry in entries:
        if (shape := tuple(entry.event)) not in shapes:
            shapes.add(shape)
            if fields.has_spoilt_key(entry.event):
                raise database.Damaged
        yield entry


def words_for(error: Exception, folder: Path) -> str:
    """For a service that met a value which made no sense, and will try again.

    The logbook may be sound by the time that it is examined, so finding no damage stops nothing.
    """
    with suppress(*FAULTS), DamageReader(folder) as reader:
        if reader.is_to_blame(error):
            return reader.words
    logging.getLogger(__name__).error("A service failed, and will try again", exc_info=error)
    return "Something went wrong, and Rolltray is trying again. Its terminal says more."


class DamageReader:
    """For one data folder, and any number of threads. It keeps its copy while that is current."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.words = ""  # about the damage, if it has found any
        self._lock = threading.RLock()
        self._watching: sqlite3.Connection | None = None
        self._version: object = None
        self._work: tempfile.TemporaryDirectory[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._watching:
                self._watching.close()
            if self._work:
                self._work.cleanup()
            self._watching = self._work = None

    def read(self, reading: Callable[[Logbook], T], logbook: Logbook | None = None) -> T:
        """`reading` may be called a second time, so it must change nothing."""
        try:
            with nullcontext(logbook) if logbook else Logbook(self.folder) as opened:
                return reading(opened)
        except (*SPOILT, sqlite3.Error, Refusal) as error:
            if not self.is_to_blame(error):
                raise
        return self.read_copy(reading)

    def read_copy(self, reading: Callable[[Logbook], T]) -> T:
        with self._lock, self.explaining():
            copy = database.connect_to_read(self._current_copy())
            with Logbook(self.folder, copy) as logbook:
                try:
                    return reading(logbook)
                except sqlite3.OperationalError as error:  # it had to start a campaign, say
                    raise database.Damaged from error

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """For a change, which cannot be made on a copy. What damage causes is raised as such."""
        try:
            yield
        except (*SPOILT, sqlite3.Error) as error:
            if self.is_to_blame(error):
                raise database.Damaged from error
            raise

    def is_to_blame(self, error: Exception) -> bool:
        if isinstance(error, sqlite3.Error) and database.is_outside_the_file(error):
            return False
        if isinstance(error, Refusal) and error.code not in _OF_STORED_VALUES:
            return False
        if not (self.folder / database.FILE_NAME).exists():
            return False
        with self._lock:
            self._current_copy()
            return bool(self.words)

    def _current_copy(self) -> Path:
        version = self._data_version()
        if not self._work or version != self._version:
            with ExitStack() as stale:
                work = tempfile.TemporaryDirectory(prefix="rolltray-")
                stale.callback(work.cleanup)
                found = examine(self.folder, Path(work.name))
                stale.pop_all()
            if self._work:
                self._work.cleanup()
            self._work, self._version = work, version
            self.words = "" if found.is_sound else words(self.folder, found)
        return Path(self._work.name, salvage.SALVAGED)

    def _data_version(self) -> object:
        path = self.folder / database.FILE_NAME
        with suppress(sqlite3.Error, UnicodeError):  # then nobody can change it either
            if not self._watching and database.size_of(path):
                self._watching = sqlite3.connect(path, check_same_thread=False)
            return self._watching and database.data_version(self._watching)
        return None
