"""The last rolls, and the way to undo and redo."""

from rolltray_core import games as rules
from rolltray_core.refusal import Refusal
from rolltray_core.undo import recall
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import labels, mending, results, secrets
from rolltray_device.ui.stage import NO_KEY, STEPS, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from rolltray_core.types import Event
    from rolltray_device.ui.stage import Screen, Stage

_CAPTION_MS = 600
_NAME_WIDTH = 15


def last_rolls(stage: "Stage") -> "Screen":
    """LEFT goes back in time. Each roll is announced by its age and its roller."""
    stage.may_roll = False
    older = _standing_rolls(stage)
    seqs: list[int] = []  # newest first, found as they are asked for
    age = 0
    while True:
        stage.after_look = None
        stage.canvas.line(_caption(age))
        stage.paint()  # ahead of the flash
        if age == len(seqs):
            for seq in older:
                seqs.append(seq)
                break
        if not seqs:
            raise Refusal("no rolls", "Nothing has been rolled yet.")
        age = min(age, len(seqs) - 1)
        event = recall(stage.journal, seqs[age])
        covered = results.is_covered(stage, event)  # even who rolled may be the secret
        stage.canvas.line(_caption(age), "" if covered else _roller(stage, event))
        key = yield from stage.key(_CAPTION_MS)
        if key == NO_KEY:
            results.draw_in_public(stage, event)
            if not covered:
                stage.canvas.meaning = ("older", stage.canvas.meaning)
            key = yield from stage.key()
        if key == OK and covered:
            stage.after_look = last_rolls(stage)
            results.draw_event(stage.canvas, event)
            stage.canvas.meaning = ("older", stage.canvas.meaning)
            key = yield from stage.key()
        if key in STEPS:
            age = max(0, age - STEPS[key])
        elif key == OK:
            yield from mending.act_on(stage, event)
        elif key in (BACK, ROLL):
            raise Leave


def undo(stage: "Stage") -> "Screen":
    if not stage.table.standing:
        raise Refusal("nothing", "There is nothing to undo.")
    event = yield from mending.take_back(stage, "undo", stage.table.standing[-1], True)
    if results.is_covered(stage, event):
        if not (yield from secrets.look(stage)):
            return
        stage.after_look = last_rolls(stage)
    yield from mending.act_on(stage, event)


def redo(stage: "Stage") -> "Screen":
    yield from mending.take_back(stage, "redo", stage.table.undone[-1])


def _roller(stage: "Stage", event: "Event") -> str:
    party = stage.table.party
    if "character" in event and "who" not in event:  # someone outside the party
        return labels.label([event["character"]], 0, _NAME_WIDTH)
    who = party.find(event.get("character")) if len(party.characters) > 1 else None
    return labels.of_character(party, who, _NAME_WIDTH) if who else ""


def _caption(age: int) -> str:
    return f"-{age}" if age else "LAST"


def _standing_rolls(stage: "Stage") -> "Iterator[int]":
    """Newest first, without those that a correction replaced."""
    corrected = []
    for seq in reversed(stage.table.standing):
        event = stage.journal.get(seq)
        roll = 0
        if event and rules.name_of(event):
            roll = event["of"] if event["type"] == "correct" else seq
        del event  # it may be a whole party
        if roll and roll not in corrected:
            corrected.append(roll)
            yield seq
