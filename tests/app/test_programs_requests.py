"""A paired program asks for dice, and some seat throws them."""

import pytest

from rolltray.app.players import calls
from rolltray.app.programs import requests, set_up
from rolltray.camera.source import Source
from rolltray.capture.service import CameraService
from tests.support.command_line import plain
from tests.support.host import spelt_throw
from tests.support.phones import new_id
from tests.support.programs import Program
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def no_result_on_show(monkeypatch):
    monkeypatch.setattr(set_up, "SHOW_RESULT_S", 0)


def next_roll(host):
    """Once the requests have moved along. Their own thread would see to that a moment later."""
    set_up.advance(host.logbook, host.services.requests.entering())
    return dict(host.table_in_play().next)


def shown(host):
    set_up.advance(host.logbook, host.services.requests.entering())
    return host.state["programs"]["request"]


def as_host(program, step, key):
    return program.client.post("/api/programs", json={"step": step, "key": key})


def test_the_host_is_shown_the_request_and_has_their_own_roll_back_afterwards(program, either):
    either.set_up({"intent": "leap"}, modifier=2)
    own = next_roll(either)
    asked = program.ask(20, 4, 20, purpose="Attack\n vs 15 # <b>é</b>")
    until(lambda: either.state["programs"]["request"]["is_set_up"])
    request = shown(either)
    assert (request["asker"], request["dice"]) == ("Foundry", "2d20 + 1d4")
    assert (request["purpose"], either.state["notes"]) == ("Attack vs 15 # <b>é</b>", {})
    assert program.request(asked) == {"id": asked, "state": "waiting", "ahead": 0}
    roll = either.send("roll", faces="7 15 2")
    assert (roll.notes, roll.event["outcome"]) == ({}, None)
    assert program.request(asked) == {
        "id": asked,
        "state": "answered",
        "source": "typed",
        "dice": [{"sides": 20, "face": 7}, {"sides": 4, "face": 2}, {"sides": 20, "face": 15}],
        "roll": {"table": roll.event["table"], "seq": roll.event["seq"]},
    }
    until(lambda: either.state["notes"] == {"intent": "leap"})
    assert (next_roll(either), shown(either)) == (own, None)


def test_requests_take_turns_and_two_equal_throws_both_count(program, either):
    other = Program(either, "Script")
    first, second, third = program.ask(6), program.ask(6), other.ask(6)
    assert (shown(either)["behind"], other.request(third)["ahead"]) == (2, 2)
    for _ in range(3):
        assert other.faces(third) is None
        assert shown(either)["is_set_up"]
        either.send("roll", faces=[4])
    answers = [program.request(first), program.request(second), other.request(third)]
    assert [each["dice"] for each in answers] == [[{"sides": 6, "face": 4}]] * 3
    assert len({each["roll"]["seq"] for each in answers}) == 3
    assert [(each["asked_by"], each.get("request")) for each in program.events()[-3:]] == [
        ("Foundry", first),
        ("Foundry", second),
        ("Script", None),
    ]
    assert other.tries("DELETE", f"requests/{first}").status_code == 404


def test_asked_again_it_is_one_request_even_after_a_restart(program, either):
    either.set_up(modifier=2)
    body = {"dice": [8], "purpose": "Damage"}
    program.call("PUT", "requests/once", body)
    assert shown(either)["is_set_up"]
    either.restart()
    assert program.call("PUT", "requests/once", body)["ahead"] == 0
    plain("roll --dice 5")
    assert program.call("PUT", "requests/once", body)["dice"] == [{"sides": 8, "face": 5}]
    assert program.tries("PUT", "requests/once", {"dice": [6]}).json()["code"] == "conflict"
    assert (shown(either), next_roll(either)["modifier"]) == (None, 2)


def test_a_doubtful_die_is_settled_by_the_player_first(program, either):
    asked = program.ask(6, 6)
    shown(either)
    either.drop("d6:3 d6:5?")
    assert program.faces(asked) is None
    either.answer(either.question, "3 6")
    assert (program.faces(asked), program.request(asked)["source"]) == ([3, 6], "photo")


def test_dice_that_are_given_to_another_roller_still_answer_it(program, lan, either):
    asked = program.ask(6)
    shown(either)
    either.drop("d6:5?")
    either.post("next", fields={"character": "Bo"}, keep_dice=True)
    assert shown(either)["is_set_up"]
    assert either.answer(either.question).event["character"] == "Bo"
    assert program.faces(asked) == [5]


