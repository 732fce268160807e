"""The roll being set up. The keeper holds it, every screen shows it, and it is not logged.

It is an object with `character` and `game`, and any of that game's command fields but the faces.
"""

from rolltray_core import check, games

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Json, Plan, Setup

_ALWAYS = ("character", "game")


def is_set_up(setup: "Setup") -> bool:
    """Whether it says more than who rolls, and which game."""
    return len(setup) > len(_ALWAYS)


def cleared(setup: "Setup") -> "Setup":
    return {"character": setup["character"], "game": setup["game"]}


def updated(setup: "Setup", fields: "Mapping[str, Any]") -> "Setup":
    """Merge fields in; null removes one. What no longer fits the game or character is dropped."""
    merged: Json = dict(
        setup if fields.get("game", setup["game"]) == setup["game"] else cleared(setup)
    )
    if fields.get("character", setup["character"]) != setup["character"]:
        for key in getattr(games.get(setup["game"]), "PERSONAL", ()):
            merged.pop(key, None)
    merged.update(fields)
    kept: Setup = check.narrowed({key: value for key, value in merged.items() if value is not None})
    return kept


def plan(turn: "Turn", setup: "Setup") -> "Plan":
    """Check a set-up, and give what is known of its roll before the dice fall."""
    game = games.get(setup.get("game"))
    check.fields(setup, "The next roll", _ALWAYS + game.FIELDS)
    turn.party.named(setup.get("character"))
    return game.plan(turn, setup)


def fits(setup: "Setup", planned: "Plan") -> bool:
    """Whether the party can still make the roll just as it was set up."""
    game = games.get(setup["game"])
    return not hasattr(game, "fits") or bool(game.fits(setup, planned))


def fill(setup: "Setup", command: "Command") -> "Command":
    """A roll's command, with whatever it leaves unsaid taken from the set-up."""
    if command["type"] != setup["game"]:
        return command
    game = games.get(setup["game"])
    said = list(command)
    if hasattr(game, "overridden"):
        said += game.overridden(setup, command)
    if command.get("character", setup["character"]) != setup["character"]:
        said += getattr(game, "PERSONAL", ())
    merged = dict(command)
    for key, value in setup.items():
        if key in game.FIELDS and key not in said:
            merged[key] = value
    filled: Command = check.narrowed(merged)
    return filled


def spends_aid(setup: "Json") -> bool:
    """Whether its roll would use banked aid. A released name, which nothing here needs."""
    sides = setup.get("sides")
    for each in sides if isinstance(sides, list) else [setup]:
        if isinstance(each, dict) and "use_aid" in each:
            return True
    return False


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Released names that now come from the games, which load only when they are asked for."""
        if name == "GAMES":
            return tuple(games.NAMES)
        if name == "FIELDS":
            return {game: games.get(game).FIELDS for game in games.NAMES}
        raise AttributeError(name)
