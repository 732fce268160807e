"""The rolls that the host has called for: at most one for each character."""

import json
import sqlite3
from dataclasses import dataclass

from rolltray.parse import stored
from rolltray_core.character import Character
from rolltray_core.types import Json


@dataclass(frozen=True)
class Call:
    id: str  # the same for all who were asked together
    fields: Json  # a set-up, without its character
    words: str
    stakes: str
    after: int  # the logbook's cursor when it was made
    time: float


def of(db: sqlite3.Connection, campaign_id: int) -> dict[str, Call]:
    """By the id of the character who is asked."""
    query = "SELECT character, body FROM roll_calls WHERE campaign = ? ORDER BY rowid"
    return {
        character: stored.load(Call, json.loads(body), "call for a roll")
        for character, body in db.execute(query, (campaign_id,))
    }


def keep(db: sqlite3.Connection, campaign_id: int, character_id: str, call: Call) -> None:
    body = json.dumps(stored.dump(call))
    db.execute("REPLACE INTO roll_calls VALUES (?, ?, ?)", (campaign_id, character_id, body))


def forget(db: sqlite3.Connection, campaign_id: int, character_ids: list[str]) -> None:
    rows = [(campaign_id, each) for each in character_ids]
    db.executemany("DELETE FROM roll_calls WHERE campaign = ? AND character = ?", rows)


def is_answered(
    db: sqlite3.Connection, campaign_id: int, call: Call, table_id: str, character: Character
) -> bool:
    """A private roll counts only if it has the call's stakes, or it would give itself away."""
    row = db.execute(
        "SELECT 1 FROM events e LEFT JOIN notes n USING (command_id)"
        " WHERE e.campaign = ? AND e.cursor > ? AND e.type = ? AND NOT e.undone"
        " AND CASE e.table_id WHEN ? THEN json_extract(e.body, '$.who') = ?"
        " ELSE json_extract(e.body, '$.character') = ? END"
        " AND (NOT e.private OR json_extract(n.body, '$.stakes') = ?) LIMIT 1",
        (
            *(campaign_id, call.after, call.fields["game"]),
            *(table_id, character.who, character.name, call.stakes),
        ),
    )
    return row.fetchone() is not None
