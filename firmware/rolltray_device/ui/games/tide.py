"""Tidepool's screens: a set-up in three steps, the result and its choice, a cost, and rests."""

from rolltray_core import limits
from rolltray_core.check import narrowed
from rolltray_core.dice import percent
from rolltray_core.games import tide
from rolltray_core.next_roll import is_set_up
from rolltray_core.refusal import Refusal
from rolltray_device.hardware.buttons import BACK, HOLD_OK, OK, ROLL
from rolltray_device.ui import font, labels, pictures, results, rolling, secrets
from rolltray_device.ui.art import VERDICTS
from rolltray_device.ui.characters import draw_character, draw_pool, turn_character
from rolltray_device.ui.games import generic
from rolltray_device.ui.games.generic import actions as actions
from rolltray_device.ui.games.generic import draw_keying as draw_keying
from rolltray_device.ui.games.generic import fix_faces as fix_faces
from rolltray_device.ui.stage import NO_KEY, STEPS, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_core.games.tide import Option, TideEvent, TideSetup
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Entry, Menu, Screen, Stage

WHO, POOL, DICE = range(3)  # the steps: who rolls, which pool, how many dice
_BLINK_MS = 900
_COST_MARK = b"\xc0" * 11
_ALTERNATE_MS = 1000
_NAME_WIDTH = 13


def _odds_lines(count: int) -> str:
    ways, out_of = tide.ways(count)
    shares = [("ODDS", out_of - sum(ways[0])), ("✗", sum(ways[0]))]
    shares += [(f"{hits}✓", sum(ways[hits])) for hits in range(1, count + 1)]
    shares += [(f"-{lost}▲", sum([row[lost] for row in ways])) for lost in range(1, count)]
    return "\n".join([f"{word}\t{percent(part, out_of)}%" for word, part in shares])


# By the number of dice. Counting 64 rolls at a press would hold up the display.
_ODDS = [_odds_lines(count) for count in range(limits.TIDE_DICE + 1)]


def home(stage: "Stage") -> "Asks[int]":
    """Gives OK for the menu, or BACK for the last rolls."""
    table = stage.table
    while True:
        character = table.active
        first = WHO if len(table.party.characters) > 1 or not character.pools else POOL
        step = stage.step = max(first, stage.step) if character.pools else WHO
        if step != WHO and character.open:
            yield from choose(stage)
            if first != WHO:
                return BACK
            stage.step = WHO
            continue
        if step == WHO:
            draw_character(stage, character)
        else:
            _draw_roll(stage, character, step)
        paying = step != WHO and "cost" in table.next
        key = yield from secrets.key_on_set_up(stage, _ALTERNATE_MS if paying else 0)
        if paying and key == NO_KEY:
            draw_pool(stage, "PAY", character, character.pool_index(_setup(stage)["cost"]))
            key = yield from stage.key(_ALTERNATE_MS)
        if key in STEPS:
            _turn(stage, character, step, STEPS[key])
        elif key == ROLL and step != WHO:
            yield from roll(stage, False)
        elif key == HOLD_OK or (key == OK and (step == DICE or not character.pools)):
            return OK
        elif key in (OK, ROLL):
            stage.step += 1
        elif key == BACK:
            if step <= POOL:
                was_set = any(field in table.next for field in ("count", "cost", "terms"))
                stage.clear_next()
                if step == first and not was_set:
                    return BACK
            stage.step -= 1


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
        _draw_option(stage, tide.option(character, *answers[at]))

    stage.may_roll = False
    seen, stage.looked_at = stage.looked_at, 0
    covered = stage.table.is_choice_private(character) and (character.open or [0])[0] != seen
    if covered and not (yield from secrets.look(stage)):
        return
    while character.open:
        index = yield from stage.pick(len(answers), draw, index)
        if index < 0:
            return
        choice, pool = answers[index]
        command = {"type": "choose", "of": character.open[0], "choice": choice}
        command["character"] = character.name
        if pool:
            if not (yield from stage.confirm("SURE?")):
                continue
            command["pool"] = pool
        yield from results.carry_out(stage, command)


def chance(stage: "Stage") -> "list[str]":
    return _ODDS[planned_count(stage)].split("\n")


def menu(stage: "Stage") -> "Menu":
    if stage.table.active.pools:
        entries: list[Entry] = [("COST", cost), ("KEY IN", roll), ("REST", rest), ("SLEEP", sleep)]
        made = generic.menu_with(stage, chance(stage), entries)
    else:
        made = generic.menu_with(stage, ["NO POOL"], [])
    made.may_roll = stage.step != WHO  # only once the player has seen which pool it is
    return made


def cost(stage: "Stage") -> "Screen":
    character = stage.table.active
    pools = len(character.pools)
    planned_count(stage)

    def draw(at: int) -> None:
        if at == pools:
            stage.set_next({"cost": None})
            stage.canvas.line("NO COST")
        else:
            stage.set_next({"cost": character.pool_name(at)})
            draw_pool(stage, "PAY", character, at)

    before = _setup(stage).get("cost")
    if (yield from stage.pick(pools + 1, draw, character.pool_index(before) if before else 0)) < 0:
        stage.set_next({"cost": before})
    else:
        stage.step = POOL
        raise Leave


