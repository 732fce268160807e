"""Mending a slip from the command line, without costing anyone their later rolls."""

import pytest

from tests.support.command_line import one, plain, ready, refused, rows

FULL = {"Hands": 2, "Heart": 3, "Mind": 4}


@pytest.fixture(autouse=True)
def _party():
    """Two events, so the first roll is #3."""
    plain("party edit --name Ada")
    plain("party add Bo")


def test_one_roll_is_undone_alone_and_put_back():
    plain("tide Mind --dice 1,1,3")
    plain("tide Heart --dice 2,2,4 --as Bo")
    assert "It was: Ada rolls Mind" in plain("undo 3")
    assert (ready("--as Ada"), ready("--as Bo")["Heart"]) == (FULL, 2)
    assert "It is: Ada rolls Mind: 1, 1, 3" in plain("redo")
    assert ready("--as Ada")["Mind"] == 3
    assert "nothing to redo" in refused("redo")


def test_an_undo_names_what_rests_on_the_event():
    plain("scene rain=-1")
    plain("cubes --scene rain")
    assert "#4" in refused("undo 3")


def test_a_roll_goes_to_who_really_rolled():
    plain("tide Mind --dice 1,1,3")
    out = plain("correct 3 --roller bo")
    assert "It was Ada's roll." in out
    assert "The faces were" not in out
    assert (ready("--as Ada"), ready("--as Bo")["Mind"]) == (FULL, 3)


def test_the_pool_and_the_cost_are_corrected():
    plain("tide Mind --dice 1,1,3 --cost Hands")
    assert "The pool was Mind." in plain("correct 3 --pool heart")
    assert ready("--as Ada") == {"Hands": 1, "Heart": 2, "Mind": 4}
    assert "The cost was one Hands die." in plain("correct 3 --cost mind")
    plain("correct 3 --cost none")
    assert ready("--as Ada") == {"Hands": 2, "Heart": 2, "Mind": 4}


def test_the_history_marks_what_a_correction_replaced():
    plain("cubes --dice 4,4 --mod -1")
    plain("correct 3 --mod +1")
    _day, roll, correction = plain("log --last 2").splitlines()
    assert "#3  [replaced] Ada rolls" in roll
    assert "[replaced]" not in correction
    assert correction.endswith("4 + 4 + 1 = 9 -> Success. The modifier was -1.")
    plain("undo")
    assert "[replaced]" not in plain("log")


def test_a_referee_picks_the_deadlock_rule_after_seeing_the_dice():
    plain("contest elf:3,3 orc:1,1")
    assert [side["outcome"] for side in one("correct 3 --deadlock Risk")["sides"]] == [
        "risk",
        "worse",
    ]


def test_one_side_of_a_contest_is_corrected():
    plain("contest Ada:3,4 orc:1,1")
    assert "Name the side" in refused("correct 3 --mod 1")
    side = one("correct 3 --side ADA --roller bo --mod 1")["sides"][0]
    assert (side["name"], side["total"], side["outcome"]) == ("Bo", 8, "full")
    assert [row["replaced"] for row in rows("log --last 2")] == [True, False]


def test_a_sides_notes_follow_it_through_every_correction():
    plain('contest Ada:6,6 orc:1,1 --intent "Ada: the crown"')
    assert "the crown" in plain("correct 3 --side Ada --roller Bo")
    assert "the crown" in plain("correct 3 --side Bo --mod 1")
    assert one("log --last 1")["notes"]["sides"] == {"Bo": {"intent": "the crown"}}
    plain("undo")
    plain("undo")
    assert one("correct 3 --side Ada --mod 1")["notes"]["sides"] == {"Ada": {"intent": "the crown"}}


def test_a_side_is_found_by_the_name_that_its_character_has_now():
    plain("contest Ada:3,4 orc:1,1")
    plain("party edit Ada --name Adele")
    assert "#4" in refused("correct 3 --side adele --mod 1")
