import json

import pytest
import serial
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from rolltray.errors import RolltrayError
from rolltray.tray import virtual
from rolltray.tray.virtual import VirtualTray
from rolltray.tray.virtual import terminal as virtual_terminal
from rolltray.web import state
from rolltray.web.requests import ACTIONS
from rolltray.web.services import start_services
from rolltray_device.hardware import buttons
from tests.device.player import d6s, read
from tests.support.waiting import until


def picture(tray):
    return "\n".join(tray.face.rows)


def has_verdict(tray):
    return any(map(any, tray.face.light))


def test_a_press_rolls_and_the_same_faces_reach_the_leds_and_the_port():
    with VirtualTray() as tray, serial.serial_for_url(tray.url, timeout=20) as port:
        assert read(picture(tray)) == "2D6 42%"
        until(lambda: tray.connected)
        for button in ("RIGHT", "RIGHT", "ROLL"):
            tray.press(button)
        event = json.loads(port.readline())["event"]
        until(lambda: has_verdict(tray))
        assert (d6s(picture(tray)), event["modifier"]) == (event["faces"], 2)


def test_its_flash_outlives_it_and_a_held_button_works(rolltray_home):
    with VirtualTray() as tray:
        tray.press("ROLL")
        until(lambda: has_verdict(tray))
        result = picture(tray)
    assert tray.folder == rolltray_home / "virtual"
    with VirtualTray() as tray:
        tray.press("BACK", hold=True)
        until(lambda: read(picture(tray)) == "UNDO?")
        until(lambda: picture(tray) == result)


def test_one_laptop_at_a_time_and_another_once_it_has_gone():
    with VirtualTray() as tray:
        with serial.serial_for_url(tray.url):
            until(lambda: tray.connected)
            second = serial.serial_for_url(tray.url, timeout=20)
            with pytest.raises(serial.SerialException):
                second.read()
        until(lambda: not tray.connected)
        with serial.serial_for_url(tray.url):
            until(lambda: tray.connected)


def test_what_cannot_work_is_refused_by_name(tmp_path):
    (tmp_path / "file").touch()
    with VirtualTray() as tray:
        taken = int(tray.url.rsplit(":", 1)[1])
        for other, cause in [
            (VirtualTray(), "already running"),
            (VirtualTray(tmp_path / "other", taken), f"port {taken}"),
            (VirtualTray(tmp_path / "file"), "cannot write"),
        ]:
            with pytest.raises(RolltrayError, match=cause), other:
                pass
        with pytest.raises(RolltrayError, match="no button UP"):
            tray.press("UP")


def test_the_terminal_presses_buttons_and_draws_the_leds():
    with VirtualTray() as tray, create_pipe_input() as keyboard:
        keyboard.send_text("\t\x1b[Cq")  # tab, the right arrow, quit
        with create_app_session(keyboard, DummyOutput()):
            virtual_terminal.play(tray)
        until(lambda: read(picture(tray)) == "D4 HEART")
        lines = "".join(text for _, text, *_ in virtual_terminal.screen(tray)).split("\n")
        assert [line[3:67] for line in lines[2:10]] == [
            row.replace("#", "██").replace(".", "· ") for row in tray.face.rows
        ]
        assert tray.url in lines[-2]


def test_a_held_button_repeats_and_one_that_is_left_down_is_let_go(monkeypatch):
    monkeypatch.setattr(virtual, "LONGEST_HOLD_S", 1.3)
    with VirtualTray() as tray, serial.serial_for_url(tray.url, timeout=20) as port:
        until(lambda: tray.connected)
        tray.set_button("RIGHT", True)
        until(lambda: tray._board.is_down(buttons.RIGHT))
        until(lambda: not tray._board.is_down(buttons.RIGHT))
        tray.set_button("ROLL", True)
        tray.set_button("ROLL", False)
        assert json.loads(port.readline())["event"]["modifier"] > 1


def test_it_is_played_while_unplugged_and_a_double_click_is_one_roll(rolltray_home):
    with start_services(rolltray_home, "auto", True) as services, services.context() as context:

        def is_link(wanted):
            return lambda: state.page(context)["link"]["state"] == wanted

        until(is_link("live"))
        ACTIONS["virtual"](context, {"step": "unplug"})
        until(is_link("away"))
        for down in (True, False, True, False):
            ACTIONS["virtual"](context, {"button": "ROLL", "down": down})
        until(lambda: has_verdict(services.trays.virtual))
        shown = state.virtual_tray(context)
        assert (shown["plugged"], context.logbook.cursor()) == (False, 0)
        ACTIONS["virtual"](context, {"step": "plug"})
        until(is_link("live"))
        (roll,) = context.logbook.entries()
        assert roll.event["faces"] == d6s("\n".join(shown["rows"]))
