"""A lamp's reflection, so bright that it washes out what lies under it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from training.truth import Face, Picture, Thing


@dataclass(frozen=True)
class Highlight:
    """An oval of light that is added to a picture. A `strength` of 1 turns black to white."""

    centre: tuple[float, float]
    sigma_px: tuple[float, float]
    strength: float
    hardness: float = 1.0  # 1 falls off as a bell curve, and more gives it an edge

    def at(self, x: Array, y: Array) -> Array:
        across = np.square((x - self.centre[0]) / self.sigma_px[0])
        down = np.square((y - self.centre[1]) / self.sigma_px[1])
        light: Array = self.strength * np.exp(-(((across + down) / 2) ** self.hardness))
        return light

    def over(self, image: Array) -> Array:
        y, x = (np.arange(length, dtype=np.float32) for length in image.shape[:2])
        light = cv2.convertScaleAbs(self.at(x, y[:, None]), None, 255)
        return cv2.add(image, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR))


def any_highlight(rng: np.random.Generator, box: Array) -> Highlight:
    """One that falls on or beside the die in a box."""
    size = float(max(box[2:] - box[:2]))
    x, y = (box[:2] + box[2:]) / 2 + rng.normal(0, 0.2, 2) * size
    wide, tall = size * np.exp(rng.uniform(-2.3, -0.5) + rng.normal(0, 0.12, 2))
    return Highlight((x, y), (wide, tall), rng.uniform(0.8, 2.6), rng.choice([1, 1, 1, 2]))


def _veiled(face: Face, highlight: Highlight) -> Face:
    centre = face.corners.mean(axis=0)
    spokes = face.corners - centre
    probes = np.vstack([spokes * 0.5, spokes * 0.15, (spokes + np.roll(spokes, 1, 0)) * 0.25])
    return replace(face, glare=max(face.glare, float(highlight.at(*(probes + centre).T).max())))


def dazzled(picture: Picture, highlight: Highlight) -> Picture:
    """The picture with the highlight, and with each face's share of it in the truth."""
    things: list[Thing] = [
        replace(thing, faces=tuple(_veiled(face, highlight) for face in thing.faces))
        for thing in picture.things
    ]
    return replace(picture, image=highlight.over(picture.image), things=tuple(things))
