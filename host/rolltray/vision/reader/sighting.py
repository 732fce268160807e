"""All the evidence about one thing in a picture: the finder's score, and every look taken at it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rolltray.vision.die_shapes import OTHER_SHAPES, RESULTS, RESULTS_OF, SHAPES, DieShape
from rolltray.vision.geometry import Array
from rolltray.vision.reader.boxes import SAME_DIE, overlap_of
from rolltray.vision.reader.looks import OUTCOMES, Look
from rolltray.vision.reader.network import sigmoid

USUAL_SPREAD = math.log(1.4)  # of the sizes of dice in one picture
PAIR_SPREAD = math.log(1.8)  # two dice that touch can be found as one, and must be asked about
USUAL_OVERLAP = 0.2  # of the boxes of dice that touch
_IS_OTHER = np.array([name in OTHER_SHAPES for name, _ in RESULTS])


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return math.log(chance / (1 - chance))


def _mean(arrays: list[Array]) -> Array:
    mean: Array = sum(arrays[1:], arrays[0]) / len(arrays) if arrays[1:] else arrays[0]
    return mean


def _pooled(chances: list[Array], floor: float) -> Array:
    """A geometric mean, so that one poor look among good ones does not settle the matter."""
    if len(chances) == 1:
        return chances[0]
    pooled: Array = np.exp(_mean([np.log(each + floor) for each in chances]))
    pooled /= pooled.sum()
    return pooled


@dataclass(frozen=True, eq=False)
class Sighting:
    score: float
    looks: tuple[Look, ...]
    weights: Sequence[float]
    """Of `signs_of_a_die`, from calibration."""
    odd_size: float = 0.0
    overlap: float = 0.0
    up: Array | None = None
    """What it says of the camera, for a `plane.Plane` to learn."""
    leaning: float = 0.0
    """The chance that it is cocked, by the table's plane alone."""
    raised: float = 1.0
    """The factor by which its size for its place speaks for its lying on another die."""

    def with_look(self, fresh: Look) -> "Sighting":
        """Badly framed looks only serve to aim later ones."""
        return replace(self, looks=(*(look for look in self.looks if look.framed), fresh))

    @property
    def framed(self) -> bool:
        return self.looks[-1].framed

    @cached_property
    def plain(self) -> bool:
        """Whether it is a whole die beyond doubt, whatever its value."""
        return bool(
            self.framed and self._raw[0] < 0.02 and (self.heat > 0.6 or self._raw[1] > 0.95)
        )

    @cached_property
    def _raw(self) -> Array:
        return _pooled([look.chances + 1e-5 for look in self.looks], 1e-4)

    @cached_property
    def clarity(self) -> float:
        return sum(look.clarity for look in self.looks) / len(self.looks)

    @cached_property
    def heat(self) -> float:
        each = [max((face.heat for face in look.faces), default=0) for look in self.looks]
        return sum(each) / len(each)

    @cached_property
    def signs_of_a_die(self) -> Array:
        other = self._raw[1] / self._raw[1:].sum()
        networks = logit(self.score), logit(1 - self._raw[0]), other, self.clarity, self.heat
        return np.array([1.0, *networks, self.odd_size, self.overlap])

    @cached_property
    def presence(self) -> float:
        """The chance that it is a die at all."""
        return float(sigmoid(self.signs_of_a_die @ self.weights))

    @cached_property
    def chances(self) -> Array:
        """Of each of `OUTCOMES`."""
        return np.append(1 - self.presence, self._raw[1:] * self.presence / self._raw[1:].sum())

    @cached_property
    def guess(self) -> int:
        """An index into `OUTCOMES`. What is probably no d6 or d4 is `other`."""
        d6, d4 = self.chances[2:8], self.chances[8:]
        if d6.sum() + d4.sum() < 0.5:
            return 1
        return int(2 + d6.argmax() if d6.sum() > d4.sum() else 8 + d4.argmax())

    @property
    def outcome(self) -> tuple[str, int | None]:
        return OUTCOMES[self.guess]

    @cached_property
    def results(self) -> Array:
        """The chance of each of `RESULTS`."""
        return _pooled([look.results for look in self.looks], 1e-5) * self.presence

    @cached_property
    def _result(self) -> int | None:
        if self.outcome[0] != "other":
            return RESULTS.index(self.outcome)
        others = self.results * _IS_OTHER
        return int(others.argmax()) if others.sum() > 0.4 else None

    @property
    def shape(self) -> DieShape | None:
        """None for what is probably no die, or could be any."""
        return None if self._result is None else SHAPES[RESULTS[self._result][0]]

    @property
    def face(self) -> int | None:
        return None if self._result is None else RESULTS[self._result][1]

    @property
    def chance(self) -> float:
        """That the shape and the face are both right."""
        return float(self.results.max() if self._result is None else self.results[self._result])

    @property
    def chance_of_shape(self) -> float:
        return float(self.results[RESULTS_OF[self.shape.name]].sum()) if self.shape else 0.0

    @cached_property
    def best_look(self) -> Look:
        if self._result is None:
            return max(self.looks, key=lambda look: look.chances[self.guess])
        return max(self.looks, key=lambda look: look.results[self._result] * (1 - look.chances[0]))

    @cached_property
    def box(self) -> Array:
        return _mean([look.box for look in self.looks])

    @cached_property
    def size(self) -> float:
        return float(max(self.box[2:] - self.box[:2]))

    @cached_property
    def faults(self) -> Array:
        return _mean([look.faults for look in self.looks])

    @property
    def blur(self) -> float:
        return sum(look.blur for look in self.looks) / len(self.looks)

    @property
    def glare(self) -> float:
        return sum(look.glare for look in self.looks) / len(self.looks)

    @cached_property
    def signs(self) -> Array:
        """What calibration weighs to say how likely the guess is to be right."""
        dissent = sum(look.dissent for look in self.looks) / len(self.looks)
        odds = logit(self.chance), logit(self.clarity)
        return np.array([1.0, *odds, dissent, self.heat, self.faults.max()])


def in_company(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Weigh each against the plain dice around it: a speck is far smaller than they are, and a
    shadow or a side face overlaps one.
    """
    plain = [each for each in sightings if each.plain]
    weighed = []
    for sighting in sightings:
        company = [each for each in plain if each is not sighting]
        odd_size = overlap = 0.0
        if len(company) > sighting.plain:
            ratios = [math.log(sighting.size / each.size) for each in company]
            gap = min(max(-ratio - USUAL_SPREAD, ratio - PAIR_SPREAD) for ratio in ratios)
            odd_size = min(1.0, max(0.0, gap))
        for other in company:
            agreement, nesting = overlap_of(sighting.box, other.box)
            if agreement < SAME_DIE and (other.score > sighting.score or not sighting.plain):
                overlap = max(overlap, nesting - USUAL_OVERLAP)
        if (odd_size, overlap) != (sighting.odd_size, sighting.overlap):
            sighting = replace(sighting, odd_size=odd_size, overlap=overlap)
        weighed.append(sighting)
    return weighed
