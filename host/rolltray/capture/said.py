"""Notes which face each die of a throw gave to the roll, where the player's answer is clear."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rolltray import games
from rolltray.app.taught import faces
from rolltray.app.taught.faces import Guess
from rolltray.capture.evidence import Witnessed
from rolltray.games import taught
from rolltray.games.throws import Meaning, NextRoll
from rolltray.vision.reading import Die


def noted(
    dice: Sequence[Witnessed], meant: Meaning, said: Sequence[int], roll: NextRoll
) -> list[Witnessed]:
    """Dice of the roll's earlier throws are left as they are."""
    wanted = meant.each_wanted(games.view(meant.game).die)
    if len(said) != len(wanted) or not all(isinstance(face, int) for face in said):
        return list(dice)
    places: defaultdict[str, list[tuple[Die | None, int]]] = defaultdict(list)
    for each, face in zip(wanted, said, strict=True):
        parts = faces.parts(taught.FATE if each.fate else f"d{each.sides}", face)
        shown = each.dice if len(each.dice) == len(parts) else [None] * len(parts)
        for die, (kind, part) in zip(shown, parts, strict=True):
            places[kind].append((die, part))
    unused = [] if roll.begun else [each.die for each in dice if each.die not in meant.dice]
    empty = [kind for kind, own in places.items() for die, _ in own if die is None]
    misshapen = unused.pop() if len(unused) == len(empty) == 1 and _may_be_any(unused[0]) else None
    clear: dict[Die, tuple[str, int]] = {}
    for kind, own in places.items():
        guesses = [_guess(die, kind, roll) for die, _ in own]
        is_as_read = [each.face for each in guesses] == [face for _, face in own]
        if unused and not is_as_read:
            continue  # the player may have meant a die that the best guess left out
        for (die, _), given in zip(own, faces.dealt(guesses, [f for _, f in own]), strict=True):
            is_of_its_kind = _kind(die, roll) == kind if die else kind != taught.FATE
            if given is not None and is_of_its_kind and (meant_die := die or misshapen):
                clear[meant_die] = kind, given
    return [replace(each, said=clear.get(each.die, each.said)) for each in dice]


def _kind(die: Die, roll: NextRoll) -> str | None:
    return taught.FATE if roll.is_fate(die) else die.result and die.result[0]


def _guess(die: Die | None, kind: str, roll: NextRoll) -> Guess:
    if not (die and die.result and _kind(die, roll) == kind):
        return Guess(None)
    face = die.result[1]
    return Guess(taught.fate_face(face) if kind == taught.FATE else face, die.sure)


def _may_be_any(die: Die) -> bool:
    """A sure die of another shape was the wrong die to throw, and a highlight is no die at all."""
    return not die.sure and die.confidence > 0