def test_dice_that_wait_keep_their_turn_and_go_with_a_cancelled_request(program, host):
    host.drop("d6:3 d6:5?")
    asked = program.ask(4)
    assert "Settle the dice" in shown(host)["obstacle"]
    assert host.answer(host.question, "3 5").event["type"] == "cubes"
    assert shown(host)["is_set_up"]
    host.drop("d4:2?")
    assert program.cancel(asked)["state"] == "cancelled"
    assert (next_roll(host)["game"], host.question) == ("cubes", None)
    assert "Not rolled, since Foundry withdrew its request" in host.state["notice"]


def test_the_trays_buttons_answer_it_even_while_the_tray_is_unplugged(program, host):
    host.plug()
    first, second = program.ask(100), program.ask(12)
    shown(host)
    host.press(type="roll", faces=[47])
    assert (program.faces(first), shown(host)["dice"]) == ([47], "1d12")
    host.unplug()
    host.press(type="roll", faces=[11])
    host.plug()
    assert program.faces(second) == [11]


def test_it_waits_for_a_tray_that_is_away_and_follows_play_to_the_laptop(program, host):
    host.plug()
    host.set_up(modifier=1)
    host.unplug()
    asked = program.ask(20)
    assert "unplugged" in until(lambda: host.state["programs"]["request"]["obstacle"])
    host.post("tray", step="take over")
    until(lambda: host.state["programs"]["request"]["is_set_up"])
    host.plug()
    host.send("roll", faces=[9])
    assert (program.faces(asked), next_roll(host)["modifier"]) == ([9], 1)


def test_a_private_roll_is_never_displaced_and_never_the_answer(program, either):
    either.set_up({"intent": "poison"}, private=True, game="roll", notation="1d20 # Foundry ")
    asked = program.ask(20)
    assert "private" in shown(either)["obstacle"]
    secret = either.send("roll", faces=[1])
    assert (secret.private, secret.notes) == (True, {"intent": "poison"})
    assert shown(either)["is_set_up"]
    either.set_up(private=True)
    assert shown(either)["obstacle"].endswith("Turn Private off to answer.")
    for secret in (secret, either.send("roll", faces=[2])):  # noqa: B020
        either.send("reveal", of=secret.event["seq"])
    assert (program.faces(asked), shown(either)["is_set_up"]) == (None, True)
    roll = either.send("roll", faces=[3])
    assert program.faces(asked) == [3]
    either.send("correct", of=roll.event["seq"], faces=[4])
    assert (program.faces(asked), program.events()[-1]["request"]) == ([3], asked)
    either.send("hide", of=roll.event["seq"])
    assert program.request(asked) == {"id": asked, "state": "hidden"}


@pytest.mark.parametrize("private", [True, False])
def test_an_undo_gives_the_hosts_set_up_back_while_a_request_waits(program, either, private):
    either.set_up({"intent": "stab"}, private=private, game="roll", notation="1d20+7")
    first = either.send("roll", faces=[1])
    asked = program.ask(20)
    assert shown(either)["is_set_up"]
    either.send("undo", of=first.event["seq"])
    assert not shown(either)["is_set_up"]
    assert str(shown(either)["obstacle"]).endswith("Make that roll first.") == private
    again = either.send("roll", faces=[12])
    assert (again.event["total"], again.private, again.notes) == (19, private, {"intent": "stab"})
    assert (shown(either)["is_set_up"], program.faces(asked)) == (True, None)


def test_the_host_may_make_their_own_roll_first_and_it_is_not_set_up_twice(program, either):
    either.set_up({"intent": "leap"}, modifier=2)
    asked = program.ask(6, 6)
    shown(either)
    either.set_up(game="cubes")
    assert not shown(either)["is_set_up"]
    assert either.send("cubes", faces=[1, 1]).event["total"] == 4
    assert (program.faces(asked), shown(either)["is_set_up"]) == (None, True)
    either.send("roll", faces=[2, 2])
    assert next_roll(either) == {"character": "Player", "game": "cubes"}
    assert either.state["notes"] == {}


def test_a_request_that_ends_out_of_sight_leaves_the_hosts_own_dice(program, host):
    host.set_up(game="roll", notation="3d8")
    asked = program.ask(20)
    shown(host)
    host.set_up(game="tide")
    program.cancel(asked)
    assert next_roll(host)["game"] == "tide"
    host.set_up(game="roll")
    assert next_roll(host)["notation"] == "3d8"


