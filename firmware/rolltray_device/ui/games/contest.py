"""The screens of a contest: the number of sides, each side's modifier, and each side's result."""

from rolltray_core import limits
from rolltray_core.check import narrowed
from rolltray_core.dice import percent
from rolltray_core.games import contest
from rolltray_core.games.two_d6 import DIE
from rolltray_device.hardware.buttons import BACK, HOLD_OK, OK, ROLL
from rolltray_device.ui import (
    art,
    characters,
    font,
    games,
    labels,
    pictures,
    results,
    rolling,
    secrets,
)
from rolltray_device.ui.games.generic import fix_faces as fix_faces
from rolltray_device.ui.games.generic import follow_laptop as follow_laptop
from rolltray_device.ui.games.two_d6 import SIDE_LETTERS, draw_modifier, nudged, resolution_switch
from rolltray_device.ui.games.two_d6 import draw_keying as draw_keying
from rolltray_device.ui.stage import NO_KEY, STEPS, Leave, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.games.contest import ContestEvent, ContestSetup
    from rolltray_core.games.contest import Entry as SideEntry
    from rolltray_core.types import Json
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Entry, Screen, Stage

OUTCOMES = ("full", "compromise", "partial", "failure", "standstill", "risk", "worse")
_WORDS = ("WINS", "MOST", "PART", "FAILS", "STILL", "RISK", "WORSE")
MARKS = art.pack("""
..... ....# ..... ..... ..... ..#.. .#.#.
....# ....# ..... #...# ..... ..#.. .#.#.
....# #..#. .#... .#.#. ##### ..#.. .#.#.
#..#. .##.. #.#.# ..#.. ..... ..#.. .#.#.
.##.. .#... ...#. .#.#. ##### ..#.. .#.#.
.#... ..... ..... #...# ..... ..... .....
..... ##### ..... ..... ..... ..#.. .#.#.
..... ##### ..... ..... ..... ..... .....
""")
_CUES = {"compromise": "mixed", "standstill": "even"}  # where the light says more than the tone
_DEADLOCK_WORDS = ("TIE\tSTILL", "TIE\tRISK")  # as in contest.DEADLOCKS


def home(stage: "Stage") -> "Asks[int]":
    """`stage.step` is 0 for the number of sides, then 1 for side A, and so on."""
    while True:
        if "sides" not in stage.table.next:
            _resize(stage, 2)
            stage.suggested = stage.table.next
        sides = _setup(stage)["sides"]
        step = stage.step = min(stage.step, len(sides))
        _draw_setup(stage, sides, step - 1)
        key = yield from secrets.key_on_set_up(stage)
        if key in STEPS and step:
            _change(stage, step - 1, nudged(sides[step - 1], STEPS[key]))
        elif key in STEPS:
            _resize(stage, (len(sides) + STEPS[key] - 2) % (limits.SIDES - 1) + 2)
        elif key == ROLL:
            yield from roll(stage, False)
        elif key == HOLD_OK or (key == OK and step == len(sides)):
            return OK
        elif key == BACK and not step:
            if _go_up(stage):
                raise Leave
            if stage.table.next is stage.suggested:
                return BACK
            stage.clear_next()
        elif key in (OK, BACK):
            stage.step += 1 if key == OK else -1


def roll(stage: "Stage", keyed: bool = True) -> "Screen":
    event = yield from rolling.throw(stage, {"type": "contest"}, contest.dice(stage.plan()), keyed)
    _go_up(stage)
    yield from results.show(stage, event)


def chance(stage: "Stage") -> "list[str]":
    """Each outcome of the side that was set last."""
    plan, side = stage.plan(), max(0, stage.step - 1)
    modifiers = [each["modifier"] for each in plan["sides"]]
    ways, out_of = contest.ways(modifiers, side, plan["deadlock"])
    lines = [
        f"{outcome_word(outcome)}\t{percent(ways[outcome], out_of)}%"
        for outcome in OUTCOMES
        if outcome in ways
    ]
    return [f"ODDS\t{SIDE_LETTERS[side]}"] + lines


def menu(stage: "Stage") -> Menu:
    return Menu(chance(stage), [("WHO", cast), ("TIE", deadlock), ("KEY IN", roll)])


def settings(stage: "Stage") -> "list[Entry]":
    own = [results.rule_switch(stage, "deadlock", contest.DEADLOCKS, _DEADLOCK_WORDS)]
    return own if "cubes" in stage.table.party.played() else [resolution_switch(stage)] + own


def cast(stage: "Stage") -> "Screen":
    """Make the side that was set last one of the party, who may then use banked aid."""
    stage.may_roll = False
    party, side = stage.table.party, max(0, stage.step - 1)
    who = yield from characters.pick_character(stage, SIDE_LETTERS[side] + "=", 0)
    if who < 0:
        return
    character = party.characters[who]
    _change(stage, side, {"name": character.name, "use_aid": None, "traits": None})
    if character.aid:
        place = yield from stage.pick_word(["NO AID"] + characters.aid_words(character))
        if place > 0:
            _change(stage, side, {"use_aid": place})
    raise Leave


