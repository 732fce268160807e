"""Tells whether two logbooks' campaigns are one story, and which has more of it.

A table's id is unique in a logbook. So where a table that comes in is there already, in another
campaign, it takes a suffix such as `~2`. Less that suffix, an id is the same on every laptop.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count

from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.copies import base, without_suffixes

_TABLE_FIELD = re.compile(r'("(?:of_)?table": ?")([^"]*)')


@dataclass(frozen=True)
class Comparison:
    campaign: Campaign  # of the logbook that takes the other in
    only_here: int  # events
    only_there: int


def compare(here: Logbook, there: Logbook, theirs: Campaign) -> list[Comparison]:
    """With each of this logbook's campaigns that began as that one did."""
    related = [each for each in here.campaigns() if base(each.table_id) == base(theirs.table_id)]
    coming = set(_events(there, theirs)) if related else set()
    kept = ((each, set(_events(here, each))) for each in related)
    return [Comparison(each, len(ours - coming), len(coming - ours)) for each, ours in kept]


def table_ids(
    here: Logbook, ours: Campaign | None, there: Logbook, theirs: Campaign
) -> dict[str, str]:
    """The id that each of their tables has in `ours`, or will have in a new campaign."""
    own = {base(each): each for each in _tables(here, ours)} if ours else {}
    taken = {table for each in here.campaigns() for table in _tables(here, each)}
    ids = {}
    for table in _tables(there, theirs):
        names = chain([base(table)], (f"{base(table)}~{number}" for number in count(2)))
        ids[table] = own.get(base(table)) or next(each for each in names if each not in taken)
        taken.add(ids[table])
    return ids


def renamed(stored: str, ids: Mapping[str, str]) -> str:
    """An event's or a snapshot's JSON, with those ids."""
    return _TABLE_FIELD.sub(lambda found: found[1] + ids.get(found[2], found[2]), stored)


def _tables(logbook: Logbook, campaign: Campaign) -> list[str]:
    rows = logbook.db.execute(
        "SELECT ?2 UNION SELECT table_id FROM events WHERE campaign = ?1"
        " UNION SELECT table_id FROM tray_tables WHERE campaign = ?1",
        (campaign.id, campaign.table_id),
    )
    return [table for (table,) in rows]


def _events(logbook: Logbook, campaign: Campaign) -> Iterator[int]:
    """A number for each that is the same in any logbook."""
    query = "SELECT body FROM events WHERE campaign = ?"
    for (body,) in logbook.db.execute(query, (campaign.id,)):
        yield hash(without_suffixes(body) if "~" in body else body)
