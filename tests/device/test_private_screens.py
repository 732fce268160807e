"""Setting up a private roll, and the cover over its result."""

import pytest

from rolltray_core import wire
from tests.device.player import (
    art,
    d4s,
    d6s,
    dice_mode,
    find,
    has,
    menu,
    scrolled,
    seat,
    send,
    take,
    text,
)

COVER = art("""
    ...###..........................
    ..#...#......#....#...#..#.#.##.
    ..#...#......#...#.#.#.#.#.#...#
    .#######.....#...#.#.#.#.##...#.
    .###.###.....#...#.#.#.#.#.#....
    .###.###.....###..#...#..#.#..#.
    .#######........................
    ................................
""")


def mark(tray):
    """What a set-up shows after a second."""
    return text(tray.wait(1100))


def test_a_private_roll_shows_nothing_until_the_host_looks(tray):
    assert text(menu(tray, "PRIVATE", "PRIVATE")) == "2D6 42%"
    assert (mark(tray), text(tray.wait(600))) == ("PRIVATE", "2D6 42%")
    pictures, record = len(tray.pictures), len(tray.record)
    tray.load(6, 5).press("ROLL").wait(1000)
    assert (tray.picture, tray.event["private"]) == (COVER, True)
    assert {face for _, seen in tray.pictures[pictures:] for face in d6s(seen)} == {None}
    assert d6s(tray.press("OK").picture) == [6, 5]
    sent = tray.wait(500).record[record:]
    assert not [value for _, kind, value in sent if kind == "light" and value.strip("0")]
    assert not [value for _, kind, value in sent if kind == "tone" and value in ("2093", "3136")]
    assert d6s(tray.load(1, 2).press("BACK ROLL").picture) == [1, 2]


def test_roll_on_the_cover_does_not_make_a_public_roll(tray):
    menu(tray, "PRIVATE").press("ROLL ROLL")
    assert (tray.event["seq"], mark(tray)) == (1, "PRIVATE")


def test_pinned_marks_every_set_up_and_outlasts_back_and_a_power_cut(power_up):
    tray = menu(power_up(), "PRIVATE", "PINNED")
    assert tray.press("ROLL").picture == COVER
    assert mark(tray.press("BACK RIGHT BACK")) == "PINNED"
    assert mark(menu(tray, "CONTEST")) == "PINNED"
    assert mark(tray.press("MODE")) == "PINNED"
    tray.wait(3000)
    tray = power_up()
    assert tray.press("ROLL").picture == COVER
    menu(tray.press("BACK"), "PRIVATE", "PUBLIC").wait(3000)
    assert "private" not in power_up().press("ROLL").event


@pytest.mark.parametrize(
    "roll",
    [
        {"type": "cubes"},
        {"type": "tide", "pool": "Mind"},
        {"type": "contest", "sides": [{"name": "a"}, {"name": "b"}]},
    ],
)
def test_the_laptops_private_roll_is_covered(tray, roll):
    assert send(tray, **roll, private=True).picture == COVER
    assert tray.press("OK").picture != COVER


def test_the_last_rolls_and_the_undo_question_keep_the_cover(tray):
    tray.apply(type="cubes", faces=[6, 5], private=True)
    assert tray.press("BACK").wait(700).picture == COVER
    assert d6s(tray.press("OK").picture) == [6, 5]
    assert tray.press("BACK...").wait(800).picture == art("""
        ..............###...............
        .............#...#..............
        .............#...#..............
        ............#######.............
        ............###.###.............
        ............###.###.............
        ............#######.............
        ................................
    """)


def test_a_private_choice_follows_a_look_and_is_covered_again_once_left(tray):
    tray.press("MODE LEFT")
    menu(tray, "PRIVATE").load(3, 3, 1).press("ROLL")
    assert d4s(tray.press("OK").picture) == [3, 3, 1]
    assert text(tray.press("OK")) == "RESTORE"
    assert scrolled(tray.press("MODE MODE MODE")) == "PLAYER HAS A CHOICE OPEN. OK: CHOOSE"
    assert tray.press("OK").picture == COVER
    assert text(tray.press("OK")) == "RESTORE"
    assert tray.press("OK").picture == COVER
    has(tray.event, type="choose", private=True)


def test_a_roll_is_hidden_and_shown_from_the_last_rolls(tray):
    seat(tray, 2).load(6, 5).press("ROLL BACK BACK OK")
    assert text(take(tray, "HIDE")) == "HIDDEN"
    has(tray.event, type="hide", of=2)
    assert tray.press("BACK BACK").wait(700).picture == COVER
    assert text(find(tray.press("OK OK"), "SHOW").press("OK")) == "SHOWN"
    assert d6s(tray.press("BACK BACK").wait(700).picture) == [6, 5]


SHIELD = "A PRIVATE ROLL. SHIELD THE DISPLAY, THEN OK"


