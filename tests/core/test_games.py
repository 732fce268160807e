"""The registry, and what every game offers through it."""

import pytest

from rolltray_core import games, next_roll
from rolltray_core.dice import Need
from rolltray_core.refusal import Refusal
from tests.support.interpreter import run_micropython
from tests.support.tables import command, correct, cubes, set_ready, tide, undo


@pytest.fixture
def coin():
    games.register("coin", "tests.toy.coin_rules")
    yield games.get("coin")
    games.unregister("coin")


def test_an_unknown_game_is_refused(table, refused):
    with pytest.raises(Refusal, match="one of: cubes, contest, tide"):
        games.get("coin")
    with pytest.raises(Refusal):
        table.set_next({"game": "coin"})
    refused(command("coin"), "invalid")


def test_a_name_cannot_be_registered_twice():
    with pytest.raises(ValueError, match="already"):
        games.register("tide", "tests.toy.coin_rules")


def test_a_registered_game_is_rolled_corrected_and_undone(table, refused, coin):
    table.set_next({"game": "coin"})
    assert coin.odds(table.plan())["outcomes"] == {"heads": 4, "tails": 4}
    assert table.needs(command("coin")) == [Need("Player", 8, 1, 1)]
    event = table.apply(coin.with_faces(command("coin"), [8]))
    assert (event["outcome"], event["source"]) == ("heads", "typed")
    assert "d8" in refused(command("coin", faces=[9]), "invalid")
    fixed = table.apply(correct(1, 7))
    assert (games.name_of(fixed), fixed["outcome"], fixed["was"]) == ("coin", "tails", [8])
    assert undo(table)["undone"] == "correct"
    assert {table.apply(command("coin"))["faces"][0] for _ in range(100)} == set(range(1, 9))


def test_each_type_of_command_has_its_owner():
    types = ("cubes", "contest", "tide", "choose", "rest", "sleep", "add", "correct")
    assert [games.owner(each) for each in types] == ["cubes", "contest", *["tide"] * 4, None, None]


def test_a_command_is_filled_from_the_next_roll(table):
    assert not next_roll.is_set_up(table.next)
    table.set_next({"modifier": 2})
    assert next_roll.is_set_up(table.next)
    assert table.filled(command("cubes")) == command("cubes", character="Player", modifier=2)
    assert table.filled(command("contest")) == command("contest")


def test_the_dice_that_tidepool_needs(table):
    assert table.needs(command("tide")) == [Need("Player", 4, 3, 1)]
    assert table.needs(command("tide", pool="Hands")) == [Need("Player", 4, 2, 1)]
    assert table.needs(command("tide", pool="Mind", count=2)) == [Need("Player", 4, 2, 2)]
    set_ready(table, Hands=0)
    with pytest.raises(Refusal, match="empty"):
        table.needs(command("tide", pool="Hands"))
    planned = table.set_next({"game": "tide", "pool": "Hands"})
    assert games.get("tide").dice(planned) == [Need("Player", 4, 0, 0)]


def test_asking_for_dice_spends_no_aid_and_minds_an_open_choice(table):
    table.apply(command("edit", grant=[2, False]))
    before = table.snapshot()
    sides = [{"name": "Player", "use_aid": 1}, {"name": "Ogre"}]
    table.needs(command("cubes", use_aid=1, source="camera"))
    table.needs(command("contest", sides=sides))
    assert table.snapshot() == before
    table.apply(tide("Mind", 1))
    for asked in (command("cubes"), command("contest", sides=sides)):
        with pytest.raises(Refusal, match="choice open"):
            table.needs(asked)


def test_a_contest_deals_faces_to_the_sides_that_have_none(table):
    sides = [{"name": "Player"}, {"name": "Ogre", "faces": [1, 1]}, {"name": "Rat"}]
    asked, contest = command("contest", sides=sides), games.get("contest")
    assert [need.roller for need in table.needs(asked)] == ["Player", "Rat"]
    with pytest.raises(Refusal, match="give 4 faces"):
        contest.with_faces(asked, [1, 2])
    assert games.faces_of(table.apply(contest.with_faces(asked, [6, 5, 4, 3]))) == [
        6,
        5,
        1,
        1,
        4,
        3,
    ]
    assert [(each.who, each.source) for each in games.thrown(table.apply(asked))] == [
        (1, "rolled"),
        (None, "typed"),
        (None, "rolled"),
    ]


def test_the_dice_that_a_roll_threw(table):
    event = table.apply(cubes(6, 2))
    assert games.thrown(event) == [("Player", 1, 6, [6, 2], "typed", event)]
    assert games.name_of(table.apply(command("sleep"))) is None


def test_a_game_loads_only_when_used_and_released_names_work_on_micropython():
    script = """
import sys
from rolltray_core import games, table
games.get("cubes")
print([name for name in games.NAMES if "rolltray_core.games." + name in sys.modules])
from rolltray_core import amend, contest, cubes, odds, rests, tide
from rolltray_core.next_roll import FIELDS, GAMES
from rolltray_core.party import SETTINGS, Turn
from rolltray_core.roster import RESOLUTIONS
print(sorted(amend.REDO) == sorted(FIELDS) == sorted(GAMES), SETTINGS, RESOLUTIONS, odds.cubes(0))
"""
    assert run_micropython("-c", script).splitlines() == [
        "['cubes']",
        "True ('resolution', 'deadlock', 'rests_per_day') ('advanced', 'basic') (15, 36)",
    ]
