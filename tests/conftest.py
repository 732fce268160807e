import gc
import json
import time

import pytest
from hypothesis import HealthCheck, settings

from rolltray.logbook.book import Logbook
from rolltray.tray.flash import image

pytest_plugins = ["tests.support.real_material", "tests.support.shortcuts"]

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


@pytest.fixture
def logbook():
    with Logbook() as opened:
        yield opened


@pytest.fixture(scope="session")
def flashed(tmp_path_factory):
    """The firmware compiled once, as a tray has it. From source, each start would compile it."""
    folder = tmp_path_factory.mktemp("flashed")
    image.write(folder)
    return folder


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
