"""Screens for any game, made from its `dice`, `thrown`, `odds` and `TONES`.

A game with screens of its own imports from here those that it does not change.
"""

# ruff: noqa: PLC0415  # what a roll does not need is imported on use, so that a tray starts sooner
from rolltray_core import games as rules
from rolltray_core.dice import percent
from rolltray_core.next_roll import is_set_up
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import characters, font, games, labels, pictures, results, rolling, secrets
from rolltray_device.ui.art import VERDICTS
from rolltray_device.ui.canvas import WIDTH
from rolltray_device.ui.stage import STEPS, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.types import Event
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Entry, Screen, Stage

MARKS = {"bad": font.sprite(VERDICTS, 0), "good": font.sprite(VERDICTS, 1), "mixed": b"\x14" * 6}
_ROOM = WIDTH - 8  # beside a mark
_NAME_WIDTH = 13


def home(stage: "Stage") -> "Asks[int]":
    """The game's name, with its odds or its roller. LEFT and RIGHT change the roller."""
    table = stage.table
    while True:
        if len(table.party.characters) > 1:
            note = labels.of_character(table.party, table.active, _NAME_WIDTH)
        else:
            note = chance(stage)[0].split("\t")[1]
        stage.canvas.line(labels.spell(table.next["game"]), note)
        key = yield from secrets.key_on_set_up(stage)
        if key in STEPS:
            characters.turn_character(stage, STEPS[key])
        elif key == ROLL:
            yield from roll(stage, False)
        elif key == BACK and is_set_up(table.next):
            stage.clear_next()
        elif key in (OK, BACK):
            return key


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
    made = Menu(odds, entries)
    if stage.table.active.open:
        made.entries, made.urgent = [("CHOOSE", _choose)] + entries, True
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
    """ROLL makes another plain roll, but not one that was set up unseen."""
    if key != ROLL or not is_set_up(stage.table.next):
        stage.unread = key


def follow_laptop(stage: "Stage") -> None:
    """One screen shows the whole set-up."""


def _choose(stage: "Stage") -> "Screen":
    chooser: Any = games.get(rules.owner("choose") or "")
    screen: Screen = chooser.choose(stage)
    return screen


def _outcome(event: "Event") -> "str | None":
    """The event's own, or else its first roller's."""
    if "outcome" in event or not rules.name_of(event):
        return event.get("outcome")
    outcome: str | None = rules.thrown(event)[0].part.get("outcome")
    return outcome
