"""The demo clip, read by the real reader, from an empty data folder."""

import pytest

from rolltray.capture import camera_claim, camera_thread
from rolltray.web import state
from rolltray_core import games
from tests.support.waiting import until


@pytest.mark.slow
def test_it_shows_every_game_touches_nothing_real_and_ends(host, monkeypatch, quick_clips):
    monkeypatch.setattr(camera_thread, "ADVICE_EVERY_S", 0)
    host.plug()
    host.set_up({"intent": "my own roll"}, modifier=2)
    host.drop("d6:3 d6:5?")
    before, question, steps, nags = host.state, host.question, [], []
    staged = set()

    def has_ended():
        devices = state.devices(host.context)
        steps.append(devices["demo"]["step"])
        if shown := devices["demo"]["stage"]:
            staged.add((steps[-1], shown["game"]))
        if steps[-1] > 2 and not devices["camera"]["dice"]:
            nags.append([each for each in devices["camera"]["advice"] if each["topic"] == "dice"])
        return devices["demo"]["ended"] and devices["demo"]

    host.post("camera", step="start", choice="demo")
    demo = until(has_ended, 120)
    rolls = [(each["game"], each["faces"]) for each in demo["entries"]]
    assert rolls == [
        ("cubes", [3, 6]),
        ("tide", [1, 4, 2]),
        ("contest", [4, 2, 5, 3]),
        ("roll", [3, 2]),
    ]
    assert {game for game, _ in rolls} == set(games.NAMES)
    assert demo["entries"][0]["results"][0]["working"] == "3 + 6 - 1 (rain) = 8"
    assert demo["stage"]["results"][0]["total"] == 7
    assert (steps == sorted(steps), steps[0], steps[-1]) == (True, 1, demo["steps"])
    games_by_throw = {(1, "cubes"), (2, "tide"), (4, "contest"), (5, "roll")}
    assert staged and staged <= games_by_throw
    assert nags and not any(nags)
    assert not camera_claim.camera_is_taken(host.logbook)
    host.post("camera", step="stop")
    assert state.devices(host.context)["demo"] is None
    assert (host.state, host.question, host.logbook.cursor()) == (before, question, 0)
    assert host.tray.table.seq == 0
