"""The reader's speed and memory, on one thread."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from rolltray.vision.photo import load_photo
from rolltray.vision.reader.pipeline import Reader
from tests.benchmarks.tables import SPREAD, Table, Target, amount, spread
from training import seeds, trials
from training.photos import read_labels
from training.render import staging, tables
from training.render.scene import Scene
from training.score import Tally

FRAMES, ROUNDS = 30, 3
LEAST_RIGHT = 0.8  # of the dice, or the times are not those of a working reader
USUAL, SLOWEST = Target("at most", 30, "ms"), Target("at most", 50, "ms")
AGAINST_BLOBS, MEMORY = Target("at most", 1.5, "times"), Target("under", 400, "MB")
# The child is started by a small go-between, since it inherits its parent's peak across a fork.
PEAK = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "rolltray", "read", "--json", sys.argv[1]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6)
"""


def frames(on_felt):
    """1280x720, with one die of each of the five styles. Bare felt suits the blob detector best."""
    rng, props = np.random.default_rng(seeds.PICTURES), staging.Props()
    for _ in range(FRAMES):
        scene = staging.throw(rng, props, trials.webcam(rng), trials.READABLE)
        if on_felt:
            scene = Scene(scene.camera, tables.felt(rng), scene.pieces, scene.light)
        picture = trials.photograph(rng, scene)
        yield picture.image, picture.dice


def photos(folder):
    """The real photos of five dice, fitted to 1280x720 by repeating their edges."""
    for label in read_labels(folder):
        if len(label.dice) == 5:
            image = load_photo(label.path)
            scale = min(1280 / image.shape[1], 720 / image.shape[0])
            image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            below, right = 720 - image.shape[0], 1280 - image.shape[1]
            image = cv2.copyMakeBorder(image, 0, below, 0, right, cv2.BORDER_REPLICATE)
            yield image, [replace(die, box=die.box * scale) for die in label.dice]


def cpu_ms(work, image):
    began = time.process_time()
    return work(image), (time.process_time() - began) * 1000


def timed(reader, cases):
    """The time of every reading, and of the blob detector's look at the same frame."""
    blobs, tally, ours, theirs = cv2.SimpleBlobDetector.create(), Tally(), [], []
    for image, dice in cases * ROUNDS:
        reading, took_ms = cpu_ms(reader.read, image)
        tally.add("", reading, dice)
        ours.append(took_ms)
        theirs.append(cpu_ms(blobs.detect, image)[1])
    assert tally.dice_right >= LEAST_RIGHT * tally.dice, str(tally)
    return ours, theirs


def peak_mb(images):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
        for number, image in enumerate(images):
            cv2.imwrite(str(Path(folder) / f"{number}.jpg"), image)
        command, environment = (
            [sys.executable, "-c", PEAK, folder],
            os.environ | {"ROLLTRAY_HOME": home},
        )
        *readings, peak = map(
            json.loads, subprocess.check_output(command, env=environment).splitlines()
        )
    assert len(readings) == len(images) and all(each["dice"] for each in readings)
    return peak


def measure():
    cv2.setNumThreads(1)
    sets = {
        "Real photos": list(photos(Path(os.environ["ROLLTRAY_PHOTOS"]))),
        "Renders on bare felt": list(frames(on_felt=True)),
        "Renders on any table": list(frames(on_felt=False)),
    }
    images, reader = [image for image, _ in sets["Renders on any table"]], Reader()
    reader.read(images[0])
    times = {name: timed(reader, cases) for name, cases in sets.items()}
    yield Table(
        "The reader's speed",
        f"Each 1280x720 frame of five dice is read {ROUNDS} times on one thread, by a reader that"
        " is already loaded. The processor time of every reading counts.",
        ("Frames", *SPREAD),
        [
            (name, *spread(ours, "ms", median=USUAL, worst=SLOWEST))
            for name, (ours, _) in times.items()
        ],
    )
    rows = []
    for name, both in times.items():
        ours, theirs = map(statistics.median, both)
        rows.append((name, amount(theirs, "ms"), AGAINST_BLOBS.judge(ours / theirs), AGAINST_BLOBS))
    yield Table(
        "The reader beside a blob detector",
        "OpenCV's `SimpleBlobDetector`, the core of the usual pip counter, is timed on the same"
        " frames in the same run.",
        ("Frames", "The detector's median", "The reader's median against it", "Target"),
        rows,
    )
    sizes = {
        "720p frames": images,
        "12-megapixel photos": [cv2.resize(each, (4608, 2592)) for each in images[:4]],
    }
    yield Table(
        "The reader's memory",
        "`rolltray read` is run once on a folder of pictures.",
        ("Pictures", "Peak memory", "Target"),
        [(name, MEMORY.judge(peak_mb(each)), MEMORY) for name, each in sizes.items()],
    )
