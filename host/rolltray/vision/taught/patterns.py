"""The marks on a straightened face, and how alike those of two faces are.

The networks place a face only to within a few pixels, and any way up. So a face is first tried at
every turn and at some shifts, and then slid onto its nearest patterns by Gauss-Newton steps.
"""

import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from rolltray.vision.die_shapes import SHAPES, DieShape
from rolltray.vision.geometry import Array
from rolltray.vision.reader.layout import FACE_PX

FINE_PX, COARSE_PX = 0.7, 2.5  # marks are what lies between these two blurs
STEP_PX = 1.75  # between the places that are compared
INSET = 0.8  # the part of a face that is compared: its edges are where placing errs
# The middle counts most, since ornament is the same on every face. Pips and a d4's numerals
# lie further out.
FOCUS_PX, WIDER_FOCUS_PX = 10.5, {"d6": 14.5, "d4": 48.0}
SHIFTS_PX = (-2.5, 0.0, 2.5)
MOST_SLID = 14
STEPS, STRIDE, STIFFNESS = 2, 1.2, 0.02
BLANK_CONTRAST = 0.007  # of a face that is as likely blank as marked


class _Grid(NamedTuple):
    points: Array
    """A column (x, y, 1) for each place that is compared, in pixels from the face's centre."""
    centre: Array
    weights: Array
    starts: Array
    """The affine maps that are tried first."""


class Marks(NamedTuple):
    """A face without its colour or its lighting."""

    relief: Array
    blank: float
    """From 0, for a face with plain marks, to 1."""


_LIGHTNESS = np.array([0.11, 0.59, 0.3], np.float32)
_REACH_PX = np.array([[12], [12], [1]], np.float32)  # puts turning on a level with shifting
_NUDGES = np.array(
    [[[1, 0, x], [0, 1, y]] for x, y in ((0, 0), (0.5, 0), (0, 0.5), (-0.5, 0), (0, -0.5))],
    np.float32,
)


@cache
def _grid(name: str) -> _Grid:
    shape = SHAPES[name]
    outline = np.array(shape.outline) * FACE_PX - 0.5
    if shape.pointed and name != "d4":  # a kite's blunt corner
        outline = np.insert(outline, 2, (FACE_PX / 2 - 0.5, FACE_PX * 0.98), axis=0)
    centre = outline.mean(axis=0)
    inset = ((outline - centre) * INSET).astype(np.float32)
    steps = np.arange(-FACE_PX // 2, FACE_PX // 2, STEP_PX).tolist()
    places = np.array(
        [(x, y, 1) for y in steps for x in steps if cv2.pointPolygonTest(inset, (x, y), False) > 0]
    )
    places = places[(abs(places[:, :2] + centre - FACE_PX / 2) < FACE_PX / 2 - 2).all(axis=1)]
    weights = np.exp(-np.square(places[:, :2] / WIDER_FOCUS_PX.get(name, FOCUS_PX)).sum(axis=1) / 2)
    turns = 1 if shape.pointed else len(outline)
    starts = [
        [[math.cos(angle), -math.sin(angle), x], [math.sin(angle), math.cos(angle), y]]
        for angle in (math.tau * turn / turns for turn in range(turns))
        for x in SHIFTS_PX
        for y in SHIFTS_PX
    ]
    parts = places.T, centre[:, None], weights, starts
    return _Grid(*(np.array(each, np.float32, order="C") for each in parts))


def _in_best_contrast(crop: Array) -> Array:
    """Grey, mixed so that the marks stand out: gold on orange differs in hue, not in lightness."""
    colours = crop.astype(np.float32)
    middle = colours[10:38, 10:38]
    detail = (cv2.GaussianBlur(middle, (3, 3), 1) - cv2.blur(middle, (7, 7))).reshape(-1, 3)
    spread = detail.T @ detail
    mix = spread @ (spread @ (spread @ _LIGHTNESS))
    grey: Array = colours @ (mix / (abs(mix).sum() + 1e-9))
    grey += sum(cv2.mean(crop)) / 3 - cv2.mean(grey)[0]
    return grey


def marks_on(crop: Array) -> Marks:
    grey = _in_best_contrast(crop)
    ground = cv2.GaussianBlur(grey, (13, 13), COARSE_PX)
    relief = cv2.GaussianBlur(grey, (5, 5), FINE_PX) - ground
    energy = relief * relief
    usual = cv2.mean(energy[13:35, 13:35])[0]
    contrast = math.sqrt(usual) / (cv2.mean(ground[13:35, 13:35])[0] + 30)
    relief /= np.sqrt(cv2.blur(energy, (17, 17)) + np.float32(usual / 2 + 1))
    return Marks(relief, 1 / (1 + (contrast / BLANK_CONTRAST) ** 6))


def _sampled(marks: Marks, grid: _Grid, maps: Array) -> Array:
    x, y = (maps[:, axis] @ grid.points + grid.centre[axis] for axis in (0, 1))
    rows: Array = cv2.remap(marks.relief, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    rows *= grid.weights
    return rows


def _unit(rows: Array) -> Array:
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows) + np.float32(1e-6))[:, None]
    return rows


def pattern_of(marks: Marks, shape: DieShape) -> Array:
    """Three rows: the marks at each place that is compared, and their slopes across and down."""
    rows = _sampled(marks, _grid(shape.name), _NUDGES)
    pattern: Array = np.vstack([rows[0], rows[1:3] - rows[3:]]) / (np.linalg.norm(rows[0]) + 1e-3)
    return pattern


def likeness(marks: Marks, shape: DieShape, patterns: Array, blanks: Array) -> Array:
    """With each pattern, up to 1. That of any but the nearest few is an underestimate."""
    grid = _grid(shape.name)
    tried = patterns[:, 0] @ _unit(_sampled(marks, grid, grid.starts)).T
    scores: Array = tried.max(axis=1)
    turns = 1 if shape.pointed else len(shape.outline)
    by_turn = tried.reshape(len(patterns) * turns, -1)
    nearest = by_turn.max(axis=1).argsort()[-MOST_SLID:]
    starts = nearest % turns * by_turn.shape[1] + by_turn[nearest].argmax(axis=1)
    slid = _slid(marks, grid, patterns[nearest // turns], grid.starts[starts])
    np.maximum.at(scores, nearest // turns, slid)
    scores *= np.sqrt((1 - blanks) * (1 - marks.blank))
    scores += np.sqrt(blanks * marks.blank)
    return scores


def _slid(marks: Marks, grid: _Grid, patterns: Array, maps: Array) -> Array:
    wanted = patterns[:, 0]
    tangents = (patterns[:, 1:, None] * (grid.points / _REACH_PX)).reshape(len(patterns), 6, -1)
    normal = tangents @ tangents.swapaxes(1, 2) + STIFFNESS * np.eye(6, dtype=np.float32)
    inverse = np.linalg.inv(normal) * (STRIDE / np.vstack([_REACH_PX, _REACH_PX]))
    for _ in range(STEPS):
        misfit = _unit(_sampled(marks, grid, maps)) - wanted
        maps = maps - maps[:, :, :2] @ (inverse @ (tangents @ misfit[..., None])).reshape(-1, 2, 3)
    scores: Array = np.einsum("ij,ij->i", _unit(_sampled(marks, grid, maps)), wanted)
    return scores
