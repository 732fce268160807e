"""Cutting crops and straightened faces out of a picture. Training cuts them with the same code.

Pixel (0, 0) covers the square from (0, 0) to (1, 1). A *view* is the 2x3 matrix that takes the
unit square to the part of a picture that a crop shows.
"""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from rolltray.vision.die_shapes import SHAPES, Outline

Array = NDArray[Any]
SHAPE_UNIT_PX = 16.0  # the length that the shape network calls 1


def square_view(centre: Array, side: float, degrees: float = 0.0) -> Array:
    cos, sin = side * math.cos(math.radians(degrees)), side * math.sin(math.radians(degrees))
    return np.array(
        [[cos, -sin, centre[0] - (cos - sin) / 2], [sin, cos, centre[1] - (sin + cos) / 2]]
    )


@cache
def _fit(outline: Outline) -> Array:
    return np.linalg.pinv(np.column_stack([outline, np.ones(len(outline))]))


def face_view(corners: Array, outline: Outline | None = None) -> Array:
    """The view that puts a face's corners on an outline: by default a d6's, or a d4's."""
    outline = outline or SHAPES["d6" if len(corners) == 4 else "d4"].outline
    view: Array = (_fit(outline) @ corners).T
    return view


def to_picture(view: Array, points: Array) -> Array:
    placed: Array = points @ view[:, :2].T + view[:, 2]
    return placed


def to_view(view: Array, points: Array) -> Array:
    return to_picture(cv2.invertAffineTransform(view), points)


def cut(image: Array, view: Array, side_px: int) -> Array:
    """The view as a square crop, without aliasing. The picture's edge repeats outwards."""
    (a, b, x), (c, d, y) = view.tolist()
    step = max(math.hypot(a, c), math.hypot(b, d)) / side_px
    shrink = max(1, int(step / 2.5 + 0.6))
    if shrink > 1:
        height, width = image.shape[:2]
        left = min(max(0, int(x + min(a, 0) + min(b, 0))), max(0, width - shrink))
        top = min(max(0, int(y + min(c, 0) + min(d, 0))), max(0, height - shrink))
        right, bottom = int(x + max(a, 0) + max(b, 0)), int(y + max(c, 0) + max(d, 0))
        across = max(1, (min(width, right + shrink) - left) // shrink)
        down = max(1, (min(height, bottom + shrink) - top) // shrink)
        part = image[top : top + down * shrink, left : left + across * shrink]
        image = cv2.resize(part, (across, down), interpolation=cv2.INTER_AREA)
        x, y = x - left, y - top
    fine_px = side_px * 2 if step > 1.35 else side_px
    a, b, c, d = (each / (fine_px * shrink) for each in (a, b, c, d))
    # OpenCV counts from pixels' centres.
    matrix = np.array([[a, b, x / shrink + (a + b - 1) / 2], [c, d, y / shrink + (c + d - 1) / 2]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(image, matrix, (fine_px, fine_px), None, flags, cv2.BORDER_REPLICATE)
    if fine_px == side_px:
        return crop
    return cv2.resize(crop, (side_px, side_px), interpolation=cv2.INTER_AREA)


def standardised(crops: Sequence[Array]) -> Array:
    """Crops as a network's input, each with its own brightness, cast and contrast taken out."""
    batch = np.array([cv2.split(crop) for crop in crops]).astype(np.float32)
    means, spreads = np.array([cv2.meanStdDev(crop) for crop in crops], np.float32).swapaxes(0, 1)
    batch -= means[..., None]
    batch *= 1 / (spreads.sum(axis=1)[..., None, None] / 3 + 4)
    return batch


def brightness_gain(frame: Array) -> float:
    """The finder sees `frame * gain - 1`, which is the same in dim light as in bright."""
    return 1 / (sum(cv2.mean(frame)[:3]) / 3 + 15)


@cache
def roots(count: int) -> Array:
    """The corners of a regular polygon as complex numbers, anticlockwise on the screen from 1."""
    return np.exp(-2j * np.pi * np.arange(count) / count)


def encode_polygon(corners: Array) -> Array:
    """A regular face as five numbers that do not depend on which corner comes first.

    As complex numbers, its n corners are `centre + a z + b conj(z)` for the z with z^n = 1.
    The numbers are log |a|, the direction of a^n, and the foreshortening b / conj(a).
    """
    points, ring = corners[:, 0] + 1j * corners[:, 1], roots(len(corners))
    a, b = (points * ring.conj()).mean(), (points * ring).mean()
    spin, squash = (a / abs(a)) ** len(corners), 3 * b / a.conjugate()
    size = 2 * math.log(abs(a) / (1.5 * SHAPE_UNIT_PX))
    return np.array([size, spin.real, spin.imag, squash.real, squash.imag])


def decode_polygon(centre: Array, code: Array, count: int) -> Array:
    size = 1.5 * SHAPE_UNIT_PX * math.exp(code[0] / 2)
    a = cmath.rect(size, math.atan2(code[2], code[1]) / count)
    b = complex(code[3], code[4]) / 3 * a.conjugate()
    points = a * roots(count) + b * roots(count).conj()
    corners: Array = np.column_stack([points.real, points.imag]) + centre
    return corners


def encode_square(corners: Array) -> Array:
    return encode_polygon(corners)


def decode_square(centre: Array, code: Array) -> Array:
    return decode_polygon(centre, code, 4)
