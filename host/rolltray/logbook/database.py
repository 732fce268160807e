"""Opens the SQLite file, and says in a player's words what is wrong when it cannot be used."""

import atexit
import json
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from rolltray import locks
from rolltray.errors import RolltrayError
from rolltray.logbook import backups, migrations

FILE_NAME = "logbook.sqlite3"
RESTORING_LOCK = "restoring.lock"
SCHEMA_VERSION = len(migrations.STEPS)
APPLICATION_ID = 0x524F4C4C  # "ROLL"
WAIT_S = 30  # for another process to finish writing
WAY_OUT = "To mend it, stop Rolltray and run: rolltray restore"
_UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)
_copying = threading.Lock()


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite does not see. Its message never quotes a row, which may be private."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


class Lost(RolltrayError):
    """There was a logbook, and now its file is empty or missing."""


def connect(path: Path, schema: str | None = None) -> sqlite3.Connection:
    """A connection that commits each statement unless it is told to begin a transaction.

    A new or older file is brought up to today's format. `schema` stands in for the first step.
    """
    steps = (migrations.Step(schema), *migrations.STEPS[1:]) if schema else migrations.STEPS
    restoring = path.with_name(RESTORING_LOCK)
    if restoring.exists() and locks.is_held(restoring):
        raise RolltrayError(f"The logbook {path} is being restored. Try again in a moment.")
    if not size_of(path):
        _create(path, steps)
    try:
        return _open(path, steps)
    except sqlite3.Error as error:
        if _code(error) not in _UNWRITABLE or not path.is_file():
            raise
    with _copying:
        copy = _copy_to_read(path, tuple(each.stat().st_mtime_ns for each in parts(path)))
    return connect_to_read(copy)


def connect_to_read(copy: Path) -> sqlite3.Connection:
    """To a file that nobody changes. It needs no lock, and makes no other file."""
    uri = f"{copy.absolute().as_uri()}?mode=ro&immutable=1"
    return sqlite3.connect(uri, uri=True, isolation_level=None)


def connect_to_copy(copy: Path) -> sqlite3.Connection:
    """To a scratch file that nobody else has, which may be new. It is brought up to date."""
    db = sqlite3.connect(copy, isolation_level=None)
    with ExitStack() as on_failure:
        on_failure.callback(db.close)
        db.execute("PRAGMA synchronous = OFF")
        if version_of(db, copy) < SCHEMA_VERSION:
            _upgrade(db, copy, migrations.STEPS, with_backup=False)
        on_failure.pop_all()
    return db


