"""What dice mean now: faces for a command, a reason to wait, or a question for the player.

It reads the table and changes nothing. `roller` keeps what lasts from one throw to the next.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rolltray import games
from rolltray.games.game_view import GameView
from rolltray.games.throws import Meaning, NextRoll
from rolltray.present import wording
from rolltray.vision.reading import Die
from rolltray_core import next_roll


class Expectation(NextRoll):
    """The next roll, with what its game says of it."""

    @property
    def view(self) -> GameView | None:
        """None when nothing is set up, and the dice themselves say which game is meant."""
        if self.begun:
            return games.view(self.begun.game)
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
        view = self.view or self.plain_view or next(iter(self.unasked_views), None)
        return view.count(self) if view else None

    @property
    def shapes(self) -> Counter[str]:
        """The dice that the roll names. It names none while nothing is set up."""
        return self.view.shapes(self) if self.view else Counter()

    @property
    def unasked_views(self) -> list[GameView]:
        """The campaign's games that dice of their own kind are enough to start."""
        return [view for view in games.played(self.table.party) if view.unasked]

    @property
    def plain_view(self) -> GameView | None:
        """The game that takes any other throw, in a campaign that has chosen it."""
        party = self.table.party
        for view in games.played(party):
            is_chosen = view.name in party.games or (view.has_systems and party.system)
            if view.takes_any_dice and is_chosen:
                return view
        return None

    @property
    def is_a_characters(self) -> bool:
        """False when the roll is for someone outside the party."""
        return self._outsider is None

    @property
    def roller(self) -> str:
        """Whose throw comes next."""
        return next(iter(self.sides), self._outsider or self.character.name)

    @property
    def _outsider(self) -> str | None:
        command = self.command
        return command.get(getattr(games.view(command["type"]).rules, "OUTSIDER", ""))

    def setup_words(self) -> str:
        """The roll as it is set up, such as "Ada, 2d6 -1"; or just who is to roll."""
        return wording.setup_words(self.table) if self.view and not self.asked else self.roller

    def words(self) -> str:
        """What to throw, such as "2 d6 for goblin"."""
        if self.view:
            return self.view.what_to_throw(self)
        if not (self.plain_view or self.unasked_views):
            return games.view(self.command["type"]).what_to_throw(self)
        return f"{_unasked_words(self)}, for {self.character.name}"


def meaning(dice: Sequence[Die], expected: Expectation) -> Meaning:
    view = expected.view
    other_game = view is not None and _are_for_another_game(dice, view, expected)
    if view is None or (other_game and expected.asked is None):
        view = _game_of(dice, expected) or view
    if view is None:  # its one game has several rollers, and they have not been named
        game = games.view(expected.command["type"])
        return Meaning(game.name, (), 0, problem=f"No roll is set up. Set up {game.title} first.")
    usable = tuple(die for die in dice if view.takes_any_dice or die.kind == view.kind)
    meant = view.meaning(usable, expected)
    if other_game or len(usable) < len(dice) or (expected.view and not (dice or expected.begun)):
        wanted = expected.words() if expected.view else _unasked_words(expected)
        return replace(meant, problem=f"This roll takes {wanted}.", short=0)
    unsure = doubts(dice)
    if unsure and meant.wanted and meant.short:  # its advice would be to throw it again
        unsure = "Check the unsure face first."
    if reasons := f"{_fate_doubt(meant, expected)} {unsure}".strip():
        return replace(meant, problem=" ".join(filter(None, [meant.problem, reasons])))
    return meant


def doubts(dice: Sequence[Die]) -> str:
    reasons = dict.fromkeys(die.reason for die in dice if not die.sure and die.reason)
    return " ".join(f"{reason[0].upper()}{reason[1:].rstrip('.')}." for reason in reasons)


def seen(dice: Sequence[Die]) -> str:
    """Such as "a d6 on 3, a d6 on 5 (unsure)"."""
    words = [_die_words(die) + ("" if die.sure else " (unsure)") for die in dice]
    return ", ".join(words) or "no dice"


def _fate_doubt(meant: Meaning, expected: Expectation) -> str:
    """A sign is read as the face of a d6, and must never pass for that number."""
    as_signs = [die for each in meant.wanted if each.fate for die in each.dice]
    as_numbers = [die for die in meant.dice if die not in as_signs]
    if any(map(expected.is_fate, as_numbers)):
        return "There are Fate dice here, where the roll takes numbers."
    is_told = expected.view and not meant.fields
    return "These may be Fate dice." * (not is_told and any(map(expected.may_be_fate, as_numbers)))


def _die_words(die: Die) -> str:
    if not die.result:
        return "another kind of die"
    shape, face = die.result
    return f"a tens die on {face:02}" if shape == "d100" else f"a {shape} on {face}"


def _are_for_another_game(dice: Sequence[Die], view: GameView, expected: Expectation) -> bool:
    known = [die for die in dice if die.kind != "other" or (expected.plain_view and die.result)]
    return not view.takes_any_dice and bool(known) and all(d.kind != view.kind for d in known)


def _game_of(dice: Sequence[Die], expected: Expectation) -> GameView | None:
    """The game that dice say, among those of the campaign."""
    views, plain = expected.unasked_views, expected.plain_view
    if any(map(expected.is_fate, dice)):
        any_dice = (view for view in games.played(expected.table.party) if view.takes_any_dice)
        if found := next(any_dice, None):
            return found
    if not plain:
        return max(views, key=lambda view: sum(d.kind == view.kind for d in dice), default=None)
    kinds = [die.kind for die in dice if die.result]
    exact = (v for v in views if set(kinds) == {v.kind} and len(kinds) in v.unasked_counts)
    return next(exact, plain)


def _unasked_words(expected: Expectation) -> str:
    if expected.plain_view:
        return "any dice"
    return ", or ".join(str(view.unasked) for view in expected.unasked_views)
