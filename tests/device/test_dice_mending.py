"""Real dice, corrections, undo and privacy in the tray's Dice mode."""

import pytest

from tests.device.player import (
    dice_mode,
    entries,
    has,
    menu,
    read,
    scrolled,
    send,
    take,
    text,
    total,
    verdict,
)


def key_in(tray, notation):
    dice_mode(tray).ask(f"table.set_next({{'notation': {notation!r}}})")
    return menu(tray.press("MODE"), "KEY IN")


def digit(number):
    return "RIGHT " * (number + 1) if number < 5 else "LEFT " * (10 - number)


def so_far(tray):
    return read(tray.picture, 0, 20)


@pytest.mark.parametrize(
    ("sides", "digits", "face"),
    [(100, "47", 47), (100, "00", 100), (100, "05", 5), (1000, "954", 954), (1000, "000", 1000)],
)
def test_a_large_die_is_keyed_in_by_its_digits(tray, sides, digits, face):
    presses = "".join(digit(int(each)) + "OK " for each in digits)
    assert len(presses.split()) <= 6 * len(digits)
    has(key_in(tray, f"d{sides}").press(presses).event, faces=[face], source="typed")


def test_only_digits_that_make_a_face_are_offered(tray):
    assert text(key_in(tray, "d32").press("LEFT OK LEFT")) == "D32 32"
    assert text(tray.press("BACK RIGHT OK RIGHT RIGHT")) == "D32 04"
    assert text(tray.press("LEFT LEFT LEFT LEFT")) == "D32 09"


def test_the_next_die_is_asked_for_when_one_explodes_or_is_rerolled(tray):
    assert so_far(key_in(tray, "d6!+d12ro1").press("LEFT LEFT OK")) == "6! 5"
    assert so_far(tray.press("RIGHT RIGHT OK RIGHT OK")) == "(1) ?"
    assert tray.ask("table.seq") == 1
    has(tray.press("LEFT ROLL").event, faces=[6, 1, 1, 12], total=19)


def test_back_takes_an_explosion_back_and_then_leaves(tray):
    key_in(tray, "2d6!").press("LEFT OK RIGHT OK BACK LEFT OK")
    has(tray.event, faces=[1, 5])
    assert menu(tray, "KEY IN").press("BACK").ask("table.seq") == 2


def test_with_my_dice_roll_asks_for_fate_dice_by_their_marks(tray):
    menu(dice_mode(tray, "fate"), "SETUP", "MY DICE").press("MODE ROLL")
    has(tray.press("RIGHT OK RIGHT OK LEFT OK RIGHT RIGHT OK").event, faces=[5, 5, 1, 3], total=1)


def test_a_correction_keeps_the_other_faces_when_a_die_now_explodes(tray):
    send(dice_mode(tray), type="roll", notation="2d6!+d100+dF", faces=[5, 2, 73, 6])
    take(tray.press("BACK BACK OK"), "FIX DICE").press("RIGHT OK RIGHT RIGHT OK OK OK OK OK")
    has(tray.event, type="correct", was=[5, 2, 73, 6], faces=[6, 1, 2, 73, 6])
    assert total(tray) == "83"


def test_undo_gives_the_set_up_back_and_redo_the_dice(tray):
    rolled = dice_mode(tray, "d20").press("RIGHT OK OK OK RIGHT ROLL").event
    assert text(tray.press("BACK... OK")) == "UNDONE"
    assert tray.ask("table.next['notation']") == "2d20kh1+1"
    assert menu(tray, "REDO").press("OK").ask("table.standing")[-1] == rolled["seq"]


def test_an_earlier_roll_is_read_in_full_and_set_up_again(tray):
    send(dice_mode(tray), type="roll", notation="4d6kh3 vs 12 str", faces=[3, 1, 4, 5])
    take(tray.press("BACK ROLL BACK BACK LEFT OK"), "DETAILS")
    assert entries(tray) == ["3 (1) 4 5", "=12", "SUCCESS", "STR", "4D6KH3", "VS 12"]
    take(tray.press("BACK OK"), "AGAIN")
    has(tray.press("ROLL").event, notation="4d6kh3", vs=12, label="str")


def test_a_private_roll_shows_nothing_until_the_host_looks(tray):
    menu(dice_mode(tray, "pbta"), "PRIVATE").press("OK")
    start = len(tray.pictures)
    tray.load(6, 6).press("ROLL")
    assert {read(picture) for _, picture in tray.pictures[start:-1]} <= {"? ?"}
    assert scrolled(tray) == "A PRIVATE ROLL. SHIELD THE DISPLAY, THEN OK"
    assert read(tray.picture, 10, top=1) == "LOOK?"
    assert (total(tray.press("OK")), verdict(tray)) == ("12", 0)


def test_a_laptops_private_roll_is_not_set_up_again_for_all_to_see(tray):
    send(dice_mode(tray), type="roll", notation="3d8 poison", private=True).press("OK RIGHT")
    assert tray.ask("table.next['notation']") == "1d20+1"


@pytest.mark.parametrize(("turns", "notation"), [("RIGHT RIGHT", "1d20+5"), ("LEFT " * 3, "1d20")])
def test_a_forgotten_bonus_is_fixed_with_the_same_dice(tray, turns, notation):
    dice_mode(tray).load(12).press("RIGHT RIGHT RIGHT ROLL BACK... RIGHT")
    assert text(take(tray, "FIX MOD")) == "MOD +3"
    has(tray.press(turns + " OK").event, type="correct", notation=notation, faces=[12])
