"""Tells dice that a moving camera swept into place from dice that rolled there.

It follows the picture's corners back through the last frames, which gives the camera's own motion.
A die that was where that motion puts it, all along, never moved on the table. On a bare table the
only corners are the dice's own, so it takes three dice to tell.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.tracking.arrival import ALIKE, Spot, likeness
from rolltray.vision.tracking.backdrop import Glimpse

MOST_CORNERS, LEAST_CORNERS = 80, 8
LEAST_AGREEING = 0.5  # of the corners, on one motion
LEAST_PLACES = 3  # a die's width apart, among those corners
LEAST_STILL, STILL_PX = 2, 0.2  # if that many places moved less than this, the camera stood still
LEAST_SHIFT = 0.2  # in dice's widths
LOOK_BACK_S = 0.5  # from when the die stopped
LEAST_THERE = 0.8  # of those frames


def _places(corners: Array, die_px: float) -> int:
    count = 0
    while len(corners):
        corners, count = corners[np.hypot(*(corners - corners[0]).T) > 1.2 * die_px], count + 1
    return count


def _step_back(later: Array, earlier: Array, die_px: float) -> Array | None:
    """The map from one grey frame to the one before, if most of the picture agrees on one."""
    corners = cv2.goodFeaturesToTrack(later, MOST_CORNERS, 0.01, max(3, die_px / 5))
    if corners is None or len(corners) < LEAST_CORNERS:
        return None
    corners = corners.reshape(-1, 2)
    before, _, _ = cv2.calcOpticalFlowPyrLK(later, earlier, corners, corners.copy())
    # A plain tray has few corners, and a rolling die's own would outvote them.
    if _places(corners[np.hypot(*(before - corners).T) < STILL_PX], die_px) >= LEAST_STILL:
        return np.eye(3)
    # No shear or stretch, with which one map could fit a die that moved and a table that did not.
    matrix, agreeing = cv2.estimateAffinePartial2D(corners, before, ransacReprojThreshold=1.5)
    if matrix is None or agreeing.mean() < LEAST_AGREEING:
        return None
    spread = _places(corners[agreeing.ravel() > 0], die_px) >= LEAST_PLACES
    return np.vstack([matrix, (0, 0, 1)]) if spread else None


def _way_back(frames: Sequence[Glimpse], die_px: float) -> Iterator[tuple[Glimpse, Array]]:
    """Each earlier frame, with the map from the last frame to it, for as long as one is found."""
    total, later = np.eye(3), cv2.cvtColor(frames[-1].thumbnail, cv2.COLOR_BGR2GRAY)
    for then in frames[-2::-1]:
        earlier = cv2.cvtColor(then.thumbnail, cv2.COLOR_BGR2GRAY)
        if (step := _step_back(later, earlier, die_px)) is None:
            return
        total, later = step @ total, earlier
        yield then, total[:2]


def swept_in(spots: Sequence[Spot], stopped_at: float, history: Sequence[Glimpse]) -> bool:
    """Whether the dice at these spots of the last frame only seemed to move, until `stopped_at`."""
    frames = [each for each in history if each.t > stopped_at - LOOK_BACK_S]
    if len(frames) < 3:
        return False
    now, die_px = frames[-1].thumbnail, max(spot.size for spot in spots)
    height, width = now.shape[:2]
    allowed = (1 - LEAST_THERE) * (len(frames) - 1)
    absences, followed, shift = np.zeros(len(spots)), 0, 0.0
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for then, matrix in _way_back(frames, die_px):
        steadied = cv2.warpAffine(
            then.thumbnail, matrix, (width, height), None, flags, cv2.BORDER_REPLICATE
        )
        for index, spot in enumerate(spots):
            x, y = matrix @ (spot.centre.real, spot.centre.imag, 1)
            shift = max(shift, abs(complex(x, y) - spot.centre))
            if min(x, y, width - x, height - y) > spot.size / 3:
                fit = likeness(steadied[spot.window(1.15, 3)], [now[spot.window(1.15)]])
                absences[index] += fit < ALIKE
        followed += 1
        if absences.max() > allowed:
            return False
    unfollowed = len(frames) - 1 - followed
    return bool(absences.max() + unfollowed <= allowed and shift > LEAST_SHIFT * die_px)
