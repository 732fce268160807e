"""Keeps players' right-to-left text from reordering the sentence around it (Unicode's UAX 9).

It works on finished sentences, just before they are shown, so no game needs to know of it.
`web/static/lib/bidi.js` does the same for sentences that the page puts together.
"""

import re
from collections.abc import Iterator
from typing import Any

# An isolate, between left-to-right marks for viewers that know no isolates, or that take a line's
# direction from its first letter.
OPEN, CLOSE = "\u200e\u2068", "\u2069\u200e"
_RTL = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_CONTROLS = "\u202a-\u202e\u2066-\u2069"  # each would act on what follows the player's text
_ISOLATED = f"{OPEN}[^{_CONTROLS}]*{CLOSE}"
# What stands between words of prose. A sign, a bracket or a colon is taken to be Rolltray's.
_BETWEEN = r"""(?:[-'"’.,!?…]{1,3} ?| (?:[0-9]+ |- |")?)"""
_RUN = f"{_RTL}(?:[\u0300-\u036f\u200c\u200d]|{_BETWEEN}?{_RTL})*"
_REORDERS = re.compile(f"{_RTL}|[{_CONTROLS}]")
_STRAY = re.compile(f"({_ISOLATED})|[{_CONTROLS}]")


def isolate(text: str, *sources: object) -> str:
    """The text, fit to be shown. With no right-to-left letter or control, it is unchanged.

    `sources` are the JSON that it was worded from. Each string there is kept whole, with its own
    digits, punctuation and Latin words. Elsewhere each run of right-to-left words is.
    """
    if text.isascii() or not _REORDERS.search(text):
        return text
    known = sorted(set(_patterns(sources)), key=len, reverse=True)
    pattern = "|".join([*(f"{each}(?!{_RTL})" for each in known), _RUN])
    return re.sub(
        f"({_ISOLATED})|{pattern}",
        lambda found: found[1] or OPEN + " ".join(found[0].split()) + CLOSE,
        _STRAY.sub(r"\1", text),
    )


def whole(text: str) -> str:
    """For text that a player wrote from end to end."""
    return isolate(text, text)


def isolate_all(value: Any, *sources: object) -> Any:
    """The same for every string in some JSON."""
    if isinstance(value, dict):
        return {key: isolate_all(each, *sources) for key, each in value.items()}
    if isinstance(value, list):
        return [isolate_all(each, *sources) for each in value]
    return isolate(value, *sources) if isinstance(value, str) else value


def _patterns(value: object) -> Iterator[str]:
    """One for each string that needs isolating. Sentences may have changed its white space."""
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _patterns(each)
    elif isinstance(value, str) and re.search(_RTL, value):
        yield r"\s+".join(map(re.escape, _STRAY.sub(r"\1", value).split()))
