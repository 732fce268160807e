"""Tidepool Resolution: one to three d4s from a pool that wears out.

The steps run in a fixed order: matching dice exhaust, the player chooses, the cost is paid.
"""

from rolltray_core import check, limits
from rolltray_core.character import NAME, Character
from rolltray_core.dice import Need, rolled_by_one
from rolltray_core.dice import with_faces as with_faces
from rolltray_core.games import tide_rests
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from rolltray_core.dice import Rolled
    from rolltray_core.games.tide_rests import RestCommand as RestCommand
    from rolltray_core.games.tide_rests import RestEvent as RestEvent
    from rolltray_core.games.tide_rests import SleepCommand as SleepCommand
    from rolltray_core.games.tide_rests import SleepEvent as SleepEvent
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Facts, Odds, Plan, Row, Setup

    class Stakes(TypedDict, total=False):
        pool: str
        cost: str  # the pool that pays
        terms: bool

    class TideSetup(Setup, Stakes, total=False):
        count: int

    class TideCommand(Command, Stakes, total=False):
        count: int

    class TidePlan(Plan, Stakes, total=False):
        count: int  # the dice that the roll would take
        least: int  # the fewest that real dice may be

    class TideFacts(Facts, Stakes, total=False):
        successes: int
        exhausted: int
        choices: list[str]  # those that are open
        choice: str
        sacrificed: Row  # a pool, and the dice that it lost
        paid: int
        left: list[int]  # the rolled pool's ready dice, and its size

    class TideEvent(Event, TideFacts):
        pass

    class ChooseCommand(Command, total=False):
        choice: str
        pool: str

    class ChooseEvent(Event, TideFacts):
        pass

    class Option(TideFacts):
        after: Character

    class TideOdds(Odds):
        count: int
        exhausts: list[int]  # the ways to exhaust 0, 1 and 2 dice


DIE = 4
OUTCOMES = ("failure", "success", "effortless", "exceptional")  # by the number of successes
CHOICES = (("accept", "sacrifice"), (), ("waive", "restore"), ("bonus", "both"))
WAIVING = ("waive", "bonus", "both")
RESTORING = ("restore", "both")
FIELDS = PERSONAL = ("pool", "count", "cost", "terms")
SETTINGS = (("rests_per_day", limits.RESTS_PER_DAY),)
TONES = {"failure": "bad", "success": "good", "effortless": "good", "exceptional": "good"}


def is_success(face: int) -> bool:
    return face >= 3


def successes(faces: "list[int]") -> int:
    return len([face for face in faces if is_success(face)])


def exhausted(faces: "list[int]") -> int:
    """One die for a pair, two for a triple."""
    return len(faces) - len(set(faces))


def most_dice(character: Character, pool: int) -> int:
    return min(character.ready_in(pool), limits.TIDE_DICE)


def check_count(count: object) -> int:
    return check.whole(count, "The number of d4s in a roll", 1, limits.TIDE_DICE)


def plan(turn: "Turn", setup: "TideSetup") -> "TidePlan":
    """The set-up, with `count` once there is a pool: the dice that a roll would take, or 0."""
    character = turn.character(setup)
    planned: TidePlan = check.narrowed(setup.copy())
    check.flag(setup.get("terms", False), "Terms")
    if "cost" in setup:
        character.pool_index(setup["cost"])
    if "count" in setup:
        check_count(setup["count"])
    if "pool" in setup:
        most = most_dice(character, character.pool_index(setup["pool"]))
        planned["count"] = min(most, setup.get("count", most))
    if "count" in setup:
        planned["least"] = planned["count"]
    return planned


def prepare(turn: "Turn", command: "TideCommand", rolling: bool) -> "TidePlan":
    """The pool may be missing until the roll is made, since the colour of real dice can tell it."""
    character = turn.actor(command)
    planned: TidePlan = {"character": character.name, "who": character.who}
    if "pool" in command:
        planned["pool"] = character.pool_name(character.pool_index(command["pool"]))
    elif rolling:
        raise Refusal("invalid", "Name the pool to roll.")
    if "cost" in command:
        planned["cost"] = character.pool_name(character.pool_index(command["cost"]))
    if check.flag(command.get("terms", False), "Terms"):
        planned["terms"] = True
    if "pool" in command:
        planned["count"] = _count(character, command)
    if "count" in command:
        planned["count"] = planned["least"] = check_count(command["count"])
    return planned


def replan(turn: "Turn", roll: "TideFacts", faces: "list[int]") -> "TidePlan":
    """A correction may have more or fewer dice than the roll had."""
    command: TideCommand = {"type": "tide", "pool": roll["pool"], "faces": faces}
    roll["count"] = _count(turn.party.named(roll["character"]), command)
    planned: TidePlan = check.narrowed(roll)
    return planned


def overridden(setup: "TideSetup", command: "TideCommand") -> "tuple[str, ...]":
    """The set-up's count is for its own pool, and real dice count themselves."""
    other_pool = command.get("pool", setup.get("pool")) != setup.get("pool")
    return ("count",) if "faces" in command or other_pool else ()


def fits(setup: "TideSetup", plan: "TidePlan") -> bool:
    return setup.get("count", 0) <= plan.get("count", 0)


def dice(plan: "TidePlan") -> "list[Need]":
    count = plan.get("count", limits.TIDE_DICE)
    return [Need(plan["character"], DIE, count, plan.get("least", min(1, count)))]


