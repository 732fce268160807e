"""Finds highlights that are bright enough, and large enough, to hide a pip or a whole die."""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from rolltray.vision.geometry import Array

CLIPPED = 246  # in every colour
SAMPLES_A_DIE = 10  # across its width
LEAST_WIDTH = 0.6  # of a highlight that could hide a die, in dice's widths
MOST_SHARE = 0.4  # of the picture; any more is a white table, on which a die still shows
LEAST_CLIPPED = 0.02  # of a die's box
PALE = 170
PIP_WIDTH = 0.2  # of a straightened face
MOST_OF_A_FACE = 0.85


def _clipped(image: Array) -> Array:
    return cv2.inRange(image, (CLIPPED,) * 3, (255,) * 3)


def is_clipped(image: Array, box: Array) -> bool:
    """Whether more than a glint inside a box is pure white."""
    x0, y0, x1, y1 = np.maximum(box, 0).astype(int).tolist()
    step = max(1, (x1 - x0) // 40)
    part = np.ascontiguousarray(image[y0:y1:step, x0:x1:step])
    return bool(part.size) and cv2.mean(_clipped(part))[0] > 255 * LEAST_CLIPPED


def could_hide_a_pip(face: Array) -> bool:
    """On a pale d6, a highlight takes a pip away and leaves no trace but a patch of pure white.

    A face that is pure white all over is only overexposed.
    """
    margin = len(face) // 6
    inside = np.ascontiguousarray(face[margin:-margin, margin:-margin])
    pale = cv2.inRange(inside, (PALE,) * 3, (255,) * 3)
    if cv2.mean(pale)[0] < 128:
        return False
    white = cv2.copyMakeBorder(_clipped(inside), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=0)
    body = cv2.erode(pale, np.ones((5, 5), np.uint8))  # without the pips' soft rims
    if cv2.mean(white[1:-1, 1:-1], body)[0] > 255 * MOST_OF_A_FACE:
        return False
    return bool(2 * cv2.distanceTransform(white, cv2.DIST_L2, 3).max() > PIP_WIDTH * len(face))


def hiding_places(image: Array, dice: Sequence[Array]) -> list[Array]:
    """A box for each such highlight, given the boxes of the dice that were seen."""
    if not dice:
        return []
    die_px = statistics.median(max(box[2:] - box[:2]) for box in dice)
    step = max(1, round(die_px / SAMPLES_A_DIE))
    size = max(1, image.shape[1] // step), max(1, image.shape[0] // step)
    white = _clipped(cv2.resize(image, size, interpolation=cv2.INTER_NEAREST))
    if not 0 < cv2.countNonZero(white) < MOST_SHARE * white.size:
        return []
    for box in dice:
        x0, y0, x1, y1 = np.maximum(box / step, 0).round().astype(int).tolist()
        white[y0:y1, x0:x1] = 0
    white = cv2.copyMakeBorder(white, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=0)
    depth = cv2.distanceTransform(white, cv2.DIST_L2, 3)
    _, patches, stats, _ = cv2.connectedComponentsWithStats(white)
    deep = np.unique(patches[(2 * depth - 1) * step > LEAST_WIDTH * die_px])
    places = []
    for x, y, width, height, _ in stats[deep].tolist():
        # What runs off the picture is a window, a sheet of paper or the like.
        if min(x, y) > 1 and x + width <= size[0] and y + height <= size[1]:
            places.append((np.array([x, y, x + width, y + height]) - 1.0) * step)
    return places
