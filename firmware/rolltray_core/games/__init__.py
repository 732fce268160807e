"""The registry of games. A game is a module that satisfies `rolltray_core.types.Game`.

A game's name is also the `type` of its roll's command and event. Its module is imported when it is
first used, so that a tray starts with only the game that it shows.
"""

from rolltray_core import check
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from rolltray_core.character import Character
    from rolltray_core.dice import Rolled
    from rolltray_core.types import Event, Game, Json, Row, Rule, Values

NAMES: "list[str]" = []  # a table starts on the first that it plays
WITH_POOLS: "list[str]" = []
_only_rolls: "list[str]" = []
_paths: "dict[str, str]" = {}
_loaded: "dict[str, Game]" = {}
_unloaded: "dict[str, Json]" = {}  # the members that are known without loading a game again
# Given a game and how its modules' paths start, ahead of their import. A tray makes room for it.
before_loading: "Callable[[str, str], None]" = lambda name, package: None  # noqa: E731


def register(name: str, module_path: str, pools: bool = False, only_rolls: bool = False) -> None:
    """The flags say what can be known of a game without loading it.

    `pools` says that it uses the characters' pools. `only_rolls` says that it has no settings, no
    choices and no other commands.
    """
    if name in _paths:
        raise ValueError(f"a game called {name} is already registered")
    NAMES.append(name)
    _paths[name] = module_path
    if pools:
        WITH_POOLS.append(name)
    if only_rolls:
        _only_rolls.append(name)


def unregister(name: str) -> None:
    for names in (NAMES, WITH_POOLS, _only_rolls):
        if name in names:
            names.remove(name)
    del _paths[name]
    _loaded.pop(name, None)
    _unloaded.pop(name, None)


def unload(name: str) -> None:
    """Let go of a game's module until it is next used, for a tray that is short of memory."""
    game = _loaded.pop(name, None)
    if game:
        lacking = [member for member in ("COMMANDS", "checked_choice") if not hasattr(game, member)]
        _unloaded[name] = {member: getattr(game, member, None) for member in lacking + ["SETTINGS"]}


def only_rolls(name: str) -> bool:
    return name in _only_rolls


def get(name: object) -> "Game":
    """A game's rules. Raises `Refusal` if there is no such game."""
    known = check.one_of(name, "The game", NAMES)
    if known not in _loaded:
        before_loading(known, "rolltray_core")
        module: Game = __import__(_paths[known], None, None, ["FIELDS"])  # type: ignore[assignment, unused-ignore]
        _loaded[known] = module
    return _loaded[known]


def commands(name: str) -> "dict[str, tuple[Rule, tuple[str, ...]]]":
    """A game's commands other than its roll: each type's rule and fields."""
    return _extra(name, "COMMANDS") or {}


def loaded_commands() -> "list[dict[str, tuple[Rule, tuple[str, ...]]]]":
    """Those of the games that are in memory."""
    return [commands(name) for name in _loaded]


def settings() -> "list[tuple[str, Values]]":
    """Every game's settings, each with the values that it may have."""
    return [setting for name in NAMES for setting in _extra(name, "SETTINGS") or ()]


def correctable(name: str) -> "tuple[str, ...]":
    """What a correction can change in a game's roll, beside its faces."""
    return getattr(get(name), "CORRECTABLE", ("roller",))


def checked_choice(character: "Character", value: object) -> "Row":
    """An open choice that comes from another table, as the game that asks choices checks it."""
    for name in NAMES:
        checked = _extra(name, "checked_choice")
        if checked:
            return list(checked(character, value))
    raise Refusal("invalid", "No game here asks a choice. Make it before the handover.")


def owner(command_type: str) -> "str | None":
    """The game to which a type of command or event belongs, if any."""
    if command_type in NAMES:
        return command_type
    for name in NAMES:
        if command_type in commands(name):
            return name
    return None


def name_of(event: "Event") -> "str | None":
    """The game of a roll or of a correction. Any other event has none."""
    if event["type"] == "correct":
        return event["game"]
    return event["type"] if event["type"] in NAMES else None


def thrown(event: "Event") -> "list[Rolled]":
    """The dice of a roll or of a correction, by roller."""
    return get(name_of(event)).thrown(event)


def faces_of(event: "Event") -> "list[int]":
    """All the faces of a roll or of a correction, in the order of its rollers."""
    return [face for rolled in thrown(event) for face in rolled.faces]


def derived(event: "Event") -> "Json":
    """Fields that follow from a roll's own, and so are given to programs but are not stored."""
    name = name_of(event)
    derive = getattr(get(name), "derived", None) if name in NAMES else None
    return derive(event) if derive else {}


def _extra(name: str, member: str) -> "Any":
    if member in _unloaded.get(name, ()):
        return _unloaded[name][member]
    return None if name in _only_rolls else getattr(get(name), member, None)


register("cubes", "rolltray_core.games.cubes")
register("contest", "rolltray_core.games.contest")
register("tide", "rolltray_core.games.tide", pools=True)
register("roll", "rolltray_core.games.roll", only_rolls=True)
