"""The logbook: every event that the laptop has seen, once, in the order in which it came."""

import json
import secrets
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import time as now
from typing import Any, Self

from rolltray.errors import RolltrayError
from rolltray.home import home
from rolltray.logbook import database, intentions
from rolltray.logbook.entry import Entry
from rolltray.parse import names
from rolltray_core import check, games
from rolltray_core.table import new_snapshot
from rolltray_core.types import Event, Json

FIRST_CAMPAIGN = "Main"


_ENTRIES = """
SELECT e.body, e.cursor, c.name, c.table_id = e.table_id, e.time, e.estimated, e.arrived, e.root,
       e.undone, shared.body, own.body, ifnull(shared.private, 0) OR ifnull(own.private, 0)
FROM events e
JOIN campaigns c ON c.id = e.campaign
LEFT JOIN notes own ON own.command_id = e.command_id
LEFT JOIN events r ON e.root != e.seq AND r.table_id = e.table_id AND r.seq = e.root
LEFT JOIN notes shared ON shared.command_id = r.command_id
"""


@dataclass(frozen=True)
class Campaign:
    id: int
    name: str
    table_id: str


class Conflict(RolltrayError):
    """A table gave two different events the same number."""


class Logbook:
    """One connection, for one thread. Any number of them may be open on a file."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home()
        self.path = self.folder / database.FILE_NAME
        self.db = database.connect(self.path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one writer at a time. Inside another transaction, it joins that."""
        if self.db.in_transaction:
            yield self.db
            return
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield self.db

    def preference(self, name: str, default: Any = None) -> Any:
        row = self.db.execute("SELECT value FROM preferences WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else default

    def prefer(self, name: str, value: Any) -> None:
        self.db.execute("REPLACE INTO preferences VALUES (?, ?)", (name, dumps(value)))

    def campaigns(self) -> list[Campaign]:
        rows = self.db.execute("SELECT id, name, table_id FROM campaigns ORDER BY id")
        return [Campaign(*row) for row in rows]

    def campaign(self, name: str | None = None) -> Campaign:
        """The campaign of that name in any letter case, started if it is new; or the open one."""
        typed = self.preference("campaign", FIRST_CAMPAIGN) if name is None else names.tidy(name)
        if found := self._find_campaign(typed):
            return found
        with self.transaction() as db:
            if not self._find_campaign(typed):
                table_id = secrets.token_hex(6)
                db.execute(
                    "INSERT INTO campaigns (name, table_id, snapshot) VALUES (?, ?, ?)",
                    (check.name(typed), table_id, dumps(new_snapshot(table_id))),
                )
        return self.campaign(typed)

    def played_campaign(self, name: str | None) -> Campaign:
        """For reading, where a new name can only be a slip."""
        opened = self.campaign()
        found = opened if name is None else self._find_campaign(names.tidy(name))
        if not found:
            known = ", ".join(each.name for each in self.campaigns())
            raise RolltrayError(f"There is no campaign called {name}. The campaigns: {known}.")
        return found

    def open_campaign(self, name: str) -> Campaign:
        """Make it the campaign that commands act on when they name none."""
        campaign = self.campaign(name)
        self.prefer("campaign", campaign.name)
        return campaign

    def store(
        self, event: Event, campaign: Campaign, time: float | None, estimated: bool = False
    ) -> bool:
        """Keep an event, and say whether it was new. Raises `Conflict` if its number is taken."""
        table, seq = event["table"], event["seq"]
        with self.transaction() as db:
            if (known := self.event(table, seq)) is not None:
                if known != event:
                    raise Conflict(
                        f"Table {table} sent a #{seq} that differs from the one in the logbook,"
                        " which was kept. Was the tray's flash restored from a copy?"
                    )
                return False
            root = event.get("of", seq)
            where = "WHERE table_id = ? AND seq = ?"
            if root != seq:
                if event["type"] == "undo":
                    db.execute(f"UPDATE events SET undone = 1 {where}", (table, root))
                parent = db.execute(f"SELECT root FROM events {where}", (table, root)).fetchone()
                root = parent[0] if parent else root
            identity = (campaign.id, table, seq, root, event["type"], self._annotate(event))
            db.execute(
                "INSERT INTO events (campaign, table_id, seq, root, type, command_id, time,"
                " estimated, arrived, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*identity, time, estimated, now(), dumps(event)),
            )
        return True

    def attach(self, command_id: str, notes: Json, private: bool) -> None:
        """Keep notes for the event that a command will give. The first for an id stand."""
        self.db.execute(
            "INSERT OR IGNORE INTO notes VALUES (?, ?, ?)", (command_id, private, dumps(notes))
        )

    def event(self, table: str, seq: int) -> Event | None:
        query = "SELECT body FROM events WHERE table_id = ? AND seq = ?"
        row = self.db.execute(query, (table, seq)).fetchone()
        return json.loads(row[0]) if row else None

    def entry(self, table: str, seq: int) -> Entry | None:
        return next(self._entries("WHERE e.table_id = ? AND e.seq = ?", table, seq), None)

    def answer(self, command_id: str) -> Entry | None:
        """The entry that a command gave, on whichever table."""
        return next(self._entries("WHERE e.command_id = ?", command_id), None)

    def family(self, table: str, root: int) -> list[Entry]:
        """An event, then the choices, corrections and undos that followed from it."""
        first = self.entry(table, root)
        where = "WHERE e.table_id = ? AND e.root = ? AND e.root != e.seq ORDER BY e.cursor"
        return [*([first] if first else []), *self._entries(where, table, root)]

    def entries(self, campaign: Campaign | None = None, after: int = 0) -> Generator[Entry]:
        """A campaign's entries, or every campaign's, past a cursor. They are read as needed."""
        if campaign is None:
            return self._entries("WHERE e.cursor > ? ORDER BY e.cursor", after)
        where = "WHERE e.campaign = ? AND e.cursor > ? ORDER BY e.cursor"
        return self._entries(where, campaign.id, after)

    def latest(self, campaign: Campaign, count: int, before: int | None = None) -> list[Entry]:
        """The last entries before a cursor, oldest first."""
        where = "WHERE e.campaign = ? AND e.cursor < ? ORDER BY e.cursor DESC LIMIT ?"
        end = self.cursor() + 1 if before is None else before
        return list(self._entries(where, campaign.id, end, count))[::-1]

    def cursor(self) -> int:
        """The newest entry's cursor, or 0."""
        return int(self.db.execute("SELECT ifnull(max(cursor), 0) FROM events").fetchone()[0])

    def _annotate(self, event: Event) -> str | None:
        """Give a roll the notes that were waiting for it, and say what key its notes have."""
        key: str | None = event.get("id")
        waiting = event["type"] in games.NAMES and intentions.find(self.db, event["table"])
        if not waiting:
            return key
        intentions.forget(self.db, event["table"])
        key = key or f"{event['table']}#{event['seq']}"  # a button's press has no id
        self.db.execute(
            "INSERT INTO notes VALUES (?, ?, ?) ON CONFLICT (command_id) DO UPDATE"
            " SET private = max(private, excluded.private), body = json_patch(excluded.body, body)",
            (key, waiting.private, dumps(waiting.notes_for(event["type"], event))),
        )
        return key

    def _find_campaign(self, typed: str) -> Campaign | None:
        known = {each.name: each for each in self.campaigns()}
        return known.get(names.match(typed, known))

    def _entries(self, where: str, *values: object) -> Generator[Entry]:
        for row in self.db.execute(_ENTRIES + where, values):
            body, cursor, campaign, ours, time, estimated, arrived, root, undone = row[:9]
            shared, own, private = row[9:]
            yield Entry(
                event=json.loads(body),
                cursor=cursor,
                campaign=campaign,
                keeper="laptop" if ours else "tray",
                time=time,
                estimated=bool(estimated),
                arrived=arrived,
                root=root,
                undone=bool(undone),
                notes=(json.loads(shared) if shared else {}) | (json.loads(own) if own else {}),
                private=bool(private),
            )


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
