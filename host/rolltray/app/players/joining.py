"""Who may join: whoever has the table's code, and a phone that has just given its own seat up.

That phone is not told the code, which may have changed since it scanned one. Its old token becomes
a pass instead. A pass earns one seat in the same campaign, and ends when the code next changes.
"""

import hashlib
import threading
from collections.abc import Callable

from rolltray.app.players import seating
from rolltray.app.players.seating import INVITATION, OLD_CODE, NotAdmitted
from rolltray.logbook import seats
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.seats import SeatRecord
from rolltray_core.types import Json

_PASSES = "passes_to_pick_again"
_using_a_pass = threading.Lock()  # making a character and seating it cannot be one transaction


def give_up(logbook: Logbook, campaign: Campaign, seat: SeatRecord, name: str) -> None:
    with logbook.transaction() as db:
        seating.give_up(logbook, campaign, seat.id, name)
        if not seats.numbered(db, seat.id):
            _keep(logbook, seat.token, {"campaign": campaign.id, "request": None})


def admit(logbook: Logbook, secret: str) -> str:
    """Gives the code or the pass back. A used pass still finds the seat that it earned."""
    if seating.is_code(logbook, INVITATION, secret):
        return secret
    held, campaign = _passes(logbook).get(_digest(secret)), logbook.campaign()
    if not held or held["campaign"] != campaign.id:
        raise NotAdmitted(OLD_CODE)
    if held["request"] and not seating.joined_by(logbook, campaign, held["request"]):
        raise NotAdmitted(OLD_CODE)
    return secret


def join(logbook: Logbook, secret: str, request: str, sit: Callable[[], SeatRecord]) -> SeatRecord:
    """`sit` picks or makes the character, for a `secret` that was admitted."""
    if seating.is_code(logbook, INVITATION, secret):
        return sit()
    with _using_a_pass:
        held = _passes(logbook).get(_digest(secret))
        if not held or held["request"] not in (None, request):
            raise NotAdmitted(OLD_CODE)
        seat = sit()
        with logbook.transaction():
            _keep(logbook, secret, held | {"request": request})
        return seat


def _passes(logbook: Logbook) -> Json:
    """By the digests of their tokens."""
    kept = logbook.preference(_PASSES) or {}
    passes: Json = kept.get(_digest(logbook.preference(INVITATION) or ""), {})
    return passes


def _keep(logbook: Logbook, token: str, held: Json) -> None:
    code = _digest(seating.code(logbook, INVITATION))
    logbook.prefer(_PASSES, {code: _passes(logbook) | {_digest(token): held}})


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
