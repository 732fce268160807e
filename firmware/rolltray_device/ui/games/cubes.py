"""The screens of 2 Clacky Cubes: a modifier, a difficulty, both kinds of aid, and the result."""

from rolltray_core import limits
from rolltray_core.check import narrowed
from rolltray_core.dice import percent
from rolltray_core.games import cubes
from rolltray_core.games.two_d6 import DIE, DIFFICULTIES, beside_net, difficulty_modifier
from rolltray_core.next_roll import is_set_up
from rolltray_device.ui import font, labels, pictures, results
from rolltray_device.ui.art import VERDICTS
from rolltray_device.ui.characters import aid_words, pick_character, turn_character
from rolltray_device.ui.games import generic
from rolltray_device.ui.games.generic import WHO, menu_with, roll
from rolltray_device.ui.games.generic import cue as cue
from rolltray_device.ui.games.generic import fix_faces as fix_faces
from rolltray_device.ui.games.generic import settings as settings
from rolltray_device.ui.games.generic import stand as stand
from rolltray_device.ui.games.generic import take_key as take_key
from rolltray_device.ui.games.two_d6 import draw_keying as draw_keying
from rolltray_device.ui.games.two_d6 import (
    draw_modifier,
    nudged,
    sum_meaning,
    working,
)
from rolltray_device.ui.stage import Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.games.cubes import CubesEvent, CubesSetup
    from rolltray_core.types import Json, Row
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.games.generic import Steps
    from rolltray_device.ui.stage import Asks, Entry, Menu, Screen, Stage

_MODIFIER = 1  # the step after WHO
_ANYONES = ("modifier", "factors", "difficulty", "aid", "scene")  # these stay for another roller
_MARK_X = 26
_LEVELS = ("SIMPLE", "EASY", "RISKY", "HARD", "EXTRM")  # as in DIFFICULTIES
_STRENGTHS = range(1, limits.STRENGTH + 1)


def home(stage: "Stage") -> "Asks[int]":
    return generic.set_up(stage, _view, roll)


def actions(event: "CubesEvent") -> "list[Entry]":
    def fix_modifier(stage: "Stage") -> "Screen":
        most, net = limits.NET_MODIFIER, event["modifier"] - beside_net(event)
        rest = event["modifier"] - net - most  # what is shown is the whole modifier
        picked = yield from stage.pick(
            2 * most + 1,
            lambda at: stage.canvas.line("MOD", pictures.signed(at + rest)),
            net + most,
        )
        if picked >= 0:
            command = {"type": "correct", "of": event["seq"], "modifier": picked - most}
            yield from results.carry_out(stage, command)

    return [("FIX MOD", fix_modifier)]


def chance(stage: "Stage") -> "list[str]":
    ways, out_of = cubes.ways(stage.plan()["modifier"])
    return [f"ODDS\t{percent(ways, out_of)}%", f"{ways} OF {out_of}"]


def menu(stage: "Stage") -> "Menu":
    """It opens on the odds, unless a choice is open or banked aid is on offer."""
    table, setup = stage.table, _setup(stage)
    entries: list[Entry] = []
    if table.active.aid and "npc" not in setup:
        entries.append(("USE AID", use_aid))
    if table.party.aid and "npc" not in setup:
        entries.append(("OUR AID", use_shared))
    offers_aid = bool(entries)
    if table.active.traits and "npc" not in setup:
        entries.append(("TRAIT", lambda stage: _switch(stage, "traits", table.active.traits)))
    if table.party.scene:
        entries.append(("SCENE", lambda stage: _switch(stage, "scene", table.party.scene)))
    entries.append(("LEVEL", difficulty))
    if "contest" in table.party.played():
        entries.append(("CONTEST", start_contest))
    entries += [("KEY IN", roll), ("ALLY", ally), ("BANK", bank)]
    made = menu_with(stage, chance(stage), entries)
    made.urgent = (
        (made.urgent or offers_aid) and "use_aid" not in setup and "use_shared" not in setup
    )
    return made


def difficulty(stage: "Stage") -> "Screen":
    names = DIFFICULTIES
    words = [
        word + "\t" + pictures.signed(difficulty_modifier(name))
        for word, name in zip(_LEVELS, names)
    ]
    start = names.index(_setup(stage).get("difficulty", "risky"))
    yield from stage.adjust(words, start, lambda at: {"difficulty": names[at]})


def ally(stage: "Stage") -> "Screen":
    """One more helper in this action."""
    helpers = _setup(stage).get("aid", [])
    words = [f"ALLY\t+{strength}" for strength in _STRENGTHS]
    yield from stage.adjust(words, 0, lambda at: {"aid": helpers + [at + 1]})


def use_aid(stage: "Stage") -> "Screen":
    words = aid_words(stage.table.active)
    yield from stage.adjust(words, 0, lambda at: {"use_aid": at + 1})


def use_shared(stage: "Stage") -> "Screen":
    yield from stage.adjust(aid_words(stage.table.party), 0, lambda at: {"use_shared": at + 1})


