"""Pictures to dice: find them, look at each, look again where there is doubt, then judge."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, cast

import cv2
import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision.geometry import Array
from rolltray.vision.reader import colour, doubt, glare, hands, search
from rolltray.vision.reader.finder import Finder
from rolltray.vision.reader.looks import Examiner
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.plane import Plane
from rolltray.vision.reader.rivals import rivals_of
from rolltray.vision.reader.sighting import Sighting
from rolltray.vision.reader.survey import Survey
from rolltray.vision.reading import Box, Die, Kind, Reading

MAX_DICE = 40
LEAST_PRESENCE = 0.25  # below this a thing is left out; above, it is at least asked about


def _as_bgr(image: Array) -> Array:
    channels = image.shape[2] if image.ndim == 3 else 1
    if (
        image.dtype != np.uint8
        or image.ndim not in (2, 3)
        or channels not in (1, 3)
        or not image.size
    ):
        raise RolltrayError(
            f"the reader needs an 8-bit grey or BGR picture, not {image.dtype} {image.shape}"
        )
    return image if channels == 3 else cv2.cvtColor(image, cv2.COLOR_GRAY2BGR)


def _within(image: Array, box: Array) -> Box:
    height, width = image.shape[:2]
    x0, y0, x1, y1 = box.clip(0, (width, height, width, height)).round().astype(int).tolist()
    return x0, y0, x1, y1


class Reviser(Protocol):
    """What is known of the players' own dice: `taught.lessons.Lessons`."""

    def revise(self, sightings: Sequence[Sighting], dice: Sequence[Die]) -> list[Die]:
        """The dice that were judged from the sightings, one for each."""


class Reader:
    """Holds the networks, so make one and keep it. One thread at a time may use it."""

    def __init__(self, models: Path = MODELS, lessons: Reviser | None = None) -> None:
        self.lessons = lessons
        self._finder = Finder(models)
        self._examiner = Examiner(models)
        self._calibration = doubt.Calibration.load(models)
        self._covers = {"dazzle": glare.hiding_places, "hand": hands.hiding_places}
        self.plane = Plane()
        """Under a fixed camera, have it `learn` from what `sight` returns."""

    def read(self, image: Array) -> Reading:
        """The dice in an 8-bit BGR or grey picture. A tilted camera must be upright."""
        began = time.perf_counter()
        image = _as_bgr(image)
        sightings, white = self.sight(image), colour.white_level(image)
        dice = [self._judge(image, sighting, white) for sighting in sightings]
        if (lessons := self.lessons) is not None:
            dice = lessons.revise(sightings, dice)
        dice += self._out_of_sight(image, sightings)
        dice.sort(key=lambda die: die.box[0] + die.box[2])
        return Reading(tuple(dice), (time.perf_counter() - began) * 1000)

    def sight(self, image: Array, least: float = LEAST_PRESENCE) -> list[Sighting]:
        """The evidence that `read` judges, for callers that weigh it themselves."""
        survey = Survey(image, self._examiner, self._calibration.presence, least)
        candidates = self._finder.find(image)
        survey, sightings = survey.unstretched(candidates, survey.first_looks(candidates, []))
        if zoom := search.second_search(sightings, image.shape[0] * image.shape[1]):
            candidates = self._finder.find(image, zoom)
            sightings = [search.found_again(each, candidates) for each in sightings]
            sightings = survey.first_looks(candidates, sightings)
        if sum(each.presence > 0.5 for each in sightings) > MAX_DICE:
            raise RolltrayError(
                f"more than {MAX_DICE} dice are in view: take some away, or crop the picture"
            )
        sightings = survey.last_looks(candidates, survey.further_looks(sightings))
        return self.plane.weigh(sightings, (image.shape[1], image.shape[0]))

    def _out_of_sight(self, image: Array, sightings: list[Sighting]) -> list[Die]:
        """A die in doubt for each thing that could be hiding one."""
        boxes = [each.box for each in sightings]
        return [
            Die("other", None, False, 0.0, _within(image, box), "white", doubt.REASONS[cause])
            for cause, find in self._covers.items()
            for box in find(image, boxes)
        ]

    def _judge(self, image: Array, sighting: Sighting, white: float) -> Die:
        height, width = image.shape[:2]
        kind, value = sighting.outcome
        confidence = self._calibration.confidence(sighting)
        cause = doubt.obstacle(sighting, width, height, glare.is_clipped(image, sighting.box))
        if cause is None and confidence < self._calibration.sure_at:
            cause = doubt.unclear(sighting)
        word, *near = colour.body_colours(sighting.best_look, white)
        return Die(
            kind=cast(Kind, kind),
            value=value,
            sure=cause is None,
            confidence=confidence,
            box=_within(image, sighting.box),
            colour=word,
            near_colours=tuple(near),
            reason=doubt.REASONS[cause] if cause else None,
            shape=sighting.shape.name if sighting.shape else None,
            face=sighting.face,
            rivals=rivals_of(sighting) if cause else (),
        )
