"""Who sits where: the invitation, joining, each seat's token, and revoking one."""

import hashlib
import secrets
import threading
import time
from dataclasses import replace

from rolltray.app import roster, running
from rolltray.app.players import characters
from rolltray.app.players.characters import PartyById
from rolltray.app.players.keeper import without_the_laptops_details
from rolltray.app.players.permission import FORBIDDEN
from rolltray.app.seat import Seat
from rolltray.errors import RolltrayError
from rolltray.logbook import seats
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.seats import SeatRecord
from rolltray.parse import names
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json, Row

SEATS = 16  # in a campaign
# Two codes let a phone in without a seat: one to join, and one only to watch.
INVITATION, TELEVISION = "invitation", "television"
REVOKED = "This seat's link is no longer good. Scan the table's code to join."
OLD_CODE = "That code is no longer good. Ask the host for the new one."
_ADDRESS, _TURNED_ON = "players_address", "players_turned_on"
_AN_EVENING_S = 12 * 3600
_joining = threading.Lock()  # making a character and seating it cannot be one transaction


class NotAdmitted(RolltrayError):
    """A token or a code is unknown, or no longer good."""


def code(logbook: Logbook, kind: str) -> str:
    with logbook.transaction():
        if not logbook.preference(kind):
            renew(logbook, kind)
        return str(logbook.preference(kind))


def renew(logbook: Logbook, kind: str) -> None:
    logbook.prefer(kind, seats.new_secret())


def is_code(logbook: Logbook, kind: str, given: str) -> bool:
    kept = logbook.preference(kind)
    return bool(kept) and secrets.compare_digest(kept.encode(), given.encode())


def require_code(logbook: Logbook, given: str, kind: str) -> None:
    if not is_code(logbook, kind, given):
        raise NotAdmitted(OLD_CODE)


def address(logbook: Logbook) -> str | None:
    """Where phones were last served, such as http://192.168.1.7:8765."""
    last: str | None = logbook.preference(_ADDRESS)
    return last


def keep_address(logbook: Logbook, served_at: str) -> None:
    logbook.prefer(_ADDRESS, served_at)
    logbook.prefer(_TURNED_ON, time.time())


def note_turned_off(logbook: Logbook) -> None:
    logbook.prefer(_TURNED_ON, None)


def were_on_tonight(logbook: Logbook) -> bool:
    """Whether phones were turned on in the last hours, and not turned off since."""
    return bool(time.time() < (logbook.preference(_TURNED_ON) or 0) + _AN_EVENING_S)


def link(served_at: str, kind: str, secret: str) -> str:
    """The secret follows the #, so a browser sends it to nobody unasked. `kind` may be "seat"."""
    return f"{served_at}/{'tv' * (kind == TELEVISION)}#{kind}={secret}"


def admit(logbook: Logbook, token: str) -> SeatRecord:
    """The seat that has this token. From now on, nobody else can pick its characters."""
    seat = seats.with_token(logbook.db, token)
    if seat and seat.taken_by is None:
        with logbook.transaction() as db:
            if seat := seats.with_token(db, token):
                seats.keep(db, seat := replace(seat, taken_by=""))
    if seat is None:
        raise NotAdmitted(REVOKED)
    return seat


def choices(logbook: Logbook, campaign: Campaign) -> list[Json]:
    """The characters for a newcomer to pick from, and whether each is `free`."""
    party = _party(logbook, campaign)
    taken = [seat for seat in seats.in_campaign(logbook.db, campaign.id) if _is_taken(seat)]
    played = {known for seat in taken for known in characters.played_by(seat, party)}
    return [
        {"name": each.name, "free": known not in played}
        for known, each in party.items()
        if len(party) > 1 or not roster.is_placeholder(each)
    ]


def pick(logbook: Logbook, campaign: Campaign, name: str, request: str) -> SeatRecord:
    """Seat a newcomer as a character whom nobody plays. The same `request` gets the same seat."""
    with logbook.transaction() as db:
        if seat := joined_by(logbook, campaign, request):
            return seat
        party = _party(logbook, campaign)
        known = _id_of(party, name)
        if (seat := _seat_of(logbook, campaign, party, known)) and _is_taken(seat):
            raise Refusal(
                "taken",
                f"{party[known].name} is on another phone. If you play them, ask the host for their"
                " own code.",
            )
        if seat:  # its link was never opened, and whoever has it must not share this seat
            seats.revoke(db, seat)
        seat = replace(_add(logbook, campaign, {known: party[known].name}), taken_by=request)
        seats.keep(db, seat)
        return seat


