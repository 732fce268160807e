"""Setting up rolls of Dice on the tray, and what their results look like."""

import pytest

from rolltray.parse import system_files
from tests.device.player import (
    TALL,
    art,
    dice_mode,
    has,
    read,
    scrolled,
    send,
    text,
    total,
    verdict,
)

ADA = {"name": "Ada", "rolls": [["sword", "1d8+3"], ["stealth", "1d20+5 vs 15 # quietly"]]}


def notation(tray):
    return tray.ask("table.plan()['notation']")


def step_to(tray, word):
    for _ in range(9):
        if text(tray.press("OK")).startswith(word):
            return tray
    raise AssertionError(f"no step shows {word}")


def steps(tray):
    seen = []
    while text(tray.press("OK")) != "KEY IN":
        seen.append(text(tray))
        assert len(seen) < 10
    return seen


def test_mode_reaches_a_d20_whose_total_is_big(tray):
    assert read(tray.press("MODE MODE RIGHT RIGHT").picture, 0, 16) == "D20"
    assert tray.load(15).press("ROLL").picture == art("""
        .#..###.........##.#####........
        ##..#..........###....##........
        .#..###.......####....##........
        .#....#.........##...##.........
        ###.###.........##..##..........
        ................##..##..........
        #######.........##..##..........
        ................................
    """)
    has(tray.event, type="roll", notation="1d20+2", faces=[15], total=17, source="rolled")


@pytest.mark.parametrize(
    ("system", "presses", "faces", "made", "outcome"),
    [
        ("d20", "RIGHT OK OK OK OK RIGHT", [9], "1d20+1", "success"),
        ("pbta", "LEFT", [4, 4], "2d6-1", "weak hit"),
        ("blades", "RIGHT RIGHT", [6, 2, 6], "3d6kh1", "critical"),
        ("blades", "LEFT LEFT", [6, 3], "2d6kl1", "failure"),
        ("blades", "LEFT RIGHT", [4], "1d6kh1", "partial"),
        ("fate", "RIGHT RIGHT OK OK OK RIGHT", [5, 6, 3, 1], "4dF+2", "style"),
        ("percentile", "RIGHT LEFT OK RIGHT RIGHT", [43], "1d100", "failure"),
        ("percentile", "RIGHT LEFT OK RIGHT RIGHT", [42], "1d100", "success"),
        ("pool", "RIGHT OK RIGHT RIGHT OK LEFT OK OK RIGHT", [7, 6], "2d10>=7", "success"),
    ],
)
def test_each_system_starts_on_its_roll_and_its_number(tray, system, presses, faces, made, outcome):
    dice_mode(tray, system).press(presses).load(*faces).press("ROLL")
    has(tray.event, notation=made, faces=faces, system=system, outcome=outcome)
    first = tray.event
    has(tray.load(*faces).press("ROLL").event, seq=first["seq"] + 1, notation=made, outcome=outcome)


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("d20", ["MOD +0", "SAVED?", "DIE D20", "DICE 1", "NO ADV", "VS -"]),
        ("pbta", ["MOD +0", "SAVED?", "DIE D6", "DICE 2", "NO ADV"]),
        ("blades", ["DICE 1", "SAVED?", "DIE D6"]),
        ("fate", ["MOD +0", "SAVED?", "DIE FATE", "DICE 4", "VS -"]),
        ("percentile", ["VS -", "VS -", "SAVED?", "DIE D100", "DICE 1", "NO ADV"]),
        ("pool", ["DICE 1", "SAVED?", "DIE D6", "HIT 5+", "MOD +0", "VS -"]),
    ],
)
def test_only_the_steps_that_suit_a_system_are_offered(tray, system, expected):
    assert steps(dice_mode(tray, system, [ADA, {"name": "Bo"}])) == expected


@pytest.mark.parametrize(("last", "way_back"), [("1d20+2", ""), ("2d6+3 # axe", "BACK")])
@pytest.mark.parametrize("modifier", [-4, 1, 12])
def test_a_d20_with_any_modifier_takes_three_presses_at_most(tray, last, way_back, modifier):
    """From the last result, with ROLL counted, and a button that is held as one press."""
    send(dice_mode(tray, "d20"), type="roll", notation=last).press(way_back)
    steps = modifier - (0 if way_back else 2)
    tray.hold("RIGHT" if steps > 0 else "LEFT", 100 if abs(steps) == 1 else 300 + 200 * abs(steps))
    has(tray.press("ROLL").event, notation=f"1d20{modifier:+}")


def test_the_die_goes_round_the_usual_shapes_and_keeps_the_modifier(tray):
    step_to(dice_mode(tray).press("RIGHT"), "DIE")
    seen = [notation(tray.press("RIGHT")) for _ in range(8)]
    assert seen == [f"{dice}+1" for dice in "1d100 4dF 1d4 1d6 1d8 1d10 1d12 1d20".split()]  # noqa: SIM905


@pytest.mark.parametrize(
    ("system", "key", "made"),
    [
        ("d20", "RIGHT", "2d20kh1"),
        ("d20", "LEFT", "2d20kl1"),
        ("pbta", "RIGHT", "3d6kh2"),
        ("percentile", "RIGHT", "2d100kl1"),
    ],
)
def test_advantage_is_one_more_die_and_the_system_still_judges_it(tray, system, key, made):
    step_to(dice_mode(tray, system), "NO ADV").press(key)
    assert text(tray) == ("ADV" if key == "RIGHT" else "DIS")
    has(tray.press("ROLL").event, notation=made, system=system)


