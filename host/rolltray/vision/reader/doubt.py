"""How far a guess can be trusted, and what the player should do when it cannot."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision.reader import layout
from rolltray.vision.reader.network import sigmoid
from rolltray.vision.reader.sighting import Sighting

SMALLEST_PX = {"d6": 24, "d4": 44, "other": 24}
FAULT_LIMITS = (0.4, 0.12, 0.4)  # for `layout.FAULTS`; few fair throws in renders pass these
BLUR_LIMIT = 0.5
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


def obstacle(sighting: Sighting, width: int, height: int) -> str | None:
    """The key in `REASONS` of what forbids being sure, however clear the marks look."""
    kind, _ = sighting.outcome
    faults = dict(zip(layout.FAULTS, sighting.faults > FAULT_LIMITS, strict=True))
    readable = kind != "other"
    checks = {
        "maybe": sighting.presence < 0.7,
        "cut off": readable and _cut_off(sighting, width, height),
        "small": sighting.size < SMALLEST_PX[kind],
        "stacked": faults["stacked"],
        "hidden": faults["hidden"] or sighting.overlap > MOST_OVERLAP,
        "blurred": readable and sighting.blur > BLUR_LIMIT,
        "cocked": readable and faults["cocked"],
    }
    return next((key for key, applies in checks.items() if applies), None)


def unclear(sighting: Sighting) -> str:
    """The key in `REASONS` for a die that lies well, but whose reading is in doubt."""
    kind, _ = sighting.outcome
    as_kind = sighting.chances[2:8].sum() if kind == "d6" else sighting.chances[8:].sum()
    return "kind" if kind == "other" or as_kind < 0.8 else kind
