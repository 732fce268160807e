"""Game commands, `party push` and `pull`, and `doctor`, against the virtual tray."""

import pytest

from rolltray.reports import doctor
from rolltray.tray.virtual import VirtualTray
from tests.support.command_line import one, plain, ready, refused, run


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
    assert "firmware 0.1.0" in out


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