def rest(stage: "Stage") -> "Screen":
    character = stage.table.active
    stage.may_roll = False
    spent = [character.size_of(at) - character.ready_in(at) for at in range(len(character.pools))]

    def draw(at: int) -> None:
        if at < len(spent):
            draw_pool(stage, "FILL", character, at)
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


def settings(stage: "Stage") -> "list[Entry]":
    allowed = stage.table.settings["rests_per_day"]
    return [("RESTS\t" + ("-" if allowed is None else str(allowed)), _rests_per_day)]


def draw_event(canvas: "Canvas", event: "TideEvent") -> None:
    kind = event["type"]
    if kind == "sleep":
        canvas.line("SLEEP")
    elif "rested" in event:
        canvas.line("REST", "ALL")
    elif kind == "rest":
        canvas.line("RESTED")
        canvas.put_right(pictures.pool(*event["left"]))
    elif "sacrificed" in event:
        canvas.line(f"SAC -{event['sacrificed'][1]}", "✓")
    elif kind == "choose":
        word = "+1 DIE" if event["choice"] == "restore" else event["choice"].upper()
        canvas.line(word, "✗" if event["outcome"] == "failure" else "✓")
        canvas.put_right(pictures.pool(*event["left"]))
    else:
        pictures.dice(canvas, event["faces"], tide.DIE)
        verdict = font.sprite(VERDICTS, event["successes"])
        canvas.put(verdict, 20 - (len(verdict) + 1) // 2)
        draw_corner(canvas, event, False)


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
    if event.get("choices") and key != BACK and "tide" in stage.table.party.played():
        stage.set_next({"game": "tide", "character": event["character"]})
    return key


def take_key(stage: "Stage", key: int) -> None:
    """LEFT and RIGHT go on to another player. Any other key only shows the pool or the choice."""
    if key in STEPS and not stage.table.active.open:
        stage.unread = key
    else:
        stage.step = max(stage.step, POOL)


def follow_laptop(stage: "Stage") -> None:
    stage.step = POOL if "pool" in stage.table.next else WHO


def _rests_per_day(stage: "Stage") -> "Screen":
    """No limit, then each number of short rests a day."""
    now = stage.table.settings["rests_per_day"]
    picked = yield from stage.pick(
        limits.RESTS_PER_DAY + 2,
        lambda at: stage.canvas.line(f"{at - 1} A DAY" if at else "NO LIMIT"),
        0 if now is None else now + 1,
    )
    allowed = picked - 1 if picked else None
    if picked >= 0 and allowed != now:
        results.apply(stage, {"type": "set", "name": "rests_per_day", "value": allowed})


def _setup(stage: "Stage") -> "TideSetup":
    setup: TideSetup = narrowed(stage.table.next)
    return setup


def _pool(stage: "Stage", character: "Character") -> int:
    """The pool that is set up. If none is, it becomes their last one, or the first with a die."""
    table = stage.table
    if "pool" not in table.next:
        if not character.pools:
            raise Refusal("empty", "That character has no pool.")
        names = [pool[0] for at, pool in enumerate(character.pools) if character.ready_in(at)]
        last = stage.last_pools.get(character.who)
        untouched = not is_set_up(table.next)
        stage.set_next({"pool": last if last in names else (names + [character.pool_name(0)])[0]})
        stage.suggested = table.next if untouched else None
    if len(stage.last_pools) > 2 * len(table.party.characters):
        stage.last_pools.clear()
    stage.last_pools[character.who] = _setup(stage)["pool"]
    return character.pool_index(_setup(stage)["pool"])


def planned_count(stage: "Stage") -> int:
    _pool(stage, stage.table.active)
    count: int = stage.plan()["count"]
    return count


def _turn(stage: "Stage", character: "Character", step: int, by: int) -> None:
    if step == WHO:
        turn_character(stage, by)
    elif step == POOL:
        index = (_pool(stage, character) + by) % len(character.pools)
        stage.set_next({"pool": character.pool_name(index), "count": None})
    else:
        most = tide.most_dice(character, _pool(stage, character))
        if most:
            stage.set_next({"count": (planned_count(stage) + by - 1) % most + 1})


def _draw_roll(stage: "Stage", character: "Character", step: int) -> None:
    table, canvas = stage.table, stage.canvas
    count = planned_count(stage)
    index = character.pool_index(_setup(stage)["pool"])
    if step == DICE:
        canvas.line(f"{count}D4", chance(stage)[0].split("\t")[1])
        canvas.put_right(pictures.pool_of(character, index, count))
    else:
        alone = len(table.party.characters) == 1
        name = "D4" if alone else labels.of_character(table.party, character, _NAME_WIDTH)
        draw_pool(stage, name, character, index, count)
    if "cost" in table.next:
        canvas.put(_COST_MARK, 0)


def _draw_option(stage: "Stage", option: "Option") -> None:
    after = option["after"]
    if "sacrificed" in option:
        draw_pool(stage, "SAC", after, after.pool_index(option["sacrificed"][0]))
    else:
        stage.canvas.line(option["choice"].upper())
        stage.canvas.put_right(pictures.pool(*option["left"]))
    if "cost" in option:
        stage.canvas.put(pictures.pool_of(after, after.pool_index(option["cost"])), 0)
