"""The registry of games. A game is a module that satisfies `rolltray_core.types.Game`.

A game's name is also the `type` of its roll's command and event. Its module is imported when it is
first used, so that a tray starts with only the game that it shows.
"""

from rolltray_core import check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.dice import Rolled
    from rolltray_core.types import Event, Game, Rule, Values

NAMES: "list[str]" = []  # a new table starts on the first
_paths: "dict[str, str]" = {}
_loaded: "dict[str, Game]" = {}


def register(name: str, module_path: str) -> None:
    if name in _paths:
        raise ValueError(f"a game called {name} is already registered")
    NAMES.append(name)
    _paths[name] = module_path


def unregister(name: str) -> None:
    NAMES.remove(name)
    del _paths[name]
    _loaded.pop(name, None)


def get(name: object) -> "Game":
    """A game's rules. Raises `Refusal` if there is no such game."""
    known = check.one_of(name, "The game", NAMES)
    if known not in _loaded:
        module: Game = __import__(_paths[known], None, None, ["FIELDS"])  # type: ignore[assignment, unused-ignore]
        _loaded[known] = module
    return _loaded[known]


def commands(name: str) -> "dict[str, tuple[Rule, tuple[str, ...]]]":
    """A game's commands other than its roll: each type's rule and fields."""
    return getattr(get(name), "COMMANDS", {})


def settings() -> "list[tuple[str, Values]]":
    """Every game's settings, each with the values that it may have."""
    return [setting for name in NAMES for setting in getattr(get(name), "SETTINGS", ())]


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


register("cubes", "rolltray_core.games.cubes")
register("contest", "rolltray_core.games.contest")
register("tide", "rolltray_core.games.tide")
