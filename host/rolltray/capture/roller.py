"""Turns throws into rolls: it gathers dice that land apart, asks when in doubt, and sends once.

It has no thread and no clock of its own. Nothing is spent while a question is open, and a command
keeps its id until the table has said yes or no, so a roll that is sent again cannot count twice.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rolltray import games
from rolltray.app import commands, side_colours
from rolltray.app.keepers import Keeper
from rolltray.app.spelling import respell
from rolltray.capture import evidence, meaning
from rolltray.capture.evidence import Witnessed
from rolltray.capture.meaning import Expectation
from rolltray.errors import RolltrayError
from rolltray.games.throws import Meaning
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.logbook.tables import new_command_id
from rolltray.vision.throw import Throw, die_json
from rolltray_core import check
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Json

MORE_DICE_S = 1.5  # the wait for more dice where no count is expected
MISSING_DICE_S = 4.0  # the wait for an expected die, before asking
LONGEST_EXTRA_S = 5.0  # added to either while something is rolling
COMPLETE_WITHIN_S = 60.0  # a later throw is never added to dice that have lain this long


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
            "kind": games.view(meant.game).kind,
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
        asked = request.command and respell(request.command, table)
        expected = Expectation(table, asked)
        contest = table.id, (asked or {}).get("id"), expected.sides
        if contest != self._contest:
            self._contest, self.sides = contest, {}
        colours = side_colours.known(self._logbook)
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
            return self._roll_or_ask(keeper, request, expected)
        self._due_at = now + (MISSING_DICE_S if meant.short else MORE_DICE_S)
        return None

    def is_due(self, now: float, rolling: bool) -> bool:
        """Whether the gathered dice have waited long enough for more."""
        return bool(self.gathered) and now >= self._due_at + rolling * LONGEST_EXTRA_S

    def conclude(self, keeper: Keeper, request: Request) -> Entry | None:
        """Stop waiting for more dice: roll those that were gathered, or ask about them."""
        return self._roll_or_ask(keeper, request, self.expectation(keeper, request))

    def _roll_or_ask(self, keeper: Keeper, request: Request, expected: Expectation) -> Entry | None:
        dice, self.gathered = tuple(self.gathered), []
        meant = meaning.meaning([each.die for each in dice], expected)
        doubt = next((each.throw.doubt for each in dice if each.throw.doubt), None)
        text = " ".join(filter(None, [doubt, meant.problem]))
        self.question = Question(new_command_id(), text, meant, dice)
        self._cursor = self._logbook.cursor()
        if text:
            return None
        try:
            return self._answer(keeper, request, expected, None, None)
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
        return self._answer(keeper, request, self.expectation(keeper, request), faces, pool)

    def _answer(
        self,
        keeper: Keeper,
        request: Request,
        expected: Expectation,
        faces: Sequence[int] | None,
        pool: str | None,
    ) -> Entry | None:
        assert self.question is not None
        meant, view = self.question.meant, games.view(self.question.meant.game)
        said = list(check.row(meant.faces if faces is None else faces, "The faces"))
        command = {"type": meant.game, **(expected.asked or {}), **view.answered(meant, said, pool)}
        proof = shown = _in_order(said, meant, self.question.dice)
        all_said, colours = said, [each.die.colour for each in shown][: len(said)]
        if meant.sides:
            if not set(meant.sides) <= set(expected.sides):
                raise RolltrayError("The sides have changed. Throw again.")
            share = len(said) // len(meant.sides)
            dealt = self.sides | {
                side: (said[at * share :][:share], shown[at * share :][:share])
                for at, side in enumerate(meant.sides)
            }
            if len(meant.sides) < len(expected.sides):
                self.sides, self.question = dealt, None
                return None
            all_said, colours, proof = _put_together(view.rollers(expected.command), dealt)
        command = commands.with_faces(command, all_said, expected.table)
        notes = request.notes | ({"colours": colours} if len(shown) >= len(said) else {})
        entry = self._send(keeper, command, replace(request, notes=notes), proof, expected.table)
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
        self,
        keeper: Keeper,
        command: Json,
        request: Request,
        dice: Sequence[Witnessed],
        table: Table,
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
                table,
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
            side_colours.keep(self._logbook, dict(zip(sides, colours[::2], strict=True)))


def _in_order(said: list[int], meant: Meaning, dice: Sequence[Witnessed]) -> list[Witnessed]:
    """The dice in the order of the faces that the player gave, and then any others."""
    by_die = {each.die: each for each in dice}
    left = [by_die[die] for die in meant.dice]
    left += [each for each in dice if each not in left]
    if len(meant.sides) > 1 and len(said) == len(left):
        share = len(said) // len(meant.sides)
        groups = [left[at : at + share] for at in range(0, len(left), share)]
        ordered: list[Witnessed] = []
        for at in range(0, len(said), share):  # the player may have swapped whole sides
            faces = Counter[int | None](said[at : at + share])
            group = max(groups, key=lambda g: (Counter(e.die.value for e in g) & faces).total())
            groups.remove(group)
            ordered += group
        return ordered
    placed: list[Witnessed | None] = []
    for face in said:
        placed.append(next((each for each in left if each.die.value == face), None))
        left = [each for each in left if each is not placed[-1]]
    return [each or left.pop(0) for each in placed if each or left] + left


def _put_together(
    rollers: list[tuple[str, int]], dealt: dict[str, tuple[list[int], list[Witnessed]]]
) -> tuple[list[int], list[str], list[Witnessed]]:
    """The thrown faces in the rollers' order, a colour for every face of the roll, and the dice."""
    faces, colours, dice = list[int](), list[str](), list[Witnessed]()
    for name, given in rollers:
        said, shown = dealt.get(name, ([], []))
        known = [each.die.colour for each in shown] if len(shown) == len(said) else []
        faces += said
        colours += known or [""] * (given + len(said))
        dice += shown
    return faces, colours, dice
