"""Faces, modifiers and sides as people type them. Ranges are the engine's to judge.

A name may hold any character, so where the `known` names are given, one of them is never split.
"""

import re
import unicodedata
from collections.abc import Sequence

from rolltray.errors import RolltrayError
from rolltray.parse import names
from rolltray_core import check
from rolltray_core.types import Json, Row

# Word processors and phones turn a typed hyphen into any of these.
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,9})")
_SIDE = re.compile(r"(?P<name>.*?) ?(?P<modifier>[+＋\-−–—‐‑‒－] ?\d{1,9})?")
_LONGEST_NAME = 200  # as typed, with stray spaces


def is_number(typed: str) -> bool:
    return bool(_NUMBER.fullmatch(plain(typed)))


def number(typed: str, what: str) -> int:
    found = _NUMBER.fullmatch(plain(typed))
    if not found:
        raise RolltrayError(f"{what} must be a whole number, not {quoted(typed)}.")
    return int(found[1] + found[2])


def faces(typed: str) -> list[int]:
    """`3,5`, `3 5`, `3+5`, `[3, 5]` and `3 and 5` are all the same."""
    words = re.split(r"(?:[\s,;+/&、]|and)+", plain(typed).strip("[]()").lower())
    found = [word for word in words if word]
    if not found or not all(re.fullmatch("-?[0-9]{1,9}", word) for word in found):
        raise RolltrayError(f"Cannot read {quoted(typed)} as faces. Give each die, as in 3,5.")
    return [int(word) for word in found]


def pair(typed: str, shape: str) -> tuple[str, str]:
    """The two halves of `NAME=VALUE`."""
    name, equals, value = typed.rpartition("=")
    if not equals or not name.strip():
        raise RolltrayError(f"Cannot read {quoted(typed)}. Write it as {shape}.")
    return names.tidy(name), value


def after_name(typed: str, known: Sequence[str], marks: str = "=") -> tuple[str, str] | None:
    """The longest known name that one of the marks follows, and what comes after that mark."""
    for at in reversed(range(min(len(typed), _LONGEST_NAME))):
        if typed[at] in marks and (name := known_name(typed[:at], known)):
            return name, typed[at + 1 :]
    return None


def name_and_value(
    typed: str, known: Sequence[str], shape: str, default: str | None = None, marks: str = "="
) -> tuple[str, str]:
    """`NAME=VALUE`, where both may hold a `=`; or a bare name, if there is a default."""
    if default is not None and (name := known_name(typed, known)):
        return name, default
    if split := after_name(typed, known, marks):
        return split
    return pair(typed, shape) if default is None or "=" in typed else (names.tidy(typed), default)


def known_name(typed: str, known: Sequence[str]) -> str | None:
    """The known name that the whole text is, if it is one."""
    meant = (names.match(each, known) for each in (typed, typed.translate(_DASHES)))
    return next((name for name in meant if name in known), None)


def factor(typed: str, example: str) -> Row:
    """A trait or a scene factor: `rain=-1` or `rain -1`. With `rain=none` its value is None."""
    name, _, value = typed.rpartition("=")
    if name.strip() and plain(value).lower() == "none":
        return [names.tidy(name), None]
    name, signed = (names.tidy(name), value) if "=" in typed else _signed_end(typed)
    if not name or not is_number(signed):
        raise RolltrayError(
            f"Cannot read {quoted(typed)}. Write it as in {example}, or NAME=none to remove one."
        )
    return [name, number(signed, "Its value")]


def named_number(
    typed: str, what: str, default: int | None = None, known: Sequence[str] = ()
) -> tuple[str, int]:
    """`rain=-1`, `rain -1`, a bare `-1` with no name, or a bare name if there is a default."""
    # A bare number stays a number, even beside a character who is called one.
    if default is not None and not is_number(typed) and (name := known_name(typed, known)):
        return name, default
    if "=" in typed:
        name, _, value = typed.rpartition("=")
        return names.tidy(name), number(value, what)
    name, signed = _split_modifier(typed)
    if signed is not None:
        return name.rstrip(": "), signed
    if default is None or is_number(typed):
        return "", number(typed, what)
    return name, default


def modifiers(typed: Sequence[str]) -> tuple[Json, Json]:
    """A command's fields and its notes. One unnamed number is a net modifier; more are factors."""
    parts = [named_number(each, "A modifier, such as -1 or rain=-1,") for each in typed]
    if len(parts) == 1 and not parts[0][0]:
        return {"modifier": parts[0][1]}, {}
    return _listed("factors", parts)


def helpers(typed: Sequence[str], known: Sequence[str] = ()) -> tuple[Json, Json]:
    """A command's fields and its notes, for direct aid."""
    return _listed("aid", [named_number(each, "The strength of aid", 1, known) for each in typed])


def side(typed: str, known: Sequence[str] = ()) -> Json:
    """`NAME[±MOD][:FACES]`. A last signed number is the modifier, unless it ends a known name."""
    head, colon, tail = typed.rpartition(":")
    has_faces = colon and not re.search(r"[^\W\d]", tail.replace("and", ""))
    has_faces = has_faces and not known_name(_split_modifier(typed, known)[0], known)
    name, modifier = _split_modifier(head if has_faces else typed, known)
    if not name:
        raise RolltrayError(f"The side {quoted(typed)} has no name. Write it as in elf+1:4,3.")
    fields: Json = {"name": name}
    if modifier is not None:
        fields["modifier"] = modifier
    if has_faces:
        fields["faces"] = faces(tail)
    return fields


def quoted(typed: str) -> str:
    """What was typed, short and on one line, for a message."""
    line = " ".join(typed.split())
    return f'"{line[:40]}..."' if len(line) > 40 else f'"{line}"'


def plain(typed: str) -> str:
    """With ASCII digits and signs, and single spaces."""
    return names.tidy(unicodedata.normalize("NFKC", typed).translate(_DASHES))


def _split_modifier(typed: str, known: Sequence[str] = ()) -> tuple[str, int | None]:
    if whole := known_name(typed, known):
        return whole, None
    name, modifier = _signed_end(typed)
    return known_name(name, known) or name, number(modifier, "A modifier") if modifier else None


def _signed_end(typed: str) -> tuple[str, str]:
    found = _SIDE.fullmatch(names.tidy(typed))
    assert found is not None
    return found["name"], found["modifier"] or ""


def _listed(field: str, parts: list[tuple[str, int]]) -> tuple[Json, Json]:
    labels = [name and check.name(name) for name, _ in parts]
    fields = {field: [value for _, value in parts]} if parts else {}
    return fields, {field: labels} if any(labels) else {}
