"""Backups are made by themselves, and good ones stay."""

import gzip
import os
import shutil
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import httpx
import pytest

from rolltray.app.backups import schedule
from rolltray.app.backups.schedule import EVERY_S
from rolltray.logbook import backups
from rolltray.logbook.book import Logbook
from tests.support import damage
from tests.support.command_line import one, plain, rows, run
from tests.support.damage import path_in, query
from tests.support.page import Server
from tests.support.waiting import until


def age(home, minutes):
    query(path_in(home), "UPDATE events SET arrived = arrived - ?", minutes * 60)


def cursors(home):
    return [each.cursor for each in backups.listed(home)]


def unpack(version, home):
    home.mkdir()
    sample = damage.SAMPLE.parents[1] / f"v{version}/logbook.sqlite3.gz"
    path_in(home).write_bytes(gzip.decompress(sample.read_bytes()))


@pytest.fixture(autouse=True)
def every_quarter_of_an_hour(monkeypatch):
    monkeypatch.setattr(schedule, "EVERY_S", EVERY_S)


@pytest.fixture
def started(monkeypatch):
    calls = []
    monkeypatch.setattr(
        "rolltray.operating_system.detached.start", lambda *arguments: calls.append(arguments)
    )
    return calls


def test_a_roll_leaves_a_backup_to_another_process_once_one_is_due(rolltray_home):
    plain("cubes")
    age(rolltray_home, 16)
    plain("cubes")
    until(lambda: cursors(rolltray_home) == [2] and not (rolltray_home / "unfinished").exists())
    (backup,) = backups.listed(rolltray_home)
    assert damage.events_in(backup.path) == damage.events_in(path_in(rolltray_home))


def test_a_backup_is_tried_at_most_every_quarter_of_an_hour(rolltray_home, started):
    plain("cubes")
    age(rolltray_home, 14)
    plain("cubes")
    assert not started
    age(rolltray_home, 2)
    plain("cubes")
    plain("cubes")
    assert len(started) == 1


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGHUP], ids=["Ctrl-C", "closed terminal"])
def test_the_page_backs_up_as_it_stops_however_briefly_it_ran(how, rolltray_home):
    inherited = signal.signal(how, signal.SIG_DFL)  # a job in the background has it ignored
    with Server(rolltray_home) as server:
        signal.signal(how, inherited)
        httpx.post(f"{server.url}/api/command", json={"command": {"type": "cubes"}})
        server.process.send_signal(how)
        server.process.wait(60)
    until(lambda: cursors(rolltray_home) == [1])


def test_a_page_that_saw_no_play_makes_no_backup(rolltray_home, started):
    plain("cubes")
    plain("backup")
    schedule.back_up_last_events(rolltray_home)
    assert not started


def test_a_roll_is_made_though_no_backup_can_be(rolltray_home):
    plain("cubes")
    age(rolltray_home, 60)
    (rolltray_home / "backups").write_text("in the way")
    assert run("cubes")[::2] == run("hide 1")[::2] == (0, "")


