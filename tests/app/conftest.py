from contextlib import closing

import pytest

from rolltray.capture import photos
from rolltray.tray import follower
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
def program(host):
    return Program(host)
