"""Commands as the page sends them, with names as people type them, and their events in words."""

import pytest

from rolltray.app import commands
from rolltray.app.keepers import LaptopKeeper
from rolltray.app.spelling import respell
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.present import changes, status, wording
from rolltray_core.refusal import Refusal


class Evening:
    def __init__(self, logbook):
        self.logbook, self.keeper = logbook, LaptopKeeper(logbook, logbook.campaign(None))

    def play(self, kind, notes=None, **fields):
        """The event's line."""
        self.last = commands.submit(self.logbook, self.keeper, {"type": kind, **fields}, notes)
        return wording.line(self.last)

    def correct(self, **fields):
        return self.play("correct", of=self.last.event["seq"], **fields)

    def set_up(self, **fields):
        self.keeper.set_next(respell(fields, self.keeper.table()))
        return wording.setup_words(self.keeper.table())


@pytest.fixture
def table():
    with Logbook() as logbook:
        evening = Evening(logbook)
        evening.play("edit", name="Ada", traits=[["Acrobat", 1]], grant=[1, False, "map"])
        evening.play("add", name="Bo")
        evening.play("scene", factors=[["Rain", -1]])
        evening.play("party_aid", grant=[2, True, " long  rope"])
        yield evening


def test_the_status_has_ids_traits_the_scene_and_named_aid(table):
    table.play("edit", character="bo", grant=[3, False])
    described = status.describe(table.keeper.table())
    ada, bo = described["characters"]
    assert described["scene"] == [{"name": "Rain", "value": -1}]
    assert described["aid"] == [{"strength": 2, "lasting": True, "name": "long rope"}]
    assert (ada["traits"], bo["traits"]) == ([{"name": "Acrobat", "value": 1}], [])
    assert (ada["aid"][0]["name"], bo["aid"][0]["name"]) == ("map", None)
    assert ada["id"] != bo["id"]


def test_the_party_in_a_line_each(table):
    assert changes.party_lines(table.keeper.table().party) == [
        "Ada: Hands 2/2, Heart 3/3, Mind 4/4; traits Acrobat +1; aid +1 (map)",
        "Bo: Hands 2/2, Heart 3/3, Mind 4/4",
        "The scene: Rain -1",
        "The party's aid: +2 (long rope, lasting)",
    ]


def test_the_sum_names_each_of_its_parts(table):
    parts = {"traits": [" acrobat"], "scene": ["RAIN "], "use_aid": 1, "use_shared": 1}
    assert table.set_up(**parts) == "Ada, 2d6 +3 (Acrobat, Rain, map, long rope)"
    assert table.play("cubes", faces=[2, 3]) == (
        "Ada rolls 2d6: 2 + 3 + 1 (Acrobat) - 1 (Rain) + 1 (map) + 2 (long rope) = 8 -> Success."
        " The banked aid (map) is used up. The party's aid (long rope) lasts."
    )
    assert wording.speech(table.last) == "Ada rolls 2d6. 8. Success."


def test_each_side_has_its_own_traits_and_shares_the_scene(table):
    ada = {"name": "ada", "traits": ["acrobat"], "use_shared": 1}
    bo = {"name": "bo", "scene": ["rain"], "use_shared": 1}
    assert table.set_up(game="contest", sides=[ada, bo]) == (
        "Ada +3 (Acrobat, long rope) against Bo +1 (Rain, long rope)"
    )
    assert table.play("contest").count("The party's aid (long rope) lasts.") == 1


def test_an_npc_rolls_without_joining(table):
    assert table.set_up(npc=" Old  Tom ", scene=["rain"]) == "Old Tom (NPC), 2d6 -1 (Rain)"
    assert table.play("cubes", faces=[4, 4]).startswith("Old Tom (NPC) rolls 2d6: 4 + 4 - 1 (Rain)")
    with pytest.raises(Refusal, match="Bo is in the party"):
        table.play("cubes", npc="bo")


