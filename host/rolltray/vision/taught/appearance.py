"""What a die looks like whichever face is up, and how far a look is from a taught die's.

Colours are logarithms, so another lamp or exposure adds the same to every pixel: to the die's, and
to the table's around it. That moves the body's colour, and leaves its marbling and its ink alone.
"""

from typing import NamedTuple

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout
from rolltray.vision.reader.looks import Guess, Look

# The parts of an appearance. Each colour is a lightness, red against green and yellow against blue.
TABLE, BODY = slice(0, 3), slice(3, 6)
MARBLING = slice(6, 14)  # how far the pixels reach from the body's colour, towards eight hues
DARK_INK, PALE_INK = slice(14, 17), slice(17, 20)  # thin strokes, against what lies beside them
LENGTH = PALE_INK.stop

BLACK = 20  # added before the logarithm, or the darkest pixels' noise would outweigh the rest
PRIOR_EXAMPLES = 3  # the usual variation of a look counts as much as this many examples
USUAL_LIGHT_CHANGE = np.array([1.5, 0.4, 0.6], np.float32)  # costs as much as a whole distance

_LOG = np.log(np.arange(256, dtype=np.float32) + BLACK)
_OPPONENTS = np.array([[1 / 3, 0, -0.82], [1 / 3, -0.71, 0.41], [1 / 3, 0.71, 0.41]], np.float32)
_HUES = np.array([[0, 0, 0, 0], [1, 0.71, 0, -0.71], [0, 0.71, 1, 0.71]], np.float32)
_WEIGHTS = np.repeat(np.array([0, 1, 0.5, 1], np.float32), (3, 3, 8, 6)) / np.float32(13)


def _places(side_px: int, one_in: int) -> tuple[Array, Array, Array]:
    rows, columns = np.indices((side_px, side_px))
    x, y = (columns + 0.5) / side_px - 0.5, (rows + 0.5) / side_px - 0.5
    return x, y, (rows + columns) % one_in == 0


_X, _Y, _SOME = _places(layout.SHAPE_PX, 3)
_MIDDLE = np.flatnonzero(_SOME & (np.hypot(_X, _Y) < 0.25))
_AROUND = np.flatnonzero(_SOME & (np.hypot(_X, _Y) > 0.52))[::3]
_X, _Y, _SOME = _places(layout.FACE_PX, 3)
_SIDE = np.flatnonzero(_SOME & (_Y < 0.36) & (abs(_X) < (_Y + 0.4) * 0.56))
_TOP = np.flatnonzero(_SOME & (np.hypot(_X, _Y) < 0.32))


def _colours(crop: Array, places: Array) -> Array:
    colours: Array = _LOG.take(crop.reshape(-1, 3).take(places, axis=0)) @ _OPPONENTS
    return colours


def _by_lightness(colours: Array) -> Array:
    return colours.take(colours[:, 0].argsort(), axis=0)


def _mean(colours: Array) -> Array:
    mean: Array = colours.sum(axis=0) / len(colours)
    return mean


def appearance_of(look: Look, guess: Guess | None) -> Array:
    # A d4 leaves much of its box empty, so its colours are taken from its sides.
    sides = guess.faces if guess and guess.shape.name == "d4" else ()
    parts = [_colours(side.crop, _SIDE) for side in sides] or [_colours(look.crop, _MIDDLE)]
    pixels = _by_lightness(np.concatenate(parts))
    count = len(pixels)
    body = _mean(pixels[count // 4 : -count // 4])
    marbling = np.sort((pixels - body) @ _HUES, axis=0)[[count // 8, -count // 8]]
    table = np.sort(_colours(look.crop, _AROUND), axis=0)[len(_AROUND) * 6 // 10]

    face = guess.faces[0].crop if guess else look.crop[8:-8, 8:-8]
    ground = cv2.resize(cv2.medianBlur(face[::3, ::3], 5), face.shape[:2])
    places = _SIDE if sides else _TOP
    strokes = _by_lightness(_colours(face, places) - _colours(ground, places))
    inked = len(strokes) // 12
    inks = _mean(strokes[:inked]), _mean(strokes[-inked:])
    return np.concatenate([table, body, marbling.ravel(), *inks])


class Profiles(NamedTuple):
    """Appearances, one to a row, and how closely each of their parts must be met."""

    centres: Array
    strictness: Array

    def distances(self, appearance: Array) -> Array:
        """About 1 for the same die. If the table has changed colour as the die has, it was the
        light that changed, and that costs less.
        """
        gaps = appearance - self.centres
        costs = gaps * gaps * self.strictness
        light = gaps[:, TABLE]
        relit = np.square(gaps[:, BODY] - light) * self.strictness[:, BODY]
        relit += np.square(light / USUAL_LIGHT_CHANGE)
        body = np.minimum(costs[:, BODY].sum(axis=1), relit.sum(axis=1))
        distances: Array = np.sqrt(body + costs[:, BODY.stop :].sum(axis=1))
        return distances

    def rows(self, chosen: Array | slice) -> "Profiles":
        return Profiles(self.centres[chosen], self.strictness[chosen])


def _usual_variation(centres: Array) -> Array:
    """Between pictures of one die. A marbled or strongly coloured die varies more than a plain."""
    sizes, spreads = abs(centres), np.ones_like(centres)
    marbling = sizes[:, MARBLING].mean(axis=1, keepdims=True)
    spreads[:, MARBLING] = 0.012 + 0.11 * (sizes[:, MARBLING] + marbling)
    for part in (BODY, DARK_INK, PALE_INK):
        lightness, hue = part.start, slice(part.start + 1, part.stop)
        tint = np.linalg.norm(centres[:, hue], axis=1, keepdims=True) + marbling
        spreads[:, lightness] = 0.25 if part is BODY else 0.05 + 0.15 * sizes[:, lightness]
        spreads[:, hue] = 0.05 + 0.1 * tint if part is BODY else 0.03 + 0.075 * tint
    return spreads


def profiles_of(appearances: Array, owners: Array) -> Profiles:
    """A row for each die, from its examples' appearances. `owners` numbers the dice from 0."""
    counts = np.bincount(owners)[:, None]

    def totals(rows: Array) -> Array:
        return np.column_stack([np.bincount(owners, column) for column in rows.T])

    centres = totals(appearances) / counts
    usual = np.square(_usual_variation(centres))
    # Each example's say is limited, so that one of another die cannot let that die in.
    scatter = totals(np.minimum(np.square(appearances - centres[owners]), 9 * usual[owners]))
    variances = (usual * PRIOR_EXAMPLES + scatter) / (PRIOR_EXAMPLES + counts - 1)
    return Profiles(centres.astype(np.float32), (_WEIGHTS / variances).astype(np.float32))
