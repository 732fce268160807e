"""What a damaged logbook still gives, and what a restore means for all that rests on it."""

import json
import shutil
import time

import pytest
from starlette.testclient import TestClient

from rolltray import locks
from rolltray.app import feed
from rolltray.app.keepers import LaptopKeeper
from rolltray.app.players import seating
from rolltray.app.programs import events, pairing
from rolltray.logbook import backups, database, pairings, seats
from rolltray.logbook.book import Logbook
from rolltray.tray.virtual import VirtualTray
from rolltray.web.routes import build
from rolltray.web.services import start_services
from tests.support import damage
from tests.support.command_line import one, plain, ready, rows, run
from tests.support.damage import SECRET, change_event, path_in, query
from tests.support.discord_server import Discord, deliver
from tests.support.history import fill
from tests.support.phones import bearer

SPOILT = {
    "invalid JSON": (b'"faces"', b'"faces '),
    "invalid UTF-8": (b"Player", b"Pl\xffyer"),
    "a key that is needed": (b'"faces"', b'"fbces"'),
    "a key that is not": (b'"id"', b'"ie"'),
}


@pytest.fixture
def path(rolltray_home):
    return path_in(rolltray_home)


@pytest.fixture
def discord(monkeypatch):
    monkeypatch.setattr("rolltray.operating_system.detached.start", lambda *_, **__: None)
    with Discord() as server:
        plain("discord", server.url)
        yield server


def seqs(line="log"):
    return [json.loads(row)["seq"] for row in run(f"{line} --json")[1].splitlines()]


def doctors_word(tmp_path):
    findings = map(json.loads, run("doctor --json --port", tmp_path / "none")[1].splitlines())
    return [each for each in findings if each["topic"] == "data"]


def test_a_zeroed_page_costs_only_its_own_events(rolltray_home, path, tmp_path):
    fill(rolltray_home, 1000)
    page = damage.pages_of(path, "events")[5]
    ((on_it,),) = query(path, "SELECT ncell FROM dbstat WHERE pageno = ?", page)
    damage.zero_page(path, page)
    status, out, err = run("export --format jsonl")
    found = [json.loads(line)["seq"] for line in out.splitlines()]
    assert (status, len(found), found[-1], found) == (1, 1000 - on_it, 1000, sorted(set(found)))
    assert f"{1000 - on_it} events can be read; {on_it} cannot be read." in err
    assert doctors_word(tmp_path) == [{"topic": "data", "text": err.strip(), "fine": False}]
    assert f"Missing: {on_it} events" in plain("restore")
    assert f"Gap: {on_it} events are missing" in plain("log")
    assert one("cubes")["seq"] == 1001


@pytest.mark.parametrize("spoilt", SPOILT.values(), ids=SPOILT)
def test_a_changed_byte_costs_only_its_event(spoilt, path, tmp_path):
    for _ in range(3):
        plain("cubes")
    change_event(path, 2, *spoilt)
    assert seqs() == [1, 3]
    (found,) = doctors_word(tmp_path)
    assert "2 events can be read; 1 cannot be read. To mend it" in found["text"]
    assert "4 dice" in run("fairness")[1]


def test_a_file_that_is_cut_short_gives_what_is_left(rolltray_home, path):
    fill(rolltray_home, 300)
    path.write_bytes(path.read_bytes()[:-10_000])
    assert 240 < len(seqs()) < 300
    plain("restore")
    assert one("cubes")["seq"] == 301


@pytest.mark.parametrize("spoilt", SPOILT.values(), ids=SPOILT)
def test_the_page_and_a_phone_say_so_and_play_goes_on(spoilt, rolltray_home, path, tmp_path):
    plain("cubes")
    plain("cubes")
    with Logbook() as logbook:
        seat = seating.make(logbook, logbook.campaign(), "Dee", None, "join").token
        program = pairing.pair(logbook, "Script", None)[1]
    change_event(path, 2, *spoilt)
    with start_services(rolltray_home, str(tmp_path / "none"), False) as services:
        app = build(services, 80)
        host, phone = TestClient(app, "http://127.0.0.1"), TestClient(app.state.players)
        told = host.get("/api/v1/events", headers=bearer(program)).json()
        assert [each["seq"] for each in told["events"]] == [1, 3, 4]
        assert "damaged" in told["warning"]
        with host.websocket_connect("ws://127.0.0.1/live") as live:
            assert "rolltray restore" in live.receive_json()["state"]["damage"]
        now = host.post("/api/command", json={"command": {"type": "cubes"}}).json()["state"]
        assert now["stage"]["seq"] == 5
        shown = phone.get("/seat/state", headers=bearer(seat)).json()["state"]
        assert (shown["stage"]["seq"], "The host can mend it" in shown["damage"]) == (5, True)


@pytest.mark.parametrize("spoilt", SPOILT.values(), ids=SPOILT)
def test_discord_gets_every_roll_that_can_be_read(spoilt, discord, path):
    for faces in ("1,1", "2,2", "3,3", "4,4"):
        plain("cubes --dice", faces)
    change_event(path, 2, *spoilt)
    change_event(path, 4, *spoilt)
    deliver()
    assert ["= 2" in each or "= 6" in each for each in discord.messages.values()] == [True] * 2
    assert "rolltray restore" in run("discord")[2]


