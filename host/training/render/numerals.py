"""The marks of a die with one numeral a face, in as many fashions as real dice have."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from rolltray.vision.die_shapes import SYMBOL, UNMARKED
from rolltray.vision.geometry import Array
from training.render import marks, ornaments
from training.render.glyphs import HEIGHT_PX, TILE_PX
from training.render.solids import Solid

# For each shape: a numeral's least and greatest height, the widest that two digits may be, and
# how far above the face's centre they stand, all in a face's own measure.
SIZES = {
    "d6": (0.8, 1.4, 1.6, 0.0),
    "d8": (0.52, 0.85, 1.0, 0.07),
    "d10": (0.48, 0.82, 0.8, 0.06),
    "d100": (0.38, 0.6, 0.8, 0.05),
    "d12": (0.65, 1.05, 1.2, 0.0),
    "d20": (0.48, 0.76, 0.86, 0.02),
}
SIX_MARKS = {"dot": 0.46, "bar": 0.38, "dot below": 0.06, None: 0.1}
PAGE = (2 * TILE_PX, 3 * TILE_PX)


@dataclass(frozen=True)
class Lettering:
    """How one die's numerals are set."""

    digits: Array
    gap_px: int
    slant: float
    six_mark: str | None
    mark_size: float
    mark_gap_px: float


def _any_lettering(rng: np.random.Generator, digits: Array, shape: str) -> Lettering:
    if rng.random() < 0.25:
        digits = cv2.dilate(digits.reshape(-1, TILE_PX), np.ones((3, 3))).reshape(digits.shape)
    six_mark = list(SIX_MARKS)[rng.choice(len(SIX_MARKS), p=list(SIX_MARKS.values()))]
    if shape in ("d6", "d8") and rng.random() < 0.4:  # they have no 9
        six_mark = None
    slant = rng.uniform(0, 0.22) if rng.random() < 0.1 else 0.0
    gap_px, mark_size, mark_gap_px = rng.integers(1, 9), rng.uniform(0.8, 1.5), rng.uniform(2, 6)
    return Lettering(digits, int(gap_px), slant, six_mark, mark_size, mark_gap_px)


def _set(text: str, lettering: Lettering) -> tuple[Array, int]:
    """The numeral in the middle of a page, `HEIGHT_PX` tall, and its width."""
    columns = []
    for digit in text:
        tile = lettering.digits[int(digit)]
        x, _, width, _ = cv2.boundingRect(tile)
        gap_px = lettering.gap_px + max(0, 16 - width) // 2  # a bare 1 stands further off
        columns += [np.zeros((TILE_PX, gap_px), np.uint8), tile[:, x : x + width]]
    row, page = np.hstack(columns[1:]), np.zeros(PAGE, np.uint8)
    width, mark = row.shape[1], lettering.six_mark if text in ("6", "9") else None
    top = TILE_PX // 2 - 4 * (mark in ("bar", "dot below"))
    left = (PAGE[1] - width) // 2 - 3 * (mark == "dot")
    page[top : top + TILE_PX, left : left + width] = row
    foot, radius = top + (TILE_PX + HEIGHT_PX) // 2, round(4 * lettering.mark_size)
    below = foot + round(lettering.mark_gap_px)
    if mark == "bar":
        cv2.rectangle(page, (left + 1, below, width - 2, radius + 1), 255, -1)
    elif mark == "dot":
        beside = left + width + round(lettering.mark_gap_px) + radius - 2
        cv2.circle(page, (beside, foot - radius + 1), radius, 255, -1, cv2.LINE_AA)
    elif mark:
        cv2.circle(page, (left + width // 2, below + radius), radius, 255, -1, cv2.LINE_AA)
    return cv2.GaussianBlur(page, (3, 3), 0.6), width


def _placed(page: Array, linear: Array, place: Array) -> Array:
    middle = np.array(PAGE[::-1]) / 2 - 0.5
    shift = place * (marks.HALF, -marks.HALF) + marks.HALF - 0.5 - linear @ middle
    return cv2.warpAffine(page, np.column_stack([linear, shift]), (marks.FACE_PX, marks.FACE_PX))


def _any_turn(rng: np.random.Generator, shape: str) -> float:
    """Numerals mostly stand towards a corner, but a tens die's often lie along their face."""
    draw = rng.random()
    if shape == "d100" and draw < 0.6:
        return float(rng.choice([90, -90]))
    return 180.0 if draw > {"d12": 0.8, "d6": 1}.get(shape, 0.92) else 0.0


def engrave(
    rng: np.random.Generator,
    solid: Solid,
    digits: Array,
    shape: str,
    texts: Sequence[str],
    ornate: bool = False,
    symbol_for: str | None = None,
) -> tuple[Array, tuple[str, ...]]:
    """The cuts for a die with these texts on its faces, and what each face can be read as."""
    low, high, widest, rise = SIZES[shape]
    lettering, degrees = _any_lettering(rng, digits, shape), _any_turn(rng, shape)
    height = rng.uniform(low, high) * (rng.uniform(0.7, 0.95) if ornate else 1)
    if abs(degrees) == 90:
        widest *= 1.25
    squeeze, narrowing = rng.uniform(0.8, 1.2), rng.uniform(0.75, 1)
    place, ink = np.array([0, rise + rng.normal(0, 0.04)]), marks.blank(len(texts))
    ornament = ornaments.scrollwork(rng, solid.outline) if ornate else None
    if ornament is not None and shape == "d10" and rng.random() < 0.2:
        # An emblem has the wide end of the face, and the numeral stands by the tip.
        ornament = np.roll(ornaments.symbol(rng, 0.33), round(0.14 * marks.HALF), axis=0)
        place, height = np.array([0, rng.uniform(0.35, 0.5)]), rng.uniform(0.3, 0.42)
    elif ornament is not None and rng.random() < 0.6:
        ornament = ornaments.framed(rng, ornament, place, height * rng.uniform(0.62, 0.8))
    halo = np.ones((int(rng.integers(4, 10)),) * 2)
    printed = []
    for text, face in zip(texts, ink, strict=True):
        if text == symbol_for:
            face[:] = ornaments.symbol(rng, high * rng.uniform(0.45, 0.7))
            face[:] = np.rot90(face, int(rng.integers(4)) * (shape == "d6"))
            printed.append(SYMBOL)
            continue
        page, width = _set(text, lettering)
        across = min(squeeze * narrowing ** (len(text) - 1), widest / height * HEIGHT_PX / width)
        stretch = np.array([[across, -lettering.slant * across], [0, 1]]) * height / HEIGHT_PX
        turn = marks.turned(degrees + (90 * rng.integers(4) if shape == "d6" else 0))
        face[:] = _placed(page, turn @ stretch * marks.HALF, place + rng.normal(0, 0.012, 2))
        if ornament is not None:
            np.maximum(face, np.minimum(ornament, 255 - cv2.dilate(face, halo)), out=face)
        printed.append(UNMARKED if text in ("6", "9") and not lettering.six_mark else text)
    if not ornate:
        marks.borders(rng, ink, solid, 0.15)
    elif rng.random() < 0.12:
        ink = 255 - ink  # the marks stand in relief, and the ground around them is painted
    return marks.cut(ink, rng.uniform(0.9, 2)), tuple(printed)
