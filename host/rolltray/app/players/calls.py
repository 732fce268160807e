"""The host calls for a roll from some characters, and says what is at stake before the dice fall.

A call waits for each of them until they have made that roll, from whichever seat. So an undo makes
it wait again.
"""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from rolltray import games
from rolltray.app import drafts, running
from rolltray.app.players import characters
from rolltray.app.players.keeper import with_draft
from rolltray.app.players.seat import seated
from rolltray.app.seat import Seat
from rolltray.app.spelling import character_of, respell
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts as stored_drafts
from rolltray.logbook import roll_calls, seats
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.roll_calls import Call
from rolltray.parse.notes import check_notes
from rolltray_core import games as rules
from rolltray_core import rolls
from rolltray_core.character import Character
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Json, Setup

LASTS_S = 12 * 3600  # so that a forgotten call is not there next week


@dataclass(frozen=True)
class OpenCall:
    id: str
    words: str
    stakes: str
    waiting: dict[str, Call]  # by the name of each who has yet to roll


def ask(
    logbook: Logbook, campaign: Campaign, call_id: str, who: list[str], fields: Json, stakes: str
) -> None:
    """With nobody named, everyone is asked. `fields` is a set-up, with its `game`.

    It becomes the draft of each of their phones that has nothing else set up.
    """
    check_notes({"stakes": stakes})
    table = running.table(logbook, campaign)
    game = rules.get(fields.get("game"))
    if not rolls.has_one_roller(game) or fields.keys() - {"game", *game.FIELDS}:
        raise RolltrayError("Only a roll that each character makes alone can be asked for.")
    if getattr(game, "OUTSIDER", None) in fields:
        raise RolltrayError("Only the party can be asked for a roll.")
    if fields["game"] not in table.party.played():
        raise RolltrayError("This campaign does not play that game.")
    party = characters.by_id(logbook, campaign, table)
    asked = [character_of(table, name) for name in who] or table.party.characters
    _require_saved_roll(table, fields, asked)
    # Each has a set-up of their own, since a saved roll's name means other dice to each.
    setups = {k: _setup(table, fields, each) for k, each in party.items() if each in asked}
    words = _words(table, list(setups.values()))
    with logbook.transaction() as db:
        if any(known.id == call_id for known in roll_calls.of(db, campaign.id).values()):
            return
        _withdraw(logbook, campaign, table, list(setups))
        for known, setup in setups.items():
            own = {key: value for key, value in setup.items() if key != "character"}
            call = Call(call_id, own, words, stakes.strip(), logbook.cursor(), time.time())
            roll_calls.keep(db, campaign.id, known, call)
        for record in seats.in_campaign(db, campaign.id):
            theirs = [
                each for each in characters.played_by(record, party).values() if each in asked
            ]
            draft = stored_drafts.load(db, campaign.id, seats.draft_name(record.id))
            if theirs and draft.is_blank and not draft.dice:
                take_up(seated(logbook, record), call_id, theirs[0].name)


def withdraw(logbook: Logbook, campaign: Campaign, call_id: str) -> None:
    with logbook.transaction() as db:
        ids = [
            known for known, call in roll_calls.of(db, campaign.id).items() if call.id == call_id
        ]
        _withdraw(logbook, campaign, running.table(logbook, campaign), ids)


def take_up(seat: Seat, call_id: str, name: str) -> None:
    """Make a call the seat's draft, in the place of whatever it had set up."""
    table = seat.keeper.table()
    roller = character_of(table, name)
    found = (each for each in open_calls(seat.logbook, seat.campaign, table) if each.id == call_id)
    call = next((each.waiting.get(roller.name) for each in found), None)
    if call is None:
        raise RolltrayError(f"{roller.name} is no longer asked for that roll.")
    cleared = dict.fromkeys(rules.get(call.fields["game"]).FIELDS)
    seat.keeper.set_next(cleared | call.fields | {"character": roller.name})  # it is spelt already
    drafts.set_up(seat, {}, {"stakes": call.stakes})
    if seat.draft_name == stored_drafts.HOST:
        party = characters.by_id(seat.logbook, seat.campaign, table)
        taken = replace(call, taken_by_host=seat.logbook.cursor())
        with seat.logbook.transaction() as db:
            for known, kept in roll_calls.of(db, seat.campaign.id).items():
                if kept == call and characters.find(party, known) is roller:
                    roll_calls.keep(db, seat.campaign.id, known, taken)


def open_calls(logbook: Logbook, campaign: Campaign, table: Table) -> list[OpenCall]:
    """Those that still wait for someone, oldest first. Everyone may see them."""
    kept = roll_calls.of(logbook.db, campaign.id)
    party = characters.by_id(logbook, campaign, table) if kept else {}
    found: dict[str, OpenCall] = {}
    for known, call in kept.items():
        character = characters.find(party, known)
        if not character or time.time() > call.time + LASTS_S:
            continue
        roller = table.id, character.who, character.name
        if not roll_calls.answers(logbook.db, campaign.id, call, *roller):
            shown = found.setdefault(call.id, OpenCall(call.id, call.words, call.stakes, {}))
            shown.waiting[character.name] = call
    return list(found.values())


def _withdraw(logbook: Logbook, campaign: Campaign, table: Table, ids: list[str]) -> None:
    """A phone that had taken the call up is left with nothing set up."""
    kept, party = roll_calls.of(logbook.db, campaign.id), characters.by_id(logbook, campaign, table)
    for record in seats.in_campaign(logbook.db, campaign.id):
        draft = stored_drafts.load(logbook.db, campaign.id, seats.draft_name(record.id))
        own = characters.played_by(record, party)
        if own:  # a name may have changed since the draft was kept
            draft = draft.following(with_draft(table, draft, list(own.values())).next, table.party)
        for known, character in own.items():
            call = kept.get(known) if known in ids else None
            if call and call.is_taken_up(draft.setup, draft.notes, character.name):
                with suppress(Refusal):
                    cleared = dict.fromkeys(rules.get(call.fields["game"]).FIELDS)
                    drafts.set_up(seated(logbook, record), cleared, {"stakes": None})
    roll_calls.forget(logbook.db, campaign.id, ids)


def _require_saved_roll(table: Table, fields: Json, asked: list[Character]) -> None:
    """Notation that only some of the party can roll names a saved roll that the others lack."""
    if "notation" not in fields:
        return
    able = []
    for each in table.party.characters:
        with suppress(RolltrayError, Refusal):
            _setup(table, fields, each)
            able.append(each)
    if able and (lacking := [each.name for each in asked if each not in able]):
        raise RolltrayError(
            f'No saved roll gives "{fields["notation"]}" for {", ".join(lacking)}. Save one under'
            " Edit, or ask for dice, such as d20."
        )


def _setup(table: Table, fields: Json, roller: Character) -> Setup:
    spelt = respell(fields | {"character": roller.name}, table)
    return cast("Setup", {key: value for key, value in spelt.items() if value is not None})


def _words(table: Table, setups: list[Setup]) -> str:
    """Such as "2d6 -2"; or the roll's label, if their dice differ. Each set-up is checked."""
    view, plans = games.view(setups[0]["game"]), [table.plan(setup) for setup in setups]
    words = {
        view.setup_words(setup, plan).removeprefix(f"{setup['character']}, ")
        for setup, plan in zip(setups, plans, strict=True)
    }
    if len(words) == 1:
        return words.pop()
    targets = {plan.get("vs") for plan in plans}
    target = targets.pop() if len(targets) == 1 else None
    return f"{plans[0].get('label', view.title)}" + f" vs {target}" * (target is not None)
