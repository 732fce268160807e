"""Dice notation as people type it, made into what the engine's parser reads."""

import re
import unicodedata

from rolltray.parse import names, notation_hints
from rolltray_core import limits
from rolltray_core.notation.parser import BadNotation, parse
from rolltray_core.refusal import Refusal
from rolltray_core.types import Row, System

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("×·⋅", "*")
    | {"÷": "/", "≥": ">=", "≤": "<=", "д": "d", "Д": "d"}
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_NUMBER = re.compile(r"([+-]?) ?([0-9]+)(?=$| [^-+*/])")


def read(typed: str, system: System | None = None, saved: list[Row] | None = None) -> str:
    """Notation that the engine takes, or else a refusal that points at the place.

    It may start with the name of one of the `saved` rolls. With a `system`, it may leave out the
    dice, as in `+2`.
    """
    if len(typed) > limits.NOTATION_CHARACTERS:
        raise Refusal(
            "limit",
            f"The limit is {limits.NOTATION_CHARACTERS} characters a roll; that has {len(typed):,}."
            " Roll it in parts.",
        )
    written = names.tidy(typed.translate(_INVISIBLE))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in written):
        raise Refusal("notation", "A roll cannot hold control characters or broken text. Try 2d6.")
    written = _with_saved(written, saved or [])
    text = _plain(written)
    if system and _has_no_dice(text):
        text = _with_usual_dice(text, system)
    try:
        label = parse(text).label
    except BadNotation as bad:
        raise Refusal(bad.code, notation_hints.explain(text, bad, saved or [])) from None
    ends = (written[-size:] for size in range(1, len(written) + 1))
    as_written = next((end for end in ends if _plain(end) == label), label)
    return text.removesuffix(label) + as_written if label and text.endswith(label) else text


def to_save(name: str, typed: str, system: System | None) -> str:
    """A saved roll's notation, written out in full so that it outlasts a change of system."""
    try:
        is_notation = not parse(_plain(name)).label
    except BadNotation:
        is_notation = bool(_NUMBER.fullmatch(_plain(name)))
    if is_notation:
        raise Refusal("invalid", f"{name} reads as a roll itself. Give it a name, such as sword.")
    expression = parse(read(typed, system))
    return _joined(expression.text(), expression.vs, expression.label)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_SIGNS)


def _with_saved(written: str, saved: list[Row]) -> str:
    """`sword`, `sword+2` or `sword adv`, as that roll's notation with its name for a label."""
    rolls = dict(saved)
    for end in range(len(written), 0, -1):
        name, rest = names.match(written[:end], rolls), written[end:].strip()
        if name in rolls and not written[end : end + 1].isalnum():
            own = parse(rolls[name])
            dice = own.text()
            if _plain(rest).startswith(("*", "/")) and len(own.tokens) > 1:
                dice = f"({dice})"
            more = parse(read(f"{dice} {rest}"))
            label = " ".join(filter(None, [name, own.label, more.label]))
            return _joined(more.text(), own.vs if more.vs is None else more.vs, label)
    return written


def _joined(dice: str, vs: int | None, label: str) -> str:
    return dice + f" vs {vs}" * (vs is not None) + f" # {label}" * bool(label)


def _has_no_dice(text: str) -> bool:
    try:
        parse(text)
    except BadNotation as bad:
        return bad.problem == "no dice" or bool(
            re.match(r"(?i)(adv|advantage|dis|disadv|disadvantage|vs)\b", text)
        )
    return False


def _with_usual_dice(text: str, system: System) -> str:
    usual, means = system.get("roll", "1d20"), system.get("number", "modifier")
    number = _NUMBER.match(text)
    if number and means == "dice":
        count = "0" if number[1] == "-" else number[2]
        return count + usual.lstrip("0123456789") + text[number.end() :]
    if number and means == "target" and not number[1]:
        return f"{usual} vs {text}"
    if text[:1].isdigit() or text[:1] == "(":
        return f"{usual}+{text}"
    return usual + " " * text[:1].isalpha() + text
