"""A program asks the table for dice, and the roll that is made for it is the answer.

A request is an ordinary roll in notation, labelled with who asks and for what. They take turns.
The first public roll with that label and those dice answers it, whichever seat made it, and an
answer is final. `set_up` makes the request somebody's next roll.
"""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from rolltray.app import feed, running
from rolltray.app.spelling import character_of
from rolltray.app.visibility import Audience, may_see
from rolltray.logbook import dice_requests, pairings, trays
from rolltray.logbook.book import Logbook
from rolltray.logbook.dice_requests import DiceRequest, State
from rolltray.logbook.entry import Entry
from rolltray.logbook.pairings import Pairing
from rolltray.tray import older_firmware
from rolltray_core import games as rules
from rolltray_core import limits, systems
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json, Setup

GAME = "roll"
MOST_WAITING = 8
BUSY, CONFLICT, UNKNOWN = "busy", "conflict", "request"  # refusals' codes
NOT_PLAYED, OLD_TRAY = "game", "firmware"
_CLOCK_SLACK_S = 2.0  # a tray's times are worked out from its uptime


def ask(
    logbook: Logbook,
    asker: Pairing,
    request_id: str,
    sizes: Sequence[int],
    purpose: str,
    character: str | None,
    lasts_s: float,
) -> DiceRequest:
    """Asked again with the same id, it gives the same request, whatever has become of it."""
    purpose = " ".join(purpose.split())
    with logbook.transaction() as db:
        bring_up_to_date(logbook)
        if known := dice_requests.named(db, asker.id, request_id):
            if (known.sizes, known.purpose) != (tuple(sizes), purpose):
                raise Refusal(CONFLICT, "That id was used for another request. Make up a new one.")
            return known
        if len(dice_requests.waiting(db)) >= MOST_WAITING:
            raise Refusal(BUSY, f"{MOST_WAITING} requests are waiting already. Ask again later.")
        campaign, now = logbook.campaign(), time.time()
        table = running.table(logbook, campaign)
        if table.id != campaign.table_id and "private" not in trays.abilities(db, table.id):
            raise Refusal(OLD_TRAY, older_firmware.NO_DICE)
        if GAME not in table.party.played():
            raise Refusal(NOT_PLAYED, "This campaign does not play Dice. Tick it under Rules.")
        if len(set(sizes)) > limits.TERMS_A_ROLL:
            raise Refusal("limit", f"Ask for at most {limits.TERMS_A_ROLL} sizes of die at once.")
        label = f"{asker.name}: {purpose}" if purpose else asker.name
        written = f"{'+'.join(terms(sizes))} # {label}"[: limits.NOTATION_CHARACTERS].rstrip()
        roller = character_of(table, character).name
        setup = {"game": GAME, "character": roller, "notation": written, "system": systems.NONE}
        plan: Json = dict(table.plan(cast("Setup", setup)))
        request = DiceRequest(
            *(asker.id, request_id, asker.name, campaign.id, tuple(sizes), purpose),
            *(character and roller, plan["notation"], plan["label"], now, now + lasts_s),
        )
        dice_requests.keep(db, request)
        return look_up(logbook, asker.id, request_id)


def terms(sizes: Sequence[int]) -> list[str]:
    """Such as "2d20" and "1d4"."""
    return [f"{count}d{sides}" for sides, count in Counter(sizes).items()]


def look_up(logbook: Logbook, pairing: int, request_id: str) -> DiceRequest:
    bring_up_to_date(logbook)
    request = dice_requests.named(logbook.db, pairing, request_id)
    if not request:
        raise Refusal(UNKNOWN, "There is no such request.")
    return request


def cancel(logbook: Logbook, pairing: int, request_id: str, reason: str) -> DiceRequest:
    """One that has ended stays as it is, so dice that fell first still count."""
    with logbook.transaction() as db:
        request = look_up(logbook, pairing, request_id)
        if request.state == "waiting":
            request = _ended(request, "cancelled", reason)
            dice_requests.keep(db, request)
            bring_up_to_date(logbook)
    return request


def public_answer(logbook: Logbook, request: DiceRequest) -> Entry | None:
    """The roll that answered it, unless that has been hidden since."""
    entry = next(logbook.entries(after=request.roll - 1)) if request.roll else None
    return entry if entry and may_see(Audience.PUBLIC, entry) else None


def bring_up_to_date(logbook: Logbook) -> None:
    """End the waiting requests that a roll has answered, or that have lapsed. It seldom writes."""
    if _next_change(logbook):
        with logbook.transaction() as db:
            while changed := _next_change(logbook):
                dice_requests.keep(db, changed)


def _next_change(logbook: Logbook) -> DiceRequest | None:
    waiting = dice_requests.waiting(logbook.db)
    if not waiting:
        return None
    if answered := _answered(logbook, waiting[0]):
        return answered
    paired, campaign = {each.id for each in pairings.current(logbook.db)}, logbook.campaign()
    is_played = GAME in running.table(logbook, campaign).party.played()
    for request in waiting:
        if request.pairing not in paired:
            return _ended(request, "cancelled", f"{request.asker} is no longer paired")
        if request.campaign_id != campaign.id:
            return _ended(request, "cancelled", "another campaign was opened")
        if not is_played:
            return _ended(request, "cancelled", "the campaign no longer plays Dice")
        if time.time() > request.expires:
            return _ended(request, "expired", f"{request.asker}'s request ran out of time")
    return replace(waiting[0], after=logbook.cursor()) if waiting[0].after is None else None


def _ended(request: DiceRequest, state: State, reason: str) -> DiceRequest:
    return replace(request, state=state, reason=reason)


def _answered(logbook: Logbook, request: DiceRequest) -> DiceRequest | None:
    if request.after is None:
        return None
    for entry in list(logbook.entries(after=request.after)):
        if not _is_made_for(request, entry):
            continue
        family = logbook.family(*entry.place)
        if any(each.event["type"] == "reveal" for each in family):
            continue  # it was made in private, and so for something else
        roll, _ = feed.as_it_stands(logbook, entry, Audience.PUBLIC)
        faces: dict[int, list[int]] = {}
        for rolled in rules.thrown(roll.event):
            faces.setdefault(rolled.sides, []).extend(rolled.faces)
        if {sides: len(each) for sides, each in faces.items()} == Counter(request.sizes):
            dealt = tuple(faces[sides].pop(0) for sides in request.sizes)
            return replace(request, state="answered", roll=entry.cursor, faces=dealt)
    return None


def _is_made_for(request: DiceRequest, entry: Entry) -> bool:
    """A roll that a tray made earlier, and has only now brought across, is not."""
    return (
        (entry.event["type"], entry.event.get("label")) == (GAME, request.label)
        and may_see(Audience.PUBLIC, entry)
        and not entry.undone
        and request.made - _CLOCK_SLACK_S <= (entry.time or 0) <= request.expires
    )
