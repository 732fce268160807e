"""The contract that every keeper keeps: the laptop's, and a tray's with any firmware."""

from contextlib import ExitStack

import pytest

from rolltray.app.drafts import set_up
from rolltray.app.keepers import keeper_in_play
from rolltray.app.players import seat as players_seat
from rolltray.app.players import seating
from rolltray.app.seat import Seat
from rolltray.logbook.book import Logbook
from rolltray.tray.virtual import VirtualTray
from rolltray_core.refusal import Refusal
from tests.standin.rig import Rig
from tests.support import release
from tests.support.command_line import one, plain, refused, rows, run
from tests.support.tables import command, cubes, ready, tide


@pytest.fixture(scope="module")
def released_firmware(tmp_path_factory):
    return release.check_out(tmp_path_factory.mktemp("release"), "firmware") / "firmware"


@pytest.fixture
def old_tray(released_firmware, tmp_path):
    with Rig(tmp_path, real_time=True, firmware=released_firmware) as tray:
        yield tray


@pytest.fixture(params=["laptop", "tray", "released tray"])
def seat(request):
    with ExitStack() as stack:
        port = None
        if request.param == "tray":
            port = stack.enter_context(VirtualTray()).url
        elif request.param == "released tray":
            port = request.getfixturevalue("old_tray").port
        logbook = stack.enter_context(Logbook())
        keeper = stack.enter_context(keeper_in_play(logbook, logbook.campaign(), port))
        yield Seat(logbook, logbook.campaign(), keeper)


def test_an_event_is_logged_and_in_the_state_when_it_is_given(seat):
    event = seat.keeper.send(tide("Mind", 3, 1, 1))
    assert seat.keeper.event(1) == seat.logbook.event(event["table"], 1) == event
    assert (ready(seat.keeper.table())["Mind"], seat.keeper.event(2)) == (3, None)


def test_a_command_sent_again_gives_its_first_event(seat):
    first = seat.keeper.send(command("cubes", id="once"))
    assert seat.keeper.send(cubes(1, 1, id="once")) == first
    assert seat.keeper.table().seq == 1


def test_a_refusal_changes_nothing_and_its_id_can_be_used_again(seat):
    seat.keeper.set_next({"modifier": 1})
    before = seat.keeper.table()
    with pytest.raises(Refusal, match="no pool called Mnd"):
        seat.keeper.send(tide("Mnd", 3, id="mine"))
    after = seat.keeper.table()
    assert (after.snapshot(), after.next) == (before.snapshot(), before.next)
    entry = seat.send(tide("Mind", 3, id="mine"), {"intent": "recall"})
    assert (seat.logbook.answer("mine"), entry.notes) == (entry, {"intent": "recall"})


def test_the_next_roll_is_checked_used_once_and_not_logged(seat):
    for wrong in ({"modifier": 13}, {"private": "perhaps"}):
        with pytest.raises(Refusal):
            seat.keeper.set_next(wrong)
    seat.keeper.set_next({"modifier": -1, "private": True})
    assert (seat.keeper.table().next["private"], seat.logbook.cursor()) == (True, 0)
    entries = [seat.send(cubes(4, 4)) for _ in range(2)]
    assert [(each.event["total"], each.private) for each in entries] == [(7, True), (8, False)]


def test_the_table_that_is_given_is_a_copy(seat):
    seat.keeper.table().set_next({"modifier": 2})
    assert "modifier" not in seat.keeper.table().next


def test_a_private_command_and_all_that_follows_it_are_private(seat):
    seat.send(tide("Mind", 3, 3, 1), private=True)
    assert seat.send(command("choose", of=1, choice="waive")).private
    assert seat.send(command("undo", of=2)).private


def test_a_released_tray_carries_campaigns_and_says_that_it_should_be_flashed(old_tray):
    port = ("--port", old_tray.port)
    plain("party edit --name Ada")
    plain("set deadlock risk")
    with Logbook() as logbook, keeper_in_play(logbook, logbook.campaign(), None) as keeper:
        keeper.send(command("edit", traits=[["acrobat", 1]]))
    assert "rolltray flash" in run("tide Mind --dice 3,1,1", *port)[2]
    assert old_tray.ask("table.settings")["deadlock"] == "risk"
    assert "rolltray flash" in refused("correct 3 --pool Heart", *port)
    plain("hide 3", *port)
    assert rows("log")[-2]["private"]
    assert one("status --campaign Reef", *port)["characters"][0]["name"] == "Player"
    (ada,) = one("status")["characters"]
    assert (ada["name"], ada["pools"][2]["ready"]) == ("Ada", 3)
    assert ada["traits"] == [{"name": "acrobat", "value": 1}]


def test_a_campaign_of_dice_loses_nothing_to_a_released_tray(old_tray):
    port = ("--port", old_tray.port)
    plain("set system blades")
    plain("party add Ada")
    plain("party edit Ada --roll prowl=2d6")
    plain("party push", *port)
    assert "cannot roll dice notation. Run: rolltray flash" in refused("roll 2d6", *port)
    plain("party add Bo", *port)
    plain("party pull --yes", *port)
    assert [each["name"] for each in one("status")["characters"]][-2:] == ["Ada", "Bo"]
    assert one("roll prowl --as Ada --dice 6,6")["outcome"] == "critical"
    assert one("status")["games"] == ["roll"]


def test_a_players_roll_leaves_the_hosts_set_up_on_a_released_tray(old_tray):
    plain("party add Ada")
    with Logbook() as logbook:
        campaign = logbook.campaign()
        token = seating.for_character(logbook, campaign, "Ada").token
        with keeper_in_play(logbook, campaign, old_tray.port) as keeper:
            host = Seat(logbook, campaign, keeper)
            set_up(host, {"character": "Ada", "modifier": -3}, {"intent": "ambush"}, True)
            player = players_seat.sit(logbook, token)
            player.set_up({"difficulty": "easy"}, {"intent": "climb"})
            theirs = player.play({"type": "cubes", "id": "first"}, faces=[3, 3])
            hosts = host.send({"type": "cubes"}, faces=[3, 3])
            newcomer = seating.make(logbook, campaign, "Cy", None, "a request")
        told = [(e.keeper, e.event["total"], e.private, e.notes) for e in (theirs, hosts)]
        assert told == [
            ("tray", 8, False, {"intent": "climb"}),
            ("tray", 3, True, {"intent": "ambush"}),
        ]
        back = players_seat.sit(logbook, newcomer.token).play({"type": "cubes", "id": "second"})
        assert (back.keeper, back.event["character"]) == ("laptop", "Cy")
