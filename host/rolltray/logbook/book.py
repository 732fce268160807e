"""The logbook: every event that the laptop has seen, once, in the order in which it came."""

import json
import secrets
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import msgspec

from rolltray.errors import RolltrayError
from rolltray.home import home
from rolltray.logbook import database, filing, private_rolls
from rolltray.logbook.entry import Entry
from rolltray.parse import names
from rolltray_core import check
from rolltray_core.table import new_snapshot
from rolltray_core.types import Event, Json

FIRST_CAMPAIGN = "Main"

_decode = msgspec.json.Decoder().decode
_NEVER_STANDING = "('undo', 'redo', 'hide', 'reveal', 'handover')"
_ENTRIES = f"""
SELECT e.body, e.cursor, c.name, c.table_id = e.table_id, e.time, e.estimated, e.arrived, e.root,
       e.undone, shared.body, own.body, e.private, ifnull(r.table_id, e.table_id), e.command_id,
       e.type NOT IN {_NEVER_STANDING} AND EXISTS (
           SELECT 1 FROM events later WHERE later.follows = ifnull(e.follows, e.cursor)
           AND later.cursor > e.cursor AND later.type = 'correct' AND NOT later.undone),
       e.draft_notes IS NOT NULL, e.seat, e.type, c.table_id = ifnull(r.table_id, e.table_id),
       CASE e.type WHEN 'correct' THEN r.body END
FROM events e
JOIN campaigns c ON c.id = e.campaign
LEFT JOIN notes own ON own.command_id = e.command_id
LEFT JOIN events r ON r.cursor = e.follows
LEFT JOIN notes shared ON shared.command_id = r.command_id
"""


@dataclass(frozen=True)
class Campaign:
    id: int
    name: str = field(compare=False)  # it is the same campaign after a rename
    table_id: str


class Conflict(RolltrayError):
    """A table gave two different events the same number."""


