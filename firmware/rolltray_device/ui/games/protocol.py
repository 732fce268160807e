"""What the tray asks of a game's screens. It needs `typing`, so it is not put on the tray."""

from typing import Any, Protocol

from rolltray_device.ui.canvas import Canvas
from rolltray_device.ui.stage import Asks, Entry, Menu, Stage


class GameScreens(Protocol):
    """A module with these members. It imports from `generic` those that it does not change.

    An event is of the game's own type. A game whose rules open choices also has `choose(stage)`.
    """

    def home(self, stage: Stage) -> Asks[int]:
        """Set rolls up and make them. Gives OK for the menu, or BACK for the last rolls.

        `generic.set_up` does that, with the buttons' usual meanings.
        """

    def menu(self, stage: Stage) -> Menu:
        """It may have no odds."""

    def settings(self, stage: Stage) -> list[Entry]:
        """The game's entries under SETUP. Those of the built-in games are in `rule_entries`."""

    def draw_event(self, canvas: Canvas, event: Any) -> None:
        """Draw any event of the game on a clear canvas, and leave its meaning there."""

    def draw_keying(self, canvas: Canvas, sizes: list[int], faces: list[int], at: int) -> None:
        """Draw real dice being keyed in, of which the one `at` is being turned."""

    def cue(self, event: Any) -> str | None:
        """The sound and light for an event: one of `hardware.effects`' cues, or none."""

    def stand(self, stage: Stage, event: Any) -> Asks[int]:
        """Leave an event on show. Gives the key to pass on to the set-up, or NO_KEY."""

    def actions(self, event: Any) -> list[Entry]:
        """What OK offers on one of the last rolls, beside correcting and undoing it."""

    def fix_faces(self, stage: Stage, event: Any) -> Asks[list[int]]:
        """Ask for a roll's faces again, starting from those that it has."""

    def take_key(self, stage: Stage, key: int) -> None:
        """The key that ended a result. The set-up gets it, unless it would act on the unseen."""
