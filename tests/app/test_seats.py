"""Players' seats beside the host's: their drafts, their secrets, and what they may do."""

import json

import pytest

from rolltray.app.players import seating
from rolltray.errors import RolltrayError
from rolltray.tray import lease
from tests.support.command_line import plain, refused, rows
from tests.support.phones import Lan, Phone, bearer, new_id


def test_each_seat_rolls_its_own_draft_and_leaves_the_others_alone(ada, bo, either):
    either.set_up({"intent": "ambush"}, private=True, modifier=-3)
    seen = either.state["table"]["seq"]
    ada.set_up({"intent": "climb"}, modifier=2)
    bo.set_up(game="tide", pool="Mind", count=1)
    climbed = ada.send("cubes", faces=[3, 3])
    assert (climbed["results"][0]["total"], climbed["intent"]) == (8, "climb")
    assert not climbed["private"]
    assert (ada.state["table"]["next"], ada.state["notes"]) == (
        {"character": "Ada", "game": "cubes"},
        {},
    )
    assert bo.send("tide", faces=[3])["title"] == "Bo rolls Mind"
    either.post("next", notes={"risk": "seen"}, seen=seen)  # no roll has used the host's set-up
    ada.set_up(modifier=1)
    own = either.send("cubes", faces=[3, 3])
    assert (own.event["total"], own.private) == (3, True)
    assert own.notes == {"intent": "ambush", "risk": "seen"}
    assert ada.state["table"]["next"]["modifier"] == 1


def test_the_hosts_pinned_privacy_and_waiting_dice_are_not_a_players(ada, either):
    either.set_up(private="pinned")
    either.drop("d6:3 d6:5?")
    assert not ada.send("cubes", faces=[1, 2])["private"]
    assert either.question["faces"] == [3, 5]
    assert ada.question is None


def test_anothers_secret_changes_nothing_that_a_phone_is_sent(lan, ada, bo, either):
    bo.send("cubes")
    before = bo.state
    ada.set_up({"intent": "poison"}, private=True, game="tide", pool="Mind")
    secret = ada.send("tide", faces=[3, 3, 1])
    assert (secret["private"], secret["covered"]) == (True, False)
    assert bo.state == before
    ada.send("choose", of=secret["seq"], choice="restore")
    assert ada.state["stage"]["seq"] == secret["seq"]
    ada.undo()
    ada.undo()
    assert (ada.state["private"], ada.state["notes"]) == (True, {"intent": "poison"})
    either.set_up(private=True, character="Bo")
    either.send("cubes")
    assert bo.state == before
    assert bo.get("history?before=999").json() == before["history"]
    assert either.state["notes"] == {}
    assert all(entry["covered"] for entry in either.state["history"]["entries"][-5:])


def test_a_choice_from_the_hosts_secret_roll_stays_with_the_host(ada, host):
    host.set_up(private=True, character="Ada")
    roll = host.send("tide", pool="Mind", faces=[3, 3, 1]).event
    assert ada.state["table"]["characters"][0]["open"] is None
    assert ada.tries("choose", of=roll["seq"], choice="restore").status_code == 403
    error = ada.tries("cubes").json()["error"]
    assert f"#{roll['seq']}" not in error
    assert "ask the host" in error
    host.send("reveal", of=roll["seq"])
    assert ada.send("choose", of=roll["seq"], choice="restore")["root"] == roll["seq"]


def test_the_hosts_undo_gives_a_players_set_up_back_to_that_player(ada, either):
    ada.set_up({"intent": "poison"}, private=True, modifier=2)
    ada.send("cubes")
    either.undo()
    assert (either.state["notes"], either.state["private"]) == ({}, False)
    assert "modifier" not in either.state["table"]["next"]
    assert (ada.state["table"]["next"]["modifier"], ada.state["private"]) == (2, True)


@pytest.mark.parametrize(
    ("rolled", "since", "left"),
    [(None, None, None), (True, None, None), ("pinned", None, "pinned"), (None, True, True)],
)
def test_a_redo_takes_the_set_up_from_the_phone_again(rolled, since, left, ada, either):
    ada.set_up({"intent": "poison"}, private=rolled, modifier=2)
    seq = ada.send("cubes")["seq"]
    either.undo()
    if since:
        ada.set_up(private=since)
    either.send("redo", of=seq)
    shown = ada.state["table"]["next"]
    assert (ada.state["notes"], shown.get("modifier"), shown.get("private")) == ({}, None, left)