def test_the_host_may_pick_another_roller_or_clear_it_and_take_it_up_again(program, lan, either):
    asked = program.ask(20)
    key = shown(either)["key"]
    either.set_up(character="Bo")
    assert shown(either)["is_set_up"]
    either.set_up(notation=None, system=None)
    assert not shown(either)["is_set_up"]
    assert as_host(program, "take", key).json()["state"]["programs"]["request"]["is_set_up"]
    assert either.send("roll", faces=[5]).event["character"] == "Bo"
    assert (program.faces(asked), next_roll(either)) == ([5], {"character": "Bo", "game": "cubes"})
    assert "no longer asked for" in as_host(program, "take", key).json()["error"]


def test_a_named_characters_phone_is_set_up_and_no_other_is_asked(program, lan, either):
    ada, bo = lan.join("Ada"), lan.join("Bo")
    asked = program.ask(6, 6, character="bo", purpose="Fireball")
    key = shown(either)["key"]
    (call,) = bo.state["calls"]
    assert (call["words"], call["stakes"], call["taken"]) == ("2d6 for Foundry", "Fireball", "Bo")
    assert ada.state["calls"] == []
    assert "asked of Bo" in ada.post("call", call=key, character="Ada").json()["error"]
    assert ada.post("call", call=key, character="Bo").status_code == 403
    ada.send("roll", notation="2d6", faces=[1, 1])
    bo.photo(b"d6:3 d6:5?")
    assert program.faces(asked) is None
    bo.do("camera", step="answer", id=bo.question["id"], faces="3 6")
    assert (program.faces(asked), next_roll(either)) == (
        [3, 6],
        {"character": "Ada", "game": "cubes"},
    )


def test_any_phone_may_take_it_up_and_throw_under_the_camera(program, lan, host, monkeypatch):
    monkeypatch.setattr(CameraService, "is_watching", True)
    ada, bo = lan.join("Ada"), lan.join("Bo")
    asked = program.ask(4)
    key = shown(host)["key"]
    assert [phone.state["calls"][0]["taken"] for phone in (ada, bo)] == ["Ada", None]
    bo.do("call", call=key, character="Bo")
    assert "private" in ada.set_up(private=True)["calls"][0]["stakes"]
    bo.do("throw", id=new_id())
    camera = host.services.camera
    camera._call(
        lambda: camera._dispatcher.take(spelt_throw(b"d4:3"), Source("camera", "0", ""), 0)
    )
    assert (program.faces(asked), host.last.event["character"]) == ([3], "Bo")
    assert shown(host) is None
    assert ada.state["table"]["next"] == {"character": "Ada", "game": "roll", "private": True}


def test_a_phone_has_it_back_after_a_roll_of_its_own_but_not_after_clearing_it(
    program, lan, either
):
    ada = lan.join("Ada")
    ada.set_up(modifier=1)
    asked = program.ask(20, character="Ada")
    shown(either)
    assert ada.state["calls"][0]["taken"] is None
    ada.send("cubes", faces=[1, 1])
    shown(either)
    assert ada.state["calls"][0]["taken"] == "Ada"
    ada.set_up(notation=None, system=None)
    shown(either)
    assert (ada.state["calls"][0]["taken"], program.faces(asked)) == (None, None)


def test_a_phone_on_which_faces_are_being_tapped_keeps_its_own_roll(program, lan, host):
    ada = lan.join("Ada")
    assert ada.state["has_programs"]
    assert ada.post("entering", is_entering=True).json() == {}
    program.ask(20, character="Ada")
    assert (shown(host)["is_set_up"], ada.state["calls"][0]["taken"]) == (True, None)
    ada.send("cubes", faces=[3, 5])
    ada.post("entering", is_entering=False)
    shown(host)
    assert ada.state["calls"][0]["taken"] == "Ada"


def test_a_modifier_leaves_it_set_up_and_other_dice_bring_a_warning(program, either):
    asked = program.ask(20, purpose="Initiative")
    key = shown(either)["key"]
    either.set_up(notation="2d20kh1 # Foundry: Initiative")
    assert (shown(either)["is_set_up"], "other dice" in shown(either)["warning"]) == (False, True)
    as_host(program, "take", key)
    assert next_roll(either)["notation"] == "1d20 # Foundry: Initiative"
    either.set_up(notation="1d20+3 # Foundry: Initiative")
    assert (shown(either)["is_set_up"], shown(either)["warning"]) == (True, None)
    either.send("roll", faces=[11])
    assert program.faces(asked) == [11]


