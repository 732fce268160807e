"""Traits, the scene, named and shared aid, NPCs, a rest by all and the bonus effect."""

import pytest

from tests.support.command_line import one, plain, ready, refused


@pytest.fixture(autouse=True)
def evening():
    plain("party edit --name Ada --trait acrobat=+1 --trait 'bad knee -2' --add-aid 1")
    plain("party edit --add-aid 3 --aid-name map")
    plain("party add Bo")
    plain("scene rain=-1 dusk=−2")
    plain("party aid --add 1")
    plain("party aid --add 2 --name rope --lasting")


def test_status_shows_traits_the_scene_and_the_partys_aid():
    lines = plain("status").splitlines()
    assert "  Traits: acrobat +1, bad knee -2" in lines
    assert "  Banked aid 2: +3 (map)" in lines
    assert "The party's aid 2: +2 (rope, lasting)" in lines
    assert "The scene: rain -1, dusk -2" in lines


def test_a_trait_is_changed_and_removed():
    plain("party edit ada --trait ACROBAT=2 --trait 'Bad Knee=None'")
    assert one("status --as Ada")["characters"][0]["traits"] == [{"name": "acrobat", "value": 2}]


def test_the_scene_lasts_until_it_is_cleared():
    assert one("cubes --scene rain")["modifier"] == -1
    assert one("cubes")["modifier"] == 0
    assert plain("scene") == "The scene: rain -1, dusk -2\n"
    plain("scene Rain=none")
    assert one("scene")["scene"] == [{"name": "dusk", "value": -2}]
    assert one("scene fog=-1 --clear")["factors"] == [["fog", -1]]
    plain("scene --clear")
    assert "no factors" in plain("scene")


@pytest.mark.parametrize(
    ("options", "modifier", "words"),
    [
        ("--trait Acrobat --scene RAIN --scene dusk", -2, "+ 1 (acrobat) - 1 (rain) - 2 (dusk)"),
        ("--pick-aid MAP", 3, "+ 3 (map)"),
        ("--pick-aid 2", 3, "+ 3 (map)"),
        ("--use-party-aid --as Bo", 1, "+ 1 (the party's aid)"),
        ("--use-aid --pick-party-aid Rope", 3, "+ 1 (banked aid) + 2 (rope)"),
    ],
)
def test_a_roll_and_its_odds_count_what_is_named(options, modifier, words):
    assert one(f"odds {options}")["modifier"] == modifier
    assert f"3 + 3 {words} = {6 + modifier}" in plain(f"cubes --dice 3,3 {options}")


def test_each_side_of_a_contest_counts_its_own():
    shared = "Ada Bo orc --as ada --trait acrobat --scene orc:dusk"
    asked = one(f"odds {shared} --pick-aid ada:map --pick-party-aid Bo:rope")
    rolled = one(f"contest {shared} --use-aid ada=map --use-party-aid Bo=rope")
    assert [side["modifier"] for side in rolled["sides"]] == [4, 2, -2]
    assert [side["modifier"] for side in asked["sides"]] == [4, 2, -2]


def test_aid_is_banked_for_the_party_and_discarded_by_name():
    out = plain("cubes --dice 6,6 --bank-for Party=3 --aid-name torch")
    assert "Aid of +3 (torch) is banked for the whole party." in out
    assert "--use-party-aid adds it" in out
    plain("party aid --discard ROPE")
    assert plain("party aid") == "The party's aid 1: +1\nThe party's aid 2: +3 (torch)\n"
    assert one("party aid")["aid"][1] == {"strength": 3, "lasting": False, "name": "torch"}
    assert one("party edit --discard-aid map")["discard"] == 2


def test_a_character_called_party_is_meant_before_the_party():
    plain("party add Party")
    assert one("cubes --bank-for party")["bank"]["for"] == "Party"
    assert one("cubes --bank-for all")["bank"]["party"]


def test_an_npc_rolls_without_joining_the_party():
    assert "Old Tom (NPC) rolls 2d6" in plain("cubes --npc 'Old Tom' --scene rain --dice 4,5")
    assert [each["name"] for each in one("status")["characters"]] == ["Ada", "Bo"]


def test_everyone_rests_at_once():
    for name in ("Ada", "Bo"):
        plain(f"party edit {name} --ready hands=1 --ready mind=1")
    plain("rest --all")
    assert ready("--as Ada") == ready("--as Bo") == {"Hands": 1, "Heart": 3, "Mind": 4}
    plain("undo")
    assert "Note: rations" in plain("rest --all bo=hands ADA=mind --note rations")
    assert ready("--as Bo") == {"Hands": 2, "Heart": 3, "Mind": 1}


def test_the_bonus_effect_has_a_note():
    plain("tide Mind --dice 3,4,4")
    assert "goes with bonus" in refused("choose both --note 'the guard helps'")
    plain("choose Bonus --note 'the guard helps'")
    assert "Effect: the guard helps." in plain("log --last 1")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("party edit --trait acrobat", "acrobat=+1"),
        ("party edit --trait acrobat=4", "-3 to 3"),
        ("party edit --trait shy=none", "acrobat, bad knee"),
        ("party edit --aid-name rope", "--add-aid"),
        ("party aid --discard torch", "no banked aid called"),
        ("party aid --discard 0", "1 to 2"),
        ("scene =1", "rain=-1"),
        ("scene fog=thick", "rain=-1"),
        ("cubes --trait acrobat --as Bo", "no trait called acrobat"),
        ("cubes --scene fog", "rain, dusk"),
        ("cubes --pick-aid rope", "Ada has no banked aid called"),
        ("cubes --aid-name rope", "--bank-for"),
        ("cubes --npc bo", "in the party"),
        ("cubes --npc Tom --as Bo", "not both"),
        ("cubes --npc Tom --pick-aid map", "Only a character"),
        ("contest Ada orc --scene rain", "whose"),
        ("contest Ada orc --use-party-aid orc", "Only a character"),
        ("contest Ada orc --use-aid Ada=1 --use-aid ada=2", "Keep one"),
        ("odds Ada orc --use-party-aid", "SIDE:AID"),
        ("odds Mind --trait acrobat", "one roll"),
        ("rest", "--all"),
        ("rest Mind Heart", "one pool"),
        ("rest --all Mind", "CHARACTER=POOL"),
        ("rest --all Bo=Mind bo=Heart", "twice"),
        ("rest --all", "nobody needs"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    assert cause in refused(line)
