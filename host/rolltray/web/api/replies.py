"""Events and requests as the API gives them. Each is put together from named parts."""

from msgspec import structs

from rolltray import games
from rolltray.app import damage
from rolltray.app.programs import events, requests
from rolltray.app.programs.events import Told
from rolltray.logbook import dice_requests
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.logbook.pairings import Pairing
from rolltray.present import bidi, wording
from rolltray.web.api import models
from rolltray.web.api.models import Die, Event, Face, Place, Result
from rolltray_core import games as rules

_LATE_S = 10


def page(logbook: Logbook, reader: Pairing, cursor: int, most: int) -> models.Events:
    """Its cursor never moves for a private event, so nobody can tell when one happened."""
    found, more = events.after(logbook, cursor, most)
    last = found[-1].entry.cursor if found else cursor
    described = [_event(each, reader) for each in found]
    warning = damage.for_others(logbook.folder)
    return models.Events(described, last, more, events.logbook_id(logbook), warning)


def request(logbook: Logbook, asked: dice_requests.DiceRequest) -> models.DiceRequest:
    if asked.state == "waiting":
        queue = [(each.pairing, each.id) for each in dice_requests.waiting(logbook.db)]
        ours = asked.pairing, asked.id
        return models.DiceRequest(asked.id, "waiting", queue.index(ours) if ours in queue else 0)
    if asked.state != "answered":
        return models.DiceRequest(asked.id, asked.state, reason=asked.reason)
    roll = requests.public_answer(logbook, asked)
    if not roll:
        return models.DiceRequest(asked.id, "hidden")
    dice = [Face(*each) for each in zip(asked.sizes, asked.faces, strict=True)]
    return models.DiceRequest(asked.id, "answered", None, dice, roll.source, Place(*roll.place))


def _event(told: Told, reader: Pairing) -> Event:
    entry, asked = told.entry, told.request
    root = entry.root_table, entry.root
    of = None if root == entry.place else Place(*root)
    if events.is_hide(entry):
        return Event(entry.cursor, *entry.place, "hide", f"#{entry.root} is hidden.", of)
    words = wording.line(entry)
    if told.roll and entry.event["type"] == "reveal":  # it may be the first that they hear of it
        words += f" {wording.line(told.roll)}"
    sources = [(each.event, each.notes) for each in (entry, told.roll) if each]
    isolated = bidi.isolate(words, *sources)
    event = Event(
        *(entry.cursor, *entry.place, entry.event["type"], words, of, entry.campaign),
        time=entry.when.isoformat(timespec="seconds") if entry.when else None,
        late=entry.time is None or entry.arrived > entry.time + _LATE_S,
        demo=bool(entry.notes.get("demo")),
        asked_by=asked.asker if asked else None,
        request=asked.id if asked and asked.pairing == reader.id else None,
        isolated_words=isolated if isolated != words else None,
    )
    return _with_roll(event, told.roll) if told.roll else event


def _with_roll(event: Event, roll: Entry) -> Event:
    thrown = rules.thrown(roll.event)
    rollers = games.by_roller(thrown)
    dice = [
        Die(each["sides"], each["face"], each["kept"], fate=each.get("fate"))
        for each in rules.derived(roll.event).get("dice", ())
    ] or [
        Die(each.sides, face, True, roller=each.roller if len(rollers) > 1 else None)
        for each in thrown
        for face in each.faces
    ]
    results = [Result(e.roller, e.part.get("total"), e.part.get("outcome")) for e in rollers]
    notation = roll.event.get("notation")
    return structs.replace(
        event, game=roll.kind, dice=dice, results=results, notation=notation, source=roll.source
    )
