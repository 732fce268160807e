"""The odds of a roll in notation, by icepool.

icepool has no time limit of its own. So the clock is read between its steps and whenever it calls
back, and a step that is sure to be too long is not started.
"""

from __future__ import annotations

import gc
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

import icepool

from rolltray_core import limits
from rolltray_core.games.roll import keeps_lowest
from rolltray_core.notation.expression import Expression, Term, among, operate
from rolltray_core.notation.parser import parse

LIMIT_S = 0.2
CUT_OFF = 1e-6  # explosions are followed until going further is less likely than this
_WORKING_S = 0.15  # of the limit; the rest is for a step that overruns, and for judging the totals
_PAIR_S = 0.4e-6  # to combine one outcome of a die with one of another
_FACE_PAIR_S = 1.5e-6  # a pool copies its die for each face, and recurses as deep, before any call
_OUTCOME_S = 8e-6  # to make and to judge one outcome

Die: TypeAlias = icepool.Die[int]


class TooSlow(Exception):
    """The odds would take longer than `LIMIT_S`."""


@dataclass(frozen=True)
class Ways:
    out_of: int
    # For each total, and each set of watched faces that the first term's dice may show with it.
    ways: dict[tuple[int, tuple[int, ...]], int]
    is_cut_off: bool


@lru_cache(maxsize=64)
def ways(notation: str, watched: tuple[int, ...] = ()) -> Ways | None:
    """None if it would take too long. `watched` are the faces that an outcome counts."""
    gc.disable()  # a large pool sets off a full collection, which can take half of the limit
    try:
        return _Reckoning(parse(notation)).ways(watched)
    except TooSlow:
        return None
    finally:
        gc.enable()


class _Reckoning:
    def __init__(self, expression: Expression) -> None:
        # The thread's own time, so that a busy camera does not cost the player their odds.
        self._expression, self._deadline = expression, time.thread_time() + _WORKING_S

    def ways(self, watched: tuple[int, ...]) -> Ways:
        first, *others = terms = self._expression.terms()
        dice = {term: self._term(term) for term in others}
        if watched and first.count and not keeps_lowest(first):
            cases = self._by_watched_faces(first, watched)
        else:
            cases = {(): self._term(first)}
        found: dict[tuple[int, tuple[int, ...]], int] = {}
        for faces, die in cases.items():
            totals = self._totals(dice | {first: die})
            self._require_time((len(found) + len(totals)) * _OUTCOME_S)
            found |= {(total, faces): ways for total, ways in totals.items() if ways}
        return Ways(sum(found.values()), found, any(term.explode for term in terms))

    def _totals(self, dice: dict[Term, Die]) -> Die:
        return self._expression.work_out(
            lambda token: dice[token] if isinstance(token, Term) else icepool.Die([token]),
            self._operate,
        )

    def _operate(self, operator: str, left: Die, right: Die) -> Die:
        pairs = len(left) * len(right)
        spans = (die.max_outcome() - die.min_outcome() + 1 for die in (left, right))
        outcomes = pairs if operator == "*" else min(pairs, sum(spans))
        digits = left.denominator().bit_length() * right.denominator().bit_length()
        self._require_time(pairs * _PAIR_S * (1 + digits / 100_000) + outcomes * _OUTCOME_S)
        combined: Die = operate(operator, left, right)
        return combined

    def _term(self, term: Term) -> Die:
        start, stop = term.kept(term.count)
        if not term.count:
            return icepool.Die([0])
        if term.picks and (term.explode or stop - start < term.count):
            return self._by_watched_faces(term, ())[()]
        one, total = self._chain(term), icepool.Die([0])
        for _ in range(term.count):
            total = self._operate("+", total, one)
        return total

    def _one_die(self, term: Term) -> Die:
        self._require_time(term.sides * _OUTCOME_S)
        die: Die = icepool.Die([1, 3, 5]) if term.fate else icepool.d(term.sides)
        if term.reroll:
            faces = range(term.reroll[0], term.reroll[1] + 1)
            die = die.reroll(set(faces), depth="inf" if term.reroll_again else 1)
        return die

    def _chain(self, term: Term) -> Die:
        """What one die is worth, with all that it explodes into."""
        die = self._one_die(term)
        worths: dict[int, int | Die] = {face: term.worth(face) for face in die}
        chain: Die = die.map(worths)
        exploding = [face for face in die if among(face, term.explode)]
        for _ in range(_depth(term, die)):
            self._require_time((len(die) + len(exploding) * len(chain)) * _OUTCOME_S)
            chain = die.map(worths | {face: chain + worths[face] for face in exploding})
        return chain

    def _pools(self, term: Term) -> Iterator[tuple[Any, int]]:
        """A pool for each number of explosions, and what its ways are to be multiplied by.

        icepool's own `explode_to_pool` gives wrong joint results in 2.1.
        """
        die = self._one_die(term)
        exploding, others = die.split({face for face in die if among(face, term.explode)})
        chance = exploding.denominator() / die.denominator()
        orders, seen = list[int](), 0.0
        while seen < 1 - CUT_OFF and len(orders) < limits.DICE_A_ROLL:
            extra = len(orders)
            orders.append(math.comb(term.count + extra - 1, extra))
            seen += orders[-1] * chance**extra * (1 - chance) ** term.count
        if seen < 1 - CUT_OFF:
            raise TooSlow
        for extra, ways in enumerate(orders):
            self._require_time(term.sides**2 * _FACE_PAIR_S)
            pool = icepool.Pool([others] * term.count + [exploding] * extra)
            yield pool, ways * die.denominator() ** (len(orders) - 1 - extra)

    def _worth_of(self, term: Term, pool: Any) -> Any:
        def worth(face: int) -> int:
            self._require_time(0)
            return term.worth(face)

        for how, count in term.picks:
            end = pool.highest if how.endswith("h") else pool.lowest
            pool = end(keep=count) if how.startswith("k") else end(drop=count)
        return pool.sum(map=worth)

    def _by_watched_faces(self, term: Term, watched: tuple[int, ...]) -> dict[tuple[int, ...], Die]:
        """The term's worth, split up by which of the watched faces its dice show."""

        def worth_and_counts(pool: Any) -> Any:
            counts = (pool.keep_outcomes([face]).size() for face in watched)
            return self._worth_of(term, pool), *counts

        cases = defaultdict[tuple[int, ...], Counter[int]](Counter)
        joint = icepool.multiset_function(worth_and_counts)
        for pool, times in self._pools(term):
            for (worth, *counts), ways in joint(pool).items():
                shown = zip(watched, counts, strict=True)
                faces = tuple(face for face, count in shown for _ in range(count))
                cases[faces][worth] += ways * times
        return {faces: icepool.Die(worths) for faces, worths in cases.items()}

    def _require_time(self, seconds: float) -> None:
        if time.thread_time() + seconds > self._deadline:
            raise TooSlow


def _depth(term: Term, die: Die) -> int:
    """How many explosions of one die are followed."""
    ways = sum(ways for face, ways in die.items() if among(face, term.explode))
    return math.floor(math.log(CUT_OFF / term.count, ways / die.denominator())) if ways else 0