def data_version(db: sqlite3.Connection) -> int:
    """A number that changes whenever another connection has written to the file."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def written(db: sqlite3.Connection) -> tuple[int, int]:
    """A value that changes whenever any connection has written to the file, this one included."""
    return data_version(db), db.total_changes


def parsed(stored: str) -> Any:
    """A column's JSON."""
    try:
        return json.loads(stored)
    except ValueError:
        raise Damaged from None


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def write_ahead_log(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def parts(path: Path) -> list[Path]:
    """The file and its write-ahead log, which may hold its newest events; those that exist."""
    return [each for each in (path, write_ahead_log(path)) if each.exists()]


def is_damage(error: sqlite3.Error) -> bool:
    # Python gives text that is not UTF-8 no code, and SQLite gives its JSON functions' none.
    unreadable = str(error).startswith(("Could not decode", "malformed JSON"))
    return unreadable or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_outside_the_file(error: Exception) -> bool:
    """Whether its cause is the disk, a permission or another process, and so says nothing of it."""
    held = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
    return _code(error) in (*_UNWRITABLE, *held, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def explain(error: sqlite3.Error, path: Path) -> str:
    """One line with the cause and the way out."""
    if is_damage(error):  # the error's own words may quote a private roll
        return f"The logbook {path} is damaged, and was left alone. {WAY_OUT}"
    match _code(error):
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            way = "Its disk is full or failing: free some space, then try again."
        case code if code in _UNWRITABLE:
            way = "Make it and its folder writable, or set ROLLTRAY_HOME to a folder that is."
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            way = "Another program is holding it: close that, then try again."
        case _:
            way = "Nothing was changed."
    return f"Cannot use the logbook {path} ({error}). {way}"


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """The file's format, which is 0 for a new one. Raises if this Rolltray must not touch it."""
    version, application, tables = db.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise RolltrayError(
            f"{path} is another program's database. Move it away, or set ROLLTRAY_HOME."
        )
    if version > len(migrations.STEPS):
        raise RolltrayError(
            f"The logbook {path} is from a newer Rolltray (format {version}; this one reads"
            f" {len(migrations.STEPS)}), and was left as it is. Upgrade Rolltray."
        )
    return int(version)


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _create(path: Path, steps: Sequence[migrations.Step]) -> None:
    """A new file is empty for a moment, so whoever finds an empty one waits for this lock."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name("creating.lock"), poll_interval=0.005):
            if size_of(path):
                return
            _require_never_used(path)
            try:
                _open(path, steps).close()
            except BaseException:
                if not size_of(path):
                    path.unlink(missing_ok=True)
                raise
    except OSError as error:
        _require_never_used(path)
        raise RolltrayError(
            f"Cannot make the data folder {path.parent} ({error.strerror})."
            " Set ROLLTRAY_HOME to a folder that you can write to."
        ) from error


def _require_never_used(path: Path) -> None:
    newest = next(iter(backups.listed(path.parent)), None)
    has_log = bool(size_of(write_ahead_log(path)))
    if newest or has_log or path.exists():
        aim = f"go back to the backup of {newest}" if newest else "save its last events"
        way = f"To {aim}, run: rolltray restore. " * bool(newest or has_log)
        raise Lost(
            f"The logbook {path} is {'empty (0 bytes)' if path.exists() else 'missing'}. {way}"
            "To start with a new one, run: rolltray restore --anew"
        )


def _open(path: Path, steps: Sequence[migrations.Step]) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=WAIT_S, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = FULL")  # a roll that was shown survives a power cut
        db.execute("PRAGMA fullfsync = ON")  # on macOS, plain fsync leaves it in the drive's cache
        db.execute("PRAGMA foreign_keys = ON")
        if version_of(db, path) < len(steps):
            _upgrade(db, path, steps, with_backup=True)
    except BaseException:
        db.close()
        raise
    return db


@cache
def _copy_to_read(path: Path, _changed: object) -> Path:
    """SQLite must write beside a file to read its write-ahead log, and so must an upgrade."""
    folder = Path(tempfile.mkdtemp(prefix="rolltray-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for each in parts(path):
        shutil.copyfile(each, folder / each.name)
    with closing(connect_to_copy(folder / path.name)):
        return folder / path.name


def _upgrade(
    db: sqlite3.Connection, path: Path, steps: Sequence[migrations.Step], with_backup: bool
) -> None:
    """Take every missing step in one transaction, so that a failure leaves the file as it was."""
    _use_write_ahead_log(db)
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = version_of(db, path)  # another process may have been quicker
        if with_backup and 0 < version < len(steps):
            _back_up(path, version)
        for step in steps[version:]:
            step.run(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(steps)}")


def _back_up(path: Path, version: int) -> None:
    try:
        backups.keep_before_upgrade(path, version)
    except (OSError, sqlite3.OperationalError) as error:
        raise RolltrayError(
            f"The logbook {path} must be backed up before it is upgraded, and that failed"
            f" ({getattr(error, 'strerror', error)}). Nothing was changed. Free some space, or"
            " make its folder writable, then try again."
        ) from error


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    """Readers then never hold up a roll. SQLite does not wait its turn for this one change."""
    deadline = time.monotonic() + WAIT_S
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
