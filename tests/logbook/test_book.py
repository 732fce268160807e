import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from rolltray.app.commands import submit
from rolltray.app.keepers import LaptopKeeper
from rolltray.logbook import database
from rolltray.logbook.book import Conflict, Logbook
from tests.support.command_line import one, plain, rows, run


def writer(count):
    script = Path(__file__).with_name("writer.py")
    return subprocess.Popen([sys.executable, script, str(count)], stdout=subprocess.PIPE)


def test_processes_on_one_new_table_lose_and_repeat_nothing():
    writers = [writer(60) for _ in range(4)]
    printed = [json.loads(line) for each in writers for line in each.communicate()[0].splitlines()]
    assert sorted(event["seq"] for event in printed) == list(range(1, 241))
    assert {(row["seq"], row["id"]) for row in rows("log")} == {
        (e["seq"], e["id"]) for e in printed
    }
    assert one("status")["characters"][0]["rests"] == 240


def test_a_process_killed_while_writing_keeps_all_that_it_showed():
    shown = []
    for lines in (1, 7, 20):
        with writer(10_000) as process:
            shown += [json.loads(process.stdout.readline()) for _ in range(lines)]
            process.kill()
    logged = rows("log")
    assert [row["seq"] for row in logged] == list(range(1, len(logged) + 1))
    assert {event["id"] for event in shown} <= {row["id"] for row in logged}
    assert one("status")["characters"][0]["rests"] == len(logged)


def test_the_laptop_remembers_every_commands_id(logbook):
    keeper = LaptopKeeper(logbook, logbook.campaign())
    first = submit(logbook, keeper, {"type": "cubes", "id": "once"}, {"intent": "win"})
    for _ in range(40):
        submit(logbook, keeper, {"type": "cubes"})
    assert submit(logbook, keeper, {"type": "cubes", "id": "once"}, {"intent": "lose"}) == first
    assert keeper.table().seq == 41


def test_the_same_number_with_other_content_is_reported(logbook):
    campaign, event = logbook.campaign(), {"table": "t", "seq": 1, "type": "cubes", "total": 8}
    assert [logbook.store(event, campaign, None) for _ in range(2)] == [True, False]
    with pytest.raises(Conflict, match="#1"):
        logbook.store(event | {"total": 9}, campaign, None)
    assert [entry.event for entry in logbook.entries(campaign)] == [event]


def test_a_full_disk_loses_nothing(logbook):
    keeper = LaptopKeeper(logbook, logbook.campaign())
    (pages,) = logbook.db.execute("PRAGMA page_count").fetchone()
    logbook.db.execute(f"PRAGMA max_page_count = {pages}")
    shown = []
    with pytest.raises(sqlite3.Error) as full:
        shown.extend(keeper.send({"type": "cubes"}) for _ in range(1000))
    assert "free some space" in database.explain(full.value, logbook.path)
    assert one("cubes")["seq"] == len(shown) + 1


def spoil_by_sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as db:
            db.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (spoil_by_sql(f"PRAGMA user_version = {database.SCHEMA_VERSION + 1}"), "newer Rolltray"),
        (spoil_by_sql("PRAGMA application_id = 7"), "another program"),
        (lambda path: path.write_bytes(b"not a database" * 500), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    ],
)
def test_a_logbook_that_cannot_be_used_is_left_as_it_is(rolltray_home, spoil, cause):
    plain("cubes")
    path = rolltray_home / database.FILE_NAME
    spoil(path)
    before = path.read_bytes()
    status, out, err = run("cubes")
    assert (status, out, err.count("\n"), path.read_bytes()) == (1, "", 1, before)
    assert cause in err


def test_a_data_folder_that_cannot_be_made_is_named(rolltray_home):
    rolltray_home.write_text("in the way")
    status, _, err = run("cubes")
    assert status == 1
    assert "ROLLTRAY_HOME" in err


def test_a_commit_waits_for_the_disk_and_asks_macos_to_empty_the_drives_cache():
    with Logbook() as logbook:
        assert logbook.db.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
        assert logbook.db.execute("PRAGMA fullfsync").fetchone() == (1,)
