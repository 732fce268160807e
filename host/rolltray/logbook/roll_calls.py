"""The rolls that the host has called for: at most one for each character."""

import json
import sqlite3
from dataclasses import dataclass

from rolltray.parse import stored
from rolltray_core.character import Character
from rolltray_core.types import Event, Json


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


def rolls_since(
    db: sqlite3.Connection, campaign_id: int, call: Call, table_id: str, character: Character
) -> list[tuple[Event, str | None]]:
    """The character's standing rolls of the call's game, each with any stakes that it had.

    Those that were made for another program are left out. So is a private roll without the call's
    stakes, which would give itself away if it ended the call.
    """
    rows = db.execute(
        "SELECT e.body, json_extract(n.body, '$.stakes') AS stakes"
        " FROM events e LEFT JOIN notes n USING (command_id)"
        " WHERE e.campaign = ? AND e.cursor > ? AND e.type = ? AND NOT e.undone"
        " AND CASE e.table_id WHEN ? THEN json_extract(e.body, '$.who') = ?"
        " ELSE json_extract(e.body, '$.character') = ? END"
        " AND (NOT e.private OR stakes = ?)"
        " AND NOT EXISTS (SELECT 1 FROM dice_requests r WHERE r.roll = e.cursor)"
        " AND NOT EXISTS (SELECT 1 FROM dice_requests r WHERE NOT r.finished"
        " AND json_extract(r.body, '$.label') = json_extract(e.body, '$.label'))",
        (
            *(campaign_id, call.after, call.fields["game"]),
            *(table_id, character.who, character.name, call.stakes),
        ),
    )
    return [(json.loads(body), stakes) for body, stakes in rows]
