"""Screens for any game, made from its `dice`, `thrown`, `odds` and `TONES`.

A game with screens of its own imports from here those that it does not change.
"""

# ruff: noqa: PLC0415  # what a roll does not need is imported on use, so that a tray starts sooner
from rolltray_core import games as rules
from rolltray_core.check import narrowed
from rolltray_core.dice import percent
from rolltray_core.next_roll import is_set_up
from rolltray_device.hardware.buttons import BACK, HOLD_OK, OK, ROLL
from rolltray_device.ui import characters, font, labels, pictures, results, rolling, secrets
from rolltray_device.ui.art import VERDICTS
from rolltray_device.ui.canvas import WIDTH
from rolltray_device.ui.stage import KEY_IN, NO_KEY, STEPS, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from rolltray_core.types import Event, Json
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Entry, Screen, Stage

    Steps = tuple[Sequence[int], Callable[[int], None], Callable[[int, int], None]]
    View = Callable[[Stage], Steps]

WHO = 0  # a step of every game that has one roller
MARKS = {"bad": font.sprite(VERDICTS, 0), "good": font.sprite(VERDICTS, 1), "mixed": b"\x14" * 6}
_ROOM = WIDTH - 8  # beside a mark
_NAME_WIDTH = 13


def set_up(stage: "Stage", view: "View", roll: "Callable[[Stage, bool], Screen]") -> "Asks[int]":
    """The buttons on every game's set-up. Gives OK for the menu, or BACK for the last rolls.

    `view` gives the roll's steps as they are now, what draws one, and what LEFT and RIGHT do to
    one. The first step is drawn as 0, which shows the whole roll.
    """
    table, cleared = stage.table, None
    while True:
        if stage.unread in (ROLL, KEY_IN):  # the set-up would never be seen
            key, stage.unread = stage.unread, NO_KEY
            yield from roll(stage, key == KEY_IN)
        steps, draw, turn = view(stage)
        if cleared == table.next:  # it held only what the screen itself puts there
            return BACK
        cleared, at = None, steps.index(stage.step) if stage.step in steps else 0
        if stage.unread == NO_KEY:
            draw(steps[at] if at else 0)
        key = yield from secrets.key_on_set_up(stage)
        if key in STEPS:
            turn(steps[at], STEPS[key])
        elif key in (ROLL, KEY_IN):
            stage.unread = key
        elif key == HOLD_OK or (key == OK and at == len(steps) - 1):
            return OK
        elif key == OK or (key == BACK and at):
            stage.step = steps[at + 1 if key == OK else at - 1]
        elif key == BACK:
            if not is_set_up(table.next):
                return BACK
            cleared = table.next
            stage.clear_next()
        del draw, turn  # they may hold a large roll


def has_who(stage: "Stage") -> bool:
    """Whether a set-up starts with the step that changes the roller."""
    return len(stage.table.party.characters) > 1


def roller(stage: "Stage") -> str:
    setup: Json = narrowed(stage.table.next)
    name: str = setup.get("npc") or setup["character"]
    return name


def explain_ready(stage: "Stage", roll: object, first: str) -> None:
    """The meaning of a whole set-up. `first` names what its first step after the roller changes."""
    setup = stage.table.next
    back = "clear" if is_set_up(setup) and setup is not stage.suggested else "last"
    buttons = ("who" if has_who(stage) else "alone", first)
    stage.canvas.meaning = ("ready", roller(stage), roll, buttons, (back,))


def home(stage: "Stage") -> "Asks[int]":
    return set_up(stage, _view, roll)


def roll(stage: "Stage", keyed: bool = True) -> "Screen":
    name = stage.table.next["game"]
    game = rules.get(name)
    if getattr(game, "OUTSIDER", "") not in stage.table.next:
        stage.table.active.require_no_choice()
    needs = game.dice(stage.plan())
    yield from results.show(stage, (yield from rolling.throw(stage, {"type": name}, needs, keyed)))


