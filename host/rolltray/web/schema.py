"""Reads a request's JSON as a typed record, or refuses it with the field that is wrong."""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from rolltray.errors import RolltrayError

# A sender makes one up for each thing that it asks, and uses it again if it must ask again.
RequestId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{8,22}\Z")]
Name = Annotated[str, Meta(max_length=200)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
T = TypeVar("T")


class Body(msgspec.Struct, forbid_unknown_fields=True):
    """A field that the schema lacks is refused, not passed over."""


def read(data: bytes | str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (ValueError, RecursionError) as error:
        raise _refusal(error) from None


def convert(value: object, kind: type[T], strict: bool = True) -> T:
    """The same for a part of a request that has been read. Unless `strict`, "1" may be 1."""
    try:
        return msgspec.convert(value, kind, strict=strict)
    except ValueError as error:
        raise _refusal(error) from None


def _refusal(error: Exception) -> RolltrayError:
    return RolltrayError(f"The request is not one that Rolltray takes: {error}.")
