"""Which way is up: the dice of one picture, and earlier ones under a fixed camera, must agree.

Each die that lies flat gives the table's normal as it is seen from that die's place in the picture.
That is weighed against a grid of possible cameras. What the other dice say of the camera then
decides between a die's possible top faces, and shows up a die that has no face near the top.
It also says how large a die should look in each place, for `sizes` to find one that lies higher.

A normal is given by its part across the line of sight, as x + iy in the picture.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.reader.boxes import SAME_DIE, overlap_of
from rolltray.vision.reader.looks import Guess, Look
from rolltray.vision.reader.sighting import Sighting
from rolltray.vision.reader.sizes import Measured, Perspective, measured, odds_of_lying_higher

NORMAL_ERROR = 0.065  # the shape network's, and the grid's
STRAY = 0.03  # the odds that a die is cocked, or that its pose was misjudged
MOVED = 0.004  # the chance that the camera was moved between one die and the next
REMEMBERED = 24
ALL_LARGER = 3.0  # where every die has such odds of lying higher, the camera was moved
_FOCAL_LENGTHS = (0.65, 1.0, 1.7, 5.0)  # in diagonals of the picture


def _cameras() -> tuple[Array, Array, Array]:
    """Up in each camera's own axes, its focal length, and how usual it is."""
    x, y = np.meshgrid(np.arange(-0.4, 0.41, 0.05), np.arange(-0.85, 0.41, 0.05))
    x, y = x.ravel(), y.ravel()
    overhead = np.exp(-(x**2 + y**2) / (2 * 0.14**2))
    tilted = np.exp(-(x**2) / (2 * 0.09**2) - (y + 0.45) ** 4 / 0.03)
    usual = overhead / overhead.sum() + tilted / tilted.sum()
    ups, count = np.array([x, y, np.sqrt(1 - x**2 - y**2)]), len(_FOCAL_LENGTHS)
    prior = np.tile(usual, count) / usual.sum() / count
    return np.tile(ups, count), np.repeat(_FOCAL_LENGTHS, len(x)), prior


_UPS, _FOCAL, _PRIOR = _cameras()
_SLOPES = _UPS[:2] / _UPS[2] / _FOCAL
_LENS_FACTS = np.vstack([_SLOPES, (_SLOPES**2).sum(axis=0), 1 / _UPS[2] / _FOCAL])


def _perspective(belief: Array) -> Perspective:
    x, y, square, nearness = (_LENS_FACTS @ belief / belief.sum()).tolist()
    return Perspective(complex(x, y), math.sqrt(max(0, square - x**2 - y**2)), nearness)


def _expected(box: Array, size: tuple[int, int]) -> tuple[Array, Array]:
    """For each camera, the table's normal as it would be seen at a box."""
    x, y = ((box[:2] + box[2:]) / 2 - np.array(size) / 2) / math.hypot(*size)
    flat = np.hypot(_FOCAL, y)
    downwards = (_UPS[1] * _FOCAL + _UPS[2] * y) / flat
    across = _UPS[0] * flat + x * (_UPS[2] * _FOCAL - _UPS[1] * y) / flat
    return across / np.hypot(flat, x), downwards


def _usual_in_training(normal: complex) -> float:
    """The density of top faces' normals in the training scenes, which the network has assumed."""
    x, y = normal.real, normal.imag
    upright = 3.3 * math.exp(-(((y + 0.57) / 0.3) ** 2)) + 0.9 * math.exp(
        -(((y + 0.12) / 0.17) ** 2)
    )
    any_way_up = 0.6 / (1 + math.exp((abs(normal) - 0.41) / 0.03))
    return 0.2 + any_way_up + upright * math.exp(-(x**2) / 0.031)


def _fit(guess: Guess, expected: tuple[Array, Array]) -> Array:
    """For each camera, how much better the guess fits it than it fits the training scenes."""
    misses = (expected[0] - guess.normal.real) ** 2 + (expected[1] - guess.normal.imag) ** 2
    peak = 1 / (math.tau * NORMAL_ERROR**2 * _usual_in_training(guess.normal))
    fit: Array = peak * np.exp(misses / (-2 * NORMAL_ERROR**2))
    return fit


def _evidence(sighting: Sighting, expected: tuple[Array, Array]) -> Array | None:
    """The likelihood of each camera, if the die lies flat."""
    guesses = [each for each in sighting.best_look.guesses if each.shape is sighting.shape]
    if not guesses or not sighting.plain:
        return None
    evidence: Array = sum((each.share * _fit(each, expected) for each in guesses), np.zeros(1))
    return evidence


