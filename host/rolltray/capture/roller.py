"""Turns throws into rolls: it gathers dice that land apart, asks when in doubt, and sends once.

It has no thread and no clock of its own. Nothing is spent while a question is open, and a command
keeps its id until the table has said yes or no, so a roll that is sent again cannot count twice.

Dice for the roll that is set up are kept in its draft, so they outlive this object. Dice for a
terminal's own command are kept here, since that command ends with its terminal.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rolltray import games
from rolltray.app import drafts, side_colours
from rolltray.app.keepers import Keeper
from rolltray.app.seat import Seat
from rolltray.app.spelling import respell
from rolltray.app.taught import owners
from rolltray.capture import (
    answer,
    asking,
    completing,
    evidence,
    further_photo,
    meaning,
    waiting,
    whose,
)
from rolltray.capture.evidence import Witnessed
from rolltray.capture.meaning import Expectation
from rolltray.capture.named_shapes import witnessed_as_named
from rolltray.capture.question import Question
from rolltray.capture.waiting import Dealt, WaitingDice
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts as stored_drafts
from rolltray.logbook import ownership, tables
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision.throw import Throw
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

MORE_DICE_S = 1.5  # the wait for more dice where no count is expected
MISSING_DICE_S = 4.0  # the wait for an expected die, before asking
LONGEST_EXTRA_S = 5.0  # added to either while something is rolling
COMPLETE_WITHIN_S = 60.0  # but for notation, no throw is added to dice that have lain this long


@dataclass(frozen=True)
class Request:
    """What goes with the next roll. With no `command`, the table's own set-up decides."""

    command: Json | None = None
    notes: Json = field(default_factory=dict)
    private: bool = False
    id: str = ""  # for the question and the roll that come of it, so that a repeat can be known


