"""Carrying out a command, and showing what came of it."""

from rolltray_core import games as rules
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.storage.journal import without_changes
from rolltray_device.ui import games, labels, secrets
from rolltray_device.ui.stage import KEY_IN, NO_KEY, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from rolltray_core.types import Event
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Screen, Stage

_GLIMPSE_MS = 500  # the least that a result stands, when the next press came before it
_MESSAGE_MS = 1000
_HANDOVER_MS = 800
_REFUSALS = {
    "choice": "CHOOSE!",
    "gone": "TOO OLD",
    "last": "LAST ONE",
    "no_aid": "NO AID",
    "notation": "BAD ROLL",
    "not_ready": "TOO FEW",
    "nothing": "NO UNDO",
    "rests": "NO REST",
    "stale": "CHANGED",
}
_WORDS = {
    "edit": "EDITED",
    "handover": "PARTY",
    "hide": "HIDDEN",
    "party_aid": "OUR AID",
    "play": "GAMES",
    "redo": "REDONE",
    "remove": "REMOVED",
    "reveal": "SHOWN",
    "set": "RULE SET",
    "undo": "UNDONE",
}


def apply(stage: "Stage", command: "Mapping[str, Any]") -> "Event":
    """Acknowledge the press at once, since the flash may take a moment."""
    stage.canvas.line("...")
    stage.paint()
    return without_changes(stage.table.apply(command))


def carry_out(stage: "Stage", command: "Mapping[str, Any]") -> "Screen":
    """End every dialogue first, which frees their memory and their share of the small stack."""
    raise Leave(_carry_out(stage, command))


def _carry_out(stage: "Stage", command: "Mapping[str, Any]") -> "Screen":
    event = apply(stage, command)
    draw_in_public(stage, event)
    stage.paint()
    stage.journal.prepare()  # before anyone can have read that, and pressed again
    yield from show(stage, event)


def draw_event(canvas: "Canvas", event: "Event") -> None:
    canvas.clear()
    screens, kind = games.of_event(event), event["type"]
    if screens:
        screens.draw_event(canvas, event)
    elif kind == "add":
        canvas.line("+" + labels.spell(event["character"]))
    else:
        canvas.line(_WORDS.get(kind) or labels.spell(kind))
    if not screens:  # or a word that is also a menu's would get the menu's meaning
        canvas.meaning = ("undone",) if kind == "undo" else ()
    if kind == "add":
        canvas.meaning = ("text", "+", event["character"], ".")


def is_covered(stage: "Stage", event: "Event") -> bool:
    """Whether an event is private, and its picture would give it away."""
    return stage.table.is_private(event) and games.of_event(event) is not None


def draw_in_public(stage: "Stage", event: "Event", may_look: bool = True) -> None:
    if is_covered(stage, event):
        secrets.draw_cover(stage.canvas, may_look)
    else:
        draw_event(stage.canvas, event)


def show(stage: "Stage", event: "Event") -> "Screen":
    """An event stands until the next press, which then does what it would do on the set-up.

    A private one has no sound or light even once the host looks, since the whole table gets those.
    A roll that repeats it is private too. It ends by leaving every dialogue.
    """
    draw_in_public(stage, event)
    screens, covered = games.of_event(event), is_covered(stage, event)
    cue = screens.cue(event) if screens and not covered else None
    if cue:
        stage.effects.cue(cue)
    yield from glimpse(stage)
    stage.at_home, stage.step = True, 0
    if covered:
        key = yield from stage.key()
        if key in (ROLL, KEY_IN):  # it only takes the cover away, as the tray may have moved on
            raise Leave(_hand_on(stage, NO_KEY, "id" not in event))
        if key != OK:
            raise Leave(_hand_on(stage, key))
        draw_event(stage.canvas, event)
        stage.after_look = show(stage, event)
    suggested = stage.suggested
    if stage.canvas.meaning and event["seq"] in stage.table.standing[-1:]:
        stage.canvas.meaning = ("result", stage.canvas.meaning)
    if screens:
        key = yield from screens.stand(stage, event)
    else:
        key = yield from stage.key(_HANDOVER_MS if event["type"] == "handover" else 0)
    stage.looked_at = event["seq"] if covered and key not in (BACK, ROLL, KEY_IN) else 0
    is_secret = covered and (key in (ROLL, KEY_IN) or stage.suggested is not suggested)
    raise Leave(_hand_on(stage, key, is_secret))  # the next roll's game may need this one's memory


def glimpse(stage: "Stage") -> "Screen":
    """End a tumble. A press that came during it waits until the result has been seen."""
    if stage.revealing:
        yield 1  # lets the tray notice presses that a flash write hid
        if stage.waiting:
            yield _GLIMPSE_MS
        stage.revealing = False


def refusal(stage: "Stage", code: str) -> "Screen":
    """OK on the roller's own open choice leads to it, from any game."""
    stage.at_home = True
    key = yield from say_why(stage, code)
    if key == OK and code == "choice" and stage.table.active.open:
        raise Leave(choose(stage))
    yield from _hand_on(stage, key)


def say_why(stage: "Stage", code: str) -> "Asks[int]":
    """A word, and soon the whole reason. Gives the key that cut it short."""
    stage.canvas.line(_REFUSALS.get(code) or labels.spell(code))
    is_theirs = code == "choice" and not stage.table.active.open
    stage.canvas.meaning, stage.left_ms = ("!their choice" if is_theirs else "!" + code,), 0
    stage.effects.click(300)
    return stage.key(_MESSAGE_MS)


def choose(stage: "Stage") -> "Screen":
    """The roller's open choice, on the screens of the game that has choices."""
    chooser: Any = games.get(rules.owner("choose") or "")
    screen: Screen = chooser.choose(stage)
    return screen


def _hand_on(stage: "Stage", key: int, is_secret: bool = False) -> "Screen":
    yield from ()
    if is_secret:
        secrets.keep(stage)
    if key not in (BACK, NO_KEY):
        games.get(stage.table.next["game"]).take_key(stage, key)
