"""One look at a die: what it is and how it lies, then each telling face, straightened and read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from rolltray.vision import geometry
from rolltray.vision.die_shapes import OTHER_SHAPES, RESULTS, RESULTS_OF, SHAPES, DieShape
from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout, placing
from rolltray.vision.reader.marks import read_marks
from rolltray.vision.reader.network import Network, sigmoid, softmax

OUTCOMES: tuple[tuple[str, int | None], ...] = (
    ("none", None),
    ("other", None),
    *((name, face) for name, face in RESULTS if name not in OTHER_SHAPES),
)
LEAST_HEAT = 0.22
WORTH_READING = 0.1
MOST_SHAPES_READ = 2
SLIVER = 0.3  # a face this much smaller than the die's largest adds nothing
SLIP = 0.004  # the chance that a face which reads clearly was placed wrongly
GLANCE_WEIGHT = 0.3
BATCH = 16  # more crops at once take more memory, and no less time
# How a face speaks for a shape if it has one of its values, none at all, or one that it lacks.
FITTING, BLANK, FOREIGN = 2.3, 0.3, 0.05
_FACE_COUNTS = [len(shape.faces) for shape in SHAPES.values()]


@dataclass(frozen=True, eq=False)
class Face:
    corners: Array
    heat: float
    crop: Array


@dataclass(frozen=True, eq=False)
class Guess:
    """What a die shows, if it has this shape and these faces give its result."""

    shape: DieShape
    faces: tuple[Face, ...]
    share: float
    """The chance that they do give it."""
    normal: complex
    """The table's, if so: its part across the line of sight, as x + iy in the picture."""
    values: Array
    """The chance of each of the shape's faces."""
    support: float
    """The factor by which the marks speak for the shape."""
    clarity: float
    dissent: float
    blur: float
    symbol: float
    unmarked: float


@dataclass(frozen=True, eq=False)
class Look:
    chances: Array
    """Of each of `OUTCOMES`, before calibration."""
    box: Array
    framed: bool
    """Whether the crop was about the size and in the place that the die called for."""
    faults: Array
    """The chance of each of `layout.FAULTS`."""
    faces: tuple[Face, ...]
    crop: Array
    clarity: float
    """The best face's own certainty of the value that the look as a whole favours."""
    dissent: float
    """The most that any face believes in another value."""
    blur: float
    glare: float = 0.0
    """The chance that a highlight washes out a face that gives the result."""
    shapes: Array = field(default_factory=lambda: np.zeros(len(SHAPES)))
    """The chance of each of `SHAPES`, by the outline alone."""
    guesses: tuple[Guess, ...] = ()
    """The likeliest first. It has the faces, the clarity, the dissent and the blur."""
    results: Array = field(default_factory=lambda: np.full(len(RESULTS), 1 / len(RESULTS)))
    """The chance of each of `RESULTS`, if it is a die."""

    def with_guesses(self, guesses: Sequence[Guess]) -> "Look":
        return replace(self, **_weighed(self.shapes, guesses))


def _weighed(shapes: Array, guesses: Sequence[Guess]) -> dict[str, Any]:
    """The fields of a look that follow from its guesses."""
    weights = np.repeat(shapes / _FACE_COUNTS, _FACE_COUNTS)
    strengths: dict[Guess, float] = {}
    for name, chance in zip(SHAPES, shapes.tolist(), strict=True):
        if mine := [guess for guess in guesses if guess.shape.name == name]:
            # A top that cannot be read counts against the shape, but is no less the top.
            placed = sum(guess.share for guess in mine)
            chance *= sum(guess.share * guess.support for guess in mine) / placed
            values = sum(guess.share * guess.values for guess in mine)
            weights[RESULTS_OF[name]] = chance * (values + max(0, 1 - placed) / len(mine[0].values))
            strengths |= {guess: chance * guess.share for guess in mine}
    readable = [weights[RESULTS_OF[name]] for name in SHAPES if name not in OTHER_SHAPES]
    other = sum(weights[RESULTS_OF[name]].sum() for name in OTHER_SHAPES)
    chances = np.concatenate([[max(0, 1 - shapes.sum()), other], *readable])
    ranked = tuple(sorted(guesses, key=lambda guess: -strengths[guess]))
    best = ranked[0] if ranked else None
    return {
        "chances": chances / chances.sum(),
        "results": (weights + 1e-12) / (weights + 1e-12).sum(),
        "guesses": ranked,
        "faces": best.faces if best else (),
        "clarity": best.clarity if best else 0.0,
        "dissent": best.dissent if best else 0.0,
        "blur": best.blur if best else 0.0,
    }


def _box(view: Array, code: list[float]) -> Array:
    (a, b, left), (c, d, top) = view.tolist()
    u, v = (0.5 + each * layout.SHAPE_UNIT_PX / layout.SHAPE_PX for each in code[:2])
    x, y = a * u + b * v + left, c * u + d * v + top
    wide = math.exp(code[2]) * math.hypot(a, b) / 2 / layout.SHAPE_MARGIN
    tall = math.exp(code[3]) * math.hypot(c, d) / 2 / layout.SHAPE_MARGIN
    return np.array([x - wide, y - tall, x + wide, y + tall])