def test_a_phones_own_roll_is_its_characters_last_that_it_may_see(ada, bo, host):
    def own(phone):
        return (phone.state["own_roll"] or {}).get("faces")

    first = ada.send("cubes", faces=[1, 1])
    turn = ada.state["last_made"]
    second = host.send("cubes", character="Ada", faces=[2, 2]).event
    host.send("cubes", character="Ada", faces=[3, 3], private=True)
    host.send("correct", of=first["seq"], faces=[1, 2])
    assert (own(ada), own(bo), ada.state["last_made"]) == ([2, 2], None, turn)
    host.send("correct", of=second["seq"], roller="Bo")
    assert (own(ada), own(bo)) == ([1, 2], [2, 2])
    assert bo.state["table"]["standing_places"] == []
    host.plug()
    assert (own(ada), own(bo)) == ([1, 2], [2, 2])
    pressed = host.press(type="cubes", character="Bo")
    host.send("edit", character="Bo", name="Bob")
    assert own(bo) == pressed["faces"]
    host.send("contest", sides=[{"name": "wolf"}, {"name": "Ada"}], faces=[1, 2, 3, 4])
    assert own(ada) == [1, 2, 3, 4]


def test_a_phone_says_that_its_roll_is_undone_until_there_is_a_newer_one(ada, bo, host):
    ada.send("cubes", faces=[1, 1])
    second = ada.send("cubes", faces=[2, 2])
    ada.undo()
    place = [second["table"], second["seq"]]
    assert (ada.state["own_undone"], bo.state["own_undone"]) == (place, None)
    host.send("redo", of=second["seq"])
    assert ada.state["own_undone"] is None
    host.undo()
    assert ada.state["own_undone"] == place
    host.send("cubes", character="Ada")
    assert ada.state["own_undone"] is None


def test_a_player_undoes_their_own_roll_alone_but_no_one_elses(ada, bo, either):
    ada.set_up(game="tide", pool="Mind")
    own, others = ada.send("tide", faces=[3, 1, 1]), bo.send("cubes")
    assert ada.tries("undo", of=others["seq"]).status_code == 403
    assert ada.undo()["root"] == own["seq"]
    assert ada.state["table"]["characters"][0]["pools"][2]["ready"] == 4
    mended = either.send("correct", of=others["seq"], roller="Ada")
    assert bo.tries("undo", of=mended.event["seq"]).status_code == 403


@pytest.mark.parametrize(
    "command",
    [
        {"type": "cubes", "character": "bo"},
        {"type": "cubes", "npc": "guard"},
        {"type": "cubes", "faces": [6, 6], "source": "camera"},
        {"type": "contest", "sides": [{"name": "Ada"}, {"name": "Bo"}]},
        {"type": "contest", "sides": [{"name": "cat"}, {"name": "dog"}]},
        {"type": "roll", "notation": "d20", "system": {"name": "always", "outcomes": []}},
        {"type": "play", "games": ["roll"]},
        {"type": "rest", "character": "Bo", "pool": "Mind"},
        {"type": "sleep", "all": True},
        {"type": "edit", "character": "Bo", "name": "Oaf"},
        {"type": "remove", "character": "Ada"},
        {"type": "add", "name": "Cy"},
        {"type": "set", "name": "deadlock", "value": "risk"},
        {"type": "scene", "clear": True},
        {"type": "party", "characters": [{"name": "Ada"}]},
        {"type": "correct", "of": 1, "faces": [6, 6]},
        {"type": "hide", "of": 1},
        {"type": "redo", "of": 1},
    ],
    ids=json.dumps,
)
def test_a_seat_acts_only_for_its_own_characters(ada, host, command):
    before = host.logbook.cursor()
    reply = ada.post("command", command=command | {"id": new_id()}, ask_first=True)
    assert (reply.status_code, host.logbook.cursor()) == (403, before)


def test_a_player_contests_with_an_outsider_and_sets_up_for_nobody_else(ada):
    for fields in ({"character": "Bo"}, {"npc": "guard"}):
        assert ada.post("next", fields=fields).status_code == 403
    assert ada.post("next", notes={"stakes": "none"}).status_code == 403
    ada.set_up(game="contest", sides=[{"name": "Ada"}, {"name": "wolf"}])
    results = ada.send("contest", faces="6 5 1 2")["results"]
    assert [each["outcome"] for each in results] == ["full", "failure"]


def test_a_phone_saves_and_rolls_notation_and_plays_only_the_campaigns_games(ada, either):
    ada.set_up(private=True, modifier=1)
    either.send("play", games=["roll"])
    ada.send("edit", rolls=[["sword", "1d8!+3"]])
    assert ada.set_up(notation="sword")["table"]["games"] == ["roll"]
    previewed = ada.post("preview", fields={}, faces="8").json()
    assert previewed["next_die"]["cause"] == "explosion"
    rolled = ada.send("roll", faces="8,2")
    assert (rolled["results"][0]["total"], rolled["private"]) == (13, True)
    assert ada.tries("cubes").status_code == 403


