"""What a roll of 2 Clacky Cubes and a contest share: the sum spelled out, aid, and luck."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING

from rolltray.games.game_view import GameView
from rolltray.games.throws import NextRoll
from rolltray.parse import names
from rolltray_core.dice import Rolled
from rolltray_core.games import cubes, two_d6
from rolltray_core.types import Json

if TYPE_CHECKING:
    from rolltray_core.games.two_d6 import Sum


class TwoD6View(GameView):
    die = two_d6.DIE

    def count(self, roll: NextRoll) -> int:
        return two_d6.COUNT

    def luck(self, rolled: Rolled) -> tuple[bool, float]:
        ways, out_of = cubes.ways(rolled.part["modifier"])
        return rolled.part["total"] >= two_d6.TARGET, ways / out_of


def working(faces: list[int], roll: Sum, notes: Json) -> str:
    """Such as "3 + 5 - 1 (rain) = 7"."""
    terms = list(zip_longest(roll.get("factors", []), notes.get("factors", [])))
    if "difficulty" in roll:
        terms.append((two_d6.difficulty_modifier(roll["difficulty"]), roll["difficulty"]))
    if not roll.get("basic"):
        for strength, helper in zip_longest(roll.get("aid", []), notes.get("aid", [])):
            terms.append((strength, f"aid from {helper}" if helper else "aid"))
        if "banked" in roll:
            terms.append((roll["banked"][0], "banked aid"))
    terms = [(value, label) for value, label in terms if value is not None]
    if net := roll["modifier"] - sum(value for value, _ in terms):
        terms.insert(0, (net, None))
    words = " + ".join(map(str, faces))
    for value, label in terms:
        words += f" {'-' if value < 0 else '+'} {abs(value)}" + (f" ({label})" if label else "")
    return f"{words} = {roll['total']}"


def aid_details(roll: Sum, whose: str = "The") -> list[str]:
    details = []
    if roll.get("basic"):
        details.append(f"{whose} help adds no number: it lowers the risk or raises the impact.")
    if "banked" in roll:
        details.append(f"{whose} banked aid {'lasts' if roll['banked'][1] else 'is used up'}.")
    return details


def respell_modifiers(fields: Json) -> None:
    names.respell(fields, ("difficulty",), two_d6.DIFFICULTIES, names.keyword)
