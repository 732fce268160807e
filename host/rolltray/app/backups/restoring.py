"""Puts a sound logbook in a damaged one's place. The damaged file is moved aside, never changed."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from rolltray import locks
from rolltray.app import damage
from rolltray.app.backups.making import require_writable, working_folder
from rolltray.errors import RolltrayError
from rolltray.logbook import backups, database
from rolltray.logbook.damage import notice, salvage
from rolltray.logbook.damage.salvage import Findings
from rolltray.operating_system import files

PAGE_LOCK = "page.lock"
_ASIDE = "damaged"
_OTHERS_FINISH_S = 2


@dataclass(frozen=True)
class Restored:
    found: Findings
    kept_in: Path | None = None  # the folder with what was moved aside, if anything was


def restore(folder: Path, anew: bool = False) -> Restored:
    """A sound logbook is left as it is. With `anew`, the backups are moved aside too."""
    path = folder / database.FILE_NAME
    if not (path.exists() or backups.listed(folder)):
        raise RolltrayError(f"There is no logbook in {folder}, and no backup to restore.")
    require_writable(folder)
    with _keeping_others_out(folder), working_folder(folder) as work:
        was_in_use = _is_in_use(path)
        found = damage.examine(folder, work)
        if found.is_sound:
            return Restored(found)
        if was_in_use or _is_in_use(path):
            raise RolltrayError(
                "Another Rolltray, or another program, has the logbook open. Stop it (Ctrl-C in"
                " its terminal), then run this again."
            )
        if anew:
            kept_in = _move_aside(path, folder / backups.FOLDER)
            return Restored(found, kept_in)
        if not (found.events or found.backup):
            raise RolltrayError(
                f"No event in {path} can be read, and there is no good backup. If you have a copy,"
                " put it in that place. To start with a new logbook, run: rolltray restore --anew"
            )
        salvaged = work / salvage.SALVAGED
        files.flush(salvaged)
        backup = Path(shutil.copyfile(salvaged, work / salvage.AS_FOUND))
        kept_in = _move_aside(path)
        salvaged.replace(path)
        backups.keep(folder, backup, found.cursor)
        return Restored(found, kept_in)


@contextmanager
def _keeping_others_out(folder: Path) -> Iterator[None]:
    path = folder / database.RESTORING_LOCK
    lock = locks.claim(path)
    if not lock:
        raise RolltrayError("The logbook is being restored already. Wait for that to finish.")
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):  # it only spares every later command a look at the lock
            path.unlink()


def _is_in_use(path: Path) -> bool:
    """A process that had the file open would go on writing its rolls to the one moved aside."""
    if any(locks.is_held(path.with_name(name)) for name in (PAGE_LOCK, "tray.lock", "camera.lock")):
        return True
    if not database.size_of(path):
        return False
    try:
        with closing(sqlite3.connect(path, timeout=_OTHERS_FINISH_S)) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except (sqlite3.Error, UnicodeError) as error:
        return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
    return False


def _move_aside(path: Path, *others: Path) -> Path | None:
    """SQLite would take the old file's write-ahead log for the new one's, so that goes too."""
    there = [each for each in (*path.parent.glob(f"{path.name}-*"), path, *others) if each.exists()]
    notice.keep(path.parent, "")
    if not there:
        return None
    (path.parent / _ASIDE).mkdir(exist_ok=True)
    kept_in = Path(tempfile.mkdtemp("", f"{datetime.now():%Y-%m-%d}-", path.parent / _ASIDE))
    for each in there:
        each.rename(kept_in / each.name)
    return kept_in
