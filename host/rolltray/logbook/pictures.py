"""Proof: a small picture of each camera roll's dice, and what the camera first read in it.

Both are kept under the command's id, before the command is sent, so whoever sees the event can
have them. Past the budget the oldest pictures go. The readings stay.
"""

import json

from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray_core.types import Event, Json

BUDGET_BYTES = 100_000_000


def keep(
    logbook: Logbook, command_id: str, data: bytes, dice: list[Json], budget: int = BUDGET_BYTES
) -> None:
    """The first picture for an id stands."""
    with logbook.transaction() as db:
        last = db.execute("SELECT upto + bytes FROM pictures ORDER BY id DESC LIMIT 1").fetchone()
        upto = last[0] if last else 0
        db.execute(
            "INSERT OR IGNORE INTO pictures VALUES (NULL, ?, ?, ?, ?, ?)",
            (command_id, json.dumps(dice), upto, len(data), data or None),
        )
        db.execute(
            "UPDATE pictures SET jpeg = NULL WHERE jpeg IS NOT NULL AND upto < ?",
            (upto + len(data) - budget,),
        )


def discard(logbook: Logbook, command_id: str) -> None:
    """For a command that was refused."""
    logbook.db.execute("DELETE FROM pictures WHERE command_id = ?", (command_id,))


def jpeg(logbook: Logbook, entry: Entry) -> bytes | None:
    """A roll's picture. Its choice, correction or undo gives the same one."""
    query = "SELECT jpeg FROM pictures WHERE command_id = ?"
    row = logbook.db.execute(query, (_roll_id(logbook, entry),)).fetchone()
    return row[0] if row else None


def reading(logbook: Logbook, entry: Entry) -> list[Json] | None:
    """The dice as the camera read them, in the picture's order, whatever was said of them later."""
    query = "SELECT reading FROM pictures WHERE command_id = ?"
    row = logbook.db.execute(query, (_roll_id(logbook, entry),)).fetchone()
    return json.loads(row[0]) if row else None


def _roll_id(logbook: Logbook, entry: Entry) -> str | None:
    event: Event | None = entry.event
    if entry.root not in (0, entry.event["seq"]):
        event = logbook.event(entry.event["table"], entry.root)
    return event.get("id") if event else None
