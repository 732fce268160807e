"""Puts a sound logbook in a damaged one's place. The damaged file is moved aside, never changed."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from rolltray import locks
from rolltray.app import damage
from rolltray.app.backups import precautions
from rolltray.app.backups.making import require_writable, working_folder
from rolltray.app.backups.precautions import Precautions
from rolltray.errors import RolltrayError
from rolltray.logbook import backups, database
from rolltray.logbook.book import Logbook
from rolltray.logbook.damage import notice, salvage
from rolltray.logbook.damage.salvage import Findings
from rolltray.operating_system import files

_ASIDE = "damaged"
_OTHERS_FINISH_S = 2
_IN_USE = (
    "Another Rolltray, or another program, has the logbook open. Stop it (Ctrl-C in its terminal),"
    " then run this again."
)


@dataclass(frozen=True)
class Restored:
    found: Findings
    kept_in: Path | None = None  # the folder with what was moved aside, if anything was
    precautions: Precautions = field(default_factory=Precautions)


def restore(folder: Path) -> Restored:
    """Replace a damaged logbook with all that can be saved of it. A sound one is left as it is."""
    with _examined(folder) as (found, work):
        if found.is_sound:
            return Restored(found)
        if not (found.events or found.backup):
            raise RolltrayError(damage.words(folder, found))
        salvaged, path = work / salvage.SALVAGED, folder / database.FILE_NAME
        with Logbook(folder, database.connect_to_copy(salvaged)) as logbook:
            taken = precautions.take(logbook, found.tables)
        files.flush(salvaged)
        backup = Path(shutil.copyfile(salvaged, work / salvage.AS_FOUND))
        kept_in = _move_aside(folder)
        salvaged.replace(path)
        backups.keep(folder, backup, found.cursor)
        return Restored(found, kept_in, taken)


def start_anew(folder: Path, confirm: Callable[[Findings], None]) -> Restored:
    """Move a damaged logbook aside, with its backups and webhooks.

    If a restore could have saved anything, `confirm` is called first, and raises to refuse.
    """
    with _examined(folder) as (found, _):
        if found.is_sound:
            raise RolltrayError(
                "The logbook is sound, and was left as it is."
                " For a new story: rolltray campaign new"
            )
        if found.events or found.backup:
            confirm(found)
        return Restored(found, _move_aside(folder, *_belongings(folder)))


def bring_back(folder: Path, given_up: Path) -> Path | None:
    """Put back a copy of what `start_anew` moved aside. Gives where what was in its place went."""
    if given_up.resolve() == folder.resolve() or not (given_up / backups.FOLDER).is_dir():
        known = sorted(str(each.parent) for each in folder.glob(f"{_ASIDE}/*/{backups.FOLDER}"))
        raise RolltrayError(
            f'"{given_up}" is not a folder that restore --anew has made.'
            f" Those here: {', '.join(known) or 'none'}."
        )
    require_writable(folder)
    with _keeping_others_out(folder), working_folder(folder) as work:
        if _is_in_use(folder / database.FILE_NAME):
            raise RolltrayError(_IN_USE)
        for each in (*_logbook_files(given_up), *_belongings(given_up)):
            (shutil.copytree if each.is_dir() else shutil.copy2)(each, work / each.name)
        kept_in = _move_aside(folder, *_belongings(folder))
        for each in list(work.iterdir()):
            each.rename(folder / each.name)
        return kept_in


@contextmanager
def _examined(folder: Path) -> Iterator[tuple[Findings, Path]]:
    """Gives the findings and a working folder. It raises if a damaged logbook is in use."""
    path = folder / database.FILE_NAME
    if not (database.parts(path) or backups.listed(folder)):
        raise RolltrayError(f"There is no logbook in {folder}, and no backup to restore.")
    require_writable(folder)
    with _keeping_others_out(folder), working_folder(folder) as work:
        was_in_use = _is_in_use(path)
        found = damage.examine(folder, work)
        if not found.is_sound and (was_in_use or _is_in_use(path)):
            raise RolltrayError(_IN_USE)
        yield found, work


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
    if any(locks.is_held(path.with_name(name)) for name in locks.LOGBOOK_USERS):
        return True
    if not database.size_of(path):
        return False
    try:
        with closing(sqlite3.connect(path, timeout=_OTHERS_FINISH_S)) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except (sqlite3.Error, UnicodeError) as error:
        return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
    return False


def _logbook_files(folder: Path) -> list[Path]:
    """SQLite would take an old file's write-ahead log for a new one's, so they go together."""
    return [*folder.glob(f"{database.FILE_NAME}-*"), *folder.glob(database.FILE_NAME)]


def _belongings(folder: Path) -> list[Path]:
    """A webhook's file is named for a campaign's id, which another logbook would give again."""
    return [*folder.glob(backups.FOLDER), *folder.glob("discord-webhook*")]


def _move_aside(folder: Path, *others: Path) -> Path | None:
    there = [*_logbook_files(folder), *others]
    notice.keep(folder, "")
    if not there:
        return None
    (folder / _ASIDE).mkdir(exist_ok=True)
    kept_in = Path(tempfile.mkdtemp("", f"{datetime.now():%Y-%m-%d}-", folder / _ASIDE))
    for each in there:
        each.rename(kept_in / each.name)
    return kept_in
