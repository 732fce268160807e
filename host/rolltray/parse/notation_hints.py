"""Words for bad notation: one line that points at the place, and offers forms that work.

Every form that is offered has been through the parser.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from rolltray.parse import names
from rolltray.parse.notation_labels import Stray, strays
from rolltray.parse.notation_systems import with_usual_dice
from rolltray_core import limits
from rolltray_core.notation.parser import BadNotation, parse
from rolltray_core.types import Row, System

_EXAMPLE = "1d20+5"
_REPEATED = re.compile(r"(?i)\d+ ?[x# ] ?(\d*d[\d%f].*)")  # other tools' way to roll it N times
_USUAL_SIDES = ("4", "6", "8", "10", "12", "20", "100")
_CONTEXT = 40  # characters that are shown on either side of the place
_REASONS = {
    "operand": "a number or dice should come there",
    "unknown": "that is not part of the notation",
    "label": "a label cannot start like a roll",
    "no dice": "it has no dice",
    "unclosed": "that ( is never closed",
    "unopened": "that ) has no ( before it",
    "sides": f"a die has 2 to {limits.DIE_SIDES:,} sides",
    "dice": f"the limit is {limits.DICE_A_ROLL} dice a roll",
    "terms": f"the limit is {limits.TERMS_A_ROLL} groups of dice a roll",
    "size": f"a total cannot pass {limits.TOTAL:,}",
    "zero": "it could divide by zero",
    "endless": "every face would be thrown again, for ever",
    "r": "tools disagree on r",
    "strict": "tools disagree on what that means",
    "face": "the die has no such face",
    "no face": "a face should follow",
    "twice": "those dice have such a rule already",
    "fate": "Fate dice are only added up",
    "advantage": "advantage is for one plain die",
}
_READINGS = {
    "r": 2,
    "strict": 3,
    "label": 2,
    "no dice": 2,
}  # where the player must choose between forms
# Other tools' spellings, and slips, as a pattern for the place and what to put there.
_REWRITES = (
    (r"^[dp](\d+)", r"dl\1"),
    (r"^e(\d+)", r"!\1"),
    (r"^x ?(\d+)", r"*\1"),
    (r"^[dw]$", "d6"),
    (r"^([hl]\d*)(?![a-z])", r"k\1"),
    (r"^a(?![a-z\d])", " adv"),
    (r"^o(?![a-z])", "0"),
    (r"^[!p]", ""),
    (r"^/", ""),
    (r"^[.,]\d+", ""),
    (r"^(?=\d|[dw][\d%f])", "+"),
    (r"^(?=[^\W\d]+(?!\w))", " "),
)


@dataclass(frozen=True)
class _Place:
    before: str
    at: str
    after: str

    def put(self, text: str) -> str:
        return self.before + text + self.after


def explain(text: str, bad: BadNotation, saved: list[Row], system: System | None) -> str:
    written = text.encode()
    place = _Place(*(part.decode() for part in _split(written, bad.at, bad.end)))
    if not text:
        return f"Say what to roll, as in {_EXAMPLE}."
    if not place.before and bad.problem == "operand" and re.match(r"[/!]?[^\W\d]", text):
        return _unknown_name(text, names.of_rows(saved), system)
    if several := _one_of_several(text, place):
        return f'Cannot roll "{_cut(text)}": make one roll at a time. Try {several}.'
    offers = [f"{form}{purpose}" for form, purpose in _offers(bad.problem, place) if _works(form)]
    advice = ", or ".join(offers[: _READINGS.get(bad.problem, 1)]) or _what_is_left(place)
    where = f'at "{_cut(place.at)}"' if place.at else "at its end"
    if place.at == text:
        return f'Cannot roll "{_cut(text)}": {_REASONS[bad.problem]}. Try {advice}.'
    shown = text if len(text) <= 2 * _CONTEXT else f"...{place.before[-_CONTEXT:]}{_cut(place.at)}"
    column = f" (character {len(place.before) + 1})" * bool(place.at)
    return f'Cannot roll "{shown}" {where}{column}: {_REASONS[bad.problem]}. Try {advice}.'


def explain_stray(text: str, stray: Stray, can_move: bool) -> str:
    offers = [stray.moved] * can_move + [f"{stray.as_label} for a label"]
    advice = ", or ".join(each for each in offers if len(each) <= limits.NOTATION_CHARACTERS)
    return f'Cannot roll "{_cut(text)}": a label cannot change the dice. Try {advice or _EXAMPLE}.'


def _one_of_several(text: str, place: _Place) -> str | None:
    """The first roll of `6x4d6kh3` or `1d20+5, 1d8+3`."""
    if (repeated := _REPEATED.fullmatch(text)) and _works(repeated[1]):
        return repeated[1]
    first = place.before.rstrip(", ")
    is_listed = re.match(r"(?i) ?[,;] ?\d*d[\d%f]", text[len(first) :])
    return first if is_listed and _works(first) else None


def _split(written: bytes, at: int, end: int) -> tuple[bytes, bytes, bytes]:
    return written[:at], written[at:end], written[end:]


def _offers(problem: str, place: _Place) -> Iterator[tuple[str, str]]:
    """Forms that may be what was meant, each with words for what it does."""
    before, at, rest = place.before, place.at, (place.at + place.after).lower()
    if problem == "r":
        rest = re.sub(r"^r([<>])(?!=)", r"r\1=", rest)[1:]
        yield f"{before}ro{rest}", " to reroll once"
        yield f"{before}rr{rest}", " to reroll for as long as it comes up"
    elif problem == "strict":
        sign, face = at[0], int(at[1:])
        past = face + (1 if sign == ">" else -1)
        yield place.put(f"{sign}={face}"), f" for {face} or {'more' if sign == '>' else 'less'}"
        yield place.put(f"{sign}={past}"), f" for {past} or {'more' if sign == '>' else 'less'}"
        if sign == ">" and re.search(r"[dw]\d+ ?$", before.lower()):
            yield f"{before.rstrip()} vs {past}{place.after}", f" for a sum over {face}"
    elif problem == "sides":
        size = int(at or 0)
        yield (
            place.put(
                str(limits.DIE_SIDES if size > limits.DIE_SIDES else 100 if at == "00" else 6)
            ),
            "",
        )
    elif problem == "dice":
        fewer = re.sub(r"^\d+", str(limits.DICE_A_ROLL), at) + place.after
        yield before.rstrip("+-*/( ") or fewer, ""
    elif problem == "terms":
        yield before.rstrip("+-*/( "), ""
    elif problem == "unclosed":
        yield place.put(at + ")"), ""
    elif problem == "no dice":
        if at in _USUAL_SIDES:
            yield place.put(f"1d{at}"), ""
        yield place.put(f"1d20{'+' * at[:1].isdigit()}{' ' * at[:1].isalpha()}{at}"), ""
    elif problem == "advantage" and (dice := re.search(r"(\d+)[dw](\d+)", before.lower())):
        keep = "kh" if at.lower().startswith("a") else "kl"
        pool = f"{int(dice[1]) + 1}d{dice[2]}{keep}{dice[1]}"
        yield before[: dice.start()] + pool + before[dice.end() :].rstrip() + place.after, ""
    elif problem == "operand":
        label = re.sub(r"^[^\w]+", "", at)
        if before.endswith("-") and re.match(r"[lh]\b", rest):
            yield f"{before[:-1].rstrip()}d{rest[0]}1{at[1:]}", ""
        yield before + "1 " * label[:1].isalpha() + label, ""
        yield before + "1" + ")" * (before.count("(") - before.count(")")), ""
    if target := re.match(r"(>=?|=+) ?(\d+)", rest) if problem in ("unknown", "label") else None:
        number = int(target[2]) + (target[1] == ">")
        yield f"{before.rstrip()} vs {number}{rest[target.end() :]}", " for a target"
    if problem in ("unknown", "label", "face", "twice"):
        for pattern, replacement in _REWRITES:
            if re.search(pattern, rest):
                yield before.rstrip(", ") + re.sub(pattern, replacement, rest, count=1), ""
    if problem == "label":
        before = before.rstrip(", ") + " "
        yield f"{before}# {at}", " for a label"


def _unknown_name(text: str, saved: list[str], system: System | None) -> str:
    if dice := re.search(r"(?i)\b\d*d[\d%f].*", text):
        label = text[: dice.start()].strip(" :/!")
        moved = dice[0] + f" {label}" * (label.casefold() not in ("r", "roll"))
        if _works(moved):
            return f'Cannot roll "{_cut(text)}": the dice come first. Try {moved}.'
    near = _near(text, saved)
    if not near and (late := re.fullmatch(r"([^\W\d][\w ]*?) ?([-+]?\d{1,2})", text)):
        words, number = late.groups()
        is_words = words.replace(" ", "").isalpha() and _works(f"1d20+{number} {words}")
        if system and is_words and _works(with_usual_dice(f"1 {words}", system)):
            return f'Cannot roll "{_cut(text)}": the number comes first. Try {number} {words}.'
    offer = f"Try {near[0]}." if near else f"Try {_EXAMPLE}"
    if not near:
        offer += f", or one of: {', '.join(saved)}." if saved else "."
    return f'Cannot roll "{_cut(text)}": it is neither dice nor a saved roll. {offer}'


def _near(text: str, saved: list[str]) -> list[str]:
    """The saved rolls that its first word starts, or else the one that it is most like."""
    word, folded = re.split(r"[-+*/ ]", text)[0].casefold(), {n.casefold(): n for n in saved}
    begun = [name for name in folded if word and name.startswith(word)]
    return [folded[name] for name in begun or get_close_matches(word, folded, 1)]


def _what_is_left(place: _Place) -> str:
    """The notation without the place, or else the longest start of it that works."""
    before = place.before
    starts = (before[:end].rstrip() for end in range(min(len(before), _CONTEXT), 0, -1))
    return next(filter(_works, [before.rstrip() + place.after, *starts]), _EXAMPLE)


def _works(text: str) -> bool:
    try:
        if len(text) > limits.NOTATION_CHARACTERS or not any(t.count for t in parse(text).terms()):
            return False
        stray = strays(text)
        return stray is None or (stray.is_plain and bool(parse(stray.moved)))
    except BadNotation:
        return False


def _cut(text: str) -> str:
    return text if len(text) <= _CONTEXT else text[:_CONTEXT] + "..."
