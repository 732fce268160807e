"""The bare table, learnt on a thumbnail, and what is in front of it in each frame.

A hand is known by its size and not by its colour, so gloves, sleeves and dice cups are hands too.
A shadow darkens the table and keeps its colour. Whatever stays still becomes table in the end.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from rolltray.vision.geometry import Array

THUMBNAIL_PIXELS = 256 * 144
HAND_AT_EDGE, HAND_ANYWHERE = 3.0, 12.0  # its least area, in dice
# How long a thing must be still to become table: a die or the gap it left, something with a faint
# outline, an object, an arm.
SMALL_S, FAINT_S, OBJECT_S, ARM_S = 0.3, 1.5, 3.0, 10.0
STEP = 8  # the least difference in colour, across a rim, that tells what changed there
LEARNING_S = 0.4
ALIGN_S = 0.19  # between looks for a knock to the camera
IDLE_S = 0.15  # between looks at the table while nothing happens
_SQUARE = np.ones((3, 3), np.uint8)
_MEAN = np.full((1, 3), 1 / 3, np.float32)


@dataclass(frozen=True, eq=False)
class Glimpse:
    """One frame, reduced. Places are in the thumbnail's pixels."""

    t: float
    thumbnail: Array
    hand: Array
    shade: Array
    """The table's own colour on something large and sharp-edged: a shadow, or a hand on wood."""
    small_things: Array
    foreign: Array
    """All that is not bare table in its usual light."""
    movers: tuple[complex, ...]
    """Things of about a die's size that move by themselves."""
    stirred: bool
    """Whether anything at all moved."""


