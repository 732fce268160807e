"""Real dice for players' seats, and the rolls that the host calls for."""

import pytest

from rolltray.app.players import calls, throw_turn
from rolltray.errors import RolltrayError
from rolltray_core.refusal import Refusal
from tests.support.phones import new_id


def test_a_photo_rolls_the_seats_draft_once_however_often_it_is_sent(ada, either):
    either.set_up(modifier=-2)
    ada.set_up({"intent": "leap"}, modifier=1)
    before = either.logbook.cursor()
    for _ in range(2):
        stage = ada.photo(b"d6:3 d6:5", "one-photo")["stage"]
    assert (stage["results"][0]["total"], stage["intent"], stage["picture"]) == (9, "leap", False)
    assert either.logbook.cursor() == before + 1
    assert either.state["table"]["next"]["modifier"] == -2


def test_a_photos_question_is_its_seats_alone_and_outlives_a_restart(ada, bo, either):
    for _ in range(2):
        assert not ada.photo(b"d6:3 d6:5?", "one-photo")["notice"]
    answer = {"step": "answer", "id": ada.question["id"], "faces": "3 6"}
    assert (bo.question, either.question) == (None, None)
    assert "closed" in bo.post("camera", **answer).json()["error"]
    bo.send("cubes")
    either.restart()
    before = either.logbook.cursor()
    for _ in range(2):
        state = ada.do("camera", **answer)
    assert (state["stage"]["faces"], state["dice"]) == ([3, 6], None)
    assert either.logbook.cursor() == before + 1


def test_my_throw_takes_the_next_throw_and_only_that(ada, bo, either, throw):
    either.set_up(character="Bo", modifier=-1)
    ada.set_up(private=True, modifier=2)
    claim = new_id()
    assert ada.do("throw", id=claim)["throw"]["mine"]
    assert "Ada's" in bo.post("throw", id=new_id()).json()["error"]
    assert either.state["phones"]["throw_is_private"]
    throw(b"d6:3 d6:5")
    assert (either.last.event["character"], either.last.event["total"]) == ("Ada", 10)
    assert either.last.private
    assert not ada.do("throw", id=claim)["throw"]["mine"]  # the same request, come late
    throw(b"d6:3 d6:5")
    assert (either.last.event["character"], either.last.event["total"]) == ("Bo", 7)


def test_a_claimed_throw_in_doubt_asks_the_phone(ada, host, throw):
    ada.do("throw", id=new_id())
    throw(b"d6:3 d6:5?")
    assert host.question is None
    assert not host.state["phones"]["throw_is_private"]
    assert ada.do("camera", step="answer", id=ada.question["id"])["stage"]["faces"] == [3, 5]


def test_a_claim_ends_when_it_lapses_or_the_host_takes_it_back(lan, ada, throw, monkeypatch):
    ada.do("throw", id=new_id())
    lan.as_host("reclaim")
    assert not ada.state["throw"]["mine"]
    monkeypatch.setattr(throw_turn, "LAPSES_S", 0)
    assert not ada.do("throw", id=new_id())["throw"]["mine"]


def test_there_is_no_throw_to_claim_while_the_camera_is_off(ada):
    assert "camera is off" in ada.post("throw", id=new_id()).json()["error"]


def ask(lan, **more):
    call = {"id": new_id(), "fields": {"game": "cubes", "difficulty": "hard"}, "stakes": "A fall"}
    lan.as_host("ask", **(call | more))
    return call["id"]


def waiting(host):
    assert host.overlay["calls"] == host.state["calls"]
    return [each["waiting"] for each in host.state["calls"]]


def test_a_call_sets_up_idle_phones_and_waits_until_each_has_rolled(lan, ada, bo, either):
    bo.set_up(modifier=1)
    call = ask(lan)
    (shown,) = ada.state["calls"]
    assert (shown["stakes"], shown["words"], shown["taken"]) == ("A fall", "2d6 -2", "Ada")
    assert (bo.state["calls"][0]["taken"], bo.state["table"]["next"]["modifier"]) == (None, 1)
    rolled = ada.send("cubes", faces=[4, 4])
    assert (rolled["results"][0]["total"], rolled["details"]) == (6, ["Stakes: A fall."])
    assert waiting(either) == [["Bo"]]
    ada.undo()
    assert waiting(either) == [["Ada", "Bo"]]
    assert ada.send("cubes")["details"] == ["Stakes: A fall."]
    assert ada.post("call", call=call, character="Bo").status_code == 403
    bo.do("call", call=call, character="Bo")
    assert bo.send("cubes")["results"][0]["modifier"] == -2
    assert waiting(either) == []


def test_the_host_rolls_a_call_for_a_character_with_no_phone(lan, host):
    lan.as_host("take", call=ask(lan, characters=["bo"]), character="Bo")
    roll = host.send("cubes")
    assert (roll.event["character"], roll.notes, waiting(host)) == ("Bo", {"stakes": "A fall"}, [])


