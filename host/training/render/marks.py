"""What is cut into each face of a die: for every texel, how much ink and how deep.

Places on a face run from -1 to 1, with y towards the top of its marks.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from training.render.glyphs import HEIGHT_PX, TILE_PX
from training.render.solids import Solid

FACE_PX = 96
HALF = FACE_PX / 2
SUBPIXEL_BITS = 4

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS: dict[int, Sequence[tuple[float, float]]] = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
D4_PIPS: dict[int, Sequence[tuple[float, float]]] = {
    1: [(0, 0)],
    2: [(-1, 0), (1, 0)],
    3: [(0, 1.1), (-1, -0.65), (1, -0.65)],
    4: _CORNERS,
}


def blank(faces: int) -> Array:
    return np.zeros((faces, FACE_PX, FACE_PX), np.uint8)


def fixed(places: Array | Sequence[float]) -> Array:
    """Places as OpenCV draws them: texels, with `SUBPIXEL_BITS` after the point."""
    texels = np.asarray(places) * (HALF, -HALF) + HALF - 0.5
    points: Array = (texels * 2**SUBPIXEL_BITS).round().astype(np.int32)
    return points


def dot(face: Array, place: Array | Sequence[float], radius: float, line_px: int = -1) -> None:
    size = round(max(radius * HALF - 0.5, 0.5) * 2**SUBPIXEL_BITS)
    cv2.circle(face, fixed(place).tolist(), size, 255, line_px, cv2.LINE_AA, SUBPIXEL_BITS)


def line(face: Array, places: Array, line_px: int, closed: bool = False) -> None:
    cv2.polylines(face, [fixed(places)], closed, 255, line_px, cv2.LINE_AA, SUBPIXEL_BITS)


def turned(degrees: float) -> Array:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def _stamp(
    face: Array, tile: Array, place: Array, height: float, degrees: float, squeeze: float
) -> None:
    linear = turned(-degrees) * (squeeze, 1) * height * HALF / HEIGHT_PX
    shift = place * (HALF, -HALF) + HALF - 0.5 - linear @ np.full(2, TILE_PX / 2 - 0.5)
    stamp = cv2.warpAffine(tile, np.column_stack([linear, shift]), (FACE_PX, FACE_PX))
    np.maximum(face, stamp, out=face)


def cut(ink: Array, softness_px: float) -> Array:
    """The ink, and beside it the depth of the engraving that holds it."""
    depth = cv2.GaussianBlur(ink.reshape(-1, FACE_PX), (0, 0), softness_px).reshape(ink.shape)
    return np.stack([ink, depth], axis=-1)


def borders(rng: np.random.Generator, ink: Array, solid: Solid, chance: float) -> None:
    """Now and then a rim, an inner line or a row of ornaments around every face."""
    if rng.random() >= chance:
        return
    outline, border, style = solid.outline, blank(1)[0], rng.integers(3)
    if style == 0:
        line(border, outline, int(rng.integers(5, 13)), closed=True)
    else:
        outline *= rng.uniform(0.8, 0.9)
        line(border, outline, int(rng.integers(1, 3)), closed=True)
    if style == 2:
        curl, count = rng.normal(0, 0.05, (5, 2)), int(rng.integers(2, 7))
        for start, end in zip(outline, np.roll(outline, 1, axis=0), strict=True):
            for place in np.linspace(start, end, count, endpoint=False):
                line(border, place + curl, 1)
    np.maximum(ink, border, out=ink)


def plain(faces: int) -> Array:
    return cut(blank(faces), 1)


def pipped_d6(rng: np.random.Generator, solid: Solid, roundness: float) -> Array:
    """Face `i` shows `i + 1`. The rounder the die, from 0 to 1, the closer its pips."""
    spread = rng.uniform(0.44, 0.6) - 0.1 * roundness
    radius = spread * rng.uniform(0.25, 0.49)
    one = radius * (rng.uniform(1.2, 2.2) if rng.random() < 0.25 else 1)
    six = (spread * rng.uniform(0.8, 1), spread * rng.uniform(1, 1.1))
    ring_px = int(rng.integers(2, 5)) if rng.random() < 0.04 else -1
    ink = blank(6)
    for value, face in enumerate(ink, 1):
        places = np.array(PIPS[value]) * (six if value == 6 else spread)
        if value == 2 and rng.random() < 0.1:
            places = places @ turned(45) * 0.75
        for place in places @ turned(90 * int(rng.integers(2))):
            dot(face, place + rng.normal(0, 0.008, 2), one if value == 1 else radius, ring_px)
    borders(rng, ink, solid, 0.04)
    return cut(ink, radius * HALF * 0.4)


def numbered_d6(rng: np.random.Generator, solid: Solid, digits: Array) -> Array:
    """Face `i` shows `i + 1`, any way up."""
    height, squeeze = rng.uniform(0.8, 1.4), rng.uniform(0.8, 1.2)
    six_mark, diagonal = rng.integers(3), rng.random() < 0.05
    ink = blank(6)
    for number, face in enumerate(ink, 1):
        underlined, degrees = number == 6 and six_mark == 1, 90.0 * rng.integers(4) + 45 * diagonal
        axes = turned(degrees) * height * (0.85 if underlined else 1)
        place = axes @ (0, 0.08 * underlined)
        _stamp(face, digits[number], place, float(np.hypot(*axes[0])), degrees, squeeze)
        if underlined:
            line(face, np.array([(-0.28, -0.62), (0.28, -0.62)]) @ axes.T, round(height * 4))
        elif number == 6 and six_mark == 2:
            dot(face, axes @ (0.48, -0.44), height * 0.08)
    borders(rng, ink, solid, 0.18)
    return cut(ink, rng.uniform(1, 2))


def d4(rng: np.random.Generator, solid: Solid, digits: Array, numbers: Array, style: str) -> Array:
    """`numbers[v]` is the result when vertex `v` points up.

    It stands at that vertex on a top-read die, and along the edge across from it on a bottom-read.
    """
    bottom = style == "bottom-read" or (style == "pips" and rng.random() < 0.4)
    height = rng.uniform(0.26, 0.37) if bottom else rng.uniform(0.32, 0.5)
    along = height / 2 + rng.uniform(0.04, 0.1) - 0.5 if bottom else rng.uniform(0.35, 0.5)
    along = min(along, 0.68 - height / 2)
    squeeze, pitch = rng.uniform(0.75, 1.15), rng.uniform(0.065, 0.085)
    radius, diamond = pitch * rng.uniform(0.65, 0.88), 45 * rng.integers(2)
    ink = blank(4)
    for corners, face in zip(solid.corners, ink, strict=True):
        for step, number in enumerate(numbers[corners]):
            axes = turned(120 * step)
            if style != "pips":
                _stamp(face, digits[number], axes @ (0, along), height, 120 * step, squeeze)
                continue
            group = np.array(D4_PIPS[number]) @ turned(diamond * (number == 4)) * pitch
            for place in group + np.array([0, along]):
                dot(face, axes @ place, radius)
    borders(rng, ink, solid, 0.13)
    return cut(ink, rng.uniform(0.7, 1.3))


def stained(rng: np.random.Generator, cuts: Array) -> Array:
    """The marks, with faint smears among them, as old dice have."""
    smears = blank(len(cuts))
    for face in smears:
        oval = (rng.normal(HALF, 14, 2).tolist(), rng.uniform((6, 14), (22, 55)).tolist())
        cv2.ellipse(face, (*oval, rng.uniform(0, 180)), int(rng.integers(25, 95)), -1)
    smears = cut(smears, rng.uniform(1, 4))[..., 1]
    return np.stack([np.maximum(cuts[..., 0], smears), cuts[..., 1]], axis=-1)


def packaging(rng: np.random.Generator, digits: Array) -> Array:
    """The faces of a carton or a pack of cards: small print, bands and a badge."""
    ink = blank(6)
    for face in ink:
        height, y = rng.uniform(0.08, 0.3), rng.uniform(-0.8, 0.8)
        for x in np.arange(rng.uniform(-0.9, 0), rng.uniform(0.2, 0.9), height * 0.75):
            _stamp(face, digits[rng.integers(10)], np.array([x, y]), height, 0, 1)
        for y in rng.uniform(-1, 1, rng.integers(4)):
            line(face, np.array([(-1, y), (1, y)]), int(np.exp(rng.uniform(0, 3))))
        if rng.random() < 0.6:
            dot(face, rng.normal(0, 0.3, 2), rng.uniform(0.1, 0.4), int(rng.choice([-1, 2, 5])))
    return cut(ink, 1)


def sockets(rng: np.random.Generator) -> Array:
    """The faces of a plug, an adapter or a key fob: rows of holes and slots."""
    ink = blank(6)
    for face in ink:
        radius, length = rng.uniform(0.04, 0.14), rng.uniform(0, 0.3) * rng.integers(2)
        pitch, count = radius * rng.uniform(2.6, 6), rng.integers(1, 6)
        for y in rng.uniform(-0.7, 0.7, rng.integers(1, 3)):
            for x in (np.arange(count) - rng.uniform(0, count)) * pitch:
                line(face, np.array([(x, y), (x, y + length)]), round(radius * FACE_PX))
    return cut(ink, 1.5)


def emblem(rng: np.random.Generator, digits: Array) -> Array:
    """The faces of a coin, a button or a token."""
    ink = blank(6)
    face, style = ink[2], rng.integers(4)
    if rng.random() < 0.7:
        dot(face, (0, 0), rng.uniform(0.7, 0.95), int(rng.integers(1, 5)))
    if style == 0:
        _stamp(face, digits[rng.integers(10)], np.zeros(2), rng.uniform(0.6, 1.1), 0, 1)
    elif style < 3:
        for _ in range(rng.integers(1, 6)):
            line(face, rng.normal(0, 0.3, (6, 2)), int(rng.integers(1, 6)))
    return cut(ink, 1.5)
