"""A game that is only registered in the core is played on screens made from its rules."""

import pytest

from rolltray_core import wire
from tests.device.player import art, has, menu, read, seat, take, text
from tests.support.interpreter import ROOT

REGISTER = f"""
import sys
from rolltray_core import games
sys.path.append({str(ROOT / "tests/toy")!r})
games.register("coin", "coin_rules")
"""
HEADS = art("""
    ###.............................
    #.#..#.#.###..#..##...##.......#
    ###..#.#.#...#.#.#.#.#........##
    #.#..###.##..###.#.#..#...#..##.
    ###..#.#.#...#.#.#.#...#..####..
    .....#.#.###.#.#.##..##....##...
    ###.............................
    ................................
""")


@pytest.fixture
def coin(tray):
    tray.order(exec=REGISTER)
    return tray.press("MODE MODE MODE")


def verdict(tray):
    return read(tray.picture, 0, 4), read(tray.picture, 4, 25, top=1)


def light(tray):
    return [value for _, kind, value in tray.record if kind == "light"][-1]


def test_mode_reaches_it_after_the_built_in_games(coin):
    assert text(coin) == "COIN 50%"
    assert text(coin.press("MODE")) == "2D6 42%"


def test_roll_shows_the_die_the_outcome_and_its_tone(coin):
    assert coin.load(8).press("ROLL").picture == HEADS
    has(coin.event, type="coin", faces=[8], outcome="heads", source="rolled", character="Player")
    good = light(coin)
    assert verdict(coin.load(3).press("ROLL")) == ("3", "TAILS")
    assert light(coin) != good


def test_its_odds_are_in_the_menu(coin):
    assert text(coin.press("OK")) == "ODDS 50%"
    assert [text(coin.press(key)) for key in ("OK", "RIGHT")] == ["HEADS 50%", "TAILS 50%"]


def test_a_real_die_is_keyed_in(coin):
    assert menu(coin, "KEY IN").press("LEFT OK").picture == HEADS
    has(coin.event, faces=[8], source="typed")


def test_a_roll_is_found_among_the_last_and_corrected(coin):
    coin.load(8).press("ROLL BACK BACK")
    assert text(coin) == "LAST"
    assert coin.wait(700).picture == HEADS
    take(coin.press("OK"), "FIX DICE").press("RIGHT OK")
    assert verdict(coin) == ("1", "TAILS")
    has(coin.event, type="correct", game="coin", was=[8], faces=[1])


def test_left_and_right_change_the_roller(tray):
    seat(tray, 2).order(exec=REGISTER)
    assert text(tray.press("MODE MODE MODE RIGHT")) == "COIN P2"
    has(tray.press("ROLL").event, type="coin", character="P2")


def test_a_face_may_have_two_digits(coin):
    coin.order(exec="games.get('coin').DIE = 20")
    menu(coin, "KEY IN").press("LEFT")
    assert read(coin.picture, 0, 8) == "20"
    assert read(coin.press("LEFT OK").picture, 0, 8) == "19"
    has(coin.event, faces=[19], outcome="tails")


def test_dice_that_do_not_fit_scroll_while_keyed_and_end_in_a_plus(coin):
    coin.order(exec="rules = games.get('coin'); rules.DIE = 20")
    coin.order(exec="rules.dice = lambda plan: [rules.Need('', 20, 5, 5)]")
    menu(coin, "KEY IN").press("LEFT OK " * 4 + "LEFT LEFT")
    assert text(coin) == "20 20 19"
    coin.press("OK")
    assert (read(coin.picture, 0, 17), read(coin.picture, 17, 25, top=1)) == ("20 20", "+")
    assert len(coin.press("ROLL").event["faces"]) == 5


def test_hello_lists_the_games(coin):
    coin.send(wire.encode({"op": "hello", "n": 1}))
    hello = wire.decode(coin.wait(100).serial.splitlines()[-1])
    abilities = ["private", "mend", "traits", "handover", "complete", "games"]
    has(hello, op="tray", games=["cubes", "contest", "tide", "roll", "coin"], abilities=abilities)
