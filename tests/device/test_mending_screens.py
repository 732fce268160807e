"""Redo, undoing an older roll, giving a roll to another character, and judging a tie again."""

from tests.device.player import (
    art,
    d6s,
    entries,
    has,
    menu,
    modifier,
    ready,
    scrolled,
    seat,
    take,
    text,
)


def test_redo_is_in_the_menu_only_after_an_undo(tray):
    tray.load(3, 5).press("RIGHT ROLL BACK OK")
    assert "REDO" not in entries(tray)
    assert modifier(tray.press("BACK... OK BACK")) == "+1"
    assert text(menu(tray, "REDO")) == "REDO?"
    assert d6s(tray.wait(800).picture) == [3, 5]
    assert text(tray.press("OK")) == "REDONE"
    assert (tray.ask("table.standing"), text(tray.press("BACK"))) == ([1], "2D6 42%")


def test_an_undo_from_the_menu_gives_back_a_tidepool_set_up(tray):
    tray.press("MODE LEFT")
    tray.load(3, 1, 2).press("OK RIGHT ROLL OK")
    menu(tray, "UNDO").press("OK")
    has(tray.ask("table.next"), pool="Mind", cost="Hands")


def test_an_older_roll_can_be_undone_if_nothing_rests_on_it(tray):
    seat(tray, 2)
    for name in ("P1", "P1", "P2"):
        tray.apply(type="tide", character=name, pool="Mind", faces=[3, 1, 1])
    assert entries(tray.press("BACK LEFT LEFT OK")) == ["FIX DICE", "FIX POOL", "GIVE TO", "HIDE"]
    take(tray.press("BACK RIGHT OK"), "UNDO", "UNDO?")
    has(tray.event, type="undo", of=3, alone=True)
    assert (ready(tray, "P1"), ready(tray, "P2")) == ("233", "233")


def test_a_roll_is_given_to_another_character(tray):
    seat(tray, 3).apply(type="tide", pool="Mind", faces=[3, 1, 1])
    assert take(tray.press("BACK OK"), "GIVE TO").picture == art("""
        ###..#...................##..###
        .#..#.#..................#.#...#
        .#..#.#..................##..###
        .#..#.#..................#...#..
        .#...#...................#...###
        ................................
        ...............#................
        .............#.#.#..............
    """)
    has(tray.press("RIGHT OK").event, character="P3", faces=[3, 1, 1], amended={"roller": "P1"})
    assert (ready(tray, "P1"), ready(tray, "P3")) == ("234", "233")


def test_a_lone_character_has_nobody_to_give_a_roll_to(tray):
    assert entries(tray.press("ROLL BACK BACK OK")) == ["FIX DICE", "FIX MOD", "HIDE", "UNDO"]


def test_a_contests_side_is_given_away_and_its_tie_is_judged_again(tray):
    menu(tray, "CONTEST").load(3, 4, 1, 2).press("ROLL BACK BACK OK")
    take(tray, "GIVE TO", "SIDE B", "TO")
    assert [side["name"] for side in tray.event["sides"]] == ["Side A", "Player"]
    take(tray.press("BACK BACK OK"), "TIE", "TIE RISK")
    assert [side["outcome"] for side in tray.event["sides"]] == ["risk", "worse"]
    assert scrolled(tray).startswith("SIDE A: 3+4=7 SUFFERS THE RISK.")


def test_a_wrong_modifier_is_fixed_and_the_dice_stay(tray):
    menu(tray.press("LEFT"), "ALLY", "ALLY +3").load(2, 3).press("ROLL BACK... RIGHT")
    assert text(take(tray, "FIX MOD")) == "MOD +2"
    has(tray.press("RIGHT OK").event, type="correct", faces=[2, 3], modifier=3, outcome="success")


def test_a_wrong_pool_is_fixed_and_the_dice_stay(tray):
    tray.load(3, 1, 1).press("MODE RIGHT ROLL BACK... RIGHT")
    has(take(tray, "FIX POOL", "TO MIND").event, type="correct", pool="Mind", faces=[3, 1, 1])
    assert ready(tray) == "233"


def test_after_a_choice_the_undo_question_still_leads_to_fixing_its_roll(tray):
    has(tray.load(1, 2).press("MODE ROLL OK OK").event, choice="accept")
    assert scrolled(tray.press("BACK...")) == "OK: UNDO. RIGHT: FIX ITS ROLL. BACK: KEEP IT"
    assert text(tray.press("RIGHT")) == "FIX DICE"
    has(take(tray, "FIX POOL", "TO HEART").event, type="correct", of=1, pool="Heart")


def test_the_undo_question_says_when_there_is_no_roll_to_fix_and_then_asks_again(tray):
    tray.apply(type="edit", name="Ada")
    assert text(tray.press("BACK... RIGHT")) == "NO FIX"
    assert (text(tray.press("OK")), tray.ask("table.seq")) == ("UNDO?", 1)
    assert scrolled(tray) == "OK: UNDO. BACK: KEEP IT"