def test_a_private_roll_that_now_reads_as_a_hide_is_told_to_no_program(path):
    plain("tide Mind --dice 4,4 --private")
    change_event(path, 1, b'"tide"', b'"hide"')
    with Logbook() as logbook, pytest.raises(database.Damaged):
        events.after(logbook, 0, 10)


def test_a_private_roll_stays_so_if_its_flag_is_wiped(path):
    plain("cubes --private")
    query(path, "UPDATE events SET private = 0")
    assert one("log")["private"]
    assert one("restore")["damaged"]
    assert query(path, "SELECT private FROM events") == [(1,)]


def test_the_choice_of_a_private_roll_that_is_lost_stays_covered(path):
    for line in ("tide Mind --dice 3,3", "choose waive", "tide Mind --dice 3,3 --private"):
        plain(line)
    change_event(path, 3, b"{", b"[")
    plain("restore")
    with Logbook() as logbook:
        table = LaptopKeeper(logbook, logbook.campaign()).table()
        assert feed.is_choice_covered(logbook, logbook.campaign(), table, table.active)


@pytest.mark.parametrize("lose", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_a_lost_logbook_comes_back_from_its_backup_with_later_secrets_kept(lose, path):
    plain(f"cubes --intent {SECRET}")
    plain("backup")
    plain("hide 1")
    lose(path)
    for line in ("cubes", "log", "campaign list", "backup"):
        status, _, err = run(line)
        assert (status, "To go back to the backup of" in err, err.count("\n")) == (1, True, 1)
    assert "If anything was played after the backup of" in plain("restore")
    assert one("log")["private"]


@pytest.mark.parametrize("is_more_lost", [False, True])
def test_a_lost_first_page_is_no_cause_for_alarm_unless_more_went(
    is_more_lost, rolltray_home, path
):
    fill(rolltray_home, 60)
    plain("cubes --intent climb")
    before = rows("log")
    pages = [1, damage.pages_of(path, "events")[-1], *damage.pages_of(path, "sqlite_sequence")]
    for page in pages[: 3 if is_more_lost else 1]:
        damage.zero_page(path, page)
    said = plain("restore")
    assert (rows("log") == before, "No event was lost." in said) == (not is_more_lost,) * 2
    assert ("it is lost" in said) == is_more_lost
    assert "notes" not in said
    assert not one("cubes")["private"]


def test_an_empty_logbook_starts_anew_only_when_told_to(rolltray_home, path):
    plain("cubes")
    assert "is sound" in run("restore --anew")[2]
    path.write_bytes(b"")
    assert "empty (0 bytes)" in run("cubes")[2]
    assert "no good backup" in run("restore")[2]
    plain("restore --anew")
    assert one("cubes")["seq"] == 1
    plain("backup")
    path.unlink()
    plain("restore --anew --yes")
    assert one("cubes")["seq"] == 1
    assert len(list(rolltray_home.glob("damaged/*/backups/*.sqlite3"))) == 1


def test_a_damaged_backup_is_named_and_passed_over(rolltray_home, path, tmp_path):
    for _ in range(2):
        plain("cubes")
        plain("backup")
    newest = backups.listed(rolltray_home)[0].path
    damage.write_at(newest, newest.read_bytes().index(b"Player"), b"S")
    assert newest.name in run("doctor --port", tmp_path / "none")[1]
    path.unlink()
    assert one("restore")["events"] == 1


def test_another_logbooks_backup_completes_nothing(rolltray_home, path, tmp_path):
    fill(rolltray_home, 9)
    plain("backup")
    fill(tmp_path / "other", 3)
    shutil.copy(path_in(tmp_path / "other"), path)
    assert one("restore")["damaged"] is False


def test_a_party_is_played_forward_from_the_backup_or_from_nothing(rolltray_home, path):
    plain("campaign new Reef")
    plain("party add Ada Grit=3")
    plain("backup")
    plain("party edit Ada --ready Grit=1")
    for has_backup in (True, False):
        damage.zero_page(path, damage.pages_of(path, "campaigns")[0])
        plain("restore")
        assert ready("--as Ada") == {"Grit": 1}
        assert (one("status")["campaign"] == "Reef") == has_backup
        shutil.rmtree(rolltray_home / "backups")


def test_a_tray_sends_again_what_the_backup_lacks_and_nothing_is_posted_twice(discord, path):
    with VirtualTray() as tray:
        port = f"--port {tray.url}"
        plain(f"cubes --dice 1,1 {port}")
        plain("backup")
        plain(f"cubes --dice 2,2 {port}")
        plain(f"cubes --dice 3,3 {port}")
        deliver()
        plain("hide 3")  # while the tray is away, so only the laptop knows
        deliver()
        told = max(damage.events_in(path))
        path.write_bytes(b"")
        plain("restore")
        plain("discord", discord.url)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("rolltray.logbook.filing.now", lambda: time.time() + 60)  # a minute on
            plain(f"status {port}")
        deliver()
        plain(f"set private off {port}")
        plain(f"cubes --dice 4,4 {port}")
    deliver()
    log = [(each["total"], each["private"]) for each in rows("log")]
    assert log == [(2, False), (4, False), (6, True), (8, False)]
    assert sorted(damage.events_in(path))[1] > told  # no program has had that cursor
    assert len(discord.messages) == 3


@pytest.mark.parametrize("is_set_again", [True, False])
def test_hiding_a_roll_posted_after_the_backup_deletes_its_post_or_says_so(
    is_set_again, discord, path
):
    with VirtualTray() as tray:
        plain(f"cubes --port {tray.url}")
        plain("backup")
        plain(f"cubes --port {tray.url}")
        deliver()
        path.unlink()
        plain("restore")
        assert one(f"cubes --port {tray.url}")["private"]  # by the restore's pin
    if is_set_again:
        plain("discord", discord.url)
    plain("hide tray:2")
    deliver()
    assert len(discord.messages) == 2 - is_set_again
    assert ("hidden #2 could not be deleted" in plain("discord")) != is_set_again


def test_a_lost_rolls_number_and_post_pass_to_no_other_roll(discord, path):
    plain("status")
    plain("backup")
    plain("cubes")
    deliver()
    path.unlink()
    assert "Missing: 1 event" in plain("restore")
    assert one("cubes")["seq"] == 2


def test_what_was_silenced_or_pinned_since_the_backup_is_not_told(discord, path):
    plain("campaign new Cove")
    plain("backup")
    plain("discord off --campaign Cove")
    plain("set private pinned")
    path.write_bytes(b"")
    said = plain("restore")
    assert ("Discord is now off" in said, "Private is now pinned on" in said) == (True, True)
    assert [one("cubes")["private"] for _ in range(2)] == [True, True]
    plain("set private off")
    assert not one("cubes")["private"]
    deliver()
    assert discord.messages == {}
    assert "A restore turned it off" in plain("discord")


def test_damage_elsewhere_leaves_discord_on_and_rolls_public(discord, path):
    plain("cubes")
    plain("backup")
    change_event(path, 1, b"{", b"[")
    plain("restore")
    plain("cubes --dice 6,6")
    deliver()
    assert "= 12" in list(discord.messages.values())[-1]


@pytest.mark.parametrize("has_backup", [True, False])
@pytest.mark.parametrize("lose", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_the_last_rolls_are_saved_from_the_write_ahead_log(lose, has_backup, rolltray_home, path):
    fill(rolltray_home, 60)
    if has_backup:
        plain("backup")
    log = database.write_ahead_log(path)
    with Logbook():  # as the page has it open
        for line in ("cubes --dice 1,2", "cubes --dice 5,6 --intent climb", "hide 61"):
            plain(line)
        before, left = rows("log")[-3:], log.read_bytes()
    lose(path)
    log.write_bytes(left + left[32:5000])  # with a commit that was never finished
    assert "run: rolltray restore. " in run("cubes")[2]
    plain("restore")
    last = rows("log")[-3:]
    assert (last, len(seqs()) == 63) == (before, has_backup)


def test_a_changed_letter_in_a_note_is_found_by_its_backup(path, tmp_path):
    plain("cubes --intent climb")
    plain("backup")
    query(path, "UPDATE notes SET body = replace(body, 'climb', 'clamb')")
    assert not doctors_word(tmp_path)[0]["fine"]
    plain("restore")
    assert one("log")["notes"] == {"intent": "climb"}


def test_what_was_revoked_since_the_backup_is_not_let_in_again(path):
    with Logbook() as logbook:
        seat = seating.make(logbook, logbook.campaign(), "Dee", None, "join").token
        program = pairing.pair(logbook, "Script", None)[1]
        code = seating.code(logbook, seating.INVITATION)
    plain("backup")
    path.unlink()
    assert "must join again" in plain("restore")
    with Logbook() as logbook:
        assert not seats.with_token(logbook.db, seat)
        assert not pairings.with_token(logbook.db, program)
        assert not seating.is_code(logbook, seating.INVITATION, code)


def test_no_restore_while_the_logbook_is_open_and_no_roll_during_one(
    rolltray_home, path, tmp_path, monkeypatch
):
    monkeypatch.setattr("rolltray.app.backups.restoring._OTHERS_FINISH_S", 0.01)
    plain("cubes")
    plain("backup")
    change_event(path, 1, b"{", b"[")
    with Logbook():
        assert "Stop it" in run("restore")[2]
    with start_services(rolltray_home, str(tmp_path / "none"), False):
        path.write_bytes(b"")
        assert "Stop it" in run("restore")[2]
    lock = locks.claim(rolltray_home / database.RESTORING_LOCK)
    assert "being restored" in run("cubes")[2]
    lock.release()
    plain("restore")
    assert one("cubes")["seq"] == 2
