"""Players' seats: who may sit in each, whom it plays, and which commands it sent."""

import json
import secrets
import sqlite3
from dataclasses import dataclass, replace

from rolltray.logbook import drafts
from rolltray_core import games, next_roll
from rolltray_core.types import Event, Json

_SECRET_BYTES = 16
_SEATS = "SELECT id, campaign, token, characters, taken_by FROM seats WHERE token IS NOT NULL"


@dataclass(frozen=True)
class SeatRecord:
    id: int
    campaign_id: int
    token: str
    characters: dict[str, str]  # their last known names, by their ids
    taken_by: str | None  # the request that joined, or "" if its link was opened; None until then


def new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


def draft_name(seat_id: int) -> str:
    """What `drafts` calls this seat."""
    return f"seat {seat_id}"


def command_id(seat_id: int, phones_id: str) -> str:
    """Each seat's ids are apart, so none can ask for the answer to another's command."""
    return f"{seat_id}.{phones_id}"


def add(db: sqlite3.Connection, campaign_id: int, characters: dict[str, str]) -> SeatRecord:
    token = new_secret()
    added = db.execute(
        "INSERT INTO seats (campaign, token, characters) VALUES (?, ?, ?)",
        (campaign_id, token, json.dumps(characters)),
    )
    assert added.lastrowid
    return SeatRecord(added.lastrowid, campaign_id, token, characters, None)


def keep(db: sqlite3.Connection, seat: SeatRecord) -> None:
    """A seat that was revoked meanwhile stays so."""
    db.execute(
        "UPDATE seats SET token = ?, characters = ?, taken_by = ?"
        " WHERE id = ? AND token IS NOT NULL",
        (seat.token, json.dumps(seat.characters), seat.taken_by, seat.id),
    )


def revoke(db: sqlite3.Connection, seat: SeatRecord) -> None:
    db.execute("UPDATE seats SET token = NULL WHERE id = ?", (seat.id,))
    db.execute("DELETE FROM drafts WHERE seat = ?", (draft_name(seat.id),))


def in_campaign(db: sqlite3.Connection, campaign_id: int) -> list[SeatRecord]:
    return _found(db, "campaign = ? ORDER BY id", campaign_id)


def with_token(db: sqlite3.Connection, token: str) -> SeatRecord | None:
    return next(iter(_found(db, "token = ?", token)), None)


def numbered(db: sqlite3.Connection, seat_id: int) -> SeatRecord | None:
    return next(iter(_found(db, "id = ?", seat_id)), None)


def sign(db: sqlite3.Connection, command_id: str, seat_id: int) -> None:
    """Say whose a command is, before it is sent."""
    db.execute("INSERT OR IGNORE INTO seat_commands VALUES (?, ?, NULL)", (command_id, seat_id))


def sender(db: sqlite3.Connection, command_id: str | None) -> int | None:
    query = "SELECT seat FROM seat_commands WHERE command_id = ?"
    row = db.execute(query, (command_id,)).fetchone()
    return int(row[0]) if row else None


def senders_of(
    db: sqlite3.Connection, places: list[tuple[str, int]]
) -> list[tuple[tuple[str, int], int]]:
    """Of events that are given by table and seq, those that a seat sent, oldest first."""
    rows = db.execute(
        "SELECT e.table_id, e.seq, s.seat FROM json_each(?) p CROSS JOIN events e"
        " ON e.table_id = json_extract(p.value, '$[0]') AND e.seq = json_extract(p.value, '$[1]')"
        " JOIN seat_commands s USING (command_id) ORDER BY e.cursor",
        (json.dumps(places),),
    )
    return [((table, seq), seat) for table, seq, seat in rows]


