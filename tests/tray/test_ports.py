import errno
import time
from dataclasses import replace

import pytest
import serial

from rolltray.tray import ports
from rolltray.tray.ports import Cause, PortFault
from rolltray_core import VERSION, wire
from tests.support.waiting import until
from tests.tray.cable import Cable
from tests.tray.desk import BRISK, events, logged

HASTY = replace(BRISK, greeting_s=0.5)
ARDUINO = (0x2341, 0x0043)


def cause(port, pace=BRISK):
    with pytest.raises(PortFault) as fault:
        ports.probe(str(port), pace)
    assert str(port) in str(fault.value) and "\n" not in str(fault.value)
    return fault.value.cause


def test_a_probe_gives_the_trays_hello_and_its_faults(soft_tray):
    soft_tray.journal.record_fault("ValueError: " + "é" * 400)
    hello = ports.probe(soft_tray.port)
    assert (hello.protocol, hello.firmware, hello.table) == (1, VERSION, soft_tray.table.id)
    assert hello.runtime.startswith("cpython 3.")
    assert ports.recorded_faults(soft_tray.port) == soft_tray.journal.faults()


def test_a_probe_names_what_is_wrong_with_a_port(soft_tray, tmp_path):
    (tmp_path / "file").write_text("mine")
    assert cause(tmp_path / "ttyACM9") is Cause.MISSING
    for other in (tmp_path / "file", tmp_path, "nonsense://", "socket://127.0.0.1"):
        assert cause(other) is Cause.NOT_A_PORT
    assert (tmp_path / "file").read_text() == "mine"
    assert cause("loop://", HASTY) is Cause.NO_FIRMWARE  # it echoes, as MicroPython's prompt does
    with serial.Serial(soft_tray.port, exclusive=True):
        assert cause(soft_tray.port) is Cause.BUSY


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (serial.SerialException(errno.EACCES, "could not open port"), Cause.NO_PERMISSION),
        (serial.SerialException("could not open port 'COM3': PermissionError(13, ''"), Cause.BUSY),
        (serial.SerialException("could not open port 'COM3': FileNotFoundError(2"), Cause.MISSING),
    ],
)
def test_so_it_does_from_errors_that_root_on_linux_never_gets(monkeypatch, error, expected):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    assert cause("COM3") is expected


@pytest.mark.parametrize(("protocol", "expected"), [(2, Cause.NEWER), (0, Cause.OLDER)])
def test_another_protocol_is_refused_by_name(soft_tray, protocol, expected):
    lines = wire.Lines()
    hello = {"op": "tray", "protocol": protocol, "firmware": "9.0"}
    soft_tray.outgoing = lambda data: b"".join(
        wire.encode(hello | {"re": wire.decode(line)["re"]}) for line in lines.feed(data)
    )
    assert cause(soft_tray.port) is expected


def test_auto_leaves_other_devices_alone(usb, soft_tray, start_laptop, logbook, tmp_path):
    arduino = usb(Cable(tmp_path / "a"), "1", ARDUINO)
    other_pico = usb(Cable(tmp_path / "b"), "2")
    laptop = start_laptop("auto", pace=HASTY)
    until(lambda: laptop.said("does not answer as a tray"))
    assert b'"hello"' in other_pico.from_laptop(4096)
    time.sleep(10 * HASTY.scan_s)
    usb(soft_tray.cable, "3")
    logged(logbook, *soft_tray.roll())
    assert arduino.from_laptop() == other_pico.from_laptop() == b""


@pytest.mark.parametrize("auto", [True, False])
def test_a_tray_is_found_again_under_a_new_name(usb, soft_tray, start_laptop, logbook, auto):
    usb(soft_tray.cable, "E661")
    start_laptop("auto" if auto else soft_tray.port)
    logged(logbook, (rolled := soft_tray.roll())[0])
    soft_tray.unplug()
    soft_tray.cable.path = soft_tray.cable.path.with_name("tty2")
    rolled += soft_tray.roll()
    soft_tray.plug()
    logged(logbook, rolled[-1])
    assert events(logbook) == rolled


def test_two_trays_take_turns_and_keep_their_own_places(usb, new_tray, start_laptop, logbook):
    both, rolled = [new_tray("one"), new_tray("two")], []
    for number, tray in enumerate(both):
        tray.unplug()
        usb(tray.cable, str(number))
    laptop = start_laptop("auto")
    for tray in both * 2:
        rolled += tray.roll(2)
        tray.plug()
        logged(logbook, rolled[-1])
        tray.unplug()
    assert events(logbook) == rolled
    assert len(laptop.said("a second tray")) == 1
