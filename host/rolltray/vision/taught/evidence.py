"""What a die shows, by the networks and its matches with taught faces together.

Any one lesson may be wrong. So a guess is only as sure as it would be without the word of the
lesson that speaks best for it. Either a second lesson agrees, or the networks made the same guess
and the die's other faces have been taught and fail to match.
"""

from typing import NamedTuple

import numpy as np

from rolltray.vision.die_shapes import RESULTS, SHAPES
from rolltray.vision.geometry import Array
from rolltray.vision.taught.index import Matches
from rolltray.vision.taught.study import Lesson

# A match's closeness is -log(1 - likeness): 0.7 for a likeness of 0.5, 2.3 for 0.9.
WEIGHT = 9.0  # the log odds for each unit of closeness
CHANCE = 1.3  # any two faces may be this close, so failing to match counts down to here
RULED_OUT = 0.3  # or to here, against a clear picture of the very same die
# A face that was never taught is as good a guess as a match that is this much closer than the
# nearest other face, and at least so close: if this die's other faces were compared, and if not.
LEAD, LEAST_BAR, BLIND_BAR = 0.7, 1.0, 2.0
LONE_WITNESS = 2.0  # the most that a lesson is worth when its word is not taken
DENIED = 0.3  # less this, if a lesson of the same face fails to match

TRUST, DOUBT = 0.6, 0.003  # the networks' chances are raised by the second, then to the first
OTHER_SHAPE = 0.05  # the odds that a known die is of a shape that it was not taught as
SAME_POSE = 0.985
RIGHT_LESSON = 0.7  # how far the best lesson is believed, in choosing the guess
# The networks and a lesson outvote another lesson, if they are this sure, and it is this close.
FIRM, SECONDING, MOST_BEHIND = 0.8, 1.5, 1.2
CONTESTED = 0.9  # the most that a guess is worth while a close lesson says otherwise

_SHAPE_OF = np.array([list(SHAPES).index(name) for name, _ in RESULTS])
_COUNTS = np.bincount(_SHAPE_OF)


def closeness_of(likeness: Array) -> Array:
    closeness: Array = -np.log(1.01 - likeness.clip(max=1))
    return closeness


def is_seconded(lesson: Lesson, matches: Matches) -> bool:
    """Whether a lesson's own picture clearly matches another throw that was given the same face."""
    apart = matches.poses @ lesson.pose.astype(np.float32) < SAME_POSE
    closeness, agrees = closeness_of(matches.likeness), matches.results == lesson.told
    return bool(closeness[apart & agrees].max(initial=0) > _bar(closeness, matches, ~agrees))


def _bar(closeness: Array, matches: Matches, others: Array, own: Array | bool = True) -> float:
    compared = len(set(matches.results[others & own].tolist())) >= 2
    return max(LEAST_BAR if compared else BLIND_BAR, float(closeness[others].max(initial=0)) + LEAD)


class Verdict(NamedTuple):
    result: int
    """An index into `RESULTS`."""
    chance: float
    """That it is right, even if one lesson is wrong."""
    chance_if_true: float
    """That it is right, if the lessons are."""
    closeness: float
    """Of the best lesson that says so, or 0 if none does."""
    witness: int | None
    """That lesson's row in the matches."""


class Evidence:
    """`chances` are the networks' for each of `RESULTS`, and `symbol` is their belief that the face
    has no numeral. `known` is the owner that the die is known to be, by its look.
    """

    def __init__(self, chances: Array, symbol: float, matches: Matches, known: int | None) -> None:
        self._chances, self._matches = chances, matches
        self._closeness = closeness_of(matches.likeness)
        self._own = matches.owners == (-1 if known is None else known)
        self._best, self._networks = int(self._closeness.argmax()), int(chances.argmax())
        self._prior = self._tempered(symbol)
        others = matches.results != matches.results[self._best]
        self._bar = _bar(self._closeness, matches, others, self._own)

    def verdict(self, top: float) -> Verdict:
        """`top` is the chance that the face which was compared is the one on top."""
        closeness, results, best = self._closeness, self._matches.results, self._best
        heard = np.ones(len(results), bool)
        heard[best] = not self._outvoted()
        believing = self._posterior(self._levels(heard))
        doubting = self._without(best) if heard[best] else believing
        blend = RIGHT_LESSON * believing + (1 - RIGHT_LESSON) * doubting
        guess = int((top * blend + (1 - top) * self._chances).argmax())
        witnesses = np.flatnonzero(results == guess)
        if not len(witnesses):
            return Verdict(guess, 0.0, 0.0, 0.0, None)
        witness = int(witnesses[closeness[witnesses].argmax()])
        if witness != best:
            doubting = self._without(witness)
        most = believing[guess]
        if witness != best and closeness[best] > BLIND_BAR:
            most = min(most, CONTESTED)
        chance, if_true = (
            float(top * each + (1 - top) * self._chances[guess])
            for each in (min(most, doubting[guess]), most)
        )
        return Verdict(guess, chance, if_true, float(closeness[witness]), witness)

    def _tempered(self, symbol: float) -> Array:
        """The networks can be sure of themselves on dice that are like none they were shown."""
        of_shapes = np.bincount(_SHAPE_OF, self._chances) + 1e-9
        within = self._chances / of_shapes[_SHAPE_OF] * (1 - symbol) + symbol / _COUNTS[_SHAPE_OF]
        within = (within + DOUBT) ** TRUST
        taught = _SHAPE_OF[self._matches.results]
        of_shapes[taught] += 0.02
        if self._own.any():
            of_shapes[taught[self._own]] /= OTHER_SHAPE
        prior: Array = within * (of_shapes / np.bincount(_SHAPE_OF, within))[_SHAPE_OF]
        return prior

    def _outvoted(self) -> bool:
        results, networks = self._matches.results, self._networks
        if results[self._best] == networks or self._chances[networks] < FIRM:
            return False
        seconder = self._closeness[results == networks].max(initial=0)
        return bool(seconder > max(SECONDING, self._closeness[self._best] - MOST_BEHIND))

    def _levels(self, heard: Array, reference: float | None = None) -> Array:
        """Each result's closeness by the lessons that are heard. One that was never taught is level
        with the `reference`, which is the best of them unless it is given, but not above the bar.
        """
        results, closeness = self._matches.results, self._closeness[heard]
        reference = float(closeness.max(initial=0)) if reference is None else reference
        levels = np.full(len(RESULTS), max(CHANCE, min(self._bar, reference)))
        levels[results[heard]] = CHANCE
        levels[results[heard & self._own & self._matches.legible]] = RULED_OUT
        np.maximum.at(levels, results[heard], closeness)
        return levels

    def _without(self, lesson: int) -> Array:
        """Each result's chance if this lesson may be wrong. Two pictures of one throw are one."""
        results, poses, legible = self._matches.results, self._matches.poses, self._matches.legible
        said, closeness = results[lesson], float(self._closeness[lesson])
        heard = (results != said) | (poses @ poses[lesson] < SAME_POSE)
        heard[lesson] = False
        fellows = heard & (results == said)
        if not self._own[lesson] or said != self._networks or (fellows & legible).any():
            return self._posterior(self._levels(heard))
        # Whatever its word, it shows how well a picture of this very face matches.
        levels = self._levels(heard, closeness)
        worth = min(self._bar, closeness, LONE_WITNESS)
        levels[said] = max(levels[said], worth - DENIED) if fellows.any() else worth
        return self._posterior(levels)

    def _posterior(self, levels: Array) -> Array:
        odds: Array = self._prior * np.exp(WEIGHT * (levels - levels.max()))
        odds /= odds.sum()
        return odds
