"""The party as a TOML file that a person can edit. docs/formats.md describes it."""

import tomllib
from pathlib import Path

import tomli_w

from rolltray.errors import RolltrayError
from rolltray.parse import names, typed
from rolltray_core import check, roster
from rolltray_core.character import Character
from rolltray_core.party import Party
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json, Row

FORMAT = 1
MAX_BYTES = 256 * 1024  # twenty times the largest party
_HEADER = """\
# A Rolltray party. Load it with: rolltray party load FILE
# A pool has a size of 1 to 4. Its ready dice (all, if left out) and its colour are optional.

"""


def named_fields(character: Character) -> Json:
    """A character with each value under its name, where the engine has rows."""
    pool_fields = ("name", "size", "ready", "colour")
    return {
        "name": character.name,
        "pools": [dict(zip(pool_fields, row, strict=True)) for row in character.sheet()["pools"]],
        "aid": [{"strength": strength, "lasting": lasting} for strength, lasting in character.aid],
        "rests": character.rests,
    }


def save(party: Party, path: Path) -> None:
    characters = []
    for character in party.characters:
        character.require_no_choice()
        sheet = named_fields(character)
        sheet["pools"] = [
            {k: v for k, v in pool.items() if v is not None} for pool in sheet["pools"]
        ]
        characters.append({key: sheet[key] for key in sheet if sheet[key] or key == "pools"})
    text = _HEADER + tomli_w.dumps({"format": FORMAT, "characters": characters})
    draft = path.with_name(path.name + ".part")  # so that a full disk cannot cost the old file
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise RolltrayError(f"Cannot write {path}: {error.strerror}.") from error


def load(path: Path) -> list[Json]:
    """The characters, as the engine's `party` command takes them."""
    if path.stat().st_size > MAX_BYTES:
        raise RolltrayError(f"{path} is over the limit of {MAX_BYTES // 1024} KB for a party file.")
    try:
        document = _table(tomllib.loads(path.read_text(encoding="utf-8-sig")))
        if _whole(document.get("format", FORMAT), "format") > FORMAT:
            raise RolltrayError("It is from a newer Rolltray: upgrade to load it.")
        check.fields(document, "The file", ("format", "characters"))
        listed = check.row(document.get("characters", []), "[[characters]]")
        if not listed:
            raise RolltrayError("It has no [[characters]].")
        return [_character(each, place) for place, each in enumerate(listed, 1)]
    except UnicodeDecodeError as error:
        raise RolltrayError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise RolltrayError(f"{path} is not valid TOML: {error}. Mend that line.") from error
    except (RolltrayError, Refusal) as error:
        raise RolltrayError(f"Cannot load {path}. {error}") from error


def _character(value: object, place: int) -> Json:
    try:
        sheet = check.fields(_table(value), "A character", roster.SHEET_FIELDS)
        sheet["name"] = _name(sheet)
        if "pools" in sheet:
            sheet["pools"] = [_pool(pool) for pool in check.row(sheet["pools"], "pools")]
        sheet["aid"] = [_aid(aid) for aid in check.row(sheet.get("aid", []), "aid")]
        sheet["rests"] = _whole(sheet.get("rests", 0), "rests")
        roster.from_sheet(place, sheet)  # the table checks again, but cannot say where
    except (RolltrayError, Refusal) as error:
        raise RolltrayError(f"Character {place}: {error}") from error
    return sheet


def _pool(value: object) -> Row:
    pool = check.fields(_table(value), "A pool", ("name", "size", "ready", "colour", "color"))
    name = _name(pool)
    if "size" not in pool:
        raise RolltrayError(f"The pool {name} needs a size.")
    size = _whole(pool["size"], f"{name}'s size")
    colour = pool.get("colour", pool.get("color"))
    ready = _whole(pool.get("ready", size), f"{name}'s ready dice")
    return [name, size, ready, names.colour(str(colour)) if colour else None]


def _aid(value: object) -> Row:
    aid = check.fields(_table(value), "An aid", ("strength", "lasting"))
    return [_whole(aid.get("strength", 1), "An aid's strength"), aid.get("lasting", False)]


def _table(value: object) -> Json:
    """A TOML table with its keys in lower case."""
    if not isinstance(value, dict):
        raise RolltrayError(f"Expected {{ key = value, ... }}, not {typed.quoted(str(value))}.")
    lowered = {key.lower(): each for key, each in value.items()}
    if len(lowered) < len(value):
        raise RolltrayError("A key is given twice, in different letter case. Keep one.")
    return lowered


def _name(table: Json) -> str:
    if "name" not in table:
        raise RolltrayError("A name is missing.")
    return check.name(names.tidy(str(table["name"])))


def _whole(value: object, what: str) -> int:
    return typed.number(str(value).removesuffix(".0"), what)
