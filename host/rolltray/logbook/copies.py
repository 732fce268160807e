"""One roll may be in several campaigns, once an import has kept two stories apart.

Its copies differ only in a suffix such as `~2` on a table's id. To hide one is to hide them all.
"""

import re
import sqlite3

from rolltray.logbook import posts

Place = tuple[str, int]
_SUFFIX = re.compile(r"~\d+$")
_SUFFIXED_FIELD = re.compile(r'("(?:of_)?table": ?"[^"]*)~\d+"')


def base(table_id: str) -> str:
    """The id that a table has on every laptop."""
    return _SUFFIX.sub("", table_id)


def without_suffixes(body: str) -> str:
    """An event's JSON, as it is in every logbook."""
    return _SUFFIXED_FIELD.sub(r'\1"', body)


def find(db: sqlite3.Connection, place: Place, source: sqlite3.Connection) -> list[Place]:
    """Every place in `db` that has the event which `source` has at this place."""
    table, seq = place
    query = "SELECT body FROM events WHERE table_id = ? AND seq = ?"
    wanted = without_suffixes(source.execute(query, place).fetchone()[0])
    tables = db.execute("SELECT table_id FROM campaigns UNION SELECT table_id FROM tray_tables")
    places = [(each, seq) for (each,) in tables if base(each) == base(table)]
    found = ((each, db.execute(query, each).fetchone()) for each in places)
    return [each for each, row in found if row and without_suffixes(row[0]) == wanted]


def hide_others(db: sqlite3.Connection, hidden: Place) -> list[Place]:
    """Gives their places. Their posts pass to the hidden roll, whose `hide` then deletes them."""
    others = [each for each in find(db, hidden, db) if each != hidden]
    for each in others:
        make_private(db, each)
        posts.pass_on(db, each, hidden[0])
    return others


def make_private(db: sqlite3.Connection, roll: Place) -> None:
    """With all that followed from it."""
    (cursor,) = db.execute(
        "SELECT cursor FROM events WHERE table_id = ? AND seq = ?", roll
    ).fetchone()
    db.execute("UPDATE events SET private = 1 WHERE cursor = ?1 OR follows = ?1", (cursor,))
