"""The registry of the games' screens. A game's screens are a module with `GameScreens`' members.

A game that has none gets `generic`. A module is imported when it is first used, so that the tray
starts with only the game that it shows.
"""

from rolltray_core import games as rules
from rolltray_device.ui import labels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.party import Party
    from rolltray_core.types import Event
    from rolltray_device.ui.games.protocol import GameScreens

_RULES, _SCREENS = "rolltray_core.games.", "rolltray_device.ui.games."
_GENERIC = _SCREENS + "generic"
# To ask which game owns one of these would load every game's rules.
_OF_NO_GAME = "add edit handover hide party party_aid play redo remove reveal scene set undo"
_TITLES = {"cubes": "2 CLACKY", "tide": "TIDEPOOL", "roll": "DICE"}  # where it is not the name
_paths: "dict[str, str]" = {}
_parts: "dict[str, tuple[str, ...]]" = {}
_sizes: "dict[str, int]" = {}
_under: "dict[str, str]" = {}
_loaded: "dict[str, GameScreens]" = {}
on_screen: "list[str]" = []  # the game whose screens were last asked for, and so may be open


def register(
    name: str, module_path: str, parts: "tuple[str, ...]" = (), kb: int = 0, under: str = ""
) -> None:
    """`parts` are the game's other modules, each after those that it imports.

    `kb` is the memory that they all take on a Pico. If the game is `under` another, that one's
    menu leads to it, and MODE passes it over.
    """
    _paths[name], _parts[name], _sizes[name], _under[name] = module_path, parts, kb, under


def get(name: str) -> "GameScreens":
    """A game's screens. Raises `Refusal` if the core has no such game."""
    on_screen[:] = [name]
    if name not in _loaded:
        rules.before_loading(name, "rolltray_")
        rules.get(name)
        _loaded[name] = __import__(_paths.get(name, _GENERIC), None, None, ["home"])  # type: ignore[assignment, unused-ignore]
    return _loaded[name]


def title(name: str) -> str:
    return _TITLES.get(name) or labels.spell(name)


def modules_of(name: str) -> "tuple[str, ...]":
    return _parts[name] + (_paths[name],) if name in _paths else ()


def size_kb(name: str) -> int:
    return _sizes.get(name, 0)


def unload(name: str) -> None:
    """Let go of a game's screens and rules. Its modules are still to be taken from `sys`."""
    _loaded.pop(name, None)
    rules.unload(name)


def of_event(event: "Event") -> "GameScreens | None":
    """The screens of the game that an event belongs to, if it belongs to one."""
    name = rules.name_of(event)
    if not name and event["type"] not in _OF_NO_GAME.split():
        name = rules.owner(event["type"])
    return get(name) if name else None


def above(name: str, party: "Party") -> str:
    """The game whose menu leads to this one, if the campaign plays it; else this one."""
    return _under[name] if _under.get(name) in party.played() else name


def after(name: str, party: "Party") -> str:
    """The game that MODE goes on to."""
    played = party.played()
    at = played.index(name) + 1
    later = [each for each in played[at:] + played[:at] if above(each, party) == each]
    return later[0]


_TWO_D6 = (_RULES + "two_d6", _RULES + "two_d6_changes", _SCREENS + "two_d6")
_NOTATION = tuple(
    ["rolltray_core.notation." + each for each in ("expression", "parser", "throwing")]
)
_DICE = tuple([_SCREENS + "roll_" + each for each in ("steps", "results", "keying")])
register("cubes", _SCREENS + "cubes", _TWO_D6 + (_RULES + "cubes",), 17)
register("contest", _SCREENS + "contest", _TWO_D6 + (_RULES + "contest",), 18, under="cubes")
register(
    "tide", _SCREENS + "tide", (_RULES + "tide_rests", _RULES + "tide", _SCREENS + "tide_steps"), 19
)
register("roll", _SCREENS + "roll", _NOTATION + (_RULES + "roll",) + _DICE, 32)
