"""Which face each die of a roll's proof gave to that roll, and which taught die it was."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rolltray_core.types import Event

# The demo clip's dice are drawn, and it loops.
_REAL_ROLL = """NOT EXISTS (
    SELECT 1 FROM notes n WHERE n.command_id = roll.command_id AND json_extract(n.body, '$.demo'))
"""
_SINCE = f"""
SELECT e.cursor, roll.command_id, roll.body, e.body FROM events e
JOIN events roll ON roll.cursor = ifnull(e.follows, e.cursor)
WHERE e.cursor > ? AND (e.follows IS NULL OR e.type = 'correct') AND {_REAL_ROLL} AND EXISTS (
    SELECT 1 FROM pictured_dice p
    WHERE p.command_id = roll.command_id AND (p.answered OR e.type = 'correct'))
ORDER BY e.cursor
"""
_OF_TAUGHT_DICE = f"""
SELECT roll.command_id, roll.private, roll.seat, roll.body, (
    SELECT c.body FROM events c WHERE c.follows = roll.cursor AND c.type = 'correct'
    AND NOT c.undone ORDER BY c.cursor DESC LIMIT 1)
FROM events roll
WHERE roll.command_id IN (SELECT command_id FROM pictured_dice WHERE die IS NOT NULL)
  AND roll.follows IS NULL AND NOT roll.undone AND {_REAL_ROLL}
"""


@dataclass(frozen=True)
class PicturedDie:
    tile: int
    die: int | None  # a taught die's id
    kind: str
    face: int
    answered: bool


@dataclass(frozen=True)
class PicturedRoll:
    dice: list[PicturedDie]
    first: Event  # as it was made
    now: Event  # the same, or a correction of it
    command_id: str
    private: bool = False
    seat: int | None = None


def keep(db: sqlite3.Connection, command_id: str, dice: Iterable[PicturedDie]) -> None:
    """They go with the command's picture, so the first for an id stand, as that does."""
    if not _dice(db, command_id):
        db.executemany(
            "INSERT INTO pictured_dice"
            " VALUES (?, ?, (SELECT id FROM taught_dice WHERE id = ?), ?, ?, ?)",
            [(command_id, e.tile, e.die, e.kind, e.face, e.answered) for e in dice],
        )


def answered_or_corrected(db: sqlite3.Connection, after: int) -> list[tuple[int, PicturedRoll]]:
    """Each such event past a cursor, with its own cursor."""
    return [
        (cursor, PicturedRoll(_dice(db, key), json.loads(first), json.loads(now), key))
        for cursor, key, first, now in db.execute(_SINCE, (after,)).fetchall()
    ]


def of_taught_dice(db: sqlite3.Connection) -> Iterator[PicturedRoll]:
    """Every campaign's standing rolls that had a taught die, with their last corrections."""
    for key, private, seat, body, corrected in db.execute(_OF_TAUGHT_DICE).fetchall():
        first = json.loads(body)
        now = json.loads(corrected) if corrected else first
        yield PicturedRoll(_dice(db, key), first, now, key, bool(private), seat)


def sheet(db: sqlite3.Connection, command_id: str) -> bytes | None:
    """The proof's picture, unless it has gone to make room."""
    row = db.execute("SELECT jpeg FROM pictures WHERE command_id = ?", (command_id,)).fetchone()
    return row[0] if row else None


def _dice(db: sqlite3.Connection, command_id: str) -> list[PicturedDie]:
    rows = db.execute(
        "SELECT tile, die, kind, face, answered FROM pictured_dice WHERE command_id = ?"
        " ORDER BY tile",
        (command_id,),
    )
    return [PicturedDie(tile, die, kind, face, bool(said)) for tile, die, kind, face, said in rows]
