"""A 2 Clacky Cubes contest: two to eight sides roll against each other.

A side is a contender. It has a name, which may be a character's, and modifiers of its own.
"""

from rolltray_core import check, limits
from rolltray_core.aid import spend_aid
from rolltray_core.dice import Need, Rolled, checked, source
from rolltray_core.games import two_d6
from rolltray_core.games.two_d6 import COUNT, DIE, TARGET, ways_below, ways_to_total
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from rolltray_core.games.two_d6 import Modifiers, Sum
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Facts, Odds, Setup

    class Entry(Modifiers, total=False):
        """A side, as a command or a set-up gives it."""

        name: str
        faces: list[int]

    class Side(Sum, total=False):
        """A side, as a plan or an event has it."""

        name: str
        who: int
        faces: list[int]
        source: str  # on a side that was rolled while others were given
        outcome: str

    class ContestSetup(Setup, total=False):
        sides: list[Entry]
        deadlock: str

    class ContestCommand(Command, total=False):
        sides: list[Entry]
        deadlock: str

    class ContestPlan(Facts, total=False):
        sides: list[Side]
        deadlock: str

    class ContestEvent(Event, ContestPlan):
        pass

    class SideOdds(TypedDict):
        name: str
        modifier: int
        outcomes: dict[str, int]

    class ContestOdds(Odds):
        sides: list[SideOdds]


DEADLOCKS = ("standstill", "risk")
SIDE_FIELDS = ("name", "faces") + two_d6.MODIFIER_FIELDS
FIELDS = ("sides", "deadlock")
ROLL_FIELDS = ("source",)  # the characters and the faces are the sides'
SETTINGS = (("deadlock", DEADLOCKS),)
TONES = {
    "full": "good",
    "compromise": "good",
    "partial": "mixed",
    "standstill": "mixed",
    "failure": "bad",
    "risk": "bad",
    "worse": "bad",
}


def outcomes(totals: "list[int]", deadlock: str) -> "list[str]":
    """Each side's outcome. A stalemate's outcome is named after the `deadlock` setting."""
    highest, lowest = max(totals), min(totals)
    reached = len([total for total in totals if total >= TARGET])

    def outcome(total: int) -> str:
        if not reached:
            return "worse" if deadlock == "risk" and lowest == total < highest else deadlock
        if total < TARGET:
            return "failure"
        if reached == 1:
            return "full"
        if totals.count(highest) > 1:
            return deadlock
        return "compromise" if total == highest else "partial"

    return [outcome(total) for total in totals]


def plan(turn: "Turn", setup: "ContestSetup") -> "ContestPlan":
    """A set-up may still lack its sides, and then its plan is empty."""
    check.one_of(setup.get("deadlock", "risk"), "The deadlock", DEADLOCKS)
    for side in check.row(setup.get("sides", []), "The sides"):
        if isinstance(side, dict) and "faces" in side:
            raise Refusal("invalid", "A side has no field faces.")
    return plan_sides(_harmless(turn, setup), setup) if "sides" in setup else {}


def prepare(turn: "Turn", command: "ContestCommand", rolling: bool) -> "ContestPlan":
    """The plan has the faces that the command gave, so only the other sides need dice."""
    planned = plan_sides(_harmless(turn, command), command)
    given = any("faces" in entry for entry in command["sides"])
    planned["source"] = source(command, given)
    for side, entry in zip(planned["sides"], command["sides"]):
        if "who" in side:
            turn.party.named(side["name"]).require_no_choice()
        if "faces" in entry:
            side["faces"] = checked(entry["faces"], COUNT, DIE)
        elif given:
            side["source"] = "rolled"
    return planned


def plan_sides(turn: "Turn", command: "ContestSetup | ContestCommand") -> "ContestPlan":
    """Banked aid that the sides use is spent."""
    entries = check.row(command.get("sides", []), "The sides")
    check.at_most(len(entries), limits.SIDES, "sides a contest")
    if len(entries) < 2:
        raise Refusal("invalid", "A contest needs at least two sides.")
    sides = [_plan_side(turn, _entry(entry)) for entry in entries]
    check.distinct([side["name"] for side in sides], "sides")
    two_d6.check_count(sum([len(s.get("factors", ())) + len(s.get("aid", ())) for s in sides]))
    deadlock = command.get("deadlock", turn.party.settings["deadlock"])
    return {"sides": sides, "deadlock": check.one_of(deadlock, "The deadlock", DEADLOCKS)}


def replan(turn: "Turn", roll: "ContestPlan", faces: object) -> "ContestPlan":
    """A correction gives every side new faces."""
    roll["sides"] = [side.copy() for side in roll["sides"]]
    for side in roll["sides"]:
        del side["faces"]
    return roll


