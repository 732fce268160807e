"""A correction: take back a roll with its choice and earlier corrections, and resolve it anew.

The roll as first made and each correction of it are its versions. They all stay standing, and a
correction's changes lead from the version before to its own.
"""

from rolltray_core import check, games, reliance, rolls
from rolltray_core.party import opposite
from rolltray_core.refusal import Refusal
from rolltray_core.undo import recall, require_standing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Facts, Log, Part

# What belongs to one event, and is not carried from a roll into its correction.
ENVELOPE = (
    "table", "seq", "type", "id", "at", "changes", "private", "set_up", "complete",
    "of", "game", "was", "amended",
)  # fmt: skip


def correct(turn: "Turn", command: "Command", standing: "list[int]", log: "Log") -> "Facts":
    seq = check.seq(command.get("of"))
    require_standing(seq, standing)
    roll = recall(log, seq)
    if roll["type"] == "correct":
        seq = roll["of"]
        require_standing(seq, standing)
        roll = recall(log, seq)
    name = roll["type"]
    if name not in games.NAMES:
        raise Refusal("invalid", f"#{seq} is not a roll, so it has no faces to correct.")
    _check_fields(command, name)
    own, others = [roll], []
    identities = []  # the same, of only the characters who left, joined or got another name
    for later in standing[standing.index(seq) + 1 :]:
        event = recall(log, later)
        if event.get("of") in [each["seq"] for each in own]:
            own.append(event)
        else:
            others.append((later, event["type"], reliance.touched(event)))
            identities.append((later, event["type"], reliance.identity_changed(event)))
        del event  # it may be a whole party
    versions = [each for each in own if games.name_of(each)]
    since = _since(versions, _held)
    _require_untouched(turn, seq, since, others)
    _require_untouched(turn, seq, _since(versions, reliance.rollers), identities)
    for event in reversed(own):
        changes = event.get("changes", [])
        held = [each for each in changes if since.get(each[0], turn.seq) <= event["seq"]]
        turn.party.change(opposite(held))
    facts = _resolve(turn, command, seq, versions[-1])
    # A roll may be given to someone who has only joined since.
    newly = {
        part: seq for part in _held(check.narrowed(dict(facts, type=name))) if part not in since
    }
    _require_untouched(turn, seq, newly, [each for each in others if each[1] != "add"])
    return facts


def _resolve(turn: "Turn", command: "Command", seq: int, latest: "Event") -> "Facts":
    name, was = games.name_of(latest), games.faces_of(latest)
    assert name
    game, faces = games.get(name), command.get("faces", was)
    roll = check.narrowed({key: value for key, value in latest.items() if key not in ENVELOPE})
    amended = getattr(game, "amend", rolls.amend_roller)(turn, roll, command)
    facts = rolls.redo(turn, game, roll, faces)
    if faces == was and not amended:
        said = "has those faces" if "faces" in command else "says that"
        raise Refusal("same", f"#{seq} already {said}.")
    facts["of"], facts["game"], facts["was"] = seq, name, was
    if amended:
        facts["amended"] = amended
    return facts


def _check_fields(command: "Command", name: str) -> None:
    fields = ("faces",) + games.correctable(name)
    known = ("type", "id", "private", "of") + fields
    if not rolls.has_one_roller(games.get(name)):
        known += ("side",)
    way_out = f"This roll can be given other: {', '.join(fields)}."
    unknown = [key for key in command if key not in known]
    if unknown:
        raise Refusal("invalid", f"This correction has no field {min(unknown)[:20]}. {way_out}")
    if not any(key in command for key in fields):
        raise Refusal("invalid", f"Say what to correct. {way_out}")


def _held(version: "Event") -> "list[Part]":
    """The parts of the state that a version of the roll reads, or could change."""
    game = games.get(games.name_of(version))
    read = game.relies_on(version) if hasattr(game, "relies_on") else reliance.rollers(version)
    parts: list[Part] = [each for each in read if isinstance(each, int)]
    return parts + (game.earns(version) if hasattr(game, "earns") else [])


def _since(
    versions: "list[Event]", parts_of: "Callable[[Event], Sequence[Part]]"
) -> "dict[Part, int]":
    """Each part of the newest version, and the version since which the roll has had it."""
    since: dict[Part, int] = {}
    for version in versions:
        since = {part: since.get(part, version["seq"]) for part in parts_of(version)}
    return since


def _require_untouched(
    turn: "Turn",
    seq: int,
    since: "dict[Part, int]",
    others: "Sequence[tuple[int, str, Sequence[Part]]]",
) -> None:
    for later, _, parts in others:
        for part in parts:
            if later > since.get(part, later):
                what = f"the party's {part}"
                if isinstance(part, int):
                    character = turn.party.numbered(part)
                    what = character.name if character else "the same character"
                raise Refusal(
                    "blocked", f"#{later} came after #{seq} and involves {what}. Undo it first."
                )
