"""The registry of the games' screens. A game's screens are a module with `GameScreens`' members.

A game that has none gets `generic`. A module is imported when it is first used, so that the tray
starts with only the game that it shows.
"""

from rolltray_core import games as rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Event
    from rolltray_device.ui.games.protocol import GameScreens

_GENERIC = "rolltray_device.ui.games.generic"
_paths: "dict[str, str]" = {}
_off_mode: "list[str]" = []
_loaded: "dict[str, GameScreens]" = {}  # by path


def register(name: str, module_path: str, on_mode: bool = True) -> None:
    """MODE passes over a game that is not `on_mode`: another game's menu leads to it."""
    _paths[name] = module_path
    if not on_mode:
        _off_mode.append(name)


def get(name: str) -> "GameScreens":
    """A game's screens. Raises `Refusal` if the core has no such game."""
    rules.get(name)
    path = _paths.get(name, _GENERIC)
    if path not in _loaded:
        _loaded[path] = __import__(path, None, None, ["home"])  # type: ignore[assignment, unused-ignore]
    return _loaded[path]


def of_event(event: "Event") -> "GameScreens | None":
    """The screens of the game that an event belongs to, if it belongs to one."""
    name = rules.name_of(event) or rules.owner(event["type"])
    return get(name) if name else None


def after(name: str) -> str:
    """The game that MODE goes on to."""
    at = rules.NAMES.index(name) + 1
    later = [each for each in rules.NAMES[at:] + rules.NAMES[:at] if each not in _off_mode]
    return later[0]


register("cubes", "rolltray_device.ui.games.cubes")
register("contest", "rolltray_device.ui.games.contest", on_mode=False)
register("tide", "rolltray_device.ui.games.tide")
