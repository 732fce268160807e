"""Reads a request's JSON as a typed record, or refuses it with the field that is wrong."""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from rolltray.errors import RolltrayError
from rolltray_core import limits

LONGEST_TEXT = 4 * limits.NOTE_CHARACTERS  # a shorter one is refused by its own field, if at all

# A sender makes one up for each thing that it asks, and uses it again if it must ask again.
RequestId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{8,22}\Z")]
Name = Annotated[str, Meta(max_length=200)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
T = TypeVar("T")


class Body(msgspec.Struct, forbid_unknown_fields=True):
    """A field that the schema lacks is refused, not passed over."""


def read(data: bytes | str, kind: type[T]) -> T:
    try:
        refuse_long_texts(msgspec.json.decode(data))
        return msgspec.json.decode(data, type=kind)
    except (ValueError, RecursionError) as error:
        raise _refusal(error) from None


def refuse_long_texts(request: object) -> None:
    """Before any is normalised, which takes time by the square of a run of accents."""
    waiting = [request]
    while waiting:
        match waiting.pop():
            case dict(fields):
                waiting += [*fields, *fields.values()]
            case list(values):
                waiting += values
            case str(text) if len(text) > LONGEST_TEXT:
                raise RolltrayError(
                    f"That text is too long: the limit is {limits.NOTE_CHARACTERS:,} characters for"
                    " a note, and fewer for a name or a roll."
                )


def convert(value: object, kind: type[T], strict: bool = True) -> T:
    """The same for a part of a request that has been read. Unless `strict`, "1" may be 1."""
    try:
        return msgspec.convert(value, kind, strict=strict)
    except ValueError as error:
        raise _refusal(error) from None


def _refusal(error: Exception) -> RolltrayError:
    return RolltrayError(f"The request is not one that Rolltray takes: {error}.")
