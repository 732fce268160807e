"""Tidepool's two ways to get dice back: a short rest, and sleep."""

from rolltray_core import check, limits
from rolltray_core.character import SIZE
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Facts

    class RestCommand(Command, total=False):
        pool: str

    class RestFacts(Facts, total=False):
        pool: str
        restored: int
        left: list[int]  # the pool's ready dice, and its size

    class RestEvent(Event, RestFacts):
        pass

    class SleepCommand(Command, total=False):
        all: bool

    class SleepFacts(Facts, total=False):
        all: bool

    class SleepEvent(Event, SleepFacts):
        pass


def rest(turn: "Turn", command: "RestCommand") -> "RestFacts":
    character = turn.actor(command)
    pool = character.pool_index(command.get("pool"))
    allowed = turn.party.settings["rests_per_day"]
    if allowed is not None and character.rests >= allowed:
        limit = f"rests_per_day is {allowed}"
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
