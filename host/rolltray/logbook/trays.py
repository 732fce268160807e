"""What the logbook knows about trays: how far it has each table, and what is on its way there."""

import json
import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rolltray.logbook.database import parsed
from rolltray.logbook.entry import Entry
from rolltray_core.types import Json, Setup

_RETRIES_KEPT = 1000


@dataclass(frozen=True)
class Gap:
    """Events that a tray no longer had when the laptop asked for them, or that damage took."""

    table: str
    first: int
    last: int
    after: int  # the cursor of the entry that it follows; 0 if it is before them all
    by_damage: bool = False

    @property
    def count(self) -> int:
        return self.last - self.first + 1

    def __str__(self) -> str:
        which = f"#{self.first}" + (f" to #{self.last}" if self.count > 1 else "")
        events = "1 event is" if self.count == 1 else f"{self.count:,} events are"
        cause = "lost when the logbook was damaged" if self.by_damage else "no longer on the tray"
        return f"Gap: {events} missing ({which}), {cause}."


@dataclass(frozen=True)
class Holder:
    """The process that has, or last had, a tray's port."""

    asked: str
    port: str
    table: str
    state: str


def gaps(db: sqlite3.Connection, campaign_id: int | None = None, after: int = 0) -> list[Gap]:
    """A campaign's gaps, or every campaign's, from a cursor on, in the history's order."""
    rows = db.execute(
        "SELECT table_id, first, last, after, EXISTS (SELECT 1 FROM preferences"
        " WHERE name = 'lost:' || table_id || '#' || first) FROM tray_gaps"
        " WHERE campaign = ifnull(?, campaign) AND after >= ? ORDER BY after, rowid",
        (campaign_id, after),
    )
    return [Gap(*row) for row in rows]


def with_gaps(entries: Iterable[Entry], missing: list[Gap]) -> Iterator[Entry | Gap]:
    """The entries, with each gap in its place among them."""
    waiting = deque(missing)
    for entry in entries:
        while waiting and waiting[0].after < entry.cursor:
            yield waiting.popleft()
        yield entry
    yield from waiting


def add_gap(db: sqlite3.Connection, campaign_id: int, gap: Gap) -> None:
    db.execute(
        "REPLACE INTO tray_gaps VALUES (?, ?, ?, ?, ?)",
        (gap.table, gap.first, gap.last, campaign_id, gap.after),
    )
    if gap.by_damage:
        db.execute(
            "REPLACE INTO preferences VALUES (?, 'true')", (f"lost:{gap.table}#{gap.first}",)
        )


def fill_gap(db: sqlite3.Connection, table: str, seq: int) -> None:
    """An event that was missing has come after all. The rest of its gap stays."""
    query = "SELECT campaign FROM tray_gaps WHERE table_id = ? AND ? BETWEEN first AND last"
    if row := db.execute(query, (table, seq)).fetchone():
        gap = next(g for g in gaps(db) if g.table == table and g.first <= seq <= g.last)
        db.execute("DELETE FROM tray_gaps WHERE table_id = ? AND first = ?", (table, gap.first))
        for rest in (replace(gap, last=seq - 1), replace(gap, first=seq + 1)):
            if rest.count:
                add_gap(db, row[0], rest)


def known_tables(db: sqlite3.Connection) -> list[str]:
    return [row[0] for row in db.execute("SELECT table_id FROM tray_tables ORDER BY rowid")]


def reached(db: sqlite3.Connection, table: str) -> int:
    row = db.execute("SELECT reached FROM tray_tables WHERE table_id = ?", (table,)).fetchone()
    return int(row[0]) if row else 0


def reach(db: sqlite3.Connection, table: str, seq: int) -> None:
    db.execute(
        "INSERT INTO tray_tables (table_id, reached) VALUES (?, ?)"
        " ON CONFLICT (table_id) DO UPDATE SET reached = max(reached, excluded.reached)",
        (table, seq),
    )


def abilities(db: sqlite3.Connection, table: str) -> list[str]:
    """What the firmware that keeps this table can do beyond the first release's."""
    row = db.execute("SELECT abilities FROM tray_tables WHERE table_id = ?", (table,)).fetchone()
    return list(json.loads(row[0])) if row else []


def keep_abilities(db: sqlite3.Connection, table: str, able: list[str]) -> None:
    db.execute("UPDATE tray_tables SET abilities = ? WHERE table_id = ?", (json.dumps(able), table))


def wire_id(db: sqlite3.Connection, command_id: str) -> str:
    """The id under which a command travels: its own, unless a tray has refused that before."""
    query = "SELECT wire_id FROM tray_retries WHERE command_id = ?"
    row = db.execute(query, (command_id,)).fetchone()
    return str(row[0]) if row else command_id


def keep_wire_id(db: sqlite3.Connection, command_id: str, next_id: str) -> None:
    added = db.execute("REPLACE INTO tray_retries VALUES (?, ?)", (next_id, command_id))
    db.execute("DELETE FROM tray_retries WHERE rowid <= ? - ?", (added.lastrowid, _RETRIES_KEPT))


def is_split(db: sqlite3.Connection, table: str) -> bool:
    query = "SELECT 1 FROM tray_tables WHERE table_id = ? AND split"
    return db.execute(query, (table,)).fetchone() is not None


def mark_split(db: sqlite3.Connection, table: str) -> None:
    db.execute("UPDATE tray_tables SET split = 1 WHERE table_id = ?", (table,))


def mirror(db: sqlite3.Connection, table: str) -> tuple[Json, Setup] | None:
    """A table's snapshot and next roll, as last heard."""
    query = "SELECT snapshot, next FROM tray_tables WHERE table_id = ? AND snapshot IS NOT NULL"
    row = db.execute(query, (table,)).fetchone()
    return (parsed(row[0]), parsed(row[1])) if row else None


def keep_mirror(db: sqlite3.Connection, snapshot: Json, setup: Mapping[str, Any]) -> None:
    reach(db, snapshot["table"], 0)
    db.execute(
        "UPDATE tray_tables SET snapshot = ?, next = ? WHERE table_id = ?",
        (json.dumps(snapshot), json.dumps(setup), snapshot["table"]),
    )


def boots(db: sqlite3.Connection, tables: list[str]) -> dict[int, float]:
    """When the tray that kept these tables started, for each boot that the laptop witnessed."""
    query = "SELECT boot, started FROM tray_boots WHERE table_id = ?"
    return {boot: started for table in tables for boot, started in db.execute(query, (table,))}


def keep_boot(db: sqlite3.Connection, table: str, boot: int, started: float) -> None:
    db.execute("REPLACE INTO tray_boots VALUES (?, ?, ?)", (table, boot, started))


def holder(db: sqlite3.Connection) -> Holder | None:
    row = db.execute("SELECT asked, port, table_id, state FROM tray_holder").fetchone()
    return Holder(*row) if row else None


def keep_holder(db: sqlite3.Connection, now: Holder | None) -> None:
    if now is None:
        db.execute("DELETE FROM tray_holder")
    else:
        values = (now.asked, now.port, now.table, now.state)
        db.execute("REPLACE INTO tray_holder VALUES (1, ?, ?, ?, ?)", values)
