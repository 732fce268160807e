"""The odds of a roll in notation, by icepool.

icepool cannot be stopped once it has started, so the cost of each step is reckoned before it is
taken. The costs are in microseconds on a modest laptop; tests/benchmarks/bench_notation.py holds
them to that. They are not clock readings, so a roll gets the same answer on every machine.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

import icepool

from rolltray_core.games.roll import keeps_lowest
from rolltray_core.notation.expression import Expression, Term, among, operate
from rolltray_core.notation.parser import parse

BUDGET_US = 200_000
CUT_OFF = 1e-6  # explosions are followed until going further is less likely than this
_PAIR_US = 1.0  # to combine one outcome of a die with one of another
_OUTCOME_US = 12.0  # to make one outcome of a new die
_STATE_US = 3.0  # for one step in the evaluation of a pool

Die: TypeAlias = icepool.Die[int]


class TooSlow(Exception):
    """The odds would take longer than `BUDGET_US`."""


@dataclass(frozen=True)
class Ways:
    out_of: int
    # For each total, and each set of watched faces that the first term's dice may show with it.
    ways: dict[tuple[int, tuple[int, ...]], int]
    is_cut_off: bool


@lru_cache(maxsize=64)
def ways(notation: str, watched: tuple[int, ...] = ()) -> Ways | None:
    """None if it would take too long. `watched` are the faces that an outcome counts."""
    try:
        return _Reckoning(parse(notation)).ways(watched)
    except TooSlow:
        return None


class _Reckoning:
    def __init__(self, expression: Expression) -> None:
        self._expression, self._left_us = expression, float(BUDGET_US)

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
            self._spend(len(totals) * _OUTCOME_US)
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
        self._spend(50 + pairs * (_PAIR_US + digits / 400_000) + outcomes * _OUTCOME_US)
        combined: Die = operate(operator, left, right)
        return combined

    def _term(self, term: Term) -> Die:
        start, stop = term.kept(term.count)
        if not term.count:
            return icepool.Die([0])
        if term.picks and (term.explode or stop - start < term.count):
            return icepool.Die(self._picked(term, self._pool(term)).sum(map=self._worths(term)))
        one, total = self._chain(term), icepool.Die([0])
        for _ in range(term.count):
            total = self._operate("+", total, one)
        return total

    def _one_die(self, term: Term) -> Die:
        self._spend(term.sides * _OUTCOME_US * (4 if term.reroll else 2))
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
            self._spend((len(die) + 2 * len(exploding) * len(chain)) * _OUTCOME_US)
            chain = die.map(worths | {face: chain + worths[face] for face in exploding})
        return chain

    def _pool(self, term: Term, watched: int = 0) -> Any:
        die = self._one_die(term)
        depth = _depth(term, die)
        most = term.count + depth
        start, stop = term.kept(most)
        sums = (stop - start) * (1 if term.success else term.sides) + 1
        deciding = min(most, stop if start == 0 else most - start) if not watched else most
        steps = term.sides * most * deciding * (sums / 4 + 4) * (most + 1) ** watched / 2
        self._spend(steps * _STATE_US * (term.count * depth + 1))
        if not depth:
            return die.pool(term.count)
        exploding = {face for face in die if among(face, term.explode)}
        return die.explode_to_pool(term.count, exploding, depth=depth)

    def _picked(self, term: Term, pool: Any) -> Any:
        for how, count in term.picks:
            ends = {"kh": pool.highest, "dh": pool.highest, "kl": pool.lowest, "dl": pool.lowest}
            if how.startswith("k"):
                pool = ends[how](count)
            else:
                pool = (pool.lowest if how == "dh" else pool.highest)(drop=count)
        return pool

    def _worths(self, term: Term) -> Any:
        return term.worth if term.success or term.fate else None

    def _by_watched_faces(self, term: Term, watched: tuple[int, ...]) -> dict[tuple[int, ...], Die]:
        """The term's worth, split up by which of the watched faces its dice show."""

        def worth_and_counts(pool: Any) -> Any:
            counts = (pool.keep_outcomes([face]).size() for face in watched)
            return self._picked(term, pool).sum(map=self._worths(term)), *counts

        cases = defaultdict[tuple[int, ...], Counter[int]](Counter)
        joint = icepool.multiset_function(worth_and_counts)(self._pool(term, len(watched)))
        for (worth, *counts), ways in joint.items():
            faces = tuple(f for f, count in zip(watched, counts, strict=True) for _ in range(count))
            cases[faces][worth] += ways
        return {faces: icepool.Die(worths) for faces, worths in cases.items()}

    def _spend(self, microseconds: float) -> None:
        self._left_us -= microseconds
        if self._left_us < 0:
            raise TooSlow


def _depth(term: Term, die: Die) -> int:
    """How many explosions of one die are followed."""
    ways = sum(ways for face, ways in die.items() if among(face, term.explode))
    return math.floor(math.log(CUT_OFF / term.count, ways / die.denominator())) if ways else 0
