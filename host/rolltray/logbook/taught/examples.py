"""Pictures of dice, each with the face that a player said it shows.

An example may rest on an event. It counts only while that event stands, so an undo, a redo and a
later correction need write nothing here, whichever table they were made on.
"""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, replace

MOST_A_FACE = 4  # of those taught on purpose, for one die
MOST_GATHERED = 500  # from answers and corrections; and as many again from private rolls

_STANDING = """
SELECT x.id, x.die, x.shape, x.face, x.deliberate, x.seat, ifnull(e.private, 0), e.seat
FROM die_examples x
LEFT JOIN events e ON e.cursor = x.event
LEFT JOIN events roll ON roll.cursor = e.follows
WHERE x.event IS NULL OR (NOT e.undone AND NOT ifnull(roll.undone, 0) AND NOT EXISTS (
    SELECT 1 FROM events c WHERE c.follows = ifnull(e.follows, e.cursor)
    AND c.cursor > e.cursor AND c.type = 'correct' AND NOT c.undone))
ORDER BY x.id
"""
# Private ones are counted apart, or a public one's going would tell of a private one's coming.
_OVER_THE_LIMITS = """
DELETE FROM die_examples WHERE id IN (
    SELECT id FROM (
        SELECT id, row_number() OVER (PARTITION BY shape, face ORDER BY id DESC) AS age
        FROM die_examples WHERE deliberate AND die = :die
    ) WHERE age > :a_face
    UNION ALL SELECT id FROM (
        SELECT x.id, row_number() OVER (PARTITION BY e.private ORDER BY x.id DESC) AS age
        FROM die_examples x JOIN events e ON e.cursor = x.event WHERE NOT x.deliberate
    ) WHERE age > :gathered)
"""


@dataclass(frozen=True)
class ExampleRecord:
    id: int
    die: int | None
    shape: str
    face: int
    deliberate: bool
    photographer: int | None  # the seat whose own photo it was cut from
    private: bool  # whether its roll is, as that now stands
    seat: int | None  # that made its roll


def add(
    db: sqlite3.Connection,
    die_id: int | None,
    shape: str,
    face: int,
    jpeg: bytes,
    *,
    deliberate: bool,
    event: int | None = None,
    photographer: int | None = None,
) -> int:
    """Give its id. Past the limits, the oldest go."""
    added = db.execute(
        "INSERT INTO die_examples VALUES (NULL, ?, ?, ?, ?, ?, ?, x'', ?)",
        (die_id, shape, face, deliberate, event, photographer, jpeg),
    )
    db.execute(_OVER_THE_LIMITS, {"die": die_id, "a_face": MOST_A_FACE, "gathered": MOST_GATHERED})
    assert added.lastrowid
    return added.lastrowid


def standing(db: sqlite3.Connection) -> list[ExampleRecord]:
    """Oldest first. A die has its name only while something that was taught on purpose stands."""
    found = [
        ExampleRecord(key, die, shape, face, bool(deliberate), photographer, bool(private), seat)
        for key, die, shape, face, deliberate, photographer, private, seat in db.execute(_STANDING)
    ]
    named = {None} | {each.die for each in found if each.deliberate}
    return [each if each.die in named else replace(each, die=None) for each in found]


def content(db: sqlite3.Connection, example_id: int) -> tuple[bytes, bytes] | None:
    """Its picture and its digest, unless it has just been removed."""
    query = "SELECT jpeg, digest FROM die_examples WHERE id = ?"
    row: tuple[bytes, bytes] | None = db.execute(query, (example_id,)).fetchone()
    return row


def keep_digests(db: sqlite3.Connection, digests: Iterable[tuple[bytes, object]]) -> None:
    """Each is a digest and its example's id."""
    db.executemany("UPDATE die_examples SET digest = ? WHERE id = ?", digests)


def remove(db: sqlite3.Connection, example_id: int) -> None:
    db.execute("DELETE FROM die_examples WHERE id = ?", (example_id,))


def remove_unnamed(db: sqlite3.Connection) -> None:
    """Those whose rolls are undone go too, or a redo would bring them back."""
    named = json.dumps(list({each.die for each in standing(db) if each.die}))
    db.execute(
        "DELETE FROM die_examples WHERE NOT deliberate"
        " AND ifnull(die, 0) NOT IN (SELECT value FROM json_each(?))",
        (named,),
    )
