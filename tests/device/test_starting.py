"""Where play goes on after a power cut."""

import pytest

from tests.device.player import find, has, menu, seat, text


@pytest.mark.parametrize(("way", "game"), [("MODE RIGHT", "tide"), ("MODE MODE RIGHT", "roll")])
def test_the_tray_starts_on_the_game_and_the_roller_that_it_was_left_on(power_up, way, game):
    shown = seat(power_up(), 3).press(way)
    picture = shown.picture
    shown.wait(3000)
    tray = power_up()
    assert (tray.picture, tray.ask("table.next")) == (picture, {"character": "P2", "game": game})


def test_a_contest_that_was_on_show_can_be_rolled_after_a_power_cut(power_up):
    menu(power_up(), "CONTEST").wait(3000)
    has(power_up().press("ROLL").event, type="contest")


def test_a_secret_that_was_set_up_stays_with_its_game_and_its_roller(power_up):
    menu(seat(power_up(), 2), "PRIVATE", "PRIVATE").press("MODE MODE RIGHT").wait(3000)
    has(power_up().press("ROLL").event, type="roll", character="P2", private=True)


def test_a_game_and_a_roller_that_have_gone_give_way_to_the_first(power_up):
    tray = seat(power_up(), 3).press("MODE MODE LEFT").wait(3000)
    tray.apply(type="remove", character="P3")
    tray.apply(type="play", games=["tide"])
    assert power_up().ask("table.next") == {"character": "P1", "game": "tide"}


def test_a_setting_that_is_only_being_tried_is_not_saved_with_the_game(power_up):
    find(menu(power_up().press("MODE"), "SETUP", "BRIGHT"), "BRIGHT 8").wait(3000)
    assert power_up().chain.intensity == 2


def test_a_game_that_keeps_failing_is_left_for_the_first(power_up):
    power_up().press("MODE").wait(3000)
    tray = power_up()
    tray.order(exec="from rolltray_device.ui.games import tide; tide.menu = None")
    for _ in range(2):
        assert text(tray.press("OK...").wait(2000)) == "ERROR"
        tray.press("OK")
    assert text(tray) == "2D6 42%"
