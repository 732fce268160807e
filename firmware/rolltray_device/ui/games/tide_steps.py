"""The steps that set up a Tidepool roll: who rolls, which pool, a cost, and how many dice."""

from rolltray_core import limits
from rolltray_core.check import narrowed
from rolltray_core.dice import percent
from rolltray_core.games import tide
from rolltray_core.next_roll import is_set_up
from rolltray_core.refusal import Refusal
from rolltray_device.ui import font, labels, pictures, results
from rolltray_device.ui.characters import draw_character, draw_pool, pool_parts, turn_character
from rolltray_device.ui.games import generic
from rolltray_device.ui.games.generic import WHO
from rolltray_device.ui.stage import Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_core.games.tide import TideSetup
    from rolltray_device.ui.games.generic import Steps
    from rolltray_device.ui.stage import Stage

POOL, COST, DICE = range(1, 4)  # the steps after WHO
_COST_MARK = b"\xc0" * 11
_NAME_WIDTH = 13


def _odds_lines(count: int) -> str:
    ways, out_of = tide.ways(count)
    shares = [("ODDS", out_of - sum(ways[0])), ("✗", sum(ways[0]))]
    shares += [(f"{hits}✓", sum(ways[hits])) for hits in range(1, count + 1)]
    shares += [(f"-{lost}▲", sum([row[lost] for row in ways])) for lost in range(1, count)]
    return "\n".join([f"{word}\t{percent(part, out_of)}%" for word, part in shares])


# By the number of dice. Counting 64 rolls at a press would hold up the display.
_ODDS = [_odds_lines(count) for count in range(limits.TIDE_DICE + 1)]


def view(stage: "Stage") -> "Steps":
    """In a party, a pool is only shown until it is asked for, so that a camera may tell it."""
    character = stage.table.active
    steps = [WHO, POOL, COST, DICE] if character.pools else [WHO]
    if character.open:
        if stage.step:
            raise Leave(results.choose(stage))
        steps = [WHO, POOL]
    elif character.pools and not generic.has_who(stage):
        del steps[0]
        _pool(stage, character)
    return (
        steps,
        lambda step: _draw_step(stage, character, step),
        lambda step, by: _turn(stage, character, step, by),
    )


def chance(stage: "Stage") -> "list[str]":
    return _ODDS[planned_count(stage)].split("\n")


def planned_count(stage: "Stage") -> int:
    _pool(stage, stage.table.active)
    count: int = stage.plan()["count"]
    return count


def _setup(stage: "Stage") -> "TideSetup":
    setup: TideSetup = narrowed(stage.table.next)
    return setup


def _usual_pool(stage: "Stage", character: "Character") -> str:
    """Their last one, or the first with a die."""
    names = [pool[0] for at, pool in enumerate(character.pools) if character.ready_in(at)]
    last = stage.last_pools.get(character.who, "")
    return last if last in names else (names + [character.pool_name(0)])[0]


def _pool(stage: "Stage", character: "Character") -> int:
    """The pool that is set up. If none is, it becomes their usual one."""
    table = stage.table
    if "pool" not in table.next:
        if not character.pools:
            raise Refusal("empty", "That character has no pool.")
        untouched = not is_set_up(table.next)
        stage.set_next({"pool": _usual_pool(stage, character)})
        stage.suggested = table.next if untouched else None
    if len(stage.last_pools) > 2 * len(table.party.characters):
        stage.last_pools.clear()
    stage.last_pools[character.who] = _setup(stage)["pool"]
    return character.pool_index(_setup(stage)["pool"])


def _turn(stage: "Stage", character: "Character", step: int, by: int) -> None:
    if step == WHO:
        turn_character(stage, by)
    elif step == POOL:
        index = (_pool(stage, character) + by) % len(character.pools)
        stage.set_next({"pool": character.pool_name(index), "count": None})
    elif step == COST:
        # The rolled pool is the least likely to pay, so it is the farthest from none.
        names, at = [pool[0] for pool in character.pools], _pool(stage, character)
        costs = [None] + names[at + 1 :] + names[:at]
        costs.insert((len(costs) + 1) // 2, names[at])
        stage.set_next({"cost": costs[(costs.index(_setup(stage).get("cost")) + by) % len(costs)]})
    else:
        most = tide.most_dice(character, _pool(stage, character))
        if most:
            stage.set_next({"count": (planned_count(stage) + by - 1) % most + 1})


def _draw_step(stage: "Stage", character: "Character", step: int) -> None:
    table, canvas = stage.table, stage.canvas
    if character.open or not character.pools:
        draw_character(stage, character)
        canvas.meaning = ("waiting" if character.open else "no pool", character.name)
        return
    if step or "pool" in table.next:
        index, count = _pool(stage, character), planned_count(stage)
    else:
        index = character.pool_index(_usual_pool(stage, character))
        count = min(tide.most_dice(character, index), _setup(stage).get("count", tide.DIE))
    cost = _setup(stage).get("cost")
    if step == COST:
        canvas.line("NO COST")
        if cost:
            draw_pool(stage, "PAY", character, character.pool_index(cost))
        return
    if step == DICE:
        odds = chance(stage)[0].split("\t")[1]
        canvas.line(f"{count}D4", odds)
        canvas.meaning = ("count", count, odds)
    elif step == POOL:
        piles = pictures.piles(character, 1)
        canvas.clear()
        canvas.put(piles, 0)
        canvas.put_right(font.render(labels.of_pool(character, index, 31 - len(piles))))
        canvas.meaning = ("pooling", ("pool", character.name) + pool_parts(character, index))
    else:
        alone = not generic.has_who(stage)
        name = "D4" if alone else labels.of_character(table.party, character, _NAME_WIDTH)
        canvas.line(name, labels.of_pool(character, index, 30 - len(font.render(name))))
        whole = ("tidepool", character.pool_name(index), count, ("costing", cost) if cost else "")
        generic.explain_ready(stage, whole, "pool")
    canvas.put_right(pictures.pool_of(character, index, count))
    if cost and step != POOL:
        canvas.put(_COST_MARK, 0)
