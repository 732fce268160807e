"""The start of a video in which dice are already tumbling.

The first frame is taken for the bare table. If a camera is still shaking or focusing then, much of
every later frame seems to be a hand, and dice that stop there seem to be held. So these dice are
judged by their own looks, with no backdrop.
"""

from collections.abc import Callable, Sequence
from itertools import compress

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.tracking.arrival import RIGID, Spot, likeness
from rolltray.vision.tracking.backdrop import Glimpse

FIRST_S = 0.2  # in which they must be seen away from their places
CALM_S = 0.15
MOST_STIR = 1.0  # in the areas of dice, which may still rock in their places
LONGEST_S = 2.5
LEAST_TURNED = 3  # frames
MOST_COMPARED = 12
LEAST_SLACK = np.array([40, 6, 6])  # in Y, Cr and Cb: a die that tumbles is lit in many ways
LEAST_PATCH = 0.1  # of a die's area


class Opening:
    def __init__(self, t: float) -> None:
        self._began_at = self._stirred_at = t
        self._frames: list[Glimpse] = []
        self._is_over = False

    def ends_with(self, now: Glimpse, stir: float) -> bool:
        """Whether what moved from the start has just come to rest. `stir` is in dice's areas."""
        self._is_over |= now.t - self._began_at > LONGEST_S
        if self._is_over:
            self._frames.clear()
            return False
        self._frames.append(now)
        if now.movers or stir > MOST_STIR:
            self._stirred_at = now.t
        self._is_over = now.t - self._stirred_at > CALM_S
        return self._is_over and self._stirred_at > self._began_at

    def tumbled(self, spots: Sequence[Spot]) -> list[bool]:
        """Which dice of the frame that it `ends_with` were rolling. One must be seen to turn."""
        came = list(map(self._came_to, spots))
        return came if any(map(self._turned_over, compress(spots, came))) else [False] * len(came)

    def _came_to(self, spot: Spot) -> bool:
        """Whether nothing of its colour was in its place at first."""
        coloured = _colour_of(spot, self._frames[-1])
        first = [each for each in self._frames if each.t - self._began_at < FIRST_S]
        return min(spot.share(coloured(each)) for each in first) < LEAST_PATCH

    def _turned_over(self, spot: Spot) -> bool:
        """A die on a palm, or under a moving camera, looks the same wherever it was."""
        *frames, now = self._frames
        coloured, look = _colour_of(spot, now), now.thumbnail[spot.window(0.7)]
        usual = cv2.dilate(coloured(now), np.ones((3, 3), np.uint8), iterations=3)
        away = [
            each
            for each in frames[:: 1 + len(frames) // MOST_COMPARED]
            if np.count_nonzero(coloured(each) > usual) > LEAST_PATCH * spot.size**2
        ]
        if not away or away[0].t - self._began_at > FIRST_S:
            return False
        turned = sum(likeness(each.thumbnail, [look]) < RIGID for each in away)
        return turned >= max(LEAST_TURNED, len(away) / 2)


def _colour_of(spot: Spot, now: Glimpse) -> Callable[[Glimpse], Array]:
    """For any frame, a mask of what has about the colour of the die at this spot."""
    span = (max(1, round(spot.size / 4)),) * 2

    def soft(frame: Glimpse) -> Array:
        return cv2.cvtColor(cv2.blur(frame.thumbnail, span), cv2.COLOR_BGR2YCrCb)

    own, around = (np.array(cv2.mean(soft(now)[spot.window(each)])[:3]) for each in (0.6, 3))
    slack = np.maximum(LEAST_SLACK, 0.6 * np.abs(own - around))
    return lambda frame: cv2.inRange(soft(frame), own - slack, own + slack)