def _switch(stage: "Stage", field: str, rows: "list[Row]") -> "Screen":
    """Put one trait or scene factor into the roll, or take it out. A tick marks those in it."""
    stage.may_roll = False
    names = [row[0] for row in rows]
    used: list[str] = narrowed(stage.table.next.get(field, []))

    def draw(at: int) -> None:
        tick, value = "✓" if names[at] in used else "", pictures.signed(rows[at][1])
        room = 30 - len(font.render(tick + value)) - bool(tick)
        stage.canvas.line(tick + labels.label(names, at, room), value)
        stage.canvas.place(at, len(names))
        stage.canvas.meaning = ("text", names[at], " ", value, " is ", (tick or "✗",))

    picked = yield from stage.pick(len(names), draw)
    if picked >= 0:
        chosen = [name for name in names if (name in used) != (name == names[picked])]
        stage.set_next({field: chosen or None})
        raise Leave


def bank(stage: "Stage") -> "Screen":
    """This roll is to help someone later."""
    party = stage.table.party
    everyone = party.characters
    stage.may_roll = False
    after = (everyone.index(stage.table.active) + 1) % len(everyone)
    who = yield from pick_character(stage, "FOR", after, len(everyone) > 1)
    if who >= 0:
        kinds = [(strength, lasting) for lasting in (False, True) for strength in _STRENGTHS]
        words = [f"{'TOOL' if lasting else 'AID'}\t+{strength}" for strength, lasting in kinds]
        helped: Json = {"for": everyone[who].name} if who < len(everyone) else {"party": True}
        stage.may_roll = True
        yield from stage.adjust(
            words,
            0,
            lambda at: {"bank": dict(helped, strength=kinds[at][0], lasting=kinds[at][1])},
        )


def start_contest(stage: "Stage") -> "Screen":
    stage.set_next({"game": "contest"})
    stage.step = 0
    yield from ()
    raise Leave


def draw_event(canvas: "Canvas", event: "CubesEvent") -> None:
    total, x = font.tall(str(event["total"])), 14
    if event["modifier"]:
        left = working(event, b"\0\0")
        if len(left) + len(total) >= _MARK_X - 1:
            left = font.render(pictures.signed(event["modifier"]))
        canvas.put(left, 0)
        x = len(left) + 1
    else:
        pictures.dice(canvas, event["faces"], DIE)
    canvas.put(total, x + (_MARK_X - 1 - x - len(total) + bool(event["modifier"])) // 2)
    canvas.put_right(font.sprite(VERDICTS, event["outcome"] == "success"))
    canvas.meaning = sum_meaning(event["character"], event)


def _view(stage: "Stage") -> "Steps":
    def draw(step: int) -> None:
        if not step:
            _draw_setup(stage)
            return
        stage.canvas.line("MOD", " ")
        draw_modifier(stage, stage.plan()["modifier"])
        stage.canvas.meaning = ("modifier", generic.roller(stage))

    def turn(step: int, by: int) -> None:
        if step == WHO:
            turn_character(stage, by, _ANYONES)
        else:
            stage.set_next(nudged(_setup(stage), by))

    return [WHO, _MODIFIER] if generic.has_who(stage) else [_MODIFIER], draw, turn


def _draw_setup(stage: "Stage") -> None:
    table, canvas = stage.table, stage.canvas
    setup, character = _setup(stage), table.active
    canvas.clear()
    offered, modifier = character.aid or table.party.aid, ""
    if is_set_up(setup):
        room = draw_modifier(stage, stage.plan()["modifier"])
        offered, modifier = [], " " + pictures.signed(stage.plan()["modifier"])
    else:
        note = font.render("AID?" if offered else f"{percent(*cubes.ways(0))}%")
        canvas.put_right(note)
        room = 30 - len(note)
    if "bank" in setup:
        name = "BANK"
    elif "npc" in setup:
        name = font.fit(labels.spell(setup["npc"]), room) or "NPC"
    elif len(table.party.characters) > 1:
        name = labels.of_character(table.party, character, room)
    else:
        name = "2D6"
    canvas.put(font.render(name), 0)
    aside = ("banking",) if "bank" in setup else ("aided",) if offered else ""
    generic.explain_ready(stage, ("cubes", modifier, aside), "modifier")
    if "npc" not in setup:
        _draw_aid(canvas, len(character.aid), setup.get("use_aid"), 0)
        _draw_aid(canvas, len(table.party.aid), setup.get("use_shared"), 3 * len(character.aid) + 2)


def _draw_aid(canvas: "Canvas", count: int, used: "int | None", x: int) -> None:
    """A block for each banked aid. One in use lies flat."""
    for place in range(count):
        canvas.put(b"\x80\x80" if used == place + 1 else b"\xc0\xc0", x + 3 * place)


def _setup(stage: "Stage") -> "CubesSetup":
    setup: CubesSetup = narrowed(stage.table.next)
    return setup
