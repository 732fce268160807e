"""Which seat a throw at the table is for: the host's, or that of a player who has a roll waiting.

A claim of "my throw" comes first. Otherwise a player's own dice go to what they have set up on
their phone. Wherever that is in doubt there is a question, and it goes to whoever has the secret.
"""

from typing import NamedTuple

from rolltray import games
from rolltray.app import running
from rolltray.app.players import characters
from rolltray.app.taught import owners
from rolltray.capture import camera_claim, whose
from rolltray.capture.meaning import Expectation
from rolltray.logbook import drafts, seats
from rolltray.logbook.book import Logbook
from rolltray.logbook.drafts import Draft
from rolltray.logbook.seats import SeatRecord
from rolltray.vision.throw import Throw

_MAY_BE_YOURS = "These may be your dice, and your roll is private. Did you throw them?"


class Destination(NamedTuple):
    seat: SeatRecord | None  # None is the host's
    doubt: str | None = None


class _Waiting(NamedTuple):
    seat: SeatRecord
    draft: Draft
    names: set[str]  # of its characters, those whose dice these are or may be


def destination(
    logbook: Logbook, throw: Throw, claimant: SeatRecord | None, unfinished: SeatRecord | None
) -> Destination:
    """`unfinished` is a seat whose roll lacks dice. It gets those that are nobody else's."""
    dice = whose.in_company(throw).dice
    if not any(die.taught is not None or die.maybe_taught for die in dice):
        return Destination(claimant or unfinished)
    campaign = logbook.campaign()
    table, hosts = running.table(logbook, campaign), drafts.load(logbook.db, campaign.id)
    roll = Expectation(table, taught=owners.known(logbook, campaign, table))
    party, possible = characters.by_id(logbook, campaign, table), whose.possible_owners(dice, roll)
    waiting = [
        _Waiting(record, draft, names)
        for record in seats.in_campaign(logbook.db, campaign.id)
        if (names := {e.name for e in characters.played_by(record, party).values()} & {*possible})
        if _awaits_dice(draft := _draft(logbook, record), hosts)
    ]
    secretive = next((each.seat for each in waiting if each.draft.private), None)
    in_secret = secretive and Destination(secretive, _MAY_BE_YOURS)
    if claimant:
        is_theirs = any(each.seat.id == claimant.id for each in waiting)
        keeps_it = is_theirs or _draft(logbook, claimant).private
        return in_secret if in_secret and not keeps_it else Destination(claimant)
    if unfinished and (not possible or any(each.seat.id == unfinished.id for each in waiting)):
        return Destination(unfinished)
    if camera_claim.is_left(logbook) or (hosts.private and not hosts.is_blank):
        return Destination(None)
    name = whose.thrower(dice, roll)
    if not (theirs := next((each for each in waiting if name in each.names), None)):
        return (
            in_secret if in_secret and hosts.is_blank and not hosts.private else Destination(None)
        )
    if (hosts.is_blank and not hosts.dice) or name not in (roll.sides or [roll.roller]):
        return Destination(theirs.seat)
    is_one_roll = (theirs.draft.setup, theirs.draft.notes) == (hosts.setup, hosts.notes)
    if theirs.draft.is_blank or hosts.is_blank or is_one_roll:
        return Destination(None)
    if theirs.draft.private:
        return Destination(theirs.seat, "The host has a roll set up for you too. Use this one?")
    both = f"{name}'s phone has a roll set up too. Use the dice for this one?"
    return Destination(None, None if roll.sides else both)


def _draft(logbook: Logbook, record: SeatRecord) -> Draft:
    return drafts.load(logbook.db, record.campaign_id, seats.draft_name(record.id))


def _awaits_dice(draft: Draft, hosts: Draft) -> bool:
    """A phone that has said nothing may be in a pocket, where a question would not be seen."""
    game = draft.setup.get("game")
    has_own_game = game and game != hosts.setup.get("game") and games.view(game).takes_any_dice
    return bool(not draft.is_blank or draft.private or draft.dice or has_own_game)
