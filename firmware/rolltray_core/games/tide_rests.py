"""Tidepool's two ways to get dice back: a short rest, and sleep."""

from rolltray_core import check, limits
from rolltray_core.character import SIZE
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Facts, Row

    class RestCommand(Command, total=False):
        pool: str
        all: bool  # then `pools` may give a pool's name by its character's

    class RestFacts(Facts, total=False):
        pool: str
        restored: int
        left: list[int]  # the pool's ready dice, and its size
        all: bool
        rested: list[Row]  # [character, pool, restored]

    class RestEvent(Event, RestFacts):
        pass

    class SleepCommand(Command, total=False):
        all: bool

    class SleepFacts(Facts, total=False):
        all: bool

    class SleepEvent(Event, SleepFacts):
        pass


def rest(turn: "Turn", command: "RestCommand") -> "RestFacts":
    if check.flag(command.get("all", False), "All"):
        return _rest_all(turn, command)
    if "pools" in command:
        raise Refusal("invalid", "Pools are for a rest by all. Name one pool for one character.")
    character = turn.actor(command)
    pool = character.pool_index(command.get("pool"))
    allowed = turn.party.settings["rests_per_day"]
    if allowed is not None and character.rests >= allowed:
        limit = f"the limit is {allowed} a day"
        raise Refusal("rests", f"{character.name} has no rest left today ({limit}). Sleep instead.")
    character.rests += 1
    return {
        "character": character.name,
        "who": character.who,
        "pool": command["pool"],
        "restored": character.shift(pool, limits.POOL_SIZE),
        "left": [character.size_of(pool)] * 2,
    }


def sleep(turn: "Turn", command: "SleepCommand") -> "SleepFacts":
    event: SleepFacts
    if check.flag(command.get("all", False), "All"):
        if "character" in command:
            raise Refusal("invalid", "Sleep is for one character or for all, not both.")
        sleepers, event = turn.party.characters, {"all": True}
    else:
        sleepers = [turn.actor(command)]
        event = {"character": sleepers[0].name, "who": sleepers[0].who}
    for character in sleepers:
        character.require_no_choice()
        character.ready = "".join([str(pool[SIZE]) for pool in character.pools])
        character.rests = 0
    return event


def _rest_all(turn: "Turn", command: "RestCommand") -> "RestFacts":
    if "character" in command or "pool" in command:
        raise Refusal("invalid", "A rest is for one character or for all, not both.")
    named: object = command.get("pools", {})
    if not isinstance(named, dict):
        raise Refusal("invalid", "The pools must be an object that gives each character's pool.")
    chosen = {name: turn.party.named(name).pool_index(named[name]) for name in sorted(named)}
    allowed = turn.party.settings["rests_per_day"]
    worn = [each for each in turn.party.characters if any(_worn(each))]
    rested: list[Row] = []
    for character in worn:
        if allowed is None or character.rests < allowed:
            character.require_no_choice()
            lost = _worn(character)
            pool = chosen.get(character.name, lost.index(max(lost)))
            character.rests += 1
            restored = character.shift(pool, limits.POOL_SIZE)
            rested.append([character.name, character.pool_name(pool), restored])
    if not worn:
        raise Refusal("same", "Every pool is full, so nobody needs a rest.")
    if not rested:
        limit = f"the limit is {allowed} a day"
        raise Refusal("rests", f"Nobody who is worn has a rest left ({limit}). Sleep instead.")
    return {"all": True, "rested": rested}


def _worn(character: "Character") -> "list[int]":
    """The exhausted dice in each pool."""
    return [pool[SIZE] - character.ready_in(index) for index, pool in enumerate(character.pools)]
