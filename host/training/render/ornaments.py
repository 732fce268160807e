"""Decoration on a die's faces: scrollwork, frames around the numeral, and makers' symbols.

Places on a face run from -1 to 1, as in `marks`.
"""

import math
import string

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from training.render import marks

LETTER_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_TRIPLEX)


def _curl(rng: np.random.Generator, size: float) -> Array:
    """A wandering or spiralling line about the origin."""
    bends = rng.normal(0, 0.5) + np.linspace(0, rng.normal(0, 0.7), 12)
    heading = rng.uniform(0, math.tau) + bends.cumsum()
    path = np.column_stack([np.cos(heading), np.sin(heading)]).cumsum(axis=0) * size / 5
    centred: Array = path - path.mean(axis=0)
    return centred


def _scrawl(rng: np.random.Generator, face: Array, count: int, reach: float) -> None:
    """Curls, leaves and runes, in proportions that differ from one die to the next."""
    size, line_px = rng.uniform(0.08, 0.3), int(rng.integers(1, 4))
    for style in rng.choice(3, count, p=rng.dirichlet((1.5, 0.7, 0.7))):
        place = rng.uniform(-reach, reach, 2)
        if style == 0:
            marks.line(face, place + _curl(rng, size), line_px)
        elif style == 1:
            leaf = place + rng.normal(0, size * 0.3, (4, 2))
            cv2.fillPoly(face, [marks.fixed(leaf)], 255, cv2.LINE_AA, marks.SUBPIXEL_BITS)
        else:
            marks.line(face, place + rng.normal(0, size * 0.4, (4, 2)), line_px)


def scrollwork(rng: np.random.Generator, outline: Array) -> Array:
    """Ornament over a whole face, inside a rim."""
    face: Array = marks.blank(1)[0]
    inside = np.zeros_like(face)
    _scrawl(rng, face, int(rng.integers(25, 150)), 1)
    if rng.random() < 0.4:
        np.maximum(face, face[:, ::-1], out=face)
    rim = outline * rng.uniform(0.78, 0.97)
    cv2.fillPoly(inside, [marks.fixed(rim)], 255, cv2.LINE_AA, marks.SUBPIXEL_BITS)
    np.minimum(face, inside, out=face)
    if rng.random() < 0.7:
        marks.line(face, rim, int(rng.integers(1, 5)), closed=True)
    return face


def framed(rng: np.random.Generator, ornament: Array, place: Array, radius: float) -> Array:
    """The ornament with a clearing for the numeral, and perhaps a ring or a cog around that."""
    clearing = marks.blank(1)[0]
    marks.dot(clearing, place, radius)
    face: Array = np.minimum(ornament, 255 - clearing)
    if rng.random() < 0.6:
        teeth = int(rng.integers(8, 24))
        angles = np.linspace(0, math.tau, 4 * teeth, endpoint=False)
        reach = radius * (1 + rng.choice([0, 0, 0.14]) * (np.arange(4 * teeth) % 4 < 2))
        ring = place + np.column_stack([np.cos(angles), np.sin(angles)]) * reach[:, None]
        marks.line(face, ring, int(rng.integers(1, 4)), closed=True)
    return face


def symbol(rng: np.random.Generator, radius: float) -> Array:
    """A crest, a star or a few words, such as stand in for a die's highest number."""
    face: Array = marks.blank(1)[0]
    style = rng.choice(3, p=(0.15, 0.35, 0.5))
    if style == 0:
        points = int(rng.integers(4, 9))
        angles = np.linspace(0, math.tau, 2 * points, endpoint=False)
        reach = radius * np.tile((1, rng.uniform(0.3, 0.6)), points)
        star = np.column_stack([np.sin(angles), np.cos(angles)]) * reach[:, None]
        cv2.fillPoly(face, [marks.fixed(star)], 255, cv2.LINE_AA, marks.SUBPIXEL_BITS)
    else:
        _scrawl(rng, face, int(rng.integers(12, 50)), radius * 0.75)
        if rng.random() < 0.6:
            np.maximum(face, face[:, ::-1], out=face)
    capitals, first_row = rng.random() < 0.6, rng.uniform(-0.3, 0.4)
    for row in range(rng.integers(1, 3)) if style == 2 else ():
        word = "".join(rng.choice(list(string.ascii_letters), rng.integers(4, 9)))
        word, size = word.upper() if capitals else word, radius * rng.uniform(0.55, 0.9)
        font, bold = LETTER_FONTS[rng.integers(2)], int(rng.integers(1, 3))
        (width, height), _ = cv2.getTextSize(word, font, size, bold)
        top = round(marks.HALF * (1 + radius * (first_row + 0.5 * row)))
        face[top : top + height + 3] = 0
        corner = round(marks.HALF - width / 2), top + height
        cv2.putText(face, word, corner, font, size, 255, bold, cv2.LINE_AA)
    return face
