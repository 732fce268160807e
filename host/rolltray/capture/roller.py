"""Turns throws into rolls: it gathers dice that land apart, asks when in doubt, and sends once.

It has no thread and no clock of its own. Nothing is spent while a question is open, and a command
keeps its id until the table has said yes or no, so a roll that is sent again cannot count twice.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rolltray import names
from rolltray.app.keepers import Keeper, new_command_id
from rolltray.capture import evidence, meaning
from rolltray.capture.evidence import Witnessed
from rolltray.capture.meaning import Expectation, Meaning
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision.throw import Throw, die_json
from rolltray_core import check
from rolltray_core import dice as core_dice
from rolltray_core.refusal import Refusal
from rolltray_core.shapes import Json

MORE_DICE_S = 1.5  # the wait for more dice where no count is expected
MISSING_DICE_S = 4.0  # the wait for an expected die, before asking
LONGEST_EXTRA_S = 5.0  # added to either while something is rolling
COMPLETE_WITHIN_S = 60.0  # a later throw is never added to dice that have lain this long
SIDE_COLOURS = "side_colours"
REMEMBERED_SIDES = 64


@dataclass(frozen=True)
class Request:
    """What goes with the next roll. With no `command`, the table's own set-up decides."""

    command: Json | None = None
    notes: Json = field(default_factory=dict)
    private: bool = False


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    meant: Meaning
    dice: tuple[Witnessed, ...]

    def to_json(self) -> Json:
        meant = self.meant
        return {
            "id": self.id,
            "text": self.text,
            "seen": meaning.seen([each.die for each in self.dice]),
            "dice": [die_json(each.die) for each in self.dice],
            "game": meant.game,
            "kind": meaning.KINDS[meant.game],
            "faces": meant.faces,
            "sure": [die.sure for die in meant.dice],
            "count": meant.count,
            "pool": meant.pool,
            "sides": list(meant.sides),
        }


class ThrowRoller:
    def __init__(self, logbook: Logbook) -> None:
        self.question: Question | None = None
        self.gathered: list[Witnessed] = []
        self.sides: dict[str, tuple[list[int], list[Witnessed]]] = {}
        """The faces of each side of a contest that has thrown."""
        self._logbook = logbook
        self._landed_at = self._due_at = 0.0
        self._contest: object = None
        self._unanswered: str | None = None  # a command that a tray may yet carry out
        self._cursor = 0

    def expectation(self, keeper: Keeper, request: Request) -> Expectation:
        table = keeper.table()
        asked = request.command and names.settle(request.command, table)
        expected = Expectation(table, asked)
        contest = table.id, (asked or {}).get("id"), expected.sides
        if contest != self._contest:
            self._contest, self.sides = contest, {}
        colours = self._logbook.preference(SIDE_COLOURS, {})
        return Expectation(table, asked, list(self.sides), colours)

    def interrupts(self, throw: Throw) -> bool:
        """Whether the gathered dice were picked up before this throw, and so are a roll apart."""
        return bool(self.gathered) and not any(d.lies_among(throw.spares) for d in self.gathered)

    def take(
        self, throw: Throw, now: float, keeper: Keeper, request: Request, whole: bool = False
    ) -> Entry | None:
        """A throw's roll, if it makes one now. A `whole` one, as in a photo, stands by itself."""
        expected = self.expectation(keeper, request)
        earlier = [] if whole else self.gathered or self._still_good(throw, now, expected)
        self.dismiss()
        self.gathered, self._landed_at = earlier + evidence.witnessed(throw), now
        meant = meaning.meaning([each.die for each in self.gathered], expected)
        if whole or not (meant.short or meant.open_ended):
            return self.settle(keeper, request)
        self._due_at = now + (MISSING_DICE_S if meant.short else MORE_DICE_S)
        return None

    def is_due(self, now: float, rolling: bool) -> bool:
        """Whether the gathered dice have waited long enough for more."""
        return bool(self.gathered) and now >= self._due_at + rolling * LONGEST_EXTRA_S

    def settle(self, keeper: Keeper, request: Request) -> Entry | None:
        """Roll the gathered dice, or ask about them."""
        expected = self.expectation(keeper, request)
        dice, self.gathered = tuple(self.gathered), []
        meant = meaning.meaning([each.die for each in dice], expected)
        doubt = next((each.throw.doubt for each in dice if each.throw.doubt), None)
        text = " ".join(filter(None, [doubt, meant.problem]))
        self.question = Question(new_command_id(), text, meant, dice)
        self._cursor = self._logbook.cursor()
        if text:
            return None
        try:
            return self.answer(keeper, request)
        except (Refusal, RolltrayError) as error:
            self.question = replace(self.question, text=str(error))
            return None

    def answer(
        self,
        keeper: Keeper,
        request: Request,
        faces: Sequence[int] | None = None,
        pool: str | None = None,
    ) -> Entry | None:
        """Roll the question's best guess, or these faces. None while a contest has sides to come.

        If it raises, the question stays open.
        """
        assert self.question is not None
        meant, dice = self.question.meant, self.question.dice
        expected = self.expectation(keeper, request)
        said = list(check.row(meant.faces if faces is None else faces, "The faces"))
        sides = 4 if meant.game == "tide" else 6
        core_dice.checked(said, len(said) if meant.game == "tide" else meant.count, sides)
        shown = _in_order(said, meant, dice)
        command = {"type": meant.game, **(expected.asked or {})}
        if meant.game == "contest":
            if not set(meant.sides) <= set(expected.sides):
                raise RolltrayError("The contest's sides have changed. Throw again.")
            dealt = self.sides | {
                side: (said[2 * at : 2 * at + 2], shown[2 * at : 2 * at + 2])
                for at, side in enumerate(meant.sides)
            }
            if len(meant.sides) < len(expected.sides):
                self.sides, self.question = dealt, None
                return None
            command["sides"], colours, proof = _dealt(expected.command["sides"], dealt)
        else:
            command["faces"], proof = said, shown
            colours = [each.die.colour for each in shown][: len(said)]
            if meant.game == "tide":
                command |= {"count": len(said), "pool": pool or meant.pool}
        notes = request.notes | ({"colours": colours} if len(shown) >= len(said) else {})
        entry = self._send(keeper, command, replace(request, notes=notes), proof)
        if len(meant.sides) > 1:
            self._learn_colours(meant.sides, [each.die.colour for each in shown])
        self.sides = {}
        self.dismiss()
        return entry

    def dismiss(self) -> None:
        self.question, self.gathered, self._unanswered = None, [], None

    def catch_up(self) -> Entry | None:
        """Close the question if a tray rolled it after all, or if the player typed those dice."""
        if self.question is None:
            return None
        for entry in list(self._logbook.entries(after=self._cursor)):
            event, self._cursor = entry.event, entry.cursor
            ours = self._unanswered is not None and event.get("id") == self._unanswered
            if ours or (event["type"], event.get("source")) == (self.question.meant.game, "typed"):
                self.dismiss()
                return entry if ours else None
        return None

    def _send(
        self, keeper: Keeper, command: Json, request: Request, dice: Sequence[Witnessed]
    ) -> Entry:
        self._unanswered = self._unanswered or command.get("id") or new_command_id()
        given = {key: value for key, value in command.items() if value is not None}
        try:
            return evidence.submit_with_proof(
                self._logbook,
                keeper,
                given | {"id": self._unanswered},
                request.notes,
                request.private,
                dice,
            )
        except Refusal:
            self._unanswered = None
            raise

    def _still_good(self, throw: Throw, now: float, expected: Expectation) -> list[Witnessed]:
        """The question's dice that this throw completes, or mends by replacing the unsure."""
        if self.question is None or self._unanswered or now - self._landed_at > COMPLETE_WITHIN_S:
            return []
        dice = self.question.dice
        kept = [each for each in dice if each.lies_among(throw.spares)]
        taken = [each for each in dice if each not in kept]
        if any(each.die.sure for each in taken):
            return []
        if taken:
            return kept if len(throw.dice) <= len(taken) + self.question.meant.short else []
        short = meaning.meaning([each.die for each in kept], expected).short
        if len(throw.dice) <= short:
            return kept
        # A spare die may be thrown for a cocked one that is left lying, unless it is a whole roll.
        sure = [each for each in kept if each.die.sure]
        alone = meaning.meaning(throw.dice, expected)
        return sure if alone.short and len(throw.dice) == len(kept) - len(sure) else []

    def _learn_colours(self, sides: Sequence[str], colours: list[str]) -> None:
        if colours[::2] == colours[1::2] and len(set(colours)) == len(sides):
            keep_side_colours(self._logbook, dict(zip(sides, colours[::2], strict=True)))


