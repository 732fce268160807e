"""Sets of the ten digits: engraver's strokes drawn here, or the digits of font files."""

import math
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from rolltray.vision.geometry import Array

TILE_PX = 64
HEIGHT_PX = 48
Stroke = list[tuple[float, float]]


def _arc(x: float, y: float, wide: float, tall: float, start: float, end: float) -> Stroke:
    angles = np.radians(np.linspace(start, end, 16))
    return [(x + wide * math.cos(angle), y + tall * math.sin(angle)) for angle in angles]


def _strokes(rng: np.random.Generator) -> list[list[Stroke]]:
    """One way to write each digit, in a box from (0, 0) at bottom left to (1, 1)."""
    waist, bar, flag = rng.uniform(0.52, 0.6), rng.uniform(0.22, 0.36), rng.uniform(0.72, 0.92)
    stem: Stroke = [(0.5, 0), (0.5, 1)]
    flagged = [*stem, (rng.uniform(0.1, 0.3), flag)]
    belly = _arc(0.48, waist / 2, 0.52, waist / 2, 100, rng.uniform(-175, -140))
    brow = _arc(0.48, (1 + waist) / 2, 0.44, (1 - waist) / 2, rng.uniform(140, 175), -95)
    hook = _arc(0.5, 0.74, 0.46, 0.26, rng.uniform(155, 190), -35)
    loop = _arc(0.5, 0.31, 0.5, 0.31, 0, 360)
    ways: list[list[list[Stroke]]] = [
        [[_arc(0.5, 0.5, 0.5, 0.5, 0, 360)]],
        [[stem], [flagged], [flagged], [flagged, [(0.15, 0), (0.85, 0)]]],
        [[[*hook, (0, 0), (1, 0)]], [[*hook, (0.2, 0.27), (0.04, 0.13), (0, 0), (1, 0)]]],
        [[brow, belly], [brow, belly], [[(0.08, 1), (0.9, 1), *belly]]],
        [
            [[(0.76, 0), (0.76, 1), (-0.05, bar), (1.05, bar)]],
            [[(0.76, 0), (0.76, 1), (-0.05, bar), (1.05, bar)], [(0.5, 0), (1, 0)]],
            [[(0.76, 0), (0.76, 1), (-0.1, bar), (0.95, bar)]],
            [[(0.76, 0), (0.76, 0.65)], [(0.5, 1), (0, bar), (1.05, bar)]],
        ],
        [[[(0.9, 1), (0.18, 1), *_arc(0.46, 0.32, 0.54, 0.32, 135, -150)]]],
        [
            [loop, [*_arc(0.58, 0.55, 0.58, 0.45, 55, 180), (0, 0.3)]],
            [loop, [(0.7, 1), (0.06, 0.46)]],
        ],
        [[[(0, 1), (1, 1), (0.35, 0)]]],
        [[_arc(0.5, 0.27, 0.5, 0.27, 0, 360), _arc(0.5, 0.77, 0.42, 0.23, 0, 360)]],
    ]
    digits = [options[rng.integers(len(options))] for options in ways]
    return [*digits, [[(1 - x, 1 - y) for x, y in stroke] for stroke in digits[6]]]


def _tile(drawing: Array) -> Array:
    x, y, width, height = cv2.boundingRect(drawing)
    fitted = min(TILE_PX - 2, max(2, round(width * HEIGHT_PX / height)))
    tile = np.zeros((TILE_PX, TILE_PX), np.uint8)
    left, top = (TILE_PX - fitted) // 2, (TILE_PX - HEIGHT_PX) // 2
    tile[top : top + HEIGHT_PX, left : left + fitted] = cv2.resize(
        drawing[y : y + height, x : x + width], (fitted, HEIGHT_PX), interpolation=cv2.INTER_AREA
    )
    return tile


def engraved(rng: np.random.Generator) -> Array:
    """Ten tiles of digits drawn with a round cutter."""
    width, thickness = rng.uniform(48, 76), int(rng.integers(7, 23))
    tiles = []
    for strokes in _strokes(rng):
        drawing = np.zeros((160, 160), np.uint8)
        lines = [(np.array(line) * (width, -100) + (40, 130)).astype(np.int32) for line in strokes]
        cv2.polylines(drawing, lines, False, 255, thickness)
        tiles.append(_tile(drawing))
    return np.stack(tiles)


def typeset(font_file: Path) -> Array | None:
    """Ten tiles of a font's digits. A font for another script may draw blanks or boxes instead."""
    font = ImageFont.truetype(font_file, 120)
    drawings = []
    for digit in "0123456789":
        page = Image.new("L", (220, 220))
        # A thin outline keeps hairlines, which no cutter could make, from vanishing.
        ImageDraw.Draw(page).text((110, 110), digit, 255, font, "mm", stroke_width=1)
        drawings.append(np.array(page))
    if len({each.tobytes() for each in drawings if each.any()}) < len(drawings):
        return None
    return np.stack([_tile(each) for each in drawings])


def typefaces(font_files: Sequence[Path] = ()) -> list[Array]:
    """The digit sets to draw from. With no font files, they are the same on every machine."""
    rng = np.random.default_rng(0)
    fonts = [digits for digits in map(typeset, font_files) if digits is not None]
    return [engraved(rng) for _ in range(max(40, len(fonts) // 2))] + fonts
