"""What an event changed and what it relied on, which decide whether another rests on it.

A part of the state is a character, by number, or a setting, `scene` or `aid`, by name.
"""

from rolltray_core import games
from rolltray_core.party import SHARED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Event, Part

# What any roll takes for granted: that its roller is there, by that name, and free to act.
_IDENTITY = ("character", "name", "id")
_PRESENCE = _IDENTITY + ("open",)


def changed(event: "Event") -> "list[Part]":
    return [change[0] or change[1] for change in event.get("changes", [])]


def relied_on(event: "Event") -> "list[Part]":
    """What an event of a game read, even if it left that unchanged."""
    owner = games.name_of(event) or games.owner(event["type"])
    game = games.get(owner) if owner else None
    return list(game.relies_on(event)) if game and hasattr(game, "relies_on") else []


def touched(event: "Event") -> "list[Part]":
    return changed(event) + relied_on(event)


def rollers(event: "Event") -> "list[int]":
    """The characters who threw the dice of a roll or a correction."""
    return [rolled.who for rolled in games.thrown(event) if rolled.who]


def identity_changed(event: "Event") -> "list[int]":
    return [change[0] for change in event.get("changes", []) if change[1] in _IDENTITY]


def presence_changed(event: "Event") -> "list[int]":
    return [change[0] for change in event.get("changes", []) if change[1] in _PRESENCE]


def rests_on(later: "Event", parts: "list[Part]", presence: "list[int]") -> bool:
    """Whether an event needs an earlier one, given that one's `changed` and `presence_changed`."""
    used = touched(later)
    if games.name_of(later):
        used += [who for who in rollers(later) if who in presence]
    elif "who" in later:
        used.append(later["who"])
    elif later["type"] == "set":
        used.append(later["name"])
    elif later["type"] == "play":
        used += ["games", "system"]
    elif later["type"] == "party":
        used += [part for part in parts if isinstance(part, int) or part in SHARED]
    elif "all" in later:
        used += [part for part in parts if isinstance(part, int)]
    return any(part in parts for part in used)