def test_the_newest_two_stay_and_the_last_of_three_earlier_days(rolltray_home, monkeypatch):
    noon = datetime(2026, 3, 1, 12).astimezone(UTC)

    class Clock(datetime):
        now = staticmethod(lambda _: moment)

    monkeypatch.setattr(backups, "datetime", Clock)
    for turn in range(15):
        moment = noon + timedelta(weeks=turn // 3, hours=turn % 3)
        plain("cubes")
        plain("backup")
    assert cursors(rolltray_home) == [15, 14, 12, 9, 6]


@pytest.mark.parametrize(("old", "new"), [(b"{", b"["), (b'"faces":[3,4]', b'"faces":[3,5]')])
def test_a_damaged_logbook_pushes_out_no_backup_and_every_command_says_so(old, new, rolltray_home):
    plain("cubes --dice 3,4")
    plain("backup")
    good = backups.listed(rolltray_home)
    for _ in range(3):
        plain("cubes")
    damage.change_event(path_in(rolltray_home), 1, old, new)
    for _ in range(3):
        status, _, err = run("backup")
        assert (status, "No backup was made" in err) == (1, True)
    assert backups.listed(rolltray_home) == good
    status, out, err = run("cubes")
    assert (status, "#5" in out, "rolltray restore" in err) == (0, True, True)
    plain("restore")
    assert rows("log")[0]["faces"] == [3, 4]
    assert run("cubes")[::2] == (0, "")


def test_a_backup_never_takes_the_last_free_space(rolltray_home, monkeypatch):
    plain("cubes")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    assert "Free 16 MB" in run("backup")[2]


@pytest.mark.parametrize("version", [1, 2])
def test_an_upgrade_first_keeps_the_logbook_as_it_was(version, rolltray_home):
    unpack(version, rolltray_home)
    events = query(path_in(rolltray_home), "SELECT * FROM events")
    log = plain("log")
    (backup,) = backups.listed(rolltray_home)
    assert query(backup.path, "PRAGMA user_version") == [(version,)]
    assert query(backup.path, "SELECT * FROM events") == events
    path_in(rolltray_home).write_bytes(b"")
    plain("restore")
    assert plain("log") == log
    for _ in range(3):
        plain("backup")
    assert backup in backups.listed(rolltray_home)


def test_no_upgrade_is_made_without_its_backup(rolltray_home):
    unpack(1, rolltray_home)
    (rolltray_home / "backups").write_text("in the way")
    assert "must be backed up before it is upgraded" in run("log")[2]
    assert query(path_in(rolltray_home), "PRAGMA user_version") == [(1,)]


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_logbook_too_damaged_to_upgrade_is_restored_with_its_secrets(
    version, rolltray_home, tmp_path
):
    unpack(version, tmp_path / "whole")
    with Logbook(tmp_path / "whole") as logbook:
        private = {entry.cursor for entry in logbook.entries() if entry.private}
        count = logbook.cursor()
    unpack(version, rolltray_home)
    damage.zero_page(path_in(rolltray_home), 1)
    assert one("restore")["events"] == count
    assert private == {c for c, (_, its) in damage.events_in(path_in(rolltray_home)).items() if its}
    assert private


def as_a_user_who_cannot_write(*arguments):
    """Root may write anywhere, so it gives that right up."""
    without = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    command = [*without * (os.geteuid() == 0), sys.executable, "-m", "rolltray", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("state", ["closed", "killed", "format 1"])
def test_a_folder_that_cannot_be_written_can_be_read(state, rolltray_home, tmp_path, monkeypatch):
    home = tmp_path / "read-only"
    if state == "format 1":
        unpack(1, rolltray_home)
    else:
        plain("cubes")
    if state == "killed":  # its newest roll is still in the write-ahead log
        with Logbook():
            plain("cubes --dice 6,6")
            query(path_in(rolltray_home), "INSERT INTO tray_holder VALUES (1, '', '', '', 'live')")
            shutil.copytree(rolltray_home, home, ignore=shutil.ignore_patterns("*-shm"))
    else:
        shutil.copytree(rolltray_home, home)
    log = plain("log")
    monkeypatch.setenv("ROLLTRAY_HOME", str(home))
    for each in [*home.iterdir(), home]:
        each.chmod(0o555)
    before = {each: each.read_bytes() for each in home.iterdir()}
    assert as_a_user_who_cannot_write("log").stdout == log
    if state == "killed":
        assert "After #2" in as_a_user_who_cannot_write("status").stdout
    if state == "closed":
        assert "copy it to another disk" in as_a_user_who_cannot_write("restore").stderr
        assert "writable" in as_a_user_who_cannot_write("cubes").stderr
        assert "Wrote" in as_a_user_who_cannot_write("campaign", "export", "-o", tmp_path).stdout
    assert {each: each.read_bytes() for each in home.iterdir()} == before
