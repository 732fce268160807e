"""The tray offers only the games that its campaign plays."""

import pytest

from tests.device.player import entries, has, menu, read, send, take, text


def modes(tray):
    return [tray.press("MODE").ask("table.next['game']") for _ in range(4)]


def test_mode_goes_round_the_campaigns_games(tray):
    assert modes(tray) == ["tide", "roll", "cubes", "tide"]
    send(tray, type="play", games=["cubes", "roll"])
    assert modes(tray) == ["roll", "cubes"] * 2
    assert "CONTEST" not in entries(tray.press("OK"))


def test_a_contest_is_played_without_the_game_whose_menu_has_it(tray):
    send(tray, type="play", games=["contest", "tide"])
    assert modes(tray) == ["tide", "contest"] * 2
    has(tray.press("ROLL").event, type="contest")
    assert text(tray.press("BACK RIGHT")) == "SIDES 3"
    assert [text(tray.press("BACK")) for _ in range(2)] == ["SIDES 2", "LAST"]
    assert "BASIC ✗" in entries(menu(tray.press("BACK"), "SETUP"))


def test_a_tray_alone_chooses_its_games_and_keeps_them(power_up):
    tray = menu(power_up(), "SETUP", "GAMES")
    assert entries(tray) == ["2 CLACK ✓", "CONTES ✓", "TIDEPOO ✓", "DICE ✓"]
    assert text(take(tray, "2 CL", "CONT", "TIDE", "DICE")) == "LAST ONE"
    tray = power_up()
    assert read(tray.picture, 0, 16) == "D20"
    assert entries(menu(tray, "SETUP"))[-2:] == ["WIRING 1", "GAMES"]


@pytest.mark.parametrize(
    ("dropped", "game"),
    [(["2 CL"], "contest"), (["2 CL", "CONT"], "tide"), (["2 CL", "CONT", "TIDE"], "roll")],
)
def test_dropping_the_game_whose_menu_is_open_leads_to_the_next_games_set_up(tray, dropped, game):
    take(menu(tray, "SETUP", "GAMES"), *dropped).press("BACK BACK")
    assert tray.ask("journal.faults()") == ""
    assert not text(tray).startswith("SETUP")
    has(tray.press("ROLL").event, type=game)


def test_without_tidepool_there_are_no_pools(tray):
    send(tray, type="play", games=["roll"]).press("MODE")
    assert text(menu(tray, "PARTY", "NEW")) == "ADD P1"
    assert text(tray.press("OK")) == "P1"
    assert tray.ask("[(each.name, each.pools) for each in table.party.characters]") == [["P1", []]]
    assert entries(menu(tray.press("MODE"), "PARTY", "P1")) == ["NAME", "REMOVE"]


def test_holding_mode_names_no_other_game(tray):
    start = len(tray.pictures)
    tray.press("MODE...")
    assert "TIDEPOOL" not in [read(picture) for _, picture in tray.pictures[start:]]
    assert tray.ask("table.next['game']") == "cubes"
