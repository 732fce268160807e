"""Endless training examples for each network: an input, and the outputs that it should give.

A class of -1, or a weight of 0, means that the answer is not known.
"""

import itertools
import math
from collections.abc import Iterator

import cv2
import numpy as np

from rolltray.vision import geometry
from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout
from training.mistakes import shows_a_die
from training.pool import Pool, in_view
from training.render import sensor
from training.truth import Face, Picture, Thing

Example = tuple[Array, dict[str, Array | float]]

PATCH_PX = 128
CLOSE_UP_PX = {"d6": (26, 80), "d4": (70, 120)}  # of a small die, and of an ordinary one
FACE_SHARES = {"pips": 0.45, "top-read": 0.2, "bottom-read": 0.4}  # pips are easy; a d4 has three
UPRIGHT_PAST_DEG = 34  # from lower than this, only an upright camera tells the top from a side
BLURRED_AT = {"d6": 0.062, "d4": 0.03}  # the blur's sigma, as a share of the die's width
_ROUND = np.array(
    [(math.cos(step * math.pi / 6), math.sin(step * math.pi / 6)) for step in range(12)]
)


def _cells(side_px: int, stride: int) -> Array:
    centres = (np.arange(side_px // stride) + 0.5) * stride
    return np.stack(np.meshgrid(centres, centres), axis=-1)


_FINDER_CELLS = _cells(PATCH_PX, layout.FINDER_STRIDE)
_SHAPE_CELLS = _cells(layout.SHAPE_PX, layout.SHAPE_STRIDE)


def _any_view(rng: np.random.Generator, centre: Array, side: float, degrees: float) -> Array:
    """Now and then stretched, as by a careless resize."""
    view = geometry.square_view(np.zeros(2), side, degrees)
    stretch = math.exp(rng.normal(0, 0.2 if rng.random() < 0.22 else 0.03))
    view[:, :2] *= (stretch, 1 / stretch)
    view[:, 2] = centre - view[:, :2].sum(axis=1) / 2
    return view


def _any_roll(rng: np.random.Generator, picture: Picture, thing: Thing) -> float:
    upright = thing.tilt_deg > UPRIGHT_PAST_DEG or (picture.real and thing.kind == "d4")
    return rng.normal(0, 9) + (0 if upright or rng.random() < 0.3 else 90 * rng.integers(4))


def _box_in(view: Array, thing: Thing, side_px: int) -> tuple[Array, Array]:
    """The centre and size of a thing's box in a crop that is turned little or by quarters."""
    oval = thing.centre + _ROUND * (thing.box[2:] - thing.box[:2]) / 2
    points = geometry.to_view(view, oval) * side_px
    return points.mean(axis=0), np.ptp(points, axis=0)


def _any_blur(rng: np.random.Generator) -> float:
    """As a share of the die's width."""
    draw = rng.random()
    return rng.uniform(0, 0.012 if draw < 0.55 else 0.028 if draw < 0.92 else 0.1)


def _coarse(thing: Thing) -> bool:
    """Whether it can still be told for what it is when pixels have been dropped."""
    return thing.kind == "none" or (thing.kind, thing.style) == ("d6", "pips")


def _through_a_camera(
    rng: np.random.Generator, crop: Array, sigma_px: float, coarse: bool = False
) -> Array:
    crop = sensor.exposed(rng, sensor.recoloured(rng, crop))
    if coarse and sigma_px < 1 and rng.random() < 0.25:
        return sensor.aliased(rng, crop)
    return sensor.recorded(rng, sensor.blurred(rng, crop, sigma_px))


def _mirrored(rng: np.random.Generator, example: Example) -> Example:
    patch, targets = example
    flipped = {name: np.asarray(target)[:, ::-1] for name, target in targets.items()}
    flipped["boxes"] = flipped["boxes"] * (-1, 1, 1, 1)
    return patch[rng.permutation(3), :, ::-1], dict(flipped)


def finder(rng: np.random.Generator, pool: Pool) -> Iterator[Example]:
    """A patch costs more to cut than to learn from, so each comes again later, in a mirror. Only
    the finder can have that, since it reads no numerals.
    """
    patches = _patches(rng, pool)
    while True:
        fresh = list(itertools.islice(patches, 500))
        yield from fresh
        yield from (_mirrored(rng, each) for each in fresh)


def _patches(rng: np.random.Generator, pool: Pool) -> Iterator[Example]:
    while True:
        picture, anchor = pool.draw(rng, real=0.14, mistakes=0.3)
        height, width = picture.image.shape[:2]
        die_px = math.exp(rng.uniform(2.5, 4) if rng.random() < 0.86 else rng.uniform(4, 5.2))
        side = min(anchor.size / die_px * PATCH_PX, 1.35 * max(height, width))
        centre = anchor.centre + rng.uniform(-0.45, 0.45, 2) * side
        if rng.random() < 0.15:
            centre = rng.random(2) * (width, height)
        slack = np.abs(np.array([width, height]) - side) / 2 + 0.1 * side
        middle = np.array([width, height]) / 2
        centre = np.clip(centre, middle - slack, middle + slack)
        view = _any_view(rng, centre, side, 90 * int(rng.integers(4)) * (rng.random() < 0.4))
        patch = geometry.cut(picture.image, view, PATCH_PX)
        patch = _through_a_camera(rng, patch, rng.uniform(0, 0.04) * min(die_px, 40))
        frame = np.sort(geometry.to_view(view, np.array([(0, 0), (width, height)])), axis=0)
        (left, top), (right, bottom) = (frame * PATCH_PX).clip(0, PATCH_PX).round().astype(int)
        inside = patch[top:bottom, left:right]
        if not inside.size:
            continue
        gain = geometry.brightness_gain(inside) * math.exp(rng.normal(0, 0.15))
        padded = np.zeros((3, PATCH_PX, PATCH_PX), np.float32)
        padded[:, top:bottom, left:right] = inside.transpose(2, 0, 1) * np.float32(gain) - 1
        yield padded, _finder_targets(picture, view)


def _finder_targets(picture: Picture, view: Array) -> dict[str, Array | float]:
    heat, known = np.zeros(_FINDER_CELLS.shape[:2]), np.ones(_FINDER_CELLS.shape[:2])
    boxes, box_weight = np.zeros((*heat.shape, 4)), np.zeros_like(heat)
    middle, reach = geometry.to_picture(view, np.array([0.5, 0.5])), np.abs(view[:, :2]).max() / 2
    for die in picture.dice:
        if max(abs(die.centre - middle)) > reach + die.size / 2:
            continue
        centre, size = _box_in(view, die, PATCH_PX)
        offsets = centre - _FINDER_CELLS
        bump = np.exp(-0.5 * np.square(offsets / np.maximum(size * 0.15, 3.6)).sum(axis=-1))
        in_patch = max(abs(centre - PATCH_PX / 2)) < PATCH_PX / 2
        if max(size) > 1.5 * layout.FINDER_LARGEST_PX:
            continue  # a smaller copy of the frame finds it, and no part of it is a die
        if not (
            in_patch and in_view(picture, die) and 10 < max(size) < 1.15 * layout.FINDER_LARGEST_PX
        ):
            known[bump > 0.05] = 0
            continue
        bump /= bump.max()
        mine = bump > np.maximum(heat, 0.1)
        boxes[mine, :2] = offsets[mine] / layout.FINDER_STRIDE
        boxes[mine, 2:] = np.log(size / layout.FINDER_UNIT_PX)
        box_weight[mine] = bump[mine] / bump.sum() * (0.1 if die.loose else 1)
        heat = np.maximum(heat, bump)
    return {"heat": heat, "known": known, "boxes": boxes, "box_weight": box_weight}


def _framed_closely(rng: np.random.Generator, image: Array, thing: Thing, view: Array) -> Array:
    """The crop, had the picture ended near the die or just inside it."""
    reach = rng.uniform(-0.12, 0.25, 4) * thing.size * (-1, -1, 1, 1)
    left, top, right, bottom = np.maximum(thing.box + reach, 0).astype(int)
    part = image[top : bottom + 2, left : right + 2]
    return geometry.cut(part, view - [[0, 0, left], [0, 0, top]], layout.SHAPE_PX)


def _stray_box(rng: np.random.Generator, near: Thing) -> Thing:
    """Perhaps a shadow, a gap between dice, a part of one, or a crowd."""
    centre = near.centre + rng.normal(0, 0.55, 2) * near.size
    half = near.size * math.exp(rng.normal(-0.15, 0.5)) / 2
    return Thing("none", None, "stray", np.concatenate([centre - half, centre + half]))


def shape(rng: np.random.Generator, pool: Pool) -> Iterator[Example]:
    while True:
        picture, thing = pool.draw(rng, real=0.13, mistakes=0.14)
        if pool.accidents and rng.random() < 0.045:
            picture, thing = pool.accidents[rng.integers(len(pool.accidents))]
        if thing.kind != "none" and not picture.real and thing.size < 50 and rng.random() < 0.6:
            continue
        if rng.random() < 0.06:
            thing = _stray_box(rng, thing)
        size = min(thing.size, 170) if thing.kind == "none" and not picture.real else thing.size
        size *= math.exp(rng.normal(-0.1 * thing.loose, 0.2 if rng.random() < 0.2 else 0.1))
        centre = thing.centre + rng.normal(0, 0.058, 2) * size
        if thing.kind == "none" and (
            shows_a_die(picture, centre, size) or not in_view(picture, thing)
        ):
            continue
        view = _any_view(rng, centre, size * layout.SHAPE_MARGIN, _any_roll(rng, picture, thing))
        if thing.kind != "none" and rng.random() < 0.07:
            crop = _framed_closely(rng, picture.image, thing, view)
        else:
            side_px = int(rng.integers(26, 56)) if rng.random() < 0.2 else layout.SHAPE_PX
            crop = geometry.cut(picture.image, view, side_px)
        crop = _through_a_camera(rng, crop, _any_blur(rng) * 0.65 * len(crop), _coarse(thing))
        crop = cv2.resize(crop, (layout.SHAPE_PX, layout.SHAPE_PX))
        yield (
            geometry.standardised([crop])[0],
            _shape_targets(thing, view) | _face_maps(thing, view),
        )


def _shape_targets(thing: Thing, view: Array) -> dict[str, Array | float]:
    centre, size = _box_in(view, thing, layout.SHAPE_PX)
    offset = (centre - layout.SHAPE_PX / 2) / layout.SHAPE_UNIT_PX
    shown = max((face.visible for face in thing.faces), default=1.0)
    hidden = shown < 0.75 or thing.visible < 0.45
    plain_to_see = shown > 0.9 and thing.visible > 0.6
    is_die, readable = thing.kind != "none", thing.kind in ("d6", "d4")
    return {
        "kind": layout.KINDS.index(thing.kind),
        "faults": np.array([thing.fault == "cocked", thing.fault == "stacked", hidden]),
        "fault_weight": np.array([readable, is_die, is_die and (hidden or plain_to_see)]),
        "box": np.concatenate([offset, np.log(size * layout.SHAPE_MARGIN / layout.SHAPE_PX)]),
        "box_weight": is_die and not thing.loose,
        "glance": thing.value - 1 if thing.kind == "d6" and thing.value and not hidden else -1,
    }


def _face_maps(thing: Thing, view: Array) -> dict[str, Array | float]:
    heat = np.zeros((*_SHAPE_CELLS.shape[:2], 2))
    codes = np.zeros((*_SHAPE_CELLS.shape[:2], 7))
    channel = layout.D6_HEAT if thing.kind == "d6" else layout.D4_HEAT
    for face in thing.faces:
        corners = geometry.to_view(view, face.corners) * layout.SHAPE_PX
        centre = corners.mean(axis=0)
        spread = (corners - centre).T @ (corners - centre) * 0.028 + 3 * np.eye(2)
        offsets = centre - _SHAPE_CELLS
        bump = np.exp(-0.5 * (offsets @ np.linalg.inv(spread) * offsets).sum(axis=-1))
        bump *= min(1.0, face.facing * 4)
        mine = bump > heat[..., channel]
        heat[mine, channel] = bump[mine]
        if thing.kind == "d6":
            codes[mine, :2] = offsets[mine] / layout.SHAPE_UNIT_PX
            codes[mine, 2:] = geometry.encode_square(corners)
        else:
            codes[mine, :6] = (corners - _SHAPE_CELLS[mine][:, None]).reshape(
                -1, 6
            ) / layout.SHAPE_UNIT_PX
    return {
        "heat": heat,
        "codes": codes,
        "heat_weight": bool(thing.faces) and (0.3 if thing.fault == "cocked" else 1),
    }


def _face_targets(
    kind: str, value: int, others: tuple[int, int], blur: float
) -> dict[str, Array | float]:
    limit = BLURRED_AT[kind]
    legible = blur < 1.15 * limit  # a value that nobody could read teaches only noise
    shown = value if legible else -1
    return {
        "d6": shown if kind == "d6" else 0,
        "d4": shown if kind == "d4" else 0,
        "left": others[0] if legible and others[0] else -1,
        "right": others[1] if legible and others[1] else -1,
        "blurred": blur > limit,
        "blur_weight": value > 0 and not 0.75 * limit < blur < 1.15 * limit,
    }


def _misplaced(rng: np.random.Generator, corners: Array) -> Array:
    """Corners so far out that no value should be read from them."""
    centre = corners.mean(axis=0)
    if len(corners) == 3 and rng.random() < 0.5:
        between: Array = centre - (corners - centre) * rng.uniform(0.5, 1)
        return between
    step, share = rng.integers(len(corners)), rng.uniform(0.42, 0.8)
    shifted: Array = corners + (corners[step] - corners[step - 1]) * share * rng.choice([-1, 1])
    return shifted


def face(rng: np.random.Generator, pool: Pool) -> Iterator[Example]:
    while True:
        picture, thing = pool.draw(rng, real=0.06, mistakes=0.05)
        if not picture.real and rng.random() > FACE_SHARES.get(thing.style, 1):
            continue
        kind, value, faces = thing.kind, thing.value or 0, thing.faces
        if kind in ("other", "none") and rng.random() < 0.2:
            kind = "d6" if rng.random() < 0.5 else "d4"
            ring = np.roll(_ROUND[::-1], rng.integers(12), axis=0)[:: 3 if kind == "d6" else 4]
            faces = (Face(thing.centre + ring * thing.size * 0.48),)
        if not faces or (not picture.real and thing.size < (66 if kind == "d4" else 28)):
            continue
        # The camera's faults come before the face is straightened, as they do in life.
        small, ordinary = CLOSE_UP_PX[kind]
        side_px = round(small * (ordinary / small) ** min(1, rng.uniform(0, 3.3)))
        view = _any_view(rng, thing.centre, thing.size * 1.2, rng.uniform(0, 360))
        blur = _any_blur(rng) * (1.1 if kind == "d6" else 0.55) * (0.6 if picture.real else 1)
        close_up = _through_a_camera(
            rng, geometry.cut(picture.image, view, side_px), blur * side_px / 1.2, _coarse(thing)
        )
        for seen in faces:
            outside = np.abs(seen.corners / picture.image.shape[1::-1] - 0.5).max() > 0.52
            if (
                seen.facing < rng.uniform(0.15, 0.35)
                or outside
                or (seen.visible < 0.85 and (kind == "d4" or seen.visible > 0.65))
            ):
                continue
            numbers = np.array([value if seen.visible > 0.65 else 0, *seen.others])
            corners = geometry.to_view(view, seen.corners) * side_px
            if kind == "d6" or (all(seen.others) and rng.random() < 0.3):
                step = int(rng.integers(len(corners)))
                corners = np.roll(corners, step, axis=0)
                numbers = np.roll(numbers, step) if kind == "d4" else numbers
            if rng.random() < 0.04:
                corners, numbers = _misplaced(rng, corners), numbers * 0
            error = side_px * rng.uniform(0.005, 0.04 if kind == "d6" else 0.026)
            centre = corners.mean(axis=0)
            spin = rng.normal(0, 0.25 if kind == "d6" and rng.random() < 0.2 else 0.04)
            warp = (
                np.array([[1, -spin], [spin, 1]])
                / math.hypot(1, spin)
                * math.exp(rng.normal(0, 0.06))
            )
            if thing.style == "numeral" and rng.random() < 0.5:
                warp *= rng.uniform(0.75, 1)  # some numerals nearly fill their face
            corners = (corners - centre) @ warp + centre + rng.normal(0, error, corners.shape)
            crop = geometry.cut(close_up, geometry.face_view(corners), layout.FACE_PX)
            if rng.random() < 0.18:
                crop = sensor.marbled(rng, crop)
            if rng.random() < 0.08:
                crop = cv2.bitwise_not(crop)
            yield (
                geometry.standardised([crop])[0],
                _face_targets(kind, numbers[0], tuple(numbers[1:]), blur),
            )


SOURCES = {"finder": finder, "shape": shape, "face": face}
