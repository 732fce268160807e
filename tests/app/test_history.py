"""The history's rows, its filter and search, and which roll the stage shows."""

import pytest

from rolltray.app.history import Filter
from rolltray.errors import RolltrayError
from rolltray.web import state
from rolltray_core.refusal import Refusal
from tests.support.command_line import plain
from tests.support.history import fill


@pytest.fixture
def played(host):
    host.send("add", name="Zoë")
    host.set_up({"intent": "Leap the Café’s wall"}, character="Zoë", modifier=2)
    host.send("cubes", faces=[3, 3])  # 2
    plain("cubes --as Player --dice 3,3 --risk 'Zoë is seen'")  # 3
    plain("contest Zoë+1:6,6 Orc:1,1 --conflict 'the bridge'")  # 4
    plain("tide Mind --as Player --dice 3,1,1")  # 5
    plain("rest --all")  # 6
    plain("cubes --as Zoë --dice 6,5 --intent 'poison the wall' --private")  # 7
    return host


def found(host, before=None, **wanted):
    return [each["seq"] for each in state.found(host.context, Filter(**wanted), before)["entries"]]


def test_faces_that_a_correction_changed_were_typed_whatever_is_corrected_next(either):
    def source():
        return either.state["history"]["entries"][-1]["source"]

    roll = either.send("cubes").event
    either.send("correct", of=roll["seq"], modifier=1)
    assert source() == "rolled"
    either.send("correct", of=roll["seq"], faces=[7 - face for face in roll["faces"]])
    assert source() == "typed"
    stored = either.send("correct", of=roll["seq"], modifier=2).to_json()
    assert (source(), stored["source"]) == ("typed", "rolled")


def test_a_trays_event_is_found_by_the_number_that_it_is_shown_with(host):
    host.send("cubes")
    host.plug()
    host.send("cubes")
    assert (found(host, words="#1"), found(host, words="Tray #1")) == ([1, 1], [1])


def test_a_row_has_the_modifier_total_and_intent_whatever_the_outcome(played):
    plain("cubes --as Player --dice 1,1 --mod -1 --intent hide")
    rows = {each["seq"]: each for each in played.state["history"]["entries"]}

    def numbers(seq):
        return [(each["modifier"], each["total"], each["intent"]) for each in rows[seq]["results"]]

    assert numbers(2) == [(2, 8, "Leap the Café’s wall")]
    assert numbers(3) == [(0, 6, "")]
    assert (numbers(4), rows[4]["intent"]) == ([(1, 13, ""), (0, 2, "")], "the bridge")
    assert numbers(5) == [(None, None, "")]
    assert (numbers(8), rows[8]["intent"]) == ([(-1, 1, "hide")], "hide")


def test_each_filter_and_search(played):
    cases = [
        ({}, [1, 2, 3, 4, 5, 6, 7]),
        ({"words": " CAFE'S  leap "}, [2]),
        ({"words": "zoe"}, [1, 2, 3, 4]),
        ({"words": "leap bridge"}, []),
        ({"words": "full success"}, [4]),
        ({"words": "tidepool"}, [5]),
        ({"words": "#3"}, [3]),
        ({"words": "table"}, []),
        ({"words": "%"}, []),
        ({"who": "zoë"}, [1, 2, 4]),
        ({"who": "Player"}, [3, 5, 6]),
        ({"who": "Orc"}, [4]),
        ({"game": "tide"}, [5, 6]),
        ({"game": "tide", "rolls": True}, [5]),
        ({"tone": "bad"}, [3, 4]),
        ({"tone": "good", "game": "cubes"}, [2]),
        ({"rolls": True}, [2, 3, 4, 5]),
    ]
    assert [(wanted, found(played, **wanted)) for wanted, _ in cases] == cases


def test_a_character_is_found_under_their_earlier_names_and_not_a_namesakes(played):
    plain("party edit Zoë --name Ada")  # 8
    plain("party edit Player --name Zoë")  # 9
    plain("cubes --as Zoë")  # 10
    assert found(played, who="Ada") == [1, 2, 4, 8]
    assert found(played, who="Zoë") == [3, 5, 6, 9, 10]


def test_dice_notation_is_a_row_like_any_other(host):
    plain("roll 'd20+5 stealth' --dice 12 --vs 15")
    plain("roll 2d6 --dice 1,2")
    plain("roll 2d6+1 --system pbta --dice 3,4")
    (result,) = host.state["history"]["entries"][0]["results"]
    assert (result["working"], result["total"]) == ("12 + 5 = 17", 17)
    assert found(host, tone="mixed") == [3]
    assert found(host, words="stealth") == found(host, game="roll", tone="good") == [1]
    assert found(host, words="2d6") == [2, 3]


def test_a_search_finds_the_outcome_that_a_system_gave_and_not_those_that_it_might_have(host):
    plain("set system blades")
    for faces in ("6,6", "4,1", "1,2"):
        plain("roll 2 --dice", faces)
    assert found(host, words="crit") == [2]
    assert found(host, words="partial success") == [3]
    assert found(host, words="failure") == [4]


def test_no_filter_tells_of_a_private_roll_until_the_host_looks(played):
    for wanted in ({"words": "poison"}, {"who": "Zoë"}, {"tone": "good"}, {"game": "cubes"}):
        assert 7 not in found(played, **wanted)
        assert found(played, private=True, **wanted) == [7]
    plain("hide 2")
    plain("reveal 7")
    assert 2 not in found(played, words="wall")
    assert 7 in found(played, words="wall")


def test_a_search_reaches_the_start_a_page_at_a_time_and_stays_in_its_campaign(host):
    fill(host.home, 200)
    plain("cubes --campaign Reef")
    every = [each for each in host.logbook.entries(host.context.campaign) if each.kind == "cubes"]
    seqs, before = [], None
    while page := state.found(host.context, Filter(game="cubes"), before)["entries"]:
        seqs, before = [each["seq"] for each in page] + seqs, page[0]["cursor"]
    assert len(every) > state.PAGE
    assert seqs == [each.event["seq"] for each in every]


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [({"words": "a" * 201}, "200"), ({"game": "chess"}, "game"), ({"tone": "loud"}, "tone")],
)
def test_a_wrong_filter_is_refused(host, wanted, cause):
    with pytest.raises((RolltrayError, Refusal), match=cause):
        found(host, **wanted)


@pytest.mark.parametrize("private", [False, True])
def test_a_choice_brings_its_roll_back_to_the_stage(either, private):
    either.send("add", name="Bo")
    roll = either.send("tide", pool="Mind", faces=[3, 3, 1], private=private)
    other = either.send("cubes", character="Bo")
    choice = either.send("choose", of=roll.event["seq"], choice="restore")
    stage = either.state["stage"]
    assert (stage["cursor"], stage["latest"]) == (roll.cursor, choice.cursor)
    assert (stage["covered"], stage["details"][0]) == (private, "One die is restored.")
    assert either.overlay["stage"]["cursor"] == (other if private else roll).cursor
    either.undo()
    assert either.state["stage"]["latest"] == either.overlay["stage"]["latest"] == other.cursor


def test_a_photos_roll_is_labelled_so_even_after_a_question(host):
    host.drop("d6:3 d6:5?")
    host.restart()
    host.answer(host.question)
    assert (host.state["stage"]["source"], host.last.event["source"]) == ("photo", "camera")
