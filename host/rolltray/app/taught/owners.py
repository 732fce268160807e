"""Whose the taught dice are in one campaign.

A character is known by their id, so a rename keeps their dice. While they are out of the party, or
another campaign is open, the dice are nobody's.
"""

from rolltray.app.players import characters
from rolltray.app.players.characters import PartyById
from rolltray.app.spelling import character_of
from rolltray.errors import RolltrayError
from rolltray.games.taught import KnownDie, Owner
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.taught import dice
from rolltray.logbook.taught.dice import OwnerRecord
from rolltray.parse import names
from rolltray.vision.reading import Key
from rolltray_core import check
from rolltray_core.table import Table


def known(logbook: Logbook, campaign: Campaign, table: Table) -> dict[Key, KnownDie]:
    every = dice.every(logbook.db)
    records = dice.owners(logbook.db, campaign.id) if every else {}
    party = characters.by_id(logbook, campaign, table) if records else {}
    found: dict[Key, KnownDie] = {}
    for die in every:
        present = filter(None, (_as_now(each, party) for each in records.get(die.id, [])))
        latest = {each.name: each for each in present}
        found[die.id] = KnownDie(die.name, die.fate, tuple(latest.values()))
    return found


def record_of(
    logbook: Logbook,
    campaign: Campaign,
    table: Table,
    character: str | None = None,
    pool: str | None = None,
    side: str | None = None,
) -> OwnerRecord | None:
    """An owner as a player named them. A pool with no character is the active one's."""
    if side is not None:
        if character is not None or pool is not None:
            raise RolltrayError("Dice belong to a character or to a side, not both.")
        side = names.match(check.name(names.new(side)), names.of_party(table.party))
        if not table.party.find(side):
            return OwnerRecord(side=side)
        character = side
    if character is None and pool is None:
        return None
    owner = character_of(table, character)
    pools = names.of_rows(owner.pools)
    pool = None if pool is None else owner.pool_name(owner.pool_index(names.match(pool, pools)))
    party = characters.by_id(logbook, campaign, table)
    return OwnerRecord(next(k for k, each in party.items() if each is owner), pool, tuple(pools))


def _as_now(record: OwnerRecord, party: PartyById) -> Owner | None:
    if record.side is not None:
        return Owner(names.match(record.side, [each.name for each in party.values()]))
    character = characters.find(party, record.character or "")
    if character is None:
        return None
    return Owner(character.name, _pool(record, names.of_rows(character.pools)))


def _pool(record: OwnerRecord, pools: list[str]) -> str | None:
    """Pools have no ids. A new name in the old one's place is taken for a rename."""
    if record.pool is None or record.pool in pools:
        return record.pool
    place = record.pools.index(record.pool)
    is_renamed = len(pools) == len(record.pools) and pools[place] not in record.pools
    return pools[place] if is_renamed else None