def last_roll(db: sqlite3.Connection, seat_id: int) -> tuple[str, int] | None:
    """The table and seq of a seat's newest roll that was not undone."""
    place: tuple[str, int] | None = db.execute(
        "SELECT table_id, seq FROM events WHERE seat = ? AND follows IS NULL AND NOT undone"
        " AND type IN (SELECT value FROM json_each(?)) ORDER BY cursor DESC LIMIT 1",
        (seat_id, json.dumps(games.NAMES)),
    ).fetchone()
    return place


def undone_since(db: sqlite3.Connection, seat_id: int, cursor: int) -> tuple[str, int] | None:
    """The table and seq of a seat's newest roll after that cursor, of those that were undone."""
    place: tuple[str, int] | None = db.execute(
        "SELECT table_id, seq FROM events WHERE seat = ? AND follows IS NULL AND undone"
        " AND cursor > ? AND type IN (SELECT value FROM json_each(?)) ORDER BY cursor DESC LIMIT 1",
        (seat_id, cursor, json.dumps(games.NAMES)),
    ).fetchone()
    return place


def use_draft(
    db: sqlite3.Connection, campaign_id: int, seat_id: int, roll: Event, command_id: str
) -> drafts.Draft:
    """Use a seat's draft up for its roll, and give it as it was."""
    draft = drafts.load(db, campaign_id, draft_name(seat_id))
    if draft.is_for(roll):
        used = json.dumps({"setup": draft.setup, "notes": draft.notes})
        db.execute("UPDATE seat_commands SET draft = ? WHERE command_id = ?", (used, command_id))
    after = replace(draft.after(roll, command_id), lent=None)
    drafts.keep(db, campaign_id, after, draft_name(seat_id))
    return draft


def give_draft_back(db: sqlite3.Connection, campaign_id: int, seat_id: int, undone: int) -> None:
    """After an undo of the event at this cursor, unless another roll has been set up meanwhile."""
    found, draft = (
        _roll_and_its_draft(db, undone),
        drafts.load(db, campaign_id, draft_name(seat_id)),
    )
    if found and draft.is_blank and not draft.dice:
        used = found[1]
        is_private = used["setup"].pop("private", False)
        if draft.private == next_roll.PINNED or is_private:
            used["setup"]["private"] = draft.private or True
        drafts.keep(db, campaign_id, replace(draft, **used, lent=None), draft_name(seat_id))


def use_draft_again(db: sqlite3.Connection, campaign_id: int, seat_id: int, redone: int) -> None:
    """A redo takes what the undo gave back. What the player has changed since then stays."""
    found, draft = (
        _roll_and_its_draft(db, redone),
        drafts.load(db, campaign_id, draft_name(seat_id)),
    )
    if not found or draft.is_blank:
        return
    roll, used = found
    if draft.notes != used["notes"]:  # a request's stakes belong to the one roll that answers it
        if draft.notes.get("stakes") == used["notes"].get("stakes"):
            draft = replace(draft, notes={k: v for k, v in draft.notes.items() if k != "stakes"})
    elif draft.setup | {"private": None} != used["setup"] | {"private": None}:
        draft = replace(draft, notes={})
    elif used["setup"].get("private"):
        draft = draft.after(roll, None)
    else:
        draft = draft.cleared_by(roll)
    drafts.keep(db, campaign_id, draft, draft_name(seat_id))


def _roll_and_its_draft(db: sqlite3.Connection, cursor: int) -> tuple[Event, Json] | None:
    row = db.execute(
        "SELECT e.body, s.draft FROM events e JOIN seat_commands s USING (command_id)"
        " WHERE e.cursor = ? AND s.draft IS NOT NULL",
        (cursor,),
    ).fetchone()
    return (json.loads(row[0]), json.loads(row[1])) if row else None


def _found(db: sqlite3.Connection, where: str, value: object) -> list[SeatRecord]:
    return [
        SeatRecord(seat_id, campaign_id, token, json.loads(characters), taken_by)
        for seat_id, campaign_id, token, characters, taken_by in db.execute(
            f"{_SEATS} AND {where}", (value,)
        )
    ]
