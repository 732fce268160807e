"""Small records, such as preferences, as the JSON that the logbook keeps of them.

Each says its `format`; one that does not is format 1. A field may be added without a new format,
since an unknown field is passed over and a missing one takes its default.
"""

from typing import Any, TypeVar

import msgspec

from rolltray.errors import RolltrayError
from rolltray_core.types import Json

FORMAT = 1
Record = TypeVar("Record")


class _Versioned(msgspec.Struct):
    format: int = 1


def dump(record: object) -> Json:
    """A dataclass as JSON."""
    return {"format": FORMAT, **msgspec.to_builtins(record)}


def load(kind: type[Record], fields: Any, what: str, way_out: str = "") -> Record:
    """A checked dataclass. `what` and `way_out` word the error if it cannot be read."""
    try:
        if msgspec.convert(fields, _Versioned).format <= FORMAT:
            return msgspec.convert(fields, kind)
        cause = "it is from a newer Rolltray"
    except (msgspec.ValidationError, RolltrayError) as error:
        cause = str(error).rstrip(".")
    raise RolltrayError(f"Cannot read the stored {what} ({cause}). {way_out}".strip())
