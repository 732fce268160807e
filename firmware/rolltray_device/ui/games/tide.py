"""Tidepool's screens: the roll, its result and its choice, and rests."""

from rolltray_core.games import tide
from rolltray_core.next_roll import is_set_up
from rolltray_core.refusal import Refusal
from rolltray_device.hardware.buttons import BACK, ROLL
from rolltray_device.ui import font, labels, pictures, results, rolling, secrets
from rolltray_device.ui.art import VERDICTS
from rolltray_device.ui.characters import draw_pool
from rolltray_device.ui.games import generic, tide_steps
from rolltray_device.ui.games.generic import draw_keying as draw_keying
from rolltray_device.ui.games.generic import fix_faces as fix_faces
from rolltray_device.ui.games.generic import settings as settings
from rolltray_device.ui.games.tide_steps import chance, planned_count
from rolltray_device.ui.stage import KEY_IN, NO_KEY, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.games.tide import Option, TideEvent
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Entry, Menu, Screen, Stage

_BLINK_MS = 900


def home(stage: "Stage") -> "Asks[int]":
    return generic.set_up(stage, tide_steps.view, roll)


def roll(stage: "Stage", keyed: bool = True) -> "Screen":
    stage.table.active.require_no_choice()
    count = planned_count(stage)
    if not count:
        raise Refusal("empty", "That pool has no ready die.")
    command = {"type": "tide", "count": count}
    event = yield from rolling.throw(stage, command, tide.dice(stage.plan()), keyed)
    yield from results.show(stage, event)


def choose(stage: "Stage") -> "Screen":
    """Each option is shown over the pools as it would leave them."""
    character = stage.table.active
    answers = tide.answers(character)
    index = 0

    def draw(at: int) -> None:
        nonlocal index
        index = at
        _draw_option(stage, tide.option(character, *answers[at]))

    stage.may_roll, stage.at_home, stage.step = False, True, 0
    seen, stage.looked_at = stage.looked_at, 0
    if stage.table.is_choice_private(character):
        if (character.open or [0])[0] != seen and not (yield from secrets.look(stage)):
            return
        stage.after_look = choose(stage)
    while character.open:
        try:
            if (yield from stage.pick(len(answers), draw, index)) < 0:
                return
        except Leave:  # ROLL was pressed
            yield from results.say_why(stage, "choice")
            continue
        choice, pool = answers[index]
        command = {"type": "choose", "of": character.open[0], "choice": choice}
        command["character"] = character.name
        if pool:
            if not (yield from stage.confirm("SURE?")):
                continue
            command["pool"] = pool
        yield from results.carry_out(stage, command)


def menu(stage: "Stage") -> "Menu":
    if not stage.table.active.pools:
        return generic.menu_with(stage, ["NO POOL"], [])
    entries: list[Entry] = [("KEY IN", roll), ("REST", rest), ("SLEEP", sleep)]
    return generic.menu_with(stage, chance(stage), entries)


def actions(event: "TideEvent") -> "list[Entry]":
    def fix_pool(stage: "Stage") -> "Screen":
        character = stage.table.party.named(event["character"])
        picked = yield from stage.pick(
            len(character.pools),
            lambda at: draw_pool(stage, "TO", character, at),
            character.pool_index(event["pool"]),
        )
        if picked >= 0:
            command = {"type": "correct", "of": event["seq"], "pool": character.pool_name(picked)}
            yield from results.carry_out(stage, command)

    return [("FIX POOL", fix_pool)]


def rest(stage: "Stage") -> "Screen":
    character = stage.table.active
    stage.may_roll = False
    spent = [character.size_of(at) - character.ready_in(at) for at in range(len(character.pools))]

    def draw(at: int) -> None:
        if at < len(spent):
            draw_pool(stage, "+", character, at)
        else:
            stage.canvas.line("ALL")

    others = len(stage.table.party.characters) > 1
    index = yield from stage.pick(len(spent) + others, draw, spent.index(max(spent)))
    if index == len(spent):
        yield from results.carry_out(stage, {"type": "rest", "all": True})
    elif index >= 0:
        yield from results.carry_out(stage, {"type": "rest", "pool": character.pool_name(index)})


