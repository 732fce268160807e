"""Real dice for players' seats: a phone's photo, and a claimed throw under the table's camera.

They wait in the seat's own draft, so a question about them reaches that phone alone, and outlives
a restart.
"""

import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rolltray.app import drafts
from rolltray.app.players import throw_turn
from rolltray.app.players.seat import PlayerSeat, seated
from rolltray.capture import learnt, meaning, photos, seat_by_dice
from rolltray.capture.meaning import Expectation
from rolltray.capture.roller import COMPLETE_WITHIN_S, Request, ThrowRoller
from rolltray.logbook import drafts as stored_drafts
from rolltray.logbook import seats
from rolltray.logbook.book import Logbook
from rolltray.logbook.seats import SeatRecord
from rolltray.vision.throw import Throw
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

_reading = threading.Lock()  # so that a photo that is sent again waits for its first reading
# By seat, so that a throw and an answer never cross.
_in_turn: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)


def photo(seat: PlayerSeat, data: bytes, phones_id: str) -> None:
    """Roll a photo's dice, or open a question. The same id twice is one photo."""
    key = seat.command_id(phones_id)
    with _reading:
        if seats.sender(seat.logbook.db, key):
            return
        throw = photos.throw_in_upload(data, "The photo", learnt.lessons_of(seat.logbook))
        with _in_turn[seat.record.id]:
            roller = ThrowRoller(seat.logbook, seat.draft_name)
            roller.take(throw, 0.0, seat.keeper, Request(id=key), whole=True)
        seats.sign(seat.logbook.db, key, seat.record.id)  # even if it has only raised a question


def answer(
    seat: PlayerSeat, question_id: str, faces: Sequence[int] | str | None, pool: str | None
) -> None:
    """The roll takes its question's id, so an answer that comes twice is one roll."""
    with _in_turn[seat.record.id]:
        if not seat.has_sent(question_id):
            roller = ThrowRoller(seat.logbook, seat.draft_name)
            roller.answer(seat.keeper, Request(id=question_id), faces, pool, question_id)


def dismiss(seat: PlayerSeat, question_id: str | None) -> None:
    """Forget a question's dice; or with no question, all that wait."""
    with _in_turn[seat.record.id]:
        roller = ThrowRoller(seat.logbook, seat.draft_name)
        roller.expectation(seat.keeper, Request())
        if question_id is None:
            roller.start_again()
        elif roller.question and roller.question.id == question_id:
            roller.dismiss()


def describe(seat: PlayerSeat) -> Json:
    """The seat's waiting dice, with no picture."""
    roller = ThrowRoller(seat.logbook, seat.draft_name)
    if stored_drafts.load(seat.logbook.db, seat.campaign.id, seat.draft_name).dice:
        roller.expectation(seat.keeper, Request())
    gathered = [each.die for each in roller.gathered]
    return {
        "question": roller.question and roller.question.to_json(),
        "so_far": meaning.seen(gathered) if gathered else "",
        "sides": {name: faces for name, (faces, _) in roller.sides.items()},
    }


class ClaimedThrows:
    """Gives the camera's throws to the seat that has claimed them, or whose dice they are.

    It is for one thread.
    """

    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook
        self._last: tuple[SeatRecord, ThrowRoller] | None = None
        self._taken_at = 0.0

    @property
    def gathered(self) -> int:
        """How many dice wait for more to land."""
        return len(self._last[1].gathered) if self._last else 0

    def expectation(self) -> Expectation | None:
        """The roll that the next throw is for, if a player has claimed it."""
        return self._expected_of(throw_turn.holder(self._logbook))

    def take(self, throw: Throw, now: float, whole: bool = False) -> Throw | None:
        """None if a player's seat has taken it. Else it is the host's, perhaps with a doubt.

        A `whole` one is the host's photo, which no claim reaches.
        """
        if self._last and (whole or self._last[1].interrupts(throw)):
            self._conclude()
        claimant = None if whole else throw_turn.holder(self._logbook)
        unfinished = None if whole else self._unfinished(now)
        record, doubt = seat_by_dice.destination(self._logbook, throw, claimant, unfinished)
        throw = replace(throw, doubt=" ".join(filter(None, [throw.doubt, doubt])) or None)
        if not (record and self._expected_of(record)):
            return throw
        assert self._last
        roller, self._taken_at = self._last[1], now
        with _in_turn[record.id]:
            if claimant:
                throw_turn.extend(self._logbook, record.id)
            roller.take(throw, now, seated(self._logbook, record).keeper, Request(), whole)
        if whole and roller.question:
            notice = "Those are a player's dice, and their phone has a question about them."
            drafts.tell(self._logbook, self._logbook.campaign(), notice)
        return None

    def tick(self, now: float, rolling: bool) -> None:
        if self._last and self._last[1].is_due(now, rolling):
            self._conclude()

    def _expected_of(self, record: SeatRecord | None) -> Expectation | None:
        if not record:
            return None
        try:
            seat = seated(self._logbook, record)
            return self._roller_of(seat).expectation(seat.keeper, Request())
        except Refusal:  # its character has left
            return None

    def _unfinished(self, now: float) -> SeatRecord | None:
        """The seat that took the last throw, if its roll still lacks dice."""
        if not self._last or now > self._taken_at + COMPLETE_WITHIN_S:
            return None
        record, roller = self._last
        still = seats.numbered(self._logbook.db, record.id)
        meant = self._expected_of(still) and roller.question and roller.question.meant
        return still if roller.gathered or (meant and (meant.short or meant.next_die)) else None

    def _roller_of(self, seat: PlayerSeat) -> ThrowRoller:
        if not self._last or self._last[0].id != seat.record.id:
            self._conclude()
            self._last = seat.record, ThrowRoller(self._logbook, seat.draft_name)
        return self._last[1]

    def _conclude(self) -> None:
        if not (self._last and self.gathered):
            return
        record, roller = self._last
        try:
            with _in_turn[record.id]:
                if still := seats.numbered(self._logbook.db, record.id):
                    roller.conclude(seated(self._logbook, still).keeper, Request())
                    return
        except Refusal as refusal:
            notice = f"Your throw was not rolled. {refusal}"
            drafts.tell(
                self._logbook, self._logbook.campaign(), notice, seats.draft_name(record.id)
            )
        self._last = None
