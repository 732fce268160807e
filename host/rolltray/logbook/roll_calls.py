"""The rolls that the host has called for: at most one for each character."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass

from rolltray.errors import RolltrayError
from rolltray.logbook import drafts, seats
from rolltray.parse import stored
from rolltray_core import games
from rolltray_core.notation.parser import parse
from rolltray_core.types import Event, Json


@dataclass(frozen=True)
class Call:
    id: str  # the same for all who were asked together
    fields: Json  # a set-up, without its character
    words: str
    stakes: str
    after: int  # the logbook's cursor when it was made
    time: float
    taken_by_host: int | None = None  # the logbook's cursor when the host set it up on the laptop

    def is_taken_up(self, setup: Json, notes: Json, name: str) -> bool:
        """With its stakes, it is still the called roll once the player has added their bonus."""
        wanted = ({"game": self.fields["game"]} if self.stakes else self.fields) | {
            "character": name
        }
        same = all(setup.get(key) == value for key, value in wanted.items())
        return same and notes.get("stakes", "") == self.stakes


def of(db: sqlite3.Connection, campaign_id: int) -> dict[str, Call]:
    """By the id of the character who is asked."""
    query = "SELECT character, body FROM roll_calls WHERE campaign = ? ORDER BY rowid"
    return {
        character: stored.load(Call, json.loads(body), "call for a roll")
        for character, body in db.execute(query, (campaign_id,))
    }


def keep(db: sqlite3.Connection, campaign_id: int, character_id: str, call: Call) -> None:
    body = json.dumps(stored.dump(call))
    db.execute(
        "INSERT INTO roll_calls VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
        (campaign_id, character_id, body),
    )


def forget(db: sqlite3.Connection, campaign_id: int, character_ids: list[str]) -> None:
    rows = [(campaign_id, each) for each in character_ids]
    db.executemany("DELETE FROM roll_calls WHERE campaign = ? AND character = ?", rows)


def answers(
    db: sqlite3.Connection, campaign_id: int, call: Call, table_id: str, who: int | None, name: str
) -> list[Event]:
    """A character's standing rolls that answer the call. `who` is their number on that table.

    Those that were made for another program are left out.
    """
    rows = db.execute(
        "SELECT e.body, json_extract(n.body, '$.stakes'), e.private, e.cursor, s.draft, e.seat"
        " FROM events e LEFT JOIN notes n USING (command_id)"
        " LEFT JOIN seat_commands s USING (command_id)"
        " WHERE e.campaign = ? AND e.cursor > ? AND e.type = ? AND NOT e.undone"
        " AND CASE e.table_id WHEN ? THEN json_extract(e.body, '$.who') = ?"
        " ELSE json_extract(e.body, '$.character') = ? END"
        " AND NOT EXISTS (SELECT 1 FROM dice_requests r WHERE r.roll = e.cursor)"
        " AND NOT EXISTS (SELECT 1 FROM dice_requests r WHERE NOT r.finished"
        " AND json_extract(r.body, '$.label') = json_extract(e.body, '$.label'))",
        (campaign_id, call.after, call.fields["game"], table_id, who, name),
    )
    found = []
    for body, stakes, is_private, cursor, draft, seat in rows:
        roll = json.loads(body)
        if call.stakes and stakes == call.stakes:
            found.append(roll)
        elif not is_private or _was_set_up_for(call, roll, cursor, seat, draft):
            found += [roll] * _has_its_dice(call, roll)
    return found


def clear_from_phone(db: sqlite3.Connection, campaign_id: int, roll: Event) -> None:
    """Once the host's roll has answered a call, the phone that took it up must not make it too."""
    calls: dict[str, Call] = {}
    with suppress(RolltrayError, ValueError):  # a spoilt call must not cost the roll
        calls = of(db, campaign_id)
    name = str(roll.get("character"))
    for seat in seats.in_campaign(db, campaign_id) if calls else ():
        draft = drafts.load(db, campaign_id, seats.draft_name(seat.id))
        for call in (calls[known] for known in seat.characters if known in calls):
            if call.is_taken_up(draft.setup, draft.notes, name) and [roll] == answers(
                db, campaign_id, call, roll["table"], roll.get("who"), name
            ):
                drafts.keep(db, campaign_id, draft.cleared_by(roll), seats.draft_name(seat.id))


def _was_set_up_for(
    call: Call, roll: Event, cursor: int, seat: int | None, draft: str | None
) -> bool:
    """Of a private roll without a call's stakes. Any other would give itself away by ending it."""
    if not seat:
        return not call.stakes and call.taken_by_host is not None and cursor > call.taken_by_host
    used = json.loads(draft) if draft else {"setup": {}, "notes": {}}
    return call.is_taken_up(used["setup"], used["notes"], roll["character"])


def _has_its_dice(call: Call, roll: Event) -> bool:
    """A player may add a bonus or advantage. Other dice, or another label, make another roll."""
    if "notation" not in call.fields:
        return True
    wanted = parse(call.fields["notation"])
    labels = sorted((wanted.label.casefold(), str(roll.get("label", "")).casefold()), key=len)
    has_dice = wanted.terms()[0].sides in {each.sides for each in games.thrown(roll)}
    return has_dice and labels[1].startswith(labels[0])
