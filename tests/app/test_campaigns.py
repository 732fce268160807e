"""Each campaign has its own party, rules and history, and the newest party follows play."""

import sqlite3
from contextlib import closing

import pytest

from rolltray.app import tray_service
from rolltray.errors import RolltrayError
from rolltray.logbook import database
from rolltray.logbook.book import Logbook
from rolltray.tray.connection import Pace
from tests.support.command_line import one, plain, ready, refused, rows, run
from tests.support.waiting import until


def history(campaign):
    return [row["type"] for row in rows("log --campaign", campaign)]


def test_a_new_campaign_on_a_connected_tray_has_its_own_party_and_its_own_undo(host):
    host.plug()
    host.send("add", name="Ada")
    host.send("cubes")
    host.open("Reef")
    state = host.state
    assert (state["keeper"], host.party, state["table"]["undo"]) == ("tray", ["Player"], None)
    assert "nothing to undo" in refused("undo")
    host.send("add", name="Bo")
    host.send("remove", character="Player")
    host.open("Main")
    assert [each.name for each in host.tray.table.party.characters] == ["Player", "Ada"]
    assert not any(row["undone_later"] for row in rows("log"))
    host.open("Reef")
    assert host.party == ["Bo"]


def test_rolls_on_an_unplugged_tray_are_filed_in_its_own_campaign(host):
    host.plug()
    host.unplug()
    host.press(type="tide", pool="Mind", faces=[3, 1, 1])
    host.open("Reef")
    host.plug(restarted=True)
    assert (history("Main"), history("Reef")) == (["tide"], [])
    assert (ready("--campaign Main")["Mind"], ready()["Mind"]) == (3, 4)


def test_a_command_for_another_campaign_is_played_there(host):
    host.plug()
    assert one("tide Mind --dice 3,1,1 --campaign Reef")["campaign"] == "Reef"
    assert (history("Main"), history("Reef"), host.tray.table.seq) == ([], ["tide"], 0)


def test_naming_the_trays_port_for_another_campaign_is_refused(host, monkeypatch):
    monkeypatch.setattr("rolltray.tray.remote.Pace", lambda: Pace(greeting_s=0.1))
    host.plug()
    assert "The tray carries Main" in refused("cubes --campaign Reef --port", host.tray.port)


def test_a_passing_command_takes_the_tray_to_its_campaign(host):
    host.close()
    host.tray.plug()
    port = ("--port", host.tray.port)
    plain("party add Ada", *port)
    assert one("cubes --campaign Reef", *port)["keeper"] == "tray"
    assert [each["name"] for each in one("status", *port)["characters"]] == ["Player", "Ada"]
    assert (history("Main"), history("Reef")) == (["add", "handover", "handover"], ["cubes"])


@pytest.mark.parametrize("leaving", ["restart", "put away"])
def test_the_trays_party_stays_in_play_without_it(host, leaving):
    host.plug()
    host.press(type="add", name="Ada")
    host.press(type="set", name="deadlock", value="risk")
    if leaving == "restart":
        host.tray.unplug()
        host.restart()
    else:
        host.put_away()
    state = host.state
    assert (state["keeper"], state["link"]["apart"]) == ("laptop", None)
    assert (host.party, state["table"]["settings"]["deadlock"]) == (["Player", "Ada"], "risk")
    assert history("Main") == ["add", "set"]  # looking changes nothing
    assert host.send("cubes", character="Ada").keeper == "laptop"
    assert "come across from the tray" in plain("log")


def test_a_tray_that_is_plugged_in_takes_the_party_and_the_rules(host):
    host.send("set", name="resolution", value="basic")
    host.send("set", name="rests_per_day", value=2)
    host.send("edit", traits=[["acrobat", 1]])
    host.plug()
    table = host.tray.table
    assert table.settings == {"resolution": "basic", "deadlock": "standstill", "rests_per_day": 2}
    assert table.active.traits == [["acrobat", 1]]
    host.unplug()
    host.plug(restarted=True)
    assert history("Main").count("handover") == 1


def test_an_open_choice_crosses_over_and_stays_with_its_roll(host):
    host.plug()
    roll = host.send("tide", pool="Mind", faces=[3, 3, 1])
    host.put_away()
    (sheet,) = host.state["table"]["characters"]
    choice = host.send("choose", of=sheet["open"]["of"], choice="restore")
    assert (choice.root_table, choice.root) == (roll.event["table"], 1)
    assert host.state["stage"]["details"][0] == "One die is restored."
    host.plug()
    assert (host.tray.table.active.open, ready()["Mind"]) == (None, 4)


def play_apart(host):
    host.plug()
    host.put_away()
    host.send("add", name="Ada")
    host.press(type="tide", pool="Mind", faces=[3, 1, 1])
    host.plug()


def test_only_when_both_were_played_is_the_player_asked_and_shown_what_differs(host):
    play_apart(host)
    assert [(row["what"], row["tray"]) for row in host.state["link"]["apart"]] == [
        ("Player", "Hands 2/2, Heart 3/3, Mind 3/4"),
        ("Ada", "absent"),
    ]
    assert "played apart" in run("status")[2]
    host.put_away()
    host.send("undo", of=1)  # the laptop's party is as it was, but nobody has chosen yet
    assert host.state["link"]["apart"]


