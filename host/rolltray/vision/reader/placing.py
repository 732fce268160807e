"""From the shape network's maps to the corners of faces, in the pixels of its crop.

Each cell of the maps describes the face that it lies on, so the cells of one face vote together.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from rolltray.vision import geometry
from rolltray.vision.die_shapes import DieShape
from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout
from rolltray.vision.reader.network import sigmoid, softmax

MOST_TOPS = 3
LEAST_TOP_SHARE = 0.02
SAME_FACE_PX = 6.5  # between the centres that two cells vote for
SAME_CORNER_PX = 7
_STEPS = (np.arange(layout.SHAPE_PX // layout.SHAPE_STRIDE) + 0.5) * layout.SHAPE_STRIDE
_CELLS = np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1).reshape(-1, 2)
_CELLS_THRICE = np.tile(_CELLS, 3)
_MIDDLE = np.tile((1, 1j), 3) / 3  # three corners to their centre, as a complex number


class Place(NamedTuple):
    corners: Array
    heat: float
    """How plainly there is a face here, from 0 to 1."""
    share: float
    """The chance that it gives the result."""
    normal: complex


def _cells(maps: Array) -> Array:
    return maps.reshape(len(maps), -1).T


def tops(maps: Array, shape: DieShape) -> list[Place]:
    """The faces that may be on top, the likeliest first."""
    cells = _cells(maps)
    shares = softmax(cells[:, layout.TOP])
    (voting,) = (shares > 1e-4).nonzero()
    cells, shares = cells[voting], shares[voting] / shares[voting].sum()
    heat = sigmoid(cells[:, layout.FACE_HEAT])
    centres = _CELLS[voting] + cells[:, layout.FRAME][:, :2] * layout.SHAPE_UNIT_PX
    spots = centres[:, 0] + 1j * centres[:, 1]
    places: list[Place] = []
    while len(places) < MOST_TOPS and shares.sum() > LEAST_TOP_SHARE:
        mine = np.abs(spots - spots[shares.argmax()]) < SAME_FACE_PX
        weights = shares * mine
        share = float(weights.sum())
        weights /= share
        shares = shares * ~mine
        if places and share < LEAST_TOP_SHARE:
            break
        outputs = weights @ cells
        if shape.pointed:
            offsets = outputs[layout.CORNERS] * layout.SHAPE_UNIT_PX
            corners = offsets.reshape(3, 2) + weights @ _CELLS[voting]
        else:
            code = outputs[layout.FRAME][2:].copy()
            code[1:3] = outputs[layout.SPINS[len(shape.outline)]]
            corners = geometry.decode_polygon(weights @ centres, code, len(shape.outline))
        places.append(
            Place(corners, float(heat[mine].max()), share, complex(*outputs[layout.NORMAL]))
        )
    return sorted(places, key=lambda place: -place.share)


def sides(maps: Array, least_heat: float, sliver: float) -> list[Place]:
    """A d4's sides, but for any whose area is under `sliver` of the largest's."""
    cells = _cells(maps)
    heat = sigmoid(cells[:, layout.FACE_HEAT])
    (voting,) = (heat >= 0.3 * heat.max()).nonzero()
    heat = heat[voting]
    votes = cells[voting, layout.CORNERS] * layout.SHAPE_UNIT_PX + _CELLS_THRICE[voting]
    middles = votes @ _MIDDLE
    places: list[Place] = []
    while len(places) < 3 and (not places or heat.max() > least_heat):
        best = heat.argmax()
        weights = heat**2 * (np.abs(votes - votes[best]).max(axis=1) < SAME_CORNER_PX)
        weights /= weights.sum() + 1e-12
        normal = complex(*weights @ cells[voting, layout.NORMAL])
        places.append(Place((weights @ votes).reshape(3, 2), float(heat[best]), 1.0, normal))
        heat = heat * (np.abs(middles - middles[best]) > SAME_CORNER_PX)
    areas = [cv2.contourArea(place.corners.astype(np.float32)) for place in places]
    return [each for each, area in zip(places, areas, strict=True) if area >= sliver * max(areas)]


def upright_of(sides: list[Place]) -> complex:
    """The normal of the table that a d4 stands on. The cosine of its sides' slope is 1/3."""
    total, weights = 0j, 0.0
    for corners, heat, _, normal in sides:
        facing = math.sqrt(max(0.02, 1 - abs(normal) ** 2))
        rise = complex(*corners[0] - corners[1:].mean(axis=0))
        depth = (rise * normal.conjugate()).real / facing
        upright = normal / 3 + math.sqrt(8 / 9) * rise / (math.hypot(abs(rise), depth) + 1e-6)
        total, weights = total + upright * heat * facing**2, weights + heat * facing**2
    return total / (weights + 1e-12)
