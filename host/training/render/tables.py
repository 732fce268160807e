"""Surfaces to throw on: felt, wood, paper, patterns and photographs, with a tray or without."""

import string
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from rolltray.vision.geometry import Array
from training.render.materials import Colour, any_colour, hsv

SIDE_PX = 512


@dataclass(frozen=True, eq=False)
class Table:
    """A picture of the surface, centred on the origin and mirrored past its edges."""

    texture: Array
    mm_per_px: float


@cache
def _fields() -> Array:
    """Noise with unit spread, from fine to coarse."""
    rng = np.random.default_rng(0)
    fields = []
    for cells in (1024, 400, 128, 40, 10):
        grid = rng.normal(0, 1, (cells, cells)).astype(np.float32)
        fields.append(cv2.resize(grid, (1024, 1024), interpolation=cv2.INTER_CUBIC))
    return np.stack(fields)


def _noise(rng: np.random.Generator, level: int) -> Array:
    x, y = rng.integers(0, 1024 - SIDE_PX, 2)
    field: Array = _fields()[level, y : y + SIDE_PX, x : x + SIDE_PX]
    return field


def _streaks(rng: np.random.Generator, level: int) -> Array:
    strip = _noise(rng, level)[:, : rng.integers(10, 60)]
    return cv2.resize(strip, (SIDE_PX, SIDE_PX))


def _painted(field: Array, dark: Colour | Array, light: Colour | Array) -> Array:
    """A field from -2 to 2 as a ramp between two colours."""
    ramp = (np.linspace(dark, light, 256).clip(0, 1) * 255).astype(np.uint8)[:, None]
    return cv2.applyColorMap(cv2.convertScaleAbs(np.maximum(field, -2), None, 64, 128), ramp)


def _paint(rng: np.random.Generator) -> list[float]:
    return [255 * part for part in any_colour(rng)]


def _cloth(rng: np.random.Generator, colour: Colour, roughness: float) -> Array:
    field = _noise(rng, int(rng.integers(3))) * 0.6 + _noise(rng, 4) * rng.uniform(0, 0.4)
    if rng.random() < 0.3:
        weave = np.sin(np.arange(SIDE_PX, dtype=np.float32) * rng.uniform(0.3, 1.8))
        field = field * 0.6 + np.outer(weave, weave)
    return _painted(field, np.array(colour) * (1 - roughness), np.array(colour) + roughness * 0.5)


def _wood(rng: np.random.Generator) -> Array:
    rings = _streaks(rng, 3) * 0.4 + _noise(rng, 4) * 0.3
    for _ in range(rng.integers(4)):
        x, y = (np.arange(SIDE_PX, dtype=np.float32) - rng.uniform(0, SIDE_PX) for _ in "xy")
        size = rng.uniform(6, 30)
        rings -= 4 * np.outer(np.exp(-((y / size) ** 2)), np.exp(-((x / size / 1.5) ** 2)))
    field = np.sin(rings * rng.uniform(3, 12)) * rng.uniform(0.1, 0.6) + rings * 0.6
    field += _streaks(rng, int(rng.integers(2))) * rng.uniform(0.2, 0.8)
    hue, strength, value = rng.uniform((0.03, 0.2, 0.3), (0.11, 0.75, 0.95))
    dark = hsv(hue - 0.01, strength + 0.15, value * rng.uniform(0.4, 0.85))
    return _painted(field, dark, hsv(hue, strength, value))


