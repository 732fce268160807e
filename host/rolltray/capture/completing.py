"""A throw that follows a question may complete its dice, mend them, or take their place."""

from dataclasses import replace

from rolltray.capture import meaning
from rolltray.capture.evidence import Witnessed
from rolltray.capture.meaning import Expectation
from rolltray.capture.question import Question
from rolltray.vision.throw import Throw

_FOR_THE_COCKED = "Was that thrown in place of the unsure die?"


def still_good(question: Question, throw: Throw, expected: Expectation) -> list[Witnessed]:
    """The question's dice that this throw completes, or mends by replacing the unsure."""
    dice = question.dice
    meant = question.meant
    if meant.wanted and len(throw.dice) <= meant.short and all(each.die.sure for each in dice):
        return list(dice)  # a player with one d20 picks it up again, to roll with advantage
    kept = [each for each in dice if each.lies_among(throw.spares)]
    taken = [each for each in dice if each not in kept]
    if any(each.die.sure for each in taken):
        return []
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
    left_out = (each for each in question.dice if each not in kept)
    if kept and question.meant.fields and any(each.lies_among(throw.spares) for each in left_out):
        return replace(throw, doubt=throw.doubt or _FOR_THE_COCKED)
    return throw
