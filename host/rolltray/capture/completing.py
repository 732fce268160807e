"""A throw that follows a question may complete its dice, mend them, or take their place."""

from collections.abc import Sequence
from dataclasses import replace

from rolltray import games
from rolltray.capture import meaning
from rolltray.capture.evidence import Witnessed
from rolltray.capture.meaning import Expectation
from rolltray.capture.question import Question
from rolltray.errors import RolltrayError
from rolltray.games import roll_shapes
from rolltray.vision.throw import Throw
from rolltray_core import check

_FOR_THE_COCKED = "Was that thrown in place of the unsure die?"
_MAY_BE_THE_SAME = "Both photos show that face. Was the die thrown again?"


def adds_to(question: Question, throw: Throw, expected: Expectation) -> bool:
    """Whether a throw has dice that the roll lacks, wherever its first dice are by now.

    A player with one d20 picks it up again, to roll with advantage.
    """
    if not (question.keeps_its_dice and len(throw.dice) <= question.meant.short):
        return False
    dice = [*(each.die for each in question.dice), *throw.dice]
    unsure = roll_shapes.of_dice(each.die for each in question.dice if not each.die.sure)
    is_for_the_unsure = roll_shapes.of_dice(throw.dice) <= unsure
    return not is_for_the_unsure or len(meaning.meaning(dice, expected).dice) == len(dice)


def confirmed(question: Question, faces: Sequence[int] | str | None) -> list[Witnessed] | None:
    """The dice as sure ones, if these are the faces of all that have been thrown of too few."""
    meant = question.meant
    read = tuple(each for each in meant.wanted if each.dice)
    count = len(faces.replace(",", " ").split() if isinstance(faces, str) else faces or ())
    is_for_a_d100 = any(each.sides == 100 for each in read)
    if not (faces and question.keeps_its_dice) or count != len(read) or is_for_a_d100:
        return None
    if isinstance(faces, str):
        faces = games.view(meant.game).typed_answer(faces, replace(meant, wanted=read))
    said = {
        each.dice[0]: check.whole(face, f"A d{each.sides}'s face", 1, each.sides)
        for each, face in zip(read, faces, strict=False)
    }
    return [_showing(each, said[each.die]) for each in question.dice]


def _showing(seen: Witnessed, face: int) -> Witnessed:
    die = replace(seen.die, value=seen.die.value and face, face=face, sure=True, reason=None)
    return Witnessed(die, replace(seen.throw, doubt=None), as_read=seen.first_read)


def still_good(question: Question, throw: Throw, expected: Expectation) -> list[Witnessed]:
    """The question's dice that this throw completes, or mends by replacing the unsure."""
    dice = question.dice
    meant = question.meant
    kept = [each for each in dice if each.lies_among(throw.spares)]
    taken = [each for each in dice if each not in kept]
    if any(each.die.sure for each in taken):
        sure = [each for each in dice if each.die.sure]
        came_apart = len({each.throw for each in dice}) > 1  # so the sure die may be this very one
        is_for_the_unsure = len(throw.dice) == len(dice) - len(sure)
        return sure if meant.wanted and came_apart and is_for_the_unsure else []
    if taken:
        return kept if len(throw.dice) <= len(taken) + meant.short else []
    short = meaning.meaning([each.die for each in kept], expected).short
    if len(throw.dice) <= short:
        return kept
    # A spare die may be thrown for a cocked one that is left lying, unless it is a whole roll.
    sure = [each for each in kept if each.die.sure]
    alone = meaning.meaning(throw.dice, expected)
    is_for_the_cocked = len(throw.dice) == len(kept) - len(sure)
    return sure if is_for_the_cocked and (alone.short or alone.fields) else []


def with_any_doubt(question: Question, throw: Throw, kept: list[Witnessed]) -> Throw:
    """Any dice are a plain roll, so a spare that is thrown for a cocked die may be a new roll."""
    if throw.photo and any(each.throw.picture == throw.picture for each in kept):
        raise RolltrayError("That photo is part of this roll already. Take one of the next die.")
    if throw.photo and {each.die.result for each in kept} & {die.result for die in throw.dice}:
        return replace(throw, doubt=_MAY_BE_THE_SAME)
    left_out = (each for each in question.dice if each not in kept)
    if kept and question.meant.fields and any(each.lies_among(throw.spares) for each in left_out):
        return replace(throw, doubt=throw.doubt or _FOR_THE_COCKED)
    return throw
