"""The camera's speed and memory: python -m tests.benchmarks.bench_camera

Times are the CPU time of one thread, so other programs hardly change them. Frames are rendered,
and rendering is not counted.
"""

import gc
import os
import statistics
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path

import cv2

from rolltray.app.keepers import LaptopKeeper
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.logbook.book import Logbook
from rolltray.vision.tracking.tracker import Tracker
from rolltray.vision.tracking.video_reader import VideoReader
from tests.support import evenings
from tests.support.evenings import BLUE_D4, WHITE_D6
from tools.film import acts

FPS = 30
THROWS = 9


def rounds(stage, count, lying_s=0.6):
    """Throws of two d6 and of three d4, each collected at once, with no pause between."""
    sets = evenings.dice(stage, *[WHITE_D6] * 2), evenings.dice(stage, *[BLUE_D4] * 3)
    for number in range(count):
        tokens = sets[number % 2]
        yield from acts.throw(stage, tokens, ("palm", "fist", "outside")[number % 3])
        yield from acts.wait(stage, lying_s)
        yield from acts.collect(stage, tokens, "pick")


def busy_1080p(logbook):
    """Each verdict's delay, and the CPU time a frame, on a live camera's terms.

    A clock runs on by each frame's cost, and frames that it has passed are dropped, as they are
    live. A second tracker gets every frame, for the cost of keeping up.
    """
    stage = evenings.felt_stage(1, FPS, (1920, 1080), 120)
    keeper, umpire = LaptopKeeper(logbook, logbook.campaign()), ThrowRoller(logbook)
    live, thorough = Tracker(VideoReader()), Tracker(VideoReader())
    clock, delays, costs = 0.0, [], []
    for _ in chain(acts.wait(stage, 0.5), rounds(stage, THROWS)):
        frame, began = stage.shoot(), time.thread_time()
        thorough.feed(frame, stage.t)
        costs.append(time.thread_time() - began)
        if clock >= stage.t + 1 / FPS:
            continue
        count = len(stage.throws[-1].faces) if stage.throws else 2
        setup = {"game": "tide", "pool": "Mind", "count": 3} if count == 3 else {"game": "cubes"}
        began = time.thread_time()
        throw = live.feed(frame, stage.t, count)
        clock = max(clock, stage.t) + time.thread_time() - began
        if throw:
            keeper.set_next(setup)
            began, cpu = time.perf_counter(), time.thread_time()
            entry = umpire.take(throw, stage.t, keeper, Request())
            clock += time.thread_time() - cpu
            print(f"  throw {len(stage.throws)}: {1000 * (clock - stage.throws[-1].t):.0f} ms,"
                  f" {'rolled' if entry else 'asked'}; the logbook took"
                  f" {1000 * (time.perf_counter() - began):.0f} ms of wall time")  # fmt: skip
            delays.append(clock - stage.throws[-1].t)
            if entry:
                keeper.send({"type": "undo", "of": entry.event["seq"]})
    return delays, statistics.mean(costs)


def still_720p():
    """The share of a core, with five dice in view, noise and a drifting exposure."""
    stage = evenings.felt_stage(2, FPS, (1280, 720), 90)
    for token in evenings.dice(stage, *[WHITE_D6] * 2, *[BLUE_D4] * 3):
        acts.lay(stage, token, acts.free_places(stage, 1)[0])
    tracker, spent = Tracker(VideoReader()), 0.0
    for _ in acts.wait(stage, 21):
        frame, began = stage.shoot(), time.thread_time()
        tracker.feed(frame, stage.t)
        spent += (time.thread_time() - began) * (stage.t > 1)
    return spent / 20


def an_hour(logbook):
    """Growth in MB from the 10th minute to the 60th, at 10 frames a second, a roll a minute."""
    stage = evenings.felt_stage(3, 10, (384, 216), 48)
    played = [stage.shoot() for _ in chain(acts.wait(stage, 0.5), rounds(stage, 1))]
    idle = [stage.shoot() for _ in acts.wait(stage, 7)]
    minute = (played + idle * 9)[:600]
    keeper, umpire = LaptopKeeper(logbook, logbook.campaign("An hour")), ThrowRoller(logbook)
    tracker, sizes, throws = Tracker(VideoReader()), [], 0
    for number in range(60):
        for at, frame in enumerate(minute):
            if throw := tracker.feed(frame.copy(), t := 60 * number + at / 10):
                umpire.take(throw, t, keeper, Request())
                throws += 1
        gc.collect()
        sizes.append(_resident_mb())
    return sizes[-1] - sizes[9], throws


def _resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def main():
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as folder, Logbook(Path(folder)) as logbook:
        delays, cost = busy_1080p(logbook)
        figures = [
            ("throws with no verdict, or with two", abs(THROWS - len(delays)), 0, ""),
            ("dice still to verdict at 1080p, median", 1000 * statistics.median(delays), 300, "ms"),
            ("dice still to verdict at 1080p, slowest", 1000 * max(delays), 300, "ms"),
            ("a 1080p frame in constant play", 1000 * cost, 1000 / FPS, "ms"),
            ("a still 720p scene", 100 * still_720p(), 15, "% of a core"),
        ]
        growth, throws = an_hour(logbook)
        figures.append(("throws missed or repeated in an hour", abs(60 - throws), 0, ""))
        figures.append(("memory gained in an hour", growth, 2, "MB"))
    for name, figure, target, unit in figures:
        verdict = "ok" if figure <= target else "MISSED"
        print(f"{name:<42} {figure:7.1f} (at most {target:.0f}{unit and ' '}{unit})  {verdict}")
    return int(any(figure > target for _, figure, target, _ in figures))


if __name__ == "__main__":
    sys.exit(main())
