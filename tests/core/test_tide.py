import pytest

from rolltray_core.games.tide import options
from tests.support.tables import choose, command, cubes, ready, set_ready, tide


@pytest.mark.parametrize(
    ("faces", "outcome", "left", "choices"),
    [
        ((1, 2), "failure", 4, ["accept", "sacrifice"]),
        ((2, 2, 2), "failure", 2, ["accept", "sacrifice"]),
        ((3,), "success", 4, []),
        ((1, 4, 1), "success", 3, []),
        ((4, 4), "effortless", 3, ["waive", "restore"]),
        ((3, 4, 3), "exceptional", 3, ["bonus", "both"]),
        ((4, 4, 4), "exceptional", 2, ["bonus", "both"]),
    ],
)
def test_outcome_and_exhaustion(table, faces, outcome, left, choices):
    event = table.apply(tide("Mind", *faces))
    assert (event["outcome"], ready(table)["Mind"], event["choices"]) == (outcome, left, choices)


@pytest.mark.parametrize(
    ("faces", "choice", "outcome", "heart", "mind"),
    [
        ((3, 3, 1), "waive", "effortless", 3, 3),
        ((3, 3, 1), "restore", "effortless", 2, 4),
        ((4, 4, 4), "bonus", "exceptional", 3, 2),
        ((4, 4, 4), "both", "exceptional", 3, 3),
        ((1, 1, 2), "accept", "failure", 2, 3),
    ],
)
def test_the_cost_is_paid_after_the_choice_unless_waived(
    table, faces, choice, outcome, heart, mind
):
    table.apply(tide("Mind", *faces, cost="Heart"))
    assert ready(table)["Heart"] == 3
    assert choose(table, choice)["outcome"] == outcome
    assert ready(table) == {"Hands": 2, "Heart": heart, "Mind": mind}


def test_one_success_pays_at_once_and_an_empty_pool_pays_nothing(table):
    paid = [table.apply(tide("Mind", 3, cost="Hands"))["paid"] for _ in range(3)]
    assert (paid, ready(table)["Hands"]) == ([1, 1, 0], 0)


def test_a_sacrifice_takes_what_is_ready_after_the_pair(table):
    table.apply(tide("Mind", 1, 1, cost="Heart"))
    event = choose(table, "sacrifice", pool="Mind")
    assert (event["outcome"], event["sacrificed"]) == ("success", ["Mind", 3])
    assert ready(table) == {"Hands": 2, "Heart": 2, "Mind": 0}


def test_an_empty_pool_cannot_be_rolled_or_sacrificed(table, refused):
    set_ready(table, Hands=0)
    refused(tide("Hands", 3), "empty")
    table.apply(tide("Mind", 1))
    refused(command("choose", of=2, choice="sacrifice", pool="Hands"), "empty")
    refused(command("choose", of=2, choice="sacrifice"), "invalid")
    refused(command("choose", of=2, choice="waive"), "invalid")


def test_two_successes_with_a_full_pool_waive_unasked(table):
    event = table.apply(tide("Mind", 3, 4, cost="Heart"))
    assert (event["choices"], event["choice"], ready(table)["Heart"]) == ([], "waive", 3)


@pytest.mark.parametrize(
    ("terms", "first"), [({}, "restore"), ({"terms": True}, "waive"), ({"cost": "Heart"}, "waive")]
)
def test_restore_is_preselected_when_no_terms_are_recorded(table, terms, first):
    table.apply(tide("Mind", 3, 3, **terms))
    assert options(table.active)[0]["choice"] == first


def test_options_say_what_each_would_do_and_change_nothing(table):
    set_ready(table, Hands=0)
    table.apply(tide("Mind", 2, cost="Heart"))
    found = [(each["choice"], each["after"].ready) for each in options(table.active)]
    assert found == [("accept", "024"), ("sacrifice", "004"), ("sacrifice", "020")]
    assert table.active.ready == "034"


def test_the_count_defaults_to_all_ready_dice_up_to_three(table, refused):
    refused(command("tide", pool="Hands", count=3), "not_ready")
    refused(tide("Mind", 1, 2, 3, 4), "invalid")
    refused(tide("Mind", 1, 2, count=3), "faces")
    table.apply(command("add", name="Bo"))
    assert len(table.apply(command("tide", pool="Mind"))["faces"]) == 3
    assert len(table.apply(command("tide", pool="Hands", character="Bo"))["faces"]) == 2


@pytest.mark.parametrize(
    "blocked",
    [
        cubes(1, 1),
        tide("Hands", 3),
        command("rest", pool="Mind"),
        command("sleep"),
        command("sleep", all=True),
        command("edit", name="X"),
        command("remove"),
        command("party", characters=[{"name": "X"}]),
    ],
)
def test_an_open_choice_holds_that_character_while_others_play(table, refused, blocked):
    table.apply(command("add", name="Bo"))
    table.apply(tide("Mind", 1))
    assert "Player" in refused(blocked, "choice")
    assert table.apply(tide("Mind", 3, character="Bo"))["outcome"] == "success"


def test_a_choice_is_made_once(table, refused):
    table.apply(tide("Mind", 1))
    choose(table, "accept")
    table.apply(tide("Mind", 2))
    refused(command("choose", of=1, choice="accept"), "stale")


def test_a_rest_refills_one_pool_and_sleep_all(table):
    set_ready(table, Hands=0, Mind=1)
    assert table.apply(command("rest", pool="Mind"))["restored"] == 3
    assert ready(table) == {"Hands": 0, "Heart": 3, "Mind": 4}
    table.apply(command("sleep"))
    assert ready(table) == {"Hands": 2, "Heart": 3, "Mind": 4}


def test_rests_are_counted_for_each_character_until_they_sleep(table, refused):
    table.apply(command("add", name="Bo"))
    table.apply(command("set", name="rests_per_day", value=1))
    rest, bo_rests = command("rest", pool="Mind"), command("rest", pool="Mind", character="Bo")
    table.apply(rest)
    assert "the limit is 1 a day" in refused(rest, "rests")
    table.apply(bo_rests)
    table.apply(command("sleep"))
    table.apply(rest)
    refused(bo_rests, "rests")
    table.apply(command("sleep", all=True))
    assert table.apply(bo_rests)["character"] == "Bo"
