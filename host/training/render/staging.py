"""Made-up scenes: throws as they fall, with the accidents that a reader must notice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from training.render import glyphs, pieces, tables
from training.render.camera import Camera, turn
from training.render.pieces import Piece
from training.render.scene import Light, Scene

# How far a cocked die leans, in degrees: enough to matter, and short of its next face.
LEAN_DEG = {4: (24, 36), 6: (24, 44), 8: (20, 34), 10: (15, 25), 12: (18, 31), 20: (13, 20)}


@dataclass(frozen=True)
class Props:
    """What scenes are made from. The default needs no files."""

    typefaces: Sequence[Array] = field(default_factory=glyphs.typefaces)
    backdrops: Sequence[Array] = ()

    def digits(self, rng: np.random.Generator) -> Array:
        return self.typefaces[int(rng.integers(len(self.typefaces)))]


def any_light(rng: np.random.Generator) -> Light:
    key_share = rng.uniform(0.8, 0.96) if rng.random() < 0.25 else rng.uniform(0.1, 0.85)
    return Light(
        key=(rng.uniform(0, 360), rng.uniform(18, 80)),
        fill=(rng.uniform(0, 360), rng.uniform(25, 80)),
        key_share=key_share,
        fill_share=(1 - key_share) * rng.uniform(0, 0.5),
        softness_mm=float(np.exp(rng.uniform(-1.5, 1.6))),
        exposure=float(np.exp(rng.normal(-0.05, 0.25))),
    )


def overlap(one: Piece, other: Piece) -> bool:
    """Whether two pieces cover some of the same table."""
    return _collides(_footprint(one), [_footprint(other)])


def _footprint(piece: Piece) -> Array:
    return cv2.convexHull(piece.outline[:, :2].astype(np.float32))


def _collides(footprint: Array, others: Sequence[Array]) -> bool:
    return any(cv2.intersectConvexConvex(footprint, other)[0] > 0 for other in others)


def _slid_clear(piece: Piece, x: float, y: float, degrees: float, taken: Sequence[Array]) -> Piece:
    """The piece at (x, y), or as far from there in one direction as it takes to touch nothing."""
    footprint = _footprint(piece.at(0, 0))
    place, step = np.array([x, y]), turn(2, degrees)[:2, 0] * 1.2
    while _collides(footprint + place.astype(np.float32), taken):
        place += step
    return piece.at(*place)


def scatter(
    rng: np.random.Generator,
    loose: Sequence[Piece],
    camera: Camera,
    touching: float = 0.2,
    margin: float = 0.15,
) -> list[Piece]:
    """Spread pieces over the view, `margin` of it from the edges. Some end up `touching`."""
    placed: list[Piece] = []
    taken: list[Array] = []
    for piece in loose:
        x, y = camera.on_table(*rng.uniform(margin, 1 - margin, 2) * (camera.width, camera.height))
        if placed and rng.random() < touching:
            x, y = placed[rng.integers(len(placed))].position[:2]
        # Sliding inwards keeps a crowd in view.
        inwards = math.degrees(math.atan2(camera.target[1] - y, camera.target[0] - x))
        placed.append(_slid_clear(piece, x, y, inwards + rng.uniform(-80, 80), taken))
        taken.append(_footprint(placed[-1]))
    return placed


def huddle(rng: np.random.Generator, dice: Sequence[Piece], camera: Camera) -> list[Piece]:
    """Dice pushed together, each as near to the first as it will go, often face to face."""
    x, y = camera.on_table(*rng.uniform(0.4, 0.6, 2) * (camera.width, camera.height))
    spin, disorder = rng.uniform(0, 90), rng.choice([2, 10, 90])
    placed: list[Piece] = []
    for die in dice:
        die = die.lying_on(die.face_down, spin + rng.normal(0, disorder))
        taken = [_footprint(each) for each in placed]
        tries = [_slid_clear(die, x, y, degrees, taken) for degrees in rng.uniform(0, 360, 4)]
        placed.append(min(tries, key=lambda each: math.dist(each.position[:2], (x, y))))
    return placed


def cocked(rng: np.random.Generator, piece: Piece, support: Piece) -> Piece:
    """The piece, leaning on `support`."""
    degrees, lean = rng.uniform(0, 360), rng.uniform(*LEAN_DEG[len(piece.results)])
    rotation = turn(2, degrees) @ turn(1, lean) @ piece.rotation
    piece = replace(piece, rotation=rotation, fault="cocked")
    x, y = support.position[:2]
    piece = _slid_clear(piece, x, y, degrees, [_footprint(support)])
    return piece.at(*(piece.position[:2] - 2.5 * turn(2, degrees)[:2, 0]))


def stacked(rng: np.random.Generator, piece: Piece, support: Piece) -> Piece:
    """The piece, on top of `support`."""
    x, y = support.position[:2] + rng.normal(0, 2.5, 2)
    return replace(piece.at(x, y, support.vertices[:, 2].max()), fault="stacked")


def covering(
    rng: np.random.Generator, piece: Piece, camera: Camera, digits: Array, aside_mm: float
) -> Piece:
    """A finger between the piece and the camera. At 9 mm aside, it hides about half."""
    finger = pieces.clutter(rng, digits, "finger")
    sight = camera.position - piece.position
    spot = piece.position + sight * 22 / sight[2] + finger.rotation @ (28, aside_mm, 0)
    return replace(finger, position=spot)


def throw(
    rng: np.random.Generator, props: Props, camera: Camera, dice: Sequence[tuple[str, str]]
) -> Scene:
    """A fair throw of dice, each given as (kind, style), on any table in any light."""
    loose = [pieces.die(rng, kind, style, props.digits(rng)) for kind, style in dice]
    view_mm = camera.width / camera.focal_px * camera.distance_mm
    table = tables.any_table(rng, view_mm, props.digits(rng), props.backdrops)
    return Scene(camera, table, scatter(rng, loose, camera, 0.1, 0.22), any_light(rng))
