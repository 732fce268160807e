"""The roll that is being set up: its fields on the keeper, and its notes and privacy here."""

from contextlib import suppress

from rolltray import games
from rolltray.app.seat import Seat
from rolltray.app.spelling import respell
from rolltray.errors import RolltrayError
from rolltray.logbook import intentions
from rolltray.parse.notes import check_notes
from rolltray_core import check, limits
from rolltray_core import games as rules
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Json


def set_up(seat: Seat, fields: Json, notes: Json, private: bool, seen: object = None) -> None:
    """Change the next roll's `fields`, and keep its `notes` and whether it is `private`.

    `seen` is the table's seq on the player's screen. What they wrote for a roll that has been made
    since must not become part of the one after.
    """
    check_notes(notes)
    keeper = seat.keeper
    table = keeper.table()
    last = table.seq if seen is None else check.whole(seen, "seen", 0, limits.COUNTER)
    since = (keeper.event(seq) for seq in range(table.seq, last, -1))
    if any(event is None or event["type"] in rules.NAMES for event in since):
        raise RolltrayError("A roll has just used that set-up. Set the next one up afresh.")
    if fields:
        keeper.set_next(respell(fields, table))
        table = keeper.table()
    if "terms" not in table.next:  # they were another character's, or another game's
        notes.pop("terms", None)
    notes = games.view(table.next["game"]).tidy_notes(table.next, notes)
    waiting = intentions.Intention(dict(table.next), notes, private)
    intentions.keep(seat.logbook.db, table.id, waiting)


def bring_over(seat: Seat, source: Table) -> None:
    """The roll that was being set up on another table goes on here, and above all stays private."""
    db, table = seat.logbook.db, seat.keeper.table()
    with suppress(Refusal):  # this table's party or rules may not allow it
        seat.keeper.set_next({**dict.fromkeys(table.next), **source.next})
    if waiting := intentions.find(db, source.id):
        intentions.keep(db, table.id, waiting)
        intentions.forget(db, source.id)