def resolve(turn: "Turn", plan: "TidePlan", faces: "list[int]") -> "TideFacts":
    character = turn.party.named(plan["character"])
    event: TideFacts = {"character": character.name, "who": character.who, "pool": plan["pool"]}
    if "cost" in plan:
        event["cost"] = plan["cost"]
    if "terms" in plan:
        event["terms"] = True
    event["source"] = plan["source"]
    pool, hits = character.pool_index(event["pool"]), successes(faces)
    event["faces"], event["successes"], event["outcome"] = faces, hits, OUTCOMES[hits]
    event["exhausted"] = character.shift(pool, -exhausted(faces))
    cost = character.pool_index(event["cost"]) if "cost" in event else None
    if hits == 0 and not character.ready.strip("0"):
        event["choice"] = "accept"
    elif hits == 2 and character.ready_in(pool) == character.size_of(pool):
        event["choice"] = "waive"
    event["choices"] = [] if "choice" in event else list(CHOICES[hits])
    if event["choices"]:
        character.open = [turn.seq, hits, pool, cost, "terms" in event]
    else:
        _pay(character, cost, event)
    event["left"] = [character.ready_in(pool), character.size_of(pool)]
    return event


def thrown(event: "TideEvent") -> "list[Rolled]":
    return rolled_by_one(event, DIE)


def relies_on(event: "Event") -> "list[int]":
    return [event["who"]] if "pool" in event else []


def ways(count: int) -> "tuple[list[list[int]], int]":
    """Ways indexed by successes, then by dice exhausted; and all the ways."""
    found = [[0, 0, 0] for _ in range(count + 1)]
    everything = 1 << 2 * count
    for roll in range(everything):
        faces = [(roll >> 2 * die & 3) + 1 for die in range(count)]
        found[successes(faces)][exhausted(faces)] += 1
    return found, everything


def odds(plan: "TidePlan") -> "TideOdds":
    count = plan.get("count", limits.TIDE_DICE)
    found, out_of = ways(count)
    return {
        "game": "tide",
        "count": count,
        "out_of": out_of,
        "outcomes": {outcome: sum(row) for outcome, row in zip(OUTCOMES, found)},
        "exhausts": [sum(column) for column in zip(*found)],
    }


def choose(turn: "Turn", command: "ChooseCommand") -> "TideFacts":
    seq = check.seq(command.get("of"))
    for character in turn.party.characters:
        if character.open and character.open[0] == seq:
            event = _choose(character, character.open, command.get("choice"), command.get("pool"))
            event["character"], event["who"], event["of"] = character.name, character.who, seq
            return event
    raise Refusal("stale", f"#{seq} has no open choice: it was made, undone or corrected.")


def answers(character: Character) -> "list[tuple[str, str | None]]":
    """Each legal answer to the character's open choice, with the pool if it is a sacrifice.

    The preselected one is first. A sacrifice is listed once for each pool that has a die.
    """
    if not character.open:
        return []
    _, hits, _, cost, terms = character.open
    found: list[tuple[str, str | None]] = [
        (each, None) for each in CHOICES[hits] if each != "sacrifice"
    ]
    if hits == 0:
        for pool, ready in zip(character.pools, character.ready):
            if ready != "0":
                found.append(("sacrifice", pool[NAME]))
    elif hits == 2 and cost is None and not terms:
        found.reverse()
    return found


def option(character: Character, choice: str, pool: "str | None") -> "Option":
    """An answer's `choose` event, and `after`: the character as it would leave them."""
    assert character.open
    after = Character(character.who, character.record())
    event: Option = check.narrowed(_choose(after, character.open, choice, pool))
    event["after"] = after
    return event


def options(character: Character) -> "list[Option]":
    return [option(character, choice, pool) for choice, pool in answers(character)]


def _count(character: Character, command: "TideCommand") -> int:
    pool = character.pool_index(command["pool"])
    ready, name = character.ready_in(pool), character.pool_name(pool)
    if not ready:
        raise Refusal("empty", f"{character.name}'s {name} is empty: rest, or roll another pool.")
    usual = most_dice(character, pool)
    if "faces" in command:
        usual = len(check.row(command["faces"], "The faces"))
    count = check_count(command.get("count", usual))
    if count > ready:
        raise Refusal(
            "not_ready", f"{character.name}'s {name} has {ready} ready, so it cannot roll {count}."
        )
    return count


def _choose(character: Character, opened: "Row", choice: object, offered: object) -> "TideFacts":
    _, hits, pool, cost, _ = opened
    event: TideFacts = {
        "choice": check.one_of(choice, f"{character.name}'s choice", CHOICES[hits]),
        "outcome": OUTCOMES[hits],
        "pool": character.pool_name(pool),
    }
    if (choice == "sacrifice") != (offered is not None):
        raise Refusal("invalid", "Name a pool after sacrifice, and after no other choice.")
    if choice == "sacrifice":
        lost = character.shift(character.pool_index(offered), -limits.POOL_SIZE)
        if not lost:
            raise Refusal("empty", f"{offered} has no ready die to sacrifice: pick another pool.")
        event["sacrificed"], event["outcome"] = [offered, lost], "success"
    elif choice in RESTORING:
        character.shift(pool, 1)
    _pay(character, cost, event)
    character.open = None
    event["left"] = [character.ready_in(pool), character.size_of(pool)]
    return event


def _pay(character: Character, cost: "int | None", event: "TideFacts") -> None:
    if cost is not None:
        event["cost"] = character.pool_name(cost)
        if event.get("choice") not in WAIVING:
            event["paid"] = character.shift(cost, -1)


COMMANDS = {
    "choose": (choose, ("of", "choice", "pool")),
    "rest": (tide_rests.rest, ("character", "pool")),
    "sleep": (tide_rests.sleep, ("character", "all")),
}
