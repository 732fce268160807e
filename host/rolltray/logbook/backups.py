"""The backups in a data folder. Each is a whole logbook, whose name ends with its checksum.

Nothing here judges a logbook: `keep` must be given a sound one.
"""

import hashlib
import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from rolltray.operating_system import files

FOLDER = "backups"
NEWEST_KEPT = 2
EARLIER_DAYS_KEPT = 3
_TIME = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(r"logbook-(\d{8}T\d{6}Z)-(?:at-(\d+)|format-\d+)-([0-9a-f]{8})\.sqlite3")


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    cursor: int | None  # of its newest event; None if it was made before an upgrade
    checksum: str

    def is_intact(self) -> bool:
        try:
            return _checksum(self.path) == self.checksum
        except OSError:
            return False

    def __str__(self) -> str:
        return f"{self.made.astimezone():%d %B %Y, %H:%M}"


def listed(data_folder: Path) -> list[Backup]:
    """The one that reaches furthest first, whatever the clock said when it was made."""
    found = []
    for path in (data_folder / FOLDER).glob("logbook-*.sqlite3"):
        if named := _NAME.fullmatch(path.name):
            cursor = int(named[2]) if named[2] else None
            found.append(Backup(path, datetime.fromisoformat(named[1]), cursor, named[3]))
    return sorted(found, key=lambda each: (each.cursor or 0, each.made), reverse=True)


def copy(source: sqlite3.Connection, path: Path) -> None:
    """Page for page, as of one moment. Writers go on meanwhile."""
    with closing(sqlite3.connect(path)) as target:
        target.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        source.backup(target)


def keep(data_folder: Path, whole: Path, cursor: int) -> Backup:
    """Make a backup of a copy that lies in the data folder, and let older ones go."""
    kept = _name_it(data_folder, whole, f"at-{cursor}")
    others = [each for each in listed(data_folder) if each.cursor is not None and each != kept]
    # One that reaches further holds events that the new one lacks.
    older = [each for each in others if (each.cursor or 0) <= cursor]
    older.sort(key=lambda each: each.made, reverse=True)
    days = {kept.made.astimezone().date()}
    for place, each in enumerate(older, 2):
        day = each.made.astimezone().date()
        if day not in days and len(days) <= EARLIER_DAYS_KEPT:
            days.add(day)
        elif place > NEWEST_KEPT:
            each.path.unlink(missing_ok=True)
    return kept


def keep_before_upgrade(path: Path, version: int) -> None:
    """It is kept for good, once for each state of the file, since an upgrade may fail again."""
    (path.parent / FOLDER).mkdir(exist_ok=True)
    part = path.parent / FOLDER / f"format-{version}{files.UNFINISHED}"
    part.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(path)) as source:
            copy(source, part)
        checksum = _checksum(part)
        if not any(each.checksum == checksum and each.is_intact() for each in listed(path.parent)):
            _name_it(path.parent, part, f"format-{version}")
    finally:
        part.unlink(missing_ok=True)


def add_line(data_folder: Path, name: str, line: str) -> None:
    """To a list of what a restore must know, and a backup may be too old to say."""
    with suppress(OSError):  # the logbook has it, and a roll must not fail for this
        (data_folder / FOLDER).mkdir(exist_ok=True)
        with (data_folder / FOLDER / name).open("a", encoding="utf-8") as file:
            file.write(f"{line}\n")


def text_beside(data_folder: Path, name: str) -> str:
    try:
        return (data_folder / FOLDER / name).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def _name_it(data_folder: Path, whole: Path, kind: str) -> Backup:
    files.flush(whole)
    name = f"logbook-{datetime.now(UTC):{_TIME}}-{kind}-{_checksum(whole)}.sqlite3"
    path = whole.replace(data_folder / FOLDER / name)
    return next(each for each in listed(data_folder) if each.path == path)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:8]
