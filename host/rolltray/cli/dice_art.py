"""Dice drawn in text, five rows high."""

import sys
from collections.abc import Iterable

from rolltray.games.telling import Result
from rolltray_core.games import tide
from rolltray_core.types import Json

_PIPS = {
    1: ("   ", " o ", "   "),
    2: ("o  ", "   ", "  o"),
    3: ("o  ", " o ", "  o"),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}
_ASCII = str.maketrans("╭╮╰╯─│╌╎●○█▏×", "++++-|.:o.#|*")
_MOST_DRAWN = 6  # more would not fit a terminal beside their sum


def of_result(result: Result) -> list[str]:
    """Its dice side by side, or no rows if they are too many."""
    if result.dice:
        return _side_by_side(map(_any_die, result.dice)) if len(result.dice) <= _MOST_DRAWN else []
    return _side_by_side(map(_DRAWINGS.get(result.sides, _numbered), result.faces))


def glyphs(drawing: str) -> str:
    """The drawing as it is, or in ASCII on a terminal without Unicode."""
    return drawing if has_unicode() else drawing.translate(_ASCII)


def has_unicode() -> bool:
    return "utf" in (sys.stdout.encoding or "utf-8").lower()  # a StringIO has no encoding


def _any_die(die: Json) -> list[str]:
    """Its size is on its top edge, and what became of it on its bottom edge."""
    if "fate" in die:
        rows, size = _middle("- +"[die["fate"] + 1]), "dF"
    else:
        rows = _pips(die["face"]) if die["sides"] == 6 else _middle(str(die["face"]))
        size = f"d{die['sides']}"
    fate = "reroll" if die.get("rerolled") else "" if die["kept"] else "drop"
    fate = (fate or "hit" * die.get("success", False)) + "!" * die.get("exploded", False)
    across, down = "─│" if die["kept"] else "╌╎"
    sides = [down + row + down for row in rows]
    return [glyphs(row) for row in (f"╭{size:{across}^7}╮", *sides, f"╰{fate:{across}^7}╯")]


def _pips(face: int) -> list[str]:
    return [f" {' '.join(row).replace('o', '●')} " for row in _PIPS[face]]


def _middle(text: str) -> list[str]:
    return [" " * 7, f"{text:^7}", " " * 7]


def _boxed(rows: list[str]) -> list[str]:
    return [glyphs(row) for row in ("╭───────╮", *(f"│{row}│" for row in rows), "╰───────╯")]


def _d6(face: int) -> list[str]:
    return _boxed(_pips(face))


def _d4(face: int) -> list[str]:
    mark = "  hit  " if tide.is_success(face) else " " * 7
    return ["   ^   ", "  / \\  ", f" / {face} \\ ", "/_____\\", mark]


def _numbered(face: int) -> list[str]:
    return _boxed(_middle(str(face)))


_DRAWINGS = {4: _d4, 6: _d6}


def _side_by_side(dice: Iterable[list[str]]) -> list[str]:
    return [" ".join(row) for row in zip(*dice, strict=True)]
