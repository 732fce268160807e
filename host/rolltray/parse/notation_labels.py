"""Finds parts of a roll that were typed among the words of its label, as in `d20+5 stealth adv`.

A label never changes the dice, so such a roll would silently differ from the one that was meant.
"""

import re
from dataclasses import dataclass
from os.path import commonprefix

from rolltray.parse.notation_systems import EDGE
from rolltray_core.notation.parser import parse

_DICE = r"[0-9]*[dw](?:[0-9]+|%)"
_ADDED = re.compile(
    rf"(?i)(?:\+ ?(?:{_DICE}|[0-9]+)|- ?{_DICE}|(?<= )-[0-9]+)(?![\w'’]| ?[%:]|\.[0-9])"
)
_EDGE = re.compile(rf"(?i)(?:\b(?:with|at) |\bw/ ?)?({EDGE.pattern.removeprefix('(?i)')})(?![-'’])")
_PICK = re.compile(r"(?i)\b(drop|keep) (?:the )?(low|high)(?:est)?\b(?: ([0-9]+)\b)?")
_TARGET = re.compile(r"(?i)(?:\bvs\.? ?)?\b(?:dc|ac) ?([0-9]+)\b|\bvs\.? ?([-+]?[0-9]+)$")
_FIRST_DICE = re.compile(rf"(?i){_DICE}")
_OWN_TARGET = re.compile(r"(?i) ?vs\.? ?[-+]?[0-9]+")


@dataclass(frozen=True)
class Stray:
    moved: str  # the roll, with those parts in their places
    as_label: str  # the roll as it was typed, with its label marked as one
    is_plain: bool  # no word of a label came before any change to the dice, so it is safe to take


def strays(text: str) -> Stray | None:
    """`text` must be sound notation. A label after `#` or `:` is never looked into."""
    expression = parse(text)
    tail = commonprefix([text[::-1], expression.label[::-1]])[::-1].strip()  # noqa: RUF071
    head = text[: len(text) - len(tail)].rstrip(", ")
    if not tail or head.endswith(("#", ":")):
        return None
    words, _, marked = tail.partition("#")
    dice, target = head, ""
    if own := _OWN_TARGET.search(head) if expression.vs is not None else None:
        dice, target = head[: own.start()] + head[own.end() :], f" vs {expression.vs}"
    elif found := _TARGET.search(words.rstrip()):
        words, target = _without(words, found), f" vs {found[1] or found[2]}"
    is_plain, before = True, dice
    if found := _PICK.search(words):
        rule = (found[1][0] + found[2][0]).lower() + (found[3] or "1")
        dice = _FIRST_DICE.sub(lambda first: first[0] + rule, dice, count=1)
        is_plain, words = not _has_words_before(words, found), _without(words, found)
    if found := _EDGE.search(words):
        is_plain = is_plain and not _has_words_before(words, found)
        words, edge = _without(words, found), f" {found[1]}"
    else:
        edge = ""
    while found := _ADDED.search(words):
        is_plain = is_plain and not _has_words_before(words, found)
        words, dice = _without(words, found), dice + found[0].replace(" ", "")
    if dice == before and not edge and (own or not target):
        return None
    label = " ".join(re.sub(r"\( *\)", "", f"{words} {marked}").split()).strip(", ")
    is_marked = bool(marked) or not label[:1].isalpha()
    moved = f"{dice}{edge}{target}" + f" {'# ' * is_marked}{label}" * bool(label)
    return Stray(moved, f"{head} # {tail}", is_plain)


def _without(words: str, found: re.Match[str]) -> str:
    return words[: found.start()] + " " + words[found.end() :]


def _has_words_before(words: str, found: re.Match[str]) -> bool:
    return bool(words[: found.start()].strip(", ("))
