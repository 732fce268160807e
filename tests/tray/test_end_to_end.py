"""The real main.py under real MicroPython, and the real commands, joined by a pty."""

import itertools
import json
import os
import shutil
import signal
import subprocess
import sys

import pytest
import serial

from rolltray.app.keepers import LaptopKeeper
from rolltray.logbook import trays
from rolltray.tray import ports
from rolltray.tray.lease import running_holder
from rolltray.tray.remote import TrayKeeper
from rolltray_core.refusal import Refusal
from tests.device import player, worn
from tests.standin.rig import Rig, power_cut
from tests.support import command_line
from tests.support.largest import largest_party
from tests.support.waiting import until
from tests.tray.desk import BRISK, events

ROLLTRAY = [sys.executable, "-m", "rolltray"]


@pytest.fixture(scope="module")
def worn_tray(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worn")
    worn.make(folder, rolls=False)
    return folder


@pytest.fixture
def small_pico(worn_tray, tmp_path, logbook):
    """Options for a Rig with a full journal, with less free memory than a Pico has."""
    shutil.copy(worn_tray / "flash.bin", tmp_path)
    options = {"real_time": True, "firmware": worn_tray / "board", "heap": worn.HEAP}
    with Rig(tmp_path, **options) as tray:  # a megabyte of old pushes need not be fetched
        trays.reach(logbook.db, *tray.ask("table.id, table.seq"))
    return options


def sheets(table):
    return [each.sheet() for each in table.party.characters]


def tray_sheets(tray):
    count = tray.ask("len(table.party.characters)")
    return [tray.ask(f"table.party.characters[{n}].sheet()") for n in range(count)]


def party(first):
    return {"type": "party", "characters": largest_party(first)}


def faces_that_stood(tray, start):
    """Those of a result, which stays until its words scroll, and not those of a tumble."""
    pairs = itertools.pairwise(tray.pictures[start:])
    return [player.d6s(picture) for (at_ms, picture), (end_ms, _) in pairs if end_ms > at_ms + 1000]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_press_gives_the_same_faces_in_the_spi_words_and_the_database(tmp_path, logbook, ending):
    with Rig(tmp_path, real_time=True) as tray:
        command = [*ROLLTRAY, "log", "--json", "--port", tray.port]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as laptop:
            try:
                shown = []
                for _ in range(2):  # the dice are os.urandom's
                    start = len(tray.pictures)
                    tray.press("ROLL")
                    shown.append(json.loads(laptop.stdout.readline())["faces"])
                    until(lambda start=start: shown[-1] in faces_that_stood(tray, start))
            finally:
                laptop.send_signal(ending)
            assert (laptop.wait(), laptop.stdout.read()) == (0, b"")
    assert [event["faces"] for event in events(logbook)] == shown
    assert running_holder(logbook) is None


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_output(soft_tray):
    rolled = soft_tray.roll(30)
    screen, terminal = os.openpty()
    command = [*ROLLTRAY, "log", "--json", "--port", soft_tray.port]
    options = {"stdout": subprocess.PIPE, "stderr": terminal, "env": os.environ | {"TERM": "xterm"}}
    with subprocess.Popen(command, **options) as laptop:
        try:
            printed = [json.loads(laptop.stdout.readline())["seq"] for _ in rolled]
        finally:
            laptop.terminate()
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen)
    os.close(terminal)
    assert printed == [event["seq"] for event in rolled]
    assert " 0/30" in shown and "Caught up with 30 events." in shown


def test_typed_faces_are_resolved_by_the_tray_and_shown_on_its_leds(tmp_path):
    with Rig(tmp_path, real_time=True) as tray:
        tray.press("LEFT")
        event = command_line.one("cubes --dice 6,2 --port", tray.port)
        until(lambda: player.d6s(tray.picture) == [6, 2])
        assert (event["total"], event["outcome"], event["keeper"]) == (7, "failure", "tray")
        assert ports.probe(tray.port).runtime.startswith("micropython 1.")


def test_with_the_port_open_and_unread_the_tray_plays_on(tmp_path, logbook):
    with Rig(tmp_path, real_time=True) as tray:
        with serial.Serial(tray.port) as unread:
            unread.write(b"\n")
            while tray.ask("power.main['runner']._board.serial.writable()"):
                assert tray.apply(type="cubes")["seq"] < 3000
                tray.wait(1)
            tray.load(2, 5).press("ROLL")
            until(lambda: player.d6s(tray.picture) == [2, 5])
        last = tray.event
        command_line.plain("status --port", tray.port)
    assert [event["seq"] for event in events(logbook)] == list(range(1, last["seq"] + 1))
    assert events(logbook)[-1] == last


def test_the_largest_party_is_pushed_pulled_and_undone_in_320k(tmp_path, logbook, small_pico):
    laptop = LaptopKeeper(logbook, logbook.campaign())
    with Rig(tmp_path, **small_pico) as tray:
        for first in (300, 500, 1000):
            tray.order(exec="for _ in range(60): table.apply({'type': 'cubes'})")
            laptop.send(party(first))
            command_line.plain("party push --yes --port", tray.port)
            assert tray_sheets(tray) == largest_party(first)
        command_line.plain("undo --port", tray.port)
        command_line.plain("party pull --yes --port", tray.port)
        assert sheets(laptop.table()) == tray_sheets(tray) == largest_party(500)
        assert tray.ask("journal.faults()") == ""


def push_with_a_cut(folder, logbook, start_laptop, small_pico, operation):
    """Give whether the cut came in time, and whether the new party is there after it."""
    with Rig(folder, **small_pico) as tray:
        laptop = start_laptop(tray.port, pace=BRISK)
        keeper = TrayKeeper(logbook, logbook.campaign())
        old, new = largest_party(0), largest_party(500)
        if sheets(keeper.table()) != old:
            keeper.send(party(0))
        tray.order(exec="journal.save()\n" + power_cut("flash", operation))
        try:
            keeper.send(party(500))
        except Refusal as refusal:
            assert refusal.code == "storage" and tray.ask("flash.dead")
        was_cut = tray.ask("journal.tidy() or flash.dead")
        laptop.close()
    with Rig(folder, **small_pico) as tray:
        assert tray.ask("table.id") == keeper.table().id
        party_now = tray_sheets(tray)
        # Half of a commit's page can hold all of it, so a push that got no answer may be there too.
        assert party_now in (sheets(keeper.table()), new)
        return was_cut, party_now == new


def test_a_power_cut_in_a_push_leaves_the_old_party(tmp_path, logbook, start_laptop, small_pico):
    for operation in (6, 24):  # while the request is spooled, and while its event is written
        assert push_with_a_cut(tmp_path, logbook, start_laptop, small_pico, operation) == (
            True,
            False,
        )


@pytest.mark.soak
def test_or_the_new_one_at_whichever_operation_it_comes(
    tmp_path, logbook, start_laptop, small_pico
):
    outcomes = []
    while not outcomes or outcomes[-1][0]:
        outcomes.append(
            push_with_a_cut(tmp_path, logbook, start_laptop, small_pico, len(outcomes) + 1)
        )
    print(len(outcomes) - 1, "cuts, of which", sum(new for _, new in outcomes[:-1]), "left the new")
    assert {(True, False), (True, True)} <= set(outcomes)
