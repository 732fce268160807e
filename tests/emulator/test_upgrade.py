"""The first release on the emulated Pico: found while it starts, and upgraded by `flash`."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from rolltray.tray import connection, ports, remote
from tests.emulator.cable import Cable
from tests.emulator.pico import Pico, find_uf2
from tests.support.command_line import one, plain
from tests.tray import released_tray
from tests.tray.desk import events

pytestmark = pytest.mark.soak


@pytest.fixture(autouse=True)
def emulator():
    find_uf2()


@contextmanager
def plugged_in(pico):
    """The chip runs until the block ends. It is slower than life, so the link goes by its clock."""
    ended = threading.Event()
    clock = SimpleNamespace(monotonic=lambda: pico.now_ms / 1000, sleep=time.sleep)

    def carry():
        while not ended.is_set():
            cable.carry()

    with (
        closing(Cable(pico)) as cable,
        ThreadPoolExecutor(1) as pool,
        pytest.MonkeyPatch.context() as patch,
    ):
        for module in (connection, ports, remote):
            patch.setattr(module, "time", clock)
        carrying = pool.submit(carry)
        try:
            yield cable.port
        finally:
            ended.set()
            carrying.result()


def test_a_command_waits_while_a_mip_install_compiles_itself(tmp_path):
    image = released_tray.make(tmp_path, by_mip=True, full=False)
    with Pico(image) as pico, plugged_in(pico) as port:
        ports.probe(port)
        assert pico.now_ms > 1000 * connection.Pace().greeting_s
        print(f"\nIt answered after {pico.now_ms / 1000:.1f} s of the chip's time.")
    with Pico(image) as pico, plugged_in(pico) as port:
        assert one("cubes --dice 6,2 --port", port)["keeper"] == "tray"


@pytest.mark.parametrize("by_mip", [False, True])
def test_a_full_released_tray_is_upgraded_with_its_history(tmp_path, logbook, by_mip):
    image = released_tray.make(tmp_path, by_mip)
    history = released_tray.events(image)
    with Pico(image) as pico:
        with plugged_in(pico.until_ready().wait(3000)) as port:
            assert "is installed" in plain("flash --port", port)
        assert events(logbook) == history
        with plugged_in(pico.wait(500).until_ready().wait(500).press("ROLL")) as port:
            assert ports.probe(port).abilities
            plain("cubes --port", port)
        assert pico.faults() == ""
    table, last = history[-1]["table"], history[-1]["seq"]
    rolled = [(event["table"], event["seq"]) for event in events(logbook)[len(history) :]]
    assert rolled == [(table, last + 1), (table, last + 2)]
    assert released_tray.events(image)[:-2] == history
    assert not [path for path in released_tray.files(image) if path.endswith(".py")][1:]
