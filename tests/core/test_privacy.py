import pytest

from rolltray_core import next_roll
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from tests.support.tables import Log, add, choose, command, correct, cubes, redo, tide, undo


def test_any_command_may_be_private(table, refused):
    assert table.apply(command("sleep", private=True))["private"] is True
    assert "private" not in table.apply(cubes(1, 1, private=False))
    refused(cubes(1, 1, private="yes"), "invalid")


def test_private_lasts_for_one_roll_of_any_game_or_character(table):
    add(table, "Bo")
    table.set_next({"private": True})
    assert not next_roll.is_set_up(table.next)
    table.set_next({"character": "Bo", "game": "contest"})
    assert "private" not in table.apply(command("sleep"))
    assert table.apply(tide("Mind", 3, character="Player", private=False))["private"]
    assert "private" not in table.apply(cubes(1, 1))


def test_pinned_lasts_until_it_is_taken_off(table):
    table.set_next({"private": "pinned"})
    assert [table.apply(cubes(1, 1)).get("private") for _ in range(2)] == [True, True]
    table.set_next({"private": False})
    assert "private" not in table.apply(cubes(1, 1))
    with pytest.raises(Refusal, match="pinned"):
        table.set_next({"private": 1})


def test_private_outlasts_a_set_up_that_became_impossible(table):
    table.set_next({"private": True, "modifier": 2})
    table.apply(command("set", name="resolution", value="basic"))
    assert table.next == {"character": "Player", "game": "cubes", "private": True}


def test_what_follows_a_private_roll_is_private(table):
    table.apply(tide("Mind", 1, private=True))
    events = [choose(table, "accept"), table.apply(correct(1, 2)), choose(table, "accept")]
    events += [undo(table), redo(table)]
    assert [event.get("private") for event in events] == [True] * 5


def test_a_choice_is_private_however_long_it_stayed_open(table):
    add(table, "Bo")
    table.apply(tide("Mind", 1, private=True))
    for _ in range(30):
        table.apply(cubes(1, 1, character="Bo"))
    restarted = Table(table.snapshot(), Log(), None)
    assert restarted.is_choice_private(restarted.active)
    assert choose(restarted, "accept")["private"]


def test_hide_and_reveal_take_in_a_rolls_choices_and_corrections(table):
    events = [table.apply(tide("Mind", 1)), table.apply(correct(1, 2)), choose(table, "accept")]
    other = table.apply(cubes(1, 1))
    table.apply(command("hide", of=3))
    assert [table.is_private(each) for each in [*events, other]] == [True, True, True, False]
    events.append(table.apply(correct(1, 4)))
    assert events[-1]["private"]
    table.apply(command("reveal", of=1))
    assert not any(table.is_private(each) for each in events)
    assert "private" not in undo(table)


def test_hiding_does_not_stand_and_leaves_redo_alone(table):
    table.apply(cubes(1, 1))
    undone = undo(table)
    hidden = table.apply(command("hide", of=1))
    assert hidden == {"table": "test", "seq": 3, "type": "hide", "of": 1}
    assert (table.standing, table.undone, table.is_private(undone)) == ([], [1], True)
    assert redo(table)["private"]


def test_a_roll_on_another_table_is_only_recorded_as_hidden(table, refused):
    roll = table.apply(cubes(1, 1))
    assert table.apply(command("hide", of=1, of_table="tray"))["of_table"] == "tray"
    table.apply(command("hide", of=900, of_table="tray"))
    assert not table.is_private(roll)
    refused(command("hide", of=900), "unknown")


@pytest.mark.parametrize("meanwhile", [{}, {"modifier": 2}])
def test_an_undo_gives_back_a_rolls_privacy_whatever_is_set_up(table, meanwhile):
    table.apply(cubes(1, 1, private=True))
    table.set_next(meanwhile)
    undo(table)
    assert table.apply(cubes(2, 2))["private"]


def test_a_redo_uses_that_privacy_up_again(table):
    table.apply(cubes(1, 1, private=True))
    undo(table)
    redo(table)
    assert "private" not in table.next


def test_taking_back_a_phones_private_roll_leaves_the_next_roll_alone(table):
    table.apply(cubes(1, 1, private=True, complete=True))
    undo(table)
    assert "private" not in table.next
    table.set_next({"private": True})
    redo(table)
    assert table.next["private"]
