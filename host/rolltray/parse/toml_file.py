"""TOML files as people write and save them."""

import io
import re
import textwrap
import tomllib
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.parse import typed
from rolltray_core.types import Json

DEEPEST = 16  # lists and tables inside each other; a party file needs 5
LONGEST = 1000  # characters in a text, or entries in a list or a table
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# tomllib's time and memory grow with the square of a dotted key's length.
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{2 * DEEPEST}}}")
_CURLY_QUOTE = re.compile(r"= *[“”„‘’]")  # as TextEdit and word processors type them
_TOO_DEEP = f"has lists or tables more than {DEEPEST} deep"
_TOO_LONG = "has a number that is far too long"


def read(path: Path, max_bytes: int, kind: str, shown_as: str = "") -> Json:
    name = shown_as or str(path)
    written = _text_of(path, max_bytes, kind, name)
    try:
        if _LONG_DOTTED_KEY.search(written):
            excess: str | None = _TOO_DEEP
        elif not (excess := _excess_in(document := tomllib.loads(written))):
            return document
    except tomllib.TOMLDecodeError as error:
        cause = textwrap.shorten(str(error), 200, placeholder=" ...")  # it may quote a key
        way = "Use straight quotes" if _CURLY_QUOTE.search(written) else "Mend that line"
        raise RolltrayError(f"{name} is not valid TOML: {cause}. {way}.") from error
    except RecursionError:
        excess = _TOO_DEEP
    except ValueError:  # Python converts at most 4,300 digits
        excess = _TOO_LONG
    raise RolltrayError(f"{name} {excess}, so it is not {kind}.")


def _text_of(path: Path, max_bytes: int, kind: str, name: str) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)  # a device or a pipe does not tell its size
        if data.startswith(b"PK") and b"campaign.json" in data[:100]:  # a zip's first entry
            raise RolltrayError(
                f"{name} is a whole campaign, not {kind}. Take it in with: rolltray campaign import"
            )
        if len(data) > max_bytes:
            raise RolltrayError(f"{name} is over the limit of {max_bytes // 1024} KB for {kind}.")
        written = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except OSError as error:
        raise RolltrayError(f"Cannot use {name}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise RolltrayError(f"{name} is not UTF-8 text. Save it again as UTF-8.") from error
    return written.replace("\N{NO-BREAK SPACE}", " ")  # as text copied from a web page has


def _excess_in(value: object, depth: int = 0) -> str | None:
    """What would make a later step fail or take long, such as normalising a text."""
    if depth > DEEPEST:
        return _TOO_DEEP
    if isinstance(value, str | dict | list) and len(value) > LONGEST:
        return f"has a text, list or table that is longer than {LONGEST:,}"
    if isinstance(value, dict | list):
        inner = [*value, *value.values()] if isinstance(value, dict) else value
        return next(filter(None, (_excess_in(each, depth + 1) for each in inner)), None)
    return _TOO_LONG if isinstance(value, int) and value.bit_length() > 64 else None


def table(value: object) -> Json:
    """A TOML table with its keys in lower case."""
    if not isinstance(value, dict):
        raise RolltrayError(f"Expected {{ key = value, ... }}, not {typed.quoted(str(value))}.")
    lowered = {key.lower(): each for key, each in value.items()}
    if len(lowered) < len(value):
        raise RolltrayError("A key is given twice, in different letter case. Keep one.")
    return lowered


def text(value: object, what: str) -> str:
    """A number may go without its quotes, as in `name = 47`."""
    if isinstance(value, list | dict | bool):
        given = str(value).lower() if isinstance(value, bool) else str(value)
        raise RolltrayError(f"{what} must be one text in quotes, not {typed.quoted(given)}.")
    return str(value)


def whole(value: object, what: str) -> int:
    return typed.number(str(value).removesuffix(".0"), what)