def test_aid_is_banked_by_name_for_the_whole_party(table):
    bank = {"party": True, "name": " torch "}
    assert table.set_up(bank=bank) == "Ada, 2d6, to bank aid (torch) for the whole party"
    assert "Aid of +1 (torch) is banked for the whole party." in table.play("cubes", faces=[6, 6])
    assert "Nothing is banked for the whole party." in table.play("cubes", faces=[1, 1], bank=bank)


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        ("scene", {"factors": [["rain", -2], ["dusk", -1]]}, "The scene is now Rain -2, dusk -1."),
        ("scene", {"factors": [[" RAIN", None]]}, "The scene is cleared."),
        ("party_aid", {"grant": [1, False]}, "The party gains aid of +1."),
        ("party_aid", {"discard": 1}, "The party discards aid of +2 (long rope, lasting)."),
        ("undo", {"of": 4}, "The change to the party's aid #4 is undone."),
        ("edit", {"traits": [["acrobat", 2]]}, "Ada is edited. Traits: Acrobat +2."),
        ("edit", {"traits": [["ACROBAT", None]]}, "Ada is edited. Traits: none."),
        (
            "edit",
            {"traits": [["shy", 1], ["Shy", -1]]},
            "Ada is edited. Traits: Acrobat +1, shy -1.",
        ),
    ],
)
def test_a_change_in_words(table, kind, fields, words):
    assert table.play(kind, **fields) == words


def test_everyone_rests_at_once(table):
    worn = [{"pool": "mind", "ready": 1}, {"pool": "hands", "ready": 1}]
    table.play("edit", character="ada", pools=worn)
    table.play("edit", character="bo", pools=worn)
    with pytest.raises(RolltrayError, match="Bo is named twice"):
        table.play("rest", all=True, pools={"bo": "mind", "BO": "hands"})
    assert table.play("rest", all=True, pools={" bo": "HANDS"}) == (
        "The whole party takes a short rest."
        " Ada gets 3 dice back in Mind. Bo gets 1 die back in Hands."
    )


def test_a_bonus_says_what_its_effect_is(table):
    table.play("tide", pool="Mind", faces=[3, 4, 4])
    line = table.play("choose", {"effect": "the guard helps"}, of=5, choice="bonus")
    assert "Any terms are waived. Effect: the guard helps." in line


@pytest.mark.parametrize("size", [2, 4])
def test_two_pools_swap_names(table, size):
    table.play("edit", pools=[{"pool": "mind", "size": size, "colour": "red"}])
    table.play("edit", pools=[{"pool": "mind", "colour": None}])
    swap = [{"pool": "hands", "name": "mind"}, {"pool": "MIND", "name": " hands"}]
    assert "Was Hands 2, " in table.play("edit", pools=swap)
    pools = table.keeper.table().active.pools
    assert [pool[:2] for pool in pools] == [["Mind", 2], ["Heart", 3], ["Hands", size]]


def test_a_correction_says_only_what_it_changed(table):
    table.play("cubes", character="Bo", faces=[3, 5], modifier=-1)
    assert table.correct(roller=" ADA", modifier=0).endswith(
        "= 8 -> Success. It was Bo's roll. The modifier was -1."
    )
    assert table.correct(faces=[1, 1]).endswith("-> Failure. The faces were 3, 5.")


def test_a_corrected_pool_and_cost_are_the_new_rollers(table):
    table.play("add", name="Cy", pools=[["Grit", 3], ["Luck", 2]])
    table.play("tide", pool="Mind", faces=[3, 1])
    line = table.correct(roller="cy", pool="grit", cost="LUCK")
    assert "It was Ada's roll. The pool was Mind. There was no cost." in line
    assert "The cost was one Luck die." in table.correct(cost=None)


def test_a_corrected_side_keeps_its_intent(table):
    sides = [{"name": "Elf", "faces": [5, 5]}, {"name": "Orc", "faces": [1, 1]}]
    table.play("contest", {"sides": {"Elf": {"intent": "flee"}}}, sides=sides)
    with pytest.raises(Refusal, match="Two sides"):
        table.correct(side="elf", roller="orc")
    line = table.correct(side="elf", roller="bo", modifier=1, deadlock="RISK")
    assert "Bo 5 + 5 + 1 = 11 -> Full success (flee)" in line
    assert line.endswith(
        "The roll of Bo was Elf's. The modifier of Bo was 0. The deadlock rule was standstill."
    )
