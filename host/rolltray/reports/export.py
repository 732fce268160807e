"""A campaign as CSV, JSON Lines or a Markdown recap. Each is written as it is read."""

import csv
import json
import re
import shutil
from collections.abc import Iterator
from datetime import date
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import Any, TextIO

from rolltray import games
from rolltray.app.damage import watched
from rolltray.app.visibility import Audience
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray.present import wording
from rolltray.reports import recap
from rolltray_core.types import Json

# Each format's file ending and encoding. Excel reads accents only after a byte-order mark.
FORMATS = {"csv": ("csv", "utf-8-sig"), "jsonl": ("jsonl", "utf-8"), "markdown": ("md", "utf-8")}
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*.]')  # Windows' list; a dot may hide or mistype it
_RECAP_IN_MEMORY = 500_000  # bytes
_NUMBERS = ("modifier", "total", "successes", "exhausted")
_NOTES = ("conflict", "intent", "task", "risk", "terms", "note")
_DICE = ("faces", "kinds", "kept")
_NOTATION = ("notation", "label", "vs", "system")
_NO_NOTES, _NO_DICE, _NO_NOTATION = ((None,) * len(each) for each in (_NOTES, _DICE, _NOTATION))
COLUMNS = (
    *("time", "time_estimated", "keeper", "table", "seq", "type", "of", "undone", "private"),
    *("source", "character", "pool", "die1", "die2", "die3", *_NUMBERS, "outcome", "choice"),
    *_NOTES,
    "summary",
    "replaced",
    "effect",
    *_DICE,
    *_NOTATION,
)


def write(
    logbook: Logbook,
    campaign: Campaign,
    form: str,
    out: TextIO,
    evening: date | None = None,
    private: bool = False,
) -> None:
    """Write the campaign, or one evening of it, to a stream opened with `newline=""`.

    A recap is for sharing: it is of the last evening unless one is named, and has private events
    only if asked. The other two are the whole record, and mark them.
    """
    Export(form, out, evening, private).write(logbook, campaign)


class Export:
    """If `write` fails on a damaged logbook, it can go on from there with a salvaged copy."""

    def __init__(self, form: str, out: TextIO, evening: date | None, private: bool) -> None:
        self._form, self._out, self._evening, self._private = form, out, evening, private
        self._cursor = 0  # of the last entry that was dealt with
        self._table = csv.writer(out)
        if form == "csv":
            self._table.writerow(COLUMNS)

    def write(self, logbook: Logbook, campaign: Campaign) -> None:
        if self._form == "markdown":
            self._write_recap(logbook, campaign)
            return
        games.views()  # notation's view brings the cache that keeps its rolls' `dice` quick
        is_csv, evening = self._form == "csv", self._evening
        for entry in watched(logbook.entries(campaign, self._cursor)):
            if evening is not None and entry.evening != evening:
                continue
            if is_csv:
                self._table.writerows([*_rows(entry)])
            else:
                self._out.write(json.dumps(entry.to_json()) + "\n")
            self._cursor = entry.cursor

    def _write_recap(self, logbook: Logbook, campaign: Campaign) -> None:
        """Its counts depend on all that came before, so none goes out until it is whole."""
        lines = recap.lines(logbook, campaign, _audience(self._private), self._evening)
        with SpooledTemporaryFile(_RECAP_IN_MEMORY, "w+", encoding="utf-8", newline="") as whole:
            while batch := [*islice(lines, 500)]:  # a write to this kind of file is slow
                whole.write("\n".join(batch) + "\n")
            whole.seek(0)
            shutil.copyfileobj(whole, self._out)


def file_name(
    logbook: Logbook,
    campaign: Campaign,
    form: str,
    evening: date | None = None,
    private: bool = False,
) -> str:
    """Such as "Reef 2026-03-14.csv". The date is that of the evening it holds, or else today's."""
    if evening is None and form == "markdown":
        evening = recap.last_evening(logbook, campaign, _audience(private))
    return f"{file_stem(campaign, evening)}.{FORMATS[form][0]}"


def file_stem(campaign: Campaign, day: date | None = None) -> str:
    name = " ".join(_NOT_IN_FILE_NAMES.sub(" ", campaign.name).split()) or "Campaign"
    return f"{name} {day or date.today()}"


def _audience(private: bool) -> Audience:
    return Audience.HOST if private else Audience.PUBLIC


def evening_named(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise RolltrayError("Give the evening as year-month-day, as in 2026-03-14.") from None


def _rows(entry: Entry) -> Iterator[list[object]]:
    """One row, or one for each of several rollers."""
    event = entry.event
    summary = _text(wording.line(entry))
    for name, cells, source, roll, notes in _rollers(entry):
        yield [
            entry.clock("%Y-%m-%d %H:%M:%S"),
            int(entry.estimated),
            entry.keeper,
            f"t{event['table']}",  # or a spreadsheet would read an id such as 12e4 as a number
            event["seq"],
            event["type"],
            event.get("of"),
            int(entry.undone),
            int(entry.private),
            source,
            _text(name),
            _text(roll.get("pool")),
            *_three_dice(cells),
            *map(roll.get, _NUMBERS),
            _text(roll.get("outcome")),  # a player's own system may call it anything
            roll.get("choice"),
            *(map(_text, map(notes.get, _NOTES)) if notes else _NO_NOTES),
            summary,
            int(entry.replaced),
            _text(notes.get("effect")),
            *(map(_listed, map(cells.__getitem__, _DICE)) if cells else _NO_DICE),
            *(map(_text, map(cells.get, _NOTATION)) if "notation" in cells else _NO_NOTATION),
        ]


def _rollers(entry: Entry) -> Iterator[tuple[str | None, Json, str | None, Any, Json]]:
    """Each roller's name, dice, source, part of the event and notes. Any event has one."""
    event, view = entry.event, games.view_of(entry.event)
    if view and games.is_roll(event):
        for each in games.by_roller(view.rules.thrown(event)):
            notes = view.notes_of(each, entry.notes)
            yield each.roller, view.exported(each), each.source, each.part, notes
    else:
        yield event.get("character"), {}, event.get("source"), event, entry.notes


def _three_dice(cells: Json) -> list[int | None]:
    """Empty unless they are all of the roll's dice, and each is worth its face."""
    are_all = cells and len(cells["faces"]) <= 3 and "dF" not in cells["kinds"]
    return [*(cells["faces"] if are_all else []), None, None, None][:3]


def _listed(values: list[object]) -> str:
    """In brackets, or a spreadsheet would take "3,5" for a number and "1, 2, 3" for a date."""
    return f"[{', '.join(map(str, values))}]"


def _text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    is_formula = isinstance(cell, str) and cell and cell.lstrip()[:1] in "=+-@＝＋－＠"
    return f"'{cell}" if is_formula else cell
