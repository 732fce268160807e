"""A pinhole camera above the table. The top of its picture is the far side, +y."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rolltray.vision.geometry import Array


def turn(axis: int, degrees: float) -> Array:
    """The rotation about x (0), y (1) or z (2)."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = cos
    matrix[first, second], matrix[second, first] = -sin, sin
    return matrix


@dataclass(frozen=True)
class Camera:
    """Looks at `target` from `distance_mm` away, `tilt_deg` off vertical towards -y."""

    width: int = 1280
    height: int = 720
    distance_mm: float = 250.0
    tilt_deg: float = 35.0
    fov_deg: float = 60.0  # across the picture's width
    roll_deg: float = 0.0
    target: tuple[float, float] = (0.0, 0.0)

    @cached_property
    def focal_px(self) -> float:
        return self.width / 2 / math.tan(math.radians(self.fov_deg) / 2)

    @cached_property
    def position(self) -> Array:
        back: Array = turn(0, self.tilt_deg)[:, 2]
        position: Array = np.array([*self.target, 0.0]) + self.distance_mm * back
        return position

    @cached_property
    def rays(self) -> Array:
        """The matrix that takes a pixel (x, y, 1) to the direction of its ray."""
        lens = np.array([[1, 0, -self.width / 2], [0, -1, self.height / 2], [0, 0, -self.focal_px]])
        rays: Array = turn(0, self.tilt_deg) @ turn(2, self.roll_deg) @ lens / self.focal_px
        return rays

    @cached_property
    def _pixels(self) -> Array:
        return np.linalg.inv(self.rays)

    @cached_property
    def table_to_picture(self) -> Array:
        """The homography from the table's (x, y) to pixels."""
        matrix: Array = self._pixels @ np.column_stack([[1, 0, 0], [0, 1, 0], -self.position])
        return matrix

    def project(self, points: Array) -> Array:
        """Points in space to pixels."""
        seen = (points - self.position) @ self._pixels.T
        pixels: Array = seen[..., :2] / np.maximum(seen[..., 2:], 1.0)
        return pixels

    def axes_towards(self, point: Array) -> Array:
        """Rightwards, downwards and back along the line of sight, for one who looks at a point."""
        back = (self.position - point) / np.linalg.norm(self.position - point)
        right = self.rays[:, 0] - back * (self.rays[:, 0] @ back)
        right /= np.linalg.norm(right)
        return np.array([right, np.cross(right, back), back])

    def on_table(self, x: float, y: float) -> tuple[float, float]:
        """The place on the table that a pixel shows."""
        ray = self.rays @ (x, y, 1.0)
        place = self.position - ray * self.position[2] / min(ray[2], -0.05)
        return float(place[0]), float(place[1])
