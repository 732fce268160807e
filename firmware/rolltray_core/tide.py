"""Released names. The game now lives in `rolltray_core.games.tide`."""

# ruff: noqa: F401
from rolltray_core import games, rolls
from rolltray_core.games.tide import (
    CHOICES,
    OUTCOMES,
    RESTORING,
    WAIVING,
    answers,
    check_count,
    choose,
    exhausted,
    is_success,
    most_dice,
    option,
    options,
    successes,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.turn import Turn


def roll(turn: "Turn", command: "Any") -> "Any":
    return rolls.roll(turn, games.get("tide"), command)


def redo(turn: "Turn", event: "Any", faces: object) -> "Any":
    return rolls.redo(turn, games.get("tide"), event, faces)
