"""Makes a sound logbook of all that can be read in another, completed from a backup.

It works on copies, and what it had to do is the measure of the damage. So the doctor, a backup, a
restore and the reading of a damaged logbook cannot disagree.
"""

import json
import shutil
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.logbook import backups, channels, database, posted_rolls, posts, private_rolls
from rolltray.logbook.backups import Backup
from rolltray.logbook.damage import fields, pages, repair, write_ahead_log
from rolltray.logbook.damage.rows import Layout, Row, Rows
from rolltray.logbook.entry import Entry

AS_FOUND, SALVAGED = "as found.sqlite3", "salvaged.sqlite3"  # in the working folder
# What was under way when a backup was made must not be done a second time.
_NOT_FROM_A_BACKUP = ("tray_holder", "tray_queue", "dice_requests", "roll_calls", "sqlite_sequence")
_BLOCK = 4096
_CURSORS_SKIPPED = 1_000_000
_SPOILT_ROW = (ValueError, LookupError, TypeError)
_UNREADABLE = (sqlite3.DatabaseError, UnicodeError)  # an error's own text may not be UTF-8


@dataclass
class Findings:
    is_sound: bool = True
    events: int = 0  # in the salvaged logbook
    cursor: int = 0  # of the newest of them
    from_backup: int = 0  # how many of them
    lost: int = 0  # events that are known to be missing from it
    is_end_unknown: bool = False  # there may have been later ones
    tables: set[str] = field(default_factory=set)  # that could not be read whole
    backup: Backup | None = None  # the newest that is intact, and is of this logbook


def salvage(data_folder: Path, work: Path, can_be_told: Callable[[Entry], bool]) -> Findings:
    """Leaves `AS_FOUND` and `SALVAGED` in `work`, an empty folder. The data folder is only read."""
    path, found = data_folder / database.FILE_NAME, Findings()
    found.is_sound = _copy_as_found(path, work / AS_FOUND)
    with ExitStack() as stack:
        db = stack.enter_context(closing(database.connect_to_copy(work / SALVAGED)))
        query = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name LIKE 'sqlite%'"
        layouts = [Layout(db, name) for (name,) in db.execute(query).fetchall()]
        source = stack.enter_context(closing(database.connect_to_read(work / AS_FOUND)))
        source.text_factory = pages.text
        found.is_sound &= _passes_sqlites_check(source)
        file = stack.enter_context((work / AS_FOUND).open("rb"))
        has_all_pages = not database.size_of(database.write_ahead_log(path))
        rows = Rows(source, pages.Pages(file), layouts)
        with db:
            db.execute("BEGIN")
            for layout in layouts:
                if not _copy_table(db, rows, layout, has_all_pages):
                    found.tables.add(layout.name)
        found.backup = _attach_backup(db, data_folder, work)
        with db:
            db.execute("BEGIN")
            _mend(db, layouts, found, can_be_told, data_folder)
    return found


def _copy_as_found(path: Path, copy: Path) -> bool:
    """Whether SQLite could make the copy, and upgrade it."""
    copy.touch()
    if not database.size_of(path):  # SQLite would delete the write-ahead log of an empty file
        if (log := database.write_ahead_log(path)).exists():
            write_ahead_log.lay_out(log, copy)
        return False
    is_whole = True
    try:
        with closing(sqlite3.connect(path, timeout=database.WAIT_S)) as source:
            source.execute("PRAGMA writable_schema = ON")  # it then bears a file that is cut short
            backups.copy(source, copy)
    except _UNREADABLE as error:
        if getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY):
            raise
        for part in database.parts(path):
            is_whole &= _copy_bytes(part, copy.with_name(part.name.replace(path.name, copy.name)))
    try:
        database.connect_to_copy(copy).close()
    except RolltrayError as error:
        raise RolltrayError(str(error).replace(str(copy), str(path))) from error
    except (*_UNREADABLE, *_SPOILT_ROW) as error:
        if database.is_outside_the_file(error):
            raise
        return False
    return is_whole


def _copy_bytes(path: Path, copy: Path) -> bool:
    """Whether the disk gave them all. A block that it cannot read becomes zeros."""
    is_whole = True
    with path.open("rb", buffering=0) as source, copy.open("wb") as target:
        for at in range(0, database.size_of(path), _BLOCK):
            try:
                source.seek(at)
                block = source.read(_BLOCK)
            except OSError:
                block, is_whole = bytes(_BLOCK), False
            target.write(block)
    return is_whole