def _print_on(rng: np.random.Generator, texture: Array, digits: Array) -> None:
    """A grid, dots, checks or lines of figures, as on a mat, a cloth or a character sheet."""
    style, pitch, paint = rng.integers(5), int(rng.integers(16, 110)), _paint(rng)
    steps, line_px = range(0, SIDE_PX, pitch), int(rng.integers(1, 4))
    if style == 0:
        for step in steps:
            texture[step : step + line_px] = texture[:, step : step + line_px] = paint
    elif style == 1:
        radius = int(pitch * rng.uniform(0.08, 0.35))
        for x, y in ((x, y) for x in steps for y in steps):
            cv2.circle(texture, (x, y), radius, paint, -1, cv2.LINE_AA)
    elif style == 2:
        for step in steps:
            for band in (texture[step : step + pitch // 2], texture[:, step : step + pitch // 2]):
                band[:] = band // 2 + (np.array(paint) / 2).astype(np.uint8)
    else:
        for _ in range(rng.integers(4, 22)):
            size = int(rng.integers(10, 46))
            text = cv2.resize(
                np.hstack(list(digits[rng.integers(10, size=rng.integers(1, 9))])),
                None,
                fx=size / 80,
                fy=size / 64,
                interpolation=cv2.INTER_AREA,
            )
            x, y = int(rng.integers(SIDE_PX - text.shape[1])), int(rng.integers(SIDE_PX - 48))
            patch, ink = texture[y : y + len(text), x : x + text.shape[1]], text[..., None] / 255
            patch[:] = patch * (1 - ink) + ink * np.array(paint) * 0.4
            if style == 4:
                cv2.rectangle(texture, (x - 4, y - 4, text.shape[1] + 8, size + 8), paint, line_px)


def _litter(rng: np.random.Generator, texture: Array) -> None:
    """Flat shapes of every size, which stand in for whatever else a room holds."""
    for _ in range(int(np.exp(rng.uniform(1, 5.5)))):
        centre, size = rng.uniform(0, SIDE_PX, 2), np.exp(rng.uniform(0.8, 4.4))
        points = (centre + rng.normal(0, size, (rng.integers(3, 7), 2))).astype(np.int32)
        style, paint = rng.integers(3), _paint(rng)
        if style == 0:
            cv2.fillPoly(texture, [points], paint, cv2.LINE_AA)
        elif style == 1:
            cv2.polylines(texture, [points], False, paint, int(rng.integers(1, 7)), cv2.LINE_AA)
        else:
            oval = (centre.tolist(), (size, size * rng.uniform(0.4, 1)), rng.uniform(0, 180))
            cv2.ellipse(texture, oval, paint, -1, cv2.LINE_AA)


def _lettering(rng: np.random.Generator, texture: Array) -> Array:
    """Words, as on a box or a book."""
    page = Image.fromarray(texture)
    for _ in range(rng.integers(2, 9)):
        word = "".join(rng.choice(list(string.ascii_letters + string.digits), rng.integers(1, 10)))
        font, colour = (
            ImageFont.load_default(int(rng.integers(14, 80))),
            tuple(map(int, _paint(rng))),
        )
        if rng.random() < 0.5:
            colour = (20, 20, 20) if cv2.mean(texture)[1] > 110 else (235, 235, 235)
        place = rng.uniform(-40, SIDE_PX - 40), rng.uniform(0, SIDE_PX - 40)
        ImageDraw.Draw(page).text(place, word, colour, font, stroke_width=int(rng.integers(2)))
    return np.array(page)


def _dust(rng: np.random.Generator, texture: Array) -> None:
    """Crumbs, lint and scratches."""
    specks = np.zeros_like(texture)
    for _ in range(int(np.exp(rng.uniform(1.5, 5)))):
        path = rng.uniform(0, SIDE_PX, 2) + rng.normal(
            0, np.exp(rng.uniform(-1, 2.3)), (4, 2)
        ).cumsum(axis=0)
        level, width = [int(rng.integers(30, 220))] * 3, int(np.exp(rng.uniform(0, 2)))
        cv2.polylines(specks, [path.astype(np.int32)], False, level, width)
    blend = cv2.add if cv2.mean(texture)[1] < 130 else cv2.subtract
    blend(texture, cv2.GaussianBlur(specks, (0, 0), rng.uniform(0.6, 2)), texture)


def _surface(
    rng: np.random.Generator, digits: Array, backdrops: Sequence[Array], busy: bool
) -> Array:
    draw = rng.random()
    if backdrops and rng.random() < (0.55 if busy else 0.2):
        photo = backdrops[int(rng.integers(len(backdrops)))]
        side = int(min(photo.shape[:2]) * rng.uniform(0.35, 1))
        y, x = (rng.integers(length - side + 1) for length in photo.shape[:2])
        return cv2.resize(photo[y : y + side, x : x + side], (SIDE_PX, SIDE_PX))
    if draw < 0.25:
        return _wood(rng)
    if draw < 0.35:
        field = _noise(rng, int(rng.integers(1, 4))) + _noise(rng, 1) * 0.5
        return _painted(field, any_colour(rng), any_colour(rng))
    paper = hsv(rng.uniform(0.05, 0.15), rng.uniform(0, 0.4), rng.uniform(0.55, 0.97))
    texture = _cloth(rng, paper if draw < 0.6 else any_colour(rng), np.exp(rng.uniform(-4, -0.8)))
    chance = 0.5 if busy else 0.14
    if rng.random() < chance:
        _print_on(rng, texture, digits)
    if rng.random() < chance:
        _litter(rng, texture)
    if rng.random() < chance * 1.5:
        _dust(rng, texture)
    return _lettering(rng, texture) if rng.random() < chance else texture


def _tray(rng: np.random.Generator, floor: Array, outside: Array, sides: int = 0) -> Array:
    sides = sides or int(rng.choice([4, 4, 6, 8]))
    angles = (np.arange(sides) / sides + rng.random()) * 2 * np.pi
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(150, 280)
    centre = rng.normal(SIDE_PX / 2, 30, 2)
    inner, outer = ((centre + ring * grow).astype(np.int32) for grow in (1, rng.uniform(1.08, 1.4)))
    shade = np.zeros((SIDE_PX, SIDE_PX, 3), np.uint8)
    for side in range(sides):
        wall = np.array([inner[side - 1], inner[side], outer[side], outer[side - 1]])
        cv2.fillConvexPoly(shade, wall, [int(rng.integers(50, 170))] * 3)
    cv2.fillConvexPoly(shade, inner, [128] * 3)
    tray = cv2.copyTo(cv2.multiply(floor, shade, scale=1 / 128), shade, outside)
    cv2.polylines(tray, [outer], True, _paint(rng), int(rng.integers(2, 12)), cv2.LINE_AA)
    stud, stud_px = _paint(rng), int(rng.integers(0, 12))
    for corner in outer:
        cv2.circle(tray, corner.tolist(), stud_px, stud, -1, cv2.LINE_AA)
    return tray


def _perforated(rng: np.random.Generator) -> Array:
    """Rows of holes, bars or keys, as on a grille, a breadboard, a keyboard or a loud cloth."""
    texture = _cloth(rng, any_colour(rng), 0.05)
    for _ in range(rng.integers(1, 4)):
        pitch = np.exp(rng.uniform(2.3, 4.6)) * np.array([1, rng.choice([1, 1, 1.5, 3])])
        size, stagger = pitch * rng.uniform(0.12, 0.44, 2).mean(), rng.choice([0, 0.5])
        paint, rounded = _paint(rng) if rng.random() < 0.6 else [15.0] * 3, rng.random() < 0.55
        top, bottom = (0, SIDE_PX) if rng.random() < 0.6 else np.sort(rng.uniform(0, SIDE_PX, 2))
        for row, y in enumerate(np.arange(top, bottom, pitch[1])):
            for x in np.arange(row % 2 * stagger * pitch[0], SIDE_PX, pitch[0]):
                if rounded:
                    cv2.circle(texture, (int(x), int(y)), int(size[0]), paint, -1, cv2.LINE_AA)
                else:
                    cv2.rectangle(texture, (int(x), int(y), *(2 * size).astype(int)), paint, -1)
    spin = cv2.getRotationMatrix2D((SIDE_PX / 2, SIDE_PX / 2), rng.uniform(0, 180), 1)
    return cv2.warpAffine(texture, spin, (SIDE_PX, SIDE_PX), borderMode=cv2.BORDER_REFLECT)


def awkward_table(rng: np.random.Generator, width_mm: float, like: Colour) -> Table:
    """A loud pattern, a ground of pure black or white, or one of a die's own colour."""
    draw = rng.random()
    if draw < 0.5:
        texture = _perforated(rng)
    elif draw < 0.75:
        texture = _cloth(rng, like, np.exp(rng.uniform(-4, -1.5)))
    else:
        texture = np.full((SIDE_PX, SIDE_PX, 3), rng.choice([0, 8, 255]), np.uint8)
    return Table(texture, width_mm / SIDE_PX * rng.uniform(0.8, 1.5))


def whole_tray(rng: np.random.Generator, width_mm: float) -> Table:
    """A tray that just fits in the view, on a plain ground that is often black."""
    floor = _cloth(rng, any_colour(rng), np.exp(rng.uniform(-4, -1.5)))
    ground = _cloth(rng, any_colour(rng) if rng.random() < 0.5 else (0.02,) * 3, 0.03)
    texture = _tray(rng, floor, ground, int(rng.choice([4, 6, 6, 6, 8])))
    return Table(texture, width_mm / SIDE_PX * rng.uniform(0.75, 1))


def felt(rng: np.random.Generator, colour: Colour = (0.22, 0.42, 0.12)) -> Table:
    return Table(_cloth(rng, colour, 0.08), 0.3)


def any_table(
    rng: np.random.Generator,
    width_mm: float,
    digits: Array,
    backdrops: Sequence[Array] = (),
    busy: bool = False,
) -> Table:
    """A surface whose detail suits a view about `width_mm` across."""
    texture = _surface(rng, digits, backdrops, busy)
    if rng.random() < 0.25:
        texture = _tray(rng, texture, _surface(rng, digits, backdrops, busy=True))
    if rng.random() < 0.5:
        texture = cv2.rotate(texture, cv2.ROTATE_90_CLOCKWISE)
    return Table(texture, width_mm / SIDE_PX * rng.uniform(0.8, 1.5))
