"""Whether a hand or its shadow has kept part of a throw from view."""

from collections.abc import Sequence

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.tracking.arrival import Spot
from rolltray.vision.tracking.backdrop import Glimpse

# In dice's widths: the least cover, and its greatest distance from a die or from a die's path.
LEAST_WIDTH, BESIDE_A_DIE, BESIDE_A_PATH = 0.8, 3.0, 2.0
ROLLING_S = 1.2


def could_hide_a_die(dice: Sequence[Spot], stopped_at: float, history: Sequence[Glimpse]) -> bool:
    """Whether a place near the throw has been covered ever since its last die stopped."""
    unseen: Array = history[-1].hand | history[-1].shade
    for then in history:
        if then.t >= stopped_at:
            unseen = unseen & (then.hand | then.shade)
    if not unseen.any():
        return False
    size = min(die.size for die in dice)
    near = np.zeros_like(unseen)
    for die in dice:
        near[die.window(2 * BESIDE_A_DIE)] = 1
    for then in history:
        for mover in then.movers if stopped_at - ROLLING_S < then.t else ():
            near[Spot(mover, size).window(2 * BESIDE_A_PATH)] = 1
    depth = cv2.distanceTransform(unseen, cv2.DIST_L2, 3)
    return bool(2 * depth[near > 0].max(initial=0) > LEAST_WIDTH * size)
