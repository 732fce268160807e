"""Gives an expression its faces, one die at a time, and keeps every die that fell.

Dice are asked for from left to right, and a reroll or an explosion straight after its cause.
"""

from rolltray_core import check, limits
from rolltray_core.notation.expression import Term, among, operate
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from rolltray_core.notation.expression import Expression

    Give = Callable[[Term, str], int]  # a face for a die of this term, which is thrown for a cause

FIRST, REROLL, EXPLOSION = "first", "reroll", "explosion"


class Fallen:
    """One term's dice. `rerolled` and `kept` are places in `faces`."""

    def __init__(self, term: Term, faces: "list[int]", rerolled: "list[int]") -> None:
        self.term, self.faces, self.rerolled = term, faces, rerolled
        standing = [at for at in range(len(faces)) if at not in rerolled]
        start, stop = term.kept(len(standing))
        turn = -1 if start else 1  # so that of two equal dice, the earlier is kept
        standing.sort(key=lambda at: (faces[at], turn * at))
        self.kept = standing[start:stop]

    def value(self) -> int:
        return sum([self.term.worth(self.faces[at]) for at in self.kept])

    def exploded(self, at: int) -> bool:
        return at not in self.rerolled and among(self.faces[at], self.term.explode)


class DieWanted(Refusal):
    """The faces that were given are sound, but the roll takes another die."""

    def __init__(self, term: Term, cause: str, faces: "list[int]") -> None:
        die = "Fate die" if term.fate else f"d{term.sides}"
        if cause == FIRST:
            message = f"This roll takes more faces than {len(faces)}: the next is a {die}'s."
        else:
            deed = "is rerolled" if cause == REROLL else "explodes"
            message = f"The {faces[-1]} {deed}. Throw another {die}, and give its face after it."
        super().__init__("faces", message)
        self.term, self.cause = term, cause


def throw(expression: "Expression", give: "Give") -> "list[Fallen]":
    fallen, room = [], limits.DICE_A_ROLL
    for term in expression.terms():
        faces: list[int] = []
        rerolled: list[int] = []
        for _ in range(term.count):
            cause = FIRST
            while cause:
                room -= 1
                if room < 0:
                    raise Refusal(
                        "limit",
                        f"The limit is {limits.DICE_A_ROLL} dice a roll, with its rerolls and"
                        " explosions. Roll fewer at a time.",
                    )
                faces.append(give(term, cause))
                if among(faces[-1], term.reroll) and (term.reroll_again or cause != REROLL):
                    rerolled.append(len(faces) - 1)
                    cause = REROLL
                else:
                    cause = EXPLOSION if among(faces[-1], term.explode) else ""
        fallen.append(Fallen(term, faces, rerolled))
    return fallen


def with_faces(expression: "Expression", faces: object) -> "list[Fallen]":
    """The dice, given all their faces. Raises `DieWanted` if those are too few."""
    given, used = check.row(faces, "The faces"), [0]

    def give(term: Term, cause: str) -> int:
        if used[0] == len(given):
            raise DieWanted(term, cause, given)
        used[0] += 1
        return check.whole(given[used[0] - 1], f"A d{term.sides}'s face", 1, term.sides)

    fallen = throw(expression, give)
    if used[0] < len(given):
        takes = "1 face" if used[0] == 1 else f"{used[0]} faces"
        raise Refusal("faces", f"{expression.text()} takes {takes} here, not {len(given)}.")
    return fallen


def wanted(expression: "Expression", faces: "list[int]") -> "DieWanted | None":
    """The die to throw after these faces, or None if they make a whole roll."""
    try:
        with_faces(expression, faces)
    except DieWanted as more:
        return more
    return None


def total(expression: "Expression", fallen: "list[Fallen]") -> int:
    values = iter([each.value() for each in fallen])
    worked: int = expression.work_out(
        lambda token: next(values) if isinstance(token, Term) else token, operate
    )
    return worked
