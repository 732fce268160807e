"""Gives real photos the tight boxes and face corners that their labels lack.

A half-trained reader supplies them, and they are kept only where it agrees with the label. Where a
label has a shape but no face, a face that the reader is nearly certain of is taken too, and is
then model-labelled.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision.photo import load_photo
from rolltray.vision.reader.boxes import overlaps
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.reader.sighting import Sighting
from training.photos import Label
from training.truth import Face, Thing

Things = dict[str, tuple[Thing, ...]]
NEARLY_CERTAIN = 0.95


def match(thing: Thing, sightings: Sequence[Sighting]) -> Sighting | None:
    if not sightings:
        return None
    agreement, _ = overlaps(thing.box, np.array([each.box for each in sightings]))
    return sightings[int(agreement.argmax())] if agreement.max() > 0.3 else None


def _numeral(thing: Thing, face: int) -> str | None:
    """No label says whether a 6 has a mark, or whether a d10's ten is written 0 or 10."""
    if thing.kind == "d4" or face in (6, 9) or (thing.shape, face) == ("d10", 10):
        return None
    return "00" if face == 0 else str(face)


def _aligned(thing: Thing, sighting: Sighting | None) -> Thing:
    if sighting is None:
        return thing
    thing = replace(thing, box=sighting.box, loose=False)
    face = sighting.face if thing.face is None and sighting.chance > NEARLY_CERTAIN else thing.face
    for guess in sighting.best_look.guesses if face is not None else ():
        if guess.shape.name != thing.shape or face not in guess.shape.faces:
            continue
        agreed = guess.shape.faces[guess.values.argmax()] == face
        # A d6's top face can be placed well and still be misread, which is worth learning from.
        if agreed or (thing.kind == "d6" and guess.share > 0.9 and guess.faces[0].heat > 0.6):
            numeral = _numeral(thing, face)
            faces = tuple(
                Face(each.corners, min(1, each.heat) ** 2, number=thing.value, numeral=numeral)
                for each in guess.faces
            )
            return replace(thing, faces=faces)
    return thing


def _without_boxes(label: Label, sightings: Sequence[Sighting]) -> tuple[Thing, ...] | None:
    """Each die goes to a sighting of its shape, and of its face where there is a choice."""
    left, dice = sorted(sightings, key=lambda each: -each.chance_of_shape), []
    for die in label.dice:
        alike = [each for each in left if each.shape and each.shape.name == die.shape]
        alike = alike or [each for each in left if len(left) == 1 and each.presence > 0.9]
        if len(alike) > 1 and die.face is not None:
            alike = [each for each in alike if each.face == die.face]
        if not alike:
            return None
        left.remove(alike[0])
        dice.append(_aligned(die, alike[0]))
    # A spare die that nobody labelled must not be learnt as a part of the table.
    spares = (Thing("other", None, "", each.box, visible=0) for each in left if each.presence > 0.8)
    return (*dice, *spares)


def align(models: Path, labels: Sequence[Label]) -> Things:
    """The dice of each photo that could be aligned, by its label's key."""
    reader = Reader(models)
    things: Things = {}
    for label in labels:
        if label.held_out:
            continue
        try:
            sightings = reader.sight(load_photo(label.path))
        except RolltrayError:  # a half-trained finder can see dice past the limit in a carpet
            sightings = []
        if label.boxed:
            things[label.key] = tuple(_aligned(die, match(die, sightings)) for die in label.dice)
        elif dice := _without_boxes(label, sightings):
            things[label.key] = dice
    return things
