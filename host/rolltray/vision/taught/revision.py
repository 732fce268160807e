"""One die of a reading, revised by the lessons: whose it is, and what it shows."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from rolltray.vision.die_shapes import RESULTS, SHAPES
from rolltray.vision.reader import doubt
from rolltray.vision.reader.looks import Guess
from rolltray.vision.reader.sighting import Sighting
from rolltray.vision.reading import Die, Key
from rolltray.vision.taught import evidence, patterns
from rolltray.vision.taught.appearance import appearance_of
from rolltray.vision.taught.index import Index, Matches, Resemblance
from rolltray.vision.taught.study import FAMILIES, Lesson

# Distances between appearances.
SAME_LOOK = 1.1  # it is that die
SIMILAR_LOOK = 1.6  # it is that die if it has its marks too
POSSIBLE_LOOK = 2.0
CLEAR_LEAD = 1.25  # of one taught die over the next, as a ratio
SAME_MARKS = 0.7  # a likeness

# The least closeness at which a lesson counts: for the networks' guess, against a doubtful guess
# about its own die, and against any other.
TO_CONFIRM, TO_CORRECT, TO_OVERRULE = 0.8, 1.2, 1.7
SURE_AT = 0.98

# What knowing the face can put right. Glare, a cocked die and the like stay questions.
_ABOUT_MARKS = {
    doubt.REASONS[key] for key in ("symbol", "6 or 9", "top", "kind", "other", "d6", "d4")
}
DISPUTED = "like a face that was corrected before: say which it is"


def revised(
    sighting: Sighting, die: Die, indexes: Mapping[str, Index], names: Mapping[Key, str]
) -> Die:
    for guess in sighting.best_look.guesses[:1]:
        if index := indexes.get(FAMILIES[guess.shape.name].name):
            return _Comparison(sighting, guess, index).revised(die, names)
    return die


class _Comparison:
    """Faces are compared only when there is doubt, since that takes most of the time."""

    def __init__(self, sighting: Sighting, guess: Guess, index: Index) -> None:
        self._sighting, self._guess, self._index = sighting, guess, index
        self._alike = alike = index.resembling(appearance_of(sighting.best_look, guess))
        self._possible = [e for e in alike if e.die is not None and e.distance < POSSIBLE_LOOK]
        self._owners = [each.owner for each in alike]

    def revised(self, die: Die, names: Mapping[Key, str]) -> Die:
        if not self._alike:
            return die
        known, result = self._known(), die.result
        if not (die.sure and result) or self._index.was_corrected(
            self._owners, RESULTS.index(result)
        ):
            die = self._reread(die, known)
        if known and known.die is not None and self._index.has_shape(known.owner, die.shape):
            return replace(die, taught=known.die, name=names.get(known.die))
        maybe = tuple(each.die for each in self._possible if each.die is not None)
        return replace(die, maybe_taught=maybe) if maybe else die

    @cached_property
    def _matches(self) -> Matches | None:
        marks = [patterns.marks_on(face.crop) for face in self._guess.faces[:2]]
        return self._index.match(marks, self._owners)

    def _known(self) -> Resemblance | None:
        if not self._possible or self._possible[0].distance > SIMILAR_LOOK:
            return None
        first, *others = self._possible
        if others and others[0].distance < first.distance * CLEAR_LEAD:
            return None
        return first if first.distance < SAME_LOOK or self._has_marks_of(first) else None

    def _has_marks_of(self, other: Resemblance) -> bool:
        if (matches := self._matches) is None:
            return False
        return bool(matches.likeness[matches.owners == other.owner].max(initial=0) > SAME_MARKS)

    def _is_seconded(self, lesson: Lesson) -> bool:
        index = self._index
        if lesson not in index.seconded:
            owners = [each.owner for each in index.resembling(lesson.appearance)]
            matches = index.match(lesson.marks(), owners)
            index.seconded[lesson] = matches is not None and evidence.is_seconded(lesson, matches)
        return index.seconded[lesson]

    def _reread(self, die: Die, known: Resemblance | None) -> Die:
        if (matches := self._matches) is None:
            return die
        sighting, seen = self._sighting, self._guess
        # A d4's other values are the same sides, turned, so none is ruled out by failing to match.
        owner = known.owner if known and seen.shape.name != "d4" else None
        chances = sighting.results / sighting.results.sum()
        verdict = evidence.Evidence(chances, seen.symbol, matches, owner).verdict(seen.share)
        name, face = RESULTS[verdict.result]
        agreed = die.result == (name, face)
        least = TO_CONFIRM if agreed else TO_CORRECT if known and not die.sure else TO_OVERRULE
        if verdict.witness is None or verdict.closeness < least or (agreed and die.sure):
            return die
        chance = verdict.chance
        if chance < SURE_AT <= verdict.chance_if_true and self._is_seconded(
            matches.lessons[verdict.witness]
        ):
            chance = verdict.chance_if_true
        if not agreed:
            shape = SHAPES[name]
            value = None if shape.kind == "other" else face
            rivals = tuple(each for each in die.rivals if each.shape != name)
            die = replace(
                die, kind=shape.kind, value=value, shape=shape.name, face=face, rivals=rivals
            )
        if chance >= SURE_AT and (die.sure or die.reason in _ABOUT_MARKS):
            return replace(die, sure=True, reason=None, confidence=chance, rivals=())
        confidence = max(chance * sighting.presence, die.confidence * agreed)
        return replace(die, sure=False, reason=die.reason or DISPUTED, confidence=confidence)
