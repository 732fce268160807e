"""A roll of real dice from one throw to the next, while explosions and rerolls call for more.

Each die of the first throw has a *place*, from left to right in the notation. The dice that it
calls for join it there, so the places in order are the faces as the engine takes them.
"""

import re
from collections.abc import Sequence
from copy import copy

from rolltray.games import roll_faces, roll_words
from rolltray.games.throws import Begun, Meaning, Shown, Wanted
from rolltray.parse import typed
from rolltray_core import check, limits
from rolltray_core.notation import throwing
from rolltray_core.notation.expression import Expression, Term
from rolltray_core.notation.parser import parse
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json


def terms_by_place(expression: Expression) -> list[Term]:
    return [term for term in expression.terms() for _ in range(term.count)]


def wanted(expression: Expression, begun: Begun | None) -> list[Wanted]:
    """The dice to throw now. Those that have been owed the longest come first."""
    terms = terms_by_place(expression)
    places = begun.places if begun else [()] * len(terms)
    owed = [
        Wanted(term.sides, term.fate, more.cause, place)
        for place, term in enumerate(terms)
        if (more := _owed(term, [each.face for each in places[place]]))
    ]
    return sorted(owed, key=lambda each: len(places[each.place]))


def next_die(expression: Expression, begun: Begun) -> Json:
    """As `GameView.next_die`, in words that name every die that is owed."""
    terms, owed = terms_by_place(expression), wanted(expression, begun)
    causes: dict[tuple[str, str], list[str]] = {}
    for each in owed:
        kind = each.cause, roll_words.die_name(terms[each.place])
        causes.setdefault(kind, []).append(str(begun.places[each.place][-1].face))
    words = " ".join(_cause_words(*kind, faces) for kind, faces in causes.items())
    return {"sides": owed[0].sides, "fate": owed[0].fate, "cause": owed[0].cause, "words": words}


def earlier(expression: Expression, begun: Begun) -> list[Json]:
    """The dice so far, each with `sides` and `face`, and what has become of it."""
    dice = []
    for term, shown in zip(terms_by_place(expression), begun.places, strict=True):
        faces = [each.face for each in shown]
        for at, face in enumerate(faces):
            die: Json = {"sides": term.sides, "face": face}
            if term.fate:
                die["fate"] = term.worth(face)
            if more := _owed(term, faces[: at + 1]):
                die["rerolled" if more.cause == throwing.REROLL else "exploded"] = True
            dice.append(die)
    return dice


def typed_faces(text: str, meant: Meaning) -> list[int]:
    """A face for each die that is wanted, perhaps followed by those that it called for."""
    shapes = [die.shape for die in meant.dice]
    digits = re.fullmatch(r"\W*([0-9])\W+([0-9])\W*", typed.plain(text))
    if digits and shapes == ["d10", "d10"] and [each.sides for each in meant.wanted] == [100]:
        return [roll_faces.percentile(10 * int(digits[1]), int(digits[2]))]  # the tens come first
    plain = [Term(1, each.sides, each.fate) for each in meant.wanted]
    if meant.any_count:
        plain[-1].count = limits.DICE_A_ROLL
    faces = roll_faces.read(Expression(plain), text)
    if len(faces) <= len(plain) or meant.any_count:
        return faces
    terms = terms_by_place(parse(meant.notation))
    return roll_faces.read(Expression([_one(terms[each.place]) for each in meant.wanted]), text)


def placed(meant: Meaning, faces: Sequence[int], begun: Begun | None) -> Begun:
    """The roll with these faces in it. After its first throw, they may be fewer than are owed."""
    terms = terms_by_place(parse(meant.notation))
    places = [list(each) for each in begun.places] if begun else [[] for _ in terms]
    left, unused = list(faces), list(meant.wanted)
    has_further_dice = len(faces) > len(meant.wanted)

    def is_owed(place: int) -> bool:
        return bool(_owed(terms[place], [each.face for each in places[place]]))

    for each in meant.wanted:
        while left and is_owed(each.place):
            face = check.whole(left.pop(0), f"A d{each.sides}'s face", 1, each.sides)
            places[each.place].append(_shown(face, each, unused, left))
            if not has_further_dice:
                break
    if left or not faces or not all(places):
        count = len(meant.wanted)
        raise Refusal(
            "faces",
            f"This throw of {meant.notation} takes {count} face{'s' * (count != 1)},"
            f" not {len(faces)}.",
        )
    is_whole = not any(map(is_owed, range(len(terms))))
    return Begun(meant.game, meant.notation, meant.fields, tuple(map(tuple, places)), is_whole)


def _shown(face: int, own: Wanted, unused: list[Wanted], to_come: list[int]) -> Shown:
    """The face with the dice that were read as it, or else with the misread ones."""
    alike = [each for each in unused if each.sides == own.sides]
    same = [each for each in alike if each.face == face]
    found = same or [each for each in alike if each.face not in to_come]
    if not found:
        return Shown(face)
    unused.remove(found[0])
    return Shown(face, found[0].dice)


def _one(term: Term) -> Term:
    one = copy(term)
    one.count, one.picks = 1, ()
    return one


def _owed(term: Term, faces: list[int]) -> throwing.DieWanted | None:
    return throwing.wanted(Expression([_one(term)]), faces)


def _cause_words(cause: str, die: str, faces: list[str]) -> str:
    if len(faces) == 1:
        deed = "is rerolled" if cause == throwing.REROLL else "explodes"
        return f"The {faces[0]} {deed}: throw another {die}."
    deed = "are rerolled" if cause == throwing.REROLL else "explode"
    which = f"{len(faces)} {faces[0]}s" if len(set(faces)) == 1 else " and ".join(faces)
    which = f"Both {faces[0]}s" if which == f"2 {faces[0]}s" else f"The {which}"
    return f"{which} {deed}: throw {len(faces)} more {die.replace(' die', ' dice')}."
