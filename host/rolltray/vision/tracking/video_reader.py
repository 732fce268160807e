"""The reader, made quick enough for video by what it remembers of earlier frames."""

import itertools
import math
import statistics
from collections.abc import Sequence

import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.reader.finder import WORKING_PIXELS, Candidate, Finder
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import LEAST_PRESENCE, Reader, Reviser
from rolltray.vision.reader.sighting import Sighting
from rolltray.vision.reading import Box, Reading
from rolltray.vision.throw import width
from rolltray.vision.tracking.tracker import Wanted, anywhere

FINDABLE_PX = 21  # the width at which dice are shown to the finder, if they would be smaller
MOST_ZOOM = 3.0
EVEN_SCORE = 0.5


class VideoReader(Reader):
    """A tracker's `Read`: it reads the dice in some boxes, or those it finds that are wanted."""

    def __init__(self, lessons: Reviser | None = None) -> None:
        super().__init__(lessons=lessons)
        self._finder = self._guided = _GuidedFinder()
        del self._covers["hand"]  # the tracker knows hands better, by their movement

    def __call__(self, image: Array, where: Sequence[Box] | Wanted = anywhere) -> Reading:
        self._guided.where, self._guided.first = where, None
        reading = self.read(image)
        if sizes := [width(die) for die in reading.dice if die.sure]:
            self._guided.die_px = statistics.median(sizes)
        return reading

    def sight(self, image: Array, least: float = LEAST_PRESENCE) -> list[Sighting]:
        sightings = super().sight(image, least)
        self.plane.learn(sightings, (image.shape[1], image.shape[0]))
        return sightings


class _GuidedFinder(Finder):
    """Once it knows how large the dice are, it searches once, at the zoom that suits them."""

    def __init__(self) -> None:
        super().__init__(MODELS)
        self.where: Sequence[Box] | Wanted = anywhere
        self.die_px: float | None = None
        self.first: list[Candidate] | None = None  # what this picture's first search gave
        self._found: list[Candidate] = []

    def find(self, image: Array, zoom: float = 1.0) -> list[Candidate]:
        where, first = self.where, self.first
        if not callable(where):
            self.first = [self._recalled(box) for box in where]
            return self.first if first is None else []
        if first is None:
            self._found = []
            if self.die_px:
                shrink = math.sqrt(image.shape[0] * image.shape[1] / WORKING_PIXELS)
                zoom = max(1.0, min(FINDABLE_PX * shrink / self.die_px, MOST_ZOOM, shrink))
        elif self.die_px and not _huddled(first):
            return []
        found = super().find(image, zoom)
        self._found += found
        self.first = [each for each in found if where(tuple(each.box))]
        return self.first

    def _recalled(self, box: Box) -> Candidate:
        """It keeps the score it was found with, so a second look is no surer than the first."""
        place = np.array(box, float)
        scores = (each.score for each in self._found if _apart(each.box, place) < 0.4)
        return Candidate(place, max(scores, default=EVEN_SCORE))


def _apart(box: Array, other: Array) -> float:
    """The distance between two boxes' centres, in widths of the second."""
    offset = (box[:2] + box[2:] - other[:2] - other[2:]) / 2
    return float(np.hypot(*offset) / max(1, *(other[2:] - other[:2])))


def _huddled(candidates: Sequence[Candidate]) -> bool:
    """Whether dice touch, so that one may hide among them."""
    boxes = [each.box for each in candidates if each.score > 0.3]
    return any(_apart(*pair) < 1 for pair in itertools.combinations(boxes, 2))