def deadlock(stage: "Stage") -> "Screen":
    now = contest.DEADLOCKS.index(stage.plan()["deadlock"])
    yield from stage.adjust(_DEADLOCK_WORDS, now, lambda at: {"deadlock": contest.DEADLOCKS[at]})


def draw_event(canvas: "Canvas", event: "ContestEvent") -> None:
    draw_side(canvas, event, leader(event))


def cue(event: "ContestEvent") -> str:
    outcome = event["sides"][leader(event)]["outcome"]
    return _CUES.get(outcome, contest.TONES[outcome])


def stand(stage: "Stage", event: "ContestEvent") -> "Asks[int]":
    """After the tray's own contest ROLL may be meant as that contest again, so it does nothing."""
    key = yield from browse_sides(stage, event)
    return key if "id" in event else NO_KEY


def actions(event: "ContestEvent") -> "list[Entry]":
    def browse(stage: "Stage") -> "Screen":
        yield from browse_sides(stage, event)

    def judge_again(stage: "Stage") -> "Screen":
        now = contest.DEADLOCKS.index(event["deadlock"])
        picked = yield from stage.pick_word(_DEADLOCK_WORDS, now)
        if picked == 1 - now:
            command = {"type": "correct", "of": event["seq"], "deadlock": contest.DEADLOCKS[picked]}
            yield from results.carry_out(stage, command)

    return [("SIDES", browse), ("TIE", judge_again)]


def take_key(stage: "Stage", key: int) -> None:
    if key != ROLL:
        stage.unread = key


def browse_sides(stage: "Stage", contest: "ContestEvent") -> "Asks[int]":
    """Gives the key that ended it."""
    sides, index, in_words = contest["sides"], leader(contest), False
    while True:
        if in_words:
            side = sides[index]
            name = labels.spell(side["name"]) if "who" in side else ""
            stage.canvas.line(name or SIDE_LETTERS[index], outcome_word(side["outcome"]))
            stage.canvas.place(index, len(sides))
        else:
            draw_side(stage.canvas, contest, index)
        key = yield from stage.key()
        if key in STEPS:
            index = (index + STEPS[key]) % len(sides)
        elif key == OK:
            in_words = not in_words
        elif key in (ROLL, BACK):
            return key


def draw_side(canvas: "Canvas", contest: "ContestEvent", index: int) -> None:
    sides = contest["sides"]
    shown = sides[index]
    canvas.clear()
    canvas.put(font.render(SIDE_LETTERS[index]), 0, 1)
    pictures.dice(canvas, shown["faces"], DIE, 5)
    total = font.render(str(shown["total"]))[-9:]  # -10 gets a shorter minus
    canvas.put(total, 18 + (9 - len(total)) // 2, 1)
    canvas.put_right(font.sprite(MARKS, OUTCOMES.index(shown["outcome"])))


def outcome_word(outcome: str) -> str:
    return _WORDS[OUTCOMES.index(outcome)]


def leader(event: "ContestEvent") -> int:
    """The side of a contest to show first."""
    totals = [side["total"] for side in event["sides"]]
    return totals.index(max(totals))


def _go_up(stage: "Stage") -> bool:
    """Go back to the game whose menu led here, and say whether there is one."""
    above = games.above("contest", stage.table.party)
    stage.set_next({"game": above})
    return above != "contest"


def _resize(stage: "Stage", count: int) -> None:
    sides = _setup(stage).get("sides", [])[:count]
    taken = [side["name"] for side in sides]
    names = ["Side " + letter for letter in SIDE_LETTERS]
    for name in names[len(sides) :] + names[: len(sides)]:
        if len(sides) < count and name not in taken:
            sides.append({"name": name})
    stage.set_next({"sides": sides})


def _change(stage: "Stage", index: int, fields: "Json") -> None:
    sides: list[Any] = list(_setup(stage)["sides"])
    side = dict(sides[index])
    side.update(fields)
    sides[index] = {key: value for key, value in side.items() if value is not None}
    stage.set_next({"sides": sides})


def _draw_setup(stage: "Stage", sides: "list[SideEntry]", index: int) -> None:
    canvas = stage.canvas
    if index < 0:
        canvas.line("SIDES", str(len(sides)))
        return
    canvas.clear()
    room = draw_modifier(stage, stage.plan()["sides"][index]["modifier"])
    name, letter = sides[index]["name"], SIDE_LETTERS[index]
    text = "SIDE " + letter if name.startswith("Side ") else f"{letter}={labels.spell(name)}"
    canvas.put(font.render(font.fit(text, room)), 0)
    canvas.put(b"\x80\0" * len(sides), 0)
    canvas.put(b"\x40", 2 * index)


def _setup(stage: "Stage") -> "ContestSetup":
    setup: ContestSetup = narrowed(stage.table.next)
    return setup
