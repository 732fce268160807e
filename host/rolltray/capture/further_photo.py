"""Finds the new dice in a photo of a further throw, where the earlier ones may still lie."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rolltray.capture import evidence, meaning
from rolltray.capture.evidence import Witnessed
from rolltray.capture.meaning import Expectation
from rolltray.errors import RolltrayError
from rolltray.vision.throw import Throw

_UNCLEAR = "The earlier dice are in this photo too, and it is not clear which are new."


def new_dice(photo: Throw, earlier: Sequence[Witnessed], expected: Expectation) -> list[Witnessed]:
    assert expected.begun
    if photo.picture and any(each.throw.picture == photo.picture for each in earlier):
        raise RolltrayError("That photo is part of this roll already. Take one of the next die.")
    count = expected.count or 0
    if len(photo.dice) <= count:
        return evidence.witnessed(photo)
    unmatched, new = Counter(each.die.result for each in earlier), list(photo.dice)
    for die in sorted(photo.dice, key=lambda die: not die.sure):
        if unmatched[die.result]:
            unmatched[die.result] -= 1
            new.remove(die)
    if len(new) < count:  # a die may have been picked up and have fallen as before, or not
        owed = meaning.meaning([], expected).wanted
        causes = {die.result for each in owed for die in expected.begun.places[each.place][-1].dice}
        new += [die for die in photo.dice if die.result in causes and die not in new]
        new, photo = new[:count] or list(photo.dice), replace(photo, doubt=_UNCLEAR)
    return [Witnessed(die, photo) for die in new]
