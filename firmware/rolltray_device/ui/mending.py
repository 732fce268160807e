"""What can be done about a roll that has been made: correct it, hide it, or take it back."""

from rolltray_core import games as rules
from rolltray_core.rolls import has_one_roller
from rolltray_core.undo import recall
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import characters, games, labels, results
from rolltray_device.ui.stage import NO_KEY, STEPS, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Event, Json
    from rolltray_device.ui.stage import Asks, Screen, Stage

_ALTERNATE_MS = 800


def act_on(stage: "Stage", event: "Event") -> "Screen":
    """The menu for one of the last rolls."""
    table, seq, game = stage.table, event["seq"], rules.name_of(event) or ""
    own = [word for word, _ in games.get(game).actions(event)]
    games.on_screen.clear()  # later events may need other games' rules in its place
    words = ["FIX DICE"] + own
    someone_else = len(table.party.characters) > 1 or "who" not in event
    if someone_else and "roller" in rules.correctable(game):
        words.append("GIVE TO")
    words.append("SHOW" if table.is_private(event) else "HIDE")
    stage.canvas.line(words[0])
    stage.paint()  # ahead of the flash, from which every later event is read
    if seq == table.standing[-1] or table.can_undo(seq):
        words.append("UNDO")
    picked = yield from stage.pick_word(words)
    if picked < 0:
        return
    word = words[picked]
    if word in own:
        yield from games.get(game).actions(event)[picked - 1][1](stage)
    elif word == "UNDO":
        yield from take_back(stage, "undo", seq)
    elif word == "GIVE TO":
        yield from _give(stage, event, game)
    elif word == "FIX DICE":
        faces = yield from games.get(game).fix_faces(stage, event)
        yield from results.carry_out(stage, {"type": "correct", "of": seq, "faces": faces})
    else:
        kind = "hide" if word == "HIDE" else "reveal"
        yield from results.carry_out(stage, {"type": kind, "of": seq})


def take_back(stage: "Stage", kind: str, seq: int, may_fix: bool = False) -> "Asks[Event]":
    """Asks whether to `undo` or `redo` an event, in turn with its picture.

    It leaves every dialogue, unless it `may_fix`: then LEFT or RIGHT gives the roll, which for a
    choice is the one that it answered.
    """
    canvas, key, asking = stage.canvas, NO_KEY, True
    canvas.line(kind.upper() + "?")
    stage.paint()  # ahead of the flash
    event = recall(stage.journal, seq)
    roll_seq = 0
    if may_fix and rules.name_of(event):
        roll_seq = seq
    elif may_fix and event["type"] == "choose" and event["of"] in stage.table.standing:
        roll_seq = event["of"]
    results.draw_in_public(stage, event, False)
    picture = bytes(canvas.columns)
    del event  # it may be a whole party
    while key not in (OK, BACK, ROLL):
        if asking:
            canvas.line(kind.upper() + "?")
            canvas.meaning = (kind, ("fix" if roll_seq == seq else "fix roll",) if roll_seq else "")
        else:
            canvas.columns[:], canvas.meaning = picture, ()
        key = yield from stage.key(_ALTERNATE_MS)
        if roll_seq and key in STEPS:
            canvas.line("...")
            stage.paint()
            return recall(stage.journal, roll_seq)
        if may_fix and key in STEPS:  # this takes the next press, lest an OK meant for a fix undo
            yield from results.say_why(stage, "no fix")
        asking = key in STEPS or not asking
    if key == OK:
        command: Json = {"type": kind, "of": seq}
        if kind == "undo":
            command["alone"] = True
            if stage.table.next is stage.suggested:  # or the roll's own set-up would not come back
                stage.clear_next()
        yield from results.carry_out(stage, command)
    raise Leave


def _give(stage: "Stage", event: "Event", game: str) -> "Screen":
    """The roll, or one side of it, was another character's."""
    command: Json = {"type": "correct", "of": event["seq"]}
    thrown, side = rules.thrown(event), 0
    if not has_one_roller(rules.get(game)):
        names = [rolled.roller for rolled in thrown]
        side = yield from stage.pick_word([labels.label(names, at, 32) for at in range(len(names))])
        if side < 0:
            return
        command["side"] = names[side]
    everyone = stage.table.party.characters
    numbers, who = [each.who for each in everyone], thrown[side].who
    after = (numbers.index(who) + 1) % len(numbers) if who in numbers else 0
    picked = yield from characters.pick_character(stage, "TO", after)
    if picked >= 0:
        command["roller"] = everyone[picked].name
        yield from results.carry_out(stage, command)
