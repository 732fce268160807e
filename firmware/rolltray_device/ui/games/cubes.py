"""The screens of 2 Clacky Cubes: a modifier, a difficulty, both kinds of aid, and the result."""

from rolltray_core import limits
from rolltray_core.check import narrowed
from rolltray_core.dice import percent
from rolltray_core.games import cubes
from rolltray_core.games.two_d6 import DIE, DIFFICULTIES, RESOLUTIONS, difficulty_modifier
from rolltray_core.next_roll import is_set_up
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import font, labels, pictures, results
from rolltray_device.ui.art import VERDICTS
from rolltray_device.ui.characters import aid_words, pick_character
from rolltray_device.ui.games.generic import actions as actions
from rolltray_device.ui.games.generic import cue as cue
from rolltray_device.ui.games.generic import follow_laptop as follow_laptop
from rolltray_device.ui.games.generic import menu_with, roll
from rolltray_device.ui.games.generic import stand as stand
from rolltray_device.ui.games.generic import take_key as take_key
from rolltray_device.ui.games.two_d6 import draw_keying as draw_keying
from rolltray_device.ui.games.two_d6 import draw_modifier, nudged
from rolltray_device.ui.stage import NO_KEY, STEPS, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.games.cubes import CubesEvent, CubesSetup
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Entry, Menu, Screen, Stage

_LEVELS = ("SIMPLE", "EASY", "RISKY", "HARD", "EXTRM")  # as in DIFFICULTIES
_STRENGTHS = range(1, limits.STRENGTH + 1)


def home(stage: "Stage") -> "Asks[int]":
    """Gives OK for the menu, or BACK for the last rolls."""
    table = stage.table
    while True:
        if stage.unread == NO_KEY:  # or it would never be seen
            _draw_setup(stage)
        key = yield from stage.key()
        if key in STEPS:
            stage.set_next(nudged(_setup(stage), STEPS[key]))
        elif key == ROLL:
            yield from roll(stage, False)
        elif key == BACK and is_set_up(table.next):
            stage.clear_next()
        elif key in (OK, BACK):
            return key


def chance(stage: "Stage") -> "list[str]":
    ways, out_of = cubes.ways(stage.plan()["modifier"])
    return [f"ODDS\t{percent(ways, out_of)}%", f"{ways} OF {out_of}"]


def menu(stage: "Stage") -> "Menu":
    """It opens on the odds, unless a choice is open or banked aid is on offer."""
    table = stage.table
    entries: list[Entry] = [("USE AID", use_aid)] if table.active.aid else []
    entries += [("LEVEL", difficulty), ("CONTEST", start_contest), ("KEY IN", roll)]
    entries += [("ALLY", ally), ("BANK", bank)]
    if len(table.party.characters) > 1:
        entries.append(("WHO", who))
    made = menu_with(stage, chance(stage), entries)
    made.urgent = (made.urgent or bool(table.active.aid)) and "use_aid" not in table.next
    return made


def settings(stage: "Stage") -> "list[Entry]":
    return [results.rule_switch(stage, "resolution", RESOLUTIONS, ("BASIC\t✗", "BASIC\t✓"))]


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


def bank(stage: "Stage") -> "Screen":
    """This roll is to help someone later."""
    party = stage.table.party
    everyone = party.characters
    stage.may_roll = False
    after = (everyone.index(stage.table.active) + 1) % len(everyone)
    who = yield from pick_character(stage, "FOR", after)
    if who >= 0:
        kinds = [(strength, lasting) for lasting in (False, True) for strength in _STRENGTHS]
        words = [f"{'TOOL' if lasting else 'AID'}\t+{strength}" for strength, lasting in kinds]
        name, stage.may_roll = everyone[who].name, True
        yield from stage.adjust(
            words,
            0,
            lambda at: {"bank": {"for": name, "strength": kinds[at][0], "lasting": kinds[at][1]}},
        )


def who(stage: "Stage") -> "Screen":
    everyone = stage.table.party.characters
    stage.may_roll = False
    picked = yield from pick_character(stage, "WHO", everyone.index(stage.table.active))
    if picked >= 0:
        stage.set_next({"character": everyone[picked].name})
        raise Leave


def start_contest(stage: "Stage") -> "Screen":
    stage.set_next({"game": "contest"})
    stage.step = 0
    yield from ()
    raise Leave


def draw_event(canvas: "Canvas", event: "CubesEvent") -> None:
    pictures.dice(canvas, event["faces"], DIE)
    total = font.tall(str(event["total"]))
    canvas.put(total, 14 + (11 - len(total)) // 2)
    canvas.put_right(font.sprite(VERDICTS, event["outcome"] == "success"))


def _draw_setup(stage: "Stage") -> None:
    table, canvas = stage.table, stage.canvas
    setup, character = _setup(stage), table.active
    canvas.clear()
    if is_set_up(setup):
        room = draw_modifier(stage, stage.plan()["modifier"])
    else:
        note = font.render("AID?" if character.aid else f"{percent(*cubes.ways(0))}%")
        canvas.put_right(note)
        room = 30 - len(note)
    if "bank" in setup:
        name = "BANK"
    elif len(table.party.characters) > 1:
        name = labels.of_character(table.party, character, room)
    else:
        name = "2D6"
    canvas.put(font.render(name), 0)
    for place in range(len(character.aid)):  # a block for each banked aid; one in use lies flat
        canvas.put(b"\x80\x80" if setup.get("use_aid") == place + 1 else b"\xc0\xc0", 3 * place)


def _setup(stage: "Stage") -> "CubesSetup":
    setup: CubesSetup = narrowed(stage.table.next)
    return setup
