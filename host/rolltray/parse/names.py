"""Names as people type them. The engine matches exactly, so the laptop respells them first."""

import unicodedata
from collections.abc import Callable, Iterable

from rolltray_core import limits
from rolltray_core.character import COLOURS
from rolltray_core.types import Json


def tidy(typed: str) -> str:
    """One form for accents, and single spaces between words."""
    return " ".join(unicodedata.normalize("NFC", typed).split())


def match(typed: str, known: Iterable[str]) -> str:
    """The known name that was meant, in any letter case; or the typed one, if none was."""
    known = list(known)
    if typed in known:
        return typed
    typed = tidy(typed)
    return next((name for name in known if _folded(name) == _folded(typed)), typed)


def keyword(typed: str, known: Iterable[str]) -> str:
    """The same for the game's own words, where `very_simple` and `Very-Simple` are one."""

    def letters(word: str) -> str:
        return "".join(filter(str.isalnum, word.casefold()))

    return next((word for word in known if letters(word) == letters(typed)), tidy(typed))


def colour(typed: str) -> str:
    return keyword(typed.casefold().replace("gray", "grey"), COLOURS)


def respell(
    fields: Json,
    keys: Iterable[str],
    known: Iterable[str],
    find: Callable[[str, Iterable[str]], str] = match,
) -> Json:
    """Replace these fields' text with the known word that was meant, in place."""
    for key in keys:
        if isinstance(fields.get(key), str):
            fields[key] = find(fields[key], known)
    return fields


def respell_each(things: object, known: list[str], also: Callable[[Json], None]) -> object:
    """Objects with a `name`, each matched against the known names and those before it.

    `also` respells the rest of each. What is not such a list is left for the engine to refuse.
    """
    if not isinstance(things, list) or not all(isinstance(each, dict) for each in things):
        return things
    spelt: list[Json] = []
    for thing in things[: limits.CHARACTERS + 1]:
        earlier = [each["name"] for each in spelt if isinstance(each.get("name"), str)]
        spelt.append(respell(dict(thing), ("name",), known + earlier))
        also(spelt[-1])
    return spelt + things[len(spelt) :]


def _folded(name: str) -> str:
    return tidy(name).casefold().replace("’", "'")  # phones curl an apostrophe
