"""The released notes that waited for a table's next roll. They are now its campaign's draft."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rolltray.logbook import drafts
from rolltray_core.types import Json

_NUMBERED = ("factors", "aid")  # notes that name an event's numbers, one by one


@dataclass(frozen=True)
class Intention:
    setup: Json = field(default_factory=dict)  # the next roll, as it was when they were written
    notes: Json = field(default_factory=dict)
    private: bool = False

    def notes_for(self, game: str, roll: Mapping[str, Any]) -> Json:
        """The notes that still fit a roll or a set-up, which may have been changed elsewhere."""
        if game != self.setup.get("game"):
            return {}
        return {
            key: note
            for key, note in self.notes.items()
            if key not in _NUMBERED or roll.get(key) == self.setup.get(key)
        }


def keep(db: sqlite3.Connection, table: str, intention: Intention) -> None:
    if campaign := _campaign_id(db, table):
        draft = drafts.load(db, campaign)
        setup = {k: v for k, v in (intention.setup or draft.setup).items() if k != "private"}
        setup |= {"private": True} if intention.private else {}
        drafts.keep(db, campaign, replace(draft, setup=setup, notes=intention.notes))


def find(db: sqlite3.Connection, table: str) -> Intention | None:
    draft = drafts.load(db, _campaign_id(db, table) or 0)
    if not (draft.notes or draft.private):
        return None
    setup = {key: value for key, value in draft.setup.items() if key != "private"}
    return Intention(setup, draft.notes, bool(draft.private))


def forget(db: sqlite3.Connection, table: str) -> None:
    keep(db, table, Intention())


def _campaign_id(db: sqlite3.Connection, table: str) -> int | None:
    row = db.execute(
        "SELECT id FROM campaigns WHERE table_id = ?1"
        " UNION SELECT campaign FROM tray_tables WHERE table_id = ?1",
        (table,),
    ).fetchone()
    return row[0] if row else None
