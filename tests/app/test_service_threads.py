"""The server's threads outlive a logbook that cannot be read, and go on once it can."""

from contextlib import closing, contextmanager

import pytest

from rolltray.app import tray_service
from rolltray.app.programs import service
from rolltray.discord import channel, courier, process
from rolltray.logbook import database
from rolltray.logbook.book import Logbook
from tests.support.damage import path_in, query
from tests.support.waiting import until

at_opening = pytest.mark.parametrize("fault", [database.Damaged, database.Lost, ValueError])


@pytest.fixture(autouse=True)
def _quick_retries(monkeypatch):
    monkeypatch.setattr(tray_service, "RETRY_S", 0.01)
    monkeypatch.setattr(service, "_DAMAGED_S", 0.01)
    monkeypatch.setattr(courier, "_LOOK_S", 0.01)


def failing_once(fault):
    faults = [fault]

    class Failing(Logbook):
        def __init__(self, folder):
            if faults:
                raise faults.pop()
            super().__init__(folder)

    return Failing


@contextmanager
def spoilt(host, table, column):
    """The column's JSON lacks its first byte, for a while."""
    query(path_in(host.home), f"UPDATE {table} SET {column} = substr({column}, 2)")
    yield
    query(path_in(host.home), f"UPDATE {table} SET {column} = '{{' || {column}")


@at_opening
def test_discords_thread_opens_the_logbook_again(fault, rolltray_home, monkeypatch):
    started = []
    monkeypatch.setattr(courier, "Logbook", failing_once(fault))
    monkeypatch.setattr(channel, "is_behind", lambda _: True)
    monkeypatch.setattr(process, "start", lambda folder, stays: started.append(folder))
    with courier.running(rolltray_home):
        until(lambda: started)


@at_opening
def test_the_trays_thread_opens_the_logbook_again(fault, host, monkeypatch):
    monkeypatch.setattr(tray_service, "Logbook", failing_once(fault))
    host.services.trays.start_afresh()
    host.plug()
    assert host.send("cubes").keeper == "tray"


def test_the_trays_thread_outlives_a_spoilt_value(host, monkeypatch):
    host.plug()
    host.put_away()
    said = []
    monkeypatch.setattr(host.services.trays, "notice", said.append)
    with spoilt(host, "campaigns", "snapshot"):
        host.tray.plug()
        until(lambda: any("rolltray restore" in each for each in said))
    host.wait_for_tray()
    assert host.send("cubes").keeper == "tray"


def test_the_requests_thread_outlives_a_spoilt_value(host, program):
    asked = program.ask(20)
    host.services.requests.close()  # or it might write the request again, and so mend it
    with closing(service.RequestService(host.home, lambda: None)) as requests:
        with spoilt(host, "dice_requests", "body"):
            requests.wake()
            until(lambda: "rolltray restore" in (requests.trouble or ""))
        until(lambda: not requests.trouble)
    assert program.request(asked)["state"] == "waiting"


def test_the_cameras_thread_outlives_a_spoilt_value(host):
    host.drop("d6:3 d6:5?")
    with spoilt(host, "drafts", "body"):
        until(lambda: "rolltray restore" in host.services.camera.state()["message"])
    assert host.answer(host.question).event["faces"] == [3, 5]
