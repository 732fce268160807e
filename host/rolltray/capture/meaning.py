"""What dice mean now: faces for a command, a reason to wait, or a question for the player.

It reads the table and changes nothing. `roller` keeps what lasts from one throw to the next.
"""

from collections.abc import Sequence
from dataclasses import replace

from rolltray import games
from rolltray.games.game_view import GameView
from rolltray.games.throws import Meaning, NextRoll
from rolltray.vision.reading import Die
from rolltray_core import next_roll


class Expectation(NextRoll):
    """The next roll, with what its game says of it."""

    @property
    def view(self) -> GameView | None:
        """None when nothing is set up, and the dice themselves say which game is meant."""
        view = games.view(self.command["type"])
        chosen = next_roll.is_set_up(self.table.next) or not view.unasked
        return view if self.asked or (chosen and view.awaits_dice(self)) else None

    @property
    def game(self) -> str | None:
        return self.view.name if self.view else None

    @property
    def sides(self) -> list[str]:
        """Of several rollers, those who have yet to throw."""
        rollers = games.view(self.command["type"]).rollers(self.command)
        return [name for name, given in rollers if not given and name not in self.thrown]

    @property
    def count(self) -> int | None:
        """The number of dice at which there is no need to wait for more."""
        return (self.view or _unasked_games()[0]).count(self)

    def words(self) -> str:
        """What to throw, such as "2 d6 for goblin"."""
        if self.view:
            return self.view.what_to_throw(self)
        return f"{_unasked_words()}, for {self.character.name}"


def meaning(dice: Sequence[Die], expected: Expectation) -> Meaning:
    kinds = {die.kind for die in dice} - {"other"}
    view = expected.view
    other_game = view is not None and bool(kinds) and view.kind not in kinds
    if view is None or (other_game and expected.asked is None):
        view = max(_unasked_games(), key=lambda each: sum(die.kind == each.kind for die in dice))
    usable = tuple(die for die in dice if die.kind == view.kind)
    meant = view.meaning(usable, expected)
    if other_game or len(usable) < len(dice) or (expected.view and not dice):
        wanted = expected.words() if expected.view else _unasked_words()
        return replace(meant, problem=f"This roll takes {wanted}.", short=0)
    if reasons := doubts(dice):
        return replace(meant, problem=" ".join(filter(None, [meant.problem, reasons])))
    return meant


def doubts(dice: Sequence[Die]) -> str:
    reasons = dict.fromkeys(die.reason for die in dice if not die.sure and die.reason)
    return " ".join(f"{reason[0].upper()}{reason[1:].rstrip('.')}." for reason in reasons)


def seen(dice: Sequence[Die]) -> str:
    """Such as "a d6 on 3, a d6 on 5 (unsure)"."""
    words = [
        ("another kind of die" if die.kind == "other" else f"a {die.kind} on {die.value}")
        + ("" if die.sure else " (unsure)")
        for die in dice
    ]
    return ", ".join(words) or "no dice"


def _unasked_games() -> list[GameView]:
    return [view for view in games.views() if view.unasked]


def _unasked_words() -> str:
    return ", or ".join(str(view.unasked) for view in _unasked_games())
