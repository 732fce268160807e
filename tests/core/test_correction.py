"""Correcting more than a roll's faces."""

from rolltray_core import games
from tests.support.tables import add, choose, command, correct, cubes, ready, tide, undo

FULL = {"Hands": 2, "Heart": 3, "Mind": 4}


def contest(**fields):
    sides = [{"name": "Player", "faces": [3, 3]} | fields, {"name": "Ogre", "faces": [1, 2]}]
    return command("contest", sides=sides)


def test_a_roll_goes_to_the_right_character_past_other_players_rolls(table):
    add(table, "Bo", "Cy")
    table.apply(tide("Mind", 3, 1, 1, cost="Heart"))
    table.apply(tide("Mind", 3, 2, 2, character="Cy"))
    event = table.apply(correct(3, roller="Bo"))
    assert (event["character"], event["faces"], event["was"]) == ("Bo", [3, 1, 1], [3, 1, 1])
    assert event["amended"] == {"roller": "Player"}
    assert (ready(table), ready(table, "Bo")) == (FULL, {"Hands": 2, "Heart": 2, "Mind": 3})
    assert ready(table, "Cy")["Mind"] == 3
    undo(table)
    assert (ready(table)["Heart"], ready(table, "Bo")) == (2, FULL)


def test_the_new_roller_is_asked_the_choice(table):
    add(table, "Bo")
    table.apply(tide("Mind", 1))
    choose(table, "sacrifice", pool="Hands")
    table.apply(correct(2, roller="Bo"))
    assert (ready(table), table.active.open) == (FULL, None)
    assert choose(table, "accept")["character"] == "Bo"


def test_a_plain_roll_changes_hands_though_both_have_rolled_their_pools_since(table):
    add(table, "Bo")
    table.apply(cubes(3, 4))
    table.apply(tide("Mind", 3, 3, 1))
    table.apply(tide("Mind", 3, character="Bo"))
    before = table.party.contents()
    assert table.apply(correct(2, roller="Bo"))["character"] == "Bo"
    assert table.apply(correct(2, 6, 6))["total"] == 12
    assert table.party.contents() == before


def test_the_new_rollers_own_later_roll_is_in_the_way(table, refused):
    add(table, "Bo")
    table.apply(tide("Mind", 3))
    table.apply(tide("Mind", 3, character="Bo"))
    assert "#3" in refused(correct(2, roller="Bo"), "blocked")


def test_the_new_roller_must_be_able_to_make_the_roll(table, refused):
    table.apply(command("add", name="Bo", pools=[["Mind", 1]]))
    add(table, "Cy")
    table.apply(tide("Mind", 1, character="Cy"))
    table.apply(tide("Mind", 3, 1))
    refused(correct(4, roller="Bo"), "not_ready")
    refused(correct(4, roller="Cy"), "choice")
    refused(correct(4, roller="Nobody"), "unknown")


def test_a_roll_can_go_to_someone_who_joined_since_and_frees_its_old_roller(table):
    table.apply(tide("Mind", 3, 1, 1))
    add(table, "Bo")
    table.apply(correct(1, roller="Bo"))
    table.apply(tide("Heart", 3, 2, 2))
    assert table.apply(correct(1, 3, 2, 1))["character"] == "Bo"
    assert (ready(table), ready(table, "Bo")) == (FULL | {"Heart": 2}, FULL)


def test_the_old_rollers_traits_and_aid_leave_the_roll(table):
    add(table, "Bo")
    table.apply(command("edit", grant=[2, False, "rope"], traits=[["acrobat", 3]]))
    table.apply(command("scene", factors=[["rain", -1]]))
    table.apply(cubes(4, 4, modifier=1, aid=[1], use_aid=1, traits=["acrobat"], scene=["rain"]))
    event = table.apply(correct(4, roller="Bo"))
    assert (event["modifier"], event["named"]) == (1, [["rain", -1]])
    assert not {"traits", "use_aid", "banked"} & set(event)
    assert table.active.aid == [[2, False, "rope"]]


