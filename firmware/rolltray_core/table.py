"""The state of play. It takes a command and gives one numbered event, or refuses.

- A command is resolved on a draft. The state changes only in `replay`, and only once the log has
  the event, so a refusal or a failed write changes nothing, and the log always gives the state.
- An event is known by its table's id and its `seq`, never by its values.
- A command that comes again with the same `id` gets its first event back.
"""

# ruff: noqa: PLC0415  # what a roll does not need is imported on use, to spare a tray's memory
from rolltray_core import check, games, limits, next_roll, privacy, rolls
from rolltray_core.character import Character
from rolltray_core.party import SHARED, Party
from rolltray_core.refusal import Refusal
from rolltray_core.turn import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from rolltray_core.dice import Need
    from rolltray_core.types import Command, Draw, Event, Facts, Json, Log, Plan, Row, Rule, Setup

_TAKING_BACK: "dict[str, tuple[str, ...]]" = {"undo": ("of", "alone"), "redo": ("of",)}


def new_snapshot(table_id: str) -> "Json":
    from rolltray_core import roster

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
        shared = [snapshot.get(field) for field in SHARED]
        self.party = Party(characters, dict(snapshot["settings"]), *shared)
        self.standing: list[int] = list(snapshot["standing"])  # what undo can take back
        self.undone: list[int] = list(snapshot.get("undone", ()))  # for redo, the newest last
        self._secrets = privacy.Secrets(snapshot.get("private", []), snapshot.get("families", []))
        # Replaced whenever it changes, so `is` tells a screen or a link whether it has.
        self.next: Setup = {"character": characters[0].name, "game": self.party.played()[0]}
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
        snapshot = {
            "table": self.id,
            "seq": self.seq,
            "settings": dict(self.settings),
            "characters": [[each.who] + each.record() for each in self.party.characters],
            "standing": list(self.standing),
            "answered": list(self._answered),
        }
        optional: Json = {
            "scene": self.party.scene,
            "aid": self.party.aid,
            "games": self.party.games,
            "undone": self.undone,
            "private": self._secrets.private,
            "families": self._secrets.families,
        }
        snapshot.update({key: list(value) for key, value in optional.items() if value})
        if self.party.system:
            snapshot["system"] = self.party.system
        return snapshot

    def apply(self, command: "Mapping[str, Any]") -> "Event":
        """Resolve a command, log its event and take it in; or raise `Refusal`."""
        earlier = self.answered(command.get("id"))
        if earlier:
            from rolltray_core.undo import recall

            return recall(self._log, earlier)
        try:
            event = self._resolve(_checked(command))
        except MemoryError:  # a tray's log can free some; but a tray reads a party only once
            if "characters" in command or not hasattr(self._log, "out_of_memory"):
                raise
            self._log.out_of_memory()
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
        """Take in the table's next event. It draws nothing, and decides and reads nothing."""
        if event["seq"] != self.seq + 1:
            raise ValueError(f"event #{event['seq']} cannot follow #{self.seq}")
        before = self.party.copy() if "changes" in event else self.party
        active = before.named(self.next["character"])
        self.party.change(event.get("changes", []))
        self.seq += 1
        self._stand(event)
        secrets = self._secrets
        if secrets.private or secrets.families or "of" in event or "private" in event:
            secrets.take_in(event, self._in_reach())
        if "id" in event:
            kept = self._answered[1 - limits.REMEMBERED_COMMANDS :]
            self._answered = kept + [[event["id"], self.seq]]
        setup = next_roll.after(self.next, event, active, before, self.party)
        if next_roll.is_set_up(setup) and not self._can_roll(setup):
            setup = next_roll.cleared(setup)
        if setup != self.next:
            self.next = setup

    def is_private(self, event: "Event") -> bool:
        """An event's privacy, after any hide or reveal if a command can still reach it."""
        if event["table"] != self.id:
            return bool(event.get("private"))
        if event["seq"] in self._in_reach():
            return event["seq"] in self._secrets.private
        follows = event["type"] in _TAKING_BACK and event["of"] in self._secrets.private
        return follows or bool(event.get("private"))

    def is_choice_private(self, character: Character) -> bool:
        """Whether a character has a choice open from a private roll."""
        return bool(character.open and character.open[0] in self._secrets.private)

    def can_undo(self, seq: int) -> bool:
        """Whether `undo` with `alone` would take this event back."""
        from rolltray_core import undo

        command: Command = {"type": "undo", "of": seq, "alone": True}
        try:
            undo.undo(self._turn(self.party.copy()), command, self.standing, self._log)
        except Refusal:
            return False
        return True

    def set_next(self, fields: "Mapping[str, Any]") -> "Plan":
        """Change some fields of the next roll (None removes one) and give its plan, or refuse."""
        setup = next_roll.updated(self.next, fields)
        planned = self.plan(setup)
        if setup["game"] not in self.party.played():
            raise Refusal("invalid", "This campaign does not play that game. Choose its games.")
        if setup != self.next:
            self.next = setup
        return planned

    def plan(self, setup: "Setup | None" = None) -> "Plan":
        """What is known of the next roll, or of another set-up, before the dice fall."""
        return next_roll.plan(self._turn(self.party), setup or self.next)

    def filled(self, command: "Mapping[str, Any]") -> "Command":
        """A roll's command, with its character and all that the next roll would add to it."""
        filled = next_roll.fill(self.next, _checked(command)).copy()
        if rolls.has_one_roller(games.get(filled["type"])):
            filled.setdefault("character", self.next["character"])
        return filled

    def needs(self, command: "Mapping[str, Any]") -> "list[Need]":
        """The dice that a roll's command takes. It changes nothing, and refuses like `apply`."""
        planned = self.prepared(command)
        return games.get(command["type"]).dice(planned)

    def prepared(self, command: "Mapping[str, Any]") -> "Plan":
        """The plan of a roll's command. It changes nothing, and refuses like `apply`."""
        filled = self.filled(command)
        filled.pop("source", None)  # it may speak of faces that are still to come
        return rolls.prepare(self._turn(self.party), games.get(filled["type"]), filled, False)

    def _turn(self, party: Party) -> Turn:
        return Turn(party, self.seq + 1, self.next["character"], self._draw, self.id)

    def _resolve(self, command: "Command") -> "Event":
        kind, turn = command["type"], self._turn(self.party.copy())
        facts: Facts
        if kind == "undo":
            from rolltray_core.undo import undo

            facts = undo(turn, command, self.standing, self._log)
        elif kind == "redo":
            from rolltray_core.undo import redo

            facts = redo(turn, command, self.undone, self._log)
        elif kind == "correct":
            from rolltray_core import correction

            facts = correction.correct(turn, command, self.standing, self._log)
        elif kind in games.NAMES:
            command = next_roll.fill(self.next, command)
            facts = rolls.roll(turn, games.get(kind), command)
            if check.flag(command.get("complete", False), "Complete"):
                facts["complete"] = True
            elif next_roll.is_used(self.next, command):
                facts["set_up"] = True
        else:
            facts = _rule(kind)[0](turn, command)
        event: Event = check.narrowed(facts)
        event["table"], event["seq"], event["type"] = self.id, turn.seq, kind
        if "id" in command:
            event["id"] = command["id"]
        if command.get("private") or self._follows_a_secret(event):
            event["private"] = True
        changes = self.party.changes_to(turn.party)
        if changes:
            event["changes"] = changes
        return event

    def _follows_a_secret(self, event: "Event") -> bool:
        if "of" not in event or event["type"] in privacy.COMMANDS:
            return False
        if event["type"] == "correct":  # it repeats the version before, whichever that was
            return self._secrets.any_in_family(event["of"])
        return event["of"] in self._secrets.private

    def _stand(self, event: "Event") -> None:
        kind = event["type"]
        if kind == "undo":
            self.standing = [seq for seq in self.standing if seq != event["of"]]
            self.undone = self.undone + [event["of"]]
        elif kind == "redo":
            self.standing = sorted(self.standing + [event["of"]])
            self.undone = self.undone[:-1]
        elif kind == "handover":
            self.standing, self.undone = [], []
        elif kind not in privacy.COMMANDS:
            self.standing = self.standing[1 - limits.UNDO_DEPTH :] + [self.seq]
            self.undone = []

    def _in_reach(self) -> "list[int]":
        choices = [each.open[0] for each in self.party.characters if each.open]
        return self.standing + self.undone + choices

    def _can_roll(self, setup: "Setup") -> bool:
        try:
            planned = self.plan(setup)
        except Refusal:
            return False
        return next_roll.fits(setup, planned)