def test_the_hosts_call_outlasts_a_programs_roll_and_any_other_of_the_players(program, lan, either):
    def waiting():
        found = calls.open_calls(either.logbook, campaign, either.table_in_play())
        return [name for each in found for name in each.waiting]

    bo, campaign = lan.join("Bo"), either.logbook.campaign()
    calls.ask(either.logbook, campaign, "c", ["Bo"], {"game": "roll", "notation": "d20"}, "a fall")
    asked = program.ask(20)
    bo.do("call", call=shown(either)["key"], character="Bo")
    bo.send("roll", faces=[7])
    assert (waiting(), program.faces(asked), shown(either)) == (["Bo"], [7], None)
    bo.send("roll", notation="1d8+3", faces=[2])
    assert waiting() == ["Bo"]
    bo.send("roll", notation="d20+5 adv # stealth", faces=[2, 9])
    assert waiting() == []

    calls.ask(either.logbook, campaign, "d", ["Bo"], {"game": "roll", "notation": "d20 # hide"}, "")
    bo.send("roll", notation="d20+4 # attack", faces=[2])
    assert waiting() == ["Bo"]
    bo.send("roll", notation="d20", faces=[2])
    assert waiting() == []


def test_another_campaign_ends_it_and_leaves_nothing_behind(program, lan, either):
    ada = lan.join("Ada")
    either.set_up(modifier=2)
    own, asked = next_roll(either), program.ask(20, character="Ada")
    shown(either)
    either.open("Reef")
    assert program.request(asked)["reason"] == "another campaign was opened"
    later = program.ask(8)
    assert next_roll(either)["notation"] == "1d8 # Foundry"
    either.send("roll", faces=[8])
    assert (program.faces(later), program.events()[-1]["campaign"]) == ([8], "Reef")
    either.open("Main")
    assert (next_roll(either), "notation" in ada.state["table"]["next"]) == (own, False)


@pytest.mark.parametrize(
    ("how", "state", "reason"),
    [
        ("decline", "cancelled", "the player declined"),
        ("wait", "expired", "ran out of time"),
        ("set games cubes", "cancelled", "no longer plays Dice"),
    ],
)
def test_a_request_that_ends_says_why_and_takes_no_later_roll(program, host, how, state, reason):
    asked = program.ask(20, expires_in=1 if how == "wait" else 60)
    key = shown(host)["key"]
    if how == "decline":
        as_host(program, "decline", key)
    elif how != "wait":
        plain(how)
    ended = program.request(asked, wait=30)
    assert (ended["state"], reason in ended["reason"]) == (state, True)
    assert next_roll(host) == {"character": "Player", "game": "cubes"}
    plain("roll '1d20 # Foundry' --dice 3")
    assert program.request(asked) == program.cancel(asked) == ended


def test_revoking_a_program_takes_its_requests_away(program, host):
    program.ask(20)
    shown(host)
    plain("pair foundry --revoke")
    until(lambda: host.table_in_play().next["game"] == "cubes")
    assert shown(host) is None


def test_a_campaigns_system_does_not_shape_or_judge_the_dice(program, either):
    plain("set system blades")
    asked = program.ask(6, 6, 6, purpose="🎲" * 100)
    shown(either)
    roll = either.send("roll", faces=[6, 2, 6]).event
    assert (program.faces(asked), roll["notation"], roll["outcome"]) == ([6, 2, 6], "3d6", None)


def test_what_cannot_be_asked_is_refused_with_its_cause(program, host):
    def refusal(body, name="any"):
        reply = program.tries("PUT", f"requests/{name}", body)
        return f"{reply.status_code} {reply.json()['error']}"

    for body, cause in [
        ({}, "`dice`"),
        ({"dice": []}, "$.dice"),
        ({"dice": [1]}, "$.dice[0]"),
        ({"dice": ["d6"]}, "$.dice[0]"),
        ({"dice": [6] * 101}, "100"),
        ({"dice": list(range(2, 30))}, "at most 20 sizes"),
        ({"dice": [6], "character": "Zed"}, "Zed"),
        ({"dice": [6], "purpose": "x" * 101}, "$.purpose"),
        ({"dice": [6], "expires_in": 0}, "$.expires_in"),
        ({"dice": [6], "private": True}, "`private`"),
    ]:
        assert refusal(body).startswith("400"), body
        assert cause in refusal(body)
    assert "$.id" in refusal({"dice": [6]}, "a.b")
    assert refusal({"dice": [6], "purpose": "x" * 70_000}).startswith("413")
    plain("set games tide")
    assert refusal({"dice": [6]}).startswith("409 This campaign does not play Dice")
    assert shown(host) is None
    plain("set games all")
    for _ in range(requests.MOST_WAITING):
        program.ask(*[1000] * 100)
    assert refusal({"dice": [6]}).startswith("429")
