"""Files a new event: the roll that it belongs to, its privacy, and what it takes from the draft."""

import json
import sqlite3
from dataclasses import dataclass, replace
from time import time as now

from rolltray.logbook import copies, drafts, posts, roll_calls, seats, trays
from rolltray_core import games, next_roll
from rolltray_core.types import Event, Json

_MARKS = {"hide": True, "reveal": False}  # whether each makes a roll private
_UNDONE = {"undo": True, "redo": False}


@dataclass(frozen=True)
class _Earlier:
    cursor: int
    type: str
    roll: int  # the cursor of the first event of its family
    root: int  # and that event's seq
    private: bool
    draft_notes: str | None
    seat: int | None


def file(
    db: sqlite3.Connection, event: Event, campaign_id: int, time: float | None, estimated: bool
) -> dict[copies.Place, bool]:
    """Call it in a transaction. Gives each privacy that it sets, and that a roll does not say."""
    kind, earlier = event["type"], _belongs_to(db, event, campaign_id)
    command_id = _command_id(db, event)
    marked = db.execute(  # a restore marks by its place a private roll that a tray may send again
        "SELECT 1 FROM notes WHERE command_id IN (?, ?) AND private",
        (command_id, f"{event['table']}#{event['seq']}"),
    )
    # A table may not have heard that the roll was revealed, and still stamp what follows it.
    stamped = event.get("private") and not (earlier and _was_revealed(db, earlier))
    private = bool(stamped or marked.fetchone() or (earlier and earlier.private))
    draft = drafts.load(db, campaign_id)
    boot = event["at"][0] if "at" in event else None
    holds_draft = draft.held_by == drafts.holder_name(event["table"], boot)
    taken: Json | None = None
    seat = earlier.seat if earlier else seats.sender(db, command_id)
    if kind in games.NAMES and seat and command_id:
        theirs = seats.use_draft(db, campaign_id, seat, event, command_id)
        private |= bool(theirs.private)
        _add_notes(db, command_id, theirs.notes_for(event))
    elif kind in games.NAMES and "complete" not in event:
        # A tray that is away, or has older firmware, cannot know that the draft is private.
        if draft.private == next_roll.PINNED or (holds_draft and draft.private):
            # One that knew, and still rolled in public, was told to on its own buttons.
            heard = trays.mirror(db, event["table"])
            was_chosen = heard and draft.is_privacy_known_to(heard[1])
            # A roll that it sends again after a restore was public, if it has a post.
            private |= not (was_chosen or posts.message(db, event["table"], event["seq"]))
        if holds_draft:
            taken = None if draft.is_blank else draft.notes_for(event)
            drafts.keep(db, campaign_id, draft.after(event, command_id))
        if taken:
            command_id = command_id or f"{event['table']}#{event['seq']}"  # a press has no id
            _add_notes(db, command_id, taken)
    elif kind == "correct" and earlier and (carried := _rollers_notes(db, event, earlier.roll)):
        command_id = command_id or f"{event['table']}#{event['seq']}"
        _add_notes(db, command_id, carried)
    elif kind in _UNDONE and earlier:
        db.execute("UPDATE events SET undone = ? WHERE cursor = ?", (_UNDONE[kind], earlier.cursor))
        if kind == "undo" and seat:
            seats.give_draft_back(db, campaign_id, seat, earlier.cursor)
        elif seat:
            seats.use_draft_again(db, campaign_id, seat, earlier.cursor)
        elif kind == "undo" and holds_draft and earlier.draft_notes:
            _give_back(db, campaign_id, draft, event, json.loads(earlier.draft_notes))
        elif kind == "redo" and holds_draft and earlier.draft_notes == json.dumps(draft.notes):
            drafts.keep(db, campaign_id, replace(draft, notes={}))
    elif kind in _MARKS and earlier:
        private = _MARKS[kind]
        query = "UPDATE events SET private = ?1 WHERE cursor = ?2 OR follows = ?2"
        db.execute(query, (private, earlier.roll))
    row = {
        "campaign": campaign_id,
        "table_id": event["table"],
        "seq": event["seq"],
        "root": earlier.root if earlier else event.get("of", event["seq"]),
        "follows": earlier and earlier.roll,
        "type": kind,
        "command_id": command_id,
        "private": private,
        "seat": seat,
        "draft_notes": None if taken is None else json.dumps(taken),
        "time": time,
        "estimated": estimated,
        "arrived": now(),
        "body": json.dumps(event, ensure_ascii=False, separators=(",", ":")),
    }
    db.execute(f"INSERT INTO events ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    if kind in games.NAMES and not seat:
        roll_calls.clear_from_phone(db, campaign_id, event)
    if "at" in event:
        trays.fill_gap(db, event["table"], event["seq"])
    if earlier and kind in _MARKS:
        query = "SELECT table_id, seq FROM events WHERE cursor = ?"
        roll = db.execute(query, (earlier.roll,)).fetchone()
        return dict.fromkeys([roll, *(copies.hide_others(db, roll) if private else ())], private)
    is_unsaid = private and not earlier and not event.get("private")
    return {(event["table"], event["seq"]): True} if is_unsaid else {}


def _belongs_to(db: sqlite3.Connection, event: Event, campaign_id: int) -> _Earlier | None:
    if "of" not in event:
        return None
    table = event.get("of_table", event["table"])
    earlier = _find(db, "e.table_id = ? AND e.seq = ?", table, event["of"])
    if earlier and earlier.type == "handover" and "character" in event:
        # The choice came across from another table, where its roll is.
        where = (
            "e.campaign = ? AND e.cursor < ? AND NOT e.undone AND"
            " json_extract(e.body, '$.character') = ?"
            " AND json_array_length(e.body, '$.choices') ORDER BY e.cursor DESC"
        )
        return _find(db, where, campaign_id, earlier.cursor, event["character"]) or earlier
    return earlier


def _find(db: sqlite3.Connection, where: str, *values: object) -> _Earlier | None:
    row = db.execute(
        "SELECT e.cursor, e.type, ifnull(e.follows, e.cursor), e.root, e.private, e.draft_notes,"
        f" e.seat FROM events e WHERE {where} LIMIT 1",
        values,
    ).fetchone()
    return _Earlier(*row) if row else None


def _was_revealed(db: sqlite3.Connection, earlier: _Earlier) -> bool:
    query = "SELECT 1 FROM events WHERE follows = ? AND type = 'reveal'"
    return bool(db.execute(query, (earlier.roll,)).fetchone())


def _command_id(db: sqlite3.Connection, event: Event) -> str | None:
    query = "SELECT command_id FROM tray_retries WHERE wire_id = ?"
    retried = db.execute(query, (event.get("id"),)).fetchone()
    return str(retried[0]) if retried else event.get("id")


def _add_notes(db: sqlite3.Connection, command_id: str, notes: Json) -> None:
    """The command's own notes win."""
    db.execute(
        "INSERT INTO notes VALUES (?, 0, ?)"
        " ON CONFLICT (command_id) DO UPDATE SET body = json_patch(excluded.body, body)",
        (command_id, json.dumps(notes)),
    )


def _rollers_notes(db: sqlite3.Connection, correction: Event, roll: int) -> Json:
    """The notes that are kept under each roller's name, under the names as they now stand."""
    rows = db.execute(
        "SELECT n.body FROM events e JOIN notes n USING (command_id) WHERE e.cursor = ?1"
        " OR (e.follows = ?1 AND e.type = 'correct' AND NOT e.undone) ORDER BY e.cursor",
        (roll,),
    )
    notes = {key: note for (body,) in rows for key, note in json.loads(body).items()}
    amended = correction.get("amended", {})
    renamed = {amended.get("roller"): amended.get("side")}
    return {
        key: {renamed.get(name) or name: theirs for name, theirs in note.items()}
        for key, note in notes.items()
        if isinstance(note, dict)
    }


def _give_back(
    db: sqlite3.Connection, campaign_id: int, draft: drafts.Draft, undo: Event, notes: Json
) -> None:
    query = "SELECT body FROM events WHERE table_id = ? AND seq = ?"
    roll = json.loads(db.execute(query, (undo["table"], undo["of"])).fetchone()[0])
    if "draft" in undo or draft.is_for(roll):
        drafts.keep(db, campaign_id, draft.after_undo(undo, notes))
