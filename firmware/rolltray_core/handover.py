"""Commands that put a whole party on a table: `party`, and `handover` from another table."""

from rolltray_core import aid, check, factors, games, limits, roster, shared
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_core.turn import Turn
    from rolltray_core.types import Facts, PartyCommand, Row, Rule


def replace(turn: "Turn", command: "PartyCommand") -> "Facts":
    """Put another party in this one's place, unless the table has moved on from event `after`."""
    sheets = _sheets(turn, command)
    for character in turn.party.characters:
        character.require_no_choice()
    _set_rules(turn, command)
    return _seat(turn, command, sheets, roster.SHEET_FIELDS)


def handover(turn: "Turn", command: "PartyCommand") -> "Facts":
    """Make the table's contents exactly those given. What is left out is as on a new table."""
    sheets, party = _sheets(turn, command), turn.party
    party.settings, party.scene, party.aid = roster.default_settings(), [], []
    party.games, party.system = [], None
    _set_rules(turn, command)
    return _seat(turn, command, sheets, roster.SHEET_FIELDS + ("open",))


def _set_rules(turn: "Turn", command: "PartyCommand") -> None:
    settings = check.fields(command.get("settings", {}), "The settings", turn.party.settings)
    for name in sorted(settings):
        roster.set_rule(turn, {"type": "set", "name": name, "value": settings[name]})
    shared.set_games(turn.party, command)


def _sheets(turn: "Turn", command: "PartyCommand") -> "Row":
    if command.get("after", turn.seq - 1) != turn.seq - 1:
        raise Refusal("stale", "The table was played meanwhile. Look at it, then try again.")
    sheets = check.row(command.get("characters"), "The characters")
    check.at_most(len(sheets), limits.CHARACTERS, "characters")
    if not sheets:
        raise Refusal("last", "A party needs at least one character.")
    return sheets


def _seat(
    turn: "Turn", command: "PartyCommand", sheets: "Row", known: "tuple[str, ...]"
) -> "Facts":
    party = turn.party
    # Reusing the numbers keeps the event small when the two parties are nearly the same.
    numbers = [character.who for character in party.characters]
    while len(numbers) < len(sheets):
        numbers.append(numbers[-1] + 1)
    characters: list[Character] = []
    choices = []
    for who, sheet in zip(numbers, sheets):  # one pass, since the tray lets go of each sheet
        character = roster.from_sheet(who, check.fields(sheet, "A character", known))
        character.id = sheet.get("id", "")
        if "open" in sheet:
            choices.append((character, sheet["open"]))
        characters.append(character)
    for character, choice in choices:  # only now has a tray room for the game that checks them
        character.open = [turn.seq] + games.checked_choice(character, choice)
    given = [each.id for each in characters if each.id]
    if len(set(given)) < len(given):
        raise Refusal("taken", "Two characters have the same id. Leave it out of one of them.")
    for character in characters:
        if not character.id:
            namesake = party.find(character.name)
            fresh = f"{turn.table}-{turn.seq}-{character.who}"
            character.id = namesake.id if namesake and namesake.id not in given else fresh
    party.characters = characters
    if "scene" in command:
        party.scene = factors.checked(command["scene"], factors.SCENE)
    if "aid" in command:
        aid.grant_all(party, command["aid"])
    roster.check_party(party)
    return {"count": len(characters)}


_FIELDS = ("characters", "after", "scene", "aid", "settings", "games", "system")
COMMANDS: "dict[str, tuple[Rule, tuple[str, ...]]]" = {
    "party": (replace, _FIELDS),
    "handover": (handover, _FIELDS),
}
