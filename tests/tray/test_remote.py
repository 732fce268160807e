"""Commands from the laptop, through whoever holds the port."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.tray.keeper import tray_keeper
from rolltray.tray.lease import running_holder
from rolltray.tray.queues import StoredQueue
from rolltray.tray.remote import TrayKeeper, Unanswered
from rolltray.tray.virtual import VirtualTray
from rolltray_core.refusal import Refusal
from tests.support import command_line
from tests.support.tables import cubes
from tests.support.waiting import until
from tests.tray.desk import BRISK, events, logged

IMPATIENT = replace(BRISK, greeting_s=0.5, patience_s=0.5)


@pytest.fixture
def laptop(soft_tray, start_laptop):
    return start_laptop(soft_tray.port)


@pytest.fixture
def keeper(laptop, logbook):
    return TrayKeeper(logbook, logbook.campaign())


def upon_a_command(tray, act):
    """When a command first arrives, give its bytes to `act`, and the tray what that returns."""

    def incoming(data):
        if b'"command"' not in data:
            return data
        tray.incoming = lambda data: data
        return act(data)

    tray.incoming = incoming


def after_the_next_event(tray, act):
    """Lose what the tray says about its next event, and do something instead."""
    seq = tray.table.seq

    def outgoing(data):
        if tray.table.seq == seq:
            return data
        tray.outgoing = lambda data: data
        act()
        return b""

    tray.outgoing = outgoing


def test_with_no_port_and_no_app_there_is_no_tray_and_nothing_heavy_is_loaded():
    script = """
