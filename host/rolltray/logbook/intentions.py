"""Notes that wait for a table's next roll, be it from the page, a button or the camera."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rolltray.parse import stored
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
    db.execute("REPLACE INTO intentions VALUES (?, ?)", (table, json.dumps(stored.dump(intention))))


def find(db: sqlite3.Connection, table: str) -> Intention | None:
    row = db.execute("SELECT body FROM intentions WHERE table_id = ?", (table,)).fetchone()
    return stored.load(Intention, json.loads(row[0]), "next roll's notes") if row else None


def forget(db: sqlite3.Connection, table: str) -> None:
    db.execute("DELETE FROM intentions WHERE table_id = ?", (table,))
