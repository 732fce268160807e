import pytest

from rolltray_core.refusal import Refusal
from tests.support.tables import add, command, cubes, set_ready, tide, undo


def test_a_roll_uses_the_set_up_and_clears_it(table):
    table.set_next({"modifier": -1, "difficulty": "easy"})
    assert table.plan()["modifier"] == 1
    assert [table.apply(cubes(4, 4))["total"] for _ in range(2)] == [9, 8]


def test_what_the_command_says_wins(table):
    table.set_next({"modifier": -1})
    assert table.apply(cubes(4, 4, factors=[2]))["modifier"] == 2


def test_a_refused_roll_keeps_the_set_up_and_another_game_clears_it(table, refused):
    table.set_next({"modifier": -1})
    refused(cubes(7, 7), "invalid")
    assert table.next["modifier"] == -1
    table.apply(tide("Mind", 3))
    assert table.next == {"character": "Player", "game": "cubes"}


def test_a_tidepool_set_up(table):
    table.set_next({"game": "tide", "pool": "Heart", "count": 1, "cost": "Hands"})
    event = table.apply(command("tide"))
    assert (event["pool"], len(event["faces"]), event["cost"]) == ("Heart", 1, "Hands")


def test_another_character_does_not_inherit_the_cost(table):
    table.apply(command("add", name="Bo"))
    table.set_next({"game": "tide", "pool": "Heart", "cost": "Hands"})
    assert "cost" not in table.apply(tide("Mind", 3, character="Bo"))
    table.set_next({"pool": "Heart", "cost": "Hands"})
    table.set_next({"character": "Bo"})
    assert table.next == {"character": "Bo", "game": "tide"}


@pytest.mark.parametrize(
    "fields",
    [
        {"modifier": 13},
        {"character": "Nobody"},
        {"character": None},
        {"pool": "Mind"},
        {"game": "tide", "pool": "Luck"},
        {"game": "contest", "sides": [{"name": "a", "faces": [6, 6]}, {"name": "b"}]},
    ],
)
def test_a_wrong_set_up_is_refused(table, fields):
    with pytest.raises(Refusal):
        table.set_next(fields)
    assert table.next == {"character": "Player", "game": "cubes"}


def test_a_set_up_that_became_impossible_is_cleared(table):
    table.set_next({"modifier": 2})
    table.apply(command("sleep"))
    assert table.next["modifier"] == 2
    table.apply(command("set", name="resolution", value="basic"))
    assert "modifier" not in table.next
    table.set_next({"game": "tide", "pool": "Mind", "count": 3})
    set_ready(table, Mind=1)
    assert "count" not in table.next


def test_a_set_up_belongs_to_its_character(table):
    add(table, "Bo")
    table.set_next({"modifier": 2, "difficulty": "easy", "private": True})
    event = table.apply(cubes(1, 1, character="Bo"))
    assert (event["modifier"], event["private"], "set_up" in event) == (0, True, False)
    table.set_next({"modifier": 2, "bank": {"for": "Bo"}})
    table.set_next({"character": "Bo"})
    assert table.next == {"character": "Bo", "game": "cubes"}


def test_a_contests_sides_are_not_the_active_characters(table):
    add(table, "Bo")
    table.set_next({"game": "contest", "sides": [{"name": "Player"}, {"name": "Ogre"}]})
    table.set_next({"character": "Bo"})
    table.apply(command("remove", character="Bo"))
    table.apply(command("edit", name="Ada"))
    assert table.next["sides"] == [{"name": "Ada"}, {"name": "Ogre"}]


def test_an_npcs_set_up_is_not_a_characters(table):
    table.set_next({"npc": "Goblin", "modifier": 2})
    assert table.apply(table.filled(cubes(1, 1)))["character"] == "Goblin"
    table.set_next({"npc": "Goblin", "modifier": 2})
    event = table.apply(cubes(1, 1, character="Player"))
    assert (event["character"], event["modifier"]) == ("Player", 0)
    table.set_next({"modifier": 2})
    assert table.apply(cubes(1, 1, npc="Goblin"))["modifier"] == 0


@pytest.mark.parametrize(("kind", "field"), [("edit", "use_aid"), ("party_aid", "use_shared")])
@pytest.mark.parametrize("strengths", [(1, 2, 3), (1, 1, 1)])
@pytest.mark.parametrize(("discarded", "place"), [(1, 1), (2, None), (3, 2)])
def test_a_chosen_aid_follows_its_aid(table, kind, field, strengths, discarded, place):
    for strength in strengths:
        table.apply(command(kind, grant=[strength, False]))
    table.set_next({field: 2, "modifier": 1})
    table.apply(command(kind, discard=discarded))
    assert (table.next.get(field), table.next["modifier"]) == (place, 1)


def test_a_sides_aid_follows_an_undo(table):
    for strength in (1, 2):
        table.apply(command("edit", grant=[strength, False]))
    table.apply(command("edit", discard=1))
    table.set_next({"game": "contest", "sides": [{"name": "Player", "use_aid": 1}, {"name": "x"}]})
    undo(table)
    assert table.plan()["sides"][0]["banked"] == [2, False]
    undo(table)
    assert table.next["sides"][0] == {"name": "Player"}


def test_a_factor_that_goes_leaves_the_set_up(table):
    table.apply(command("scene", factors=[["rain", -1], ["dark", -2]]))
    table.set_next({"scene": ["rain", "dark"], "modifier": 1})
    table.apply(command("scene", factors=[["rain", None]]))
    assert (table.next["scene"], table.plan()["modifier"]) == (["dark"], -1)


def test_a_complete_roll_neither_borrows_from_the_next_roll_nor_clears_it(table):
    table.set_next({"modifier": -1, "private": True})
    waiting = table.next
    event = table.apply(cubes(4, 4, complete=True))
    assert (event["total"], event["complete"]) == (8, True)
    assert not {"private", "set_up"} & event.keys()
    assert "draft" not in table.apply(command("undo", of=event["seq"]))
    assert table.next == waiting
