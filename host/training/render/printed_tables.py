"""Surfaces with so much print that a die is hard to pick out: maps, charts and checked cloth."""

import string

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from training.render.materials import Colour, any_colour, hsv
from training.render.tables import SIDE_PX, Table

_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_COMPLEX)
_LETTERS = list(string.ascii_letters + string.digits * 3)


def _levels(colour: Colour) -> list[float]:
    return [255 * part for part in colour]


def _tint(rng: np.random.Generator) -> list[float]:
    return _levels(hsv(rng.random(), rng.uniform(0, 0.7), rng.uniform(0.6, 1)))


def _ink(rng: np.random.Generator) -> list[float]:
    return _levels(any_colour(rng)) if rng.random() < 0.4 else [rng.uniform(5, 70)] * 3


def _write(rng: np.random.Generator, page: Array, x: int, y: int, px: float, most: int) -> None:
    word = "".join(rng.choice(_LETTERS, rng.integers(1, most + 1)))
    font, ink = _FONTS[rng.integers(len(_FONTS))], [rng.uniform(0, 70)] * 3
    cv2.putText(page, word, (x, y), font, px / 24, ink, 1 + int(px > 14), cv2.LINE_AA)


def _map(rng: np.random.Generator, page: Array) -> None:
    """Regions, roads, towns and their names."""
    for _ in range(rng.integers(8)):
        outline = rng.uniform(0, SIDE_PX, 2) + rng.normal(0, 28, (30, 2)).cumsum(axis=0)
        cv2.fillPoly(page, [outline.astype(np.int32)], _tint(rng), cv2.LINE_AA)
    inks = [_ink(rng) for _ in range(3)]
    for _ in range(rng.integers(10, 70)):
        steps = rng.normal(0, 8, 2) + rng.normal(0, 7, (rng.integers(4, 24), 2))
        road = (rng.uniform(0, SIDE_PX, 2) + steps.cumsum(axis=0)).astype(np.int32)
        ink = inks[rng.integers(3)]
        cv2.polylines(page, [road], False, ink, int(rng.integers(1, 3)), cv2.LINE_AA)
        cv2.circle(page, road[0].tolist(), int(rng.integers(1, 6)), ink, -1, cv2.LINE_AA)
        x, y = road[-1].tolist()
        _write(rng, page, x, y, rng.uniform(6, 18), 8)


def _chart(rng: np.random.Generator, page: Array) -> None:
    """Boxes of about a die's size, with letters and figures in them."""
    wide, tall = (int(rng.integers(26, 80)) for _ in "xy")
    rule, fill, px = _ink(rng), _tint(rng), min(wide, tall) * rng.uniform(0.25, 0.5)
    for x in range(0, SIDE_PX, wide):
        fill = _tint(rng) if rng.random() < 0.3 else fill
        for y in range(0, SIDE_PX, tall):
            cv2.rectangle(page, (x, y, wide, tall), fill, -1)
            cv2.rectangle(page, (x, y, wide, tall), rule)
            _write(rng, page, x + 4, y + int(px) + 4, px, 2)
            _write(rng, page, x + 3, y + tall - 4, px * 0.55, 6)


def _checked_cloth(rng: np.random.Generator, page: Array) -> None:
    """Woven stripes that cross."""
    pitch, places = rng.integers(35, 130), np.arange(SIDE_PX)
    twill = np.add.outer(places, places) % int(rng.integers(2, 7)) > 0
    for _ in range(rng.integers(1, 4)):
        width, paint = rng.integers(2, 16), np.array(_levels(any_colour(rng)))
        for axis in (0, 1):
            stripes = np.expand_dims((places + rng.integers(pitch)) % pitch < width, axis) & twill
            page[stripes] = page[stripes] * 0.25 + paint * 0.75


def _writing(rng: np.random.Generator, page: Array) -> None:
    px = rng.uniform(7, 22)
    for y in range(0, SIDE_PX, int(px * rng.uniform(1.3, 3))):
        for x in range(0, SIDE_PX, int(px * 6)):
            _write(rng, page, x, y, px, 7)


def printed_table(rng: np.random.Generator, width_mm: float, ground: Colour) -> Table:
    page: Array = np.full((SIDE_PX, SIDE_PX, 3), _levels(ground), np.uint8)
    (_map, _chart, _checked_cloth, _writing)[rng.choice(4, p=(0.35, 0.2, 0.3, 0.15))](rng, page)
    spin = cv2.getRotationMatrix2D((SIDE_PX / 2, SIDE_PX / 2), rng.uniform(0, 360), 1)
    page = cv2.warpAffine(page, spin, (SIDE_PX, SIDE_PX), borderMode=cv2.BORDER_REFLECT)
    return Table(page, width_mm / SIDE_PX * rng.uniform(0.7, 1.4))
