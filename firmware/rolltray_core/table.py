"""The state of play. It takes a command and gives one numbered event, or refuses.

- A command is resolved on a draft. The state changes only in `replay`, and only once the log has
  the event, so a refusal or a failed write changes nothing, and the log always gives the state.
- An event is known by its table's id and its `seq`, never by its values.
- A command that comes again with the same `id` gets its first event back.
"""

from rolltray_core import check, games, limits, next_roll, rolls, roster, undo
from rolltray_core.character import Character
from rolltray_core.party import Party
from rolltray_core.refusal import Refusal
from rolltray_core.turn import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from rolltray_core.dice import Need
    from rolltray_core.types import Command, Draw, Event, Facts, Json, Log, Plan, Row, Rule, Setup


def new_snapshot(table_id: str) -> "Json":
    player = roster.from_sheet(1, {"name": "Player"})
    return {
        "table": table_id,
        "seq": 0,
        "settings": roster.default_settings(),
        "characters": [[player.who] + player.record()],
        "standing": [],
        "answered": [],
    }


class Table:
    def __init__(self, snapshot: "Json", log: "Log", draw: "Draw") -> None:
        self.id: str = snapshot["table"]
        self.seq: int = snapshot["seq"]
        characters = [Character(row[0], row[1:]) for row in snapshot["characters"]]
        self.party = Party(characters, dict(snapshot["settings"]))
        self.standing: list[int] = list(snapshot["standing"])  # what undo can take back
        # Replaced whenever it changes, so `is` tells a screen or a link whether it has.
        self.next: Setup = {"character": characters[0].name, "game": games.NAMES[0]}
        self._answered: list[Row] = list(snapshot["answered"])  # [command id, seq]
        self._log = log
        self._draw = draw

    @property
    def settings(self) -> "Json":
        return self.party.settings

    @property
    def active(self) -> Character:
        return self.party.named(self.next["character"])

    def snapshot(self) -> "Json":
        """The whole state but the next roll. A log can start from it."""
        return {
            "table": self.id,
            "seq": self.seq,
            "settings": dict(self.settings),
            "characters": [[each.who] + each.record() for each in self.party.characters],
            "standing": list(self.standing),
            "answered": list(self._answered),
        }

    def apply(self, command: "Mapping[str, Any]") -> "Event":
        """Resolve a command, log its event and take it in; or raise `Refusal`."""
        earlier = self.answered(command.get("id"))
        if earlier:
            return undo.recall(self._log, earlier)
        event = self._resolve(_checked(command))
        self._log.append(event)
        self.replay(event)
        return event

    def answered(self, command_id: object) -> "int | None":
        """The `seq` of the event that a recent command gave."""
        for known, seq in self._answered:
            if known == command_id:
                return int(seq)
        return None

    def replay(self, event: "Event") -> None:
        """Take in the table's next event. It draws nothing and decides nothing."""
        if event["seq"] != self.seq + 1:
            raise ValueError(f"event #{event['seq']} cannot follow #{self.seq}")
        active = self.active.who
        self.party.change(event.get("changes", []))
        self.seq += 1
        if event["type"] == "undo":
            self.standing.pop()
        else:
            self.standing = self.standing[1 - limits.UNDO_DEPTH :] + [self.seq]
        if "id" in event:
            kept = self._answered[1 - limits.REMEMBERED_COMMANDS :]
            self._answered = kept + [[event["id"], self.seq]]
        self._keep_next(active, event["type"] in games.NAMES)

    def set_next(self, fields: "Mapping[str, Any]") -> "Plan":
        """Change some fields of the next roll (None removes one) and give its plan, or refuse."""
        setup = next_roll.updated(self.next, fields)
        planned = self.plan(setup)
        if setup != self.next:
            self.next = setup
        return planned

    def plan(self, setup: "Setup | None" = None) -> "Plan":
        """What is known of the next roll, or of another set-up, before the dice fall."""
        return next_roll.plan(self._turn(self.party), setup or self.next)

    def filled(self, command: "Mapping[str, Any]") -> "Command":
        """A roll's command, with its character and all that the next roll would add to it."""
        filled = next_roll.fill(self.next, _checked(command)).copy()
        if "character" in rolls.fields(games.get(filled["type"])):
            filled.setdefault("character", self.next["character"])
        return filled

    def needs(self, command: "Mapping[str, Any]") -> "list[Need]":
        """The dice that a roll's command takes. It changes nothing, and refuses like `apply`."""
        filled = self.filled(command)
        filled.pop("source", None)  # it may speak of faces that are still to come
        game = games.get(filled["type"])
        return game.dice(rolls.prepare(self._turn(self.party), game, filled, False))

    def _turn(self, party: Party) -> Turn:
        return Turn(party, self.seq + 1, self.next["character"], self._draw)

    def _resolve(self, command: "Command") -> "Event":
        kind, turn = command["type"], self._turn(self.party.copy())
        facts: Facts
        if kind in undo.COMMANDS:
            facts = undo.COMMANDS[kind][0](turn, command, self.standing, self._log)
        elif kind in games.NAMES:
            facts = rolls.roll(turn, games.get(kind), next_roll.fill(self.next, command))
        else:
            facts = _rule(kind)[0](turn, command)
        event: Event = check.narrowed(facts)
        event["table"], event["seq"], event["type"] = self.id, turn.seq, kind
        if "id" in command:
            event["id"] = command["id"]
        changes = self.party.changes_to(turn.party)
        if changes:
            event["changes"] = changes
        return event

    def _keep_next(self, active: int, rolled: bool) -> None:
        """A roll clears the set-up, and so does any event that makes it impossible."""
        name = (self.party.numbered(active) or self.party.characters[0]).name
        if name != self.next["character"]:
            self.next = {"character": name, "game": self.next["game"]}
        elif next_roll.is_set_up(self.next) and (rolled or not self._can_roll_next()):
            self.next = next_roll.cleared(self.next)

    def _can_roll_next(self) -> bool:
        try:
            planned = self.plan()
        except Refusal:
            return False
        return next_roll.fits(self.next, planned)


def _checked(command: "Mapping[str, Any]") -> "Command":
    """A command of a known type, with only that type's fields. Its rule checks their values."""
    kind = command.get("type")
    if not isinstance(kind, str):
        raise _unknown_type()
    if kind in undo.COMMANDS:
        known = undo.COMMANDS[kind][1]
    else:
        known = rolls.fields(games.get(kind)) if kind in games.NAMES else _rule(kind)[1]
    fields = check.fields(dict(command), f"The {kind} command", ("type", "id") + known)
    if "id" in command:
        size = len(check.name(command["id"]).encode())
        check.at_most(size, limits.COMMAND_ID_BYTES, "bytes a command's id")
    checked: Command = check.narrowed(fields)
    return checked


def _rule(kind: str) -> "tuple[Rule, tuple[str, ...]]":
    """The rule and the fields of a command that neither rolls nor takes anything back."""
    if kind in roster.COMMANDS:
        return roster.COMMANDS[kind]
    owner = games.owner(kind)
    if not owner:
        raise _unknown_type()
    return games.commands(owner)[kind]


def _unknown_type() -> Refusal:
    types = list(undo.COMMANDS) + list(roster.COMMANDS) + games.NAMES
    types += [kind for name in games.NAMES for kind in games.commands(name)]
    return Refusal("invalid", f"A command's type must be one of: {', '.join(sorted(types))}.")
