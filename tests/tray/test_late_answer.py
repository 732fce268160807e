"""A Pico has its port before its firmware has started, and not every Pico is a tray."""

import threading
import time
from contextlib import contextmanager
from dataclasses import replace

import pytest

from rolltray.tray import ports
from rolltray.tray.connection import Pace
from rolltray.tray.ports import Finder, PortFault
from tests.support.command_line import one, run
from tests.support.waiting import until
from tests.tray.cable import Cable
from tests.tray.desk import BRISK, logged

HASTY = replace(BRISK, greeting_s=0.2)


@contextmanager
def starting(tray, duration_s):
    """The firmware reads nothing for a while, and what it is sent waits in the port."""
    is_held, ended = threading.Event(), threading.Event()

    def hold():
        with tray.still:
            is_held.set()
            ended.wait(duration_s)

    thread = threading.Thread(target=hold)
    thread.start()
    is_held.wait()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def look(finder):
    with pytest.raises(PortFault) as fault:
        finder.connect()
    return str(fault.value)


def test_a_command_waits_for_a_tray_that_is_silent_for_over_a_greeting(usb, soft_tray):
    usb(soft_tray.cable, "1")
    with starting(soft_tray, Pace().greeting_s + 0.6):
        assert one("cubes --dice 6,2 --port auto")["keeper"] == "tray"


def test_so_does_the_doctor(usb, soft_tray):
    usb(soft_tray.cable, "1")
    with starting(soft_tray, Pace().greeting_s + 1.5):
        assert f"table {soft_tray.table.id}" in run("doctor")[1]


def test_a_follower_waits_without_blaming_the_tray(usb, soft_tray, start_laptop, logbook):
    usb(soft_tray.cable, "1")
    (rolled,), pace = soft_tray.roll(), replace(BRISK, greeting_s=0.5)
    with starting(soft_tray, 2 * pace.greeting_s):
        laptop = start_laptop("auto", pace=pace)
        logged(logbook, rolled)
    assert not laptop.said("does not answer")


def test_a_tray_that_answers_later_still_is_found_unasked(usb, soft_tray, start_laptop, logbook):
    usb(soft_tray.cable, "1")
    (rolled,) = soft_tray.roll()
    with starting(soft_tray, 60):
        laptop = start_laptop("auto", pace=HASTY)
        until(lambda: laptop.said("has had time to start"))
    logged(logbook, rolled)


def test_a_silent_board_delays_the_tray_by_one_greeting(usb, soft_tray, tmp_path):
    other = usb(Cable(tmp_path / "a"), "1")
    usb(soft_tray.cable, "2")
    port, connection, _ = Finder("auto", replace(BRISK, greeting_s=1), lambda _: None).connect()
    connection.close()
    assert port == soft_tray.port
    assert len(set(other.from_laptop(4096).split())) == 1


def test_a_silent_board_is_tried_ever_more_rarely(usb, tmp_path, monkeypatch):
    other, finder = usb(Cable(tmp_path / "a"), "1"), Finder("auto", HASTY, lambda _: None)
    assert "has had time to start" in look(finder)
    other.from_laptop(4096)
    clock, tried = time.monotonic, []
    for minutes in range(1, 241):
        monkeypatch.setattr(time, "monotonic", lambda ahead=60 * minutes: clock() + ahead)
        look(finder)
        tried += [minutes] * bool(other.from_laptop(4096))
    assert tried == [1, 4, 13, 40, 121]


def test_a_board_at_its_prompt_is_left_alone_until_it_restarts(usb, tmp_path, monkeypatch):
    other, typed = usb(Cable(tmp_path / "a"), "1"), []

    def echo(_):
        """As a Pico's prompt does: only a carriage return would end the line."""
        typed.append(other.from_laptop())
        other.to_laptop(typed[-1].replace(b"\n", b""))

    finder, clock = Finder("auto", HASTY, echo), time.monotonic
    assert "waiting at its prompt" in look(finder)
    assert len(set((b"".join(typed) + other.from_laptop()).split())) == 1
    typed.clear()
    monkeypatch.setattr(time, "monotonic", lambda: clock() + 86_400)
    assert "waiting at its prompt" in look(finder)
    assert typed == []
    other.unplug()  # and back before the next look, as after `rolltray flash`
    other.plug()
    look(finder)
    assert b'"hello"' in b"".join(typed)


def test_a_probe_of_a_silent_port_ends(tmp_path):
    cable = Cable(tmp_path / "a")
    with pytest.raises(PortFault, match="rolltray flash") as fault:
        ports.probe(str(cable.path), HASTY)
    cable.unplug()
    assert "nplug" not in str(fault.value)
