"""Brings a salvaged logbook's tables back into agreement with its events.

Each works on a connection that has the schema `backup`, and the table `from_backup` with the
cursors of the events that came from there. Those that can find a fault say whether they did.
"""

import json
import secrets
import sqlite3
from contextlib import suppress
from itertools import pairwise

from rolltray.logbook import tables, trays
from rolltray.logbook.book import dumps
from rolltray.logbook.copies import Place
from rolltray.logbook.damage import fields
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table, new_snapshot

_SPOILT = (ValueError, LookupError, TypeError, AttributeError, Refusal)
_LAST_MARK = """(SELECT m.type FROM events m WHERE m.follows = ifnull(e.follows, e.cursor)
    AND m.type IN ('hide', 'reveal') ORDER BY m.cursor DESC LIMIT 1)"""


def references(db: sqlite3.Connection) -> bool:
    """No event is lost with its campaign or its seat. Other rows go with what they belong to."""
    before = db.total_changes
    query = "SELECT DISTINCT campaign FROM events WHERE campaign NOT IN (SELECT id FROM campaigns)"
    for (campaign,) in db.execute(query).fetchall():
        own = db.execute(
            "SELECT table_id FROM events WHERE campaign = ? AND json_type(body, '$.at') IS NULL"
            " AND table_id NOT IN (SELECT table_id FROM campaigns)",
            (campaign,),
        ).fetchone()
        table = own[0] if own else secrets.token_hex(6)
        row = campaign, f"Recovered {table[:4]}", table
        db.execute("INSERT INTO campaigns (id, name, table_id, snapshot) VALUES (?, ?, ?, '')", row)
    # Or Rolltray would start an empty campaign of that name, and open it.
    db.execute(
        "REPLACE INTO preferences SELECT 'campaign', json_quote(name) FROM campaigns"
        " WHERE snapshot = '' AND ifnull((SELECT json_extract(value, '$') FROM preferences"
        " WHERE name = 'campaign'), 'Main') NOT IN (SELECT name FROM campaigns)"
        " ORDER BY (SELECT max(cursor) FROM events WHERE campaign = id) DESC LIMIT 1"
    )
    db.execute(
        "INSERT OR IGNORE INTO seats (id, campaign, characters)"
        " SELECT seat, campaign, '{}' FROM events WHERE seat IS NOT NULL"
    )
    while orphans := db.execute("PRAGMA main.foreign_key_check").fetchall():
        for table, rowid, *_ in orphans:
            db.execute(f"DELETE FROM {table} WHERE rowid = ?", (rowid,))
    return db.total_changes > before


def flags(db: sqlite3.Connection, private: set[Place]) -> bool:
    """A backup's events may have been undone or hidden since. Nothing is ever made public."""
    db.execute(  # format 1 has no such column
        "UPDATE events AS e SET follows = (SELECT cursor FROM events r"
        " WHERE r.table_id = e.table_id AND r.seq = e.root) WHERE follows IS NULL AND root != seq"
        " AND json_type(body, '$.of_table') IS NULL"
    )
    undone = db.execute(
        "SELECT type = 'undo', table_id, json_extract(body, '$.of') FROM events"
        " WHERE type IN ('undo', 'redo') AND cursor NOT IN from_backup ORDER BY cursor"
    ).fetchall()
    db.executemany(
        "UPDATE events SET undone = ? WHERE table_id = ? AND seq = ? AND cursor IN from_backup",
        undone,
    )
    before = db.total_changes
    db.executemany(
        "UPDATE events SET private = 1 WHERE NOT private AND cursor IN from_backup"
        " AND ifnull(follows, cursor) = (SELECT cursor FROM events WHERE table_id = ? AND seq = ?)",
        private,
    )
    db.execute(
        f"UPDATE events AS e SET private = 1 WHERE NOT private AND CASE {_LAST_MARK}"
        " WHEN 'hide' THEN 1 WHEN 'reveal' THEN 0 ELSE json_extract(body, '$.private')"
        " OR EXISTS (SELECT 1 FROM notes n WHERE n.command_id = e.command_id AND n.private) END"
    )
    db.execute(
        "UPDATE events SET private = 1 WHERE NOT private"
        " AND (SELECT private FROM events roll WHERE roll.cursor = events.follows)"
    )
    return db.total_changes > before


def snapshots(db: sqlite3.Connection, incomplete: set[str]) -> bool:
    """One that is spoilt, or older than its table's events, is played forward from the backup's."""
    if "tray_tables" in incomplete:
        db.execute(
            "INSERT OR IGNORE INTO tray_tables (table_id) SELECT DISTINCT table_id FROM events"
            " WHERE table_id NOT IN (SELECT table_id FROM campaigns)"
        )
        db.execute(
            "UPDATE tray_tables AS t SET (campaign, reached) = ("
            " SELECT ifnull(t.campaign, campaign), max(t.reached, max(seq)) FROM events e"
            " WHERE e.table_id = t.table_id) WHERE table_id IN (SELECT table_id FROM events)"
        )
    is_mended = False
    for name in ("campaigns", "tray_tables"):
        for table_id, stored, earlier in db.execute(
            f"SELECT table_id, t.snapshot, b.snapshot FROM main.{name} t"
            f" LEFT JOIN backup.{name} b USING (table_id) WHERE t.snapshot IS NOT NULL"
        ).fetchall():
            table = _table(table_id, stored)
            is_mended |= table is None
            if table is None or incomplete & {name, "events"}:
                table = table or _table(table_id, earlier)
                played = _played_forward(db, table or tables.read_only(new_snapshot(table_id)))
                query = f"UPDATE {name} SET snapshot = ? WHERE table_id = ?"
                db.execute(query, (dumps(played.snapshot()), table_id))
    for column in ("agreed_laptop", "agreed_tray"):
        query = f"SELECT rowid, {column} FROM tray_tables WHERE {column} IS NOT NULL"
        for rowid, stored in db.execute(query).fetchall():
            if _table(None, stored) is None:
                db.execute(f"UPDATE tray_tables SET {column} = NULL WHERE rowid = ?", (rowid,))
                is_mended = True
    return is_mended


