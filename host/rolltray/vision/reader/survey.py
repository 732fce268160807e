"""The looks taken at one picture: a first at each likely thing, and more where there is doubt."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from rolltray.vision import geometry
from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout, search
from rolltray.vision.reader.finder import Candidate
from rolltray.vision.reader.looks import Examiner
from rolltray.vision.reader.sighting import Sighting

BEYOND_DOUBT, LIKELY_SURE = 0.98, 0.9
# Further looks at a doubtful die, each as its turn in degrees and its zoom.
FURTHER_LOOKS = ((0, 1.0), (-12, 0.93), (12, 1.07), (6, 0.9), (-6, 1.12))
LOOKS_A_PICTURE = 8  # further ones, or as many as there are dice
LEAST_STRETCH = math.log(1.2)
SOFTENING_PX = 0.8
GRAINY_UNDER_PX = 80


def _is_beyond_doubt(sighting: Sighting) -> bool:
    clear = sighting.clarity > 0.85
    return (
        sighting.chance > BEYOND_DOUBT
        and clear
        and sighting.framed
        and sighting.faults.max() < 0.12
    )


def _stretch_of(sightings: Sequence[Sighting]) -> float:
    """Dice are about as wide as they are tall, so if most are not, the picture may be stretched."""
    sides = [each.box[2:] - each.box[:2] for each in sightings if each.plain]
    usual = statistics.median(math.log(wide / tall) for wide, tall in sides) if sides[1:] else 0
    return math.exp(usual) if abs(usual) > LEAST_STRETCH else 1.0


@dataclass(frozen=True, eq=False)
class Survey:
    image: Array
    examiner: Examiner
    weights: Sequence[float]
    """Of `Sighting.signs_of_a_die`."""
    least: float
    """The presence that a sighting needs in the end. A third of it earns a further look."""
    stretch: float = 1.0
    """How much too wide the picture is. Every look undoes it."""
    _seen: set[Candidate] = field(default_factory=set)

    def _view(self, box: Array, degrees: float = 0.0, zoom: float = 1.0) -> Array:
        scale = np.array([self.stretch, 1])
        side = max((box[2:] - box[:2]) / scale) * layout.SHAPE_MARGIN * zoom
        centre = (box[:2] + box[2:]) / 2 / scale
        view: Array = geometry.square_view(centre, side, degrees) * scale[:, None]
        return view

    @cached_property
    def _softened(self) -> Array:
        return cv2.GaussianBlur(self.image, (5, 5), SOFTENING_PX)

    def _look_at(self, candidates: list[Candidate]) -> list[Sighting]:
        looks = self.examiner.look(self.image, [self._view(each.box) for each in candidates])
        self._seen.update(candidates)
        pairs = zip(candidates, looks, strict=True)
        return [Sighting(each.score, (look,), self.weights) for each, look in pairs]

    def first_looks(self, candidates: list[Candidate], known: list[Sighting]) -> list[Sighting]:
        return search.distinct(search.first_looks(self._look_at, candidates, known), self.least / 3)

    def last_looks(self, candidates: list[Candidate], sightings: list[Sighting]) -> list[Sighting]:
        """If no die is in doubt, then nobody will be asked, so make sure that there are no more."""
        if not sightings or any(each.chance < LIKELY_SURE for each in sightings):
            return sightings
        unseen = search.worth_a_last_look([e for e in candidates if e not in self._seen], sightings)
        more = search.first_looks(self._look_at, unseen, sightings, search.LAST_LOOKS)
        # Among so many looks at a pattern, some will half see a die.
        if found := [each for each in more[len(sightings) :] if each.shape and each.presence > 0.5]:
            return self.further_looks(search.distinct(sightings + found, self.least / 3))
        return sightings

    def unstretched(
        self, candidates: list[Candidate], sightings: list[Sighting]
    ) -> tuple["Survey", list[Sighting]]:
        """A survey that undoes the picture's stretch, if the doubtful dice read better so.

        They will not if the dice only look long, as d6s do that lie square to a tilted camera.
        """
        if (stretch := _stretch_of(sightings)) == 1:
            return self, sightings
        survey = replace(self, stretch=stretch)
        again = survey.first_looks(candidates, list(filter(_is_beyond_doubt, sightings)))
        better = sum(each.chance for each in again) > sum(each.chance for each in sightings)
        return (survey, again) if better else (self, sightings)

    def further_looks(self, sightings: list[Sighting]) -> list[Sighting]:
        """Share a fixed number of looks among the doubtful, so that doubt costs bounded time."""
        spare = max(LOOKS_A_PICTURE, sum(each.presence > 0.5 for each in sightings))
        for degrees, zoom in FURTHER_LOOKS:
            doubtful = [each for each in sightings if not _is_beyond_doubt(each)]
            doubtful = sorted(doubtful, key=lambda each: (each.framed, each.chance))[:spare]
            if not doubtful:
                break
            spare -= len(doubtful)
            grainy = max(each.size for each in doubtful) < GRAINY_UNDER_PX
            views = [self._view(each.box, degrees, zoom) for each in doubtful]
            looks = self.examiner.look(self._softened if grainy else self.image, views, True)
            rest = [each for each in sightings if each not in doubtful]
            sightings = rest + list(map(Sighting.with_look, doubtful, looks))
            sightings = search.distinct(sightings, self.least / 3)
        return [each for each in sightings if each.presence > self.least]