def test_a_saved_roll_has_its_name_its_target_and_may_be_changed(tray):
    step_to(dice_mode(tray, "d20", [ADA]), "SAVED?")
    assert [text(tray.press("RIGHT")) for _ in range(2)] == ["SWORD", "STEALTH"]
    step_to(tray, "NO ADV").press("RIGHT BACK BACK BACK BACK RIGHT")
    assert scrolled(tray).startswith("ADA: STEALTH QUIETLY ADVANTAGE D20+6 VS 15.")
    has(tray.press("ROLL").event, notation="2d20kh1+6", label="stealth quietly", vs=15)


def test_a_saved_roll_that_cannot_be_read_is_passed_over(tray):
    dice_mode(tray, None, [{"name": "Ada", "rolls": [["odd", "d"], ["axe", "2d6"]]}])
    assert text(tray.press("OK RIGHT")) == "AXE"


def test_another_roller_makes_the_same_check_but_not_the_same_saved_roll(tray):
    step_to(dice_mode(tray, "d20", [ADA, {"name": "Bo"}]), "VS").press("RIGHT ROLL RIGHT ROLL")
    has(tray.event, character="Bo", vs=10)
    tray.press("LEFT OK OK RIGHT ROLL RIGHT ROLL")
    has(tray.event, character="Bo", notation="1d20", label=None)


def test_a_target_can_be_taken_away_and_back_clears_it_all(tray):
    step_to(dice_mode(tray, "pool").press("RIGHT"), "VS")
    assert [text(tray.press(key)) for key in ("RIGHT", "LEFT")] == ["VS 1", "VS -"]
    assert notation(tray.press("BACK BACK BACK BACK")) == "2d6>=5"
    assert notation(tray.press("BACK")) == "1d6>=5"
    assert text(tray.press("BACK")) == "NO ROLLS"


def test_plain_dice_are_added_up_where_the_system_would_judge_them(tray):
    dice_mode(tray, "blades").press("RIGHT OK... RIGHT OK").load(6, 6).press("ROLL")
    has(tray.event, notation="2d6", total=12, system=None)
    has(tray.press("RIGHT ROLL").event, notation="2d6+1", system=None)


def test_a_roll_from_the_laptop_shows_in_full_and_is_made(tray):
    setup = {"notation": "(2d6!+1d8ro1)*2 fire", "system": system_files.chosen("d20"), "npc": "Orc"}
    dice_mode(tray).ask(f"table.set_next({setup!r})")
    assert scrolled(tray.press("MODE")).startswith("ORC: FIRE (2D6!+1D8RO1)*2.")
    tray.load(6, 1, 2, 1, 5).press("ROLL")
    has(tray.event, total=28, label="fire", character="Orc", system="d20")
    assert scrolled(tray).startswith("ORC: (2D6!+1D8RO1)*2=28. DICE 6! 1 2 (1) 5.")
    has(tray.press("ROLL").event, notation="(2d6!+1d8ro1)*2", character="Orc", system="d20")


def test_roll_does_not_repeat_what_someone_else_rolled_from_a_laptop(tray):
    dice_mode(tray, None, [ADA, {"name": "Bo"}])
    seq = send(tray, type="roll", notation="3d8", character="Bo").event["seq"]
    assert tray.press("ROLL").event["seq"] == seq
    has(tray.press("ROLL").event, character="Ada", notation="1d20")


@pytest.mark.parametrize(
    ("system", "roll", "faces", "shown", "pixels", "then"),
    [
        ("d20", "1d20 vs 25", [20], "20", 2, "1D20=20 FAILURE, NATURAL 20."),
        ("d20", "1d20+9 vs 5", [1], "10", 8, "1D20+9=10 SUCCESS, NATURAL 1. DICE 1."),
        ("d20", "2d20kh1+5", [17, 4], "22", 0, "ADVANTAGE D20+5=22. DICE 17 (4)."),
        ("d20", "2d20kl1", [17, 4], "4", 0, "DISADVANTAGE D20=4. DICE (17) 4."),
        ("pbta", "2d6", [3, 4], "7", 6, "2D6=7 WEAK HIT. DICE 3 4."),
        ("blades", "3d6", [6, 6, 1], "6", 8, "3D6KH1=6 CRITICAL. DICE 6 6 (1)."),
        ("fate", "4dF+1 vs 0", [5, 6, 3, 4], "+3", 8, "4DF+1=+3 SUCCESS WITH STYLE. DICE + + 0 0."),
    ],
)
def test_a_result_has_its_total_its_light_and_its_words(
    tray, system, roll, faces, shown, pixels, then
):
    send(dice_mode(tray, system), type="roll", notation=roll, faces=faces)
    assert (total(tray), verdict(tray)) == (shown, pixels)
    assert scrolled(tray) == f"PLAYER: {then} WRONG? HOLD BACK"


def test_a_long_total_gets_narrow_digits_and_then_scrolls(tray):
    send(dice_mode(tray), type="roll", notation="1d6*1000000+234567", faces=[1])
    assert read(tray.picture, letters=TALL) == "1234567"
    send(tray, type="roll", notation="1d6-123456790", faces=[1])
    assert read(tray.picture, letters=TALL) == "-123_"
    assert "=-123456789." in scrolled(tray)


def test_every_one_of_many_dice_is_shown_and_the_total_comes_back(tray):
    faces = list(range(10, 30))
    send(dice_mode(tray), type="roll", notation="20d100", faces=faces)
    shown = tray.picture
    assert f"DICE {' '.join(map(str, faces))}." in scrolled(tray)
    assert tray.picture == shown
