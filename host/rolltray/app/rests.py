"""Rests and sleeps, which are easily spent by mistake: twice by a double click, or for nothing."""

import threading
from contextlib import closing

from rolltray.app.seat import Seat
from rolltray.app.spelling import respell
from rolltray.logbook import tables
from rolltray.logbook.entry import Entry
from rolltray_core import check, limits
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Json

TYPES = ("rest", "sleep")
_one_at_a_time = threading.Lock()  # the two clicks may be served by two threads


def send(
    seat: Seat,
    command: Json,
    notes: Json | None = None,
    private: bool = False,
    seen: object = None,
    ask_first: bool = False,
) -> Entry:
    """`seen` is the table's seq on the player's screen. The same rest since then answers this one.

    With `ask_first`, one that would bring nothing back is refused, with the code `needless`.
    """
    with _one_at_a_time:
        table, command_id = seat.keeper.table(), command.get("id")
        if isinstance(command_id, str) and (known := seat.logbook.answer(command_id)):
            return known
        spelt = respell(command, table)
        if seen is not None and (earlier := _made_since(seat, table, spelt, seen)):
            return earlier
        if ask_first:
            _require_gain(seat, table, spelt)
        return seat.send(command, notes, private)


def _made_since(seat: Seat, table: Table, command: Json, seen: object) -> Entry | None:
    after = check.whole(seen, "seen", 0, limits.COUNTER)
    if after >= table.seq:
        return None
    if command.get("all"):
        same: Json = {"all": True}
    else:
        who = command.get("character", table.active.name)
        same = {"character": who, "pool": command.get("pool")}
    with closing(seat.logbook.newest_first(seat.campaign, command["type"])) as earlier:
        for entry in earlier:
            if entry.event["table"] != table.id or entry.event["seq"] <= after:
                break
            if all(entry.event.get(key) == value for key, value in same.items()):
                return entry
    return None


def _require_gain(seat: Seat, table: Table, command: Json) -> None:
    trial = tables.scratch_copy(seat.logbook, seat.campaign, table)
    event: Json = dict(trial.apply({key: value for key, value in command.items() if key != "id"}))
    if event.get("restored") == 0:
        pool = f"{event['character']}'s {event['pool']}"
        raise Refusal("needless", f"{pool} is full, so this rest would bring no dice back.")
    if "changes" not in event:
        who = event.get("character", "Everyone")
        raise Refusal("needless", f"{who} is fully rested, so sleep would change nothing.")
