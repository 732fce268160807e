"""Reads systems from TOML files: those that ship, and the player's own. See docs/guide/dice.md."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.home import home
from rolltray.parse import names, notation, toml_file, typed
from rolltray_core import check, systems
from rolltray_core.notation.parser import parse
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json, System

SHIPPED = Path(__file__).parent.parent / "systems"
MAX_BYTES = 16 * 1024
_WORDS = ("name", "words", "tone")


@dataclass(frozen=True)
class SystemFile:
    title: str
    system: System


def own_folder() -> Path:
    return home() / "systems"


def paths() -> dict[str, Path]:
    """Each system's file, by its name. The player's own takes the place of one that ships."""
    found = (sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")) for folder in (SHIPPED, own_folder()))
    return {names.tidy(path.stem).casefold(): path for each in found for path in each}


def named(name: str) -> SystemFile:
    known = paths()
    meant = names.keyword(name, known)
    if meant not in known:
        titled = {row["title"]: row["name"] for row in listed()}
        meant = titled.get(names.match(name, titled), meant)
    if meant not in known:
        raise RolltrayError(
            f"There is no system called {typed.quoted(name)}. The systems: {', '.join(known)}."
            f" Your own go in {own_folder().name}, in the data folder, which rolltray doctor names."
        )
    return read(meant, known[meant])


def chosen(name: str, kept: System | None = None) -> System | None:
    """The system that a player named, or None if they said none.

    `kept` is the campaign's own copy of its system, which stands in for a file that is gone.
    """
    if names.keyword(name, [systems.NONE]) == systems.NONE:
        return None
    if kept and names.keyword(name, [kept["name"]]) == kept["name"] and kept["name"] not in paths():
        return kept
    return named(name).system


def edited_since(kept: System | None) -> str | None:
    """The name of the player's own file, if it no longer says what the campaign's copy does."""
    path = paths().get(kept["name"]) if kept else None
    if not kept or not path or path.parent == SHIPPED:
        return None
    try:
        return path.name if read(kept["name"], path).system != kept else None
    except RolltrayError:
        return path.name


def listed() -> list[Json]:
    """Each one's `name` and `title`, and its `roll`, `number` and `target`, or else its `error`."""
    return [dict(_row(name, path, _version(path))) for name, path in paths().items()]


def _version(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ctime_ns + found.st_mtime_ns, found.st_size


@lru_cache  # every state of every screen has the list
def _row(name: str, path: Path, _: object) -> Json:
    try:
        file = read(name, path)
    except RolltrayError as error:
        return {"name": name, "title": name, "error": str(error)}
    system = file.system
    return (
        {"name": name, "title": file.title, "roll": system["roll"]}
        | {"number": system.get("number", "modifier")}
        | {"target": systems.needs_target(system["outcomes"])}
    )


def read(name: str, path: Path) -> SystemFile:
    """A refusal gives only the file's own name, since players' phones may be shown it."""
    document = toml_file.read(path, MAX_BYTES, "a system", shown_as=path.name)
    try:
        fields = toml_file.table(document)
        title = toml_file.text(fields.pop("title", fields.get("name", name)), "The title")
        return SystemFile(check.name(names.tidy(title)), checked(fields | {"name": name}))
    except (RolltrayError, Refusal) as error:
        raise RolltrayError(f"Cannot load {path.name}. {error}") from error


def checked(table: Json) -> System:
    """A system as a person wrote it, in the form that the engine takes."""
    fields = toml_file.table(table)
    if "roll" not in fields:
        raise RolltrayError('A system needs its usual roll, as in: roll = "2d6"')
    for key in fields.keys() & {"roll", "no_dice"}:
        fields[key] = parse(notation.read(toml_file.text(fields[key], key))).text()
    if "number" in fields:
        fields["number"] = toml_file.text(fields["number"], "number").strip().casefold()
    outcomes = check.row(fields.get("outcomes"), "A system's outcomes")
    return systems.checked(fields | {"outcomes": [_outcome(each) for each in outcomes]})


def is_shipped(system: System) -> bool:
    path = paths().get(system["name"])
    return bool(path and path.parent == SHIPPED and read(path.stem, path).system == system)


def _outcome(value: object) -> Json:
    outcome = {
        key: names.tidy(toml_file.text(each, key)) if key in _WORDS else toml_file.whole(each, key)
        for key, each in toml_file.table(value).items()
    }
    return outcome | {"tone": str(outcome.get("tone", "")).casefold()}
