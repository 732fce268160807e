"""Commands for what the whole party shares: the scene's factors, its aid, and its games."""

from rolltray_core import aid, check, factors, games, systems
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.party import Party
    from rolltray_core.turn import Turn
    from rolltray_core.types import (
        Command,
        PartyAidFacts,
        PartyCommand,
        PlayFacts,
        Rule,
        SceneCommand,
        SceneFacts,
    )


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


def play(turn: "Turn", command: "PartyCommand") -> "PlayFacts":
    """Choose the campaign's games, its system, or both."""
    party = turn.party
    before = party.games, party.system
    set_games(party, command)
    if before == (party.games, party.system):
        raise Refusal("same", "That would change nothing about the campaign's games.")
    return {"games": party.games, "system": party.system["name"] if party.system else None}


def set_games(party: "Party", command: "PartyCommand") -> None:
    if "games" in command:
        given = check.row(command["games"], "The games")
        for name in given:
            check.one_of(name, "A game", games.NAMES)
        party.games = [name for name in games.NAMES if name in given]
    if "system" in command:
        party.system = None if command["system"] is None else systems.checked(command["system"])


COMMANDS: "dict[str, tuple[Rule, tuple[str, ...]]]" = {
    "scene": (scene, ("factors", "clear")),
    "party_aid": (party_aid, ("grant", "discard")),
    "play": (play, ("games", "system")),
}
