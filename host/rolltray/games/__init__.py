"""Each game as the laptop shows it: its words, its odds, its set-up form and the dice it takes.

The engine's registry says which games there are. A game's view is the class `View` in the module
of the same name here, or wherever `register` was told. It is loaded when it is first used.
"""

from importlib import import_module

from rolltray.games.game_view import GameView
from rolltray_core import games as rules
from rolltray_core.dice import Rolled
from rolltray_core.party import Party
from rolltray_core.types import Event

_paths: dict[str, str] = {}
_loaded: dict[str, GameView] = {}


def register(name: str, rules_module: str, view_module: str) -> None:
    """Add a game whose two modules lie outside Rolltray's own packages."""
    rules.register(name, rules_module)
    _paths[name] = view_module


def unregister(name: str) -> None:
    rules.unregister(name)
    del _paths[name]
    _loaded.pop(name, None)


def view(name: str) -> GameView:
    """Raises `Refusal` if there is no such game."""
    if name not in _loaded:
        rules.get(name)
        _loaded[name] = import_module(_paths.get(name, f"{__name__}.{name}")).View(name)
    return _loaded[name]


def views() -> list[GameView]:
    return [view(name) for name in rules.NAMES]


def played(party: Party) -> list[GameView]:
    """The games that a campaign offers."""
    return [view(name) for name in party.played()]


def view_of(event: Event) -> GameView | None:
    """The view of the game that an event belongs to, if this Rolltray knows one."""
    name = rules.owner(event.get("game", event["type"]))
    return view(name) if name else None


def is_roll(event: Event) -> bool:
    """Whether it is a roll, or a correction of one, in a game that this Rolltray knows."""
    return rules.name_of(event) in rules.NAMES


def by_roller(thrown: list[Rolled]) -> list[Rolled]:
    """One of each roller's, since notation has one for each term. Use it to count rolls."""
    return [
        each for at, each in enumerate(thrown) if not at or each.part is not thrown[at - 1].part
    ]