def test_an_npcs_roll_can_go_to_a_character(table):
    table.apply(cubes(4, 4, npc="Goblin"))
    event = table.apply(correct(1, roller="Player"))
    assert (event["who"], "npc" in event, event["amended"]) == (1, False, {"roller": "Goblin"})


def test_corrections_of_pool_and_cost_build_on_each_other(table, refused):
    table.apply(tide("Mind", 3, 1, 1))
    assert table.apply(correct(1, pool="Heart"))["amended"] == {"pool": "Mind"}
    assert table.apply(correct(1, cost="Hands"))["amended"] == {"cost": None}
    assert ready(table) == {"Hands": 1, "Heart": 2, "Mind": 4}
    assert table.apply(correct(3, cost=None))["amended"] == {"cost": "Hands"}
    assert "amended" not in table.apply(correct(1, 3, 2, 2))
    assert ready(table) == FULL | {"Heart": 2}
    refused(correct(1, pool="Heart", cost=None), "same")
    refused(correct(1, cost="Luck"), "unknown")


def test_a_modifier_replaces_the_factors_and_keeps_the_rest(table, refused):
    table.apply(cubes(3, 3, factors=[-1, -2], difficulty="easy", aid=[1]))
    event = table.apply(correct(1, modifier=1))
    assert (event["total"], event["outcome"], "factors" in event) == (10, "success", False)
    assert event["amended"] == {"modifier": -3}
    table.apply(command("set", name="resolution", value="basic"))
    refused(correct(1, modifier=2), "basic")


def test_the_referee_picks_the_deadlock_rule_after_seeing_the_dice(table):
    table.apply(contest())
    event = table.apply(correct(1, deadlock="risk"))
    assert [side["outcome"] for side in event["sides"]] == ["risk", "worse"]
    assert event["amended"] == {"deadlock": "standstill"}


def test_one_side_of_a_contest_is_corrected_by_name(table, refused):
    add(table, "Bo")
    table.apply(command("edit", grant=[1, False]))
    first = table.apply(contest(use_aid=1))
    assert "Player, Ogre" in refused(correct(3, modifier=2), "unknown")
    refused(correct(3, side="Player", roller="Ogre"), "taken")
    event = table.apply(correct(3, side="Player", roller="Bo", modifier=2))
    assert [event["sides"][0][key] for key in ("name", "who", "total")] == ["Bo", 2, 8]
    assert event["amended"] == {"roller": "Player", "modifier": 0, "side": "Bo"}
    assert (table.active.aid, first["sides"][0]["total"]) == ([[1, False]], 7)


def test_a_field_that_the_game_lacks_is_refused(table, refused):
    table.apply(cubes(1, 1))
    message = refused(correct(1, pool="Mind"), "invalid")
    assert "no field pool" in message
    assert "faces, roller, modifier" in message
    refused(correct(1, side="Player", modifier=1), "invalid")
    assert "Say what" in refused(correct(1), "invalid")
    assert games.get("tide").CORRECTABLE == games.correctable("tide") == ("roller", "pool", "cost")


def test_the_partys_aid_stays_spent_and_others_use_of_it_is_not_in_the_way(table):
    add(table, "Bo")
    for strength in (1, 2, 3):
        table.apply(command("party_aid", grant=[strength, False]))
    table.apply(cubes(1, 1, use_shared=1))
    table.apply(cubes(1, 1, use_shared=1, character="Bo"))
    assert table.apply(correct(5, 3, 4))["total"] == 8
    assert table.party.aid == [[3, False]]


def test_a_correction_banks_or_unbanks_for_the_party(table, refused):
    table.apply(cubes(6, 6, bank={"party": True}))
    table.apply(correct(1, 1, 1))
    assert table.party.aid == []
    table.apply(correct(1, 5, 5))
    table.apply(correct(1, 5, 6))
    assert table.party.aid == [[1, False]]
    table.apply(cubes(1, 1, npc="Goblin", bank={"party": True}))
    assert "the party's aid" in refused(correct(1, 1, 1), "blocked")
