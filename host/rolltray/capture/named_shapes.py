"""Lets a roll that names its dice choose between the shapes that an unsure die could have.

It changes only the best guess. The player may have thrown the wrong die, so a die that is taken
for another shape is still asked about, and a sure die is never touched.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rolltray.capture.evidence import Witnessed
from rolltray.games import roll_shapes
from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.reading import Die, Rival


def as_named(dice: Sequence[Die], named: Counter[str]) -> list[Die]:
    """The dice in their order. Those of which the roll has too many fill the places it has left."""
    chosen, seen = list(dice), roll_shapes.of_dice(dice)
    offers = [(at, rival) for at, die in enumerate(dice) if not die.sure for rival in die.rivals]
    for at, rival in sorted(offers, key=lambda offer: -offer[1].chance):
        (shape,) = roll_shapes.of_dice([dice[at]])
        is_spare = chosen[at] is dice[at] and seen[shape] > named[shape]
        if is_spare and seen[rival.shape] < named[rival.shape]:
            chosen[at] = _taken_for(dice[at], rival)
            seen.update({shape: -1, rival.shape: 1})
    return chosen


def witnessed_as_named(
    new: Sequence[Witnessed], earlier: Sequence[Witnessed], named: Counter[str]
) -> list[Witnessed]:
    """The `new` dice of one throw, for the places that the `earlier` have left."""
    left = named - roll_shapes.of_dice(each.die for each in earlier)
    dice = [each.die for each in new]
    chosen = dict(zip(dice, as_named(dice, left), strict=True))
    return [
        Witnessed(
            chosen[each.die],
            replace(each.throw, dice=tuple(chosen.get(die, die) for die in each.throw.dice)),
        )
        for each in new
    ]


def _taken_for(die: Die, rival: Rival) -> Die:
    kind = SHAPES[rival.shape].kind
    name = "tens die" if rival.shape == roll_shapes.TENS else rival.shape
    return replace(
        die,
        kind=kind,
        value=None if kind == "other" else rival.face,
        shape=rival.shape,
        face=rival.face,
        confidence=min(die.confidence, rival.chance),
        reason=f"{die.reason}. It is taken for a {name} only because the roll names one",
        rivals=(),
    )
