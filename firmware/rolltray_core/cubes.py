"""Released names. The game now lives in `rolltray_core.games.cubes`."""

# ruff: noqa: F401
from rolltray_core import games, rolls
from rolltray_core.aid import aid_index, check_aid_count, spend_aid, strength
from rolltray_core.games.cubes import plan_for, score
from rolltray_core.games.two_d6 import (
    DIFFICULTIES,
    MODIFIER_FIELDS,
    TARGET,
    add_up,
    check_count,
    difficulty_modifier,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.turn import Turn

plan, settle = plan_for, score


def roll(turn: "Turn", command: "Any") -> "Any":
    return rolls.roll(turn, games.get("cubes"), command)


def redo(turn: "Turn", event: "Any", faces: object) -> "Any":
    return rolls.redo(turn, games.get("cubes"), event, faces)
