"""A roll in notation, in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rolltray.games.telling import Piece
from rolltray_core.games import roll
from rolltray_core.notation import throwing
from rolltray_core.notation.expression import NEGATE, Term
from rolltray_core.types import Outcome

if TYPE_CHECKING:
    from rolltray_core.games.roll import RollPlan

_OPERATORS = {NEGATE: "-", "+": " + ", "-": " - ", "*": " × ", "/": " / "}


def roller(plan: RollPlan) -> str:
    return plan["character"] + " (NPC)" * ("npc" in plan)


def what(plan: RollPlan) -> str:
    """Such as "1d20+5 vs 15" or "1d20+5 (stealth)"."""
    target = f" vs {plan['vs']}" if "vs" in plan else ""
    label = plan.get("label", "")
    label = label[1:-1] if label.startswith("(") and label.find(")") == len(label) - 1 else label
    return plan["notation"] + target + f" ({label})" * bool(label)


def verdict(outcome: Outcome) -> str:
    name = outcome["name"]
    return outcome.get("words", name[0].upper() + name[1:])


def working(event: RollPlan, terms: list[throwing.Fallen]) -> list[Piece]:
    """Such as "[17, 3 dropped] + 5 = 22"."""
    expression, fallen = roll.parse_stored(event["notation"]), iter(terms)
    pieces: list[Piece] = []
    for token in expression.tokens:
        is_dice = isinstance(token, Term)
        pieces += _dice(next(fallen)) if is_dice else [Piece(_OPERATORS.get(token, str(token)))]
    total = str(event["total"])
    if all(term.success for term in expression.terms()):
        total += " success" if event["total"] == 1 else " successes"
    return pieces if pieces == [Piece(total)] else [*pieces, Piece(f" = {total}")]


def next_die(wanted: throwing.DieWanted, faces: list[int]) -> str:
    """Such as "The 6 explodes: throw another d6."."""
    die = die_name(wanted.term)
    if wanted.cause == throwing.FIRST:
        return f"Throw a {die}."
    deed = "is rerolled" if wanted.cause == throwing.REROLL else "explodes"
    return f"The {faces[-1]} {deed}: throw another {die}."


def die_name(term: Term) -> str:
    return "Fate die" if term.fate else f"d{term.sides}"


def face(term: Term, number: int) -> str:
    return "-0+"[term.worth(number) + 1] if term.fate else str(number)


def _dice(fallen: throwing.Fallen) -> list[Piece]:
    pieces = []
    for at, number in enumerate(fallen.faces):
        shown = face(fallen.term, number)
        fate = "" if at in fallen.kept else "rerolled" if at in fallen.rerolled else "dropped"
        pieces += [Piece(", "), Piece(shown + "!" * fallen.exploded(at), fate)]
    is_bare = len(fallen.faces) == 1 and fallen.kept and not fallen.term.fate
    return pieces[1:] if is_bare else [Piece("["), *pieces[1:], Piece("]")]
