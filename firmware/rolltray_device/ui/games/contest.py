"""The screens of a contest: the number of sides, each side's modifier, and each side's result."""

from rolltray_core import limits
from rolltray_core.check import narrowed
from rolltray_core.dice import percent
from rolltray_core.games import contest
from rolltray_core.games.two_d6 import DIE
from rolltray_core.next_roll import is_set_up
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import art, characters, font, games, labels, pictures, results, rolling
from rolltray_device.ui.games import generic
from rolltray_device.ui.games.generic import fix_faces as fix_faces
from rolltray_device.ui.games.generic import settings as settings
from rolltray_device.ui.games.generic import take_key as take_key
from rolltray_device.ui.games.two_d6 import (
    SIDE_LETTERS,
    draw_modifier,
    nudged,
    sum_meaning,
    working,
)
from rolltray_device.ui.games.two_d6 import draw_keying as draw_keying
from rolltray_device.ui.stage import KEY_IN, NO_KEY, STEPS, Leave, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.games.contest import ContestEvent, ContestSetup
    from rolltray_core.games.contest import Entry as SideEntry
    from rolltray_core.types import Json
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.games.generic import Steps
    from rolltray_device.ui.stage import Asks, Entry, Screen, Stage

OUTCOMES = ("full", "compromise", "partial", "failure", "standstill", "risk", "worse")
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
_DEADLOCK_WORDS = ("TIE\tSTILL", "TIE\tRISK")  # as in contest.DEADLOCKS


def home(stage: "Stage") -> "Asks[int]":
    """`stage.step` is 0 for the number of sides, then 1 for side A, and so on."""
    key = yield from generic.set_up(stage, _view, roll)
    if key == BACK and _go_up(stage):
        raise Leave
    return key


def roll(stage: "Stage", keyed: bool = True) -> "Screen":
    _sides(stage)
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
    return contest.TONES[event["sides"][leader(event)]["outcome"]]


def stand(stage: "Stage", event: "ContestEvent") -> "Asks[int]":
    """After the tray's own contest ROLL is a rematch, and OK leads to the same sides' set-up."""
    table = stage.table
    is_own = "id" not in event and event["type"] == "contest"
    key = yield from browse_sides(stage, event, "again" if is_own else "result")
    if is_own and key != BACK and not is_set_up(table.next):
        again = contest.setup_of(table.party, event)
        for side in again["sides"]:  # banked aid is used only when its player says so
            side.pop("use_aid", None)
            side.pop("use_shared", None)
        stage.set_next(dict(again, game="contest"))
        stage.suggested = table.next
        return NO_KEY if key == OK else key
    return key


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


def browse_sides(stage: "Stage", contest: "ContestEvent", hint: str = "text") -> "Asks[int]":
    """Gives the key that ended it. `hint` is the meaning that each side's own is put into."""
    index = leader(contest)
    while True:
        draw_side(stage.canvas, contest, index)
        stage.canvas.meaning = (hint, ("side", stage.canvas.meaning))
        key = yield from stage.key()
        if key in STEPS:
            index = (index + STEPS[key]) % len(contest["sides"])
        elif key in (ROLL, KEY_IN, OK, BACK):
            return key


def draw_side(canvas: "Canvas", contest: "ContestEvent", index: int) -> None:
    sides = contest["sides"]
    shown = sides[index]
    canvas.clear()
    canvas.put(font.render(SIDE_LETTERS[index]), 0, 1)
    if 0 < abs(shown["modifier"]) < 10:  # a larger one only scrolls
        total = font.tall(str(shown["total"]))
        canvas.put(working(shown, b"\0"), 4)
        canvas.put(total, 20 + (7 - len(total)) // 2)
    else:
        pictures.dice(canvas, shown["faces"], DIE, 5)
        total = font.render(str(shown["total"]))[-9:]  # -10 gets a shorter minus
        canvas.put(total, 18 + (9 - len(total)) // 2, 1)
    canvas.put_right(font.sprite(MARKS, OUTCOMES.index(shown["outcome"])))
    canvas.meaning = sum_meaning(shown["name"], shown)


def outcome_word(outcome: str) -> str:
    return outcome.upper()


def leader(event: "ContestEvent") -> int:
    """The side of a contest to show first."""
    totals = [side["total"] for side in event["sides"]]
    return totals.index(max(totals))


def _view(stage: "Stage") -> "Steps":
    sides = _sides(stage)
    stage.step = min(stage.step, len(sides))

    def turn(step: int, by: int) -> None:
        if step:
            _change(stage, step - 1, nudged(sides[step - 1], by))
        else:
            _resize(stage, (len(sides) + by - 2) % (limits.SIDES - 1) + 2)

    return list(range(len(sides) + 1)), lambda step: _draw_setup(stage, sides, step - 1), turn


def _sides(stage: "Stage") -> "list[SideEntry]":
    """Two, if none are set up."""
    if "sides" not in stage.table.next:
        _resize(stage, 2)
        stage.suggested = stage.table.next
    return _setup(stage)["sides"]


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
    canvas.meaning = ("contender", name)


def _setup(stage: "Stage") -> "ContestSetup":
    setup: ContestSetup = narrowed(stage.table.next)
    return setup
