"""Presses against bounce, animation, and flash erases that turn interrupts off."""

import pytest

from tests.device.player import d6s, menu, modifier, seat, text
from tests.standin.rig import PINS, bouncing


@pytest.mark.parametrize("erase_ms", [0, 45, 400])
def test_one_press_is_one_roll_however_long_it_is_held(power_up, erase_ms):
    tray = power_up(erase_ms=erase_ms)
    lengths = [12, 20, 30, 44, 46, 48, 50, 90, 200, *range(396, 412), 700, 805, 3000]
    for count, down_ms in enumerate(lengths, 1):
        tray.order(edges=bouncing("ROLL", count % 2, down_ms), run=down_ms + 1700)
        assert tray.ask("table.seq") == count, down_ms


@pytest.mark.parametrize("down_ms", [100, 500])
def test_bounce_that_an_erase_cuts_in_two_is_still_one_press(tray, down_ms):
    for count, cut_ms in enumerate([*range(6), *range(down_ms, down_ms + 6)], 1):
        tray.order(edges=bouncing("RIGHT", 5, down_ms), exec=f"world.stall(400, {5 + cut_ms})")
        assert modifier(tray.wait(200)) == f"+{count}"


def test_a_tap_that_an_erase_hides_whole_is_not_missed(power_up):
    tray = power_up(erase_ms=400).load(3, 5)
    tray.order(edges=bouncing("ROLL", 1, 60) + bouncing("RIGHT", 150, 60), run=2500)
    assert (modifier(tray), tray.ask("table.seq")) == ("+1", 1)
    assert d6s(tray.pictures[-2][1]) == [3, 5]


def test_taps_hidden_by_one_erase_set_the_roll_up_before_rolling_it(tray):
    edges = bouncing("LEFT", 50, 60) + bouncing("ROLL", 250, 60)
    tray.order(edges=edges, exec="world.stall(400)")
    assert tray.wait(500).event["modifier"] == -1


def test_quick_taps_are_all_counted_in_order_while_the_main_loop_is_busy(tray):
    edges = [edge for n in range(5) for edge in bouncing("RIGHT", 1 + 80 * n, 40)]
    tray.order(edges=edges + bouncing("ROLL", 420, 40), run=500, stride=500)
    assert tray.wait(500).event["modifier"] == 5


@pytest.mark.parametrize("noticed_ms", [0, 20])
@pytest.mark.parametrize("button", ["BACK", "OK", "MODE"])
def test_a_hold_that_ends_while_the_main_loop_is_busy_is_still_a_hold(tray, button, noticed_ms):
    seat(tray, 2).press("ROLL BACK")  # in a party, a tap of OK does not lead to the menu
    held = tray.press(button + "...").picture
    tray.press("MODE").order(edges=bouncing(button, 1, 700), run=noticed_ms)
    tray.order(run=1000, stride=1000)
    assert tray.wait(50).picture == held


def test_a_hold_keeps_its_place_among_the_presses_that_wait(tray):
    edges = bouncing("BACK", 1, 700) + bouncing("OK", 800, 40)
    tray.press("ROLL").order(edges=edges, run=1000, stride=1000)
    assert tray.wait(200).ask("table.undone") == [1]


def test_two_taps_far_apart_make_no_hold_though_an_erase_hid_the_first(tray):
    edges = bouncing("BACK", 5, 30) + bouncing("BACK", 700, 40)
    tray.press("ROLL").order(edges=edges, exec="world.stall(45); world.stall(0, 900)")
    assert text(tray.wait(50)) != "UNDO?"


def test_a_hold_that_wakes_a_busy_tray_does_nothing_else(tray):
    result = tray.press("ROLL").picture
    tray.wait(290_000).wait(20_000).order(edges=bouncing("BACK", 1, 700), run=1000, stride=1000)
    assert tray.wait(50).picture == result


@pytest.mark.parametrize(("button", "rolls", "then"), [("ROLL", 2, None), ("MODE", 1, "TIDEPOOL")])
def test_a_press_in_the_tumble_waits_until_the_result_has_been_seen(tray, button, rolls, then):
    tray.load(2, 6, 1, 1).order(edges=bouncing("ROLL", 1, 40) + bouncing(button, 120, 40), run=150)
    result = tray.picture
    assert d6s(result) == [2, 6]
    assert tray.wait(400).picture == result
    assert tray.wait(800).ask("table.seq") == rolls
    assert text(tray) == then if then else d6s(tray.picture) == [1, 1]


def test_holding_right_runs_the_modifier_up(tray):
    tray.order(edges=bouncing("RIGHT", 1, 1300), run=3000)
    assert modifier(tray) == "+5"


def test_a_button_held_at_power_up_rolls_nothing_when_it_is_let_go(power_up):
    tray = power_up(held=["ROLL"])
    tray.order(edges=[(500 + ms, PINS["ROLL"], 1 - ms % 2) for ms in range(5)], run=1000)
    assert (text(tray), tray.ask("table.seq")) == ("2D6 42%", 0)


@pytest.mark.parametrize("waking", ["ROLL", "MODE", "BACK..."])
def test_the_display_sleeps_and_the_press_that_wakes_it_does_nothing_else(tray, waking):
    result = tray.press("ROLL").picture
    assert tray.wait(290_000).picture == result
    assert "#" not in tray.wait(20_000).picture
    assert [value for _, kind, value in tray.record if kind == "light"][-1] == "00" * 24
    assert (tray.press(waking).picture, tray.ask("table.seq")) == (result, 1)
    assert tray.press("ROLL").ask("table.seq") == 2


@pytest.mark.parametrize("tumble", [True, False])
def test_no_verdict_shows_before_the_event_is_in_flash(power_up, tumble):
    tray = power_up()
    if not tumble:
        menu(tray, "SETUP", "TUMBLE").press("MODE")
    tray.order(exec="flash.hook = lambda operation: world.record('flash', operation[0])")
    start = len(tray.record)
    tray.load(3, 5).press("ROLL")
    words = [(kind, value) for _, kind, value in tray.record[start:]]
    last_write = max(at for at, (kind, _) in enumerate(words) if kind == "flash")
    # The verdict is in the last module, which gets the fourth word of a pulse.
    ticks = [
        at
        for at, (kind, value) in enumerate(words)
        if kind == "words" and value[:2] == "05" and value[-2:] == "3c"
    ]
    assert ticks and min(ticks) > last_write
    assert d6s(power_up().press("BACK").wait(700).picture) == [3, 5]
