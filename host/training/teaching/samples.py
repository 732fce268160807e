"""Labelled dice in pictures that have been read once, so that any lessons can be tried on them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from rolltray.vision.die_shapes import RESULTS_OF
from rolltray.vision.geometry import Array
from rolltray.vision.photo import load_photo
from rolltray.vision.reader.boxes import overlap_of
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.reader.sighting import Sighting
from rolltray.vision.reading import Die
from rolltray.vision.taught.example import cut_out
from rolltray.vision.taught.lessons import Lessons
from training.photos import read_labels
from training.truth import Thing

SAME_PLACE = 0.3  # the least agreement of a label's box with the reader's
SCENES = "scenes/"
MISLABELLED = "scenes: blue d8"


@dataclass(eq=False)
class Shot:
    """A picture, and what the reader hands to its lessons. It keeps no pixels but close-ups."""

    name: str
    labels: Sequence[Thing]
    sightings: Sequence[Sighting] = ()
    dice: Sequence[Die] = ()
    samples: list["Sample"] = field(default_factory=list)

    def revise(self, sightings: Sequence[Sighting], dice: Sequence[Die]) -> list[Die]:
        self.sightings, self.dice = sightings, dice
        return list(dice)


@dataclass(frozen=True, eq=False)
class Sample:
    """One labelled die in one picture."""

    shot: Shot
    die: str
    """Which die, or which set of identical dice."""
    result: tuple[str, int]
    place: int | None
    """Among the shot's dice. None if the reader did not find it."""
    picture: bytes
    """What teaching it would keep."""

    def read(self, lessons: Lessons | None) -> Die | None:
        if self.place is None:
            return None
        die = self.shot.dice[self.place]
        return lessons.revise([self.shot.sightings[self.place]], [die])[0] if lessons else die


def shoot(
    reader: Reader, name: str, image: Array, labels: Sequence[Thing], dice: Sequence[str | None]
) -> Shot:
    """`dice` says which die each label is, where that is known."""
    reader.lessons = shot = Shot(name, labels)
    reader.read(image)
    for label, die in zip(labels, dice, strict=True):
        if die and label.result:
            place = _place(label, shot.dice)
            picture = b"" if place is None else cut_out(image, shot.dice[place].box)
            shot.samples.append(Sample(shot, die, label.result, place, picture))
    return shot


def _place(label: Thing, dice: Sequence[Die]) -> int | None:
    if not label.size:  # such a label names a die only if it is alone in its photo
        return max(range(len(dice)), key=lambda at: dice[at].confidence, default=None)
    agreement = [overlap_of(label.box, np.array(each.box))[0] for each in dice]
    return int(np.argmax(agreement)) if max(agreement, default=0) > SAME_PLACE else None


def photos(reader: Reader, folder: Path, only: tuple[str, ...] = ("",)) -> Iterator[Shot]:
    """The folder's photos, or `only` those whose names begin in one of these ways."""
    labels = read_labels(folder)
    lines = (folder / "labels.jsonl").read_text("utf-8").splitlines()
    for label, line in zip(labels, filter(str.strip, lines), strict=True):
        if not label.name.startswith(only):
            continue
        image = load_photo(label.path)
        if label.name.startswith(SCENES):
            dice = [_die_of_a_scene(image, each) for each in label.dice]
            yield _with_the_blue_d8(shoot(reader, label.name, image, label.dice, dice))
        else:
            dice = [each.get("die") for each in json.loads(line)["dice"]]
            yield shoot(reader, label.name, image, label.dice, dice)


def _die_of_a_scene(image: Array, label: Thing) -> str | None:
    """The scenes' labels name no die. They have two ornate d8s, and white and blue d10s."""
    if label.shape != "d10":
        return "scenes: ornate d8" if label.shape == "d8" else None
    x0, y0, x1, y1 = (0.8 * label.box + 0.2 * np.tile(label.centre, 2)).clip(0).astype(int)
    blue, _, red = image[y0:y1, x0:x1].T
    return "scenes: blue d10" if (blue > 1.2 * red).mean() > 0.1 else "scenes: white d10"


def _with_the_blue_d8(shot: Shot) -> Shot:
    """Of the two blue dice that are labelled d10, one has triangular faces."""

    def as_a_d8(sample: Sample) -> float:
        found = sample.place is not None
        return shot.sightings[sample.place or 0].results[RESULTS_OF["d8"]].sum() if found else 0.5

    blue = [each for each in shot.samples if each.die == "scenes: blue d10"]
    if blue and (len(blue) > 1 or as_a_d8(blue[0]) > 0.5):
        d8 = max(blue, key=as_a_d8)
        shot.samples[shot.samples.index(d8)] = replace(d8, die=MISLABELLED)
    return shot
