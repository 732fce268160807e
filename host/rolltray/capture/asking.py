"""Words the question about dice that wait, for the roll as it now stands."""

from rolltray.capture import answer, meaning, whose
from rolltray.capture.meaning import Expectation
from rolltray.capture.question import Question
from rolltray.capture.waiting import WaitingDice
from rolltray.errors import RolltrayError
from rolltray.games.throws import Meaning
from rolltray.logbook import tables
from rolltray.logbook.book import Campaign, Logbook
from rolltray_core import next_roll
from rolltray_core.refusal import Refusal

NO_REASON = "Roll these dice?"


def question(
    logbook: Logbook,
    campaign: Campaign,
    state: WaitingDice,
    expected: Expectation,
    private: bool,
    is_a_players: bool,
) -> Question:
    """Its text is `NO_REASON` if nothing stands in the way of the best guess."""
    dice = [each.die for each in state.dice]
    meant = meaning.meaning(dice, expected)
    doubt = next((each.throw.doubt for each in state.dice if each.throw.doubt), None)
    is_set = is_a_players or next_roll.is_set_up(expected.table.next)
    strange = whose.doubt(dice, meant, expected, expected.roller, is_set)
    refusal = None if meant.next_die else _refusal(logbook, campaign, state, expected, meant)
    reason = " ".join(filter(None, [doubt, strange, meant.problem])) or state.error or refusal
    is_plain = meant.fields and expected.view  # the dice, and not the set-up, say what is rolled
    words = f"{expected.roller}, {meant.notation}" if is_plain else expected.setup_words()
    return Question(
        state.question_id,
        reason or NO_REASON,
        meant,
        tuple(state.dice),
        character="" if meant.sides else expected.roller,
        whose=" and ".join(meant.sides) or words,
        other_game=expected.game not in (None, meant.game),
        refusal=refusal,
        private=private or "private" in expected.table.next,
    )


def _refusal(
    logbook: Logbook, campaign: Campaign, state: WaitingDice, expected: Expectation, meant: Meaning
) -> str | None:
    """What the table would say against the best guess."""
    try:
        guess = answer.understand(expected, meant, state.dice, state.dealt)
        if guess.command:
            trial = tables.scratch_copy(logbook, campaign, expected.table)
            trial.apply({key: value for key, value in guess.command.items() if key != "id"})
    except (Refusal, RolltrayError) as error:
        return str(error)
    return None
