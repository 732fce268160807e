"""What a player's seat may do. Whatever is not named here is the host's alone."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from rolltray import games
from rolltray.app import feed
from rolltray.app.visibility import Player
from rolltray.logbook import seats
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray.logbook.seats import SeatRecord
from rolltray_core import games as rules
from rolltray_core import rolls
from rolltray_core.character import Character
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Json, Setup

FORBIDDEN = "forbidden"
NOT_OPEN = "campaign"  # the code of a refusal because another campaign is open
NO_CHARACTER = "Your character has left the party. Scan the table's code to pick another."
# Notes that vouch for where dice or stakes came from.
HOSTS_NOTES = ("stakes", "origin", "colours", "demo", "photo")
# The engine words these with the number or the kind of an event, which may be another's secret.
_DISCREET = {
    "choice": "An open choice must be made first. If this phone shows none, ask the host.",
    "blocked": "Something later rests on that, so it cannot be undone from here. Ask the host.",
    "stale": "The table has moved on since then. Look again.",
}


def allowed(
    logbook: Logbook,
    campaign: Campaign,
    seat: SeatRecord,
    table: Table,
    own: list[Character],
    command: Mapping[str, Any],
) -> Json:
    """The command, with all that the seat's draft adds to it; or a refusal."""
    kind = command.get("type")
    if kind in rules.NAMES:
        if kind not in table.party.played():
            raise Refusal(FORBIDDEN, "This campaign does not play that game.")
        filled = dict(table.filled(command))
        _require_rollers(command["type"], filled, table, own, lambda: table.needs(filled))
        return filled
    is_about_one = kind == "edit" or (isinstance(kind, str) and rules.owner(kind))
    if not is_about_one or "all" in command:
        raise Refusal(FORBIDDEN, "Only the host can do that.")
    if "of" not in command:
        return {**command, "character": _own(command.get("character", table.active.name), own).name}
    choosing = [each for each in own if each.open and each.open[0] == command["of"]]
    for each in choosing:
        is_theirs = not feed.is_choice_covered(logbook, campaign, table, each, Player(seat.id))
        if is_theirs and command.get("character", each.name) == each.name:
            return {**command, "character": each.name}
    raise Refusal(FORBIDDEN, "You have no such choice open. It may have been made already.")


def require_setup(setup: Setup, table: Table, own: list[Character]) -> None:
    _require_rollers(setup["game"], setup, table, own, lambda: table.plan(setup))


def require_undoable(logbook: Logbook, seat: SeatRecord, entry: Entry | None) -> Entry:
    """A seat takes back only what it sent itself, and so not the host's correction of its roll."""
    if entry is None or seats.sender(logbook.db, entry.command_id) != seat.id:
        raise Refusal(FORBIDDEN, "You can undo only what you did from this phone. Ask the host.")
    return entry


def require_own_words(fields: Json, notes: Json) -> None:
    """`fields` are a command's or a set-up's, as the phone sent them."""
    if fields.keys() & {"source", "complete"}:
        raise Refusal(FORBIDDEN, "A phone cannot say where its dice came from.")
    if not isinstance(fields.get("system") or "", str):
        raise Refusal(FORBIDDEN, "A phone can name a system, but not bring its own.")
    if taken := [key for key in HOSTS_NOTES if key in notes]:
        raise Refusal(FORBIDDEN, f"Only the host writes a roll's {taken[0]}.")


@contextmanager
def discreet() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code in _DISCREET:
            raise Refusal(refusal.code, _DISCREET[refusal.code]) from None
        raise


def _own(name: object, own: list[Character]) -> Character:
    for each in own:
        if each.name == name:
            return each
    raise Refusal(FORBIDDEN, f"This phone plays only {' and '.join(each.name for each in own)}.")


def _require_rollers(
    game: str,
    fields: Mapping[str, Any],
    table: Table,
    own: list[Character],
    check_fields: Callable[[], object],
) -> None:
    """Among several rollers, one must be the seat's, and the others not of the party."""
    if getattr(rules.get(game), "OUTSIDER", None) in fields:
        raise Refusal(FORBIDDEN, "Only the host rolls for someone outside the party.")
    if "character" in fields:
        _own(fields["character"], own)
    if rolls.has_one_roller(rules.get(game)):
        return
    with discreet():
        check_fields()
    names = [name for name, _ in games.view(game).rollers(fields)]
    of_the_party = [_own(name, own) for name in names if table.party.find(name)]
    if names and not of_the_party:
        raise Refusal(FORBIDDEN, f"{own[0].name} must be one of those who roll.")
