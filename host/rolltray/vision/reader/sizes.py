"""A die that is too large for its place on the table's plane may be lying on another.

It is then nearer to the camera by one die, which makes it about 7% larger under a webcam. Makers
differ by as much, so that says little of a new die, and much of one that has been seen before.
Sizes are logs of lengths, and lengths and places are in diagonals of the picture.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rolltray.vision import geometry
from rolltray.vision.reader.colour import body_of
from rolltray.vision.reader.sighting import Sighting

# The size of a straightened face's crop, less that of the edge of the same set's d6.
_CROPS = {"d4": 0.27, "d6": 0.19, "d8": 0.03, "d10": 0.03, "d100": 0.03, "d12": -0.24, "d20": -0.35}
# The spread of two measurements of one die, of dice of the usual sizes, and of any dice.
ONE_DIE, USUAL_DICE, ANY_DICE = 0.03, 0.085, 0.3
UNUSUAL = 0.15
SEEN_BEFORE = 0.9  # the chance of that, if a die of its shape and tint has been
SAME_TINT, SHEEN = 0.06, 0.25
LEAST_ODDS, MOST_ODDS_OF_A_NEW_DIE, MOST_ODDS = 0.4, 2.0, 30.0


@dataclass(frozen=True)
class Measured:
    shape: str
    tint: complex
    place: complex
    size: float

    def looks_like(self, other: "Measured") -> bool:
        """A sheen pales a strong colour most."""
        slack = SAME_TINT + SHEEN * min(abs(self.tint), abs(other.tint))
        return self.shape == other.shape and abs(self.tint - other.tint) < slack


@dataclass(frozen=True)
class Perspective:
    """How a die's size changes over the picture, as far as the camera is known."""

    slope: complex
    """The share by which it shrinks, for each diagonal rightwards and downwards."""
    slope_error: float
    nearness: float
    """The share by which it grows when it is raised, for each diagonal of that height."""

    def levelled(self, die: Measured) -> float:
        """Its size if it lay in the middle of the picture."""
        return die.size - math.log(max(0.2, 1 - (self.slope * die.place.conjugate()).real))


def measured(sighting: Sighting, size: tuple[int, int]) -> Measured | None:
    """By its faces, since its outline changes as it turns. No tilt shortens a face both ways."""
    shape, guesses = sighting.shape, sighting.best_look.guesses
    if not (shape and guesses and guesses[0].shape is shape and sighting.plain):
        return None
    views = (geometry.face_view(face.corners, shape.outline).tolist() for face in guesses[0].faces)
    longest = max(
        math.hypot(a + d, c - b) + math.hypot(a - d, c + b) for (a, b, _), (c, d, _) in views
    )
    diagonal = math.hypot(*size)
    blue, green, red = np.log(body_of(sighting.best_look) + 0.04).tolist()
    return Measured(
        shape.name,
        complex(red - green, green - blue),
        complex(*(sighting.box[:2] + sighting.box[2:] - size)) / 2 / diagonal,
        math.log(max(1, longest / 2) / diagonal) - _CROPS[shape.name],
    )


def _density(miss: float, spread: float) -> float:
    return math.exp(-((miss / spread) ** 2) / 2) / spread


def odds_of_lying_higher(die: Measured, others: Sequence[Measured], view: Perspective) -> float:
    """The factor by which its size, beside those of other dice, speaks for a stack."""
    if not others:
        return 1.0
    own, sizes = view.levelled(die), list(map(view.levelled, others))
    usual, usual_spread = statistics.median(sizes), USUAL_DICE * math.sqrt(1 + 1.5 / len(sizes))
    twins = [
        (size, math.hypot(ONE_DIE, view.slope_error * abs(each.place - die.place)))
        for each, size in zip(others, sizes, strict=True)
        if die.looks_like(each)
    ]

    def likelihood(size: float) -> float:
        new = (1 - UNUSUAL) * _density(size - usual, usual_spread)
        new += UNUSUAL * _density(size - usual, ANY_DICE) + 1e-9
        if not twins:
            return new
        again = statistics.fmean(_density(size - each, spread) for each, spread in twins)
        return SEEN_BEFORE * again + (1 - SEEN_BEFORE) * new

    growth = view.nearness * math.exp(usual)
    most = MOST_ODDS if twins else MOST_ODDS_OF_A_NEW_DIE
    return min(max(likelihood(own - growth) / likelihood(own), LEAST_ODDS), most)
