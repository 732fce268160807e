import gc
import json
import threading
import time
from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from rolltray.cli import subcommands
from rolltray.logbook.book import Logbook

pytest_plugins = ["tests.support.real_material"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A worker takes a file at a time, so these folders' long files must not be left until last.
SLOW_FOLDERS = ("emulator", "web", "training", "tray", "vision", "device", "logbook", "app")


def pytest_collection_modifyitems(items):
    places = {folder: place for place, folder in enumerate(SLOW_FOLDERS)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))
    gc.freeze()  # or each full collection of garbage would walk through every module and test


@pytest.fixture(autouse=True)
def rolltray_home(tmp_path, monkeypatch):
    """No test touches the data of whoever runs it."""
    monkeypatch.setenv("ROLLTRAY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True, scope="session")
def no_backups_of_samples():
    """Their events are old, so a roll would leave a process behind to back them up."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("rolltray.app.backups.schedule.EVERY_S", float("inf"))
        yield


@pytest.fixture(autouse=True, scope="session")
def commands_built_once():
    """Typer takes longer to build most commands than they take to run. Threads cannot share one."""
    load = subcommands._load
    built = cache(lambda name, _thread: load(name))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subcommands, "_load", lambda name: built(name, threading.get_ident()))
        yield


@pytest.fixture(autouse=True)
def no_pause_on_closing(monkeypatch):
    """pyserial sleeps for 0.3 s whenever it closes a socket, which the virtual tray never needs."""
    no_sleep = SimpleNamespace(sleep=lambda _: None)
    monkeypatch.setattr("serial.urlhandler.protocol_socket.time", no_sleep)


@pytest.fixture
def logbook():
    with Logbook() as opened:
        yield opened


@pytest.fixture
def quick_clips(monkeypatch):
    """Videos give every frame as fast as it is read, for tests that are not about their pace."""

    def next_frame(playback, timeout_s):
        frame = next(playback._frames, None)
        time.sleep(0 if frame else timeout_s)
        return frame

    monkeypatch.setattr("rolltray.camera.feed.Playback.next", next_frame)


@pytest.fixture
def figures(record_property):
    """What a test has counted. `pytest -s` prints it, and a benchmark may put it in a table."""
    counted = {}
    yield counted
    print(counted)
    record_property("figures", json.dumps(counted))
