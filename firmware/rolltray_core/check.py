"""Checks on a command's values. Commands arrive as JSON, so any field may hold anything."""

from rolltray_core import limits
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from rolltray_core.types import Json, Row


def narrowed(value: object) -> "Any":
    """The value itself, to be assigned to a more exact type. MicroPython has no `typing.cast`."""
    return value


def whole(value: object, what: str, low: int, high: int) -> int:
    if type(value) is not int:
        raise Refusal("invalid", f"{what} must be a whole number from {low} to {high}.")
    if not low <= value <= high:
        raise Refusal("invalid", f"{what} must be from {low} to {high}, not {value}.")
    return value


def seq(value: object) -> int:
    return whole(value, "The event's number", 1, limits.COUNTER)


def flag(value: object, what: str) -> bool:
    if type(value) is not bool:
        raise Refusal("invalid", f"{what} must be true or false.")
    return value


def one_of(value: object, what: str, options: "Collection[str]") -> str:
    if not isinstance(value, str) or value not in options:
        raise Refusal("invalid", f"{what} must be one of: {', '.join(options)}.")
    return value


def row(value: object, what: str, low: int = 0, high: int = limits.COUNTER) -> "Row":
    if not isinstance(value, list) or not low <= len(value) <= high:
        length = f" of {low} to {high} values" if low else ""
        raise Refusal("invalid", f"{what} must be a list{length}.")
    return value


def fields(value: object, what: str, known: "Collection[str]") -> "Json":
    """An object with only known fields, so that a misspelt one is never silently ignored."""
    if not isinstance(value, dict):
        raise Refusal("invalid", f"{what} must be an object.")
    for key in value:
        if key not in known:
            unknown = min([key for key in value if key not in known])
            raise Refusal("invalid", f"{what} has no field {unknown[:20]}.")
    return value


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal("limit", f"The limit is {limit} {what}; that makes {count}.")


def name(value: object) -> str:
    if not isinstance(value, str) or not value or value.strip(" ") != value:
        raise Refusal("invalid", "A name cannot be empty, or have a space at either end.")
    if _plain_bytes(value, "A name") > limits.NAME_BYTES:
        room = f"{limits.NAME_BYTES} plain letters fit, and fewer of other kinds"
        raise Refusal("limit", f"That name is too long: {room}.")
    return value


def line(value: object, what: str) -> str:
    """Notation, with its label."""
    if not isinstance(value, str) or not value:
        raise Refusal("invalid", f"{what} must be text, and not empty.")
    if len(value) > limits.NOTATION_CHARACTERS:
        raise Refusal("limit", f"{what} is over {limits.NOTATION_CHARACTERS} characters.")
    _plain_bytes(value, what)
    return value


def _plain_bytes(text: str, what: str) -> int:
    """How many bytes it has, if all are fit to show."""
    # By bytes, since MicroPython keeps for ever each character that it takes from a str.
    try:
        data = text.encode()
    except UnicodeError:  # half a surrogate pair, which MicroPython writes as 0xEDA0 and up
        data = b"\xed\xa0"
    pair = 0
    for byte in data:
        pair = (pair & 0xFF) << 8 | byte
        if byte < 0x20 or byte == 0x7F or 0xC280 <= pair < 0xC2A0 or 0xEDA0 <= pair < 0xEE00:
            raise Refusal("invalid", f"{what} cannot hold control characters or broken text.")
    return len(data)


def distinct(names: "list[str]", what: str) -> None:
    for index, each in enumerate(names):
        if names.index(each) != index:
            raise Refusal("taken", f"Two {what} would be called {each}. Pick another name.")
