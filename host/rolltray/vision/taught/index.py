"""The lessons whose faces have one outline, laid out in arrays so that a search is quick.

An *owner* is the number of a taught die, or of one example of a die that has no name.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rolltray.vision.die_shapes import DieShape
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Key
from rolltray.vision.taught import appearance, patterns
from rolltray.vision.taught.study import Lesson

FAR = 3.0  # a die that looks less alike than this is not consulted at all
MOST_DICE, MOST_UNNAMED = 3, 30  # that are consulted about one die
MOST_EXAMPLES = 80  # of one die: its newest for each face, in turn
MOST_STACKS = 32  # sets of owners whose patterns are kept ready


class Resemblance(NamedTuple):
    """An owner that looks like the die in view."""

    distance: float
    die: Key | None
    owner: int


class Matches(NamedTuple):
    """Each has a row for each pattern that a face was compared with."""

    likeness: Array
    lessons: Sequence[Lesson]
    results: Array
    """What its lesson says, as an index into `RESULTS`."""
    owners: Array
    poses: Array
    legible: Array
    """Whether the networks read its picture as the lesson says."""


class Index:
    """Its lessons never change, so any thread may search it."""

    def __init__(self, family: DieShape, lessons: Sequence[Lesson]) -> None:
        self._family = family
        grouped: dict[tuple[bool, Key], list[Lesson]] = {}
        for lesson in lessons:
            die = lesson.example.die
            key = (False, lesson.example.id) if die is None else (True, die)
            grouped.setdefault(key, []).append(lesson)
        self._groups = groups = [_freshest(each) for each in grouped.values()]
        self._dice = [each[0].example.die for each in groups]
        self._shapes = [{each.example.shape for each in group} for group in groups]
        self._misread = [
            {each.read_as for each in group if each.told not in (None, each.read_as)}
            for group in groups
        ]
        owners = np.repeat(np.arange(len(groups)), list(map(len, groups)))
        looks = np.array([each.appearance for group in groups for each in group], np.float32)
        self._profiles = appearance.profiles_of(looks, owners)
        # A die that was taught in two lights has two looks, and its mean is neither.
        centres, strictness = self._profiles.rows(owners)
        variants = appearance.Profiles((centres + looks) / 2, strictness)
        ends = np.cumsum(list(map(len, groups))).tolist()
        self._variants = [variants.rows(slice(*e)) for e in zip([0, *ends], ends, strict=False)]
        self._stack = lru_cache(MOST_STACKS)(self._stacked)
        self.seconded: dict[Lesson, bool] = {}
        """Kept for `revision`, which works each out when it is first needed."""

    def resembling(self, look: Array) -> list[Resemblance]:
        """Those that look most like an appearance, the nearest first."""
        distances = self._profiles.distances(look)
        near = np.flatnonzero(distances < FAR)
        ranked = [
            Resemblance(distance, self._dice[owner], owner)
            for distance, owner in sorted(zip(distances[near].tolist(), near.tolist(), strict=True))
        ]
        dice = [each for each in ranked if each.die is not None][:MOST_DICE]
        for at, each in enumerate(dice):
            nearest = self._variants[each.owner].distances(look).min()
            dice[at] = each._replace(distance=min(each.distance, float(nearest)))
        unnamed = [each for each in ranked if each.die is None][:MOST_UNNAMED]
        return sorted(dice + unnamed, key=lambda each: each.distance)

    def has_shape(self, owner: int, shape: str | None) -> bool:
        return shape in self._shapes[owner]

    def was_corrected(self, owners: Sequence[int], result: int) -> bool:
        """Whether the networks gave this result for one of their examples, and were overruled."""
        return any(result in self._misread[owner] for owner in owners)

    def match(self, marks: Sequence[patterns.Marks], owners: Sequence[int]) -> Matches | None:
        """Compare the faces that give a die's result with any patterns that the owners have."""
        if not marks or (stack := self._stack(tuple(sorted(owners)))) is None:
            return None
        rows, known, blanks = stack
        likeness = [patterns.likeness(each, self._family, known, blanks) for each in marks]
        return rows._replace(likeness=np.max(likeness, axis=0))

    def _stacked(self, owners: tuple[int, ...]) -> tuple[Matches, Array, Array] | None:
        rows = [
            (lesson, owner, *face)
            for owner in owners
            for lesson in self._groups[owner]
            if lesson.told is not None
            for face in lesson.patterns
        ]
        if not rows:
            return None
        lessons, owned, known, blanks = zip(*rows, strict=True)
        told = np.array([each.told for each in lessons])
        poses = np.array([each.pose for each in lessons], np.float32)
        legible = told == [each.read_as for each in lessons]
        matches = Matches(np.zeros(len(rows)), lessons, told, np.array(owned), poses, legible)
        return matches, np.array(known), np.array(blanks, np.float32)


def _freshest(lessons: list[Lesson]) -> list[Lesson]:
    """Years of answers about one die must not slow it down. What was taught on purpose stays."""
    if len(lessons) <= MOST_EXAMPLES:
        return lessons
    ranks: dict[Lesson, int] = {}
    counts: Counter[int | None] = Counter()
    newest_first = lessons[::-1]
    for lesson in sorted(newest_first, key=lambda each: not each.example.deliberate):
        counts[lesson.told] += 1
        ranks[lesson] = counts[lesson.told]
    return sorted(ranks, key=lambda each: ranks[each])[:MOST_EXAMPLES]
