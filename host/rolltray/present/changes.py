"""Words for the events that are not rolls: rests, edits, settings and undo."""

from rolltray_core.character import COLOUR, NAME, SIZE, Character
from rolltray_core.shapes import Json, Row

_UNDONE = {
    "cubes": "roll",
    "tide": "roll",
    "choose": "choice",
    "add": "new character",
    "remove": "removal",
    "party": "change of party",
    "set": "setting",
    "correct": "correction",
}


def title(event: Json, notes: Json) -> str:
    name = event.get("character")
    match event["type"]:
        case "rest":
            return f"{name} takes a short rest"
        case "sleep":
            return f"{name or 'The whole party'} sleeps"
        case "add":
            return f"{name} joins the party"
        case "edit":
            return f"{name} is edited"
        case "remove":
            return f"{name} leaves the party"
        case "party":
            origin = f" from {notes['origin']}" if "origin" in notes else ""
            return f"The party is replaced by a party of {event['count']}{origin}"
        case "set":
            return f"{event['name']} is set to {setting_words(event['value'])}"
        case "undo":
            return f"The {_UNDONE.get(event['undone'], event['undone'])} #{event['of']} is undone"
    return f"An event of type {event['type']}, which needs a newer Rolltray to be shown"


def details(event: Json, notes: Json) -> list[str]:
    found = []
    changes = event.get("changes", [])
    match event["type"]:
        case "rest":
            found = [f"{dice_words(event['restored']).capitalize()} restored.", left_words(event)]
        case "sleep":
            found = ["Every pool is full, and a new day starts."]
        case "add":
            rolled = iter(event.get("faces", []))
            sums = ", ".join(f"{a} + {b}" for a, b in zip(rolled, rolled, strict=True))
            found = [f"Rolled {sums}, each halved."] if sums else []
            found.append(f"Pools: {pools_words(Character(event['who'], changes[0][3]))}.")
        case "edit":
            found = [words for change in changes for words in _edit(change)]
            found += [_ready_words(*pool) for pool in event["ready"]]
    return found + ([f"Note: {notes['note']}"] if notes.get("note") else [])


def dice_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count or 'no'} dice"


def left_words(event: Json) -> str:
    return _ready_words(event["pool"], *event["left"])


def aid_words(aid: Row) -> str:
    return f"+{aid[0]} (lasting)" if aid[1] else f"+{aid[0]}"


def setting_words(value: object) -> str:
    return "no limit" if value is None else str(value)


def pools_words(character: Character) -> str:
    rows = character.sheet()["pools"]
    return ", ".join(f"{name} {ready}/{size}" for name, size, ready, _ in rows) or "none"


def _ready_words(pool: str, ready: int, size: int) -> str:
    return f"{pool} has {ready} of {size} ready."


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
