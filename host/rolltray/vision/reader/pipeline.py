"""Pictures to dice: find them, look at each, look again where there is doubt, then judge."""

import math
import statistics
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol, cast

import cv2
import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision import geometry
from rolltray.vision.geometry import Array
from rolltray.vision.reader import colour, doubt, glare, hands, layout
from rolltray.vision.reader.boxes import SAME_DIE, overlap_of
from rolltray.vision.reader.finder import WORKING_PIXELS, Candidate, Finder
from rolltray.vision.reader.looks import Examiner
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.plane import Plane
from rolltray.vision.reader.rivals import rivals_of
from rolltray.vision.reader.sighting import Sighting, in_company
from rolltray.vision.reading import Box, Die, Kind, Reading

MAX_DICE = 40
LEAST_PRESENCE = 0.25  # below this a thing is left out; above, it is at least asked about
SETTLED = 0.98
# Further looks at a doubtful die, each as its turn in degrees and its zoom.
FURTHER_LOOKS = ((0, 1.0), (-12, 0.93), (12, 1.07), (6, 0.9), (-6, 1.12))
LOOKS_A_PICTURE = 6  # or a third as many again as there are dice, if that is more
# Widths on the finder's reduced frame.
FAINT_PX = 19  # where most dice are this small, others may be missed
CLEAREST_PX = 28

MOST_ZOOM = 3.0
HUDDLE_NESTING = 0.1
RIVAL_NESTING = 0.62
LIKELY_SCORE, FAINT_SCORE = 0.55, 0.4
FAINT_LOOKS = 6  # in one search, or as many as there are plain dice
BARELY_FOUND = 0.42  # if a plain die scored this little, another may have scored too little


def _view(box: Array, degrees: float = 0.0, zoom: float = 1.0) -> Array:
    side = max(box[2:] - box[:2]) * layout.SHAPE_MARGIN * zoom
    return geometry.square_view((box[:2] + box[2:]) / 2, side, degrees)


def _share_a_face(one: Sighting, other: Sighting) -> bool:
    return any(
        np.linalg.norm(mine.corners.mean(axis=0) - theirs.corners.mean(axis=0)) < 0.2 * other.size
        for mine in one.best_look.faces
        for theirs in other.best_look.faces
    )


def _same_die(one: Sighting, other: Sighting) -> bool:
    agreement, nesting = overlap_of(one.box, other.box)
    return agreement > SAME_DIE or nesting > 0.85 or (nesting > 0.1 and _share_a_face(one, other))


def _distinct(sightings: list[Sighting], least: float) -> list[Sighting]:
    """Of two sightings of one die, or of a die and one of its own pips, the better."""
    sightings = [each for each in in_company(sightings) if each.presence > least]
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda each: -each.presence * (each.score + each.chance)):
        if not any(_same_die(sighting, each) for each in kept):
            kept.append(sighting)
    return kept


def _rivalled(candidate: Candidate, others: Iterable[Sighting | Candidate]) -> bool:
    return any(overlap_of(candidate.box, other.box)[1] > RIVAL_NESTING for other in others)


def _owners(candidate: Candidate, plain: list[Sighting]) -> list[Sighting]:
    """The plain dice that it could be part of. A huge, unreadable one may be a tray."""
    size = max(candidate.box[2:] - candidate.box[:2])
    likely = candidate.score >= FAINT_SCORE
    return [e for e in plain if not (likely and e.size > 3 * size and e.chance < 0.5)]


def _out_of_place(candidate: Candidate, plain: list[Sighting]) -> bool:
    """Whether it is both faint and far from the size of several plain dice."""
    if candidate.score >= LIKELY_SCORE or len(plain) < 2:
        return False
    size = max(candidate.box[2:] - candidate.box[:2])
    return not any(0.5 < size / each.size < 2 for each in plain)


def _likeliest(candidates: list[Candidate], plain: list[Sighting], most: int) -> list[Candidate]:
    """A busy table has no end of faint candidates. Those of the plain dice's size go first."""

    def promise(each: Candidate) -> float:
        size = max(each.box[2:] - each.box[:2])
        gap = min((abs(math.log(size / die.size)) for die in plain), default=0)
        return each.score * math.exp(-2 * max(0.0, gap - 0.25))

    faint = sorted((each for each in candidates if each.score < FAINT_SCORE), key=promise)
    dropped = faint[: max(0, len(faint) - most)]
    return [each for each in candidates if each not in dropped]


