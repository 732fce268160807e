"""Changes to the party that take more than one command."""

from rolltray.app.seat import Seat
from rolltray.logbook.entry import Entry
from rolltray_core import roster
from rolltray_core.character import Character
from rolltray_core.types import Json

_PLACEHOLDER = roster.from_sheet(1, {"name": "Player"})


def add_first(seat: Seat, command: Json, faces: list[int] | None = None) -> Entry:
    """Add a character. A new table's placeholder then leaves, if nothing about it was changed."""
    first, *others = seat.keeper.table().party.characters
    entry = seat.send(command, faces=faces)
    if not others and is_placeholder(first):
        seat.send({"type": "remove", "character": _PLACEHOLDER.name})
    return entry


def is_placeholder(character: Character) -> bool:
    return not character.open and character.sheet() == _PLACEHOLDER.sheet()
