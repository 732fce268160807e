"""Names as people type them. The engine matches exactly, so the laptop respells them first."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from rolltray_core import limits
from rolltray_core.character import COLOURS
from rolltray_core.party import Party
from rolltray_core.types import Json, Row

# Enough to remove a full list and give another. Later rows are left for the engine to refuse.
_MOST_ROWS = 2 * max(limits.POOLS_A_CHARACTER, limits.TRAITS_A_CHARACTER)
# Soft hyphens, zero-width spaces and marks of direction come along with pasted text.
_PASTED = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
# Persian and emoji need these, but whether they were typed hardly shows.
_JOINERS = re.compile("[\u200c\u200d\ufe0e\ufe0f]")
# Hangul's fillers, the empty braille cell, the null notehead, and what Unicode keeps invisible.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159\ufff0-\ufffc\U000e0000-\U000e0fff]")
_NO_SHAPE = ("Cf", "Me", "Mn", "Zs")  # a mark needs a letter to sit on

Find = Callable[[str, Iterable[str]], str]


def tidy(typed: str) -> str:
    """One form for accents, and single spaces between words."""
    return " ".join(unicodedata.normalize("NFC", typed).split())


def new(typed: str) -> str:
    """A name as it is to be kept. One with nothing to see is empty, which the engine refuses."""
    name = tidy(_PASTED.sub("", typed))
    letters = _BLANKS.sub("", name)
    return name if any(unicodedata.category(each) not in _NO_SHAPE for each in letters) else ""


def match(typed: str, known: Iterable[str]) -> str:
    """The known name that was meant, in any letter case; or else a `new` one."""
    known = list(known)
    if (same := match_saved(typed, known)) in known:
        return same
    name, seen = new(typed), _as_seen(typed)
    return next((each for each in known if name and _as_seen(each) == seen), name)


def match_saved(typed: str, known: Iterable[str]) -> str:
    """For a whole party, which may have been saved with names that `new` would not allow."""
    known = list(known)
    if typed in known:
        return typed
    typed = tidy(typed)
    return next((name for name in known if _folded(name) == _folded(typed)), typed)


def doubts(listed: list[str], kind: str) -> Iterator[str]:
    """In words, which of some saved names a player could not see, or tell from another."""
    first: dict[str, int] = {}
    for place, name in enumerate(listed, 1):
        if not new(name):
            yield f"{kind} {place} has a name with nothing to see."
        elif (earlier := first.setdefault(_as_seen(name), place)) != place:
            yield f"{kind} {place} looks the same as number {earlier}: {new(name)}."


def keyword(typed: str, known: Iterable[str]) -> str:
    """The same for the game's own words, where `very_simple` and `Very-Simple` are one."""

    def letters(word: str) -> str:
        return "".join(filter(str.isalnum, word.casefold()))

    return next((word for word in known if letters(word) == letters(typed)), tidy(typed))


def colour(typed: str) -> str:
    return keyword(typed.casefold().replace("gray", "grey"), COLOURS)


def of_party(party: Party) -> list[str]:
    return [character.name for character in party.characters]


def of_rows(rows: list[Row]) -> list[str]:
    """The names of pools, traits or scene factors."""
    return [row[0] for row in rows]


def respell(
    fields: Json,
    keys: Iterable[str],
    known: Iterable[str],
    find: Find = match,
) -> Json:
    """Replace these fields' text with the known word that was meant, in place."""
    for key in keys:
        if isinstance(fields.get(key), str):
            fields[key] = find(fields[key], known)
    return fields


def respell_list(fields: Json, key: str, known: list[str]) -> None:
    """The same for a field that is a list of names."""
    if isinstance(fields.get(key), list):
        fields[key] = [
            match(each, known) if isinstance(each, str) else each for each in fields[key]
        ]


def respell_rows(fields: Json, key: str, known: Iterable[str] = (), find: Find = match) -> None:
    """The same for a list of rows that start with a name, which later rows may repeat.

    A row of a name and null removes that name, so a later row may spell it afresh.
    """
    rows = fields.get(key)
    if not isinstance(rows, list):
        return
    known, fields[key] = list(known), []
    for row in rows[:_MOST_ROWS]:
        if isinstance(row, list) and row and isinstance(row[0], str):
            row = [find(row[0], known), *row[1:]]
            known = [name for name in known if name != row[0]] + [row[0]] * (row[1:] != [None])
        fields[key].append(row)
    fields[key] += rows[_MOST_ROWS:]


def respell_each(
    things: object, known: list[str], also: Callable[[Json], None], find: Find = match
) -> object:
    """Objects with a `name`, each matched against the known names and those before it.

    `also` respells the rest of each. What is not such a list is left for the engine to refuse.
    """
    if not isinstance(things, list) or not all(isinstance(each, dict) for each in things):
        return things
    spelt: list[Json] = []
    for thing in things[: limits.CHARACTERS + 1]:
        earlier = [each["name"] for each in spelt if isinstance(each.get("name"), str)]
        spelt.append(respell(dict(thing), ("name",), known + earlier, find))
        also(spelt[-1])
    return spelt + things[len(spelt) :]


def _as_seen(name: str) -> str:
    return _folded(_JOINERS.sub("", _PASTED.sub("", name)))


def _folded(name: str) -> str:
    return tidy(name).casefold().replace("’", "'")  # phones curl an apostrophe