def test_a_call_for_a_saved_roll_gives_each_their_own(lan, ada, bo, host):
    stealth = {"game": "roll", "notation": "stealth", "vs": "12"}
    host.send("edit", character="Ada", rolls=[["stealth", "d20+5"]])
    with pytest.raises(RolltrayError, match='No saved roll gives "stealth" for Bo'):
        ask(lan, fields=stealth)
    host.send("edit", character="Bo", rolls=[["stealth", "d20-1"]])
    ask(lan, fields=stealth)
    assert host.state["calls"][0]["words"] == "stealth vs 12"
    results = [phone.send("roll", faces=[10])["results"][0] for phone in (ada, bo)]
    assert [(each["total"], each["verdict"]) for each in results] == [
        (15, "Success"),
        (9, "Failure"),
    ]


def test_a_call_stays_taken_up_through_a_rename(lan, ada, host):
    call = ask(lan)
    host.send("edit", character="Ada", name="Adele")
    assert ada.state["calls"][0]["taken"] == "Adele"
    lan.as_host("withdraw", call=call)
    assert (ada.state["notes"], ada.state["table"]["next"].get("difficulty")) == ({}, None)


def test_an_unrelated_secret_does_not_answer_a_call(lan, ada, host):
    ada.set_up(private=True)
    ask(lan, characters=["Ada"])
    ada.send("cubes")
    assert waiting(host) == [["Ada"]]


@pytest.mark.parametrize("stakes", ["A fall", ""])
def test_a_private_roll_answers_a_call_once_it_is_set_up_for_it(stakes, lan, ada, bo, either):
    call = ask(lan, stakes=stakes)
    ada.set_up(private=True)
    ada.send("cubes")
    before = bo.state
    either.set_up(private=True, character="Bo")
    either.send("cubes")  # perhaps to notice an ambush, of which Bo must learn nothing
    either.set_up(private=True)
    lan.as_host("take", call=call, character="Bo")
    assert (waiting(either), bo.state) == ([["Bo"]], before)
    assert either.send("cubes").private
    assert (waiting(either), bo.state["own_roll"], bo.state["notes"]) == ([], None, {})


def test_a_call_that_the_host_answers_leaves_the_phone_with_nothing_set_up(lan, ada, bo, either):
    ask(lan)
    ada.set_up(private=True, modifier=1)
    either.send("cubes", character="Ada")
    assert ada.state["table"]["next"] == {"character": "Ada", "game": "cubes", "private": True}
    assert (ada.state["notes"], bo.state["notes"]) == ({}, {"stakes": "A fall"})


@pytest.mark.parametrize("change", [{}, {"modifier": 1}, {"notes": {"intent": "jump"}}], ids=str)
def test_a_redone_answer_takes_its_stakes_from_the_phone_again(change, lan, ada, host):
    ask(lan, characters=["Ada"])
    seq = ada.send("cubes")["seq"]
    ada.undo()
    ada.set_up(**change)
    host.send("redo", of=seq)
    assert (ada.state["notes"], waiting(host)) == (change.get("notes", {}), [])
    assert ada.state["table"]["next"].get("modifier") == change.get("modifier")


def test_a_call_that_is_replaced_withdrawn_or_old_leaves_nothing(lan, ada, host, monkeypatch):
    ask(lan)
    call = ask(lan, characters=["Ada"], fields={"game": "tide"}, stakes="A bite")
    assert waiting(host) == [["Bo"], ["Ada"]]
    assert (ada.state["table"]["next"]["game"], ada.state["notes"]) == (
        "tide",
        {"stakes": "A bite"},
    )
    lan.as_host("withdraw", call=call)
    assert (waiting(host), ada.state["notes"]) == ([["Bo"]], {})
    monkeypatch.setattr(calls, "LASTS_S", -1)
    assert waiting(host) == []


@pytest.mark.parametrize(
    "fields",
    [{"game": "contest"}, {"game": "cubes", "npc": "cat"}, {"game": "tide", "pool": "Luck"}, {}],
)
def test_a_call_that_cannot_be_rolled_is_refused(lan, host, fields):
    with pytest.raises((RolltrayError, Refusal)):
        ask(lan, fields=fields)
    assert waiting(host) == []


def test_a_phone_is_asked_for_the_die_that_an_explosion_calls_for(ada, either):
    ada.set_up(game="roll", notation="2d6!")
    ada.photo(b"d6:6 d6:2", "first-photo")
    answer = {"step": "answer", "id": ada.question["id"], "faces": "6"}
    assert (ada.question["next_die"]["cause"], either.question) == ("explosion", None)
    either.restart()
    ada.do("camera", **answer)
    assert "closed" in ada.post("camera", **answer).json()["error"]
    assert ada.photo(b"d6:1", "second-photo")["stage"]["faces"] == [6, 6, 1, 2]