def dice(plan: "ContestPlan") -> "list[Need]":
    sides = plan.get("sides", [])
    return [Need(side["name"], DIE, COUNT, COUNT) for side in sides if "faces" not in side]


def with_faces(command: "ContestCommand", faces: "list[int]") -> "ContestCommand":
    """The faces are dealt in order to the sides that have none."""
    dealt = command.copy()
    entries = check.row(command.get("sides", []), "The sides")
    dealt["sides"] = [_entry(entry).copy() for entry in entries]
    _deal(dealt["sides"], faces)
    return dealt


def resolve(turn: "Turn", plan: "ContestPlan", faces: "list[int]") -> "ContestPlan":
    sides = plan["sides"]
    _deal(sides, faces)
    totals = [sum(side["faces"]) + side["modifier"] for side in sides]
    for side, total, outcome in zip(sides, totals, outcomes(totals, plan["deadlock"])):
        side["total"], side["outcome"] = total, outcome
        if "use_aid" in side:
            spend_aid(turn.party.named(side["name"]), side["use_aid"])
    return plan


def thrown(event: "ContestEvent") -> "list[Rolled]":
    usual = event["source"]
    return [
        Rolled(side["name"], side.get("who"), DIE, side["faces"], side.get("source", usual), side)
        for side in event["sides"]
    ]


def relies_on(event: "ContestEvent") -> "list[int]":
    return [side["who"] for side in event["sides"] if "use_aid" in side]


def odds(plan: "ContestPlan") -> "ContestOdds":
    sides = plan.get("sides", [])
    modifiers = [side["modifier"] for side in sides]
    each: list[SideOdds] = []
    out_of = 1
    for index, side in enumerate(sides):
        found, out_of = ways(modifiers, index, plan["deadlock"])
        each.append({"name": side["name"], "modifier": side["modifier"], "outcomes": found})
    return {"game": "contest", "out_of": out_of, "sides": each}


def ways(modifiers: "list[int]", side: int, deadlock: str) -> "tuple[dict[str, int], int]":
    """One side's ways for each outcome that it can have, and all the ways.

    Eight sides have 36**8 ways, so they are counted by this side's total instead of listed.
    """
    mine, others = modifiers[side], modifiers[:side] + modifiers[side + 1 :]
    everything = 36 ** len(others)
    none_reach = _all_within(others, None, TARGET)
    found = dict.fromkeys(("full", "compromise", "partial", "failure", deadlock, "worse"), 0)
    for total in range(2 + mine, 13 + mine):
        if total >= TARGET:
            beaten = _all_within(others, None, total)
            beating = sum([_one_on_top(others, top) for top in range(total + 1, 13 + max(others))])
            split = {"full": none_reach, "compromise": beaten - none_reach, "partial": beating}
        else:
            split = {"failure": everything - none_reach}
            if deadlock == "risk":
                all_equal = _all_within(others, total, total + 1)
                split["worse"] = _all_within(others, total, TARGET) - all_equal
        split[deadlock] = everything - sum(split.values())
        for outcome, count in split.items():
            found[outcome] += count * ways_to_total(total, mine)
    return {outcome: count for outcome, count in found.items() if count}, 36 * everything


def _harmless(turn: "Turn", command: "ContestSetup | ContestCommand") -> "Turn":
    """A turn on which planning may spend banked aid."""
    entries = check.row(command.get("sides", []), "The sides")
    spends = any(isinstance(entry, dict) and "use_aid" in entry for entry in entries)
    return turn.trial() if spends else turn


def _entry(value: object) -> "Entry":
    entry: Entry = check.narrowed(check.fields(value, "A side", SIDE_FIELDS))
    return entry


def _plan_side(turn: "Turn", entry: "Entry") -> "Side":
    name = check.name(entry.get("name"))
    character = turn.party.find(name)
    side: Side = check.narrowed(two_d6.add_up(turn, character, entry))
    side["name"] = name
    if character:
        side["who"] = character.who
    return side


def _deal(sides: "list[Entry] | list[Side]", faces: "list[int]") -> None:
    waiting = [side for side in sides if "faces" not in side]
    faces = checked(faces, COUNT * len(waiting), DIE)
    for index, side in enumerate(waiting):
        side["faces"] = faces[COUNT * index : COUNT * (index + 1)]


def _all_within(modifiers: "list[int]", low: "int | None", high: int) -> int:
    """Ways for every side's total to be at least `low` and under `high`."""
    found = 1
    for modifier in modifiers:
        found *= ways_below(high, modifier) - (0 if low is None else ways_below(low, modifier))
    return found


def _one_on_top(modifiers: "list[int]", top: int) -> int:
    """Ways for exactly one side to total `top`, and the rest less."""
    none, one = 1, 0
    for modifier in modifiers:
        less = ways_below(top, modifier)
        none, one = none * less, one * less + none * ways_to_total(top, modifier)
    return one