class Logbook:
    """One connection, for one thread. Any number of them may be open on a file."""

    def __init__(self, folder: Path | None = None, db: sqlite3.Connection | None = None) -> None:
        """`db` is a connection to a copy, which then stands in for the folder's own file."""
        self.folder = folder or home()
        self.path = self.folder / database.FILE_NAME
        self.db = db or database.connect(self.path)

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
        return database.parsed(row[0]) if row else default

    def prefer(self, name: str, value: Any) -> None:
        self.db.execute("REPLACE INTO preferences VALUES (?, ?)", (name, dumps(value)))

    def campaigns(self, archived: bool | None = None) -> list[Campaign]:
        """All of them, oldest first; or only those that are archived, or are not."""
        query = "SELECT id, name, table_id FROM campaigns WHERE ifnull(archived = ?, 1) ORDER BY id"
        return [Campaign(*row) for row in self.db.execute(query, (archived,))]

    def find_campaign(self, name: str) -> Campaign | None:
        """By its name in any letter case."""
        known = {each.name: each for each in self.campaigns()}
        return known.get(names.match(names.tidy(name), known))

    def campaign(self, name: str | None = None) -> Campaign:
        """The campaign of that name in any letter case, started if it is new; or the open one."""
        if found := self.find_campaign(self._name_meant(name)):
            return found
        with self.transaction() as db:
            typed = self._name_meant(name)  # the open one may have been renamed just now
            if not self.find_campaign(typed):
                table_id = secrets.token_hex(6)
                db.execute(
                    "INSERT INTO campaigns (name, table_id, snapshot) VALUES (?, ?, ?)",
                    (check.name(names.new(typed)), table_id, dumps(new_snapshot(table_id))),
                )
        return self.campaign(name)

    def drop_if_unused(self, campaign: Campaign) -> None:
        """Forget a campaign, unless an event, a tray, a seat or a draft belongs to it."""
        with suppress(sqlite3.IntegrityError), self.transaction() as db:
            db.execute("DELETE FROM campaigns WHERE id = ?", (campaign.id,))

    def played_campaign(self, name: str | None) -> Campaign:
        """For reading, where a new name can only be a slip."""
        opened = self.campaign()
        found = opened if name is None else self.find_campaign(name)
        if not found:
            known = ", ".join(each.name for each in self.campaigns())
            raise RolltrayError(f"There is no campaign called {name}. The campaigns: {known}.")
        return found

    def open_campaign(self, name: str) -> Campaign:
        """Make it the campaign that commands act on when they name none. It leaves the archive."""
        with self.transaction():
            campaign = self.campaign(name)
            self.prefer("campaign", campaign.name)
            self.set_archived(campaign, False)
        return campaign

    def rename_campaign(self, campaign: Campaign, name: str) -> Campaign:
        with self.transaction() as db:
            if campaign == self.campaign():
                self.prefer("campaign", name)
            db.execute("UPDATE campaigns SET name = ? WHERE id = ?", (name, campaign.id))
        return replace(campaign, name=name)

    def set_archived(self, campaign: Campaign, archived: bool) -> None:
        self.db.execute("UPDATE campaigns SET archived = ? WHERE id = ?", (archived, campaign.id))

    def store(
        self, event: Event, campaign: Campaign, time: float | None, estimated: bool = False
    ) -> bool:
        """Keep an event, and say whether it was new. Raises `Conflict` if its number is taken."""
        table, seq = event["table"], event["seq"]
        with self.transaction() as db:
            if (known := self.event(table, seq)) is not None:
                if known != event:
                    raise Conflict(
                        f"The tray sent a #{seq} that differs from the one in the logbook,"
                        " which was kept. Was the tray's flash restored from a copy?"
                    )
                return False
            for place, private in filing.file(db, event, campaign.id, time, estimated).items():
                private_rolls.note(self.folder, place, private)
        return True

    def attach(self, command_id: str, notes: Json, private: bool) -> None:
        """Keep notes for the event that a command will give. Once it has, they stand."""
        self.db.execute(
            "REPLACE INTO notes SELECT ?1, ?2, ?3"
            " WHERE NOT EXISTS (SELECT 1 FROM events WHERE command_id = ?1)",
            (command_id, private, dumps(notes)),
        )

    def detach(self, command_id: str) -> None:
        """Forget the notes of a command that was refused, so that they cannot join its retry."""
        self.db.execute(
            "DELETE FROM notes WHERE command_id = ?1"
            " AND NOT EXISTS (SELECT 1 FROM events WHERE command_id = ?1)",
            (command_id,),
        )

    def event(self, table: str, seq: int) -> Event | None:
        query = "SELECT body FROM events WHERE table_id = ? AND seq = ?"
        row = self.db.execute(query, (table, seq)).fetchone()
        return database.parsed(row[0]) if row else None

    def entry(self, table: str, seq: int) -> Entry | None:
        return next(self.select("WHERE e.table_id = ? AND e.seq = ?", table, seq), None)

    def answer(self, command_id: str) -> Entry | None:
        """The entry that a command gave, on whichever table."""
        return next(self.select("WHERE e.command_id = ?", command_id), None)

    def family(self, table: str, root: int) -> list[Entry]:
        """An event, then the choices, corrections, undos and hides that followed from it."""
        first = self.entry(table, root)
        later = self.select("WHERE e.follows = ? ORDER BY e.cursor", first.cursor) if first else ()
        return [first, *later] if first else []

    def entries(self, campaign: Campaign | None = None, after: int = 0) -> Generator[Entry]:
        """A campaign's entries, or every campaign's, past a cursor. They are read as needed."""
        if campaign is None:
            return self.select("WHERE e.cursor > ? ORDER BY e.cursor", after)
        where = "WHERE e.campaign = ? AND e.cursor > ? ORDER BY e.cursor"
        return self.select(where, campaign.id, after)

    def latest(self, campaign: Campaign, count: int, before: int | None = None) -> list[Entry]:
        """The last entries before a cursor, oldest first."""
        where = "WHERE e.campaign = ? AND e.cursor < ? ORDER BY e.cursor DESC LIMIT ?"
        end = self.cursor() + 1 if before is None else before
        return list(self.select(where, campaign.id, end, count))[::-1]

    def arrived_since(self, campaign: Campaign, since: float, among: int) -> list[Entry]:
        """Newest first, from the logbook's last `among` entries. No older one is read."""
        where = "WHERE e.campaign = ? AND e.cursor > ? AND e.arrived > ? ORDER BY e.cursor DESC"
        return list(self.select(where, campaign.id, self.cursor() - among, since))

    def newest_first(self, campaign: Campaign, *types: str) -> Generator[Entry]:
        """A campaign's entries of these types that were not undone. They are read as needed."""
        where = "WHERE e.campaign = ? AND e.type IN (SELECT value FROM json_each(?))"
        order = " AND NOT e.undone ORDER BY e.cursor DESC"
        return self.select(where + order, campaign.id, dumps(types))

    def last_standing(self, campaign: Campaign) -> Entry | None:
        """The campaign's newest event that an undo could be about, on whichever table."""
        where = f"WHERE e.campaign = ? AND e.type NOT IN {_NEVER_STANDING} AND NOT e.undone"
        return next(self.select(where + " ORDER BY e.cursor DESC LIMIT 1", campaign.id), None)

    def numbered(self, campaign: Campaign, seq: int) -> list[Entry]:
        """A campaign's entries with this seq, one for each table that has it, newest first."""
        where = "WHERE e.campaign = ? AND e.seq = ? ORDER BY e.cursor DESC"
        return list(self.select(where, campaign.id, seq))

    def cursor(self) -> int:
        """The newest entry's cursor, or 0."""
        return int(self.db.execute("SELECT ifnull(max(cursor), 0) FROM events").fetchone()[0])

    def first_arrival_after(self, cursor: int) -> float | None:
        """The time at which the next entry after this cursor was stored, if there is one."""
        query = "SELECT arrived FROM events WHERE cursor > ? ORDER BY cursor LIMIT 1"
        row = self.db.execute(query, (cursor,)).fetchone()
        return float(row[0]) if row else None

    def last_public_cursor(self) -> int:
        """That of the newest entry which is public, or which hides one that was; or 0."""
        query = "SELECT cursor FROM events WHERE NOT private OR type = 'hide' ORDER BY cursor DESC"
        return int((self.db.execute(f"{query} LIMIT 1").fetchone() or [0])[0])

    def _name_meant(self, name: str | None) -> str:
        return self.preference("campaign", FIRST_CAMPAIGN) if name is None else names.tidy(name)

    def _was_revealed(self, cursor: int) -> bool:
        query = (
            "SELECT 1 FROM events e JOIN events r ON r.follows = ifnull(e.follows, e.cursor)"
            " WHERE e.cursor = ? AND r.type = 'reveal'"
        )
        return bool(self.db.execute(query, (cursor,)).fetchone())

    def select(self, where: str, *values: object) -> Generator[Entry]:
        """For this package's own queries. `where` follows `_ENTRIES`, and may use its names."""
        for row in self.db.execute(_ENTRIES + where, values):
            body, cursor, campaign, ours, time, estimated, arrived, root, undone = row[:9]
            shared, own, private, root_table, command_id, replaced, from_draft, seat = row[9:17]
            event = _decode(body)
            if event["type"] != row[17]:  # one changed byte can make a private roll a `hide`
                raise database.Damaged
            if not private and "private" in event and not self._was_revealed(cursor):
                private = True
            yield Entry(
                event=event,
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
                root_table=root_table,
                command_id=command_id,
                replaced=bool(replaced),
                from_draft=bool(from_draft),
                seat=seat,
                root_keeper="laptop" if row[18] else "tray",
                corrects=_decode(row[19]) if row[19] else None,
            )


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
