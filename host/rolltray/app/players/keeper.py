"""The table in play as one player's seat has it. Whatever a phone does passes through here.

Its next roll is the seat's own draft. A roll leaves as a complete command, so the host's next roll
is neither borrowed from nor cleared.
"""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from typing import Any

from rolltray.app import drafts, running
from rolltray.app.keepers import Keeper
from rolltray.app.players import characters, permission
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts as stored_drafts
from rolltray.logbook import seats, tables, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.drafts import Draft
from rolltray.logbook.seats import SeatRecord
from rolltray_core import games, next_roll
from rolltray_core.character import Character
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Event, Json, Setup

_older_tray = threading.Lock()


class PlayerKeeper:
    """A roll can be set up while the tray is unplugged. Only sending one needs the keeper."""

    def __init__(self, logbook: Logbook, campaign: Campaign, seat: SeatRecord) -> None:
        self._logbook, self._campaign, self._seat = logbook, campaign, seat

    def table(self) -> Table:
        return self._table_and_own()[0]

    def event(self, seq: int) -> Event | None:
        return self._logbook.event(self.table().id, seq)

    def set_next(self, fields: Mapping[str, Any]) -> None:
        with self._logbook.transaction():
            table, own = self._table_and_own()
            self._hold_draft(table)
            permission.require_setup(next_roll.updated(table.next, fields), table, own)
            with permission.discreet():
                table.set_next(fields)
            self._hold_draft(table)

    def allowed(self, command: Mapping[str, Any]) -> Json:
        """The command as it would be sent, or a refusal."""
        table, own = self._table_and_own()
        return permission.allowed(self._logbook, self._campaign, self._seat, table, own, command)

    def send(self, command: Mapping[str, Any]) -> Event:
        """Its `id` must be one that no other seat can have chosen."""
        logbook = self._logbook
        if known := logbook.answer(command["id"]):
            return known.event
        with permission.discreet(), without_the_laptops_details():
            keeper = running.keeper(logbook, self._campaign)
            table_id = keeper.table().id
            is_laptop = table_id == self._campaign.table_id
            can_complete = is_laptop or "complete" in trays.abilities(logbook.db, table_id)
            with logbook.transaction() as db:
                allowed = self.allowed(command)
                is_roll = allowed["type"] in games.NAMES
                allowed |= {"complete": True} if is_roll and can_complete else {}
                self._hold_draft(self.table())  # so that the roll finds its notes
                seats.sign(db, command["id"], self._seat.id)
                if is_laptop:
                    return keeper.send(allowed)  # one write to the disk, not two
            if can_complete or not is_roll:
                return keeper.send(allowed)
            with _older_tray, self._hosts_set_up_put_aside(keeper):
                return keeper.send(allowed)

    def _table_and_own(self) -> tuple[Table, list[Character]]:
        logbook, campaign = self._logbook, self._campaign
        table = running.table(logbook, campaign)
        own = characters.played_by(self._seat, characters.by_id(logbook, campaign, table))
        if not own:
            raise Refusal(permission.FORBIDDEN, permission.NO_CHARACTER)
        draft = stored_drafts.load(logbook.db, campaign.id, seats.draft_name(self._seat.id))
        return with_draft(table, draft, list(own.values())), list(own.values())

    def _hold_draft(self, table: Table) -> None:
        def held(draft: Draft) -> Draft:
            draft = draft.following(table.next, table.party)
            party: Json | None = table.snapshot() | {"answered": []}
            party = party if next_roll.is_set_up(table.next) else None
            return replace(draft, held_by=seats.draft_name(self._seat.id), lent=party)

        drafts.change(self._logbook, self._campaign, held, seats.draft_name(self._seat.id))

    @contextmanager
    def _hosts_set_up_put_aside(self, keeper: Keeper) -> Iterator[None]:
        """The first release's firmware fills any roll from its next roll, and then clears that."""
        setup = {key: value for key, value in keeper.table().next.items() if key != "private"}
        before = stored_drafts.load(self._logbook.db, self._campaign.id)
        fields = dict.fromkeys(setup.keys() - {"character", "game"})
        if fields:
            keeper.set_next(fields)
        try:
            yield
        finally:
            with suppress(RolltrayError, Refusal):  # the roll may have spent what it counted on
                keeper.set_next(setup)
                drafts.change(self._logbook, self._campaign, lambda _: before)


@contextmanager
def without_the_laptops_details() -> Iterator[None]:
    """A keeper's own faults name ports and files, and only the host can mend them."""
    try:
        yield
    except RolltrayError:
        raise RolltrayError(
            "The table is not answering: its tray may be unplugged. Tell the host. If that was"
            " done after all, it will show in the history."
        ) from None


def with_draft(table: Table, draft: Draft, own: list[Character]) -> Table:
    """A copy of the table, for reading, whose next roll is a seat's draft."""
    usual: Setup = {"character": own[0].name, "game": table.party.played()[0]}
    theirs = copy(table)
    theirs.next = usual
    theirs.next = replace(draft, setup=dict(_followed(draft, table))).on(theirs)
    if theirs.active not in own:
        theirs.next = next_roll.updated(usual, {"private": draft.private})
    return theirs


def _followed(draft: Draft, table: Table) -> Setup | Json:
    """The set-up after all that has happened to the party since: an aid may be in another place."""
    if not draft.lent:
        return draft.setup
    then = tables.read_only(draft.lent)
    then.next = draft.on(then)
    meanwhile: Event = {"table": table.id, "seq": table.seq, "type": "edit"}
    return next_roll.after(then.next, meanwhile, then.active, then.party, table.party)
