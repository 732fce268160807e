"""Collects what the finder takes for dice, so that every network can learn that it is not."""

import pickle
from pathlib import Path

import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.reader.finder import Finder
from training.pool import Pool
from training.truth import Picture, Thing

MOST_A_PICTURE = 8


def shows_a_die(picture: Picture, centre: Array, size: float) -> bool:
    """Whether a box is near enough to a die's that calling it no die would confuse a network."""
    return any(
        0.55 < size / die.size < 1.9 and max(abs(centre - die.centre)) < 0.3 * die.size
        for die in picture.dice
    )


def collect(work: Path, models: Path, count: int) -> None:
    """Search the real photos and the `count` newest scenes."""
    finder, pool, rng = Finder(models), Pool(work), np.random.default_rng(5)
    found = []
    for key, picture in list(pool.pictures.items())[::-1][: len(pool.photos) + count]:
        zoom = rng.uniform(1, 2.2) if picture.real else rng.uniform(0.7, 1.5)
        things = [
            Thing("none", None, "mistake", each.box) for each in finder.find(picture.image, zoom)
        ]
        wrong = [each for each in things if not shows_a_die(picture, each.centre, each.size)]
        found += [(key, thing) for thing in wrong[:MOST_A_PICTURE]]
    (work / "mistakes.part").write_bytes(pickle.dumps(found))
    (work / "mistakes.part").replace(work / f"mistakes-{len(list(work.glob('mistakes-*')))}.truth")
    print(f"collected {len(found)} of the finder's mistakes", flush=True)
