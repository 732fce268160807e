"""Traits, scene factors, NPCs, and aid that has a name or is the whole party's."""

import pytest

from rolltray_core import games
from tests.support.tables import add, command, cubes, tide


@pytest.fixture(autouse=True)
def acrobat_in_the_rain(table):
    table.apply(command("edit", traits=[["acrobat", 1]]))
    table.apply(command("scene", factors=[["rain", -1], ["vines", -1]]))


def test_the_published_example_by_name(table):
    event = table.apply(cubes(4, 4, traits=["acrobat"], scene=["rain", "vines"]))
    assert (event["modifier"], event["outcome"]) == (-1, "failure")
    assert event["named"] == [["acrobat", 1], ["rain", -1], ["vines", -1]]
    assert table.apply(cubes(4, 4, modifier=2, scene=["rain"]))["modifier"] == 1
    sides = [{"name": "Player", "traits": ["acrobat"]}, {"name": "Ogre", "scene": ["rain"]}]
    event = table.apply(command("contest", sides=sides))
    assert [side["modifier"] for side in event["sides"]] == [1, -1]


def test_named_factors_are_checked_like_any_other(table, refused):
    assert "rain, vines" in refused(cubes(4, 4, scene=["fog"]), "unknown")
    refused(cubes(4, 4, scene=["rain", "rain"]), "invalid")
    refused(cubes(4, 4, factors=[1] * 16, traits=["acrobat"]), "limit")
    sides = [{"name": name, "factors": [1] * 8, "scene": ["rain"]} for name in "ab"]
    refused(command("contest", sides=sides), "limit")
    table.apply(command("set", name="resolution", value="basic"))
    refused(cubes(4, 4, traits=["acrobat"], scene=["rain"]), "basic")


def test_traits_are_set_and_removed(table, refused):
    table.apply(command("edit", traits=[["lame", -2], ["acrobat", 3]]))
    assert table.active.sheet()["traits"] == [["acrobat", 3], ["lame", -2]]
    table.apply(command("edit", traits=[["lame", None], ["acrobat", None]]))
    assert "traits" not in table.active.sheet()
    refused(command("edit", traits=[["lame", None]]), "unknown")
    for value in (0, 4, True):
        refused(command("edit", traits=[["lame", value]]), "invalid")


def test_the_limits_on_traits_and_the_scene(refused):
    rows = [[f"t{n}", 1] for n in range(16)]
    assert "16" in refused(command("edit", traits=rows), "limit")
    sheets = [{"name": name, "traits": rows} for name in "abcd"]
    assert "a party" in refused(command("party", characters=sheets), "limit")
    assert "8" in refused(command("scene", factors=rows[:7]), "limit")


def test_the_scene_lasts_until_it_is_cleared(table, refused):
    table.apply(cubes(1, 1, scene=["rain"]))
    table.apply(command("party", characters=[{"name": "Bo"}]))
    assert table.apply(command("scene", factors=[["vines", None]]))["factors"] == [["rain", -1]]
    table.apply(command("scene", clear=True, factors=[["dark", -2]]))
    assert table.party.scene == [["dark", -2]]
    table.apply(command("party", characters=[{"name": "Bo"}], scene=[], aid=[[1, False]]))
    assert (table.party.scene, table.party.aid) == ([], [[1, False]])
    refused(command("scene", clear=True), "same")


def test_an_npc_rolls_while_the_active_character_has_a_choice(table, refused):
    table.apply(tide("Mind", 1))
    event = table.apply(cubes(4, 5, npc="Goblin", scene=["rain"]))
    assert (event["character"], event["npc"], event["total"]) == ("Goblin", True, 8)
    assert ("who" in event, games.thrown(event)[0].who) == (False, None)
    refused(cubes(1, 1, npc="Goblin", traits=["acrobat"]), "invalid")
    refused(cubes(1, 1, npc="Goblin", use_aid=1), "no_aid")
    refused(cubes(1, 1, npc="Player"), "taken")


def test_banked_aid_keeps_its_name(table):
    table.apply(cubes(6, 6, bank={"for": "Player", "name": "rope", "strength": 2}))
    assert table.apply(cubes(1, 1, use_aid=1))["banked"] == [2, False, "rope"]


def test_anyone_can_use_the_partys_aid(table, refused):
    add(table, "Bo")
    table.apply(cubes(6, 6, bank={"party": True, "name": "rope"}))
    table.apply(command("party_aid", grant=[2, True]))
    event = table.apply(cubes(3, 4, character="Bo", use_shared=1))
    assert (event["total"], event["shared"]) == (8, [1, False, "rope"])
    table.apply(cubes(3, 4, use_shared=1))
    assert table.apply(command("party_aid", discard=1))["discarded"] == [2, True]
    assert "The party" in refused(cubes(3, 4, use_shared=1), "no_aid")
    refused(cubes(6, 6, bank={"party": True, "for": "Bo"}), "invalid")
    refused(command("party_aid"), "invalid")


def test_the_party_has_room_for_four_aids(table, refused):
    for _ in range(4):
        table.apply(command("party_aid", grant=[1, False]))
    refused(command("party_aid", grant=[1, False]), "limit")
    refused(cubes(1, 1, bank={"party": True}), "limit")
    table.apply(cubes(6, 6, use_shared=1, bank={"party": True, "strength": 3}))
    assert [row[0] for row in table.party.aid] == [1, 1, 1, 3]


def test_two_sides_spend_the_partys_aid_by_the_places_that_they_saw(table, refused):
    add(table, "Bo")
    for strength in (1, 2, 3):
        table.apply(command("party_aid", grant=[strength, False]))

    def using(first, second):
        sides = [{"name": "Player", "use_shared": first}, {"name": "Bo", "use_shared": second}]
        return command("contest", sides=sides)

    refused(using(1, 1), "no_aid")
    table.needs(using(1, 2))
    assert [side["modifier"] for side in table.apply(using(1, 2))["sides"]] == [1, 2]
    assert table.party.aid == [[3, False]]
