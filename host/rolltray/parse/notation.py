"""Dice notation as people type it, made into what the engine's parser reads."""

import re
import unicodedata

from rolltray.parse import names, notation_hints, notation_labels, notation_systems
from rolltray_core import check, limits
from rolltray_core.notation.parser import BadNotation, parse
from rolltray_core.refusal import Refusal
from rolltray_core.types import Row, System

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("×·⋅", "*")
    | {"÷": "/", "≥": ">=", "≤": "<=", "д": "d", "Д": "d"}
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_NUMBER = re.compile(r"[+-]? ?[0-9]+")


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
    return _in_full(_with_saved(written, system, saved or []), system, saved or [])


def saved_at_start(written: str, saved: list[Row]) -> tuple[str, str] | None:
    """The longest name of a saved roll that it starts with, and what follows that."""
    known = names.of_rows(saved)
    for end in range(len(written) if saved else 0, 0, -1):
        if not written[end : end + 1].isalnum():
            name = names.match(written[:end], known)
            if name in known:
                return name, written[end:].strip()
    return None


def to_save(name: str, typed: str, system: System | None) -> str:
    """A saved roll's notation, written out in full so that it outlasts a change of system."""
    check.name(name)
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


def _in_full(written: str, system: System | None, saved: list[Row]) -> str:
    text = _plain(written)
    if system:
        text = notation_systems.with_usual_dice(text, system)
    text = _sound(text, system, saved)
    if stray := notation_labels.strays(text):
        try:
            moved = _sound(stray.moved, system, saved)
        except Refusal:
            moved = None
        if not (moved and stray.is_plain):
            raise Refusal("notation", notation_hints.explain_stray(text, stray, bool(moved)))
        text = moved
    label = parse(text).label
    ends = (written[-size:] for size in range(1, len(written) + 1))
    as_written = next((end for end in ends if _plain(end) == label), label)
    return text.removesuffix(label) + as_written if label and text.endswith(label) else text


def _sound(text: str, system: System | None, saved: list[Row]) -> str:
    """With the system's advantage and any saved rolls that it adds, as the parser takes them."""
    while True:
        if system and (edged := notation_systems.with_edge(text, system)):
            is_marked = any(mark in text for mark in "#:[")
            text = _joined(edged.text(), edged.vs, edged.label * is_marked)
            text = text if is_marked else f"{text} {edged.label}".strip()
        try:
            parse(text)
        except BadNotation as bad:
            if not (further := _with_further_saved(text, bad, saved)):
                advice = notation_hints.explain(text, bad, saved, system)
                raise Refusal(bad.code, advice) from None
            text = further
        else:
            return text


def _with_saved(written: str, system: System | None, saved: list[Row]) -> str:
    """`sword`, `sword+2` or `sword adv`, as that roll's notation with its name for a label."""
    if not (found := saved_at_start(written, saved)):
        return written
    name, rest = found
    own = parse(dict(saved)[name])
    dice = own.text()
    if _plain(rest).startswith(("*", "/")) and len(own.tokens) > 1:
        dice = f"({dice})"
    more = parse(_in_full(f"{dice} {rest}".strip(), system, saved))
    label = " ".join(filter(None, [name, own.label, more.label]))
    return _joined(more.text(), own.vs if more.vs is None else more.vs, label)


def _with_further_saved(text: str, bad: BadNotation, saved: list[Row]) -> str | None:
    """A saved roll's dice, where its name stands in place of a number, as in `sword+smite`."""
    before, after = (part.decode() for part in (text.encode()[: bad.at], text.encode()[bad.at :]))
    found = saved_at_start(after, saved) if bad.problem == "operand" and before else None
    if not found:
        return None
    name, rest = found
    own = parse(dict(saved)[name])
    is_only_added = before.rstrip().endswith("+") and not rest.startswith(("*", "/"))
    dice = own.text() if is_only_added or len(own.tokens) == 1 else f"({own.text()})"
    return f"{before}{dice}[{name.replace(']', '')}] {rest}".strip()


def _joined(dice: str, vs: int | None, label: str) -> str:
    return dice + f" vs {vs}" * (vs is not None) + f" # {label}" * bool(label)
