"""Which rolls are one character's, across renames and across a campaign's tables.

Each table's party is followed through its events' `changes`. A character's id settles who they are.
An id of the form `who-N` does not, since each table makes those for itself, for its placeholder and
for characters that were stored without an id. Those are known by their slot while they stay on one
table, and by their name when they appear on another.
"""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from rolltray.logbook.book import Campaign, Logbook
from rolltray_core.character import Character
from rolltray_core.types import Event

_WHOLE_PARTY = ("party", "handover")
# Format 1 could file a table's events in several campaigns, so these are chosen by table.
_ROSTER_EVENTS = """
SELECT cursor, body FROM events
WHERE type IN ('add', 'edit', 'remove', 'party', 'handover', 'undo', 'redo')
  AND +table_id IN (SELECT table_id FROM events WHERE campaign = ?)
ORDER BY cursor
"""


@dataclass(eq=False)
class Person:
    """One character, on whichever table."""

    name: str  # the newest
    id: str | None = None
    left: bool = False  # they were taken out of the party


@dataclass(frozen=True)
class _Slot:
    name: str
    id: str | None = None
    person: Person | None = None  # None for a placeholder that has not been used


_Party = dict[int, _Slot]  # by `who`


class People:
    """Ask about a campaign's rolls in the logbook's order, and then for the names."""

    def __init__(self, logbook: Logbook, campaign: Campaign) -> None:
        self._events = logbook.db.execute(_ROSTER_EVENTS, (campaign.id,))
        self._next = self._events.fetchone()
        self._parties: dict[str, _Party] = {}
        self._by_id: dict[str, Person] = {}
        # For undo and redo: the slots that an event changed, before it and after it.
        self._moves: dict[tuple[str, int], tuple[_Party, _Party]] = {}

    def roller(self, cursor: int, table: str, who: int, name: str) -> Person:
        """The character who had that slot and name at the event with this cursor."""
        while self._next and self._next[0] < cursor:
            self._follow_next()
        party = self._party(table)
        slot = party.get(who)
        if slot and slot.person and slot.name == name:
            return slot.person
        # It is the placeholder's first roll, or the event that brought them is missing.
        party.pop(who, None)
        person = self._namesake(name, _people(party)) or Person(name)
        party[who] = _Slot(name, None, person)
        return person

    def labels(self, people: Collection[Person]) -> dict[Person, str]:
        """Each one's newest name. Of two with the same name, it says which has left."""
        while self._next:
            self._follow_next()
        names = [person.name for person in people]
        return {
            each: each.name + " (left the party)" * (each.left and names.count(each.name) > 1)
            for each in people
        }

    def _party(self, table: str) -> _Party:
        if table not in self._parties:
            self._parties[table] = {1: _Slot("Player")}
        return self._parties[table]

    def _follow_next(self) -> None:
        event: Event = json.loads(self._next[1])
        self._next = self._events.fetchone()
        table, kind = event["table"], event["type"]
        party = self._party(table)
        if kind in ("undo", "redo"):
            before, after = self._moves.get((table, event["of"]), ({}, {}))
            _move(party, *((after, before) if kind == "undo" else (before, after)))
            return
        changed = _after(party, event)
        taken = set() if kind in _WHOLE_PARTY else _people(party)
        # Those with an id come first, so that none of them is taken for a namesake.
        for who, slot in sorted(changed.items(), key=lambda each: each[1].id is None):
            if kind in _WHOLE_PARTY or slot != party.get(who):
                person = self._identify(slot, kind, party.get(who), taken)
                changed[who] = replace(slot, person=person)
                taken.add(person)
        before = {who: slot for who, slot in party.items() if slot != changed.get(who)}
        after = {who: slot for who, slot in changed.items() if slot != party.get(who)}
        if before or after:
            self._moves[table, event["seq"]] = before, after
            _move(party, before, after)
        if kind in _WHOLE_PARTY:
            _move(party, {}, changed)  # even those whom it left as they were are now in play

    def _identify(self, slot: _Slot, kind: str, was: _Slot | None, taken: set[Person]) -> Person:
        if slot.id in self._by_id:
            return self._by_id[slot.id]
        if kind == "edit" and was and was.person and was.person.name in (was.name, slot.name):
            return was.person  # else two tables each made someone different of one name
        person = None
        if not (slot.id and kind == "add"):
            person = self._namesake(slot.name, taken, may_return=kind in _WHOLE_PARTY)
        if person is None or (slot.id and person.id):
            person = Person(slot.name)
        if slot.id:
            person.id, self._by_id[slot.id] = slot.id, person
        return person

    def _namesake(self, name: str, taken: set[Person], may_return: bool = False) -> Person | None:
        """Whoever has that name on any table. One who has left is back only with a whole party."""
        found = [
            slot.person
            for party in self._parties.values()
            for slot in party.values()
            if slot.person and slot.name == name and slot.person not in taken
        ]
        possible = (each for each in found if may_return or not each.left)
        return min(possible, key=lambda each: (each.left, each.name != name), default=None)


def _after(party: _Party, event: Event) -> _Party:
    """The names and ids that an event leaves in a table's slots."""
    party = dict(party)
    for who, field, _, new, *_ in event.get("changes", []):
        if field == "character" and new is None:
            party.pop(who, None)
        elif field == "character":
            character = Character(who, new)
            party[who] = _Slot(character.name, _own_id(character.id))
        elif field == "name":
            party[who] = replace(party.get(who, _Slot(new)), name=new)
        elif field == "id":
            party[who] = replace(party.get(who, _Slot("")), id=_own_id(new))
    return party


def _move(party: _Party, before: _Party, after: _Party) -> None:
    gone = _people({who: party.pop(who) for who in before if who in party})
    party.update(after)
    for person in gone - _people(party):
        person.left = True
    _seat(after.values())


def _seat(slots: Iterable[_Slot]) -> None:
    for slot in slots:
        if slot.person:
            slot.person.name, slot.person.left = slot.name or slot.person.name, False


def _people(party: _Party) -> set[Person]:
    return {slot.person for slot in party.values() if slot.person}


def _own_id(character_id: str) -> str | None:
    return None if character_id.startswith("who-") else character_id