@pytest.mark.parametrize(
    "roll",
    [
        {"type": "cubes", "npc": "Traitor", "modifier": 3},
        {"type": "contest", "sides": [{"name": "Traitor"}, {"name": "Bo"}]},
        {"type": "roll", "npc": "Traitor", "notation": "3d8 poison"},
        {"type": "tide", "pool": "Mind", "faces": [3, 1, 2]},
    ],
)
def test_nothing_of_a_private_roll_scrolls_or_is_named_before_a_look(tray, roll):
    assert scrolled(send(tray, **roll, private=True)) == SHIELD
    assert text(tray.press("BACK BACK")) == "LAST"
    assert scrolled(tray) == SHIELD
    assert scrolled(tray.press("BACK...")) == "OK: UNDO. RIGHT: FIX IT INSTEAD. BACK: KEEP IT"
    assert tray.press("RIGHT").picture == COVER


def test_the_rematch_of_a_private_contest_is_private(tray):
    menu(menu(tray, "PRIVATE", "PRIVATE"), "CONTEST").press("ROLL OK ROLL")
    has(tray.event, type="contest", seq=2, private=True)
    assert tray.picture == COVER


def test_roll_at_a_private_choice_does_not_uncover_it(tray):
    menu(tray.press("MODE LEFT"), "PRIVATE").load(3, 3, 1).press("ROLL OK ROLL")
    assert text(tray) == "CHOOSE!"
    assert tray.press("OK").picture == COVER


def test_a_private_set_up_scrolls_only_that_it_is_private(tray):
    setup = {"game": "roll", "notation": "3d8 poison", "npc": "Traitor", "private": True}
    dice_mode(tray).ask(f"table.set_next({setup!r})")
    assert scrolled(tray.press("OK... MODE")) == "PRIVATE: COVER THE NEXT ROLL'S RESULT"


GAMES = {"cubes": "", "tide": "MODE", "roll": "MODE MODE"}


@pytest.mark.parametrize("game", GAMES)
def test_a_private_roll_that_is_undone_is_rolled_again_in_private(tray, game):
    menu(tray.press(GAMES[game]), "PRIVATE", "PRIVATE").press("ROLL BACK... OK BACK ROLL")
    has(tray.event, type=game, seq=3, private=True)


@pytest.mark.parametrize("again", ["OK ROLL", "ROLL ROLL"])
@pytest.mark.parametrize("game", GAMES)
def test_rolling_again_from_a_private_result_is_private(tray, game, again):
    faces = [3, 1] if game != "roll" else [3]
    menu(tray.press(GAMES[game]), "PRIVATE").load(*faces).press("ROLL " + again)
    has(tray.event, type=game, seq=2, private=True)
    assert tray.picture == COVER


def test_a_private_roll_of_dice_stays_private_when_it_is_changed_or_set_up_again(tray):
    menu(dice_mode(tray), "PRIVATE").press("RIGHT ROLL OK RIGHT ROLL")
    has(tray.event, seq=3, private=True)
    take(tray.press("BACK BACK OK OK"), "AGAIN").press("ROLL")
    has(tray.event, seq=4, private=True)


def test_passing_the_tray_on_from_a_private_result_leaves_the_next_roll_public(tray):
    menu(seat(tray, 2), "PRIVATE").press("ROLL OK RIGHT ROLL")
    has(tray.event, character="P2", private=None)


def test_a_look_says_how_to_end_it(tray):
    menu(tray, "PRIVATE").load(6, 5).press("ROLL OK")
    assert scrolled(tray).startswith("BACK HIDES THIS. PLAYER: 6+5=11 SUCCESS.")
    assert text(tray.press("BACK")) == "2D6 42%"


@pytest.mark.parametrize("look", ["OK", "OK OK", "BACK BACK OK", "BACK... RIGHT OK OK"])
def test_a_look_at_a_result_a_choice_or_an_earlier_roll_ends_by_itself(tray, look):
    menu(tray.press("MODE LEFT"), "PRIVATE").load(3, 3, 1).press("ROLL")
    seen = tray.press(look).picture
    assert seen != COVER
    assert tray.wait(16000).picture == COVER


def test_one_private_roll_outlasts_a_power_cut_and_is_then_used_up(power_up):
    menu(power_up(), "PRIVATE", "PRIVATE")
    tray = power_up()
    assert tray.press("ROLL").wait(1000).picture == COVER
    tray.wait(3000)
    assert "private" not in power_up().press("ROLL").event


@pytest.mark.parametrize("privacy", [True, "pinned"])
def test_a_laptops_secret_outlasts_a_power_cut_that_comes_at_once(power_up, privacy):
    tray = power_up()
    table, boot = tray.ask("table.id, journal.boot")
    fields = {"private": privacy}
    tray.send(
        wire.encode(
            {"op": "setup", "n": 1, "table": table, "boot": boot, "id": "a", "setup": fields}
        )
    )
    assert tray.wait(100).ask("table.next['private']") == privacy
    assert power_up().press("ROLL").event["private"]


def test_a_pin_outlasts_a_power_cut_that_follows_an_undo(power_up):
    menu(power_up(), "PRIVATE", "PINNED").press("RIGHT ROLL BACK... OK").wait(3000)
    assert power_up().ask("table.next['private']") == "pinned"


def test_a_pin_is_in_flash_before_a_laptop_can_hear_of_it(power_up):
    tray = menu(power_up(), "PRIVATE", "PINNED")
    tray.send(wire.encode({"op": "hello", "n": 1}))
    tray.wait(100)
    assert power_up().ask("table.next['private']") == "pinned"
