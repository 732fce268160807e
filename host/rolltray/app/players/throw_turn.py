"""Whose the next throw under the table's camera is. It is the host's unless a player claims it.

A claim ends with that seat's next roll. It also lapses, so that a phone in a pocket cannot keep
taking the others' throws.
"""

import time
from dataclasses import dataclass

from rolltray.app.players.seat import PlayerSeat
from rolltray.logbook import seats
from rolltray.logbook.book import Logbook
from rolltray.logbook.seats import SeatRecord
from rolltray.parse import stored
from rolltray_core import games
from rolltray_core.refusal import Refusal

LAPSES_S = 60  # after the claim, or after the last throw that it took
_PREFERENCE = "throw_turn"


@dataclass(frozen=True)
class _Claim:
    seat: int
    id: str
    after: int  # the logbook's cursor when it was made
    until: float


def claim(seat: PlayerSeat, phones_id: str) -> None:
    """The same id again renews nothing, since its throw may have been made meanwhile."""
    logbook = seat.logbook
    with logbook.transaction():
        last, other = _load(logbook), holder(logbook)
        if other and other.id != seat.record.id:
            names = " and ".join(other.characters.values())
            raise Refusal("taken", f"The next throw is {names}'s. Try again once they have thrown.")
        if not last or last.id != seat.command_id(phones_id):
            until = time.time() + LAPSES_S
            _keep(
                logbook, _Claim(seat.record.id, seat.command_id(phones_id), logbook.cursor(), until)
            )


def release(logbook: Logbook, seat_id: int | None = None) -> None:
    """End a seat's claim. The host, who names no seat, may end anyone's."""
    _lapse_in(logbook, seat_id, 0)


def extend(logbook: Logbook, seat_id: int) -> None:
    _lapse_in(logbook, seat_id, LAPSES_S)


def holder(logbook: Logbook) -> SeatRecord | None:
    last = _load(logbook)
    if not last or time.time() >= last.until:
        return None
    seat, campaign = seats.numbered(logbook.db, last.seat), logbook.campaign()
    if not seat or seat.campaign_id != campaign.id:
        return None
    since = logbook.entries(campaign, last.after)
    has_rolled = any(e.seat == seat.id and e.event["type"] in games.NAMES for e in list(since))
    return None if has_rolled else seat


def _lapse_in(logbook: Logbook, seat_id: int | None, seconds: float) -> None:
    with logbook.transaction():
        last = _load(logbook)
        if last and seat_id in (None, last.seat):
            _keep(logbook, _Claim(last.seat, last.id, last.after, time.time() + seconds))


def _load(logbook: Logbook) -> _Claim | None:
    kept = logbook.preference(_PREFERENCE)
    return stored.load(_Claim, kept, "claim to a throw") if kept else None


def _keep(logbook: Logbook, kept: _Claim) -> None:
    logbook.prefer(_PREFERENCE, stored.dump(kept))