def gaps(db: sqlite3.Connection, private: set[Place]) -> int:
    """Mark in the history the events that are known to be missing, and give their number.

    A tray is asked again for those at the end of its table. The laptop never uses their numbers.
    """
    for table_id, seq in private:  # `filing` looks for this mark
        if not db.execute(
            "SELECT 1 FROM events WHERE table_id = ? AND seq = ?", (table_id, seq)
        ).fetchone():
            db.execute(
                "INSERT INTO notes VALUES (?, 1, '{}') ON CONFLICT DO UPDATE SET private = 1",
                (f"{table_id}#{seq}",),
            )
    used = private.union(db.execute("SELECT table_id, seq FROM main.discord_posts"))
    lost = 0
    for campaign, table_id, stored in db.execute(
        "SELECT id, table_id, snapshot FROM campaigns"
    ).fetchall():
        snapshot = json.loads(stored)
        last = max([snapshot["seq"], *(seq for table, seq in used if table == table_id)])
        missing = _mark_gaps(db, campaign, table_id, last)
        lost += sum(gap.count for gap in missing)
        for key in ("standing", "undone"):  # undo cannot reach past an event that is missing
            reach = max((gap.last for gap in missing), default=0)
            snapshot[key] = [seq for seq in snapshot.get(key, []) if seq > reach]
        query = "UPDATE campaigns SET snapshot = ? WHERE id = ?"
        db.execute(query, (dumps(snapshot | {"seq": last}), campaign))
    query = "SELECT campaign, table_id, reached FROM tray_tables WHERE campaign IS NOT NULL"
    for campaign, table_id, reached in db.execute(query).fetchall():
        missing = _mark_gaps(db, campaign, table_id, reached)
        lost += sum(gap.count for gap in missing)
        if missing and missing[-1].last == reached:
            query = "UPDATE tray_tables SET reached = ? WHERE table_id = ?"
            db.execute(query, (missing[-1].first - 1, table_id))
    return lost


def counters(db: sqlite3.Connection, skipped: int) -> None:
    """No id is given out twice. `skipped` are the cursors that lost events may have had."""
    kept = db.execute(
        "SELECT name, max(seq) FROM (SELECT * FROM main.sqlite_sequence"
        " UNION ALL SELECT * FROM backup.sqlite_sequence UNION ALL SELECT 'events', 0)"
        " WHERE typeof(seq) = 'integer' GROUP BY name"
    ).fetchall()
    db.execute("DELETE FROM main.sqlite_sequence")
    rows = [(name, seq + skipped * (name == "events")) for name, seq in kept]
    db.executemany("INSERT INTO main.sqlite_sequence VALUES (?, ?)", rows)


def _table(table_id: str | None, stored: str | None) -> Table | None:
    with suppress(*_SPOILT):
        snapshot = json.loads(stored or "")
        table = tables.read_only(snapshot)
        table.party.contents()
        if table_id in (None, table.id) and not fields.has_spoilt_key(snapshot):
            return table
    return None


def _played_forward(db: sqlite3.Connection, table: Table) -> Table:
    query = "SELECT seq, body FROM events WHERE table_id = ? AND seq > ? ORDER BY seq"
    is_after_a_gap = False
    for seq, body in db.execute(query, (table.id, table.seq)).fetchall():
        is_after_a_gap |= seq > table.seq + 1
        table.seq = seq - 1
        before = dumps(table.snapshot()) if is_after_a_gap else None
        try:
            table.replay(json.loads(body))
            if is_after_a_gap:
                table.party.contents()
        except _SPOILT:  # it changed something that a missing event had brought
            table = _table(table.id, before) or table
        table.seq = seq
    return table


def _mark_gaps(db: sqlite3.Connection, campaign: int, table_id: str, last: int) -> list[trays.Gap]:
    (end,) = db.execute("SELECT ifnull(max(cursor), 0) + 1 FROM events").fetchone()
    accounted = db.execute(
        "SELECT seq, seq, cursor FROM events WHERE table_id = ?1"
        " UNION ALL SELECT first, last, after + 1 FROM tray_gaps WHERE table_id = ?1 ORDER BY 1",
        (table_id,),
    ).fetchall()
    missing = [
        trays.Gap(table_id, earlier[1] + 1, later[0] - 1, later[2] - 1, by_damage=True)
        for earlier, later in pairwise([(0, 0, 0), *accounted, (last + 1, 0, end)])
        if later[0] > earlier[1] + 1
    ]
    for gap in missing:
        trays.add_gap(db, campaign, gap)
    return missing
