"""What 200 taught dice add to a frame's time."""

import statistics
from dataclasses import replace

import cv2
import numpy as np

from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.taught.example import Example, cut_out
from rolltray.vision.taught.lessons import Lessons
from tests.benchmarks.bench_reader import cpu_ms
from tests.benchmarks.tables import SPREAD, Table, Target, amount, spread
from training import seeds, trials
from training.render import staging

FRAMES = 40  # of five dice, and every die is taught
ROUNDS = 5
ADDED = Target("at most", 20, "%")


def examples_of(pictures, lessons):
    """A die's one picture stands in for two of each face, since time depends on their number."""
    dice = [(each.image, die) for each in pictures for die in each.dice]
    for number, (image, die) in enumerate(dice):
        shape, face = die.result
        picture = cut_out(image, tuple(die.box.round().astype(int)))
        studied = lessons.add(Example(0, picture, shape, face, number, True))
        for place in range(2 * len(SHAPES[shape].faces)):
            yield replace(studied, id=100 * number + place)


def overruling(example):
    """A die that the networks have been overruled about is compared even when they are sure."""
    faces = SHAPES[example.shape].faces
    return replace(example, face=faces[example.id % len(faces)])


def row(name, reader, pictures):
    """The untaught reader takes turns with it, so that both meet the same disturbances."""
    plain, before, after, known = Reader(), [], [], 0
    for each in pictures * ROUNDS:
        before.append(cpu_ms(plain.read, each.image)[1])
        reading, took_ms = cpu_ms(reader.read, each.image)
        after.append(took_ms)
        known += sum(die.taught is not None for die in reading.dice)
    assert known, "no taught die was recognised"
    usual = statistics.median(before)
    added = ADDED.judge(100 * (statistics.median(after) / usual - 1))
    *times, _ = spread(after, "ms")
    return name, *times, amount(usual, "ms"), added, ADDED


def measure():
    cv2.setNumThreads(1)
    rng, props = np.random.default_rng(seeds.PICTURES), staging.Props()
    scenes = (staging.throw(rng, props, trials.webcam(rng), trials.READABLE) for _ in range(FRAMES))
    pictures = [trials.photograph(rng, scene) for scene in scenes]
    examples = list(examples_of(pictures, Lessons()))
    lessons = {
        "Lessons that agree with the reader": examples,
        "Lessons that overrule it on every die": map(overruling, examples),
    }
    yield Table(
        "The cost of teaching",
        f"With {len({each.die for each in examples})} dice taught, {FRAMES} rendered frames of five"
        f" of them are each read {ROUNDS} times, in processor time on one thread. A die that the"
        " reader was overruled about is compared with its lessons even when the reader is sure.",
        ("Lessons", *SPREAD[:-1], "Untaught median", "Added to the median", "Target"),
        [row(name, Reader(lessons=Lessons(each)), pictures) for name, each in lessons.items()],
    )