import sys
from rolltray.logbook.book import Logbook
from rolltray.tray.keeper import tray_keeper
with Logbook() as book, tray_keeper(book, book.campaign(), None) as keeper:
    print(keeper, {"serial", "rich"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "None set()\n"


def test_a_command_opens_the_port_catches_up_and_lets_go(soft_tray, logbook):
    pressed = soft_tray.roll(2)
    with tray_keeper(logbook, logbook.campaign(), soft_tray.port) as keeper:
        event = keeper.send({"type": "tide", "pool": "Mind", "faces": [3, 3, 1]})
        assert keeper.table().snapshot() == soft_tray.table.snapshot()
        assert keeper.event(1) == pressed[0]
    assert events(logbook) == [*pressed, event]
    assert running_holder(logbook) is None


def test_every_game_command_works_on_the_virtual_tray(tmp_path):
    lines = [
        "party add Zoë", "cubes --dice 3,5 --mod -1", "correct 2 6,6", "contest a:5,5 b+1:4,3",
        "tide mind --dice 3,3,1", "choose waive", "rest mind", "sleep --all", "undo",
        "set deadlock risk", "party edit Zoë Grit=2", "party remove Zoë", "party push --yes",
    ]  # fmt: skip
    with VirtualTray(tmp_path / "virtual") as tray, Logbook() as logbook:
        with tray_keeper(logbook, logbook.campaign(), tray.url):
            rows = [command_line.one(line, "--port", tray.url) for line in lines]
        assert command_line.one("status --port", tray.url)["keeper"] == "tray"
    assert [(row["keeper"], row["seq"]) for row in rows] == [("tray", n + 1) for n in range(13)]
    assert command_line.one("status")["keeper"] == "laptop"


def test_commands_from_many_terminals_go_through_the_app_once_each(keeper, soft_tray, logbook):
    def terminal(face):
        with Logbook() as own, tray_keeper(own, own.campaign(), None) as remote:
            return [remote.send(cubes(face, other)) for other in range(1, 5)]

    with ThreadPoolExecutor(4) as pool:
        sent = [event for each in pool.map(terminal, range(1, 5)) for event in each]
    assert [event["faces"] for event in sent] == [[a, b] for a in range(1, 5) for b in range(1, 5)]
    assert events(logbook) == sorted(sent, key=lambda event: event["seq"])
    assert soft_tray.table.seq == 16


def test_the_holders_own_process_does_not_queue_its_commands_in_the_logbook(keeper, logbook):
    keeper.set_next({"modifier": 1})
    assert keeper.send(cubes(3, 4))["total"] == 8
    ever_queued = "SELECT seq FROM sqlite_sequence WHERE name = 'tray_queue'"
    assert logbook.db.execute(ever_queued).fetchall() == []


def test_another_process_reaches_the_holder_through_the_logbook(keeper, soft_tray):
    line = [sys.executable, "-m", "rolltray", "cubes", "--dice", "6,6"]
    assert "the tray's table" in subprocess.check_output(line, text=True)
    assert soft_tray.table.seq == 1


def test_a_refusal_comes_back_as_the_engine_worded_it(keeper):
    with pytest.raises(Refusal, match="A d6's face must be from 1 to 6, not 7") as refusal:
        keeper.send(cubes(7, 1))
    assert refusal.value.code == "invalid"


def test_a_command_too_long_for_any_tray_is_refused_and_the_link_goes_on(keeper):
    with pytest.raises(Refusal, match="32,768 bytes"):
        keeper.send({"type": "add", "name": "x" * 40_000})
    with pytest.raises(Refusal, match="broken text"):
        keeper.send({"type": "add", "name": "\udc80" * 400})
    assert keeper.send(cubes(1, 1))["seq"] == 1


@pytest.mark.parametrize("then", ["nothing", "reboot"])
def test_a_command_whose_reply_is_lost_is_applied_once(keeper, soft_tray, then):
    after_the_next_event(soft_tray, soft_tray.reboot if then == "reboot" else lambda: None)
    event = keeper.send({"type": "cubes", "id": "once"})
    assert keeper.send({"type": "cubes", "id": "once"}) == event
    assert (event["seq"], soft_tray.table.seq) == (1, 1)


def test_a_command_that_a_reboot_swallowed_is_sent_again(keeper, soft_tray):
    upon_a_command(soft_tray, lambda data: soft_tray.reboot() or b"")
    assert keeper.send(cubes(2, 2))["at"][0] == 2
    assert soft_tray.table.seq == 1


def test_an_undo_that_crosses_a_press_takes_back_neither_roll(keeper, soft_tray):
    keeper.send(cubes(1, 1))
    upon_a_command(soft_tray, lambda data: soft_tray.roll() and data)
    with pytest.raises(Refusal, match="Undo takes back #2 now, not #1"):
        keeper.send({"type": "undo", "of": keeper.table().standing[-1]})
    assert keeper.table().standing == soft_tray.table.standing == [1, 2]


def test_the_next_roll_is_shared_both_ways(keeper, soft_tray):
    keeper.set_next({"modifier": 2})
    assert keeper.table().next["modifier"] == soft_tray.roll()[0]["modifier"] == 2
    with soft_tray.still:
        soft_tray.table.set_next({"modifier": -1})
    until(lambda: keeper.table().next.get("modifier") == -1)
    assert keeper.send(cubes(4, 4))["total"] == 7
    assert keeper.table().next == soft_tray.table.next == {"character": "Player", "game": "cubes"}


@pytest.mark.parametrize(("arrives", "fate"), [(True, "is #1"), (False, "was not carried out")])
def test_an_unanswered_command_is_unknown_until_the_tray_is_back(
    laptop, keeper, soft_tray, logbook, arrives, fate
):
    impatient = TrayKeeper(logbook, logbook.campaign(), pace=replace(IMPATIENT, patience_s=1.5))
    if arrives:
        after_the_next_event(soft_tray, soft_tray.unplug)
    else:
        upon_a_command(soft_tray, lambda data: soft_tray.unplug() or b"")
    with pytest.raises(Unanswered, match="unknown whether"):
        impatient.send(cubes(6, 6))
    assert len(StoredQueue(logbook).unknown()) == 1
    soft_tray.plug()
    until(lambda: laptop.said(f"The roll that the tray did not answer {fate}."))
    assert keeper.send(cubes(1, 1))["seq"] == 1 + arrives
    assert StoredQueue(logbook).unknown() == []


def test_a_command_for_an_unplugged_tray_is_refused_and_never_played(keeper, soft_tray, logbook):
    impatient = TrayKeeper(logbook, logbook.campaign(), pace=IMPATIENT)
    soft_tray.unplug()
    until(lambda: running_holder(logbook).state == "away")
    with pytest.raises(RolltrayError, match="unplugged, so nothing was done"):
        impatient.send(cubes(6, 6))
    with pytest.raises(RolltrayError, match="unplugged, so nothing was done"):
        TrayKeeper(logbook, logbook.campaign(), pace=IMPATIENT)
    soft_tray.plug()
    assert keeper.send(cubes(1, 1))["seq"] == 1


def test_a_command_for_one_table_is_not_played_on_another(keeper, soft_tray, logbook):
    with soft_tray.still:
        soft_tray.journal.renew()
    logged(logbook, *soft_tray.roll())
    with pytest.raises(Refusal, match="another table now"):
        keeper.send(cubes(1, 1))
    assert soft_tray.table.seq == 1


def test_naming_another_port_than_the_apps_is_refused(keeper, soft_tray, new_tray):
    other = new_tray("second")
    assert soft_tray.port in command_line.refused("cubes --port", other.port)
    assert other.table.seq == soft_tray.table.seq == 0