def make(
    logbook: Logbook, campaign: Campaign, name: str, pools: list[Row] | None, request: str
) -> SeatRecord:
    """Add a character for a newcomer, and seat them. A pool whose size is None has it rolled."""
    with _joining:
        if seat := joined_by(logbook, campaign, request):
            return seat
        _require_room(logbook, campaign)
        # The event's id is shown in exports, and the request must stay secret.
        command_id = hashlib.sha256(request.encode()).hexdigest()[:20]
        command: Json = {"type": "add", "id": command_id, "name": name}
        command |= {} if pools is None else {"pools": pools}
        # The placeholder leaves for the first character, unless someone is playing it.
        is_played = any(map(_is_taken, seats.in_campaign(logbook.db, campaign.id)))
        with without_the_laptops_details():
            host = Seat(logbook, campaign, running.keeper(logbook, campaign))
            entry = host.send(command) if is_played else roster.add_first(host, command)
        return pick(logbook, campaign, entry.event["character"], request)


def for_everyone(logbook: Logbook, campaign: Campaign) -> list[tuple[str, SeatRecord]]:
    """Each character's name and seat. One who has none is given one, as far as there is room."""
    with logbook.transaction():
        party, found = _party(logbook, campaign), []
        for known, each in party.items():
            seat = _seat_of(logbook, campaign, party, known)
            found.append((each.name, seat or _add(logbook, campaign, {known: each.name})))
        return found


def for_character(logbook: Logbook, campaign: Campaign, name: str) -> SeatRecord:
    with logbook.transaction():
        party = _party(logbook, campaign)
        known = _id_of(party, name)
        seat = _seat_of(logbook, campaign, party, known)
        return seat or _add(logbook, campaign, {known: party[known].name})


def assign(logbook: Logbook, campaign: Campaign, seat_id: int, name: str) -> None:
    """Give a seat one more character. The seat that had them loses them."""
    with logbook.transaction() as db:
        party, seat = _party(logbook, campaign), _numbered(logbook, campaign, seat_id)
        known = _id_of(party, name)
        if (other := _seat_of(logbook, campaign, party, known)) and other != seat:
            _take_away(logbook, other, party, known)
        theirs = characters.as_now_known(seat, party) | {known: party[known].name}
        seats.keep(db, replace(seat, characters=theirs))


def give_up(logbook: Logbook, campaign: Campaign, seat_id: int, name: str) -> None:
    """A seat frees one of its own characters, for another phone to pick."""
    with logbook.transaction():
        party, seat = _party(logbook, campaign), _numbered(logbook, campaign, seat_id)
        ids = {each.name: known for known, each in characters.played_by(seat, party).items()}
        if name not in ids:
            raise Refusal(FORBIDDEN, f"This phone does not play {name}.")
        _take_away(logbook, seat, party, ids[name])


def revoke(logbook: Logbook, campaign: Campaign, seat_id: int) -> None:
    """The invitation changes too, or the same phone could simply join again."""
    with logbook.transaction() as db:
        seats.revoke(db, _numbered(logbook, campaign, seat_id))
        renew(logbook, INVITATION)


def _take_away(logbook: Logbook, seat: SeatRecord, party: PartyById, known: str) -> None:
    """A seat ends with its last character."""
    left = characters.as_now_known(seat, party)
    del left[known]
    seats.keep(logbook.db, replace(seat, characters=left))
    if not left:
        seats.revoke(logbook.db, seat)


def _party(logbook: Logbook, campaign: Campaign) -> PartyById:
    return characters.by_id(logbook, campaign, running.table(logbook, campaign))


def _id_of(party: PartyById, typed: str) -> str:
    ids = {each.name: known for known, each in party.items()}
    name = names.match(typed, ids)
    if name not in ids:
        raise Refusal("unknown", f"There is no such character. The party: {', '.join(ids)}.")
    return ids[name]


def _is_taken(seat: SeatRecord) -> bool:
    return seat.taken_by is not None


def joined_by(logbook: Logbook, campaign: Campaign, request: str) -> SeatRecord | None:
    known = seats.in_campaign(logbook.db, campaign.id)
    return next((seat for seat in known if seat.taken_by == request), None)


def _seat_of(
    logbook: Logbook, campaign: Campaign, party: PartyById, known: str
) -> SeatRecord | None:
    every = seats.in_campaign(logbook.db, campaign.id)
    return next((seat for seat in every if known in characters.played_by(seat, party)), None)


def _numbered(logbook: Logbook, campaign: Campaign, seat_id: int) -> SeatRecord:
    seat = seats.numbered(logbook.db, seat_id)
    if seat is None or seat.campaign_id != campaign.id:
        raise RolltrayError(f"{campaign.name} has no such seat: it may have been revoked already.")
    return seat


def _add(logbook: Logbook, campaign: Campaign, played: dict[str, str]) -> SeatRecord:
    _require_room(logbook, campaign)
    return seats.add(logbook.db, campaign.id, played)


def _require_room(logbook: Logbook, campaign: Campaign) -> None:
    """A link that was never opened, for a character who has left, gives its room up."""
    party = _party(logbook, campaign)
    for seat in seats.in_campaign(logbook.db, campaign.id):
        if not _is_taken(seat) and not characters.played_by(seat, party):
            seats.revoke(logbook.db, seat)
    if len(seats.in_campaign(logbook.db, campaign.id)) >= SEATS:
        raise RolltrayError(f"The limit is {SEATS} seats a campaign. The host can revoke one.")
