"""Words for the events that belong to no game: edits, settings and undo."""

from rolltray import games
from rolltray.games.telling import Telling, aid_words, ready_words
from rolltray_core import games as rules
from rolltray_core.character import COLOUR, NAME, SIZE, Character
from rolltray_core.party import Party
from rolltray_core.types import Event, Json, Row

_NOUNS = {
    "add": "new character",
    "remove": "removal",
    "party": "change of party",
    "set": "setting",
    "correct": "correction",
}


def tell(event: Event, notes: Json) -> Telling:
    name = event.get("character")
    match event["type"]:
        case "add":
            return Telling(f"{name} joins the party", details=_added(event))
        case "edit":
            details = [words for change in event.get("changes", []) for words in _edit(change)]
            details += [ready_words(*pool) for pool in event["ready"]]
            return Telling(f"{name} is edited", details=details)
        case "remove":
            return Telling(f"{name} leaves the party")
        case "party":
            origin = f" from {notes['origin']}" if "origin" in notes else ""
            return Telling(f"The party is replaced by a party of {event['count']}{origin}")
        case "set":
            return Telling(f"{event['name']} is set to {setting_words(event['value'])}")
        case "undo":
            return Telling(f"The {noun(event['undone'])} #{event['of']} is undone")
    kind = event.get("game", event["type"])
    return Telling(f"An event of type {kind}, which needs a newer Rolltray to be shown")


def noun(event_type: str) -> str:
    """What an event of this type is called in a sentence."""
    if owner := rules.owner(event_type):
        return games.view(owner).nouns.get(
            event_type, "roll" if owner == event_type else event_type
        )
    return _NOUNS.get(event_type, event_type)


def setting_words(value: object) -> str:
    return "no limit" if value is None else str(value)


def pools_words(character: Character) -> str:
    rows = character.sheet()["pools"]
    return ", ".join(f"{name} {ready}/{size}" for name, size, ready, _ in rows) or "none"


def party_lines(party: Party) -> list[str]:
    """Each character in a line, to show what a move would replace."""
    lines = []
    for character in party.characters:
        aid = ", ".join(map(aid_words, character.aid))
        lines.append(f"{character.name}: {pools_words(character)}" + f"; aid {aid}" * bool(aid))
    return lines


def _added(event: Event) -> list[str]:
    rolled = iter(event.get("faces", []))
    sums = ", ".join(f"{a} + {b}" for a, b in zip(rolled, rolled, strict=True))
    pools = pools_words(Character(event["who"], event["changes"][0][3]))
    return [f"Rolled {sums}, each halved."] * bool(sums) + [f"Pools: {pools}."]


def _edit(change: Row) -> list[str]:
    _, field, old, new = change[:4]
    if field == "name":
        return [f"They were called {old}."]
    if field == "aid":
        return [f"Banked aid: {', '.join(map(aid_words, new)) or 'none'}."]
    if field == "ready":
        return []  # the event has them by name
    gone = ", ".join(_pool(pool) for pool in old if pool not in new)
    come = ", ".join(_pool(pool) for pool in new if pool not in old)
    if gone and come:
        return [f"Was {gone}; now {come}."]
    return [f"Added {come}." if come else f"Removed {gone}."] if gone or come else []


def _pool(pool: Row) -> str:
    return f"{pool[NAME]} {pool[SIZE]}" + (f" ({pool[COLOUR]})" if pool[COLOUR] else "")
