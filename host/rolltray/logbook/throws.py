"""Throws that were recorded apart from any game, to see whether the dice are fair."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rolltray.logbook.book import Logbook

Thrown = tuple[str, int, str]


def record(
    logbook: Logbook,
    dice: Iterable[Thrown],
    time: float,
    mark: str | None = None,
    taught: Iterable[object] = (),
) -> bool:
    """Keep one throw's dice, and say whether it was new. `taught` has each one's id, or None."""
    with logbook.transaction() as db:
        added = db.execute("INSERT OR IGNORE INTO throws VALUES (NULL, ?, ?)", (time, mark))
        if added.rowcount:
            rows = [(added.lastrowid, *die, key) for die, key in zip_longest(dice, taught)]
            known = "(SELECT id FROM taught_dice WHERE id = ?)"  # it may have just been forgotten
            db.executemany(f"INSERT INTO thrown_dice VALUES (?, ?, ?, ?, {known})", rows)
        return bool(added.rowcount)


def dice(logbook: Logbook) -> Iterator[Thrown]:
    """Every recorded die as its shape, face and colour, read as needed. A `d100` is a tens die."""
    return logbook.db.execute("SELECT kind, value, colour FROM thrown_dice ORDER BY rowid")


def of_taught_dice(logbook: Logbook) -> Iterator[tuple[int, str, int]]:
    """Every recorded die that was a taught one, as its id, shape and face."""
    return logbook.db.execute("SELECT die, kind, value FROM thrown_dice WHERE die IS NOT NULL")
