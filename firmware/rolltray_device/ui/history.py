"""The last rolls, undo, and giving a roll other faces."""

from rolltray_core import games as rules
from rolltray_core.refusal import Refusal
from rolltray_core.undo import recall
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import games, labels, results, rolling
from rolltray_device.ui.stage import NO_KEY, STEPS, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from rolltray_core.types import Event
    from rolltray_device.ui.stage import Screen, Stage

_CAPTION_MS = 600
_ALTERNATE_MS = 800


def last_rolls(stage: "Stage") -> "Screen":
    """LEFT goes back in time. Each roll is announced by its age and its roller."""
    stage.may_roll = False
    older = _standing_rolls(stage)
    seqs: list[int] = []  # newest first, found as they are asked for
    age = 0
    while True:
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
        party = stage.table.party
        who = party.find(event.get("character")) if len(party.characters) > 1 else None
        stage.canvas.line(_caption(age), labels.of_character(party, who, 15) if who else "")
        key = yield from stage.key(_CAPTION_MS)
        if key == NO_KEY:
            results.draw_event(stage.canvas, event)
            key = yield from stage.key()
        if key in STEPS:
            age = max(0, age - STEPS[key])
        elif key == OK:
            yield from _act_on(stage, event)
        elif key in (BACK, ROLL):
            raise Leave


def undo(stage: "Stage") -> "Screen":
    """Shows what would be taken back, in turn with the question."""
    if not stage.table.standing:
        raise Refusal("nothing", "There is nothing to undo.")
    seq, key, asking = stage.table.standing[-1], NO_KEY, True
    picture = b""
    while key not in (OK, BACK, ROLL):
        if asking:
            stage.canvas.line("UNDO?")
        elif picture:
            stage.canvas.columns[:] = picture
        else:
            results.draw_event(stage.canvas, recall(stage.journal, seq))
            picture = bytes(stage.canvas.columns)
        key = yield from stage.key(_ALTERNATE_MS)
        asking = not asking
    if key == OK:
        yield from results.carry_out(stage, {"type": "undo", "of": seq})
    raise Leave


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


def _act_on(stage: "Stage", event: "Event") -> "Screen":
    game = rules.name_of(event) or ""
    own = games.get(game).actions(event)
    words = [word for word, _ in own] + ["FIX DICE"]
    words += ["UNDO"] if event["seq"] == stage.table.standing[-1] else []
    picked = yield from stage.pick_word(words)
    if picked < 0:
        return
    if picked < len(own):
        yield from own[picked][1](stage)
    elif words[picked] == "UNDO":
        yield from undo(stage)
    else:
        sizes = [rolled.sides for rolled in rules.thrown(event) for _ in rolled.faces]
        faces = yield from rolling.ask_faces(stage, game, sizes, rules.faces_of(event))
        yield from results.carry_out(stage, {"type": "correct", "of": event["seq"], "faces": faces})
