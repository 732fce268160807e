"""What 200 taught dice add to a frame's time: `python -m tests.benchmarks.bench_teaching`."""

import statistics
import sys
import time
from dataclasses import replace

import cv2
import numpy as np

from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.taught.example import Example, cut_out
from rolltray.vision.taught.lessons import Lessons
from tests.benchmarks.bench_reader import report
from training import trials
from training.render import staging

FRAMES = 40  # of five dice, and every die is taught
ROUNDS = 5
MOST_ADDED_PERCENT = 20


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


def cpu_ms(reader, image):
    began = time.process_time()
    reader.read(image)
    return (time.process_time() - began) * 1000


def measure(name, examples, pictures):
    plain, taught = Reader(), Reader(lessons=Lessons(examples))
    known = sum(die.taught is not None for each in pictures for die in taught.read(each.image).dice)
    pairs = [
        (cpu_ms(plain, each.image), cpu_ms(taught, each.image))
        for _ in range(ROUNDS)
        for each in pictures
    ]
    before, after = map(statistics.median, zip(*pairs, strict=True))
    print(f"{name}: {known} dice known; a frame's median {before:.1f} ms, then {after:.1f} ms")
    return report(f"{name}: added", 100 * (after / before - 1), MOST_ADDED_PERCENT, "%")


def main():
    cv2.setNumThreads(1)
    rng, props = np.random.default_rng(0), staging.Props()
    scenes = (staging.throw(rng, props, trials.webcam(rng), trials.READABLE) for _ in range(FRAMES))
    pictures = [trials.photograph(rng, scene) for scene in scenes]
    examples = list(examples_of(pictures, Lessons()))
    print(f"{len({each.die for each in examples})} taught dice, with {len(examples)} examples")
    met = [
        measure("as they are", examples, pictures),
        measure("every die overruled before", map(overruling, examples), pictures),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