def _found_again(sighting: Sighting, candidates: list[Candidate]) -> Sighting:
    """A die that the first search barely found takes the better score of the second."""
    again = [each.score for each in candidates if overlap_of(each.box, sighting.box)[0] > SAME_DIE]
    return replace(sighting, score=max([sighting.score, *again]))


def _settled(sighting: Sighting) -> bool:
    clear = sighting.clarity > 0.85
    return sighting.chance > SETTLED and clear and sighting.framed and sighting.faults.max() < 0.12


def _second_search(sightings: list[Sighting], pixels: int) -> float | None:
    """The finder's zoom for another search, if the first may have missed a die."""
    shrink = (pixels / WORKING_PIXELS) ** 0.5
    likely = [each for each in sightings if each.presence > 0.5]
    size_px = statistics.median(each.size for each in likely) / shrink if likely else 1
    zoom = CLEAREST_PX / size_px
    if size_px < FAINT_PX:
        return max(1.4, min(zoom, MOST_ZOOM, shrink))
    other_zoom = zoom if zoom < 0.85 else max(zoom, 1.35)
    if any(each.plain and each.score < BARELY_FOUND for each in likely):
        return other_zoom
    for one in likely:
        others = (each for each in likely if each is not one)
        if sum(overlap_of(one.box, each.box)[1] > HUDDLE_NESTING for each in others) >= 2:
            return other_zoom
    return None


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
        sightings = self._first_looks(image, self._finder.find(image), [], least)
        if zoom := _second_search(sightings, image.shape[0] * image.shape[1]):
            candidates = self._finder.find(image, zoom)
            sightings = [_found_again(each, candidates) for each in sightings]
            sightings = self._first_looks(image, candidates, sightings, least)
        if sum(each.presence > 0.5 for each in sightings) > MAX_DICE:
            raise RolltrayError(
                f"more than {MAX_DICE} dice are in view: take some away, or crop the picture"
            )
        sightings = self._further_looks(image, sightings, least)
        return self.plane.settle(sightings, (image.shape[1], image.shape[0]))

    def _first_looks(
        self, image: Array, candidates: list[Candidate], sightings: list[Sighting], least: float
    ) -> list[Sighting]:
        """Add the candidates to the sightings. Of rival boxes the best goes first, and the others
        are looked at only if it turns out to be no plain die.
        """
        faint_looks = 0
        while True:
            plain = [each for each in sightings if each.plain]
            turn: list[Candidate] = []
            waiting: list[Candidate] = []
            candidates = [
                each
                for each in candidates
                if not (_rivalled(each, _owners(each, plain)) or _out_of_place(each, plain))
            ]
            if plain:
                spare = max(FAINT_LOOKS, len(plain)) - faint_looks
                candidates = _likeliest(candidates, plain, spare)
            for each in candidates:
                outranked = bool(turn) and each.score < LIKELY_SCORE <= turn[0].score
                (waiting if outranked or _rivalled(each, turn) else turn).append(each)
            if not turn:
                return _distinct(sightings, least / 3)
            faint_looks += sum(each.score < FAINT_SCORE for each in turn)
            looks = self._examiner.look(image, [_view(each.box) for each in turn])
            candidates, sightings = (
                waiting,
                sightings
                + [
                    Sighting(each.score, (look,), self._calibration.presence)
                    for each, look in zip(turn, looks, strict=True)
                ],
            )

    def _further_looks(
        self, image: Array, sightings: list[Sighting], least: float
    ) -> list[Sighting]:
        """Share a fixed number of looks among the doubtful, so that doubt costs bounded time."""
        dice = sum(each.presence > 0.5 for each in sightings)
        spare = max(LOOKS_A_PICTURE - dice, dice // 3)
        for degrees, zoom in FURTHER_LOOKS:
            doubtful = [each for each in sightings if not _settled(each)]
            doubtful = sorted(doubtful, key=lambda each: (each.framed, each.chance))[:spare]
            if not doubtful:
                break
            spare -= len(doubtful)
            views = [_view(each.box, degrees, zoom) for each in doubtful]
            looks = self._examiner.look(image, views, closely=True)
            rest = [each for each in sightings if each not in doubtful]
            sightings = _distinct(rest + list(map(Sighting.with_look, doubtful, looks)), least / 3)
        return [each for each in sightings if each.presence > least]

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
