"""Which event a player means by a number. Each of a campaign's tables numbers its own from 1."""

from rolltray import games
from rolltray.app import mending
from rolltray.app.mending import Place
from rolltray.app.seat import Seat
from rolltray.errors import RolltrayError
from rolltray.logbook.entry import Entry
from rolltray.parse import typed

_SHORT_ID = 6


def to_mend(seat: Seat, reference: str, character: str | None) -> Place:
    """The newest of that number that undo and correction can reach, or else the newest."""
    table = seat.keeper.table()
    seq, found = _candidates(seat, reference, character)
    places = [each.place for each in found] or [(table.id, seq)]
    standing = mending.standing(seat.logbook, seat.campaign, table)
    return next((place for place in places if place in standing), places[0])


def to_mark(seat: Seat, reference: str, character: str | None, private: bool) -> Place:
    """The roll to hide or reveal. A wrong guess could tell a secret, so in doubt it refuses."""
    seq, found = _candidates(seat, reference, character)
    rolls = [each for each in found if games.is_roll(each.event)]
    if not rolls:
        return found[0].place if found else (seat.keeper.table().id, seq)
    newest, *older = rolls
    if older and (older[0].evening == newest.evening or newest.private == private):
        raise RolltrayError(
            f"Several rolls are #{seq}. Give one of: "
            + "; ".join(_described(each, rolls) for each in rolls)
            + "."
        )
    return newest.place


def _candidates(seat: Seat, reference: str, character: str | None) -> tuple[int, list[Entry]]:
    """A reference is a number, perhaps after `laptop:`, `tray:` or the start of a table's id."""
    where, _, number = reference.lower().replace("#", ":").rpartition(":")
    where, seq = where.strip(": "), typed.number(number.strip(), "The event's number")
    found = [
        each
        for each in seat.logbook.numbered(seat.campaign, seq)
        if where == each.keeper or each.event["table"].startswith(where)
    ]
    if where and not found:
        raise RolltrayError(f"{seat.campaign.name} has no event {where}:{seq}.")
    theirs = [each for each in found if character and seat.is_theirs(each.place, character)]
    return seq, theirs or found


def _described(roll: Entry, among: list[Entry]) -> str:
    is_alone = [each.keeper for each in among].count(roll.keeper) == 1
    where = roll.keeper if is_alone else roll.event["table"][:_SHORT_ID]
    about = [
        roll.event.get("character", roll.kind),
        roll.clock("%d %b %H:%M"),
        "private" * roll.private,
    ]
    return f"{where}:{roll.event['seq']} ({', '.join(filter(None, about))})"
