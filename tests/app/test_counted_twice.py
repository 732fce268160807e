"""Dice that the camera reads, and that a player also types in, make one roll."""

import pytest

from rolltray.app import counted_twice
from rolltray.errors import RolltrayError
from tests.support.phones import new_id
from tests.support.stream_server import Phone
from tests.support.waiting import until
from tests.web.devices import D6_AT_S, still


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(counted_twice, "APART_S", 600)


def a_while_passes(monkeypatch):
    monkeypatch.setattr(counted_twice, "APART_S", 0)


@pytest.mark.parametrize(
    ("command", "private", "dice", "is_the_same"),
    [
        ({"kind": "cubes", "faces": "5 3"}, False, b"d6:3 d6:5", True),
        ({"kind": "cubes", "faces": "5 3"}, False, b"d6:3 d6:5?", True),
        ({"kind": "cubes", "faces": "5 3"}, False, b"d6:3", True),
        ({"kind": "cubes", "faces": "5 3"}, False, b"d6:3 d6:3", False),
        ({"kind": "cubes", "faces": "5 3"}, False, b"d6:3 d6:6?", False),
        ({"kind": "cubes", "faces": "5 3"}, True, b"d6:3 d6:6?", True),
        ({"kind": "cubes", "faces": "5 3"}, True, b"d6:3 d6:6", False),
        ({"kind": "cubes"}, True, b"d6:3? d6:6?", False),
        ({"kind": "roll", "notation": "2dF", "faces": "+ -"}, True, b"d6:6 d6:1", True),
    ],
)
def test_a_throw_just_after_its_faces_were_typed(host, throw, command, private, dice, is_the_same):
    host.set_up(private=private)
    typed = host.send(**command)
    host.set_up(game="cubes")
    throw(dice)
    is_dropped = host.last == typed and not (host.question or host.camera["gathered"])
    assert (is_dropped, "typed in as #1" in host.state["notice"]) == (is_the_same, is_the_same)


def test_the_same_faces_count_again_after_a_while_or_an_undo(host, throw, monkeypatch):
    host.send("cubes", faces="3 5")
    host.undo()
    throw(b"d6:3 d6:5")
    assert host.last.source == "camera"
    a_while_passes(monkeypatch)
    assert host.send("cubes", faces="3 5").source == "typed"
    throw(b"d6:3 d6:5")
    assert host.last.source == "camera"


@pytest.mark.parametrize(("game", "fields"), [("cubes", {}), ("roll", {"notation": "2d6"})])
def test_faces_that_are_typed_just_after_the_camera_read_them(either, throw, game, fields):
    either.set_up(private=True, game=game, **fields)
    throw(b"d6:3 d6:5")
    read = either.last
    with pytest.raises(RolltrayError, match=f"just read those dice, as {read.number}"):
        either.send(game, faces="5 3", **fields)
    assert either.last == read
    assert either.send(game, faces="5 4", **fields).source == "typed"


def test_a_phone_is_refused_only_for_its_own_throw(ada, bo, host, throw):
    ada.set_up(private=True)
    ada.do("throw", id=new_id())
    throw(b"d6:3 d6:5")
    again = ada.post("command", command={"type": "cubes", "faces": "3 5", "id": new_id()})
    assert "just read those dice" in again.json()["error"]
    assert bo.send("cubes", faces=[3, 5])["faces"] == [3, 5]


@pytest.mark.slow
def test_a_secret_that_was_typed_while_the_picture_had_stopped_is_not_asked_about(
    host, monkeypatch
):
    a_while_passes(monkeypatch)
    camera = host.services.camera
    with Phone(still(0), fps=10) as phone:
        camera.start(phone.url)
        until(
            lambda: (
                (thread := camera._camera.thread) and thread.at_rest == [] and thread.frames > 25
            )
        )
        phone.mood = "stall"
        until(lambda: camera.state()["status"] != "live")
        host.set_up(private=True)
        typed = host.send("cubes", faces="3 6")
        phone.show(still(D6_AT_S))
        phone.mood = "live"
        until(lambda: host.state["notice"] or host.question)
    assert (host.last, host.question) == (typed, None)


def test_dice_that_were_given_away_are_dropped_in_their_new_rollers_name(host, throw):
    host.send("add", name="Bo")
    throw(b"d6:3 d6:5?")
    host.post("next", fields={"character": "Bo"}, keep_dice=True)
    throw(b"d6:1 d6:1")
    assert "Bo's throw" in host.state["notice"]
