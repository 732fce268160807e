"""One look at a die: what it is and how it lies, then each telling face, straightened and read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from rolltray.vision import geometry
from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout
from rolltray.vision.reader.network import Network, sigmoid, softmax

OUTCOMES: tuple[tuple[str, int | None], ...] = (
    ("none", None),
    ("other", None),
    *(("d6", value) for value in range(1, 7)),
    *(("d4", value) for value in range(1, 5)),
)
LEAST_HEAT = 0.22
WORTH_READING = 0.15
SLIVER = 0.3  # a face this much smaller than the die's largest adds nothing
SLIP = 0.01  # the chance that a face which reads clearly was placed wrongly
GLANCE_WEIGHT = 0.3
BATCH = 16  # more crops at once take more memory, and no less time
_STEPS = (np.arange(layout.SHAPE_PX // layout.SHAPE_STRIDE) + 0.5) * layout.SHAPE_STRIDE
_CELLS = np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1).reshape(-1, 2)  # the maps' centres
_EVEN = np.full(4, 0.25)
_MIDDLE = np.tile((1, 1j), 3) / 3  # three corners to their centre, as a complex number


@dataclass(frozen=True, eq=False)
class Face:
    corners: Array
    heat: float
    crop: Array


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


def _votes(maps: Array, channel: int) -> tuple[Array, Array, Array]:
    """The heat, centre and outputs of the cells that see a face."""
    cells = maps.reshape(len(maps), -1)
    heat = sigmoid(cells[channel])
    (seeing,) = (heat >= 0.3 * heat.max()).nonzero()
    return heat[seeing], _CELLS[seeing], cells[:, seeing].T


def _top_face(maps: Array) -> list[tuple[Array, float]]:
    heat, centres, outputs = _votes(maps, layout.D6_HEAT)
    codes = outputs[:, layout.D6_FRAME]
    centres = centres + codes[:, :2] * layout.SHAPE_UNIT_PX
    weights = heat**2 * (np.abs(centres - centres[heat.argmax()]).max(axis=1) < 6)
    weights /= weights.sum()
    return [(geometry.decode_square(weights @ centres, weights @ codes[:, 2:]), float(heat.max()))]


def _side_faces(maps: Array) -> list[tuple[Array, float]]:
    heat, centres, outputs = _votes(maps, layout.D4_HEAT)
    corners = outputs[:, layout.D4_CORNERS] * layout.SHAPE_UNIT_PX + centres[:, (0, 1, 0, 1, 0, 1)]
    middles = corners @ _MIDDLE
    faces: list[tuple[Array, float]] = []
    while len(faces) < 3 and (not faces or heat.max() > LEAST_HEAT):
        best = heat.argmax()
        weights = heat**2 * (np.abs(corners - corners[best]).max(axis=1) < 7)
        faces.append(
            ((weights @ corners / (weights.sum() + 1e-12)).reshape(3, 2), float(heat[best]))
        )
        heat = heat * (np.abs(middles - middles[best]) > 7)
    areas = [cv2.contourArea(corners.astype(np.float32)) for corners, _ in faces]
    return [face for face, area in zip(faces, areas, strict=True) if area >= SLIVER * max(areas)]


def _four_ways(crop: Array) -> list[Array]:
    turns = cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE
    return [crop, *(cv2.rotate(crop, turn) for turn in turns)]


def _box(view: Array, code: list[float]) -> Array:
    (a, b, left), (c, d, top) = view.tolist()
    u, v = (0.5 + each * layout.SHAPE_UNIT_PX / layout.SHAPE_PX for each in code[:2])
    x, y, half = a * u + b * v + left, c * u + d * v + top, math.hypot(a, c) / 2
    wide, tall = (math.exp(each) * half / layout.SHAPE_MARGIN for each in code[2:])
    return np.array([x - wide, y - tall, x + wide, y + tall])


def _weighed(
    kinds: dict[str, float], glance: Array, readings: Array, kind: str
) -> tuple[Array, float, float]:
    """The chances of `OUTCOMES`, then the clarity and the dissent."""
    values = {"d6": glance, "d4": _EVEN}
    clarity = dissent = 0.0
    if len(readings):
        faces = softmax(readings[:, layout.D6_VALUE if kind == "d6" else layout.D4_VALUE])
        unread, read = faces[:, :1], faces[:, 1:]
        joint = (read + (unread + SLIP) / read.shape[1]).prod(axis=0)
        joint *= values[kind] ** GLANCE_WEIGHT
        values[kind] = joint / joint.sum()
        least_unread, beliefs = min(unread.tolist())[0], read.max(axis=0).tolist()
        clarity = beliefs.pop(joint.argmax())
        dissent = max(beliefs)
        # A face that the face network knows for one speaks for the kind, and any other against it.
        kinds = kinds | {kind: kinds[kind] * (0.3 + 2 * (1 - least_unread))}
    chances = np.concatenate(
        [[kinds["none"], kinds["other"]], *(kinds[each] * values[each] for each in values)]
    )
    return chances / sum(kinds.values()), clarity, dissent


class Examiner:
    def __init__(self, models: Path) -> None:
        self._shape = Network(models, "shape", ("facts", "maps"))
        self._face = Network(models, "face", ("facts",))

    def look(self, image: Array, views: Sequence[Array], closely: bool = False) -> list[Look]:
        """One look through each square view. A close look reads a d6's face all four ways up."""
        batches = (views[start : start + BATCH] for start in range(0, len(views), BATCH))
        return [look for batch in batches for look in self._look(image, batch, closely)]

    def _look(self, image: Array, views: Sequence[Array], closely: bool) -> list[Look]:
        crops = [geometry.cut(image, view, layout.SHAPE_PX) for view in views]
        all_facts, all_maps = self._shape(geometry.standardised(crops))
        chances_of_kinds = softmax(all_facts[:, layout.KIND]).tolist()
        kinds = [dict(zip(layout.KINDS, each, strict=True)) for each in chances_of_kinds]
        glances, faults = softmax(all_facts[:, layout.GLANCE]), sigmoid(all_facts[:, layout.FAULT])
        placed = [self._faces(image, *each) for each in zip(views, kinds, all_maps, strict=True)]
        turned = [
            _four_ways(faces[0].crop)
            if closely and kind == "d6" and faces
            else [face.crop for face in faces]
            for kind, faces in placed
        ]
        unclaimed = np.zeros((0, layout.FACE_FACTS))
        if straightened := [crop for group in turned for crop in group]:
            (unclaimed,) = self._face(geometry.standardised(straightened))
        looks = []
        for at, ((kind, faces), group) in enumerate(zip(placed, turned, strict=True)):
            readings, unclaimed = unclaimed[: len(group)], unclaimed[len(group) :]
            if len(group) > len(faces):
                readings = readings.mean(axis=0, keepdims=True)
            chances, clarity, dissent = _weighed(kinds[at], glances[at], readings, kind)
            blur = float(sigmoid(min(readings[:, layout.BLURRED]))) if faces else 0.0
            x, y, *size = code = all_facts[at, layout.BOX].tolist()
            framed = max(abs(x), abs(y)) < 0.4 and abs(max(size)) < 0.16
            box = _box(views[at], code)
            looks.append(
                Look(chances, box, framed, faults[at], faces, crops[at], clarity, dissent, blur)
            )
        return looks

    @staticmethod
    def _faces(
        image: Array, view: Array, kinds: dict[str, float], maps: Array
    ) -> tuple[str, tuple[Face, ...]]:
        d6, d4 = kinds["d6"], kinds["d4"]
        kind, locate = ("d6", _top_face) if d6 > d4 else ("d4", _side_faces)
        faces = []
        for in_crop, heat in locate(maps) if max(d6, d4) > WORTH_READING else []:
            corners = geometry.to_picture(view, in_crop / layout.SHAPE_PX)
            crop = geometry.cut(image, geometry.face_view(corners), layout.FACE_PX)
            faces.append(Face(corners, heat, crop))
        return kind, tuple(faces)
