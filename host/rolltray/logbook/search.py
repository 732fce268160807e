"""Finds entries by the text that they hold, without putting every event into words.

Names, notes and outcomes are all strings in the stored JSON, so a search reads that text as it is.
"""

import json
import re
import unicodedata
from collections.abc import Generator, Mapping, Sequence

from rolltray.logbook.book import Campaign, Logbook, dumps
from rolltray.logbook.entry import Entry
from rolltray_core import games
from rolltray_core.types import Json

# What no player wrote or sees: ids, an object's keys, and the field that a change is to.
_UNSEEN = re.compile(
    r'"(?:table|of_table|id)":\s*"[^"]*"|"[a-z_]+":|\[\w+,"[a-z_]+",|\b(?:true|false|null)[,}\]]'
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_RECENT = 1000  # events; every phone looks through them whenever anything changes


def folded(text: str) -> str:
    """One form for any letter case, accents and apostrophes."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return plain.replace("’", "'")


def newest_first(
    logbook: Logbook,
    campaign: Campaign,
    wanted: Sequence[Sequence[str]],
    *,
    private: bool,
    before: int | None = None,
    types: Sequence[str] = (),
    seq: int | None = None,
) -> Generator[Entry]:
    """The private entries, or the public ones, that hold one text of each group in `wanted`.

    The texts must be `folded`. Entries are read as needed.
    """
    # Passing over the keys here spares most entries the slower `_UNSEEN`.
    patterns = [
        re.compile(f'(?:{"|".join(map(re.escape, any_of))})(?![a-z_]*":)') for any_of in wanted
    ]

    def has_all(text: str) -> bool:
        return all(pattern.search(text) for pattern in patterns)

    def holds(event: str, shared_notes: str | None, own_notes: str | None) -> bool:
        notes = _plain(shared_notes or "") + _plain(own_notes or "")
        return has_all(_plain(event) + notes) and has_all(
            _UNSEEN.sub(" ", _plain(_as_it_went(event)) + notes)
        )

    logbook.db.create_function("holds", 3, holds)
    conditions: dict[str, object] = {"e.campaign = ?": campaign.id, "e.private = ?": private}
    if before is not None:
        conditions["e.cursor < ?"] = before
    if seq is not None:
        conditions["e.seq = ?"] = seq
    if types:
        conditions["e.type IN (SELECT value FROM json_each(?))"] = json.dumps(types)
    where = " AND ".join([*conditions, *["holds(e.body, shared.body, own.body)"] * bool(wanted)])
    return logbook.select(f"WHERE {where} ORDER BY e.cursor DESC", *conditions.values())


def perhaps_rolled_by(
    logbook: Logbook, campaign: Campaign, people: Mapping[int, str], seat: int
) -> Generator[Entry]:
    """Recent standing rolls, newest first: all of these characters', and a few of others'.

    `people` has their names by their numbers. Any roll that a seat made or that was corrected may
    be theirs too.
    """
    texts = [*(f'"who":{who}' for who in people), *map(dumps, people.values())]
    return logbook.select(
        "WHERE e.campaign = ?1 AND e.cursor >= ifnull((SELECT cursor FROM events"
        " WHERE campaign = ?1 ORDER BY cursor DESC LIMIT 1 OFFSET ?2), 0)"
        " AND NOT e.undone AND e.type IN (SELECT value FROM json_each(?3)) AND (e.seat = ?4"
        " OR EXISTS (SELECT 1 FROM json_each(?5) WHERE instr(e.body, value))"
        " OR EXISTS (SELECT 1 FROM events c WHERE c.follows = e.cursor AND c.type = 'correct'))"
        " ORDER BY e.cursor DESC",
        *(campaign.id, _RECENT, json.dumps(games.NAMES), seat, json.dumps(texts)),
    )


def _as_it_went(event: str) -> str:
    """An event holds all that its system could have said. This keeps only what it did say."""
    if '"outcomes"' not in event:
        return event
    pruned = json.loads(event, object_hook=_without_other_outcomes)
    return json.dumps(pruned, ensure_ascii=False, separators=(",", ":"))


def _without_other_outcomes(fields: Json) -> Json:
    if isinstance(fields.get("outcomes"), list):
        fields["outcomes"] = [o for o in fields["outcomes"] if o["name"] == fields.get("outcome")]
    return fields


def _plain(stored: str) -> str:
    if "\\u" in stored:  # notes that came from a draft are stored as ASCII
        stored = json.dumps(json.loads(stored), ensure_ascii=False)
    return stored.lower() if stored.isascii() else folded(stored)
