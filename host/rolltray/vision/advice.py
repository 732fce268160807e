"""Whether the dice in a picture are large, sharp and bright enough, and what to move if not."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.reading import Die
from rolltray.vision.throw import width

LEAST_PX = {"d6": 48, "d4": 80}
CROP_PX = 64
LEAST_SHARPNESS = 1.45
LEAST_LEVEL = 70  # of 255, in a die's lightest parts: its marks or its body
MOST_BURNT = 0.6  # the share of a die that is pure white
TOO_DARK = "The picture is too dark."


@dataclass(frozen=True)
class Finding:
    topic: str
    fine: bool
    text: str
    advice: str | None = None
    """What to move. None when it is fine."""


def finding(topic: str, fine: bool, text: str, advice: str) -> Finding:
    return Finding(topic, fine, text, None if fine else advice)


def advise(image: Array, dice: Sequence[Die]) -> list[Finding]:
    dice = [die for die in dice if die.result]
    crops = [_crop(image, die) for die in dice]
    if not dice:
        way = "Put some of your dice in the tray, and aim the camera at them."
        return [Finding("dice", False, "No dice are in view.", way), _light([image[::8, ::8]])]
    sharp = statistics.median(map(sharpness, crops)) >= LEAST_SHARPNESS
    refocus = "Move the camera back until it can focus, wipe its lens, and keep it from shaking."
    reasons = [die.reason for die in dice if die.reason]
    read = f"{len(dice) - len(reasons)} of {len(dice)} dice can be read surely."
    return [
        *(_size(kind, dice) for kind in LEAST_PX if any(die.kind == kind for die in dice)),
        finding("focus", sharp, f"The dice are {'sharp' if sharp else 'blurred'}.", refocus),
        _light(crops),
        finding("reading", not reasons, read, f"One is {reasons[0]}." if reasons else ""),
    ]


def sharpness(crop: Array) -> float:
    """How much steeper a die's edges are than after a little blur. A blurred die gives near 1."""
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = (cv2.GaussianBlur(grey, (0, 0), sigma) for sigma in (0.6, 2.0))
    slopes = (np.percentile(np.hypot(*np.gradient(each)), 97) for each in (fine, coarse))
    return float(next(slopes) / (next(slopes) + 0.01))


def _crop(image: Array, die: Die) -> Array:
    x0, y0, x1, y1 = die.box
    x0, y0 = min(x0, image.shape[1] - 1), min(y0, image.shape[0] - 1)
    part = image[y0 : max(y1, y0 + 1), x0 : max(x1, x0 + 1)]
    side = min(CROP_PX, max(8, width(die)))
    return cv2.resize(part, (side, side), interpolation=cv2.INTER_AREA)


def _size(kind: str, dice: Sequence[Die]) -> Finding:
    px, least = min(width(die) for die in dice if die.kind == kind), LEAST_PX[kind]
    text = f"A {kind} is {px} pixels wide, and should be at least {least}."
    way = f"Bring the camera in to {max(10, 100 * px // least // 10 * 10)}% of its distance."
    return finding("size", px >= least, text, way)


def _light(crops: Sequence[Array]) -> Finding:
    if max(np.mean(crop.min(axis=2) > 250) for crop in crops) > MOST_BURNT:
        way = "Turn the lamp aside, or throw on something paler so that the camera dims."
        return Finding("light", False, "Glare washes the picture out.", way)
    bright = statistics.median(np.percentile(c.max(axis=2), 97) for c in crops) >= LEAST_LEVEL
    text = "There is enough light." if bright else TOO_DARK
    return finding("light", bool(bright), text, "Put a lamp beside the camera, facing the tray.")
