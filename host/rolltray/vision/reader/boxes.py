"""How much boxes overlap. A box is an array of x0, y0, x1, y1.

*Agreement* is the shared area over the union, and *nesting* is the same over the smaller box.
"""

import numpy as np

from rolltray.vision.geometry import Array

SAME_DIE = 0.55  # the agreement past which two boxes are of one die


def overlap_of(one: Array, other: Array) -> tuple[float, float]:
    """Agreement and nesting. For a handful of boxes, plain floats are quicker than NumPy."""
    (x0, y0, x1, y1), (left, top, right, bottom) = one.tolist(), other.tolist()
    if x1 <= left or right <= x0 or y1 <= top or bottom <= y0:
        return 0.0, 0.0
    shared = (min(x1, right) - max(x0, left)) * (min(y1, bottom) - max(y0, top))
    areas = (x1 - x0) * (y1 - y0), (right - left) * (bottom - top)
    return shared / (sum(areas) - shared), shared / min(areas)


def overlaps(box: Array, others: Array) -> tuple[Array, Array]:
    """Agreement and nesting with each row of `others`."""
    low, high = others[:, :2], others[:, 2:]
    sides, spans = np.maximum(np.minimum(box[2:], high) - np.maximum(box[:2], low), 0), high - low
    shared, areas = sides[:, 0] * sides[:, 1], spans[:, 0] * spans[:, 1]
    area = (box[2] - box[0]) * (box[3] - box[1])
    return shared / (area + areas - shared), shared / np.minimum(area, areas)
