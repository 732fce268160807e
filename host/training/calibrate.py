"""Fits confidence to how often guesses are right, on pictures that no network was trained on."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.photo import load_photo
from rolltray.vision.reader.boxes import overlaps
from rolltray.vision.reader.doubt import Calibration
from rolltray.vision.reader.network import sigmoid
from rolltray.vision.reader.pipeline import LEAST_PRESENCE, Reader
from rolltray.vision.reader.sighting import Sighting
from training.photos import Label
from training.render import sensor, staging
from training.render.scene import render
from training.render.training_scenes import any_scene
from training.truth import Picture, Thing

SURE_AT = 0.98
# Before any evidence, the networks are taken at their word.
UNFITTED = Calibration(
    presence=[-1, 1.5, 1, 0, 1, 0, -4, -4],
    weights={kind: [0, 1, 0, 0, 0, 0] for kind in ("d6", "d4", "other")},
    sure_at=SURE_AT,
)
Judged = tuple[Sighting, bool]


def save(calibration: Calibration, models: Path) -> None:
    (models / "calibration.json").write_text(json.dumps(asdict(calibration)) + "\n")


def unseen_pictures(
    props: staging.Props, labels: Sequence[Label], scenes: int, seed: int
) -> Iterator[Picture]:
    """Fresh renders, as crowded and unkind as those of training, and the held-out photos."""
    rng = np.random.default_rng([4, seed])
    for _ in range(scenes):
        picture = render(any_scene(rng, props, 448))
        yield Picture(sensor.photographed(rng, picture.image, rng.uniform(0, 1.5)), picture.things)
    for label in labels:
        if label.held_out and label.boxed:
            yield Picture(load_photo(label.path), label.dice, real=True)


def _matches(
    reader: Reader, pictures: Iterable[Picture], least: float
) -> Iterator[tuple[Sighting, Thing | None]]:
    """Each sighting, and the die that it is of. A die goes to one sighting only."""
    for picture in pictures:
        unclaimed = picture.dice
        for sighting in reader.sight(picture.image, least):
            boxes = np.array([die.box for die in unclaimed]).reshape(-1, 4)
            agreement, _ = overlaps(sighting.box, boxes)
            found = agreement.max(initial=0) > 0.3
            yield sighting, unclaimed.pop(int(agreement.argmax())) if found else None


def judged(reader: Reader, pictures: Iterable[Picture]) -> list[Judged]:
    """Each sighting, and whether its guess is right. A cocked die has no right face."""
    return [
        (
            sighting,
            die is not None
            and sighting.shape is not None
            and die.result == (sighting.shape.name, sighting.face),
        )
        for sighting, die in _matches(reader, pictures, LEAST_PRESENCE)
        if die is None or (die.fault != "cocked" and die.result)
    ]


def logistic_fit(cases: Sequence[tuple[Array, bool]], prior: Sequence[float]) -> list[float]:
    """The weights of the signs, by Newton's method, drawn lightly towards `prior`."""
    signs = np.array([signs for signs, _ in cases]).reshape(-1, len(prior))
    outcomes, weights = np.array([outcome for _, outcome in cases]), np.zeros(len(prior))
    for _ in range(30):
        chances = sigmoid(signs @ weights)
        slope = signs.T @ (chances - outcomes) + weights - prior
        curve = (signs.T * chances * (1 - chances)) @ signs + np.eye(len(prior))
        weights -= np.linalg.solve(curve, slope)
    return [round(float(weight), 3) for weight in weights]


def calibrate(models: Path, pictures: Sequence[Picture]) -> Calibration:
    """First whether a thing is a die; then, with that settled, whether its guess is right."""
    save(UNFITTED, models)
    matches = _matches(Reader(models), pictures, 0.01)
    cases = [(sighting.signs_of_a_die, die is not None) for sighting, die in matches]
    calibration = replace(UNFITTED, presence=logistic_fit(cases, UNFITTED.presence))
    save(calibration, models)
    evidence, weights = judged(Reader(models), pictures), {}
    for kind, prior in UNFITTED.weights.items():
        cases = [(each.signs, right) for each, right in evidence if each.outcome[0] == kind]
        weights[kind] = logistic_fit(cases, prior)
    calibration = replace(calibration, weights=weights)
    save(calibration, models)
    return calibration


class Band(NamedTuple):
    """The dice whose confidence lay between two bounds."""

    low: float
    high: float
    dice: int
    stated: float
    right: float

    def __str__(self) -> str:
        return (
            f"confidence {self.low:.3f} to {self.high:.3f}: {self.dice:5} dice, "
            f"stated {self.stated:.2%}, right {self.right:.2%}"
        )


def reliability(calibration: Calibration, evidence: Sequence[Judged]) -> Iterator[Band]:
    """Stated confidence beside the share that was right, in bands."""
    stated = np.array([calibration.confidence(sighting) for sighting, _ in evidence])
    right = np.array([right for _, right in evidence])
    edges = (0, 0.5, 0.8, calibration.sure_at, 0.995, 1.001)
    for low, high in pairwise(edges):
        band = (stated >= low) & (stated < high)
        if band.any():
            yield Band(low, min(high, 1), int(band.sum()), stated[band].mean(), right[band].mean())
