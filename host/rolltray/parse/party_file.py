"""The party as a TOML file that a person can edit. docs/reference/formats.md describes it."""

from collections.abc import Iterator
from pathlib import Path

import tomli_w

from rolltray.errors import RolltrayError
from rolltray.operating_system import files
from rolltray.parse import names, notation, system_files, toml_file
from rolltray_core import aid as banked_aid
from rolltray_core import check, factors, limits, roster, saved_rolls, systems
from rolltray_core.character import Character
from rolltray_core.party import SHARED, Party
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json, Row, System

FORMAT = 3
MAX_BYTES = 256 * 1024  # twenty times the largest party
_HEADER = """\
# A Rolltray party. Load it with: rolltray party load FILE
# A pool has a size of 1 to 4. Its ready dice (all, if left out) and its colour are optional.
# An id ties a character to their history. Keep it when you rename one; a new one needs none.

"""


def named_fields(character: Character) -> Json:
    """A character with each value under its name, where the engine has rows."""
    pool_fields = ("name", "size", "ready", "colour")
    return {
        "id": character.id,
        "name": character.name,
        "pools": [dict(zip(pool_fields, row, strict=True)) for row in character.sheet()["pools"]],
        "aid": named_aid(character.aid),
        "rests": character.rests,
        "traits": named_factors(character.traits),
        "rolls": [{"name": name, "notation": n} for name, n in saved_rolls.rows(character.rolls)],
    }


def named_aid(rows: list[Row]) -> list[Json]:
    """An aid has `name` only if it was given one."""
    return [dict(zip(("strength", "lasting", "name"), row, strict=False)) for row in rows]


def named_factors(rows: list[Row]) -> list[Json]:
    return [{"name": name, "value": value} for name, value in rows]


def save(party: Party, path: Path) -> None:
    characters = []
    for character in party.characters:
        character.require_no_choice()
        sheet = named_fields(character)
        sheet["pools"] = [
            {k: v for k, v in pool.items() if v is not None} for pool in sheet["pools"]
        ]
        sheet["rolls"] = dict(saved_rolls.rows(character.rolls))
        characters.append({key: sheet[key] for key in sheet if sheet[key] or key == "pools"})
    shared: Json = {"scene": named_factors(party.scene), "aid": named_aid(party.aid)}
    shared |= {"games": party.games, "system": _system_to_save(party.system)}
    text = _HEADER + tomli_w.dumps({"format": FORMAT, **shared, "characters": characters})
    files.write(path, text.encode(), replaces=_is_empty_or_a_party)


def _is_empty_or_a_party(path: Path) -> bool:
    """One that Rolltray wrote counts even if an edit has spoilt it."""
    with path.open("rb") as file:
        start = file.read(len(_HEADER)).decode("utf-8-sig", "replace")
    if not start or start.startswith(_HEADER.partition(".")[0]):
        return True
    try:
        return bool(read(path))
    except RolltrayError:
        return False


def load(path: Path) -> list[Json]:
    """The characters, as the engine's `party` command takes them."""
    return with_distinct_ids(read(path)["characters"])


def with_distinct_ids(sheets: list[Json], party: Party | None = None) -> list[Json]:
    """A block that was copied has the id of its original, and loses it here.

    The original is the one whose name goes with that id in `party`, or else the first.
    """
    present = {(each.id, each.name) for each in party.characters} if party else set()
    owners: dict[str | None, Json] = {}
    for sheet in sorted(sheets, key=lambda each: (each.get("id"), each["name"]) not in present):
        owners.setdefault(sheet.get("id"), sheet)
    return [{k: v for k, v in sheet.items() if k != "id" or owners[v] is sheet} for sheet in sheets]


def read(path: Path) -> Json:
    """The `party` command's `characters`, and whichever of its shared fields the file has."""
    written = toml_file.read(path, MAX_BYTES, "a party file")
    try:
        document = toml_file.table(written)
        if toml_file.whole(document.get("format", FORMAT), "format") > FORMAT:
            raise RolltrayError("It is from a newer Rolltray: upgrade to load it.")
        check.fields(document, "The file", ("format", "characters", *SHARED))
        listed = check.row(document.get("characters", []), "[[characters]]")
        if not listed:
            raise RolltrayError("It has no [[characters]].")
        check.at_most(len(listed), limits.CHARACTERS, "characters")
        shared = _shared(document)
        system = shared.get("system")
        sheets = [_character(each, place, system) for place, each in enumerate(listed, 1)]
        return {"characters": sheets} | shared
    except (RolltrayError, Refusal) as error:
        raise RolltrayError(f"Cannot load {path}. {error}") from error