def thumbnail(image: Array) -> Array:
    scale = min(1.0, math.sqrt(THUMBNAIL_PIXELS / (image.shape[0] * image.shape[1])))
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    # Sampling four times too finely and halving twice is much quicker than averaging every pixel.
    for factor in (4, 2):
        if image.shape[1] >= factor * size[0]:
            method = cv2.INTER_NEAREST if factor == 4 else cv2.INTER_AREA
            wanted = (factor * size[0], factor * size[1])
            whole = image.shape[1::-1] == (2 * wanted[0], 2 * wanted[1])
            method = method if whole or factor == 4 else cv2.INTER_LINEAR
            image = cv2.resize(image, wanted, interpolation=method)
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def lit_like(picture: Array, model: Array) -> Array:
    """The picture as floats, with the model's exposure and white balance.

    A hand may fill most of the picture, so the parts that hardly changed decide, given enough.
    """
    ratios = ((model[::8, ::8] + np.float32(4)) / (picture[::8, ::8] + np.float32(4))).reshape(
        -1, 3
    )
    steady = ratios[(np.abs(ratios - 1) @ np.ones(3, np.float32)) < 0.24]
    ordered = np.sort(steady if len(steady) > 0.2 * len(ratios) else ratios, axis=0)
    return cv2.transform(np.asarray(picture, np.float32), np.diag(ordered[len(ordered) // 2]))


def compare(picture: Array, table: Array) -> tuple[Array, Array]:
    """Where something else is in the table's place, and where the light on it differs."""
    light, usual = cv2.transform(picture, _MEAN), cv2.transform(table, _MEAN)
    ratio = (light + 12) / (usual + 12)
    tinted = _tint(picture, table, light, usual) > 4 + 0.045 * light
    covered = tinted | (ratio < 0.36) | (ratio > 1.6)
    # The plainer the table, the smaller the change that cannot be its own pattern shifting.
    slack = 0.06 + cv2.morphologyEx(usual, cv2.MORPH_GRADIENT, _SQUARE) / (usual + 12)
    shaded = _solid(np.abs(ratio - 1) > np.minimum(slack, 0.2))
    return _solid(covered), cv2.morphologyEx(shaded, cv2.MORPH_CLOSE, _SQUARE)


def tint(picture: Array, table: Array) -> Array:
    """How far the picture's colours are from the table's, however bright each is."""
    return _tint(picture, table, cv2.transform(picture, _MEAN), cv2.transform(table, _MEAN))


def _tint(picture: Array, table: Array, light: Array, usual: Array) -> Array:
    return difference(picture, cv2.multiply(table, cv2.merge([light / (usual + 0.01)] * 3)))


def difference(picture: Array, other: Array) -> Array:
    return cv2.transform(cv2.absdiff(picture, other), _MEAN)


def _unlike(picture: Array, table: Array) -> Array:
    """Where the picture is more than the table's own pattern, shifted by a trembling camera."""
    brighter, darker = picture - cv2.dilate(table, _SQUARE), cv2.erode(table, _SQUARE) - picture
    beyond: Array = cv2.transform(cv2.max(cv2.max(brighter, darker), 0 * picture), _MEAN) > 4
    return beyond.view(np.uint8)


def _solid(mask: Array) -> Array:
    """Without the thin lines that edges leave when the camera trembles."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _SQUARE)


def _edges(picture: Array) -> Array:
    steps = cv2.morphologyEx(cv2.convertScaleAbs(picture), cv2.MORPH_GRADIENT, _SQUARE)
    return cv2.transform(steps, _MEAN).astype(np.int16)


def _steps(labels: Array, count: int, pictures: tuple[Array, Array]) -> list[Array]:
    """In each picture, how far each region's colour just inside its rim is from that outside.

    A table's own pattern, however sharp, averages out along the rim.
    """
    grown = cv2.dilate(labels.astype(np.uint16), _SQUARE, iterations=2)
    inside = (labels > 0).view(np.uint8)
    bands = inside > cv2.erode(inside, _SQUARE, iterations=2), (grown > 0) > inside
    steps = []
    for picture in pictures:
        means = []
        for band in bands:
            owners, colours = grown[band], picture[band].T
            sums = np.array([np.bincount(owners, channel, count) for channel in colours])
            means.append(sums / np.maximum(np.bincount(owners, minlength=count), 1))
        steps.append(np.abs(means[0] - means[1]).mean(axis=0))
    return steps


class Backdrop:
    def __init__(self, first: Array, t: float) -> None:
        self._table = first.astype(np.float32)
        self._previous = self._table.copy()
        self._nothing: Array = np.zeros(first.shape[:2], np.uint8)
        self._looked_at = self._aligned_at = t
        self._last: Glimpse | None = None
        self.moved_at = np.full(first.shape[:2], t)

    def see(self, small: Array, t: float, die_px: float) -> Glimpse:
        picture = small.astype(np.float32)
        moving, sharply = self._motion(picture)
        stirred = bool(cv2.countNonZero(moving))
        if self._last and not stirred and t - self._looked_at < IDLE_S:
            return replace(self._last, t=t, thumbnail=small, movers=(), stirred=False)
        self.moved_at[moving.view(bool)] = t
        self._table = lit_like(self._table, picture)
        covered, shaded = compare(picture, self._table)
        if cv2.countNonZero(covered) > 2 * die_px**2 and self._realigned(picture, t):
            covered, shaded = compare(picture, self._table)
        hand = shade = small_things = self._nothing
        foreign: Array = covered | shaded
        if cv2.countNonZero(foreign):
            edges = _edges(picture), _edges(self._table)
            large, hands, stale = self._sort(covered, picture, edges, t, die_px)
            # With its shadow too, since a hand on wood may be a patchwork of the two.
            _, solid, faded = self._sort(foreign, picture, edges, t, die_px, hands)
            learnt: Array = (stale | faded) & ~solid & ~(large & ~stale)
            cv2.copyTo(picture, learnt, self._table)
            hand = large & ~learnt
            shade = solid & ~covered
            small_things = covered & ~hand
        rate = min(1.0, (t - self._looked_at) / LEARNING_S)
        clear = 1 - cv2.dilate(cv2.bitwise_or(foreign, moving), _SQUARE, iterations=2)
        cv2.accumulateWeighted(picture, self._table, rate, clear)
        self._looked_at = t
        movers: tuple[complex, ...] = ()
        if stirred:
            movers = _movers(sharply, foreign & _unlike(picture, self._table), hand | shade, die_px)
        self._last = Glimpse(t, small, hand, shade, small_things, foreign, movers, stirred)
        return self._last

    def start_again(self, small: Array) -> None:
        """Take all that this frame shows for the table."""
        self._table, self._last = small.astype(np.float32), None

    def _realigned(self, picture: Array, t: float) -> bool:
        """Move the table to where it is now, if the camera has been knocked."""
        if t - self._aligned_at < ALIGN_S:
            return False
        self._aligned_at = t
        (x, y), _ = cv2.phaseCorrelate(
            *(cv2.transform(each, _MEAN) for each in (self._table, picture))
        )
        if not 1 < math.hypot(x, y) < len(picture) / 3:
            return False
        moved, matrix = picture.copy(), np.array([[1, 0, x], [0, 1, y]])
        size = picture.shape[1::-1]
        cv2.warpAffine(self._table, matrix, size, moved, borderMode=cv2.BORDER_TRANSPARENT)
        if difference(moved, picture).mean() > 0.6 * difference(self._table, picture).mean():
            return False
        self._table = moved
        return True

    def _motion(self, picture: Array) -> tuple[Array, Array]:
        """What changed since the last frame, and the part of it too sharp for a soft shadow."""
        change = picture - lit_like(self._previous, picture)
        self._previous = picture
        size = cv2.transform(np.abs(change), _MEAN)
        usual = np.sort(size[::8, ::8], axis=None)
        limit = 7 + 4 * float(usual[len(usual) // 4])  # noise shows even where nothing moves
        moving = (cv2.blur(size, (2, 2)) > limit).view(np.uint8)
        if not cv2.countNonZero(moving):
            return moving, moving
        detail = difference(change, cv2.blur(change, (9, 9)))
        return moving, moving & (detail > limit)

    def _sort(
        self,
        mask: Array,
        picture: Array,
        edges: tuple[Array, Array],
        t: float,
        die_px: float,
        hands: Array | None = None,
    ) -> tuple[Array, Array, Array]:
        """Of a mask's regions: the large, the large with an outline, and those now to be table.

        What a hand leaves behind when it was taken for table has its outline in the table's
        picture and not in the frame. A patch of light has none in either. A region with any of
        `hands` in it is that hand's shadow, and stays while the hand does.
        """
        if not cv2.countNonZero(mask):
            return self._nothing, self._nothing, self._nothing
        count, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
        x, y, wide, tall, area = stats.T
        at_edge = (x == 0) | (y == 0) | (x + wide == mask.shape[1]) | (y + tall == mask.shape[0])
        large = area > np.where(at_edge, HAND_AT_EDGE, HAND_ANYWHERE) * die_px**2
        rim = mask > cv2.erode(mask, _SQUARE)
        rims, gained = labels[rim], edges[0][rim] - edges[1][rim]
        new, old = (np.bincount(rims, each > 4, count) for each in (gained, -gained))
        length = np.bincount(rims, minlength=count)
        outlined = large & (new > 1.2 * old + 0.07 * length)
        faint = new < 1.6 * old + 0.15 * length
        if large[1:].any():  # edges mislead where a smooth hand lies on a rough table
            here, before = _steps(labels, count, (picture, self._table))
            come, gone = here > 2 * before + STEP, before > 2 * here + STEP
            if hands is not None:
                # A lamp's pool of light has no edges but those of the dice in it.
                pool = (here < 1.5 * STEP) & (new < 0.45 * length)
                held = np.bincount(labels[hands.view(bool)], minlength=count) > 0
                come, gone = come | held, (gone | pool) & ~held
            outlined, faint = large & (outlined | come) & ~gone, faint & ~come
        patience = np.select(
            [~outlined, faint, at_edge],
            [SMALL_S, FAINT_S, ARM_S],
            OBJECT_S,
        )
        inside = mask.view(bool)
        owners = labels[inside]
        restless = np.bincount(owners, t - self.moved_at[inside] < patience[owners], count)
        stale = restless <= 0.03 * area
        kinds = (large + np.where(stale, 4, 2 * outlined)).astype(np.uint8)
        bits = np.zeros_like(mask)
        bits[inside] = kinds[owners]
        return bits & 1, (bits >> 1) & 1, bits >> 2


def _movers(moving: Array, foreign: Array, hand: Array, die_px: float) -> tuple[complex, ...]:
    count, labels, stats, centres = cv2.connectedComponentsWithStats(cv2.dilate(moving, _SQUARE))
    beside = cv2.dilate(hand, _SQUARE).view(bool)
    attached = np.bincount(labels[beside], minlength=count) > 0
    sides, area = stats[:, 2:4], stats[:, 4]
    fits = (sides.min(axis=1) > 0.6 * die_px) & (sides.max(axis=1) < 4.5 * die_px)
    # An edge of the table moves too when the camera trembles, but it has no body.
    body = np.bincount(labels[foreign.view(bool)], minlength=count)
    fits &= (area > 0.35 * die_px**2) & (body > 0.12 * die_px**2) & ~attached
    return tuple(complex(x, y) for x, y in centres[1:][fits[1:]])
