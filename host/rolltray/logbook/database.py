"""Opens the SQLite file, and says in a player's words what is wrong when it cannot be used."""

import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.logbook import migrations

FILE_NAME = "logbook.sqlite3"
SCHEMA_VERSION = len(migrations.STEPS)
APPLICATION_ID = 0x524F4C4C  # "ROLL"
WAIT_S = 30  # for another process to finish writing


def connect(path: Path, schema: str | None = None) -> sqlite3.Connection:
    """A connection that commits each statement unless it is told to begin a transaction.

    A new or older file is brought up to today's format. `schema` stands in for the first step.
    """
    steps = (migrations.Step(schema), *migrations.STEPS[1:]) if schema else migrations.STEPS
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RolltrayError(
            f"Cannot make the data folder {path.parent} ({error.strerror})."
            " Set ROLLTRAY_HOME to a folder that you can write to."
        ) from error
    db = sqlite3.connect(path, timeout=WAIT_S, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = FULL")  # a roll that was shown survives a power cut
        db.execute("PRAGMA fullfsync = ON")  # on macOS, plain fsync leaves it in the drive's cache
        db.execute("PRAGMA foreign_keys = ON")
        if _version(db, path) < len(steps):
            _upgrade(db, path, steps)
    except BaseException:
        db.close()
        raise
    return db


def explain(error: sqlite3.Error, path: Path) -> str:
    """One line with the cause and the way out."""
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            way = "Its disk is full or failing: free some space, then try again."
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            way = "Make it and its folder writable, or set ROLLTRAY_HOME to a folder that is."
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            way = "It is damaged, and was left alone. Restore a copy, or move it to start anew."
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            way = "Another program is holding it: close that, then try again."
        case _:
            way = "Nothing was changed."
    return f"Cannot use the logbook {path} ({error}). {way}"


def _version(db: sqlite3.Connection, path: Path) -> int:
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


def _upgrade(db: sqlite3.Connection, path: Path, steps: Sequence[migrations.Step]) -> None:
    """Take every missing step in one transaction, so that a failure leaves the file as it was."""
    _use_write_ahead_log(db)
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in steps[_version(db, path) :]:  # another process may have been quicker
            step.run(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(steps)}")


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
