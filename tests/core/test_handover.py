"""Characters' ids, and the newest party following play from one table to another."""

import pytest

from rolltray_core.table import Table, new_snapshot
from tests.support.tables import Log, add, command, cubes, ready, seeded, tide, undo


@pytest.fixture
def laptop():
    return Table(new_snapshot("laptop"), Log(), seeded(2))


def ids(table):
    return {each.name: each.id for each in table.party.characters}


def hand_over(source, target, **fields):
    return target.apply(command("handover", after=target.seq, **source.party.contents(), **fields))


def test_an_id_survives_a_rename_and_is_not_used_again(table, laptop):
    add(table, "Bo")
    add(laptop, "Bo")
    first = ids(table)["Bo"]
    table.apply(command("edit", character="Bo", name="Bob"))
    assert table.party.named("Bob").sheet()["id"] == first
    table.apply(command("remove", character="Bob"))
    assert table.apply(command("add", name="Bo"))["who"] == 2
    assert len({first, ids(table)["Bo"], ids(laptop)["Bo"], ids(table)["Player"]}) == 4


def test_a_party_keeps_a_sheets_id_or_a_namesakes_or_makes_one(table, refused):
    add(table, "Bo", "Cy")
    was = ids(table)
    sheets = [{"name": "Bo"}, {"name": "Cy"}, {"name": "Cyrus", "id": was["Cy"]}]
    table.apply(command("party", characters=sheets))
    now = ids(table)
    assert (now["Bo"], now["Cyrus"]) == (was["Bo"], was["Cy"])
    assert now["Cy"] not in was.values()
    undo(table)
    assert ids(table) == was
    refused(command("party", characters=[{"name": name, "id": "x"} for name in "ab"]), "taken")


def test_a_character_stored_without_an_id_replays_and_undoes():
    record = ["Bo", [["Grit", 2, None]], "2", [[1, True]], 0, None]
    stored = {"table": "old", "seq": 1, "type": "add", "changes": [[2, "character", None, record]]}
    table = Table(new_snapshot("old"), Log({1: stored}), None)
    table.replay(stored)
    assert ids(table) == {"Player": "who-1", "Bo": "who-2"}
    assert list(table.party.named("Bo").sheet()) == ["id", "name", "pools", "aid", "rests"]
    assert undo(table)["changes"] == [[2, "character", record, None]]


def test_a_handover_carries_everything_and_cannot_be_undone(table, laptop, refused):
    add(laptop, "Gone", "Bo")
    for each in (
        command("remove", character="Gone"),
        command("set", name="deadlock", value="risk"),
        command("edit", traits=[["acrobat", 1]], grant=[1, True, "axe"]),
        command("scene", factors=[["rain", -1]]),
        command("party_aid", grant=[2, False]),
    ):
        laptop.apply(each)
    table.apply(tide("Mind", 1))
    table.apply(command("set", name="rests_per_day", value=1))
    undo(table)
    assert hand_over(laptop, table)["count"] == 2
    assert table.party.contents() == laptop.party.contents()
    assert (table.standing, table.undone, table.active.open) == ([], [], None)
    assert sorted(table.settings) == ["deadlock", "resolution", "rests_per_day"]
    refused(command("handover", after=1, **laptop.party.contents()), "stale")


def test_carried_choices_are_answered_by_character(table, laptop, refused):
    add(laptop, "Bo")
    laptop.apply(tide("Mind", 3, 3, 1, cost="Heart"))
    laptop.apply(tide("Mind", 1, character="Bo"))
    hand_over(laptop, table, private=True)
    assert "Player, Bo" in refused(command("choose", of=1, choice="restore"), "invalid")
    assert table.apply(command("choose", of=1, choice="restore", character="Player"))["private"]
    assert ready(table) == {"Hands": 2, "Heart": 2, "Mind": 4}
    assert table.apply(command("choose", of=1, choice="accept"))["character"] == "Bo"


@pytest.mark.parametrize("choice", [[1, 0, None, False], [0, 3, None, False], [0, 0, 9, True], []])
def test_an_impossible_choice_is_not_carried(refused, choice):
    refused(command("handover", characters=[{"name": "Bo", "open": choice}]), "invalid")


def test_the_next_roll_stays_with_its_character_while_it_fits(table, laptop):
    add(laptop, "Bo")
    hand_over(laptop, table)
    table.set_next({"character": "Bo", "modifier": 2, "private": True})
    laptop.apply(command("remove", character="Player"))
    laptop.apply(command("edit", name="Bob"))
    hand_over(laptop, table)
    assert table.next == {"character": "Bob", "game": "cubes", "modifier": 2, "private": True}
    laptop.apply(command("party", characters=[{"name": "Cy"}]))
    hand_over(laptop, table)
    event = table.apply(cubes(1, 1))
    assert (event["character"], event["modifier"], event["private"]) == ("Cy", 0, True)
