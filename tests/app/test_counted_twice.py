"""Dice that the camera reads, and that a player also types in, make one roll."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from rolltray.app import counted_twice
from rolltray.camera.source import Source
from rolltray.capture import evidence, typed_in
from rolltray.web.requests import ACTIONS
from rolltray_core.refusal import Refusal
from tests.support.host import spelt_throw
from tests.support.phones import new_id
from tests.support.stream_server import Phone
from tests.support.waiting import until
from tests.web.devices import D6_AT_S, still


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(counted_twice, "APART_S", 600)
    monkeypatch.setattr(typed_in, "LAG_S", 0)


def a_while_passes(monkeypatch):
    monkeypatch.setattr(counted_twice, "APART_S", 0)


@pytest.mark.parametrize(
    ("faces", "private", "dice", "fate"),
    [
        ("5 3", False, b"d6:3 d6:5", "dropped"),
        ("5 3", False, b"d6:3 d6:5?", "dropped"),
        ("5 3", False, b"d6:3", "dropped"),
        ("5 3", False, b"d6:3 d6:3", "asked"),
        ("5 3", True, b"d6:3 d6:6", "dropped"),
        (None, True, b"d6:3 d6:6", "rolled"),
    ],
)
def test_a_throw_just_after_a_roll_was_typed(host, throw, faces, private, dice, fate):
    host.set_up(private=private)
    typed = host.send("cubes", faces=faces)
    throw(dice)
    fates = {
        "dropped": "#1 was typed in for it" in host.state["notice"],
        "asked": host.question and "#1 was typed in meanwhile" in host.question["text"],
        "rolled": host.last != typed,
    }
    assert [name for name, is_so in fates.items() if is_so] == [fate]


def test_a_throw_counts_if_the_camera_saw_the_table_at_rest_after_the_typing(host, throw):
    host.set_up(private=True)
    host.send("cubes", faces="3 5")
    host.services.camera._dispatcher._typed.follow(SimpleNamespace(frames=1, at_rest=[]))
    throw(b"d6:3 d6:5")
    assert host.last.source == "camera"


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
    def is_refused(faces):
        with pytest.raises(Refusal, match=f"just read that throw, as {read.number}"):
            either.send(game, faces=faces, **fields)
        return either.last == read

    either.set_up(private=True, game=game, **fields)
    throw(b"d6:3 d6:5")
    read = either.last
    assert is_refused("5 3") and is_refused("5 4")
    either.set_up({"intent": "another"})
    assert is_refused("5 3")
    assert either.send(game, faces="5 4", **fields).source == "typed"


def test_faces_that_are_typed_while_the_camera_makes_its_roll_wait_for_it(host, monkeypatch):
    def type_them():
        with host.services.context() as context:
            ACTIONS["command"](context, {"command": {"type": "cubes", "faces": "3 5"}})

    def submit_slowly(*given):
        typing.append(typist.submit(type_them))
        wait(typing, timeout=0.3)
        return submit(*given)

    typing, submit, dispatcher = [], evidence.submit_with_proof, host.services.camera._dispatcher
    monkeypatch.setattr(evidence, "submit_with_proof", submit_slowly)
    thrown = replace(spelt_throw(b"d6:3 d6:5"), photo=False), Source("camera", "0", "desk")
    with ThreadPoolExecutor(1) as typist:
        add = partial(dispatcher._late_throws.add, *thrown, time.monotonic())
        host.services.camera._call(partial(add, host.logbook.campaign()))
    assert typing[0].exception().code == "just_read"
    assert [each.source for each in host.logbook.entries()] == ["camera"]


def test_a_phone_is_refused_only_for_its_own_throw(ada, bo, host, throw):
    ada.set_up(private=True)
    ada.do("throw", id=new_id())
    throw(b"d6:3 d6:5")
    again = ada.post("command", command={"type": "cubes", "faces": "3 5", "id": new_id()})
    assert again.json()["code"] == "just_read"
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
        typed = host.send("cubes", faces="3 2")  # mistyped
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
