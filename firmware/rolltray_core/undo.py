"""Undo and correction. The log only grows, so both are events of their own.

The standing events are those that undo can still take back, oldest first. The table holds only
their numbers, and reads them from its log, since twenty whole parties would not fit a Pico.
"""

from rolltray_core import check, games, limits, rolls
from rolltray_core.party import opposite
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Facts, Log

# What belongs to one event, and is not carried from a roll into its correction.
ENVELOPE = ("table", "seq", "type", "id", "at", "changes")


def undo(turn: "Turn", command: "Command", standing: "list[int]", log: "Log") -> "Facts":
    if not standing:
        raise Refusal("nothing", f"There is nothing to undo (it goes {limits.UNDO_DEPTH} deep).")
    seq = check.seq(command.get("of"))
    if seq != standing[-1]:
        raise Refusal(
            "stale", f"Undo takes back #{standing[-1]} now, not #{seq}. Look, then retry."
        )
    event = recall(log, seq)
    turn.party.change(opposite(event.get("changes", [])))
    return {"of": seq, "undone": event["type"]}


def correct(turn: "Turn", command: "Command", standing: "list[int]", log: "Log") -> "Facts":
    """Take back a roll with its choice and earlier corrections, and resolve it with other faces."""
    seq = check.seq(command.get("of"))
    roll = _standing(seq, standing, log)
    if roll["type"] == "correct":
        seq = roll["of"]
        roll = _standing(seq, standing, log)
    game = roll["type"]
    if game not in games.NAMES:
        raise Refusal("invalid", f"#{seq} is not a roll, so it has no faces to correct.")
    involved = [rolled.who for rolled in games.thrown(roll)] + _relied_on(roll)
    own, was = [roll], games.faces_of(roll)
    for later in standing[standing.index(seq) + 1 :]:
        event = recall(log, later)
        if event.get("of") in [each["seq"] for each in own]:
            own.append(event)
            was = games.faces_of(event) if event["type"] == "correct" else was
        elif any(who in involved for who in _touched(event)):
            raise Refusal(
                "blocked",
                f"#{later} ({event['type']}) has touched the same character since #{seq}."
                + " Undo back to it first.",
            )
    for event in reversed(own):
        turn.party.change(opposite(event.get("changes", [])))
    before = check.narrowed({key: value for key, value in roll.items() if key not in ENVELOPE})
    facts = rolls.redo(turn, games.get(game), before, command.get("faces"))
    if command["faces"] == was:
        raise Refusal("same", f"#{seq} already has those faces.")
    facts["of"], facts["game"], facts["was"] = seq, game, was
    return facts


def recall(log: "Log", seq: int) -> "Event":
    event = log.get(seq)
    if event is None:
        raise Refusal("gone", f"#{seq} is too old: the log no longer holds it.")
    return event


def _standing(seq: int, standing: "list[int]", log: "Log") -> "Event":
    if seq not in standing:
        raise Refusal(
            "gone", f"#{seq} is not among the last {limits.UNDO_DEPTH} events that still stand."
        )
    return recall(log, seq)


def _relied_on(event: "Event") -> "list[int]":
    """The characters whose dice or aid an event relied on, even if it left them unchanged."""
    owner = games.name_of(event) or games.owner(event["type"])
    game = games.get(owner) if owner else None
    return list(game.relies_on(event)) if game and hasattr(game, "relies_on") else []


def _touched(event: "Event") -> "list[int]":
    return [change[0] for change in event.get("changes", [])] + _relied_on(event)


COMMANDS = {"undo": (undo, ("of",)), "correct": (correct, ("of", "faces"))}
