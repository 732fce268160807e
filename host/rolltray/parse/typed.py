"""Faces, modifiers and sides as people type them. Ranges are the engine's to judge."""

import re
import unicodedata
from collections.abc import Sequence

from rolltray.errors import RolltrayError
from rolltray.parse import names
from rolltray_core import check
from rolltray_core.types import Json

# Word processors and phones turn a typed hyphen into any of these.
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,9})")
_SIDE = re.compile(r"(?P<name>.*?) ?(?P<modifier>[+＋\-−–—‐‑‒－] ?\d{1,9})?")


def number(typed: str, what: str) -> int:
    found = _NUMBER.fullmatch(_plain(typed))
    if not found:
        raise RolltrayError(f"{what} must be a whole number, not {quoted(typed)}.")
    return int(found[1] + found[2])


def faces(typed: str) -> list[int]:
    """`3,5`, `3 5`, `3+5`, `[3, 5]` and `3 and 5` are all the same."""
    words = re.split(r"(?:[\s,;+/&、]|and)+", _plain(typed).strip("[]()").lower())
    found = [word for word in words if word]
    if not found or not all(re.fullmatch("-?[0-9]{1,9}", word) for word in found):
        raise RolltrayError(f"Cannot read {quoted(typed)} as faces. Give each die, as in 3,5.")
    for word in found:
        if len(word) > 1 and word.isdigit():
            raise RolltrayError(f"No die has a face of {word}. Give each die apart, as in 3,5.")
    return [int(word) for word in found]


def pair(typed: str, shape: str) -> tuple[str, str]:
    """The two halves of `NAME=VALUE`."""
    name, equals, value = typed.rpartition("=")
    if not equals or not name.strip():
        raise RolltrayError(f"Cannot read {quoted(typed)}. Write it as {shape}.")
    return names.tidy(name), value


def named_number(typed: str, what: str, default: int | None = None) -> tuple[str, int]:
    """`rain=-1`, `rain -1`, a bare `-1` with no name, or a bare name if there is a default."""
    if "=" in typed:
        name, _, value = typed.rpartition("=")
        return names.tidy(name), number(value, what)
    name, signed = _split_modifier(typed)
    if signed is not None:
        return name.rstrip(": "), signed
    if default is None or _NUMBER.fullmatch(_plain(typed)):
        return "", number(typed, what)
    return name, default


def modifiers(typed: Sequence[str]) -> tuple[Json, Json]:
    """A command's fields and its notes. One unnamed number is a net modifier; more are factors."""
    parts = [named_number(each, "A modifier, such as -1 or rain=-1,") for each in typed]
    if len(parts) == 1 and not parts[0][0]:
        return {"modifier": parts[0][1]}, {}
    return _listed("factors", parts)


def helpers(typed: Sequence[str]) -> tuple[Json, Json]:
    """A command's fields and its notes, for direct aid."""
    return _listed("aid", [named_number(each, "The strength of aid", 1) for each in typed])


def side(typed: str) -> Json:
    """`NAME[±MOD][:FACES]`. A trailing signed number is always the modifier."""
    head, colon, tail = typed.rpartition(":")
    has_faces = colon and not re.search(r"[^\W\d]", tail.replace("and", ""))
    name, modifier = _split_modifier(head if has_faces else typed)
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


def _plain(typed: str) -> str:
    return names.tidy(unicodedata.normalize("NFKC", typed).translate(_DASHES))


def _split_modifier(typed: str) -> tuple[str, int | None]:
    found = _SIDE.fullmatch(names.tidy(typed))
    assert found is not None
    modifier = found["modifier"]
    return found["name"], number(modifier, "A modifier") if modifier else None


def _listed(field: str, parts: list[tuple[str, int]]) -> tuple[Json, Json]:
    labels = [name and check.name(name) for name, _ in parts]
    fields = {field: [value for _, value in parts]} if parts else {}
    return fields, {field: labels} if any(labels) else {}
