import sqlite3

import pytest

from rolltray.logbook import migrations
from rolltray.logbook.book import Logbook
from rolltray.logbook.migrations import Step
from tests.support.command_line import plain, rows


def version(logbook):
    return logbook.db.execute("PRAGMA user_version").fetchone()[0]


def test_an_older_logbook_takes_only_the_steps_that_it_lacks(monkeypatch):
    plain("cubes")
    step = Step(
        "CREATE TABLE counts (events INTEGER);\n",
        lambda db: db.execute("INSERT INTO counts SELECT count(*) FROM events"),
    )
    monkeypatch.setattr(migrations, "STEPS", (*migrations.STEPS, step))
    for _ in range(2):
        with Logbook() as logbook:
            assert version(logbook) == len(migrations.STEPS)
            assert logbook.db.execute("SELECT * FROM counts").fetchall() == [(1,)]


def test_a_step_that_fails_leaves_the_logbook_as_it_was(monkeypatch):
    plain("cubes")
    before = rows("log")
    with monkeypatch.context() as patch:
        broken = Step("DELETE FROM events;\nDROP TABLE missing;\n")
        patch.setattr(migrations, "STEPS", (*migrations.STEPS, broken))
        with pytest.raises(sqlite3.OperationalError):
            Logbook()
    assert rows("log") == before
