"""Cutting a thing out of a picture as some camera might have seen it."""

import math

import numpy as np

from rolltray.vision import geometry
from rolltray.vision.geometry import Array
from training.render import sensor
from training.truth import Thing

_ROUND = np.column_stack([geometry.roots(12).real, geometry.roots(12).imag])


def any_view(rng: np.random.Generator, centre: Array, side: float, degrees: float) -> Array:
    """Now and then stretched, as by a careless resize."""
    view = geometry.square_view(np.zeros(2), side, degrees)
    stretch = math.exp(rng.normal(0, 0.2 if rng.random() < 0.2 else 0.02))
    view[:, :2] *= (stretch, 1 / stretch)
    view[:, 2] = centre - view[:, :2].sum(axis=1) / 2
    return view


def box_in(view: Array, thing: Thing) -> tuple[Array, Array]:
    """The centre and size of a thing's box in a view that is turned little or by quarters."""
    points = geometry.to_view(view, thing.centre + _ROUND * (thing.box[2:] - thing.box[:2]) / 2)
    return points.mean(axis=0), np.ptp(points, axis=0)


def through_a_camera(
    rng: np.random.Generator, crop: Array, sigma_px: float, coarse: bool = False
) -> Array:
    """A `coarse` thing can be told for what it is even when pixels have been dropped."""
    crop = sensor.exposed(rng, crop)
    if coarse and sigma_px < 1 and rng.random() < 0.25:
        return sensor.aliased(rng, crop)
    return sensor.recorded(rng, sensor.blurred(rng, crop, sigma_px))