def _chances_of_shapes(facts: Array) -> Array:
    kinds, others = softmax(facts[:, layout.KIND]), softmax(facts[:, layout.OTHER_SHAPE])
    chances = kinds[:, [layout.KINDS.index(shape.kind) for shape in SHAPES.values()]]
    chances[:, [name in OTHER_SHAPES for name in SHAPES]] *= others
    return chances


@dataclass(frozen=True, eq=False)
class _Unread:
    """A guess whose faces have been cut out. A close look has more crops than faces."""

    shape: DieShape
    faces: tuple[Face, ...]
    share: float
    normal: complex
    crops: list[Array]

    def read(self, outputs: Array, glance: Array) -> Guess:
        if len(outputs) > len(self.faces):
            outputs = outputs.mean(axis=0, keepdims=True)
        marks = read_marks(outputs, self.shape)
        fits = marks.values.sum(axis=1, keepdims=True)
        joint = (marks.values + (1 - fits + SLIP) / len(self.shape.faces)).prod(axis=0)
        if self.shape.kind == "d6":
            joint *= glance ** (GLANCE_WEIGHT * (1 - marks.symbol[0]))
        beliefs, clearest = marks.values.max(axis=0).tolist(), fits.argmax()
        fit, unread = fits.item(clearest), marks.unread.item(clearest)
        return Guess(
            self.shape,
            self.faces,
            self.share,
            self.normal,
            values=joint / joint.sum(),
            support=FITTING * fit + BLANK * unread + FOREIGN * (1 - fit - unread),
            clarity=beliefs.pop(joint.argmax()),
            dissent=max(beliefs),
            blur=float(sigmoid(outputs[:, layout.BLURRED].min())),
            symbol=marks.symbol.item(0),
            unmarked=marks.unmarked.item(0),
        )


def _cut_out(
    image: Array, view: Array, maps: Array, shape: DieShape, closely: bool
) -> list[_Unread]:
    def straightened(corners: Array) -> Array:
        return geometry.cut(image, geometry.face_view(corners, shape.outline), layout.FACE_PX)

    def face_at(place: placing.Place) -> Face:
        corners = geometry.to_picture(view, place.corners / layout.SHAPE_PX)
        return Face(corners, place.heat, straightened(corners))

    roll = complex(view[0, 0], view[1, 0]) / math.hypot(view[0, 0], view[1, 0])
    if shape.kind == "d4":
        sides = placing.sides(maps, LEAST_HEAT, SLIVER)
        faces, normal = tuple(map(face_at, sides)), placing.upright_of(sides) * roll
        return [_Unread(shape, faces, 1.0, normal, [face.crop for face in faces])]
    found: list[_Unread] = []
    for place in placing.tops(maps, shape):
        face = face_at(place)
        turns = len(face.corners) if closely and not found and not shape.pointed else 1
        crops = [straightened(np.roll(face.corners, turn, axis=0)) for turn in range(1, turns)]
        found.append(_Unread(shape, (face,), place.share, place.normal * roll, [face.crop, *crops]))
    return found


class Examiner:
    def __init__(self, models: Path) -> None:
        self._shape = Network(models, "shape", ("facts", "maps"))
        self._face = Network(models, "face", ("facts",))

    def look(self, image: Array, views: Sequence[Array], closely: bool = False) -> list[Look]:
        """One look through each square view. A close look reads a top face every way up."""
        batches = (views[start : start + BATCH] for start in range(0, len(views), BATCH))
        return [look for batch in batches for look in self._look(image, batch, closely)]

    def _look(self, image: Array, views: Sequence[Array], closely: bool) -> list[Look]:
        crops = [geometry.cut(image, view, layout.SHAPE_PX) for view in views]
        facts, all_maps = self._shape(geometry.standardised(crops))
        all_shapes, glances = _chances_of_shapes(facts), softmax(facts[:, layout.GLANCE])
        faults, glares = sigmoid(facts[:, layout.FAULT]), sigmoid(facts[:, layout.GLARE]).tolist()
        waiting = [
            [
                each
                for shape in _worth_reading(shapes)
                for each in _cut_out(image, view, maps, shape, closely)
            ]
            for view, maps, shapes in zip(views, all_maps, all_shapes, strict=True)
        ]
        unclaimed = np.zeros((0, layout.FACE_FACTS))
        if straightened := [crop for group in waiting for each in group for crop in each.crops]:
            (unclaimed,) = self._face(geometry.standardised(straightened))
        looks = []
        for at, group in enumerate(waiting):
            guesses = []
            for each in group:
                outputs, unclaimed = unclaimed[: len(each.crops)], unclaimed[len(each.crops) :]
                guesses.append(each.read(outputs, glances[at]))
            x, y, *size = code = facts[at, layout.BOX].tolist()
            looks.append(
                Look(
                    box=_box(views[at], code),
                    framed=max(abs(x), abs(y)) < 0.4 and abs(max(size)) < 0.16,
                    faults=faults[at],
                    crop=crops[at],
                    glare=glares[at],
                    shapes=all_shapes[at],
                    **_weighed(all_shapes[at], guesses),
                )
            )
        return looks


def _worth_reading(chances: Array) -> list[DieShape]:
    ranked = sorted(zip(chances.tolist(), SHAPES, strict=True), reverse=True)[:MOST_SHAPES_READ]
    return [SHAPES[name] for chance, name in ranked if chance > WORTH_READING]
