"""2 Clacky Cubes: 2d6 and a modifier against 8, with direct and banked aid."""

# ruff: noqa: PLC0415  # what a roll does not need is imported on use, so that a tray starts sooner
from rolltray_core import check, rolls
from rolltray_core.aid import check_aid_count, grant, spend_aid, strength
from rolltray_core.dice import Need, rolled_by_one
from rolltray_core.dice import with_faces as with_faces
from rolltray_core.games import two_d6
from rolltray_core.games.two_d6 import COUNT, DIE, TARGET
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from rolltray_core.character import Character
    from rolltray_core.dice import Rolled
    from rolltray_core.games.two_d6 import Modifiers, Sum
    from rolltray_core.party import Party
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Facts, Json, Odds, Part, Setup

    # Aid that a success banks for someone, or for the party. A command leaves out `who`.
    Bank = TypedDict(
        "Bank",
        {"for": str, "who": int, "party": bool, "strength": int, "lasting": bool, "name": str},
        total=False,
    )

    class CubesSetup(Setup, Modifiers, total=False):
        bank: Bank
        npc: str

    class CubesCommand(Command, Modifiers, total=False):
        bank: Bank
        npc: str

    class CubesPlan(Facts, Sum, total=False):
        bank: Bank
        npc: bool

    class CubesEvent(Event, CubesPlan):
        pass

    class CubesOdds(Odds):
        modifier: int


FIELDS = two_d6.MODIFIER_FIELDS + ("bank", "npc")
OUTSIDER = "npc"
CORRECTABLE = ("roller", "modifier")
SETTINGS = (("resolution", two_d6.RESOLUTIONS),)
TONES = {"success": "good", "failure": "bad"}
_BANK_FIELDS = ("for", "party", "strength", "lasting", "name")


def plan(turn: "Turn", setup: "CubesSetup | CubesCommand") -> "CubesPlan":
    if "use_aid" in setup or "use_shared" in setup:
        turn = turn.trial()
    return plan_for(turn, None if "npc" in setup else turn.character(setup), setup)


def prepare(turn: "Turn", command: "CubesCommand", rolling: bool) -> "CubesPlan":
    """The party's aid is spent here and not in `resolve`, since a correction leaves it spent."""
    if "npc" not in command:
        turn.actor(command)
    planned = plan(turn, command)
    if rolling and "shared" in planned:
        two_d6.spend_shared(turn.party, [planned])
    return planned


def plan_for(
    turn: "Turn", character: "Character | None", command: "CubesSetup | CubesCommand"
) -> "CubesPlan":
    """Banked aid that the roll uses is spent, which may leave room for the aid that it banks."""
    planned: CubesPlan = check.narrowed(two_d6.add_up(turn, character, command))
    if character:
        planned["character"], planned["who"] = character.name, character.who
    else:
        planned["character"], planned["npc"] = check.name(command["npc"]), True
        if turn.party.find(command["npc"]):
            raise Refusal(
                "taken", f"{command['npc']} is in the party: roll as them, not as an NPC."
            )
    if "shared" in planned:
        two_d6.spend_shared(turn.party, [planned])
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
        row = [bank["strength"], bank["lasting"]] + ([bank["name"]] if "name" in bank else [])
        grant(turn.party if "party" in bank else turn.party.named(bank["for"]), row)
    return event


def amend(turn: "Turn", roll: "CubesPlan", command: "CubesCommand") -> "Json":
    from rolltray_core.games import two_d6_changes

    amended = rolls.amend_roller(turn, roll, command)
    if amended:
        roll.pop("npc", None)
        two_d6_changes.drop_personal(roll)
    amended.update(two_d6_changes.amend_modifier(turn.party, roll, command))
    return amended


def replan(turn: "Turn", roll: "CubesPlan", faces: object) -> "CubesPlan":
    if earns(roll) and roll["outcome"] == "success":
        turn.party.aid = turn.party.aid[:-1]
    return roll


def earns(event: "CubesPlan") -> "list[Part]":
    return ["aid"] if "party" in event.get("bank", ()) else []


def setup_of(party: "Party", event: "CubesEvent") -> "Json":
    from rolltray_core.games import two_d6_changes

    setup = two_d6_changes.setup_of(party, party.numbered(event.get("who", 0)), event)
    if "npc" in event:
        setup["npc"] = event["character"]
    if "bank" in event:
        setup["bank"] = {key: value for key, value in event["bank"].items() if key != "who"}
    return setup


def follow(setup: "CubesSetup", event: "Event", before: "Party", party: "Party") -> "CubesSetup":
    from rolltray_core.games import two_d6_changes

    kept: CubesSetup = two_d6_changes.follow(setup, setup["character"], event, before, party)
    helped = party.successor(before.find(setup["bank"].get("for"))) if "bank" in setup else None
    if helped:
        kept["bank"] = setup["bank"].copy()
        kept["bank"]["for"] = helped.name
    return kept


def thrown(event: "CubesEvent") -> "list[Rolled]":
    return rolled_by_one(event, DIE)


def relies_on(event: "CubesEvent") -> "list[Part]":
    found = two_d6.relied_on(event, event.get("who"))
    return found + ([event["bank"].get("who", "aid")] if "bank" in event else [])


def ways(modifier: int) -> "tuple[int, int]":
    """Ways to succeed, and all the ways."""
    return 36 - two_d6.ways_below(TARGET, modifier), 36


def odds(plan: "CubesPlan") -> "CubesOdds":
    succeed, out_of = ways(plan["modifier"])
    outcomes = {"success": succeed, "failure": out_of - succeed}
    return {"game": "cubes", "modifier": plan["modifier"], "out_of": out_of, "outcomes": outcomes}


def _plan_bank(turn: "Turn", value: object) -> "Bank":
    given = check.fields(value, "The aid to bank", _BANK_FIELDS)
    bank: Bank
    if check.flag(given.get("party", False), "Party"):
        if "for" in given:
            raise Refusal("invalid", "Bank aid for one character or for the party, not both.")
        check_aid_count(turn.party, len(turn.party.aid) + 1)
        bank = {"party": True}
    else:
        helped = turn.party.named(given.get("for"))
        helped.require_no_choice()
        check_aid_count(helped, len(helped.aid) + 1)
        bank = {"for": helped.name, "who": helped.who}
    bank["strength"] = strength(given.get("strength", 1))
    bank["lasting"] = check.flag(given.get("lasting", False), "Lasting")
    if "name" in given:
        bank["name"] = check.name(given["name"])
    return bank
