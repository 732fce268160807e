"""Undo and redo. The log only grows, so both are events of their own.

The standing events are those that undo can still take back, oldest first. The table holds only
their numbers, and reads them from its log, since twenty whole parties would not fit a Pico.

Any new standing event ends redo. So a redo always meets the state that its undo left, and the
original's changes fit it.
"""

from rolltray_core import check, limits, next_roll, reliance
from rolltray_core.party import opposite
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Facts, Log

_COUNTED = ("character", "name", "pools", "traits", "rolls")  # the changes that `check_party` minds


def undo(turn: "Turn", command: "Command", standing: "list[int]", log: "Log") -> "Facts":
    if not standing:
        raise Refusal(
            "nothing", f"There is nothing to undo (it goes back {limits.UNDO_DEPTH} steps)."
        )
    seq, alone = check.seq(command.get("of")), check.flag(command.get("alone", False), "Alone")
    facts: Facts = {"of": seq}
    reshaped = None
    if seq != standing[-1]:
        if not alone:
            raise Refusal(
                "stale", f"Undo takes back #{standing[-1]} now, not #{seq}. Look, then retry."
            )
        require_standing(seq, standing)
        reshaped = _require_nothing_rests_on(seq, standing, log)
        facts["alone"] = True
    event = recall(log, seq, True)
    turn.party.change(opposite(event.get("changes", [])))
    if reshaped:
        from rolltray_core import roster  # noqa: PLC0415  # to spare a tray's memory

        try:
            roster.check_party(turn.party)
        except Refusal:  # a later event took the name, or the room, that this one had freed
            raise _blocked(seq, reshaped)
    facts["undone"] = event["type"]
    _note_set_up(turn, event, facts)
    return facts


def redo(turn: "Turn", command: "Command", undone: "list[int]", log: "Log") -> "Facts":
    if not undone:
        raise Refusal("nothing", "There is nothing to redo: it must follow an undo directly.")
    seq = check.seq(command.get("of"))
    if seq != undone[-1]:
        raise Refusal("stale", f"Redo puts back #{undone[-1]} now, not #{seq}. Look, then retry.")
    event = recall(log, seq, True)
    facts: Facts = {"of": seq, "redone": event["type"]}
    _note_set_up(turn, event, facts)
    turn.party.change(event.get("changes", []))
    return facts


def recall(log: "Log", seq: int, whole: bool = False) -> "Event":
    """Only an event that is asked for `whole` is sure to have the values of its changes."""
    event = log.get(seq, True) if whole and hasattr(log, "ABRIDGES") else log.get(seq)  # type: ignore[call-arg]
    if event is None:
        raise Refusal("gone", f"#{seq} is too old: the log no longer holds it.")
    return event


def require_standing(seq: int, standing: "list[int]") -> None:
    if seq not in standing:
        raise Refusal("gone", f"#{seq} was undone, or is more than {limits.UNDO_DEPTH} steps back.")


def _note_set_up(turn: "Turn", event: "Event", facts: "Facts") -> None:
    """Tell `next_roll.after` what a roll took from the next roll, or that it left that alone."""
    if "set_up" in event:
        facts["draft"] = next_roll.draft_of(turn.party, event)
    elif "complete" in event:
        facts["complete"] = True


def _require_nothing_rests_on(seq: int, standing: "list[int]", log: "Log") -> "int | None":
    """Gives the number of the last later event that changed what the limits count."""
    event = recall(log, seq)
    parts, presence = reliance.changed(event), reliance.presence_changed(event)
    roll = event.get("of", seq)
    if roll != seq and roll in standing:  # a choice may answer a correction
        roll = recall(log, roll).get("of", roll)
    reshaped = resting = None
    for later in standing[standing.index(seq) + 1 :]:
        del event  # it may be a whole party
        event = recall(log, later)
        follows = event.get("of") == seq or (event["type"] == "correct" and event["of"] == roll)
        if follows or reliance.rests_on(event, parts, presence):
            resting = later  # the newest is the one that can be undone first
        if any(change[1] in _COUNTED for change in event.get("changes", [])):
            reshaped = later
    if resting:
        raise _blocked(seq, resting)
    return reshaped


def _blocked(seq: int, later: int) -> Refusal:
    return Refusal("blocked", f"#{later} depends on #{seq}. Undo #{later} first.")
