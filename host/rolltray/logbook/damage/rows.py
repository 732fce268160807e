"""Every row that a logbook's file still holds, table by table, and whether each makes sense."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rolltray.logbook.damage.pages import Pages, Record

Row = dict[str, Any]
_TYPES = {"INTEGER": int, "REAL": (float, int), "TEXT": str, "BLOB": bytes, "": (str, int)}
_JSON = {"body", "draft_notes", "reading", "draft", "characters", "pools", "answer"}
# A row is worth keeping without these, which can be worked out or fetched again.
_BLANKS = {
    "snapshot": "",
    "next": "{}",
    "abilities": "[]",
    "agreed_laptop": None,
    "agreed_tray": None,
}
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"


@dataclass(frozen=True)
class _Column:
    name: str
    kind: Any
    required: bool
    default: Any
    is_rowid: bool
    is_reference: bool


class Layout:
    """One table of today's format."""

    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self.name = name
        described = db.execute(f"PRAGMA table_info({name})").fetchall()
        references = {row[3] for row in db.execute(f"PRAGMA foreign_key_list({name})")}
        keys = [row for row in described if row[5]]
        self._columns = [
            _Column(
                *(column, _TYPES[kind], bool(required)),
                default=default and db.execute(f"SELECT {default}").fetchone()[0],
                is_rowid=bool(key) and len(keys) == 1 and kind == "INTEGER",
                is_reference=column in references,
            )
            for _, column, kind, required, default, key in described
        ]
        self._defaults = {each.name: each.default for each in self._columns}
        self._json = _JSON | {"value"} if name == "preferences" else _JSON
        names = ", ".join(self._defaults)
        places = ", ".join(f":{each}" for each in self._defaults)
        self.insert = f"INSERT OR IGNORE INTO {name} ({names}) VALUES ({places})"

    def has_columns(self, names: list[str]) -> bool:
        return names == list(self._defaults)[: len(names)]

    def filled(self, row: Row) -> Row:
        """An older format's row lacks the columns that were added since."""
        return row if row.keys() == self._defaults.keys() else self._defaults | row

    def row_of(self, record: Record) -> Row:
        rowid, values = record
        pairs = zip(self._columns, values, strict=False)
        return self.filled({each.name: rowid if each.is_rowid else v for each, v in pairs})

    def could_hold(self, record: Record) -> bool:
        values = record[1]
        if len(values) > len(self._columns) or self._has_wrong_types(self.row_of(record)):
            return False
        return not any(
            (each.is_rowid and value is not None) or (each.is_reference and value == 0)
            for each, value in zip(self._columns, values, strict=False)
        )

    def mended(self, row: Row) -> Row | None:
        """The row itself if it is sound; or without what can be had again; or None."""
        if self._has_wrong_types(row):
            return None
        for name, value in row.items():
            if value is None or isinstance(value, int | float):
                continue
            if name in _BLANKS and not _is_json(value):
                row = row | {name: _BLANKS[name]}
            elif (name in self._json and not _is_json(value)) or _is_spoilt(name, value):
                return None
        return row

    def _has_wrong_types(self, row: Row) -> bool:
        return any(
            each.required if (value := row[each.name]) is None else not isinstance(value, each.kind)
            for each in self._columns
        )


class Rows:
    """`db` and `pages` are two ways into one file, which nobody changes."""

    def __init__(self, db: sqlite3.Connection, pages: Pages, layouts: list[Layout]) -> None:
        self._db, self._pages, self._layouts = db, pages, layouts
        self._roots: dict[str, int] = {}
        with suppress(sqlite3.DatabaseError, UnicodeError):
            query = "SELECT name, rootpage FROM sqlite_master WHERE type = 'table'"
            self._roots = dict(db.execute(query))

    def through_sqlite(self, layout: Layout) -> Iterator[Row]:
        """Raises `sqlite3.DatabaseError` where SQLite can go no further."""
        found = self._db.execute(f"SELECT * FROM {layout.name} NOT INDEXED")
        names = [each[0] for each in found.description]
        if not layout.has_columns(names):
            raise sqlite3.DatabaseError("a column's name is spoilt")
        return (layout.filled(dict(zip(names, row, strict=True))) for row in found)

    def from_pages(self, layout: Layout) -> Iterator[Row]:
        leaves = self._pages.leaves_under(self._roots.get(layout.name, 0))
        for leaf in [*sorted(leaves), *self._cut_off.get(layout.name, ())]:
            yield from map(layout.row_of, self._pages.records(leaf))

    def all_of(self, layout: Layout) -> list[Row] | None:
        """A table's rows, if the list of tables is lost but every page of this one can be read."""
        root = self._roots_from_pages.get(layout.name)
        if not root:
            return None
        leaves = sorted(self._pages.leaves_under(root))
        records = [record for leaf in leaves for record in self._pages.records(leaf)]
        is_whole = len(records) == self._pages.rows_under(root)
        is_whole &= all(map(layout.could_hold, records))
        return list(map(layout.row_of, records)) if is_whole else None

    @cached_property
    def _roots_from_pages(self) -> dict[str, int]:
        """The list of tables outgrows the first page, which then only points to the pages with it.

        It is trusted only if it gives each of today's tables one root.
        """
        listed = {
            (values[1], values[3])
            for leaf in ([] if self._roots else self._pages.cut_off_leaves([]))
            for _, values in self._pages.records(leaf)
            if len(values) == 5 and values[0] == "table" and isinstance(values[3], int)
        }
        roots = dict(listed)
        is_todays = roots.keys() == {each.name for each in self._layouts}
        return roots if is_todays and len(roots) == len(listed) else {}

    @cached_property
    def _cut_off(self) -> dict[str, list[int]]:
        """The pages that nothing leads to, by the one table that their rows' shape fits."""
        broken = [each for each in self._layouts if not self._is_whole(each)]
        found: dict[str, list[int]] = {}
        for leaf in self._pages.cut_off_leaves(self._roots.values()):
            records = list(self._pages.records(leaf))
            fits = [each for each in broken if records and all(map(each.could_hold, records))]
            if fits[1:]:
                fits = [e for e in fits if all(e.mended(e.row_of(record)) for record in records)]
            if len(fits) == 1:
                found.setdefault(fits[0].name, []).append(leaf)
        return found

    def _is_whole(self, layout: Layout) -> bool:
        try:
            self._db.execute(f"SELECT max(rowid + 0) FROM {layout.name} NOT INDEXED").fetchone()
        except (sqlite3.DatabaseError, UnicodeError):
            return False
        return True


def _is_json(value: Any) -> bool:
    try:
        json.loads(value.encode())
    except (ValueError, RecursionError):
        return False
    return True


def _is_spoilt(name: str, value: str | bytes) -> bool:
    if isinstance(value, bytes):  # SQLite does not notice if a picture's last page is wiped
        return name == "jpeg" and value.startswith(_JPEG_START) and not value.endswith(_JPEG_END)
    return not value.isascii() and any("\udc80" <= each <= "\udcff" for each in value)
