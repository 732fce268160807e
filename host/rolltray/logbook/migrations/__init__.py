"""The numbered steps from an empty file to today's logbook. Step N makes format N.

A new logbook takes them all, so it cannot differ from an upgraded one. A step that has been
released is never changed.
"""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass

from rolltray.logbook.migrations import v1, v2, v3


@dataclass(frozen=True)
class Step:
    sql: str
    convert: Callable[[sqlite3.Connection], None] | None = None  # for what SQL cannot say well

    def run(self, db: sqlite3.Connection) -> None:
        statement = ""
        for line in self.sql.splitlines(keepends=True):  # executescript would commit first
            statement += line
            if sqlite3.complete_statement(statement):
                db.execute(statement)
                statement = ""
        if self.convert:
            self.convert(db)


STEPS = (Step(v1.SQL), Step(v2.SQL, v2.convert), Step(v3.SQL))
