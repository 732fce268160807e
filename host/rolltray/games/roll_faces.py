"""Faces for notation, as players type them: a d10's 0, a d100's two dice, Fate's signs."""

import re
from contextlib import suppress

from rolltray.parse import names, typed
from rolltray_core.notation import throwing
from rolltray_core.notation.expression import Expression, Term
from rolltray_core.refusal import Refusal

_FATE_FACES = {-1: 1, 0: 3, 1: 5}  # the face of a d6 that stands for each
_FATE_SIGNS = {"-": -1, "0": 0, "o": 0, "+": 1}


def read(expression: Expression, text: str) -> list[int]:
    """The faces as the engine takes them. They may still be too few, too many or wrong."""
    signs = re.sub(r"[\s,;\[\]()]", "", typed.plain(text).lower())
    has_fate = any(term.fate for term in expression.terms())
    if has_fate and signs and set(signs) <= _FATE_SIGNS.keys():
        return _faces(expression, [_FATE_SIGNS[sign] for sign in signs], as_signs=True)
    numbers = typed.faces(text)
    # With a d6 in its place a Fate die's 1 is a minus, so only a sign or a 0 says that it is not.
    as_signs = has_fate and (min(numbers) < 1 or names.tidy(text).startswith("+"))
    singly = _faces(expression, numbers, as_signs)
    paired = _faces(expression, numbers, as_signs, in_pairs=True)
    return paired if _is_whole(expression, paired) and not _is_whole(expression, singly) else singly


def fate_face(text: str) -> int | str:
    """The face of a d6 that stands for a Fate die's sign. Any other text is left as it is."""
    sign = _FATE_SIGNS.get(typed.plain(text).lower())
    return text if sign is None else _FATE_FACES[sign]


def percentile(tens: int, units: int) -> int:
    """A d100 from its two dice. The units die's 0 may be given as 10, and 00 with 0 is 100."""
    return tens + units % 10 or 100


def _faces(
    expression: Expression, numbers: list[int], as_signs: bool, in_pairs: bool = False
) -> list[int]:
    left, faces = numbers[::-1], list[int]()

    def give(term: Term, cause: str) -> int:
        if not left:
            raise throwing.DieWanted(term, cause, faces)
        face = left.pop()
        if term.fate and as_signs:
            face = _FATE_FACES.get(face, face)
        elif term.sides == 100 and in_pairs and left and (both := _pair(face, left[-1])):
            face = both
            left.pop()
        elif face == 0 and term.sides in (10, 100):
            face = term.sides
        faces.append(face)
        return face

    with suppress(Refusal):  # the engine will say the same
        throwing.throw(expression, give)
    return faces + left[::-1]


def _pair(first: int, second: int) -> int | None:
    for tens, units in ((first, second), (second, first)):
        if tens in range(0, 100, 10) and 0 <= units <= 10:
            return percentile(tens, units)
    return None


def _is_whole(expression: Expression, faces: list[int]) -> bool:
    try:
        throwing.with_faces(expression, faces)
    except Refusal:
        return False
    return True
