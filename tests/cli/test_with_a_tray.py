"""Game commands, `party push` and `pull`, and `doctor`, against the virtual tray."""

import pytest

from rolltray.reports import doctor
from rolltray.tray.virtual import VirtualTray
from tests.support.command_line import one, plain, ready, refused, rows, run


@pytest.fixture
def port():
    with VirtualTray() as tray:
        yield f"--port {tray.url}"


def names(options=""):
    return [character["name"] for character in one(f"status {options}")["characters"]]


def test_every_game_command_works_on_the_trays_table(port):
    lines = [
        "party add Zoë --rolled",
        "party edit zoë Mind=4 --colour mind=red",
        "cubes --dice 6,6 --bank-for zoë --intent climb",
        "contest zoë:1,1 orc --use-aid zoë",
        "tide mind --dice 1,1",
        "correct 5 3,3",
        "choose waive",
        "set rests_per_day 2",
        "rest hands",
        "sleep --all",
        "undo",
        "party remove zoë",
    ]
    results = [one(f"{line} {port}") for line in lines]
    assert [(row["keeper"], row["seq"]) for row in results] == [("tray", n) for n in range(1, 13)]
    assert (results[2]["notes"], ready(port)["Mind"]) == ({"intent": "climb"}, 3)
    assert "Hands, Heart, Mind" in refused(f"tide luck {port}")
    assert one("status")["seq"] == 0


def test_push_and_pull_show_what_they_replace_and_can_be_undone(port):
    plain("party add Ada")
    out = plain(f"party push {port}")
    assert "The tray's party, to be replaced:\n  Player: Hands 2/2, Heart 3/3, Mind 4/4\nThe" in out
    assert names(port) == ["Player", "Ada"]
    plain(f"tide Mind --dice 3,1,1 {port}")
    plain(f"party pull {port}")
    assert ready("--as Player")["Mind"] == 3
    plain("undo")
    assert ready("--as Player")["Mind"] == 4


def test_a_side_that_was_played_is_replaced_only_when_confirmed(port):
    plain(f"party add Bo {port}")
    assert "--yes" in refused(f"party push {port}")
    assert names(port) == ["Player", "Bo"]
    plain(f"party push --yes {port}")
    assert names(port) == ["Player"]
    plain("tide Mind --dice 1")
    assert "Player has a choice open" in refused(f"party push {port}")


def test_doctor_finds_a_sound_tray(port):
    out = plain(f"doctor {port}")
    assert "is sound" in out
    assert "firmware 0.2.0" in out


@pytest.mark.parametrize(("app", "way"), [("0.10.0", "rolltray flash"), ("0.0.9", "Upgrade")])
def test_doctor_compares_the_firmware_with_the_app(port, monkeypatch, app, way):
    monkeypatch.setattr(doctor, "VERSION", app)
    status, out, _ = run(f"doctor {port}")
    assert (status, way in out) == (1, True)


def test_doctor_goes_on_past_a_damaged_logbook(rolltray_home, tmp_path):
    rolltray_home.mkdir()
    (rolltray_home / "logbook.sqlite3").write_bytes(b"junk" * 999)
    status, out, _ = run("doctor --port", tmp_path / "ttyGone")
    assert (status, "damaged" in out, "no tray on" in out) == (1, True, True)


def test_a_roll_is_found_though_another_table_has_its_number(port):
    plain("cubes --dice 1,2")
    plain(f"cubes --dice 6,6 --private {port}")
    assert "tray:1 (Player, " in refused("reveal 1")
    assert "laptop:1 (Player, " in refused("hide 1")
    assert "1 + 2 = 3" in plain("hide", "laptop #1")
    assert "6 + 6 = 12" in plain("reveal tray:1")
    first, second = (row for row in rows("log") if row["type"] == "cubes")
    assert (first["private"], second["private"]) == (True, False)
    assert "6 + 6 = 12" in plain(f"hide {second['table'][:4]}:1")
    assert "no event tray:9" in refused("hide tray:9")
    assert one("correct 1 2,2")["was"] == [1, 2]  # the only #1 that can be reached


def test_an_event_says_which_tables_event_it_is_about(port):
    plain("cubes --dice 1,2")
    plain(f"tide Mind --dice 3,3 {port}")
    plain(f"choose waive {port}")
    plain(f"correct tray:1 4,4 {port}")
    plain(f"undo {port}")
    plain(f"hide laptop:1 {port}")
    plain("hide tray:1")
    log = plain("log")
    for words in (
        "laptop #1  [private] Player rolls 2d6",
        "chooses waive for tray #1",
        "Correction of tray #1",
        "The correction tray #3 is undone",
        "tray #5  [private] The roll #1 is made private",
        "The roll tray #1 is made private",
    ):
        assert words in log


def test_as_picks_among_rolls_of_one_number(port):
    plain(f"party add Ada {port}")
    plain(f"cubes --as Ada {port}")
    plain("cubes --as Player")
    assert [row["seq"] for row in rows("log") if row["type"] == "cubes"] == [2, 2]
    assert "Ada rolls" in plain("hide 2 --as Ada")


def test_a_look_at_another_campaign_leaves_the_tray_and_a_roll_there_says_that_it_moves(port):
    table = one(f"cubes {port}")["table"]
    assert one(f"status --campaign Reef {port}")["keeper"] == "laptop"
    assert one(f"status {port}")["table"] == table
    assert "The tray now carries Reef" in run(f"cubes --campaign Reef {port}")[2]
    assert one(f"status --campaign Reef {port}")["keeper"] == "tray"
    assert "Reeef is a new campaign" in run("cubes --campaign Reeef")[2]


def test_privacy_that_the_tray_has_not_heard_of_is_pointed_out(port):
    assert not run("set private on")[2]
    assert not run(f"set private on {port}")[2]
    assert "The tray is not connected" in run("set private on")[2]
