"""What is private on either laptop is private after an import."""

from collections.abc import Iterator

from rolltray.logbook import copies, private_rolls
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray_core import games


def cover_arrivals(logbook: Logbook, after: int) -> None:
    """An event past that cursor is private if it is a copy of a private one that was here."""
    for place in _private_roots(logbook, after):
        for copy in _public_copies(logbook, place, logbook):
            if copy.cursor > after:
                copies.make_private(logbook.db, copy.place)
                private_rolls.note(logbook.folder, copy.place, True)


def to_hide(logbook: Logbook, source: Logbook) -> Iterator[Entry]:
    """The rolls that are public here and private in the source, unless revealed here since."""
    for place in _private_roots(source, source.cursor()):
        for copy in _public_copies(logbook, place, source):
            is_revealed = _reveals(logbook, copy.place) > _reveals(source, place)
            if copy.event["type"] in games.NAMES and not is_revealed:
                yield copy


def _private_roots(logbook: Logbook, up_to: int) -> list[copies.Place]:
    query = "SELECT table_id, seq FROM events WHERE private AND follows IS NULL AND cursor <= ?"
    return logbook.db.execute(query, (up_to,)).fetchall()


def _public_copies(logbook: Logbook, place: copies.Place, source: Logbook) -> Iterator[Entry]:
    entries = (logbook.entry(*each) for each in copies.find(logbook.db, place, source.db))
    return (each for each in entries if each and not each.private)


def _reveals(logbook: Logbook, roll: copies.Place) -> int:
    return sum(each.event["type"] == "reveal" for each in logbook.family(*roll))
