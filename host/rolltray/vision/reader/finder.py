"""Finds what may be dice, on a reduced frame.

The network knows dice from 11 to 54 pixels wide. Larger ones are found on smaller copies of
the frame, which lie beside the first on one canvas, so that they all take one pass.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from rolltray.vision.geometry import Array, brightness_gain
from rolltray.vision.reader import layout
from rolltray.vision.reader.boxes import overlap_of, overlaps
from rolltray.vision.reader.network import Network, sigmoid

WORKING_PIXELS = 336 * 192
LONGEST_PX = 1536
SHRINKS = (1, 2.15, 4.6, 8)
GAP_PX = 16
LEAST_SCORE = 0.1
LEAST_SCORE_IN_A_HUDDLE = 0.08  # where a die's outline is lost among its neighbours'
MOST_CANDIDATES = 120
_LEVELS = np.arange(256, dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Candidate:
    box: Array
    score: float

    @cached_property
    def size(self) -> float:
        left, top, right, bottom = self.box.tolist()
        return float(max(right - left, bottom - top))

    def promise(self, sizes: Iterable[float]) -> float:
        """Its score, less if it is far from all of these sizes, which are those of known dice."""
        gap = min((abs(math.log(self.size / each)) for each in sizes), default=0)
        return self.score * math.exp(-2 * max(0.0, gap - 0.25))


def _reduced(image: Array, size: tuple[int, int]) -> Array:
    # INTER_AREA is quick only by whole factors, and halving is the quickest of them.
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        height, width = image.shape[0] // 2, image.shape[1] // 2
        even = image[: 2 * height, : 2 * width]
        image = cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
    return cv2.resize(image, size)


def _padded(length: int) -> int:
    return -(-length // 16) * 16


def _canvas(image: Array, scale: float) -> tuple[Array, list[tuple[int, int, int, int]]]:
    """The network's input, and where each copy lies in it as x, y, width and height."""
    height, width = image.shape[:2]
    sizes = [
        (max(1, round(width * scale / shrink)), max(1, round(height * scale / shrink)))
        for shrink in SHRINKS
    ]
    # The second copy lies beside the first, and the rest in a row past the second.
    wide = width >= height
    (long, _), (_, short), *rest = sizes if wide else [size[::-1] for size in sizes]
    along, across = _padded(long) + GAP_PX, _padded(short) + GAP_PX
    corners = [(0, 0), (along, 0)]
    for length, _ in rest:
        corners.append((along, across))
        along += _padded(length) + GAP_PX
    places = [
        (x, y, *size) if wide else (y, x, *size)
        for (x, y), size in zip(corners, sizes, strict=True)
    ]
    rows, columns = max(y + h for _, y, _, h in places), max(x + w for x, _, w, _ in places)
    canvas = np.zeros((1, 3, _padded(rows), _padded(columns)), np.float32)
    for x, y, w, h in places:
        image = _reduced(image, (w, h))
        levels = _LEVELS * np.float32(brightness_gain(image)) - 1
        for plane, channel in zip(canvas[0], cv2.split(image), strict=True):
            cv2.LUT(channel, levels, plane[y : y + h, x : x + w])
    return canvas, places


def _in_a_huddle(box: Array, found: list[Candidate]) -> bool:
    """Whether a box touches two likely dice of about its size, and is mostly outside them."""
    nestings = [
        overlap_of(box, each.box)[1]
        for each in found
        if each.score > 0.5 and 0.64 < (each.box[2] - each.box[0]) / (box[2] - box[0]) < 1.56
    ]
    return sum(nesting > 0 for nesting in nestings) >= 2 and max(nestings) < 0.5


def _merged(boxes: Array, scores: Array, levels: Array) -> list[Candidate]:
    """Each cell near a die's centre votes for its box."""
    found: list[Candidate] = []
    while len(scores) and len(found) < MOST_CANDIDATES:
        best = scores.argmax()
        agreement, _ = overlaps(boxes[best], boxes)
        if scores[best] >= LEAST_SCORE or _in_a_huddle(boxes[best], found):
            votes = scores**2 * (agreement > 0.6)
            found.append(Candidate(votes @ boxes / votes.sum(), float(scores[best])))
        # Where two copies of the frame disagree about a box, both get a closer look.
        apart = agreement < np.where(levels == levels[best], 0.42, 0.6)
        boxes, scores, levels = boxes[apart], scores[apart], levels[apart]
    return found


class Finder:
    def __init__(self, models: Path) -> None:
        self._network = Network(models, "finder", ("maps",))

    def find(self, image: Array, zoom: float = 1.0) -> list[Candidate]:
        """Best first. A `zoom` of 2 finds dice half as wide, at four times the cost."""
        height, width = image.shape[:2]
        scale = zoom * math.sqrt(WORKING_PIXELS / (height * width))
        canvas, places = _canvas(image, min(scale, LONGEST_PX / max(height, width)))
        maps = self._network(canvas)[0][0]
        rows, columns = np.nonzero(maps[0] > math.log(LEAST_SCORE_IN_A_HUDDLE))
        cells = maps[:, rows, columns].T.astype(float)
        centres = (np.column_stack([columns, rows]) + 0.5 + cells[:, 1:3]) * layout.FINDER_STRIDE
        halves = np.exp(cells[:, 3:]) * layout.FINDER_UNIT_PX / 2
        copies = np.array(places)
        inside = centres[:, None] - copies[:, :2]
        within = ((inside >= 0) & (inside <= copies[:, 2:])).all(axis=2)
        # Each copy answers only for the sizes that it shows best.
        widths = 2 * halves.max(axis=1)
        within[:, 1:] &= widths[:, None] > 18
        within[:, :-1] &= widths[:, None] < layout.FINDER_LARGEST_PX
        found, levels = np.nonzero(within)
        inside, halves, grown = inside[within], halves[found], (width, height) / copies[levels, 2:]
        boxes = np.hstack([(inside - halves) * grown, (inside + halves) * grown])
        return _merged(boxes, sigmoid(cells[found, 0]), levels)