def doubts(contents: Json) -> Iterator[str]:
    """Names in what `read` gave that cannot be typed anew, though the first release took them."""
    sheets = contents["characters"]
    yield from names.doubts([sheet["name"] for sheet in sheets], "Character")
    yield from names.doubts(names.of_rows(contents.get("scene", [])), "Scene factor")
    for place, sheet in enumerate(sheets, 1):
        for key, kind in (("pools", "pool"), ("traits", "trait"), ("rolls", "saved roll")):
            yield from names.doubts(
                names.of_rows(sheet.get(key, [])), f"Character {place}'s {kind}"
            )


def _shared(document: Json) -> Json:
    shared: Json = {}
    if "scene" in document:
        shared["scene"] = _factors(document["scene"], factors.SCENE)
    if "aid" in document:
        shared["aid"] = [_aid(aid) for aid in check.row(document["aid"], "The party's aid")]
        banked_aid.grant_all(Party([], {}), shared["aid"])  # to check it
    if "games" in document:
        shared["games"] = check.row(document["games"], "The games")
    if "system" in document:
        given = document["system"]
        if isinstance(given, dict):
            shared["system"] = system_files.checked(given)
        else:
            shared["system"] = system_files.chosen(toml_file.text(given, "The system"))
    return shared


def _system_to_save(system: System | None) -> System | str:
    """One that ships goes by its name. Any other goes whole, so that the file works anywhere."""
    if system is None:
        return systems.NONE
    return system["name"] if system_files.is_shipped(system) else system


def _character(value: object, place: int, system: System | None) -> Json:
    try:
        sheet = toml_file.table(value)
        for key in sheet.keys() & {"scene", "games", "system"}:
            raise RolltrayError(
                f"The {key} is the party's: move it above the first [[characters]]."
            )
        check.fields(sheet, "A character", roster.SHEET_FIELDS)
        if own_id := names.tidy(toml_file.text(sheet.pop("id", ""), "An id")):
            sheet["id"] = own_id
        sheet["name"] = _name(sheet)
        if "pools" in sheet:
            sheet["pools"] = [_pool(pool) for pool in check.row(sheet["pools"], "pools")]
        sheet["aid"] = [_aid(aid) for aid in check.row(sheet.get("aid", []), "aid")]
        if "traits" in sheet:
            sheet["traits"] = _factors(sheet["traits"], factors.TRAIT)
        if "rolls" in sheet:
            sheet["rolls"] = _saved_rolls(sheet["rolls"], system)
        sheet["rests"] = toml_file.whole(sheet.get("rests", 0), "rests")
        roster.from_sheet(place, sheet)  # the table checks again, but cannot say where
    except (RolltrayError, Refusal) as error:
        raise RolltrayError(f"Character {place}: {error}") from error
    return sheet


def _pool(value: object) -> Row:
    pool = check.fields(
        toml_file.table(value), "A pool", ("name", "size", "ready", "colour", "color")
    )
    name = _name(pool)
    if "size" not in pool:
        raise RolltrayError(f"The pool {name} needs a size.")
    size = toml_file.whole(pool["size"], f"{name}'s size")
    colour = pool.get("colour", pool.get("color"))
    ready = toml_file.whole(pool.get("ready", size), f"{name}'s ready dice")
    return [name, size, ready, names.colour(toml_file.text(colour, "A colour")) if colour else None]


def _aid(value: object) -> Row:
    aid = check.fields(toml_file.table(value), "An aid", ("strength", "lasting", "name"))
    row = [toml_file.whole(aid.get("strength", 1), "An aid's strength"), aid.get("lasting", False)]
    return [*row, _name(aid)] if str(aid.get("name", "")).strip() else row


def _factors(value: object, kind: str) -> list[Row]:
    """Traits or the scene: a list of `{ name, value }`, or one table such as `{ rain = -1 }`."""
    if isinstance(value, dict):
        value = [{"name": name, "value": each} for name, each in value.items()]
    rows = []
    for each in check.row(value, f"The {kind}s"):
        factor = check.fields(toml_file.table(each), f"A {kind}", ("name", "value"))
        name = _name(factor)
        if "value" not in factor:
            raise RolltrayError(f"The {kind} {name} needs a value, from -3 to +3.")
        rows.append([name, toml_file.whole(factor["value"], f"{name}'s value")])
    return factors.checked(rows, kind)


def _saved_rolls(value: object, system: System | None) -> list[Row]:
    """One table such as `{ sword = "1d8+3" }`, or a list of `{ name, notation }`."""
    if isinstance(value, dict):
        value = [{"name": name, "notation": each} for name, each in value.items()]
    rows = []
    for each in check.row(value, "The saved rolls"):
        saved = check.fields(toml_file.table(each), "A saved roll", ("name", "notation"))
        name = _name(saved)
        written = toml_file.text(saved.get("notation", ""), f"The roll {name}")
        rows.append([name, notation.to_save(name, written, system)])
    check.distinct([name.casefold() for name, _ in rows], "saved rolls")
    return rows


def _name(table: Json) -> str:
    if "name" not in table:
        raise RolltrayError("A name is missing.")
    return check.name(names.tidy(toml_file.text(table["name"], "A name")))
