"""Released names. They now live in `rolltray_core.undo` and `rolltray_core.games`."""

# ruff: noqa: F401
from rolltray_core import games, rolls
from rolltray_core.undo import ENVELOPE, correct, recall, undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _redo_in(game: str) -> "Any":
    return lambda turn, event, faces: rolls.redo(turn, games.get(game), event, faces)


REDO = {game: _redo_in(game) for game in games.NAMES}


def faces_of(roll: "Any") -> "list[int]":
    """Unlike `games.faces_of`, this takes what `redo` gives, which has no `type` yet."""
    return [face for side in roll.get("sides", [roll]) for face in side["faces"]]
