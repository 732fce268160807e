"""Released names. The game now lives in `rolltray_core.games.contest`."""

# ruff: noqa: F401
from rolltray_core import games, rolls
from rolltray_core.games.contest import DEADLOCKS, SIDE_FIELDS, outcomes, plan_sides

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.turn import Turn

plan = plan_sides


def roll(turn: "Turn", command: "Any") -> "Any":
    return rolls.roll(turn, games.get("contest"), command)


def redo(turn: "Turn", event: "Any", faces: object) -> "Any":
    return rolls.redo(turn, games.get("contest"), event, faces)
