"""Makes a program's request the next roll, and gives the host their own back afterwards.

As the next roll it is shown by the page and the tray, and any dice are taken for it. It never takes
the place of dice that wait, of a roll that is being entered, or of a private roll. If the host sets
up something else meanwhile, it waits until they have rolled that, or take it up again.
"""

import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import cast

from filelock import FileLock

from rolltray.app import campaigns, drafts, running
from rolltray.app.players import characters
from rolltray.app.players.seat import seated
from rolltray.app.programs import in_draft, requests
from rolltray.app.programs.requests import GAME
from rolltray.app.seat import Seat
from rolltray.errors import RolltrayError
from rolltray.logbook import dice_requests, seats
from rolltray.logbook import drafts as stored_drafts
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.dice_requests import DiceRequest
from rolltray.logbook.drafts import Draft
from rolltray.logbook.seats import SeatRecord
from rolltray_core import games as rules
from rolltray_core import next_roll, systems
from rolltray_core.refusal import Refusal
from rolltray_core.types import Setup

SHOW_RESULT_S = 2.5  # a tray leaves a result when its next roll is changed, so that must wait


def advance(logbook: Logbook, entering: Collection[str] = ()) -> None:
    """Clear away the requests that have ended, and set up the one whose turn it is.

    `entering` names the drafts that someone is in the middle of. It raises if the keeper cannot be
    reached, and may then be called again.
    """
    with _one_at_a_time(logbook):
        requests.bring_up_to_date(logbook)
        for request in dice_requests.unfinished(logbook.db):
            if request.state == "waiting" or _is_on_show(logbook, request):
                continue
            campaigns.wait_for_tray(logbook, logbook.campaign())
            if request.campaign_id == logbook.campaign().id:
                _clear_away(logbook, request)
            else:
                with suppress(RolltrayError, Refusal):  # a tray may still carry its campaign
                    _clear_away(logbook, request)
        if not (first := in_turn(logbook)):
            return
        draft = stored_drafts.load(logbook.db, first.campaign_id)
        if stored_drafts.HOST not in entering and _is_due(logbook, first, draft):
            campaigns.wait_for_tray(logbook, logbook.campaign())
            _offer(logbook, first, entering)
        else:
            _give_way_to_undo(logbook, first, draft)
            _offer_again_to_phones(logbook, first, entering)


def in_turn(logbook: Logbook) -> DiceRequest | None:
    return next(iter(dice_requests.waiting(logbook.db)), None)


def key(request: DiceRequest) -> str:
    """The pages' name for a request. Its id alone may also be another program's."""
    return f"{request.pairing}.{request.id}"


def is_key(name: str) -> bool:
    """Whether it names a request. The id of a host's call has no full stop."""
    return "." in name


def take_up(seat: Seat, request_key: str, character: str | None = None) -> None:
    """Make the request whose turn it is this seat's next roll."""
    with _one_at_a_time(seat.logbook):
        request = in_turn(seat.logbook)
        if not request or key(request) != request_key:
            raise RolltrayError("Those dice are no longer asked for.")
        if request.character and character not in (None, request.character):
            raise RolltrayError(f"Those dice are asked of {request.character}.")
        draft = _draft_of(seat)
        if not in_draft.is_taken_up(request, draft):
            if reason := in_draft.obstacle(request, draft):
                raise RolltrayError(reason)
            _make_next(seat, request, character or request.character)


def _one_at_a_time(logbook: Logbook) -> FileLock:
    """A tray cannot be spoken to from inside a transaction, so this keeps the steps together."""
    return FileLock(logbook.folder / "requests.lock", poll_interval=0.005)


def _is_on_show(logbook: Logbook, request: DiceRequest) -> bool:
    roll = requests.public_answer(logbook, request)
    is_fresh = roll and roll.keeper == "tray" and 0 <= time.time() - roll.arrived < SHOW_RESULT_S
    return bool(is_fresh) and not in_turn(logbook)


