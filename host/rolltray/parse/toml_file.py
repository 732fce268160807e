"""TOML files as people write and save them."""

import tomllib
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.parse import typed
from rolltray_core.types import Json


def read(path: Path, max_bytes: int, kind: str, shown_as: str = "") -> Json:
    name = shown_as or path
    try:
        if path.stat().st_size > max_bytes:
            raise RolltrayError(f"{name} is over the limit of {max_bytes // 1024} KB for {kind}.")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise RolltrayError(f"Cannot use {name}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise RolltrayError(f"{name} is not UTF-8 text. Save it again as UTF-8.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RolltrayError(f"{name} is not valid TOML: {error}. Mend that line.") from error


def table(value: object) -> Json:
    """A TOML table with its keys in lower case."""
    if not isinstance(value, dict):
        raise RolltrayError(f"Expected {{ key = value, ... }}, not {typed.quoted(str(value))}.")
    lowered = {key.lower(): each for key, each in value.items()}
    if len(lowered) < len(value):
        raise RolltrayError("A key is given twice, in different letter case. Keep one.")
    return lowered


def whole(value: object, what: str) -> int:
    return typed.number(str(value).removesuffix(".0"), what)
