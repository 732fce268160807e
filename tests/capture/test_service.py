"""The camera as a service, on video files, with the real reader."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import cv2
import numpy as np
import pytest

from rolltray.camera import frames, source
from rolltray.capture import camera_claim, pause, photos
from rolltray.capture.roller import Request
from rolltray.capture.service import CameraService, table_in_play
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts, pictures
from rolltray.logbook.tables import new_command_id
from rolltray_core.refusal import Refusal
from tests.support.clips import clip
from tests.support.command_line import one
from tests.support.evenings import RED_D6
from tests.support.host import spelt_throw
from tests.support.waiting import until


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    throws = {"pair": [3, 5], "three": [3, 5, 2]}
    return {name: str(clip(folder / f"{name}.avi", RED_D6, each)) for name, each in throws.items()}


@pytest.fixture
def service(logbook):
    with CameraService() as running:
        yield running


def photo_of(path):
    image = list(frames.recording(source.named(path)))[-1].image
    return cv2.imencode(".png", image)[1].tobytes()


def size_of(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape[1::-1]


def played_out(service):
    until(lambda: service.state()["status"] == "ended")
    service.dismiss("")  # a job, so that all before it are done


def test_a_throw_rolls_what_was_set_up_and_the_state_shows_it(service, logbook, clips):
    with table_in_play(logbook) as keeper:
        keeper.set_next({"modifier": -1})
    service.start(clips["pair"])
    state = until(lambda: len((now := service.state())["dice"]) == 2 and now)
    assert json.loads(json.dumps(state))["size"] == [640, 360]
    assert (state["status"], state["colour"], state["demo"]) == ("live", "red", False)
    played_out(service)
    (entry,) = logbook.entries()
    assert (entry.event["faces"], entry.event["total"]) == ([3, 5], 7)
    assert size_of(pictures.jpeg(logbook, entry)) == (320, 160)


def test_dice_that_are_only_shown_do_not_roll(service, logbook, clips):
    service.set_rolling(False)
    service.start(clips["pair"])
    until(lambda: service.state()["colour"] == "red")
    played_out(service)
    assert (logbook.cursor(), service.state()["question"]) == (0, None)


def test_the_choice_is_remembered_and_the_demo_is_not(service, clips):
    service.set_rolling(False)
    service.start(clips["pair"])
    service.rotate(90)
    service.set_area([0, 0, 0.5, 0.25])
    assert size_of(until(service.preview)) == service.state()["size"] == (180, 160)
    assert size_of(service.preview(whole=True)) == (360, 640)
    service.start("demo")
    assert (service.state()["demo"], service.state()["rotation"]) == (True, 0)
    service.stop()
    with CameraService() as later:
        state = later.state()
    assert (state["source"]["name"], state["status"], state["rotation"]) == ("pair.avi", "off", 90)


def test_it_follows_what_a_terminal_chooses(service, clips):
    service.set_rolling(False)
    service.start(clips["pair"])
    one(f"camera {clips['three']} --rotate 90")
    until(lambda: service.state()["source"]["name"] == "three.avi")
    until(lambda: service.state()["size"] == (360, 640))
    one("camera --rotate 0")
    until(lambda: service.state()["size"] == (640, 360))
    one("camera --forget")
    until(lambda: (service.state()["source"], service.is_watching) == (None, False))


def test_a_stopped_camera_is_remembered_and_stays_off_until_it_is_started(service, clips):
    def after_a_restart():
        with CameraService() as later:
            later.resume()
            return later.state()["source"]["name"], later.state()["status"] != "off"

    service.set_rolling(False)
    service.start(clips["pair"])
    service.stop()
    assert after_a_restart() == ("pair.avi", False)
    service.start()
    service.start("demo")
    service.stop()
    assert after_a_restart() == ("pair.avi", True)


def test_a_pause_is_shown_and_lasts_until_every_tab_has_done(service):
    for tab in "ab":
        service.set_rolling(False, tab)
    service.set_rolling(True, "a")
    assert (service.state()["rolling"], "not being rolled" in service.state()["paused"]) == (0, 1)
    service.set_rolling(True)
    assert (service.state()["rolling"], service.state()["paused"]) == (True, None)


def test_a_tabs_pause_lapses():
    now = 0
    paused = pause.Pause(lambda: now)
    paused.begin("a")
    assert paused.words()
    now = pause.LAPSES_S
    assert paused.words() is None


def test_a_photo_that_comes_while_another_is_read_is_counted_and_rolled(
    service, logbook, monkeypatch
):
    go = threading.Event()
    monkeypatch.setattr(photos, "throw_in_upload", lambda *sent: go.wait(30) and spelt_throw(*sent))
    with ThreadPoolExecutor() as tabs:
        for count, dice in enumerate((b"d6:1 d6:2", b"d6:5 d6:6"), 1):
            tabs.submit(service.photo, dice)
            until(lambda count=count: service.state()["reading"] == count)
        go.set()
    assert sorted(each.event["faces"] for each in logbook.entries()) == [[1, 2], [5, 6]]
    assert service.state()["reading"] == 0


def test_an_answer_applies_once_however_often_it_is_sent(service, logbook, clips):
    assert service.photo(photo_of(clips["three"])) is None
    question = service.state()["question"]
    assert size_of(service.question_picture(question["id"])) == (480, 160)
    with pytest.raises(Refusal):
        service.answer(question["id"], [9, 9])
    with ThreadPoolExecutor() as tabs:
        entries = list(tabs.map(lambda _: service.answer(question["id"], [5, 2]), range(6)))
    assert entries == list(logbook.entries()) * 6
    assert service.state()["question"] is None


def test_a_dismissed_question_cannot_be_answered(service, logbook, clips):
    service.photo(photo_of(clips["three"]))
    asked = service.state()["question"]["id"]
    service.dismiss(asked)
    with pytest.raises(RolltrayError, match="closed"):
        service.answer(asked)
    assert logbook.cursor() == 0


def test_a_photo_rolls_with_no_camera_and_once_for_its_key(service, logbook, clips):
    data = photo_of(clips["pair"])
    assert service.photo(data, key="a") == service.photo(data, key="a")
    assert [each.event["faces"] for each in logbook.entries()] == [[3, 5]]
    with pytest.raises(RolltrayError, match=r"^notes\.txt is not a photo"):
        service.photo(b"some words", "notes.txt")


def test_a_throw_waits_while_the_table_cannot_be_reached(logbook, clips, quick_clips):
    @contextmanager
    def flaky(book):
        if not reachable:
            raise RolltrayError("The tray is unplugged.")
        with table_in_play(book) as keeper:
            yield keeper

    reachable = False
    with CameraService(flaky) as service:
        service.start(clips["pair"])
        played_out(service)
        assert (service.state()["message"], logbook.cursor()) == ("The tray is unplugged.", 0)
        reachable = True
        assert until(lambda: list(logbook.entries()))[0].event["faces"] == [3, 5]


def test_a_throw_that_waits_does_not_outlive_the_camera(logbook, clips, quick_clips):
    @contextmanager
    def unplugged(book):
        raise RolltrayError("The tray is unplugged.")
        yield

    with CameraService(unplugged) as service:
        service.start(clips["pair"])
        played_out(service)
        service.stop()
    notice = drafts.load(logbook.db, logbook.campaign().id).notice
    assert notice == "Not rolled, since the camera was stopped: a throw of a d6 on 3, a d6 on 5."


def test_a_terminal_gets_its_throw_from_the_service_that_has_the_camera(service, logbook, clips):
    service.set_rolling(False)
    service.start(clips["pair"])
    with ThreadPoolExecutor() as terminal:
        waiting = terminal.submit(one, "cubes --camera --mod +2 --intent escape")
        until(lambda: camera_claim.is_left(logbook))
        service.photo(photo_of(clips["pair"]))
        event = waiting.result(30)
    assert (event["total"], event["notes"]["intent"], logbook.cursor()) == (10, "escape", 1)


def test_the_request_of_a_terminal_that_died_is_ignored(logbook):
    table = logbook.campaign().table_id
    request = Request({"type": "cubes", "id": new_command_id()})
    camera_claim.leave(logbook, request, table)
    assert camera_claim.waiting(logbook, table) is None
    with camera_claim.only_waiter(logbook):
        camera_claim.leave(logbook, request, table)
        assert camera_claim.waiting(logbook, table) == request


def test_a_second_service_waits_for_the_camera(service, clips):
    with CameraService() as second:
        service.start(clips["pair"])
        second.start(clips["pair"])
        assert second.state()["status"] == "busy"
        service.stop()
        until(lambda: second.state()["status"] in ("live", "ended"))
