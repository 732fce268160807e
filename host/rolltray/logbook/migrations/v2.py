"""Format 2: an event has its own privacy, a tray's table its campaign, and a campaign its draft."""

import json
import sqlite3
from typing import Any

_RULES = {"resolution": "advanced", "deadlock": "standstill", "rests_per_day": None}  # by default
SQL = """
-- `follows` is the cursor of the roll that a choice, correction, undo or hide belongs to.
ALTER TABLE events ADD COLUMN follows INTEGER;
ALTER TABLE events ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
-- For a roll that used the draft, the notes that it took. Its undo gives them back.
ALTER TABLE events ADD COLUMN draft_notes TEXT;
UPDATE events SET follows = (
    SELECT r.cursor FROM events r WHERE r.table_id = events.table_id AND r.seq = events.root
) WHERE root != seq;
UPDATE events SET private = 1 WHERE command_id IN (SELECT command_id FROM notes WHERE private);
UPDATE events SET private = 1 WHERE follows IN (SELECT cursor FROM events WHERE private);
DROP INDEX events_by_root;
CREATE INDEX events_by_roll ON events (follows) WHERE follows IS NOT NULL;

CREATE TABLE drafts (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    seat TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, seat)
);

ALTER TABLE tray_tables ADD COLUMN campaign INTEGER REFERENCES campaigns;
ALTER TABLE tray_tables ADD COLUMN abilities TEXT NOT NULL DEFAULT '[]';
-- The laptop's table and this one, as snapshots, when they last agreed. Null is a new table's.
ALTER TABLE tray_tables ADD COLUMN agreed_laptop TEXT;
ALTER TABLE tray_tables ADD COLUMN agreed_tray TEXT;
ALTER TABLE tray_tables ADD COLUMN apart INTEGER NOT NULL DEFAULT 0;  -- until the player chooses
-- 'fill': it is new, and awaits its campaign's party. 'replace': it must not be played on.
ALTER TABLE tray_tables ADD COLUMN pending TEXT;
UPDATE tray_tables SET campaign = (
    SELECT campaign FROM events e WHERE e.table_id = tray_tables.table_id ORDER BY seq DESC LIMIT 1
);
-- Format 1 could split one table's events between campaigns. They stay where they were filed.
UPDATE tray_tables SET pending = 'replace' WHERE 1 < (
    SELECT count(DISTINCT campaign) FROM events e WHERE e.table_id = tray_tables.table_id
);

-- A tray remembers a refusal by its id, so a retry travels under another.
CREATE TABLE tray_retries (
    wire_id TEXT PRIMARY KEY,
    command_id TEXT NOT NULL UNIQUE
);

-- A post remembers the webhook that made it, since no other can edit or delete it.
ALTER TABLE discord_posts RENAME TO old_posts;
CREATE TABLE discord_posts (
    table_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    webhook TEXT NOT NULL,          -- a digest of its URL; '' is the shared one of format 1
    message TEXT NOT NULL,          -- '' if no message is known
    shown INTEGER NOT NULL,         -- the cursor up to which it shows the roll's events
    unanswered INTEGER NOT NULL,    -- tries that may have left a message whose id is unknown
    PRIMARY KEY (table_id, seq, webhook)
);
INSERT INTO discord_posts SELECT table_id, seq, '', message, ifnull(
    (SELECT json_extract(value, '$.cursor') FROM preferences WHERE name = 'discord'), 0
), 0 FROM old_posts;
DROP TABLE old_posts;
"""


def convert(db: sqlite3.Connection) -> None:
    for campaign, laptop, snapshot, setup in db.execute(
        "SELECT id, table_id, snapshot, next FROM campaigns"
    ).fetchall():
        trays = db.execute(
            "SELECT table_id, snapshot, next FROM tray_tables t WHERE campaign = ?"
            " AND snapshot IS NOT NULL"
            " ORDER BY (SELECT max(cursor) FROM events e WHERE e.table_id = t.table_id) DESC",
            (campaign,),
        ).fetchall()
        for place, (tray, mirror, _) in enumerate(trays):
            _note_agreement(db, (laptop, snapshot), (tray, mirror), is_latest=place == 0)
        _make_draft(db, campaign, [(laptop, setup), *((tray, next_) for tray, _, next_ in trays)])
    db.execute("DROP TABLE intentions")
    db.execute("UPDATE campaigns SET next = NULL")  # older SQLites cannot drop a column


def _note_agreement(
    db: sqlite3.Connection, laptop: tuple[str, str], tray: tuple[str, str], is_latest: bool
) -> None:
    """Format 1 kept each table's seq at the last push or pull. Only the latest may lead."""
    name = "agreed:" + ":".join(sorted([laptop[0], tray[0]]))
    marks = _value(db, "SELECT value FROM preferences WHERE name = ?", name) or {}
    laptop_played, tray_played = (
        json.loads(snapshot)["seq"] != marks.get(table, 0) for table, snapshot in (laptop, tray)
    )
    leading, following = (tray, laptop) if tray_played else (laptop, tray)
    if is_latest and ((laptop_played and tray_played) or _loses_a_rule(following[1], leading[1])):
        return  # each differs from a new table, so the player will be asked
    agreed = laptop[1] if is_latest and tray_played else tray[1]
    db.execute(
        "UPDATE tray_tables SET agreed_laptop = ?1, agreed_tray = ?1 WHERE table_id = ?2",
        (agreed, tray[0]),
    )


def _loses_a_rule(snapshot: str, replacement: str) -> bool:
    """A push or a pull left the rules behind, so a rule that was chosen may be on one side only."""
    had, gets = (json.loads(each)["settings"] for each in (snapshot, replacement))
    return any(had[name] not in (default, gets[name]) for name, default in _RULES.items())


def _make_draft(db: sqlite3.Connection, campaign: int, tables: list[tuple[str, str]]) -> None:
    """Of the next rolls that the campaign's tables had, the one that says most. Privacy is kept."""
    found = []
    for table, setup in tables:
        waiting = _value(db, "SELECT body FROM intentions WHERE table_id = ?", table) or {}
        found.append((json.loads(setup or "{}"), waiting.get("notes", {}), waiting.get("private")))
    fields, notes, _ = max(found, key=lambda each: (bool(each[1]), len(each[0])))
    if any(private for _, _, private in found):
        fields["private"] = True
    body = json.dumps({"setup": fields, "notes": notes})
    db.execute("INSERT INTO drafts VALUES (?, 'host', ?)", (campaign, body))


def _value(db: sqlite3.Connection, query: str, key: str) -> Any:
    row = db.execute(query, (key,)).fetchone()
    return json.loads(row[0]) if row else None
