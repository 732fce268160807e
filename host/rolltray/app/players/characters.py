"""Which of a table's characters a seat plays.

A seat knows them by id. A tray with the first release's firmware keeps no ids, so there the
laptop's table lends them by name, and a character whom it has not met is known by name alone.
"""

from rolltray.logbook import tables, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.seats import SeatRecord
from rolltray_core.character import Character
from rolltray_core.table import Table

PartyById = dict[str, Character]  # a table's characters, by their ids
_BY_NAME = "name:"


def by_id(logbook: Logbook, campaign: Campaign, table: Table) -> PartyById:
    party = table.party.characters
    if table.id == campaign.table_id or "handover" in trays.abilities(logbook.db, table.id):
        return {each.id: each for each in party}
    ids = {each.name: each.id for each in tables.laptop_table(logbook, campaign).party.characters}
    return {ids.get(each.name, _BY_NAME + each.name): each for each in party}


def find(party: PartyById, known: str) -> Character | None:
    """`known` is an id that `by_id` once gave."""
    named = (each for each in party.values() if known == _BY_NAME + each.name)
    return party.get(known) or next(named, None)


def played_by(seat: SeatRecord, party: PartyById) -> PartyById:
    theirs = [find(party, known) for known in seat.characters]
    return {known: each for known, each in party.items() if each in theirs}


def as_now_known(seat: SeatRecord, party: PartyById) -> dict[str, str]:
    """The seat's characters with today's names and ids. One who has left may yet come back."""
    absent = {known: name for known, name in seat.characters.items() if not find(party, known)}
    return absent | {known: each.name for known, each in played_by(seat, party).items()}
