"""How far a guess can be trusted, and what the player should do when it cannot."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.geometry import Array
from rolltray.vision.reader import glare, layout
from rolltray.vision.reader.network import sigmoid
from rolltray.vision.reader.sighting import Sighting

SMALLEST_PX = {name: shape.smallest_px for name, shape in SHAPES.items()} | {"other": 24}
FAULT_LIMITS = (0.4, 0.1, 0.4)  # for `layout.FAULTS`; few fair throws in renders pass these
LEAST_FAULT = 0.01  # the networks cannot see a die that another hides wholly
BLUR_LIMIT = 0.5
LEANING_LIMIT = 0.5
LEVEL = 0.005  # a leaning as small as this takes a well known plane, and a die that fits it
GLARE_LIMIT = 0.05
SYMBOL_LIMIT = 0.1
MOST_OVERLAP = 0.4  # past what is usual for dice that touch
MOST_OUTSIDE = 0.15  # of the die's width, as long as the face that is read is whole

REASONS = {
    "maybe": "possibly a die: move it clear of other things, or take it out of view",
    "cut off": "cut off by the edge of the picture: move it towards the middle",
    "small": "too small in the picture: bring the camera closer",
    "stacked": "lying on another die: throw it again",
    "hidden": "partly hidden: move what covers it",
    "blurred": "blurred: hold the camera still, or let it focus",
    "cocked": "not lying flat: throw it again",
    "glare": "washed out by glare: move it, or turn the lamp aside",
    "dazzle": "possibly a die under glare: turn the lamp aside",
    "hand": "possibly a die under a hand: take the hand out of the picture",
    "symbol": "marked with a symbol: say which number it stands for",
    "6 or 9": "a 6 or a 9, with no clear dot or bar: say which",
    "top": "seen between two faces: look from higher up, or throw it again",
    "other": "hard to read: add light, avoid glare, or bring the camera closer",
    "kind": "of an unclear kind: move it clear of the others, or add light",
    "d6": "hard to read: add light, avoid glare, or look from higher up",
    "d4": "hard to read: add light, or bring the camera closer and tilt it to see a side",
}


@dataclass(frozen=True)
class Calibration:
    presence: list[float]
    """The weights of `Sighting.signs_of_a_die`."""
    weights: dict[str, list[float]]
    """For each kind, the weights of `Sighting.signs`."""
    sure_at: float

    @classmethod
    def load(cls, models: Path) -> "Calibration":
        path = models / "calibration.json"
        try:
            return cls(**json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise RolltrayError(
                f"the reader's file {path} is missing or damaged: install Rolltray again"
            ) from error

    def confidence(self, sighting: Sighting) -> float:
        return float(sigmoid(sighting.signs @ self.weights[sighting.outcome[0]]))


def _cut_off(sighting: Sighting, width: int, height: int) -> bool:
    x0, y0, x1, y1 = sighting.box
    if max(-x0, -y0, x1 - width, y1 - height) > MOST_OUTSIDE * sighting.size:
        return True
    for face in sighting.best_look.faces[:1]:
        marked = face.corners * 0.75 + face.corners.mean(axis=0) * 0.25
        if (marked < 0).any() or (marked > np.array([width, height])).any():
            return True
    return False


def _may_lack_a_pip(sighting: Sighting) -> bool:
    faces = sighting.best_look.faces if sighting.outcome[0] == "d6" else ()
    return any(glare.could_hide_a_pip(face.crop) for face in faces[:1])


def _faults_on_the_plane(sighting: Sighting) -> Array:
    """What the networks see, weighed by what the table's plane says."""
    odds = {"stacked": sighting.raised, "cocked": 0.5 if 0 < sighting.leaning < LEVEL else 1}
    weighed: Array = np.maximum(sighting.faults, LEAST_FAULT) * [
        odds.get(fault, 1) for fault in layout.FAULTS
    ]
    return weighed


def obstacle(sighting: Sighting, width: int, height: int, clipped: bool = False) -> str | None:
    """The key in `REASONS` of what forbids being sure, however clear the marks look.

    `clipped` says whether part of the die is pure white in the picture.
    """
    faults = dict(zip(layout.FAULTS, _faults_on_the_plane(sighting) > FAULT_LIMITS, strict=True))
    guesses = sighting.best_look.guesses
    checks = {
        "dazzle": clipped and sighting.presence < 0.7 and sighting.glare > GLARE_LIMIT,
        "maybe": sighting.presence < 0.7,
        "cut off": _cut_off(sighting, width, height),
        "small": sighting.size < SMALLEST_PX[sighting.shape.name if sighting.shape else "other"],
        "glare": clipped and (sighting.glare > GLARE_LIMIT or _may_lack_a_pip(sighting)),
        "stacked": faults["stacked"],
        "hidden": faults["hidden"] or sighting.overlap > MOST_OVERLAP,
        "blurred": sighting.blur > BLUR_LIMIT,
        "cocked": faults["cocked"] or sighting.leaning > LEANING_LIMIT,
        "kind": sighting.shape is None or not guesses,
        "symbol": any(guess.symbol > SYMBOL_LIMIT for guess in guesses[:1]),
    }
    return next((key for key, applies in checks.items() if applies), None)


def unclear(sighting: Sighting) -> str:
    """The key in `REASONS` for a die that lies well, but whose reading is in doubt."""
    if sighting.chance_of_shape < 0.8 or not sighting.best_look.guesses:
        return "kind"
    guess = sighting.best_look.guesses[0]
    if guess.unmarked > 0.05:
        return "6 or 9"
    return "top" if guess.share < min(0.95, guess.clarity) else sighting.outcome[0]
