"""Commands for what the whole party shares: the scene's factors, and the party's aid."""

from rolltray_core import aid, check, factors
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, PartyAidFacts, Rule, SceneCommand, SceneFacts


def scene(turn: "Turn", command: "SceneCommand") -> "SceneFacts":
    party = turn.party
    kept = [] if check.flag(command.get("clear", False), "Clear") else party.scene
    rows = factors.updated(kept, command.get("factors", []), factors.SCENE)
    if rows == party.scene:
        raise Refusal("same", "That would change nothing about the scene.")
    party.scene = rows
    return {"factors": rows}


def party_aid(turn: "Turn", command: "Command") -> "PartyAidFacts":
    event: PartyAidFacts = {}
    if "discard" in command:
        event["discarded"] = aid.discard(turn.party, command["discard"])
        event["discard"] = command["discard"]
    if "grant" in command:
        event["granted"] = aid.grant(turn.party, command["grant"])
    if not event:
        raise Refusal("invalid", "Give the party an aid to grant, or name one to discard.")
    return event


COMMANDS: "dict[str, tuple[Rule, tuple[str, ...]]]" = {
    "scene": (scene, ("factors", "clear")),
    "party_aid": (party_aid, ("grant", "discard")),
}
