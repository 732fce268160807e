"""Records for the shape and face networks: one thing from close by, and all of its faces.

Places are shares of the close-up's width, from its middle. A face is its centre and its *axes*:
the matrix that takes `geometry.roots` to its corners. A class of -1 is not known.
"""

import math
from functools import cache
from typing import Any

import cv2
import numpy as np

from rolltray.vision import geometry
from rolltray.vision.die_shapes import NUMERALS, OTHER_SHAPES, SHAPES, SYMBOL, DieShape
from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout
from training.examples.records import Format, Record
from training.examples.views import any_view, box_in, through_a_camera
from training.truth import Face, Picture, Thing

SIDE_PX = 144
MARGIN = 1.65  # the close-up's width, in widths of the thing
MOST_FACES = 10
READINGS = ("d6", "d4", "left", "right", "numeral")
CLOSE_UP = Format(
    SIDE_PX,
    {
        **dict.fromkeys(("shape_share", "face_share"), ()),  # how often each network draws it
        **dict.fromkeys(("kind", "other_shape", "glance", "glare", "glare_weight"), ()),
        **dict.fromkeys(("box_weight", "top_weight", "heat_weight", "blurred", "blur_weight"), ()),
        **dict.fromkeys(("corner_count", "pointed", "normals_known"), ()),
        **dict.fromkeys(("faults", "fault_weight"), (len(layout.FAULTS),)),
        "box": (4,),
        "straightening": (2, 3),  # from a straightened crop to the plane of `geometry.roots`
        **dict.fromkeys(("facing", "telling", "read_share"), (MOST_FACES,)),
        **dict.fromkeys(("centres", "normals"), (MOST_FACES, 2)),
        "axes": (MOST_FACES, 2, 2),
        "readings": (MOST_FACES, len(READINGS)),
    },
)
# From lower than this, only an upright camera tells the top from a side.
UPRIGHT_PAST_DEG = {"d6": 34, "d4": 34, "other": 24}
STEEPEST_DEG = 50  # views from lower down are rare in use
# The blur's sigma at which a face cannot be trusted, as a share of the die's width.
BLURRED_AT = {"d6": 0.062, "d4": 0.03, "d8": 0.04, "d10": 0.038, "d100": 0.028, "d12": 0.038,
              "d20": 0.026}  # fmt: skip
FACE_SHARES = {"pips": 0.7, "top-read": 1.4, "bottom-read": 1.4, "d20": 1.6, "d12": 1.3}
FAULT_SHARES = {"cocked": 1.5, "stacked": 3.0}
FAINT_GLARE, BLINDING_GLARE = 0.35, 0.7


@cache
def _ring(count: int) -> Array:
    return np.column_stack([geometry.roots(count).real, geometry.roots(count).imag])


def _framed_closely(rng: np.random.Generator, thing: Thing) -> tuple[int, int, int, int]:
    """The part of the picture that would be left, had it ended near the die or just inside it."""
    reach = rng.uniform(-0.12, 0.25, 4) * thing.size * (-1, -1, 1, 1)
    left, top, right, bottom = np.maximum(thing.box + reach, 0).astype(int).tolist()
    return left, top, right + 2, bottom + 2


def _any_blur(rng: np.random.Generator) -> float:
    """As a share of what is too much."""
    draw = rng.random()
    return rng.uniform(0, 0.2 if draw < 0.6 else 0.5 if draw < 0.94 else 1.9)


def close_up(rng: np.random.Generator, picture: Picture, thing: Thing) -> Record:
    # A thing that is no die is given a shape at random, to be misread as.
    shape = SHAPES[thing.shape or str(rng.choice(list(SHAPES)))]
    upright = thing.tilt_deg > UPRIGHT_PAST_DEG[shape.kind] or (picture.real and shape.kind != "d6")
    degrees = 0 if upright or rng.random() < 0.35 else 90 * int(rng.integers(4))
    view = any_view(rng, thing.centre, thing.size * MARGIN * (0.92 if thing.loose else 1), degrees)
    left, top, right, bottom = 0, 0, *picture.image.shape[1::-1]
    cropped = thing.kind != "none" and rng.random() < 0.06
    if cropped:
        left, top, right, bottom = _framed_closely(rng, thing)
    side_px = SIDE_PX
    if rng.random() < 0.35:
        side_px = round(math.exp(rng.uniform(*np.log([shape.smallest_px * MARGIN, SIDE_PX]))))
    part, shift = picture.image[top:bottom, left:right], np.array([[0, 0, left], [0, 0, top]])
    blur = _any_blur(rng) * (0.6 if picture.real else 1)
    image = through_a_camera(
        rng,
        geometry.cut(part, view - shift, side_px),
        blur * BLURRED_AT[shape.name] * side_px / MARGIN,
        thing.kind == "none" or (thing.kind, thing.style) == ("d6", "pips"),
    )
    truth = _facts(thing, view) | _faces(picture, thing, shape, view, degrees, legible=blur < 1.15)
    truth["shape_share"] *= 0.5 if blur > 1 else 1
    truth["face_share"] *= 0.3 if thing.size < shape.smallest_px else 1
    truth |= {"blurred": blur > 1, "blur_weight": bool(thing.faces) and not 0.75 < blur < 1.15}
    return cv2.resize(image, (SIDE_PX, SIDE_PX)), CLOSE_UP.packed(truth)