def chance(stage: "Stage") -> "list[str]":
    """The chance of a good outcome, then that of each outcome."""
    game = rules.get(stage.table.next["game"])
    odds = game.odds(stage.plan())
    ways, out_of = odds.get("outcomes", {}), odds["out_of"]
    good = sum([ways[outcome] for outcome in ways if game.TONES[outcome] == "good"])
    return [f"ODDS\t{percent(good, out_of)}%" if ways else "ODDS\t?"] + [
        f"{labels.spell(outcome)}\t{percent(ways[outcome], out_of)}%" for outcome in sorted(ways)
    ]


def menu(stage: "Stage") -> Menu:
    return menu_with(stage, chance(stage), [("KEY IN", roll)])


def menu_with(stage: "Stage", odds: "list[str]", entries: "list[Entry]") -> Menu:
    """A menu that opens on the roller's open choice, if they have one from any game."""
    made, stage.step = Menu(odds, entries), 0
    if stage.table.active.open:
        made.entries, made.urgent = [("CHOOSE", results.choose)] + entries, True
    return made


def settings(stage: "Stage") -> "list[Entry]":
    return []


def draw_event(canvas: "Canvas", event: "Event") -> None:
    """The dice, the outcome's word if it fits, and its tone. A plus stands for dice left out."""
    if not rules.name_of(event):
        canvas.line(labels.spell(event["type"]))
        return
    thrown = rules.thrown(event)
    dice = [(rolled.sides, face) for rolled in thrown for face in rolled.faces]
    crowded = sum([pictures.die_width(sides) for sides, _ in dice]) > _ROOM + 2
    x = 0
    for sides, face in dice:
        if crowded and x + pictures.die_width(sides) > _ROOM - 3:
            break
        x = pictures.dice(canvas, [face], sides, x)
    word = font.render("+" if crowded else labels.spell(_outcome(event) or ""))
    if x + len(word) <= _ROOM:
        canvas.put(word, x, 1)
    canvas.put_right(MARKS.get(cue(event) or "", b""))
    faces = " ".join([str(face) for _, face in dice])
    canvas.meaning = ("text", thrown[0].roller, ": ", faces, " ", _outcome(event) or "", ".")


def draw_keying(canvas: "Canvas", sizes: "list[int]", faces: "list[int]", at: int) -> None:
    from rolltray_device.ui import keying

    keying.draw_keying(canvas, sizes, faces, at)


def cue(event: "Event") -> "str | None":
    """The tone of the event's outcome."""
    game = rules.get(rules.name_of(event) or rules.owner(event["type"]))
    return game.TONES.get(_outcome(event) or "")


def stand(stage: "Stage", event: "Event") -> "Asks[int]":
    return stage.key()


def actions(event: "Event") -> "list[Entry]":
    return []


def fix_faces(stage: "Stage", event: "Event") -> "Asks[list[int]]":
    from rolltray_device.ui import keying

    sizes = [rolled.sides for rolled in rules.thrown(event) for _ in rolled.faces]
    return keying.ask_faces(stage, rules.name_of(event), sizes, rules.faces_of(event))


def take_key(stage: "Stage", key: int) -> None:
    """ROLL makes a plain roll, or the same one again, but not one that was set up unseen."""
    setup = stage.table.next
    if key not in (ROLL, KEY_IN) or not is_set_up(setup) or setup is stage.suggested:
        stage.unread = key


def _view(stage: "Stage") -> "Steps":
    """The game's name, with its odds or its roller."""
    table = stage.table

    def draw(step: int) -> None:
        if has_who(stage):
            note = labels.of_character(table.party, table.active, _NAME_WIDTH)
        else:
            note = chance(stage)[0].split("\t")[1]
        stage.canvas.line(labels.spell(table.next["game"]), note)
        explain_ready(stage, table.next["game"], "menu" if has_who(stage) else "player")

    return [WHO], draw, lambda step, by: characters.turn_character(stage, by)


def _outcome(event: "Event") -> "str | None":
    """The event's own, or else its first roller's."""
    if "outcome" in event or not rules.name_of(event):
        return event.get("outcome")
    outcome: str | None = rules.thrown(event)[0].part.get("outcome")
    return outcome