def test_a_command_that_comes_again_is_one_event_and_ids_are_each_seats_own(ada, bo, either):
    same = {"type": "cubes", "id": "same-for-both"}
    ada.set_up(private=True)
    before = either.logbook.cursor()
    ada.do("command", command=same)
    ada.set_up(modifier=1)
    either.restart()
    assert ada.do("command", command=same)["table"]["next"]["modifier"] == 1
    assert bo.do("command", command=same)["stage"]["title"].startswith("Bo")
    assert either.logbook.cursor() == before + 2


def test_a_set_up_that_comes_late_cannot_join_the_roll_after_but_privacy_can(ada):
    table = ada.state["table"]
    late = {"fields": {"modifier": 3}, "table": table["table"], "seen": table["seq"]}
    ada.do("next", **late)
    ada.send("cubes")
    assert "just used" in ada.post("next", **late).json()["error"]
    assert ada.do("next", **(late | {"fields": {}, "private": True}))["private"]


def test_a_seat_and_its_draft_follow_the_character_through_a_rename_and_to_the_tray(ada, host):
    for name in ("rope", "lamp"):
        host.send("edit", character="Ada", grant=[1, False, name])
    ada.set_up({"intent": "see"}, use_aid=2)
    host.send("edit", character="Ada", name="Adele", discard=1)
    host.send("edit", character="Bo", name="Ada")
    host.plug()
    assert ada.state["seat"]["characters"] == ["Adele"]
    rolled = ada.send("cubes", faces=[3, 4])
    assert (rolled["keeper"], rolled["intent"]) == ("tray", "see")
    assert rolled["line"].startswith("Adele rolls 2d6: 3 + 4 + 1 (lamp)")


def test_a_new_character_of_the_same_name_is_not_the_seats(ada, host):
    host.send("remove", character="Ada")
    host.send("add", name="Ada")
    assert ada.state.keys() == {"away"}
    assert ada.tries("cubes").status_code == 403


def test_a_seat_waits_while_another_campaign_is_open(ada, host):
    ada.set_up(modifier=1)
    host.open("Reef")
    host.send("cubes")
    assert ada.state.keys() == {"away", "open"}
    assert ada.tries("cubes").status_code == ada.get("history?before=99").status_code == 403
    host.open("Main")
    assert ada.state["table"]["next"]["modifier"] == 1


def test_a_roll_that_comes_again_in_another_campaign_is_not_called_unmade(ada, host):
    made = {"type": "cubes", "id": new_id()}
    ada.do("command", command=made)
    host.open("Reef")
    before = host.logbook.cursor()
    assert ada.do("command", command=made).keys() == {"away", "open"}
    assert (ada.tries("cubes").json()["code"], host.logbook.cursor()) == ("campaign", before)


def test_the_page_says_why_nothing_can_be_undone(host):
    assert host.state["table"]["why_no_undo"] == ""
    host.plug()
    host.send("cubes")
    assert host.state["table"]["why_no_undo"] == ""
    host.put_away()
    assert host.state["table"]["undo_place"] is None
    assert "needs that tray plugged in" in host.state["table"]["why_no_undo"]


def test_the_recap_says_which_numbers_are_the_trays(host):
    host.send("cubes")
    host.plug()
    seq = host.send("cubes").event["seq"]
    recap = plain("export --format markdown")
    assert (", #1**" in recap, f", tray #{seq}**" in recap) == (True, True)


def test_a_tray_that_is_away_keeps_the_draft_and_tells_a_phone_no_path(ada, host):
    host.plug()
    host.unplug()
    assert ada.set_up(modifier=2)["tray_away"]
    lease.held_here(host.logbook).trouble = "Cannot use /somewhere/logbook.sqlite3."
    error = ada.tries("cubes").json()["error"]
    assert "not answering" in error
    assert "/" not in error
    host.plug()
    assert ada.send("cubes")["results"][0]["modifier"] == 2


def test_joining_twice_is_one_seat_and_a_taken_character_is_refused(lan, host):
    def join(**body):
        return lan.post("/join", json=body, headers=bearer(lan.invitation))

    new = {"id": new_id(), "character": " Cy ", "new": True, "pools": [["Grit", None]]}
    assert join(**new).json() == join(**new).json()
    assert host.party == ["Ada", "Bo", "Cy"]
    assert new["id"] not in plain("export --format jsonl")
    assert "another phone" in join(id=new_id(), character="cy").json()["error"]
    offered = lan.get("/join", headers=bearer(lan.invitation)).json()["characters"]
    assert [each["free"] for each in offered] == [True, True, False]


