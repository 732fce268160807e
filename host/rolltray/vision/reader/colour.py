"""A die's body colour, as a word that a player would use."""

import colorsys

import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout
from rolltray.vision.reader.looks import OUTCOMES, Look

# Each hue's name, up to this many degrees.
HUES = ((14, "red"), (40, "orange"), (70, "yellow"), (172, "green"), (252, "blue"),
        (305, "purple"), (340, "pink"), (360, "red"))  # fmt: skip
COLOURS = ("white", "grey", "black", "brown", *dict.fromkeys(name for _, name in HUES))

# Gains of blue, green and red: none, then a cooler, warmer, greener and pinker lamp.
_LIGHTS = np.array([(1, 1, 1), (1.08, 1, 0.92), (0.92, 1, 1.08), (1, 1.06, 1), (1, 0.94, 1)])

_Y, _X = np.mgrid[0 : layout.FACE_PX, 0 : layout.FACE_PX] / layout.FACE_PX
_SPARSE = np.indices(_X.shape).sum(axis=0) % 5 == 0
_TRIANGLE = np.nonzero(_SPARSE & (_Y < 0.85) & (abs(_X - 0.5) < (_Y - 0.12) * 0.55))
_DISC = np.nonzero(_SPARSE & (np.hypot(_X - 0.5, _Y - 0.5) < 0.43))


def white_level(image: Array) -> float:
    """How bright white would be in this picture, from 0 to 1, so that dim light keeps its names."""
    step = max(1, max(image.shape) // 64)
    darker = np.bincount(image[::step, ::step].ravel()).cumsum()
    level = int(darker.searchsorted(int(darker[-1] * 0.995), "right"))
    return min(1.0, max(0.4, level / 255 * 1.25))


def name_colour(bgr: Array, white: float = 1.0) -> str:
    """The name of a colour whose parts run from 0 to 1."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(float(part) for part in bgr[::-1]))
    degrees, value = hue * 360, value / white
    warm = 15 < degrees < 65  # ivory, and anything white under a household lamp
    if value < 0.16 or (value < 0.3 and saturation < 0.45):
        return "black"
    if saturation < (0.36 if warm else 0.2):
        return "white" if value > 0.62 else "grey"
    name = next(name for limit, name in HUES if degrees <= limit)
    if warm and (value < 0.55 or (name == "orange" and saturation < 0.6)):
        return "brown"
    return "pink" if name == "red" and saturation < 0.45 and value > 0.65 else name


def body_colour(look: Look, white: float) -> str:
    return name_colour(body_of(look), white)


def body_colours(look: Look, white: float) -> list[str]:
    """The colour's name, then any others that it takes if the light changes a little."""
    body = body_of(look)
    return list(dict.fromkeys(name_colour(each, white) for each in body * _LIGHTS))


def body_of(look: Look) -> Array:
    """Marks cover less than half of a face, so its median is the body."""
    # A d8's or a d20's face is so small that its numeral can cover most of it.
    faces = look.faces if look.chances[OUTCOMES.index(("other", None))] < 0.5 else ()
    parts = [face.crop[_TRIANGLE if len(face.corners) == 3 else _DISC] for face in faces]
    pixels = np.vstack(parts or [look.crop[18:46:2, 18:46:2].reshape(-1, 3)])
    body: Array = np.sort(pixels, axis=0, kind="stable")[len(pixels) // 2] / 255
    return body