@pytest.mark.parametrize("connected", [True, False])
@pytest.mark.parametrize(("step", "party"), [("push", ["Player", "Ada"]), ("pull", ["Player"])])
def test_the_chosen_party_is_then_on_both(host, step, party, connected):
    play_apart(host)
    if not connected:
        host.put_away()
    host.post("tray", step=step)
    assert (host.party, host.state["link"]["apart"]) == (party, None)
    host.plug()
    assert [each.name for each in host.tray.table.party.characters] == party
    host.put_away()
    assert (host.party, host.state["link"]["apart"]) == (party, None)


def test_the_question_and_the_trays_party_outlast_a_visit_to_another_campaign(host):
    play_apart(host)
    host.open("Reef")
    assert host.state["link"]["apart"] is None
    host.open("Main")
    assert (host.party, ready()["Mind"], len(host.state["link"]["apart"])) == (["Player"], 3, 2)
    plain("party pull --yes")
    assert (host.party, host.state["link"]["apart"]) == (["Player"], None)


def test_a_pull_into_another_campaign_copies_the_party_and_leaves_the_tray_where_it_is(host):
    host.open("Reef")
    host.open("Main")
    host.plug()
    host.send("add", name="Ada")
    plain("party pull --yes --campaign Reef")
    assert (host.state["keeper"], host.party) == ("tray", ["Player", "Ada"])
    host.open("Reef")
    assert host.party == ["Player", "Ada"]


def test_undo_after_a_pull_takes_back_the_pull(host):
    play_apart(host)
    host.post("tray", step="pull")
    host.undo()
    assert host.party == ["Player", "Ada"]
    assert [row["type"] for row in rows("log") if row["undone_later"]] == ["party"]


def test_undo_reaches_the_laptops_last_roll_from_beside_the_tray(host):
    host.send("tide", pool="Mind", faces=[3, 1, 1])
    host.plug()
    assert one("undo")["undone"] == "tide"
    assert ready()["Mind"] == 4
    assert one("redo")["redone"] == "tide"
    assert ready()["Mind"] == 3


def test_undo_never_passes_over_a_roll_on_a_tray_that_is_away(host):
    host.send("cubes")
    host.plug()
    host.send("cubes")
    host.put_away()
    assert host.state["table"]["undo"] is None
    assert "was made on the tray" in refused("undo")


def test_a_logbook_that_is_held_is_named_refuses_rolls_and_is_caught_up_with(host, monkeypatch):
    monkeypatch.setattr(tray_service, "_HELD_TOO_LONG_MS", 50)
    host.restart()
    host.plug()
    with closing(sqlite3.connect(host.home / database.FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        host.tray.roll()
        assert "Another program is holding it" in until(lambda: host.state["link"]["trouble"])
        with pytest.raises(RolltrayError, match=r"Nothing was done\. Cannot use the logbook"):
            host.send("cubes")
    host.wait_for_tray()
    assert host.state["link"]["trouble"] == ""
    host.send("cubes")
    assert [(row["keeper"], row["seq"]) for row in rows("log")] == [("tray", 1), ("tray", 2)]


def test_a_full_disk_does_not_end_the_link(host, monkeypatch):
    def full(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    host.plug()
    with monkeypatch.context() as patch:
        patch.setattr(Logbook, "store", full)
        host.tray.roll(3)
        assert "free some space" in until(lambda: host.state["link"]["trouble"])
        assert host.state["keeper"] == "tray"
    host.wait_for_tray()
    assert len(rows("log")) == 3


def test_a_renamed_campaign_keeps_its_history_and_its_tray(either):
    either.send("add", name="Ada")
    table = either.state["table"]["table"]
    either.post("campaign", step="rename", name="main", to="  The  Reef ")
    either.send("cubes")
    state = either.state
    assert (state["campaigns"], state["table"]["table"]) == (["The Reef"], table)
    assert history("the reef")[-2:] == ["add", "cubes"]
    either.post("campaign", step="new", name="Main")
    assert (either.state["campaign"], either.party) == ("Main", ["Player"])


def test_an_archived_campaign_leaves_the_list_and_comes_back_whole(either):
    either.send("add", name="Ada")
    with pytest.raises(RolltrayError, match="only campaign"):
        either.post("campaign", step="archive", name="Main")
    either.post("campaign", step="new", name="Reef")
    either.open("Main")
    either.post("campaign", step="archive", name="Main")
    state = either.state
    assert (state["campaign"], state["campaigns"], state["archived"]) == (
        "Reef",
        ["Reef"],
        ["Main"],
    )
    either.post("campaign", step="restore", name="Main")
    assert (either.state["campaign"], either.state["archived"]) == ("Reef", [])
    either.post("campaign", step="archive", name="Main")
    either.open("Main")
    assert (either.state["campaigns"], either.party) == (["Main", "Reef"], ["Player", "Ada"])


def test_campaigns_in_the_terminal():
    assert "called Main already" in refused("campaign new MAIN")
    assert one("campaign new Reef") == {"name": "Reef", "open": True, "archived": False}
    assert plain("campaign rename reef REEF") == "Reef is now called REEF.\n"
    assert plain("campaign archive reef") == "REEF is archived. Main is open.\n"
    assert plain("campaign list") == "Main (open)\nREEF (archived)\n"
    assert "An archived campaign is called REEF" in refused("campaign rename Main reef")
    assert "no campaign called Reed" in refused("campaign open Reed")
    assert "too long" in refused("campaign rename Main", "x" * 49)
    assert one("campaign restore reef") == {"name": "REEF", "open": False, "archived": False}
    assert one("campaign open reef")["open"]
