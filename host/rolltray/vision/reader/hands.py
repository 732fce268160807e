"""Finds a hand in a single picture, where it could be hiding a die.

The floor that dice lie on is convex, be it a tray's or the whole table. A hand comes in from the
picture's edge and takes a bite out of it. A wooden rim has the same colour, but takes no bite.
"""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from rolltray.vision.geometry import Array

SAMPLES_A_DIE, MOST_SAMPLES = 5, 128  # across a die's width, and along the picture
# Tints are logs of red over green, and of green over blue, so that shade does not change them.
PALEST_SKIN, USUAL_SKIN, DEEPEST_SKIN = (0.08, -0.06), (0.3, 0.2), (0.8, 0.6)
SAME_TINT = 0.13
LEAST_STEP = 0.2  # of red over green, across its outline
LEAST_WIDTH = 0.7  # of the bite, in dice's widths
_LOGS = np.log(np.arange(256, dtype=np.float32) + 10)
_TINTS = np.array([[0, -1, 1], [-1, 1, 0]], np.float32)
_SQUARE = np.ones((3, 3), np.uint8)


def _reduced(image: Array, step: float) -> Array:
    width, height = (max(1, round(length / step)) for length in image.shape[1::-1])
    sampled = cv2.resize(image, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(sampled, (width, height), interpolation=cv2.INTER_AREA)


def _covered(boxes: Array, shape: tuple[int, ...]) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for x0, y0, x1, y1 in np.maximum(boxes, 0).round().astype(int).tolist():
        mask[y0:y1, x0:x1] = 1
    return mask


def _joined_to(mask: Array, seeds: Array) -> Array:
    """The regions of a mask that hold any of the seeds."""
    count, regions = cv2.connectedComponents(mask, connectivity=4)
    kept = np.bincount(regions[seeds > 0], minlength=count) > 0
    kept[0] = False
    joined: Array = kept.view(np.uint8).take(np.asarray(regions, np.intp))
    return joined


def _has_an_outline(tints: Array, bite: Array, floor: Array) -> bool:
    """A warm lamp's light, or its shadow, may tint a floor like skin, but only by degrees."""
    inside = bite & cv2.dilate(floor, _SQUARE, iterations=3)
    outside = floor & cv2.dilate(bite, _SQUARE, iterations=3)
    if not inside.any():
        return False
    redder, _ = np.median(tints[inside > 0], axis=0) - np.median(tints[outside > 0], axis=0)
    return bool(abs(redder) > LEAST_STEP)


def hiding_places(image: Array, dice: Sequence[Array]) -> list[Array]:
    """The box of the widest part of a hand, given the boxes of the dice that were seen."""
    if not dice:
        return []
    die_px = statistics.median(max(box[2:] - box[:2]) for box in dice)
    step = max(1, die_px / SAMPLES_A_DIE, max(image.shape) / MOST_SAMPLES)
    tints = cv2.transform(cv2.LUT(_reduced(image, step), _LOGS), _TINTS)
    skin: Array = cv2.inRange(tints, PALEST_SKIN, DEEPEST_SKIN)
    on_dice = _covered(np.array(dice) / step, skin.shape)
    beside = cv2.dilate(on_dice, _SQUARE, iterations=3) - on_dice
    if not (skin.any() and beside.any()):
        return []
    usual = np.median(tints[beside > 0], axis=0).astype(float)
    # A strong colour changes most with the light, and has the most room before it is skin's.
    slack = max(SAME_TINT, 0.6 * np.abs(usual - USUAL_SKIN).max() - 0.1)
    like_floor: Array = cv2.inRange(tints, usual - slack, usual + slack)
    floor = _joined_to(cv2.morphologyEx(like_floor, cv2.MORPH_OPEN, _SQUARE), beside)
    if not floor.any():
        return []
    edge = np.ones_like(skin)
    edge[1:-1, 1:-1] = 0
    unlike: Array = skin & ~like_floor
    hand = _joined_to(cv2.morphologyEx(unlike, cv2.MORPH_OPEN, _SQUARE), edge)
    hull: Array = cv2.fillConvexPoly(
        np.zeros_like(floor), cv2.convexHull(cv2.findNonZero(floor)), 1
    )
    bite: Array = hand & hull & ~on_dice & ~edge
    depth = cv2.distanceTransform(bite, cv2.DIST_L2, 3)
    _, deepest, _, (x, y) = cv2.minMaxLoc(depth)
    if (2 * deepest - 1) * step < LEAST_WIDTH * die_px:
        return []
    if not _has_an_outline(tints, _joined_to(bite, depth == deepest), floor & ~on_dice):
        return []
    return [(np.array([x, y, x, y]) + 0.5 + deepest * np.array([-1, -1, 1, 1])) * step]
