from contextlib import closing
from dataclasses import replace

import pytest

from rolltray.camera.source import Source
from rolltray.capture import photos
from rolltray.capture.service import CameraService
from rolltray.tray import follower
from tests.support.command_line import one, plain
from tests.support.host import Host, spelt_throw
from tests.support.phones import Lan
from tests.support.programs import Program
from tests.tray.desk import BRISK, SoftTray


@pytest.fixture
def host(rolltray_home, tmp_path, monkeypatch):
    monkeypatch.setattr(follower, "Pace", lambda: BRISK)
    monkeypatch.setattr(photos, "throw_in_upload", spelt_throw)
    with (
        closing(SoftTray(tmp_path / "tray")) as tray,
        closing(Host(rolltray_home, tray)) as running,
    ):
        yield running


@pytest.fixture(params=["laptop", "tray"])
def either(request, host):
    """The host, once with each keeper in play."""
    if request.param == "tray":
        host.plug()
    assert host.state["keeper"] == request.param
    return host


@pytest.fixture
def lan(host):
    """The players' routes of the host's process, with Ada and Bo in the party."""
    host.post("command", command={"type": "add", "name": "Ada"}, first=True)
    host.send("add", name="Bo")
    return Lan(host)


@pytest.fixture
def ada(lan):
    return lan.join("Ada")


@pytest.fixture
def bo(lan):
    return lan.join("bo")  # a player need not type the capital


@pytest.fixture
def throw(host, monkeypatch):
    """Dice land under a camera that is watching."""
    monkeypatch.setattr(CameraService, "is_watching", True)

    def land(dice):
        service = host.services.camera
        take, desk = service._dispatcher.take, Source("camera", "0", "desk")
        service._call(lambda: take(replace(spelt_throw(dice), photo=False), desk, 0.0))

    return land


@pytest.fixture
def program(host):
    return Program(host)


@pytest.fixture
def on(tmp_path, monkeypatch):
    """Goes to a laptop, and gives its data folder."""
    monkeypatch.setattr("rolltray.operating_system.detached.start", lambda *_, **__: None)

    def go(laptop):
        monkeypatch.setenv("ROLLTRAY_HOME", str(tmp_path / laptop))
        return tmp_path / laptop

    go("ours")
    return go


@pytest.fixture
def carry(on, tmp_path):
    def to(laptop, name=""):
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.rolltray"
        plain(f"campaign export {name} -o", file)
        on(laptop)
        return one("campaign import", file) | {"file": file}

    return to
