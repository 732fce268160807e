"""Records for the finder: a patch of a reduced frame, and where the dice are in it."""

import math

import numpy as np

from rolltray.vision import geometry
from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout
from training.examples.records import Format, Record
from training.examples.views import any_view, box_in, through_a_camera
from training.truth import Picture, Thing

PATCH_PX = 128
_STEPS = (np.arange(PATCH_PX // layout.FINDER_STRIDE) + 0.5) * layout.FINDER_STRIDE
_CELLS = np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1)
_MAP = _CELLS.shape[:2]
PATCH = Format(
    PATCH_PX,
    {
        "frame": (4,),  # the part of the patch that the picture fills
        "heat": _MAP,
        "known": _MAP,
        "boxes": (*_MAP, 4),
        "box_weight": _MAP,
    },
)


def patch(rng: np.random.Generator, picture: Picture, anchor: Thing) -> Record | None:
    """A patch that has the anchor in it, as a rule, at a size that the finder should know."""
    bounds = np.array([(0, 0), picture.image.shape[1::-1]], float)
    if anchor.kind != "none" and rng.random() < 0.08:  # a picture that one die nearly fills
        reach = rng.uniform(0, rng.choice([0.15, 0.8]), 4) * anchor.size * (-1, -1, 1, 1)
        bounds = (anchor.box + reach).reshape(2, 2).clip(0, bounds[1])
    extent, middle = bounds[1] - bounds[0], bounds.mean(axis=0)
    die_px = math.exp(rng.uniform(2.5, 4) if rng.random() < 0.86 else rng.uniform(4, 5.2))
    side = min(anchor.size / die_px * PATCH_PX, 1.5 * max(picture.image.shape))
    centre = anchor.centre + rng.uniform(-0.45, 0.45, 2) * side
    if rng.random() < 0.15:
        centre = bounds[0] + rng.random(2) * extent
    slack = np.abs(extent - side) / 2 + 0.1 * side
    centre = np.clip(centre, middle - slack, middle + slack)
    view = any_view(rng, centre, side, 90 * int(rng.integers(4)) * (rng.random() < 0.4))
    frame = (np.sort(geometry.to_view(view, bounds), axis=0) * PATCH_PX).clip(0, PATCH_PX).round()
    if min(frame[1] - frame[0]) < 8:
        return None
    image = geometry.cut(picture.image, view, PATCH_PX)
    image = through_a_camera(rng, image, rng.uniform(0, 0.035) * min(die_px, 40))
    return image, PATCH.packed(_targets(picture, view, frame) | {"frame": frame})


def _targets(picture: Picture, view: Array, frame: Array) -> dict[str, Array]:
    heat, known = np.zeros(_MAP), np.ones(_MAP)
    boxes, box_weight = np.zeros((*_MAP, 4)), np.zeros(_MAP)
    for die in picture.dice:
        centre, size = (each * PATCH_PX for each in box_in(view, die))
        if (centre + size / 2 < frame[0]).any() or (centre - size / 2 > frame[1]).any():
            continue
        if max(size) > 1.5 * layout.FINDER_LARGEST_PX:
            continue  # a smaller copy of the frame finds it, and no part of it is a die
        offsets = centre - _CELLS
        bump = np.exp(-0.5 * np.square(offsets / np.maximum(size * 0.15, 3.6)).sum(axis=-1))
        in_frame = (frame[0] < centre).all() and (centre < frame[1]).all()
        findable = 10 < max(size) < 1.15 * layout.FINDER_LARGEST_PX
        if not (in_frame and findable and picture.in_view(die)):
            known[bump > 0.05] = 0
            continue
        bump /= bump.max()
        mine = bump > np.maximum(heat, 0.1)
        boxes[mine, :2] = offsets[mine] / layout.FINDER_STRIDE
        boxes[mine, 2:] = np.log(size / layout.FINDER_UNIT_PX)
        box_weight[mine] = bump[mine] / bump.sum() * (0.1 if die.loose else 1)
        heat = np.maximum(heat, bump)
    return {"heat": heat, "known": known, "boxes": boxes, "box_weight": box_weight}
