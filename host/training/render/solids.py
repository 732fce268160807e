"""Convex solids as sets of planes. A die's edge, or its like, is about 1 long."""

import itertools
import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from rolltray.vision.geometry import Array

GOLDEN = (1 + 5**0.5) / 2


@dataclass(frozen=True, eq=False)
class Solid:
    normals: Array
    offsets: Array
    vertices: Array
    corners: tuple[Array, ...]
    """Each face's vertex numbers, anticlockwise from outside. Its marks stand towards the first."""
    frames: Array
    """Each face's centre, then the vectors to the right and to the top of its marks."""

    @property
    def radius(self) -> float:
        return float(np.linalg.norm(self.vertices, axis=1).max())

    @property
    def outline(self) -> Array:
        """The first face's corners, as places among its marks."""
        centre, right, up = self.frames[0]
        spokes = self.vertices[self.corners[0]] - centre
        places: Array = spokes @ np.array([right, up]).T / (up @ up)
        return places

    @property
    def opposites(self) -> Array:
        """For each face, the one that looks most nearly the other way."""
        faces: Array = (self.normals @ self.normals.T).argmin(axis=1)
        return faces


def _from_planes(directions: Array, offsets: Array | float, square: bool = False) -> Solid:
    normals = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    heights = np.ones(len(normals)) * offsets
    triples = np.array(list(itertools.combinations(range(len(normals)), 3)))
    triples = triples[np.abs(np.linalg.det(normals[triples])) > 1e-6]
    points = np.linalg.solve(normals[triples], heights[triples][..., None])[..., 0]
    points = points[(points @ normals.T <= heights + 1e-6).all(axis=1)]
    vertices = np.unique(points.round(6) + 0.0, axis=0)
    corners, frames = [], []
    for normal, height in zip(normals, heights, strict=True):
        (on_face,) = np.nonzero(np.abs(vertices @ normal - height) < 1e-4)
        centre = vertices[on_face].mean(axis=0)
        spokes = vertices[on_face] - centre
        up = spokes[np.linalg.norm(spokes, axis=1).round(4).argmax()]
        angles = np.arctan2(spokes @ np.cross(normal, up), spokes @ up)
        ring = on_face[np.argsort((angles + 1e-3) % math.tau)]
        if square:
            up = vertices[ring[:2]].mean(axis=0) - centre
        corners.append(ring)
        frames.append([centre, np.cross(up, normal), up])
    return Solid(normals, heights, vertices, tuple(corners), np.array(frames))


def _signed(*base: float) -> list[tuple[float, ...]]:
    return sorted(set(itertools.product(*[(value, -value) for value in base])))


def _cycled(*base: float) -> list[tuple[float, ...]]:
    return [point[shift:] + point[:shift] for point in _signed(*base) for shift in range(3)]


@cache
def box(length: float = 1.0, width: float = 1.0, height: float = 1.0) -> Solid:
    """Faces `i` and `5 - i` are opposite."""
    normals = np.vstack([np.eye(3), -np.eye(3)[::-1]])
    sides = np.array([length, width, height, height, width, length])
    return _from_planes(normals, sides / 2, square=True)


@cache
def polyhedron(sides: int, squatness: float = 0.85) -> Solid:
    """The usual die with 4, 6, 8, 10, 12 or 20 sides. Only d10s differ in `squatness`."""
    if sides == 6:
        return box()
    around = [(step * math.pi / 5, squatness * (-1) ** step) for step in range(10)]
    directions, offset = {
        4: ([point for point in _signed(1, 1, 1) if math.prod(point) > 0], 24**-0.5),
        8: (_signed(1, 1, 1), 0.46),
        10: ([(math.cos(angle), math.sin(angle), z) for angle, z in around], 0.48),
        12: (_cycled(0, 1, GOLDEN), 0.56),
        20: (_signed(1, 1, 1) + _cycled(0, 1 / GOLDEN, GOLDEN), 0.6),
    }[sides]
    return _from_planes(np.array(directions, float), offset)