def _facts(thing: Thing, view: Array) -> dict[str, Any]:
    centre, size = box_in(view, thing)
    telling, is_die = thing.telling_faces, thing.kind != "none"
    shown = max((face.visible for face in telling), default=1.0)
    glare = max((face.glare for face in telling if face.facing > 0.3), default=0.0)
    hidden = shown < 0.75 or thing.visible < 0.45
    plain_to_see = shown > 0.9 and thing.visible > 0.6
    readable = not hidden and glare < BLINDING_GLARE
    steep = thing.kind == "other" and thing.tilt_deg > STEEPEST_DEG
    return {
        "shape_share": FAULT_SHARES.get(thing.fault or "", 1) * (0.4 if steep else 1),
        "kind": layout.KINDS.index(thing.kind),
        "other_shape": OTHER_SHAPES.index(thing.shape) if thing.shape in OTHER_SHAPES else -1,
        "faults": [thing.fault == "cocked", thing.fault == "stacked", hidden],
        "fault_weight": [is_die, is_die, is_die and (hidden or plain_to_see)],
        "glare": glare > BLINDING_GLARE,
        "glare_weight": is_die and not FAINT_GLARE < glare <= BLINDING_GLARE,
        "box": np.concatenate([centre - 0.5, size]),
        "box_weight": is_die and not thing.loose,
        "glance": thing.value - 1 if thing.kind == "d6" and thing.value and readable else -1,
        "top_weight": bool(telling) and thing.kind != "d4" and (0.3 if thing.fault else 1),
    }


def _readings(thing: Thing, face: Face, legible: bool) -> list[int]:
    """The class of each of `READINGS`."""
    if face.visible < 0.65:
        return [0, 0, -1, -1, 0]
    number = face.number if legible and face.number and face.numeral != SYMBOL else -1
    numeral = NUMERALS.index(face.numeral) if legible and face.numeral else -1
    if thing.kind == "d4":
        return [0, number, *(other if legible and other else -1 for other in face.others), 0]
    if thing.kind == "d6":
        return [number, 0, -1, -1, 0 if thing.style == "pips" else numeral]
    return [0, 0, -1, -1, numeral]


def _read_share(picture: Picture, face: Face) -> float:
    outside = np.abs(face.corners / picture.image.shape[1::-1] - 0.5).max() > 0.52
    if outside or 0.65 <= face.visible < 0.85 or face.glare > BLINDING_GLARE:
        return 0
    if face.telling:
        return min(1, max(0, (face.facing - 0.15) * 5))
    return 0.6 * max(0, face.facing - 0.45)


def _faces(
    picture: Picture, thing: Thing, shape: DieShape, view: Array, degrees: float, legible: bool
) -> dict[str, Any]:
    ring, faces = _ring(len(shape.outline)), thing.faces[:MOST_FACES]
    truth: dict[str, Any] = {
        "corner_count": len(ring),
        "pointed": shape.pointed,
        "straightening": geometry.face_view(ring, shape.outline),
    }
    if not faces:
        nothing = {"axes": np.eye(2) * 0.27, "read_share": 1, "readings": [0, 0, -1, -1, 0]}
        return truth | nothing | {"face_share": 0.15 * (thing.kind == "none")}
    corners = np.array([geometry.to_view(view, face.corners) - 0.5 for face in faces])
    normals = np.array([face.normal or 0 for face in faces]) * np.exp(-1j * math.radians(degrees))
    shares = [_read_share(picture, face) for face in faces]
    return truth | {
        "face_share": max(shares) * FACE_SHARES.get(thing.style, 1),
        "heat_weight": not picture.real,  # of a real die, only the telling faces are known
        "normals_known": not picture.real,
        "facing": [face.facing for face in faces],
        "telling": [face.telling for face in faces],
        "read_share": shares,
        "centres": corners.mean(axis=1),
        "axes": corners.transpose(0, 2, 1) @ ring * 2 / len(ring),
        "normals": np.column_stack([normals.real, normals.imag]),
        "readings": [_readings(thing, face, legible) for face in faces],
    }
