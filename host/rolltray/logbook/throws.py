"""Throws that were recorded apart from any game, to see whether the dice are fair."""

from collections.abc import Iterable, Iterator

from rolltray.logbook.book import Logbook

Thrown = tuple[str, int, str]


def record(logbook: Logbook, dice: Iterable[Thrown], time: float, mark: str | None = None) -> bool:
    """Keep one throw's dice, and say whether it was new."""
    with logbook.transaction() as db:
        added = db.execute("INSERT OR IGNORE INTO throws VALUES (NULL, ?, ?)", (time, mark))
        if added.rowcount:
            rows = [(added.lastrowid, *die) for die in dice]
            db.executemany("INSERT INTO thrown_dice VALUES (?, ?, ?, ?)", rows)
        return bool(added.rowcount)


def dice(logbook: Logbook) -> Iterator[Thrown]:
    """Every recorded die as its shape, face and colour, read as needed. A `d100` is a tens die."""
    return logbook.db.execute("SELECT kind, value, colour FROM thrown_dice ORDER BY rowid")