def _reweighed(look: Look, expected: tuple[Array, Array], belief: Array) -> Look:
    if all(guess.share > 0.995 for guess in look.guesses):
        return look
    guesses = []
    for shape in dict.fromkeys(guess.shape.name for guess in look.guesses):
        mine = [guess for guess in look.guesses if guess.shape.name == shape]
        weights = [each.share * (STRAY + float(belief @ _fit(each, expected))) for each in mine]
        total = sum(weights) + max(0, 1 - sum(each.share for each in mine))
        guesses += [replace(e, share=w / total) for e, w in zip(mine, weights, strict=True)]
    return look.with_guesses(guesses)


@dataclass
class _Memory:
    box: Array
    evidence: Array
    measured: Measured | None
    sightings: int = 1


def _belief(earlier: Sequence[_Memory]) -> Array:
    """From earlier dice. A few that agree with each other, and not with it, overturn it."""
    belief = _PRIOR
    for memory in earlier:
        belief = belief * (memory.evidence + STRAY)
        belief = belief * ((1 - MOVED) / belief.sum()) + MOVED * _PRIOR
    return belief


def _raised(dice: list[Measured | None], earlier: Sequence[_Memory], belief: Array) -> list[float]:
    """Each die's `Sighting.raised`. A single picture says too little of camera and dice."""
    known = [each for each in (*dice, *(memory.measured for memory in earlier)) if each]
    view = _perspective(belief)
    odds = [
        odds_of_lying_higher(die, [each for each in known if each is not die], view) if die else 1
        for die in dice
    ]
    has_come_closer = len(odds) > 1 and min(odds) > ALL_LARGER
    return [1.0] * len(odds) if has_come_closer else odds


class Plane:
    """What is known of the table's plane. It knows only what is usual, until it `learn`s."""

    def __init__(self) -> None:
        self._memories: deque[_Memory] = deque(maxlen=2 * REMEMBERED)
        self._size = (0, 0)

    def learn(self, sightings: Sequence[Sighting], size: tuple[int, int]) -> None:
        """Take in dice that `settle` returned. One counts once it is seen twice in one place."""
        if size != self._size:
            self._memories.clear()
            self._size = size
        for sighting in sightings:
            if sighting.up is None:
                continue
            same = (e for e in self._memories if overlap_of(e.box, sighting.box)[0] > 0.85)
            if memory := next(same, None):
                memory.evidence, memory.sightings = sighting.up, memory.sightings + 1
                continue
            if len(self._memories) == self._memories.maxlen:  # dice in flight make way first
                fleeting = (i for i, e in enumerate(self._memories) if e.sightings == 1)
                del self._memories[next(fleeting, 0)]
            self._memories.append(_Memory(sighting.box, sighting.up, measured(sighting, size)))

    def _earlier(self, sightings: Sequence[Sighting], size: tuple[int, int]) -> list[_Memory]:
        """The dice that have lain still, but for those that are in this picture too."""
        rested = [each for each in self._memories if each.sightings > 1 and size == self._size]
        return [
            memory
            for memory in rested[-REMEMBERED:]
            if all(overlap_of(memory.box, each.box)[0] < SAME_DIE for each in sightings)
        ]

    def weigh(self, sightings: Sequence[Sighting], size: tuple[int, int]) -> list[Sighting]:
        """The sightings of one picture of this width and height, each weighed against the rest."""
        expected = [_expected(each.box, size) for each in sightings]
        evidence = list(map(_evidence, sightings, expected))
        earlier = self._earlier(sightings, size)
        joint = _belief(earlier)
        for each in evidence:
            if each is not None:
                joint = joint * (each + STRAY)
                joint /= joint.sum()
        settled = []
        raised = _raised(
            [measured(e, size) if earlier else None for e in sightings], earlier, joint
        )
        for sighting, normals, own, odds in zip(sightings, expected, evidence, raised, strict=True):
            belief = joint if own is None else joint / (own + STRAY)
            belief = belief / belief.sum()
            looks = tuple(_reweighed(look, normals, belief) for look in sighting.looks)
            leaning = 0.0 if own is None else STRAY / (STRAY + float(belief @ own))
            settled.append(replace(sighting, looks=looks, up=own, leaning=leaning, raised=odds))
        return settled
