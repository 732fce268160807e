"""The camera's lamp: a gooseneck that is tied to the mast, with its head left of the webcam.

A glossy face mirrors a lamp into the lens when its normal lies halfway between the two. With the
lamp beside the lens, that halfway line is too slanted for a top face and too steep for a d4's side.
"""

import math
from itertools import pairwise, product

import numpy as np
from manifold3d import Manifold

from hardware.model import arm, bought, optics
from hardware.model.design import Design
from hardware.model.shapes import around, box, union
from hardware.model.tray import MAST_X
from rolltray.vision.geometry import Array

BESIDE = 72.0  # from the lens to the head's centre
AHEAD = 5.0  # of the lens, so that none of its light falls straight on the glass
READ_FACES_DEG = (0, math.degrees(math.acos(1 / 3)))  # from level: a top face, and a d4's side


def head(design: Design) -> Manifold:
    wide, deep, tall = bought.LAMP_HEAD
    front = arm.SCREW_Y - design.webcam.socket_setback - AHEAD
    level = arm.PLATE[1] + design.webcam.lens_height
    return arm.aimed(design, box(around(-BESIDE, wide), (front, front + deep), around(level, tall)))


def face(design: Design) -> Array:
    """The centre of the face that shines, then its corners."""
    view, (wide, _, tall) = optics.camera(design), bought.LAMP_HEAD
    corners = product(around(BESIDE, wide), around(0, tall), [AHEAD])
    return np.asarray(view.eye + np.array([(BESIDE, 0, AHEAD), *corners]) @ view.axes)


def neck_path(design: Design) -> Array:
    """Up the mast's left side, past both its ties, then in a curve to the head's lower edge."""
    x = MAST_X[0] - bought.LAMP_NECK / 2
    (y, upper), (_, lower), _ = arm.tie_places(design)
    (_, down, forward), (_, deep, tall) = optics.camera(design).axes, bought.LAMP_HEAD
    end = face(design)[0] - forward * deep / 2 + down * tall / 2
    controls = np.array([(x, y, upper + 5), (x, y, upper + 30), end + down * 30, end])
    t = np.linspace(0, 1, 9)[:, None]
    curve = np.hstack([math.comb(3, n) * t**n * (1 - t) ** (3 - n) for n in range(4)]) @ controls
    return np.vstack([(x, y, lower - 15), curve])


def lamp(design: Design) -> Manifold:
    ball = Manifold.sphere(bought.LAMP_NECK / 2, 12)
    lengths = pairwise(ball.translate(tuple(point)) for point in neck_path(design))
    return union([head(design), *(Manifold.batch_hull(list(ends)) for ends in lengths)])


def glare_margin_deg(design: Design, lights: Array) -> float:
    """How far a face that is read must tip, anywhere on the floor, to mirror any of `lights`."""
    corners = optics.dice_corners(design)
    ranges = np.linspace(corners.min(axis=0), corners.max(axis=0), 15).T
    dice = np.array(list(product(*ranges)))[:, None]
    ways = optics.camera(design).eye - dice, lights - dice
    to_lens, to_light = (way / np.linalg.norm(way, axis=-1, keepdims=True) for way in ways)
    halfway = to_lens + to_light
    slant = np.degrees(np.arccos(halfway[..., 2] / np.linalg.norm(halfway, axis=-1)))
    return float(min(np.abs(slant - degrees).min() for degrees in READ_FACES_DEG))
