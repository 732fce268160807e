"""Gives real photos the tight boxes and face corners that their labels lack.

A half-trained reader supplies them, and they are kept only where it agrees with the label. Kinds
and values always come from the label.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision.photo import load_photo
from rolltray.vision.reader.boxes import overlaps
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.reader.sighting import Sighting
from training.photos import Label
from training.pool import Things
from training.score import roll
from training.truth import Face, Thing


def match(thing: Thing, sightings: Sequence[Sighting]) -> Sighting | None:
    if not sightings:
        return None
    agreement, _ = overlaps(thing.box, np.array([each.box for each in sightings]))
    return sightings[int(agreement.argmax())] if agreement.max() > 0.3 else None


def _aligned(thing: Thing, sighting: Sighting | None) -> Thing:
    if sighting is None:
        return thing
    look = sighting.best_look
    agreed = sighting.outcome == (thing.kind, thing.value)
    # A d6's top face can be placed well and still be misread, which is worth learning from.
    placed = thing.kind == sighting.outcome[0] == "d6" and any(
        face.heat > 0.6 for face in look.faces
    )
    faces = [Face(face.corners, facing=min(1, face.heat) ** 2) for face in look.faces]
    keep = thing.kind != "other" and (agreed or placed)
    return replace(thing, box=sighting.box, faces=tuple(faces) if keep else (), loose=False)


def align(reader: Reader, labels: Sequence[Label]) -> Things:
    things: Things = {}
    for label in labels:
        if label.held_out:
            continue
        image = load_photo(label.path)
        try:
            sightings = reader.sight(image)
        except RolltrayError:  # a half-trained finder can see dice past the limit in a carpet
            sightings = []
        if label.boxed:
            things[label.name] = tuple(_aligned(die, match(die, sightings)) for die in label.dice)
            continue
        found = [each for each in sightings if each.chance > 0.8]
        dice = [Thing(*each.outcome, label.dice[0].style, each.box) for each in found]
        if len(dice) == len(label.dice) and roll(dice) == roll(label.dice):
            things[label.name] = tuple(map(_aligned, dice, found))
    return things