def sleep(stage: "Stage") -> "Screen":
    table = stage.table
    stage.may_roll = False
    who = 0
    if len(table.party.characters) > 1:
        name = labels.of_character(table.party, table.active, 15)
        who = yield from stage.pick_word(("ALL", "ONLY\t" + name))
    if who >= 0 and (yield from stage.confirm("SLEEP?")):
        yield from results.carry_out(stage, {"type": "sleep", "all": who == 0})


def draw_event(canvas: "Canvas", event: "TideEvent") -> None:
    kind, outcome = event["type"], (event.get("outcome", "").upper(),)
    if kind == "sleep":
        canvas.line("SLEEP")
        canvas.meaning = ("text", canvas.meaning, ".")
    elif "rested" in event:
        canvas.line("REST", "ALL")
    elif kind == "rest":
        canvas.line("RESTED")
        canvas.put_right(pictures.pool(*event["left"]))
        canvas.meaning = ("rested", event["character"], event["pool"])
    elif "sacrificed" in event:
        canvas.line(f"SAC -{event['sacrificed'][1]}", "✓")
        canvas.meaning = ("chosen", event["character"], ("SAC|", event["sacrificed"][0]), outcome)
    elif kind == "choose":
        word = "+1 DIE" if event["choice"] == "restore" else event["choice"].upper()
        canvas.line(word, "✗" if event["outcome"] == "failure" else "✓")
        canvas.put_right(pictures.pool(*event["left"]))
        canvas.meaning = ("chosen", event["character"], (event["choice"].upper(),), outcome)
    else:
        pictures.dice(canvas, event["faces"], tide.DIE)
        verdict = font.sprite(VERDICTS, event["successes"])
        canvas.put(verdict, 20 - (len(verdict) + 1) // 2)
        draw_corner(canvas, event, False)
        canvas.meaning = (
            "tide",
            event["character"],
            event["pool"],
            outcome,
            ("open",) if event["choices"] else "",
            ("lost", event["exhausted"]) if event["exhausted"] else "",
            ("paid", event["cost"]) if event.get("paid") else "",
        )


def draw_corner(canvas: "Canvas", roll: "TideEvent", blink: bool) -> None:
    """Beside a verdict: the dice that it took, in turn with a `?` if a choice is open."""
    lost = roll["exhausted"] + roll.get("paid", 0)
    canvas.columns[26:] = bytes(6)
    if lost and not blink:
        canvas.put_right(font.render(str(-lost)))
        canvas.put_right(pictures.pool(1, 1))
    elif roll["choices"] and (lost or not blink):
        canvas.put_right(font.render("?"), 1)


def cue(event: "TideEvent") -> "str | None":
    return "great" if event.get("outcome") in tide.OUTCOMES[2:] else generic.cue(event)


def stand(stage: "Stage", event: "TideEvent") -> "Asks[int]":
    """An open choice blinks, and the next press leads to it, whichever game is set up."""
    blink = False
    while True:
        key = yield from stage.key(_BLINK_MS if event.get("choices") else 0)
        if key != NO_KEY:
            break
        blink = not blink
        draw_corner(stage.canvas, event, blink)
    table = stage.table
    if event.get("choices") and key != BACK and "tide" in table.party.played():
        stage.set_next({"game": "tide", "character": event["character"]})
        stage.step = tide_steps.COST  # any step but the first is the choice
        return key if key in (ROLL, KEY_IN) else NO_KEY
    is_own = event["type"] == "tide" and "id" not in event and not is_set_up(table.next)
    if is_own and key in (ROLL, KEY_IN):
        stage.set_next({"pool": event["pool"]})
        stage.suggested = table.next
    return key


def take_key(stage: "Stage", key: int) -> None:
    """ROLL spends only the pool that was just rolled, since no other has been seen."""
    table = stage.table
    if key not in (ROLL, KEY_IN) or table.next is stage.suggested or table.active.open:
        stage.unread = key


def _draw_option(stage: "Stage", option: "Option") -> None:
    after = option["after"]
    if "sacrificed" in option:
        draw_pool(stage, "SAC", after, after.pool_index(option["sacrificed"][0]))
    else:
        stage.canvas.line(option["choice"].upper())
        stage.canvas.put_right(pictures.pool(*option["left"]))
    stage.canvas.meaning = ("option", stage.canvas.meaning)
    if "cost" in option:
        stage.canvas.put(pictures.pool_of(after, after.pool_index(option["cost"])), 0)
