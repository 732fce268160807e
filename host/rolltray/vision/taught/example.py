"""One lesson: a close-up of a die, and what a player said that it shows."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision import geometry, proof
from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Box, Key

QUALITY = 92


@dataclass(frozen=True)
class Example:
    id: Key
    picture: bytes = field(repr=False)
    """A JPEG from `cut_out` or `from_proof`. Everything else is worked out from it."""
    shape: str
    face: int | None
    """The result that it shows, even if a symbol stands for it. None teaches only its look."""
    die: Key | None = None
    """The taught die or matching set. None for an answer about a die that has no name."""
    deliberate: bool = False
    """Whether it was taught on purpose, and not gathered from an answer or a correction."""
    digest: bytes = field(default=b"", repr=False, compare=False)
    """What the present models made of the picture. Keeping it only saves time."""

    def __post_init__(self) -> None:
        if self.shape not in SHAPES:
            raise RolltrayError(f"a die's shape is one of {', '.join(SHAPES)}, not {self.shape}")
        if self.face is not None and self.face not in SHAPES[self.shape].faces:
            raise RolltrayError(f"a {self.shape} has no face {self.face}")


def cut_out(image: Array, box: Box) -> bytes:
    """An example's picture of the die in a box of a frame, framed as a roll's proof is."""
    x0, y0, x1, y1 = box
    height, width = image.shape[:2]
    if min(x1, width) <= max(x0, 0) or min(y1, height) <= max(y0, 0):
        raise RolltrayError(f"the box {box} holds no part of a picture of {width}x{height} pixels")
    middle, side = np.array([x0 + x1, y0 + y1]) / 2, max(x1 - x0, y1 - y0) * proof.MARGIN
    return _encoded(geometry.cut(image, geometry.square_view(middle, side), proof.TILE_PX))


def from_proof(picture: bytes, place: int) -> bytes:
    """An example's picture from a `proof.picture`, and the place of a die in it."""
    return _encoded(proof.tile_of(picture, place))


def _encoded(tile: Array) -> bytes:
    return cv2.imencode(".jpg", tile, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