def test_the_first_player_to_make_a_character_replaces_the_placeholder(host):
    lan = Lan(host)
    assert lan.get("/join", headers=bearer(lan.invitation)).json()["characters"] == []
    lan.join("Ada", new=True)
    assert host.party == ["Ada"]


def test_a_revoked_phone_is_out_and_cannot_come_back_by_the_old_code(lan, ada, host):
    invitation = lan.invitation
    ada.set_up(private=True)
    ada.send("cubes")
    lan.as_host("revoke", seat=ada.state["seat"]["id"])
    assert ada.get("state").status_code == 401
    assert lan.get("/join", headers=bearer(invitation)).status_code == 401
    assert lan.join("Ada").state["stage"] is None  # a new seat, without the old one's secrets


def test_the_host_gives_a_phone_a_second_character(lan, ada, bo):
    lan.as_host("assign", seat=ada.state["seat"]["id"], character="Bo")
    assert bo.get("state").status_code == 401
    ada.set_up(character="Bo")
    assert ada.send("cubes")["title"] == "Bo rolls 2d6"


def test_a_phone_gives_its_characters_up_and_the_tables_code_stays(lan, ada):
    invitation = lan.invitation
    lan.as_host("assign", seat=ada.state["seat"]["id"], character="Bo")
    ada.set_up({"intent": "hide"}, character="Bo")
    left = ada.do("leave", character="Bo")
    assert (left["seat"]["characters"], left["table"]["next"]["character"]) == (["Ada"], "Ada")
    assert left["notes"] == {}
    bo = lan.join("Bo")
    assert ada.post("leave", character="Bo").status_code == 403
    ada.do("leave", character="Ada")
    assert (ada.get("state").status_code, bo.get("state").status_code) == (401, 200)
    assert Phone.joining(lan, invitation, "Ada").state["seat"]["characters"] == ["Ada"]


def test_a_phone_that_gives_up_may_pick_once_more_without_the_new_code(lan, ada, host):
    def join(name, request):
        return lan.post("/join", json={"id": request, "character": name}, headers=bearer(ada.token))

    lan.as_host("renew")
    assert join("Bo", new_id()).status_code == 401  # it is no pass while it has a seat
    assert lan.invitation not in ada.post("leave", character="Ada").text
    host.open("Reef")
    assert lan.get("/join", headers=bearer(ada.token)).status_code == 401
    host.open("Main")
    request = new_id()
    assert join("Nobody", request).status_code == 400
    bo = Phone(lan, join("Bo", request).json()["token"])
    assert join("Bo", request).json() == {"token": bo.token}
    assert join("Ada", new_id()).status_code == ada.get("state").status_code == 401
    bo.do("leave", character="Bo")
    assert join("Ada", request).status_code == 401


@pytest.mark.parametrize("step", ["renew", "revoke"])
def test_a_new_code_ends_a_pass_and_a_revoked_seat_never_has_one(step, lan, ada, bo):
    ada.do("leave", character="Ada")
    assert lan.get("/join", headers=bearer(ada.token)).status_code == 200
    lan.as_host(step, **({"seat": bo.state["seat"]["id"]} if step == "revoke" else {}))
    for phone in (ada, bo):
        assert lan.get("/join", headers=bearer(phone.token)).status_code == 401


def test_the_command_gives_each_character_a_link_and_revokes_one(lan, host):
    assert "--lan" in refused("seats")
    seating.keep_address(host.logbook, "http://127.0.0.2:8765")
    links = rows("seats")
    assert [each["character"] for each in links] == ["Ada", "Bo"]
    assert rows("seats --as bo") == links[1:]
    ada, bo = (Phone(lan, each["url"].split("/#seat=")[1]) for each in links)
    assert ada.state["seat"]["characters"] == ["Ada"]
    lan.join("Bo")  # before Bo's link was opened, so that link must not share the seat
    plain("seats --revoke ada")
    assert ada.get("state").status_code == bo.get("state").status_code == 401


def test_past_the_limit_of_seats_a_newcomer_is_refused(lan, host):
    for _ in range(seating.SEATS):
        lan.join("Cy", new=True)
        host.send("remove", character="Cy")
    with pytest.raises(RolltrayError, match="16 seats"):
        seating.make(host.logbook, host.logbook.campaign(), "Di", None, new_id())
    assert host.party == ["Ada", "Bo"]
