"""Which pictured die got which face, when a player answers a question or corrects a roll.

A player may give faces in any order, so a place alone proves little. Where two stories fit what
was said, a die gets no face: it then teaches nothing, and is not counted for fairness.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rolltray import games
from rolltray.games import taught
from rolltray.logbook.taught.pictured import PicturedDie, PicturedRoll
from rolltray_core import games as rules
from rolltray_core.types import Event


class Guess(NamedTuple):
    face: int | None
    sure: bool = False


def dealt(guesses: Sequence[Guess], said: Sequence[int]) -> list[int | None]:
    """The face of each of some dice of one kind, or None where that is not clear."""
    if len(said) != len(guesses):
        return [None] * len(guesses)
    read = [each.face for each in guesses]
    if Counter(read) == Counter(said):
        return read
    sure = Counter(each.face for each in guesses if each.sure)
    if not sure <= Counter[int | None](said):
        return _in_place(guesses, said)
    places, left = list(range(len(said))), list[int]()
    for at in sorted(places, key=lambda at: not (guesses[at].sure and read[at] == said[at])):
        if sure[said[at]]:
            sure[said[at]] -= 1
        else:
            left.append(said[at])
    rest = iter(_in_place([each for each in guesses if not each.sure], left))
    return [each.face if each.sure else next(rest) for each in guesses]


def parts(kind: str, face: int) -> list[tuple[str, int]]:
    """The real dice that show one of a roll's faces, each as its kind and its own face."""
    if kind == "d100":
        return [("d100", face % 100 // 10 * 10), ("d10", face % 10 or 10)]
    return [(kind, taught.fate_face(face) if kind == taught.FATE else face)]


def as_they_stand(roll: PicturedRoll) -> list[PicturedDie]:
    """Its dice whose faces are clear. One that a correction has changed counts as `answered`."""
    first, now, standing = _by_kind(roll.first), _by_kind(roll.now), []
    for kind, faces in first.items():
        left = [each for each in roll.dice if each.kind == kind]
        dice = [_take(left, face) for face in faces]
        if left:  # a d10 stood in for a tens die, or a d6 for a Fate die
            continue
        guesses = [
            Guess(face, bool(die and not die.answered))
            for face, die in zip(faces, dice, strict=True)
        ]
        for die, face in zip(dice, dealt(guesses, now[kind]), strict=True):
            if die and face is not None:
                standing.append(replace(die, face=face, answered=die.answered or face != die.face))
    return standing


def _in_place(guesses: Sequence[Guess], said: Sequence[int]) -> list[int | None]:
    """Clear if every face is the same, or if one die that is like no other was changed."""
    changed = [each for each, face in zip(guesses, said, strict=True) if each.face != face]
    if len(set(said)) == 1 or (len(changed) == 1 and guesses.count(changed[0]) == 1):
        return list(said)
    return [None] * len(said)


def _take(dice: list[PicturedDie], face: int) -> PicturedDie | None:
    found = next((each for each in dice if each.face == face), None)
    if found:
        dice.remove(found)
    return found


def _by_kind(event: Event) -> defaultdict[str, list[int]]:
    view, found = games.view(str(rules.name_of(event))), defaultdict(list)
    thrown = rules.thrown(event)
    for kind, rolled in zip(view.kinds(thrown), thrown, strict=True):
        for own, shown in (part for face in rolled.faces for part in parts(kind, face)):
            found[own].append(shown)
    return found