def _is_due(logbook: Logbook, request: DiceRequest, draft: Draft) -> bool:
    """Whether to make the request the host's next roll now, in place of their `draft`.

    One that they put aside comes back once they have rolled, or have picked another roller.
    """
    if in_draft.is_taken_up(request, draft) or draft.private:
        return False
    if request.offered is None:
        return not draft.dice
    if not draft.is_blank:
        return False
    is_others = draft.setup.get("game") == GAME and draft.setup.get("character") != request.roller
    if is_others and not request.character:
        return True  # with any dice that were thrown for it, and have been given to that roller
    later = list(logbook.entries(logbook.campaign(), request.offered))
    has_rolled = any(each.event["type"] in rules.NAMES and not each.seat for each in later)
    return has_rolled and not draft.dice


def _give_way_to_undo(logbook: Logbook, request: DiceRequest, draft: Draft) -> None:
    """Give the host the set-up of a roll that they have just undone, in place of the request.

    The undo would have done so itself, if the request had not been set up.
    """
    campaign = logbook.campaign()
    if campaign.id != request.campaign_id:
        return  # it was left just now
    if request.offered is None or draft.dice or not in_draft.is_taken_up(request, draft):
        return
    later = [each for each in logbook.entries(campaign, request.offered) if not each.seat]
    if not later or later[-1].event["type"] != "undo" or "draft" not in later[-1].event:
        return
    roll = logbook.family(later[-1].root_table, later[-1].root)[0]
    if not dice_requests.answered_by(logbook.db, roll.cursor):
        campaigns.wait_for_tray(logbook, campaign)
        host = Seat(logbook, campaign, running.keeper(logbook, campaign))
        _withdraw(host, request)
        _give_back(host, request, Draft(later[-1].event["draft"], roll.notes))
        _note(logbook, request, offered=logbook.cursor())


def _offer(logbook: Logbook, request: DiceRequest, entering: Collection[str]) -> None:
    """Set it up for the host, and on the roller's phone if that has nothing set up."""
    campaign = logbook.campaign()
    if campaign.id != request.campaign_id:
        return  # it was left just now
    host = Seat(logbook, campaign, running.keeper(logbook, campaign))
    table = host.keeper.table()
    roller = table.party.find(request.character) or table.active
    _make_next(host, request, roller.name)
    records = seats.in_campaign(logbook.db, campaign.id)
    free = [each for each in records if seats.draft_name(each.id) not in entering]
    _offer_to_phones(logbook, request, roller.name, free)


def _offer_again_to_phones(
    logbook: Logbook, request: DiceRequest, entering: Collection[str]
) -> None:
    """Like the host, a phone has it back after a roll of its own."""
    campaign, since = logbook.campaign(), request.offered_to_phones
    if since is None or not request.roller or campaign.id != request.campaign_id:
        return
    later = list(logbook.entries(campaign, since))
    rolled = {each.seat for each in later if each.event["type"] in rules.NAMES}
    records = [each for each in seats.in_campaign(logbook.db, campaign.id) if each.id in rolled]
    if records and not any(seats.draft_name(each.id) in entering for each in records):
        _offer_to_phones(logbook, request, request.roller, records)


def _offer_to_phones(
    logbook: Logbook, request: DiceRequest, roller: str, records: list[SeatRecord]
) -> None:
    campaign, cursor = logbook.campaign(), logbook.cursor()
    party = characters.by_id(logbook, campaign, running.table(logbook, campaign))
    for record in records:
        if any(each.name == roller for each in characters.played_by(record, party).values()):
            phone = seated(logbook, record)
            if (draft := _draft_of(phone)).is_blank and not in_draft.obstacle(request, draft):
                _make_next(phone, request, roller)
    _note(logbook, request, offered_to_phones=cursor)


