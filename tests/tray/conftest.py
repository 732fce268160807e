from contextlib import ExitStack, closing

import pytest
from serial.tools.list_ports_common import ListPortInfo

from rolltray.tray import ports
from tests.tray.desk import Laptop, SoftTray


@pytest.fixture
def new_tray(tmp_path):
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(closing(SoftTray(tmp_path / name)))


@pytest.fixture
def soft_tray(new_tray):
    return new_tray("first")


@pytest.fixture
def usb(monkeypatch):
    """The system's list of ports, in which a cable stands while it is plugged in."""
    devices = {}

    def comports():
        found = []
        for cable, (ids, number) in list(devices.items()):
            info = ListPortInfo(str(cable.path), skip_link_detection=True)
            (info.vid, info.pid), info.serial_number = ids, number
            found += [info] * cable.plugged
        return found

    def attach(cable, number, ids=ports.MICROPYTHON_PICO):
        devices[cable] = ids, number
        return cable

    monkeypatch.setattr(ports.list_ports, "comports", comports)
    yield attach
    for cable in devices:
        cable.unplug()


@pytest.fixture
def start_laptop(logbook):
    with ExitStack() as stack:
        yield lambda port, **options: stack.enter_context(closing(Laptop(port, **options)))
