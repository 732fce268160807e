"""What a system lets a player leave unsaid: its usual dice, and what advantage means for them."""

import re

from rolltray_core.notation.expression import Expression, operate
from rolltray_core.notation.parser import BadNotation, parse
from rolltray_core.systems import USUAL
from rolltray_core.types import System

EDGE = re.compile(r"(?i)(?<![^\W\d])(?:adv|advantage|dis|disadv|disadvantage)(?![^\W\d])")
_SUM = r"[-+( ]*[0-9]+\)*(?: ?[-+*/][-( ]*[0-9]+\)*)*"
_END = r"(?=$|[,:#]| [^-+*/])"
# A bare number, as players write it for each meaning: `2+1`, `2d` and `8!`; `55/2` and `55%`.
_BARE = {
    "dice": re.compile(rf"({_SUM})(?:[dD]?{_END}|(?=!))"),
    "target": re.compile(rf"(?![-+])({_SUM})%?{_END}"),
}


def with_usual_dice(text: str, system: System) -> str:
    """Text that has dice of its own is left as it is."""
    try:
        parse(text)
    except BadNotation as bad:
        has_no_dice = bad.problem == "no dice" or EDGE.match(text) or re.match(r"(?i)vs\b", text)
    else:
        return text
    usual, means = system.get("roll", USUAL), system.get("number", "modifier")
    bare = _BARE[means].match(text) if means in _BARE else None
    if bare and (has_no_dice or re.match(r"[0-9]+([dD]\b(?! ?[0-9%])|[!%])", text)):
        number, rest = _worked_out(bare[1]), text[bare.end() :]
        if number is not None and means == "dice":
            return f"{max(0, number)}{usual.lstrip('0123456789')}{rest}"
        if number is not None:
            return f"{usual} vs {number}{rest}"
    if not has_no_dice:
        return text
    if text[:1].isdigit() or text[:1] == "(":
        return f"{usual}+{text}"
    return usual + " " * text[:1].isalpha() + text


def with_edge(text: str, system: System) -> Expression | None:
    """Advantage as the tray has it: one more die, with the worst left out.

    Gives None where the notation's own `adv`, the higher of two dice, says the same or must refuse.
    """
    word, means = EDGE.search(text), system.get("number", "modifier")
    if not word or means == "dice":
        return None
    try:
        is_in_label = bool(parse(text[: word.start()] + " .").label.rstrip(" .")) or any(
            mark in text[: word.start()] for mark in "#:"
        )
        expression = parse(text[: word.start()].rstrip() + text[word.end() :])
    except BadNotation:
        return None
    term = expression.terms()[0]
    is_plain = term.count and not (term.picks or term.fate or term.explode)
    is_rolled_under = means == "target"
    usual = parse(system.get("roll", USUAL)).terms()[0]
    if is_in_label or not (is_plain and expression.is_like(usual, is_pool=False)):
        return None
    if term.count == 1 and not is_rolled_under:
        return None
    keeps_high = word[0].lower().startswith("a") != is_rolled_under
    term.count, term.picks = term.count + 1, (("kh" if keeps_high else "kl", term.count),)
    return expression


def _worked_out(arithmetic: str) -> int | None:
    try:
        expression = parse(f"0d6+{arithmetic}")  # the parser takes nothing without dice
    except BadNotation:
        return None
    return int(expression.work_out(lambda token: token if isinstance(token, int) else 0, operate))