def _make_next(seat: Seat, request: DiceRequest, character: str | None) -> None:
    logbook, is_host = seat.logbook, seat.draft_name == stored_drafts.HOST
    if is_host:
        own = replace(_draft_of(seat), setup=dict(seat.keeper.table().next), lent=None)
        is_nothing_new = own.setup["game"] == GAME and (
            own.is_blank or in_draft.is_for(request, own.setup)
        )
        if not (request.put_aside and is_nothing_new):
            _note(
                logbook, request, put_aside=in_draft.unseen_without(request, own, request.put_aside)
            )
    fields = dict.fromkeys(rules.get(GAME).FIELDS) | ({"character": character} if character else {})
    wanted = {"game": GAME, "notation": in_draft.written(request), "system": systems.NONE}
    seat.keeper.set_next(fields | wanted)
    drafts.change(logbook, seat.campaign, lambda now: replace(now, notes={}), seat.draft_name)
    if is_host:
        _note(logbook, request, offered=logbook.cursor(), roller=seat.keeper.table().active.name)


def _clear_away(logbook: Logbook, request: DiceRequest) -> None:
    if request.after is not None:
        campaign = next(each for each in logbook.campaigns() if each.id == request.campaign_id)
        for record in seats.in_campaign(logbook.db, campaign.id):
            _forget(logbook, campaign, request, seats.draft_name(record.id))
        if request.put_aside or in_draft.is_for(
            request, stored_drafts.load(logbook.db, campaign.id).setup
        ):
            host = Seat(logbook, campaign, running.keeper(logbook, campaign))
            _withdraw(host, request)
            if request.put_aside:
                _give_back(host, request, request.put_aside)
    _note(logbook, request, finished=True, put_aside=None)


def _forget(logbook: Logbook, campaign: Campaign, request: DiceRequest, seat_name: str) -> None:
    """Take it out of a phone's draft. That needs no keeper, so its campaign need not be open."""

    def without_it(draft: Draft) -> Draft:
        if not in_draft.is_for(request, draft.setup):
            return in_draft.unseen_without(request, draft)
        setup = dict(next_roll.cleared(cast("Setup", draft.setup)))
        return replace(in_draft.without_dice(request, draft), setup=setup, notes={}, lent=None)

    draft = stored_drafts.load(logbook.db, campaign.id, seat_name)
    if without_it(draft) != draft:
        drafts.change(logbook, campaign, without_it, seat_name)


def _withdraw(host: Seat, request: DiceRequest) -> None:
    def without_it(draft: Draft) -> Draft:
        if in_draft.is_for(request, draft.setup):
            return replace(in_draft.without_dice(request, draft), notes={})
        return in_draft.unseen_without(request, draft, request.put_aside)

    drafts.change(host.logbook, host.campaign, without_it)
    if in_draft.is_for(request, _draft_of(host).setup):
        host.keeper.set_next(dict.fromkeys(rules.get(GAME).FIELDS))


def _give_back(host: Seat, request: DiceRequest, own: Draft) -> None:
    """Unless the host has turned to another roll meanwhile. Privacy is never put aside."""
    now, table = _draft_of(host), host.keeper.table()
    is_set_up = next_roll.is_set_up(cast("Setup", now.setup))
    if is_set_up or now.notes or now.dice or table.next["game"] != GAME:
        return
    stays = {"private"} | ({"character"} if own.is_blank and not request.character else set())
    fields = {key: value for key, value in own.on(table).items() if key not in stays}
    if not fields.items() <= table.next.items():  # which would take a result off the LEDs
        try:
            host.keeper.set_next(fields)
        except Refusal as refusal:
            if refusal.code == "stale":  # the tray is changing tables, so another try will do
                raise
            drafts.tell(host.logbook, host.campaign, f"Set your roll up again. {refusal}")
            return

    def as_it_was(draft: Draft) -> Draft:
        back = own.following(draft.setup, table.party)
        return replace(draft, notes=back.notes, other_games=back.other_games)

    drafts.change(host.logbook, host.campaign, as_it_was)


def _note(logbook: Logbook, request: DiceRequest, **changes: object) -> None:
    """Change the request as it is now, since another thread may have ended it."""
    with logbook.transaction() as db:
        now = dice_requests.named(db, request.pairing, request.id) or request
        dice_requests.keep(db, replace(now, **changes))  # type: ignore[arg-type]


def _draft_of(seat: Seat) -> Draft:
    return stored_drafts.load(seat.logbook.db, seat.campaign.id, seat.draft_name)
