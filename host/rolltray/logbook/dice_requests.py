"""What paired programs have asked the table to throw, and what came of it."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Literal

from rolltray.logbook.drafts import Draft
from rolltray.parse import stored

State = Literal["waiting", "answered", "cancelled", "expired"]


@dataclass(frozen=True)
class DiceRequest:
    pairing: int
    id: str  # the program's own
    asker: str  # the program's name
    campaign_id: int
    sizes: tuple[int, ...]  # the sides of each die, in the order in which they were asked for
    purpose: str
    character: str | None
    notation: str
    label: str  # a roll must carry it to be the answer
    made: float
    expires: float
    state: State = "waiting"
    reason: str = ""  # why it ended with no answer
    after: int | None = None  # the logbook's cursor when its turn came; None while it is queued
    offered: int | None = None  # the cursor when it was last made the host's next roll
    offered_to_phones: int | None = None  # the same, for the roller's phone
    roller: str | None = None  # for whom
    put_aside: Draft | None = None  # the host's own, until they have it back
    roll: int | None = None  # the cursor of the roll that answered it
    faces: tuple[int, ...] = ()  # one for each of `sizes`
    finished: bool = False  # it has ended, and is nobody's next roll any more


def keep(db: sqlite3.Connection, request: DiceRequest) -> None:
    body = json.dumps(stored.dump(request))
    db.execute(
        "INSERT INTO dice_requests (pairing, id, roll, finished, body) VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT (pairing, id) DO UPDATE SET roll = ?3, finished = ?4, body = ?5",
        (request.pairing, request.id, request.roll, request.finished, body),
    )


def named(db: sqlite3.Connection, pairing: int, request_id: str) -> DiceRequest | None:
    return next(iter(_found(db, "pairing = ? AND id = ?", pairing, request_id)), None)


def answered_by(db: sqlite3.Connection, cursor: int) -> DiceRequest | None:
    return next(iter(_found(db, "roll = ?", cursor)), None)


def unfinished(db: sqlite3.Connection) -> list[DiceRequest]:
    """Oldest first."""
    return _found(db, "NOT finished ORDER BY place")


def any_unfinished(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM dice_requests WHERE NOT finished").fetchone())


def waiting(db: sqlite3.Connection) -> list[DiceRequest]:
    """Oldest first. It is the first one's turn."""
    return [each for each in unfinished(db) if each.state == "waiting"]


def _found(db: sqlite3.Connection, where: str, *values: object) -> list[DiceRequest]:
    rows = db.execute(f"SELECT body FROM dice_requests WHERE {where}", values).fetchall()
    return [stored.load(DiceRequest, json.loads(body), "request for dice") for (body,) in rows]
