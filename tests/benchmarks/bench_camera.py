"""The camera's speed and memory.

Tracking is timed by the thread's processor time. Frames are rendered, which is not counted.
"""

import gc
import os
import statistics
import tempfile
import time
from itertools import chain
from pathlib import Path

import cv2

from rolltray.app.keepers import LaptopKeeper
from rolltray.capture.camera_thread import Forgiving
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.logbook.book import Logbook
from rolltray.vision.tracking.tracker import Tracker
from tests.benchmarks.tables import SPREAD, Table, Target, spread
from tests.support import evenings
from tests.support.evenings import BLUE_D4, WHITE_D6
from tools.film import acts

FPS = 30
THROWS = 21
VERDICT, KEEPING_UP = Target("at most", 300, "ms"), Target("at most", 1000 // FPS, "ms")
STILL, GROWTH = Target("under", 15, "%"), Target("at most", 2, "MB")


def rounds(stage, count, lying_s=0.6):
    """Throws of two d6 and of three d4, each collected at once, with no pause between."""
    sets = evenings.dice(stage, *[WHITE_D6] * 2), evenings.dice(stage, *[BLUE_D4] * 3)
    for number in range(count):
        tokens = sets[number % 2]
        yield from acts.throw(stage, tokens, ("palm", "fist", "outside")[number % 3])
        yield from acts.wait(stage, lying_s)
        yield from acts.collect(stage, tokens, "pick")


def busy_1080p(logbook):
    """Each verdict's delay and each frame's cost, in ms, on a live camera's terms.

    A clock runs on by each frame's cost, and frames that it has passed are dropped, as they are
    live. A second tracker gets every frame, for the cost of keeping up.
    """
    stage = evenings.felt_stage(1, FPS, (1920, 1080), 120)
    keeper, roller = LaptopKeeper(logbook, logbook.campaign()), ThrowRoller(logbook)
    live, thorough = Tracker(Forgiving()), Tracker(Forgiving())
    clock, delays, costs = 0.0, [], []
    for _ in chain(acts.wait(stage, 0.5), rounds(stage, THROWS)):
        frame, began = stage.shoot(), time.thread_time()
        thorough.feed(frame, stage.t)
        costs.append(1000 * (time.thread_time() - began))
        if clock >= stage.t + 1 / FPS:
            continue
        count = len(stage.throws[-1].faces) if stage.throws else 2
        setup = {"game": "tide", "pool": "Mind", "count": 3} if count == 3 else {"game": "cubes"}
        began = time.thread_time()
        throw = live.feed(frame, stage.t, count)
        clock = max(clock, stage.t) + time.thread_time() - began
        if throw:
            keeper.set_next(setup)
            began, truth = time.perf_counter(), stage.throws[-1]
            entry = roller.take(throw, stage.t, keeper, Request())
            clock += time.perf_counter() - began
            delays.append(1000 * (clock - truth.t))
            if entry:  # otherwise it was asked about
                assert sorted(entry.event["faces"]) == [face for _, face in truth.faces]
                keeper.send({"type": "undo", "of": entry.event["seq"]})
    assert len(delays) == THROWS, "a throw had no verdict, or two"
    return delays, costs


def still_720p():
    """The share of a core, with five dice in view, noise and a drifting exposure."""
    stage = evenings.felt_stage(2, FPS, (1280, 720), 90)
    for token in evenings.dice(stage, *[WHITE_D6] * 2, *[BLUE_D4] * 3):
        acts.lay(stage, token, acts.free_places(stage, 1)[0])
    tracker, spent = Tracker(Forgiving()), 0.0
    for _ in acts.wait(stage, 21):
        frame, began = stage.shoot(), time.thread_time()
        assert not tracker.feed(frame, stage.t)
        spent += (time.thread_time() - began) * (stage.t > 1)
    assert len(tracker.dice) == 5
    return spent / 20


def an_hour(logbook):
    """Growth in MB from the 10th minute to the 60th, at 10 frames a second, a roll a minute."""
    stage = evenings.felt_stage(3, 10, (384, 216), 48)
    played = [stage.shoot() for _ in chain(acts.wait(stage, 0.5), rounds(stage, 1))]
    idle = [stage.shoot() for _ in acts.wait(stage, 7)]
    minute = (played + idle * 9)[:600]
    keeper, roller = LaptopKeeper(logbook, logbook.campaign("An hour")), ThrowRoller(logbook)
    tracker, sizes, throws = Tracker(Forgiving()), [], 0
    for number in range(60):
        for at, frame in enumerate(minute):
            if throw := tracker.feed(frame.copy(), t := 60 * number + at / 10):
                roller.take(throw, t, keeper, Request())
                throws += 1
        gc.collect()
        sizes.append(_resident_mb())
    assert throws == 60, "a throw was missed or repeated"
    return sizes[-1] - sizes[9]


def _resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def measure():
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as folder, Logbook(Path(folder)) as logbook:
        # First, or the freeing of the large frames' memory could hide a leak.
        growth_mb = an_hour(logbook)
        delays, costs = busy_1080p(logbook)
        yield Table(
            "The camera's speed",
            "Rendered throws are tracked at 1080p and 30 frames a second on one thread, without"
            " decoding. As with a live camera, frames that come while it is busy are dropped, and a"
            " verdict includes the write to the logbook.",
            ("What is timed", *SPREAD),
            [
                (
                    "From the expected dice lying still to the verdict",
                    *spread(delays, "ms", worst=VERDICT),
                ),
                ("A frame in constant play", *spread(costs, "ms")),
            ],
        )
        rows = [
            ("The mean time of a 1080p frame in constant play", statistics.mean(costs), KEEPING_UP),
            ("The share of a core for a still 720p scene, over 20 s", 100 * still_720p(), STILL),
            ("Memory gained from the 10th minute to the 60th", growth_mb, GROWTH),
        ]
    yield Table(
        "The camera's load",
        "Each is one run on rendered frames, without decoding. The hour is at 384x216 and 10 frames"
        " a second, with a throw every minute.",
        ("What is measured", "Result", "Target"),
        [(name, target.judge(figure), target) for name, figure, target in rows],
    )