class ThrowRoller:
    def __init__(self, logbook: Logbook, seat: str = stored_drafts.HOST) -> None:
        self.question: Question | None = None
        self._logbook, self._seat = logbook, seat
        self._waiting = WaitingDice()
        self._campaign: Campaign | None = None
        self._command: Json | None = None  # that the dice are for, if not the draft
        self._thrower: str | None = None  # whom that command's dice have named
        self._turn = 0  # the draft's, when its dice were read
        self._landed_at: float | None = None  # unknown for dice that have outlived a restart
        self._due_at = 0.0

    @property
    def gathered(self) -> list[Witnessed]:
        """Dice that wait for more to land."""
        return [] if self._waiting.question_id else self._waiting.dice

    @property
    def sides(self) -> Dealt:
        """The faces of each of several rollers who has thrown."""
        return self._waiting.dealt

    def expectation(self, keeper: Keeper, request: Request) -> Expectation:
        """The roll that dice are for now. It also brings the question up to date with that roll."""
        table = keeper.table()
        self._take_up(campaign := ownership.campaign_of(self._logbook, table.id), request.command)
        thrower = {"character": self._thrower} if self._thrower else {}
        asked = request.command and respell(request.command | thrower, table)
        rollers = Expectation(table, asked).sides
        if rollers and self.sides and rollers != self._waiting.rollers:
            self._drop("the sides have changed")
        begun = self._waiting.begun
        if begun and not games.view(begun.game).continues(begun, Expectation(table, asked)):
            self._drop("the roll has changed")
        colours, thrown = side_colours.known(self._logbook), list(self.sides) if rollers else []
        known = owners.known(self._logbook, campaign, table) if campaign else {}
        expected = Expectation(table, asked, thrown, colours, self._waiting.begun, known)
        if not rollers:
            self._waiting.whose = expected.roller  # the dice may have been given to another
        self._ask(expected, request)
        return expected

    def interrupts(self, throw: Throw) -> bool:
        """Whether the gathered dice were picked up before this throw, and so are a roll apart."""
        return bool(self.gathered) and not any(d.lies_among(throw.spares) for d in self.gathered)

    def take(
        self, throw: Throw, now: float, keeper: Keeper, request: Request, whole: bool = False
    ) -> Entry | None:
        """A throw's roll, if it makes one now. A `whole` one, as in a photo, has no wait."""
        throw, expected = whose.in_company(throw), self.expectation(keeper, request)
        if self._waiting.begun and self._waiting.command_id:  # a tray may have rolled those dice
            self._drop("other dice were thrown")
            expected = replace(expected, begun=None)
        for name, (_, dice) in self.sides.items():
            if whole and dice and throw.picture and dice[0].throw.picture == throw.picture:
                raise RolltrayError(f"That photo is {name}'s throw already. Take the next side's.")
        earlier = self._added_to(throw, expected, now, whole)
        if self.question:
            throw = completing.with_any_doubt(self.question, throw, earlier)
        in_hand = replace(self._waiting, dealt={}, begun=None)
        replaced = self.question and not earlier and in_hand.words()
        # It is worded now, since the roll will use the privacy up.
        notice = replaced and self._not_rolled("other dice were thrown", replaced)
        if not (earlier or expected.begun or self.sides):
            expected = self._for_its_owner(throw, keeper, request, expected)
        new = self._new_dice(throw, expected, whole)
        dice = earlier + witnessed_as_named(new, earlier, expected.shapes)
        self._waiting = replace(
            self._waiting.without_last_throw(), dice=dice, whose=expected.roller
        )
        self.question, self._landed_at, entry = None, now, None
        meant = meaning.meaning([each.die for each in self.gathered], expected)
        if whole or not (meant.short or meant.open_ended):
            entry = self._roll_or_ask(keeper, request, expected)
        else:
            self._due_at = now + (MISSING_DICE_S if meant.short else MORE_DICE_S)
            self._keep()
        if notice:
            self._tell(notice)
        return entry

    def would_finish(self, photo: Throw, keeper: Keeper, request: Request) -> bool:
        """Whether a photo's dice are a whole roll, in a game whose dice may call for more."""
        expected = self.expectation(keeper, request)
        dice = self._added_to(photo, expected) + self._new_dice(photo, expected, whole=True)
        meant = meaning.meaning([each.die for each in dice], expected)
        begun = (
            None if meant.problem else games.view(meant.game).placed(meant, meant.faces, expected)
        )
        return bool(begun and begun.is_whole)

    def would_add(self, photo: Throw, keeper: Keeper, request: Request) -> bool:
        """Whether a photo has dice that the question's roll lacks."""
        return bool(self._added_to(photo, self.expectation(keeper, request)))

    def is_due(self, now: float, rolling: bool) -> bool:
        """Whether the gathered dice have waited long enough for more."""
        return bool(self.gathered) and now >= self._due_at + rolling * LONGEST_EXTRA_S

    def conclude(self, keeper: Keeper, request: Request) -> Entry | None:
        """Stop waiting for more dice: roll those that were gathered, or ask about them."""
        expected = self.expectation(keeper, request)
        return self._roll_or_ask(keeper, request, expected) if self.gathered else None

    def answer(
        self,
        keeper: Keeper,
        request: Request,
        faces: Sequence[int] | str | None = None,
        pool: str | None = None,
        question_id: str | None = None,
    ) -> Entry | None:
        """Roll the question's best guess, or these faces, which may be text as it was typed.

        None means that other rollers have to throw, or that the roll calls for more dice.
        If it raises, the question stays open.
        """
        if rolled := self.catch_up():
            return rolled
        expected = self.expectation(keeper, request)
        if self.question is None or question_id not in (None, self.question.id):
            raise RolltrayError(
                "That question is closed: it was dismissed or thrown again, or its roll changed."
            )
        if dice := completing.confirmed(self.question, faces):
            self._waiting.dice, self._waiting.question_id = dice, tables.new_command_id()
            self._ask(expected, request)
            self._keep()
            return None
        return self._send(keeper, request, expected, faces, pool)

    def dismiss(self) -> None:
        """Forget the throw in hand; or with none, the roll that waits for a further die."""
        if not self._waiting.dice or self._waiting.command_id:
            self._waiting.begun, self._waiting.earlier = None, []
        self._put_down()

    def start_again(self) -> None:
        """Forget every roller's throw."""
        self._waiting = WaitingDice()
        self.dismiss()

    def catch_up(self) -> Entry | None:
        """Close the question if its draft has gone, or if a tray rolled it after all."""
        entry = self._logbook.answer(self._waiting.command_id) if self._waiting.command_id else None
        self._take_up(self._campaign, self._command)
        if entry and self._waiting.command_id == entry.command_id:
            self.start_again()
        if not self._waiting.question_id:
            self.question = None
        return entry

    def _put_down(self) -> None:
        """Be done with the throw in hand. A further die that is owed is a question of its own."""
        self._waiting, self.question = self._waiting.without_last_throw(), None
        if self._waiting.begun:
            self._waiting.question_id = tables.new_command_id()
        self._keep()

    def _new_dice(self, throw: Throw, expected: Expectation, whole: bool) -> list[Witnessed]:
        if whole and expected.begun:
            return further_photo.new_dice(throw, self._waiting.earlier, expected)
        return evidence.witnessed(throw)

    def _take_up(self, campaign: Campaign | None, command: Json | None) -> None:
        """Read the dice that wait for a draft, or keep those that wait for the same command."""
        if command != self._command:
            if self._command and self._waiting:
                self._tell(self._not_rolled("its terminal has gone", self._waiting.words()))
            self._waiting, self._thrower = WaitingDice(), None
        self._campaign, self._command = campaign, command
        if campaign and not command:
            self._waiting, self._turn = waiting.load(self._logbook, campaign, self._seat)

    def _keep(self) -> None:
        if self._campaign and not self._command:
            waiting.keep(self._logbook, self._campaign, self._waiting, self._turn, self._seat)

    def _drop(self, reason: str) -> None:
        notice = self._not_rolled(reason, self._waiting.words())
        self.start_again()
        self._tell(notice)

    def _not_rolled(self, reason: str, dice: str) -> str:
        """Only a terminal knows whether its own roll was to be private."""
        campaign = self._campaign or self._logbook.campaign()
        draft = stored_drafts.load(self._logbook.db, campaign.id, self._seat)
        return draft.not_rolled(reason, "a throw for a terminal" if self._command else dice)

    def _tell(self, notice: str) -> None:
        drafts.tell(self._logbook, self._campaign or self._logbook.campaign(), notice, self._seat)

    def _ask(self, expected: Expectation, request: Request) -> bool:
        """Word the question, if there is one, and say whether it still has a reason."""
        state, self.question = self._waiting, None
        if not state.question_id:
            return False
        assert self._campaign
        is_a_players = self._seat != stored_drafts.HOST
        self.question = asking.question(
            self._logbook, self._campaign, state, expected, request.private, is_a_players
        )
        return self.question.text != asking.NO_REASON

    def _for_its_owner(
        self, throw: Throw, keeper: Keeper, request: Request, expected: Expectation
    ) -> Expectation:
        """The roll that a first throw is for, once its dice have said whose it is."""
        assert self._campaign
        seat = Seat(self._logbook, self._campaign, keeper)
        if self._thrower:  # that was an earlier throw's word
            self._thrower = None
            expected = self.expectation(keeper, request)
        thrower = whose.takes_over(seat, self._seat, throw.dice, expected)
        if not thrower:
            return expected
        if self._command:
            self._thrower = thrower if expected.table.party.find(thrower) else None
        else:
            whose.hand_over(seat, self._seat, thrower, meaning.meaning(throw.dice, expected).game)
        return self.expectation(keeper, request)

    def _roll_or_ask(self, keeper: Keeper, request: Request, expected: Expectation) -> Entry | None:
        self._waiting.question_id = request.id or tables.new_command_id()
        if not self._ask(expected, request):
            try:
                return self._send(keeper, request, expected, None, None)
            except (Refusal, RolltrayError):
                self._ask(expected, request)
        self._keep()
        return None

    def _send(
        self,
        keeper: Keeper,
        request: Request,
        expected: Expectation,
        faces: Sequence[int] | str | None,
        pool: str | None,
    ) -> Entry | None:
        assert self.question is not None
        state, meant = self._waiting, self.question.meant
        dice = state.earlier + state.dice
        given = answer.understand(expected, meant, dice, self.sides, faces, pool)
        if given.command is None:
            state.dealt, state.rollers = given.dealt, state.rollers or expected.sides
            state.begun, state.earlier = given.begun, given.proof
            self._put_down()
            if given.begun:
                self._ask(replace(expected, begun=given.begun), request)
            return None
        state.command_id = (
            state.command_id or given.command.get("id") or request.id or tables.new_command_id()
        )
        self._keep()  # before it goes out, so that a crash cannot make it count twice
        notes = request.notes | ({"colours": given.colours} if given.colours else {})
        if given.proof and all(each.throw.photo for each in given.proof):
            notes |= {"photo": True}
        command = given.command | {"id": state.command_id}
        try:
            entry = evidence.submit_with_proof(
                self._logbook, keeper, command, notes, request.private, given.proof, expected.table
            )
        except Refusal:
            state.command_id = state.error = ""
            self._keep()
            raise
        except RolltrayError as error:
            state.error = str(error)
            self._keep()
            raise
        side_colours.learn(self._logbook, given.colours_of(meant.sides))
        self.start_again()
        return entry

    def _added_to(
        self, throw: Throw, expected: Expectation, now: float = 0.0, whole: bool = True
    ) -> list[Witnessed]:
        """The dice in hand that stay in the roll with this throw."""
        question = self.question
        if question is None or self._waiting.command_id:
            return [] if whole else self.gathered
        if completing.adds_to(question, throw, expected):
            return list(question.dice)
        is_late = self._landed_at is not None and now - self._landed_at > COMPLETE_WITHIN_S
        if whole or (is_late and not question.meant.wanted):
            return []
        return completing.still_good(question, throw, expected)
