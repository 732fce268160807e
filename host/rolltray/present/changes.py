"""Words for the events that belong to no game: edits, the scene, settings and undo."""

from collections.abc import Mapping
from typing import Any

from rolltray import games
from rolltray.games.telling import Telling, aid_words, factors_words, ready_words
from rolltray_core import games as rules
from rolltray_core import saved_rolls
from rolltray_core.character import COLOUR, NAME, SIZE, Character
from rolltray_core.party import Party
from rolltray_core.types import Event, Json, Row

_NOUNS = {
    "add": "new character",
    "handover": "move of the party",
    "remove": "removal",
    "party": "change of party",
    "scene": "change of scene",
    "party_aid": "change to the party's aid",
    "play": "change of games",
    "set": "change of rule",
    "edit": "change to a character",
    "correct": "correction",
}
_SETTINGS = {"rests_per_day": "Short rests a day", "deadlock": "Deadlocks"}
_CHANGED: dict[tuple[str, object], str] = {
    ("resolution", "basic"): "Resolution is now basic: rolls take no modifier",
    ("resolution", "advanced"): "Resolution is now advanced: rolls take modifiers",
    ("rests_per_day", None): "Short rests now have no daily limit",
    ("deadlock", "standstill"): "A deadlock now ends in a standstill",
    ("deadlock", "risk"): "In a deadlock, the sides now suffer their risks",
}
_AID_DEEDS = (("discards", "discarded"), ("gains", "granted"))


def tell(event: Event, notes: Json, of: str = "") -> Telling:
    """`of` names the earlier event that it is about, where its bare number would not do."""
    of = of or f"#{event.get('of')}"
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
        case "scene":
            return Telling(_scene(event))
        case "party_aid":
            return Telling(_party_aid(event))
        case "play":
            return Telling(f"The campaign now plays {_playing(event) or 'every game'}")
        case "set":
            return Telling(_setting(event["name"], event["value"]))
        case "undo":
            return Telling(f"The {noun(event['undone'])} {of} is undone")
        case "redo":
            return Telling(f"The {noun(event['redone'])} {of} is put back")
        case "hide":
            return Telling(f"The roll {of} is made private")
        case "reveal":
            return Telling(f"The roll {of} is made public")
        case "handover":
            origin = notes.get("origin", "the other table")
            return Telling(f"The party and its rules come across from {origin}")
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


def setting_title(name: str) -> str:
    return _SETTINGS.get(name) or name.replace("_", " ").capitalize()


def _setting(name: str, value: object) -> str:
    return _CHANGED.get((name, value)) or f"{setting_title(name)}: now {setting_words(value)}"


def pools_words(character: Character) -> str:
    rows = character.sheet()["pools"]
    return ", ".join(f"{name} {ready}/{size}" for name, size, ready, _ in rows) or "none"


def character_words(character: Character) -> str:
    """Their pools, and whatever else they have."""
    more = {"traits": factors_words(character.traits), "aid": _aid(character.aid)}
    more["saved rolls"] = _saved(saved_rolls.rows(character.rolls))
    parts = [f"{heading} {words}" for heading, words in more.items() if words]
    return "; ".join([pools_words(character)] * bool(character.pools) + parts) or "no pools"


def shared_words(party: Party) -> dict[str, str]:
    """What belongs to the whole party, by its heading, if there is any."""
    shared = {"The scene": factors_words(party.scene), "The party's aid": _aid(party.aid)}
    shared["The games"] = playing_words(party)
    return {heading: words for heading, words in shared.items() if words}


def playing_words(party: Party) -> str:
    """Such as "Dice, by the system blades". Nothing until the campaign has chosen."""
    return _playing({"games": party.games, "system": party.system and party.system["name"]})


def party_lines(party: Party) -> list[str]:
    """Each character in a line, to show what a move would replace."""
    lines = {each.name: character_words(each) for each in party.characters} | shared_words(party)
    return [f"{heading}: {words}" for heading, words in lines.items()]


def _playing(chosen: Mapping[str, Any]) -> str:
    titles = ", ".join(games.view(name).title for name in chosen["games"] if name in rules.NAMES)
    return (
        f"{titles or 'every game'}, by the system {chosen['system']}"
        if chosen["system"]
        else titles
    )


def _saved(rows: list[Row]) -> str:
    return ", ".join(f"{name} = {notation}" for name, notation in rows)


def _scene(event: Mapping[str, Any]) -> str:
    factors = factors_words(event["factors"])
    return f"The scene is now {factors}" if factors else "The scene is cleared"


def _party_aid(event: Mapping[str, Any]) -> str:
    deeds = [f"{verb} aid of {aid_words(event[key])}" for verb, key in _AID_DEEDS if key in event]
    return f"The party {' and '.join(deeds)}"


def _added(event: Event) -> list[str]:
    rolled = iter(event.get("faces", []))
    sums = ", ".join(f"{a} + {b}" for a, b in zip(rolled, rolled, strict=True))
    added = Character(event["who"], event["changes"][0][3])
    pools = [f"Pools: {pools_words(added)}."] * bool(added.pools)
    return [f"Rolled {sums}, each halved."] * bool(sums) + pools


def _edit(change: Row) -> list[str]:
    _, field, old, new = change[:4]
    if field == "name":
        return [f"They were called {old}."]
    if field == "aid":
        return [f"Banked aid: {_aid(new) or 'none'}."]
    if field == "traits":
        return [f"Traits: {factors_words(new) or 'none'}."]
    if field == "rolls":
        was, now = saved_rolls.rows(old), saved_rolls.rows(new)
        saved = _saved([row for row in now if row not in was])
        gone = ", ".join(name for name, _ in was if name not in dict(now))
        return [f"Saved {saved}."] * bool(saved) + [f"No longer saved: {gone}."] * bool(gone)
    if field == "ready":
        return []  # the event has them by name
    gone = ", ".join(_pool(pool) for pool in old if pool not in new)
    come = ", ".join(_pool(pool) for pool in new if pool not in old)
    if not gone and not come:  # two pools that are alike have swapped names
        gone, come = (", ".join(map(_pool, pools)) for pools in (old, new))
    if gone and come:
        return [f"Was {gone}; now {come}."]
    return [f"Added {come}." if come else f"Removed {gone}."]


def _aid(rows: list[Row]) -> str:
    return ", ".join(map(aid_words, rows))


def _pool(pool: Row) -> str:
    return f"{pool[NAME]} {pool[SIZE]}" + (f" ({pool[COLOUR]})" if pool[COLOUR] else "")