def _checked(command: "Mapping[str, Any]") -> "Command":
    """A command of a known type, with only that type's fields. Its rule checks their values."""
    kind = command.get("type")
    if not isinstance(kind, str):
        raise _unknown_type()
    if kind == "correct":
        known = tuple(command)  # they depend on the game of its roll
    elif kind in _TAKING_BACK:
        known = _TAKING_BACK[kind]
    elif kind in games.NAMES:
        known = rolls.fields(games.get(kind)) + ("complete",)
    else:
        known = _rule(kind)[1]
    fields = check.fields(dict(command), f"The {kind} command", ("type", "id", "private") + known)
    check.flag(command.get("private", False), "Private")
    if "id" in command:
        size = len(check.name(command["id"]).encode())
        check.at_most(size, limits.COMMAND_ID_BYTES, "bytes a command's id")
    checked: Command = check.narrowed(fields)
    return checked


def _rule(kind: str) -> "tuple[Rule, tuple[str, ...]]":
    """The rule and the fields of a command that neither rolls nor takes anything back."""
    for rules in [privacy.COMMANDS] + games.loaded_commands():
        if kind in rules:
            return rules[kind]
    from rolltray_core import roster

    for rules in (roster.COMMANDS,) if kind in roster.COMMANDS else _rules():
        if kind in rules:
            return rules[kind]
    owner = games.owner(kind)
    if not owner:
        raise _unknown_type()
    return games.commands(owner)[kind]


def _rules() -> "tuple[dict[str, tuple[Rule, tuple[str, ...]]], ...]":
    from rolltray_core import handover, roster, shared

    return roster.COMMANDS, handover.COMMANDS, shared.COMMANDS, privacy.COMMANDS


def _unknown_type() -> Refusal:
    types = ["correct"] + list(_TAKING_BACK) + games.NAMES
    types += [kind for rules in _rules() for kind in rules]
    types += [kind for name in games.NAMES for kind in games.commands(name)]
    return Refusal("invalid", f"A command's type must be one of: {', '.join(sorted(types))}.")
