"""Released names whose work is now done another way. The laptop's `_moved` table leads here.

Nothing of Rolltray's imports this module, and it is not put on the tray.
"""

from rolltray_core.dice import Need, percent
from rolltray_core.games import cubes
from rolltray_device.hardware import effects
from rolltray_device.ui import characters, keying, results, rolling
from rolltray_device.ui.games import tide_steps
from rolltray_device.ui.stage import Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.types import Json
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Screen, Stage

OCCASIONAL = "setup_menu party_menu play_contest tide_menu cubes_menu history"
PLAIN_ODDS = f"{percent(*cubes.ways(0))}%"
_CUES = {
    "success": "good",
    "full": "good",
    "effortless": "great",
    "exceptional": "great",
    "compromise": "mixed",
    "standstill": "even",
}


class Effects(effects.Effects):
    def verdict(self, outcome: str) -> None:
        self.cue(_CUES.get(outcome, "bad"))


def call(stage: "Stage", path: str) -> "Any":
    """Call `module.function` with the stage."""
    module, function = path.split(".")
    return getattr(load(module), function)(stage)


def load(module: str) -> object:
    return __import__("rolltray_device." + module, None, None, [""])


def game_of(event: "Json") -> str:
    """An event's type; for a correction, that of the roll."""
    game: str = event.get("game", event["type"])
    return game


def event(canvas: "Canvas", shown: "Any") -> None:
    results.draw_event(canvas, shown)


def clear(stage: "Stage") -> None:
    stage.clear_next()


def roll(stage: "Stage", command: "Json", count: int, sides: int, keyed: bool) -> "Asks[Any]":
    return rolling.throw(stage, command, [Need("", sides, count, count)], keyed)


def key_in(stage: "Stage", faces: "list[int]", sides: int) -> "Asks[list[int]]":
    return keying.ask_faces(stage, "cubes" if sides == 6 else None, [sides] * len(faces), faces)


def who(stage: "Stage") -> "Screen":
    everyone = stage.table.party.characters
    stage.may_roll = False
    picked = yield from characters.pick_character(stage, "WHO", everyone.index(stage.table.active))
    if picked >= 0:
        stage.set_next({"character": everyone[picked].name})
        raise Leave


def cost(stage: "Stage") -> "Screen":
    """Leads to the step of the set-up that attaches a cost."""
    stage.step = tide_steps.COST
    yield from ()
    raise Leave
