"""2 Clacky Cubes: 2d6 and a modifier against 8, with direct and banked aid."""

from rolltray_core import check
from rolltray_core.aid import check_aid_count, spend_aid, strength
from rolltray_core.dice import Need, rolled_by_one
from rolltray_core.dice import with_faces as with_faces
from rolltray_core.games import two_d6
from rolltray_core.games.two_d6 import COUNT, DIE, TARGET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from rolltray_core.character import Character
    from rolltray_core.dice import Rolled
    from rolltray_core.games.two_d6 import Modifiers, Sum
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Facts, Odds, Setup

    # Aid that a success banks for someone. A command leaves out `who`.
    Bank = TypedDict(
        "Bank", {"for": str, "who": int, "strength": int, "lasting": bool}, total=False
    )

    class CubesSetup(Setup, Modifiers, total=False):
        bank: Bank

    class CubesCommand(Command, Modifiers, total=False):
        bank: Bank

    class CubesPlan(Facts, Sum, total=False):
        bank: Bank

    class CubesEvent(Event, CubesPlan):
        pass

    class CubesOdds(Odds):
        modifier: int


FIELDS = two_d6.MODIFIER_FIELDS + ("bank",)
PERSONAL = ("use_aid",)
SETTINGS = (("resolution", two_d6.RESOLUTIONS),)
TONES = {"success": "good", "failure": "bad"}


def plan(turn: "Turn", setup: "CubesSetup | CubesCommand") -> "CubesPlan":
    if "use_aid" in setup:
        turn = turn.trial()
    return plan_for(turn, turn.character(setup), setup)


def plan_for(
    turn: "Turn", character: "Character", command: "CubesSetup | CubesCommand"
) -> "CubesPlan":
    """Banked aid that the roll uses is spent, which may leave room for the aid that it banks."""
    planned: CubesPlan = check.narrowed(two_d6.add_up(turn, character, command))
    planned["character"], planned["who"] = character.name, character.who
    if "bank" in command:
        planned["bank"] = _plan_bank(turn, command["bank"])
    return planned


def overridden(setup: "CubesSetup", command: "CubesCommand") -> "tuple[str, ...]":
    """Factors and a net modifier are two ways to say one thing."""
    return ("modifier", "factors") if "modifier" in command or "factors" in command else ()


def dice(plan: "CubesPlan") -> "list[Need]":
    return [Need(plan["character"], DIE, COUNT, COUNT)]


def resolve(turn: "Turn", plan: "CubesPlan", faces: "list[int]") -> "CubesPlan":
    if "use_aid" in plan:
        spend_aid(turn.party.named(plan["character"]), plan["use_aid"])
    return score(turn, plan, faces)


def score(turn: "Turn", event: "CubesPlan", faces: "list[int]") -> "CubesPlan":
    """Add the total and the outcome, and bank the aid that a success earns."""
    event["faces"] = faces
    event["total"] = sum(faces) + event["modifier"]
    event["outcome"] = "success" if event["total"] >= TARGET else "failure"
    if "bank" in event and event["outcome"] == "success":
        bank = event["bank"]
        helped = turn.party.named(bank["for"])
        helped.aid = helped.aid + [[bank["strength"], bank["lasting"]]]
    return event


def thrown(event: "CubesEvent") -> "list[Rolled]":
    return rolled_by_one(event, DIE)


def relies_on(event: "CubesEvent") -> "list[int]":
    spender = [event["who"]] if "use_aid" in event else []
    return spender + ([event["bank"]["who"]] if "bank" in event else [])


def ways(modifier: int) -> "tuple[int, int]":
    """Ways to succeed, and all the ways."""
    return 36 - two_d6.ways_below(TARGET, modifier), 36


def odds(plan: "CubesPlan") -> "CubesOdds":
    succeed, out_of = ways(plan["modifier"])
    outcomes = {"success": succeed, "failure": out_of - succeed}
    return {"game": "cubes", "modifier": plan["modifier"], "out_of": out_of, "outcomes": outcomes}


def _plan_bank(turn: "Turn", value: object) -> "Bank":
    bank = check.fields(value, "The aid to bank", ("for", "strength", "lasting"))
    helped = turn.party.named(bank.get("for"))
    helped.require_no_choice()
    check_aid_count(helped, len(helped.aid) + 1)
    return {
        "for": helped.name,
        "who": helped.who,
        "strength": strength(bank.get("strength", 1)),
        "lasting": check.flag(bank.get("lasting", False), "Lasting"),
    }
