"""The roll being set up. The keeper holds it, every screen shows it, and it is not logged.

It is an object with `character` and `game`, perhaps `private`, and any of that game's command
fields but the faces. Those fields are the set-up, which belongs to its roller and its game. Privacy
belongs to whichever roll comes next.
"""

from rolltray_core import check, games, rolls
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from rolltray_core.character import Character
    from rolltray_core.party import Party
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Json, Plan, Setup

PINNED = "pinned"
_COMMON = ("character", "game", "private")


def is_set_up(setup: "Setup") -> bool:
    """Whether it says more than who rolls, which game, and who may see."""
    return len(setup) > 2 + ("private" in setup)


def cleared(setup: "Setup") -> "Setup":
    kept: Setup = {"character": setup["character"], "game": setup["game"]}
    if "private" in setup:
        kept["private"] = setup["private"]
    return kept


def updated(setup: "Setup", fields: "Mapping[str, Any]") -> "Setup":
    """Merge fields in; null removes one. Another game or roller starts from a clear set-up."""
    same = fields.get("game", setup["game"]) == setup["game"]
    if same and "character" in fields:
        same = _same_roller(setup, fields)
    merged: Json = dict(setup if same else cleared(setup))
    merged.update(fields)
    if merged.get("private") is False:
        del merged["private"]
    kept: Setup = check.narrowed({key: value for key, value in merged.items() if value is not None})
    return kept


def plan(turn: "Turn", setup: "Setup") -> "Plan":
    """Check a set-up, and give what is known of its roll before the dice fall."""
    game = games.get(setup.get("game"))
    check.fields(setup, "The next roll", _COMMON + game.FIELDS)
    if setup.get("private", True) is not True and setup["private"] != PINNED:
        raise Refusal("invalid", f"The next roll's private must be true, false or {PINNED}.")
    turn.party.named(setup.get("character"))
    return game.plan(turn, setup)


def fits(setup: "Setup", planned: "Plan") -> bool:
    """Whether the party can still make the roll just as it was set up."""
    game = games.get(setup["game"])
    return not hasattr(game, "fits") or bool(game.fits(setup, planned))


def fill(setup: "Setup", command: "Command") -> "Command":
    """A roll's command, with whatever it leaves unsaid taken from its own set-up."""
    if command.get("complete"):
        return command
    merged = dict(command)
    if "private" in setup:
        merged["private"] = True
    if _is_for(setup, command):
        game = games.get(setup["game"])
        said = list(command)
        if hasattr(game, "overridden"):
            said += game.overridden(setup, command)
        for key, value in setup.items():
            if key in game.FIELDS and key not in said:
                merged[key] = value
    filled: Command = check.narrowed(merged)
    return filled


def is_used(setup: "Setup", filled: "Mapping[str, Any]") -> bool:
    """Whether a filled command has anything of the set-up in it."""
    return _is_for(setup, filled) and any(
        key not in _COMMON and _without_faces(filled.get(key)) == value
        for key, value in setup.items()
    )


def draft_of(party: "Party", roll: "Event") -> "Json":
    """The set-up that would make a roll again, on a party from which it was taken back."""
    game = games.get(roll["type"])
    draft: Json = {"game": roll["type"]}
    roller = party.numbered(roll.get("who", 0))
    if roller:
        draft["character"] = roller.name
    if hasattr(game, "setup_of"):
        draft.update(game.setup_of(party, roll))
    else:
        draft.update({key: value for key, value in roll.items() if key in game.FIELDS})
    return draft


def after(
    setup: "Setup", event: "Event", active: "Character", before: "Party", party: "Party"
) -> "Setup":
    """The next roll once an event has made `party` of `before`. It may no longer be possible."""
    if "complete" not in event:
        if event["type"] in games.NAMES:
            return _spent(setup)
        if "private" in event and event.get("undone") in games.NAMES:
            setup = updated(setup, {"private": setup.get("private", True)})
        elif "private" in event and event.get("redone") in games.NAMES and not is_set_up(setup):
            setup = _spent(setup)
    if "draft" in event and event["type"] == "redo":
        if setup == _given_back(setup, event):
            return _spent(setup) if "private" in event else cleared(setup)
    elif "draft" in event and not is_set_up(setup):
        given = _given_back(setup, event)
        if party.find(given["character"]) and given["game"] in party.played():
            return given
    if before is party:
        return setup
    character = party.successor(active)
    if setup["game"] not in party.played():
        setup = updated(setup, {"game": party.played()[0]})
    if is_set_up(setup):
        game = games.get(setup["game"])
        if not character and rolls.has_one_roller(game):
            setup = cleared(setup)
        elif hasattr(game, "follow"):
            setup = game.follow(setup, event, before, party)
    kept = setup.copy()
    kept["character"] = (character or party.numbered(active.who) or party.characters[0]).name
    return kept


def _given_back(setup: "Setup", event: "Event") -> "Setup":
    given: Json = dict(cleared(setup))
    given.update(event["draft"])
    if "private" in event:
        given.setdefault("private", True)
    kept: Setup = check.narrowed(given)
    return kept


def _spent(setup: "Setup") -> "Setup":
    kept = cleared(setup)
    if kept.get("private") is True:
        del kept["private"]
    return kept


def _is_for(setup: "Setup", command: "Mapping[str, Any]") -> bool:
    return command["type"] == setup["game"] and _same_roller(setup, command)


def _same_roller(setup: "Mapping[str, Any]", fields: "Mapping[str, Any]") -> bool:
    """Whether these fields leave the roll with whoever it was set up for."""
    if not is_set_up(check.narrowed(setup)):
        return True  # nothing is at stake, so the game need not be loaded
    game = games.get(setup["game"])
    if not rolls.has_one_roller(game):
        return True
    outsider = getattr(game, "OUTSIDER", "")
    names_a_roller = outsider in fields or "character" in fields
    if names_a_roller and fields.get(outsider) != setup.get(outsider):
        return False
    return bool(fields.get("character", setup["character"]) == setup["character"])


def _without_faces(value: object) -> object:
    """Real dice may have been dealt to the rollers that a set-up lists."""
    if isinstance(value, list):
        return [_without_faces(each) for each in value]
    if isinstance(value, dict):
        return {key: each for key, each in value.items() if key != "faces"}
    return value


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