def _passes_sqlites_check(db: sqlite3.Connection) -> bool:
    try:
        return bool(db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except _UNREADABLE:
        return False


def _copy_table(db: sqlite3.Connection, rows: Rows, layout: Layout, has_all_pages: bool) -> bool:
    """Whether it was whole. A file with a write-ahead log lacks its newest pages."""

    def copy(found: Iterable[Row]) -> bool:
        is_whole = True
        for row in found:
            mended = layout.mended(row)
            is_kept = bool(mended and db.execute(layout.insert, mended).rowcount)
            is_whole &= is_kept and mended is row
        return is_whole

    try:
        return copy(rows.through_sqlite(layout))
    except _UNREADABLE as error:
        if database.is_outside_the_file(error):
            raise
        db.execute(f"DELETE FROM {layout.name}")
        if has_all_pages and (whole := rows.all_of(layout)) is not None:
            return copy(whole)
        copy(rows.from_pages(layout))
        return False


def _attach_backup(db: sqlite3.Connection, data_folder: Path, work: Path) -> Backup | None:
    """As the schema `backup`, which is an empty logbook if none will do."""
    differing = (
        "SELECT 1 FROM backup.events b JOIN main.events e USING (cursor)"
        " WHERE b.arrived != e.arrived AND b.body != e.body LIMIT 1"
    )
    for place, backup in enumerate(filter(Backup.is_intact, backups.listed(data_folder))):
        copy = work / f"backup {place}.sqlite3"
        try:
            shutil.copyfile(backup.path, copy)
            with closing(database.connect_to_copy(copy)) as opened:
                # One from before an upgrade was not examined when it was made.
                if backup.cursor is None and not _passes_sqlites_check(opened):
                    continue
            db.execute("ATTACH ? AS backup", (str(copy),))
            if not db.execute(differing).fetchall():
                return backup
            db.execute("DETACH backup")
        except (*_UNREADABLE, RolltrayError, FileNotFoundError, *_SPOILT_ROW) as error:
            if database.is_outside_the_file(error):
                raise
    database.connect_to_copy(work / "no backup.sqlite3").close()
    db.execute("ATTACH ? AS backup", (str(work / "no backup.sqlite3"),))
    return None


def _mend(
    db: sqlite3.Connection,
    layouts: list[Layout],
    found: Findings,
    can_be_told: Callable[[Entry], bool],
    data_folder: Path,
) -> None:
    private = private_rolls.read(data_folder)
    is_examined = bool(found.backup and found.backup.cursor is not None)
    if not is_examined:
        _drop_spoilt_events(db, "backup", "", can_be_told)
    # An event never changes, so any difference from a backup is damage, even in one digit.
    changed = db.execute(
        "DELETE FROM main.events WHERE cursor IN (SELECT cursor FROM backup.events b"
        " JOIN main.events e USING (cursor) WHERE (b.body, b.table_id, b.seq, b.type, b.campaign)"
        " != (e.body, e.table_id, e.seq, e.type, e.campaign))"
    ).rowcount
    unseen = "WHERE cursor NOT IN (SELECT cursor FROM backup.events)"
    dropped = _drop_spoilt_events(db, "main", unseen, can_be_told)
    db.execute(
        "CREATE TEMP TABLE from_backup AS SELECT cursor FROM backup.events"
        " WHERE cursor NOT IN (SELECT cursor FROM main.events)"
    )
    (found.from_backup,) = db.execute("SELECT count(*) FROM from_backup").fetchone()
    if changed or dropped or found.from_backup:
        found.tables.add("events")
    if _drop_changed_notes(db):
        found.tables.add("notes")
    for layout in layouts:
        if layout.name in found.tables and layout.name not in _NOT_FROM_A_BACKUP:
            _complete(db, layout.name)
    if "discord_posts" in found.tables:
        for post in posted_rolls.read(data_folder):
            posts.save(db, post)
    is_mended = repair.references(db) | repair.flags(db, private)
    is_mended |= repair.snapshots(db, found.tables)
    if "events" in found.tables:
        found.lost = repair.gaps(db, private)
        found.is_end_unknown = bool(found.tables & {"sqlite_sequence", "campaigns", "tray_tables"})
    found.is_sound &= not (found.tables or is_mended)
    query = "SELECT count(*), ifnull(max(cursor), 0) FROM main.events"
    found.events, found.cursor = db.execute(query).fetchone()
    repair.counters(db, _CURSORS_SKIPPED * found.is_end_unknown)
    if found.tables & {"preferences", "discord_posts"}:
        channels.move_on(db)  # since what Discord was sent is no longer known
    if len(found.tables) == len(layouts):  # the list of tables was lost: spare the player the rest
        used = {t for t in found.tables if db.execute(f"SELECT 1 FROM main.{t}").fetchone()}
        found.tables = used | {"drafts"}


def _drop_changed_notes(db: sqlite3.Connection) -> int:
    """Once their event is filed, notes may gain a key but never change one."""
    return db.execute(
        "DELETE FROM main.notes WHERE command_id IN (SELECT command_id FROM backup.notes b"
        " JOIN main.notes n USING (command_id) JOIN backup.events e USING (command_id)"
        " WHERE b.body != n.body AND json_patch(n.body, b.body) != json_patch('{}', n.body))"
    ).rowcount


def _drop_spoilt_events(
    db: sqlite3.Connection, schema: str, where: str, can_be_told: Callable[[Entry], bool]
) -> int:
    spoilt = []
    query = "SELECT cursor, table_id, seq, type, root, time, arrived, CAST(body AS BLOB)"
    for cursor, table, seq, kind, root, time, arrived, body in db.execute(
        f"{query} FROM {schema}.events {where}"
    ):
        with suppress(*_SPOILT_ROW):
            event = json.loads(body)
            entry = Entry(event, cursor, time=time, arrived=arrived, root=root, root_table=table)
            is_as_filed = (*entry.place, event["type"]) == (table, seq, kind)
            if is_as_filed and not fields.has_spoilt_key(event) and can_be_told(entry):
                continue
        spoilt.append((cursor,))
    db.executemany(f"DELETE FROM {schema}.events WHERE cursor = ?", spoilt)
    return len(spoilt)


def _complete(db: sqlite3.Connection, table: str) -> None:
    """A seat, a pairing or a code that comes from a backup may have been revoked since."""
    db.execute("UPDATE backup.seats SET token = NULL")
    db.execute("UPDATE backup.pairings SET digest = NULL")
    db.execute("DELETE FROM backup.preferences WHERE name IN ('invitation', 'television')")
    # These have no key, by which the rows that were read could be told from the backup's.
    unread = " WHERE throw NOT IN (SELECT throw FROM main.thrown_dice)" * (table == "thrown_dice")
    db.execute(f"INSERT OR IGNORE INTO main.{table} SELECT * FROM backup.{table}{unread}")
