"""Taking back one event alone, redo, and the set-up that an undo gives back."""

import pytest

from tests.support.tables import (
    add,
    choose,
    command,
    correct,
    cubes,
    game_state,
    ready,
    redo,
    tide,
    undo,
    undo_alone,
)

RAIN = command("scene", factors=[["rain", -1]])
ROPE = command("party_aid", grant=[1, True, "rope"])
SIDES = [{"name": "Player", "modifier": 1}, {"name": "Ogre"}]


def test_one_roll_is_taken_back_and_the_others_stay(table):
    add(table, "Bo")
    table.apply(tide("Mind", 3, 1, 1))
    table.apply(tide("Mind", 3, 2, 2, character="Bo"))
    table.apply(cubes(1, 1))
    assert table.apply(undo_alone(2))["alone"]
    assert (ready(table)["Mind"], ready(table, "Bo")["Mind"], table.standing) == (4, 3, [1, 3, 4])


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (tide("Mind", 1), command("choose", of=2, choice="accept")),
        (cubes(1, 1), correct(2, 6, 6)),
        (tide("Mind", 3, 1, 1), tide("Mind", 3)),
        (tide("Mind", 3, 1, 1), command("sleep", all=True)),
        (command("add", name="Cy"), cubes(1, 1, character="Cy")),
        (command("edit", name="Ada"), command("contest", sides=[{"name": "Ada"}, {"name": "x"}])),
        (command("edit", name="Ada"), command("add", name="Player")),
        (command("remove"), command("edit", character="Bo", name="Player")),
        (command("edit", traits=[["acrobat", 1]]), cubes(1, 1, traits=["acrobat"])),
        (command("set", name="deadlock", value="risk"), command("contest", sides=SIDES)),
        (command("set", name="resolution", value="basic"), cubes(1, 1, aid=[1])),
        (command("set", name="rests_per_day", value=1), command("rest", pool="Mind")),
        (RAIN, cubes(1, 1, scene=["rain"])),
        (ROPE, cubes(1, 1, use_shared=1)),
    ],
)
def test_an_event_that_another_rests_on_stays(table, refused, first, later):
    add(table, "Bo")
    table.apply(first)
    table.apply(later)
    assert "#3 depends on #2" in refused(undo_alone(2), "blocked")
    assert not table.can_undo(2)


@pytest.mark.parametrize("first", [RAIN, ROPE, command("add", name="Bo"), tide("Mind", 3, 1, 1)])
def test_a_plain_roll_rests_on_nothing(table, first):
    before = game_state(table)
    table.apply(first)
    table.apply(cubes(1, 1))
    table.apply(undo_alone(1))
    assert game_state(table) == before


def test_a_refusal_names_the_newest_event_that_is_in_the_way(table, refused):
    table.apply(cubes(6, 6, bank={"for": "Player"}))
    table.apply(cubes(1, 1, use_aid=1))
    table.apply(correct(2, 3, 3))
    assert "Undo #3 first" in refused(undo_alone(1), "blocked")


def test_a_choice_stays_once_its_roll_has_gone_to_another(table, refused):
    add(table, "Bo")
    table.apply(tide("Mind", 1))
    choose(table, "accept")
    table.apply(correct(2, roller="Bo"))
    assert "#4" in refused(undo_alone(3), "blocked")


def test_an_undo_never_empties_the_party(table, refused):
    add(table, "Bo")
    table.apply(command("remove", character="Player"))
    assert "#2" in refused(undo_alone(1), "blocked")
    refused(undo_alone(9), "gone")


def test_redo_puts_back_the_same_dice_in_order(table, refused):
    table.apply(tide("Mind", 3, 3, 1, cost="Heart"))
    choose(table, "restore")
    after = game_state(table)
    undo(table)
    undo(table)
    assert table.undone == [2, 1]
    refused(command("redo", of=2), "stale")
    event = redo(table)
    assert (event["of"], event["redone"], table.active.open[0]) == (1, "tide", 1)
    redo(table)
    assert (game_state(table), table.standing) == (after, [1, 2])
    refused(command("redo", of=2), "nothing")


def test_a_new_event_ends_redo(table, refused):
    table.apply(cubes(1, 1))
    undo(table)
    table.apply(cubes(2, 2))
    refused(command("redo", of=1), "nothing")


@pytest.mark.parametrize(
    "setup",
    [
        {"modifier": -2, "difficulty": "easy", "aid": [1], "use_aid": 1, "private": True},
        {"factors": [1, -1], "traits": ["acrobat"], "scene": ["rain"], "use_shared": 1},
        {"npc": "Goblin", "bank": {"party": True, "strength": 2, "lasting": False, "name": "a"}},
        {"game": "contest", "sides": SIDES, "deadlock": "risk"},
        {"game": "tide", "pool": "Mind", "cost": "Heart", "terms": True},
        {"game": "tide", "pool": "Mind", "count": 2, "private": "pinned"},
    ],
)
def test_an_undo_gives_back_the_set_up_and_a_redo_takes_it_again(table, setup):
    for each in (RAIN, ROPE, command("edit", grant=[2, False], traits=[["acrobat", 1]])):
        table.apply(each)
    table.set_next(setup)
    was = table.next
    assert table.apply(command(was["game"]))["set_up"]
    spent = table.next
    undo(table)
    assert table.next == was != spent
    redo(table)
    assert table.next == spent


def test_an_undo_goes_back_to_the_rolls_character_and_game(table):
    add(table, "Bo")
    table.set_next({"modifier": 1})
    table.apply(table.filled(cubes(1, 1)))
    table.set_next({"character": "Bo", "game": "tide"})
    table.apply(command("edit", character="Player", name="Ada"))
    table.apply(undo_alone(2))
    assert table.next == {"character": "Ada", "game": "cubes", "modifier": 1}


def test_an_undo_leaves_a_newer_set_up_alone(table):
    table.set_next({"modifier": 1})
    table.apply(cubes(1, 1))
    table.set_next({"modifier": 2})
    undo(table)
    redo(table)
    assert table.next["modifier"] == 2


def test_a_roll_whose_command_said_everything_gives_nothing_back(table):
    table.set_next({"modifier": 1})
    assert "set_up" not in table.apply(cubes(1, 1, modifier=3))
    undo(table)
    assert table.next == {"character": "Player", "game": "cubes"}