def keep_side_colours(logbook: Logbook, colours: dict[str, str]) -> None:
    """Remember whose dice are which colour. A colour has one owner, the latest."""
    known = logbook.preference(SIDE_COLOURS, {})
    others = [
        (side, colour)
        for side, colour in known.items()
        if side not in colours and colour not in colours.values()
    ]
    logbook.prefer(SIDE_COLOURS, dict(others[-REMEMBERED_SIDES:]) | colours)


def _in_order(said: list[int], meant: Meaning, dice: Sequence[Witnessed]) -> list[Witnessed]:
    """The dice in the order of the faces that the player gave, and then any others."""
    by_die = {each.die: each for each in dice}
    left = [by_die[die] for die in meant.dice]
    left += [each for each in dice if each not in left]
    if meant.game == "contest" and len(said) == len(left) > 2:
        pairs = [left[at : at + 2] for at in range(0, len(left), 2)]
        ordered: list[Witnessed] = []
        for at in range(0, len(said), 2):  # the player may have swapped whole sides
            faces = Counter[int | None](said[at : at + 2])
            pair = max(pairs, key=lambda p: (Counter(e.die.value for e in p) & faces).total())
            pairs.remove(pair)
            ordered += pair
        return ordered
    placed: list[Witnessed | None] = []
    for face in said:
        placed.append(next((each for each in left if each.die.value == face), None))
        left = [each for each in left if each is not placed[-1]]
    return [each or left.pop(0) for each in placed if each or left] + left


def _dealt(
    sides: list[Json], dealt: dict[str, tuple[list[int], list[Witnessed]]]
) -> tuple[list[Json], list[str], list[Witnessed]]:
    """A contest's sides with their faces, each face's colour, and all the dice."""
    filled, colours, dice = [], list[str](), list[Witnessed]()
    for side in sides:
        faces, shown = dealt.get(side["name"], (side.get("faces"), []))
        filled.append(side | {"faces": faces})
        colours += [each.die.colour for each in shown] if len(shown) == 2 else ["", ""]
        dice += shown
    return filled, colours, dice
