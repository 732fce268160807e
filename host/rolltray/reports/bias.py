"""Tests of counted faces for bias: which faces are counted together, and Pearson's chi-squared."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise
from math import ceil, erfc, exp, pi, sqrt

from rolltray_core.types import Json

ALARM = 0.05  # how often a whole report calls any fair dice uneven
LEAST_EXPECTED = 5  # below this many in any count, the chi-squared test does not hold
Z95 = 1.959964
FATE = "dF"
_MOST_FACES = 20  # a larger die is counted in runs of faces
_RUNS = 10


@dataclass(frozen=True)
class Counting:
    """One way to count a kind of die."""

    labels: list[str]
    faces: Sequence[Sequence[int]]  # those that go into each count
    part: str | None = None

    @property
    def shares(self) -> list[float]:
        sides = sum(map(len, self.faces))
        return [len(each) / sides for each in self.faces]

    def of(self, seen: Counter[int]) -> list[int]:
        return [sum(seen[face] for face in each) for each in self.faces]


def countings(kind: str) -> Iterator[Counting]:
    if kind == FATE:  # its faces are stored as a d6's
        yield Counting(["−", "0", "+"], [(1, 2), (3, 4), (5, 6)])
        return
    sides = int(kind.removeprefix("d"))
    if sides == 100:  # it is two real dice, and runs of faces would hide any bias of the second
        tens = [[face or 100 for face in range(low, low + 10)] for low in range(0, 100, 10)]
        yield Counting([f"{digit}0" for digit in range(10)], tens, "tens")
        yield Counting(list(map(str, range(10))), list(zip(*tens, strict=True)), "units")
        return
    count = sides if sides <= _MOST_FACES else _RUNS
    runs = [range(*ends) for ends in pairwise(1 + sides * at // count for at in range(count + 1))]
    yield Counting([f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs], runs)


def dice_needed(shares: Sequence[float]) -> int:
    return ceil(round(LEAST_EXPECTED / min(shares), 6))


def judge(counts: list[int], counting: Counting | None = None, tests: int = 1) -> Json:
    """Pearson's chi-squared test of how often each face came up.

    It is one of `tests`, so its p is multiplied by that (Bonferroni), which holds even though the
    tests share dice.
    """
    total, size = sum(counts), len(counts)
    shares = counting.shares if counting else [1 / size] * size
    labels = counting.labels if counting else [str(face + 1) for face in range(size)]
    terms = [(n - total * s) ** 2 / (total * s) for n, s in zip(counts, shares, strict=True)]
    p = _chi_squared_tail(sum(terms), size - 1) if total >= dice_needed(shares) else None
    intervals = [_wilson(count, total) for count in counts]
    if p is None:
        verdict = "too few"
        words = f"Too few to tell: the test needs {dice_needed(shares)} dice."
    elif p * tests < ALARM:
        verdict = "uneven"
        odd = labels[terms.index(max(terms))]
        words = f"Uneven, most of all on {odd}: fair dice stray this far {_how_often(p)}."
    elif p < ALARM:
        verdict = "even"
        words = (
            f"Fair dice stray this far {_how_often(p)}, which is no surprise among {tests} tests."
            " If you doubt these dice, throw them some more."
        )
    else:
        verdict = "even"
        most = max(range(size), key=lambda at: intervals[at][1] / shares[at])
        what = "a run of faces" if "–" in labels[0] else "a face"
        words = (
            f"No sign of bias. With this many dice {what} could still be coming up"
            f" {rounded(100 * intervals[most][1])}% of the time,"
            f" against a fair {rounded(100 * shares[most])}%."
        )
    return {
        "dice": total,
        "counts": counts,
        "labels": labels,
        "shares": shares,
        "expected": total / size,
        "intervals": intervals,
        "chi_squared": sum(terms),
        "p": p,
        "p_adjusted": None if p is None else min(1.0, p * tests),
        "verdict": verdict,
        "words": words,
    }


def rounded(value: float, places: int = 0) -> str:
    """A half goes up, as on the page. Python's own formats would make 1 in 8 into 12%."""
    return f"{Decimal(value).quantize(Decimal(10) ** -places, ROUND_HALF_UP):,}"


def _how_often(p: float) -> str:
    return f"1 time in {round(1 / p):,}" if p > 1e-6 else "under 1 time in a million"


def _chi_squared_tail(statistic: float, freedom: int) -> float:
    """A closed form, which spares users SciPy. Each two degrees of freedom add a term."""
    half = statistic / 2
    if freedom % 2:
        tail, term = erfc(sqrt(half)), sqrt(2 * statistic / pi) * exp(-half)
    else:
        tail, term = 0.0, exp(-half)
    for degrees in range(2 + freedom % 2, freedom + 1, 2):
        tail += term
        term *= statistic / degrees
    return tail


def _wilson(count: int, total: int) -> list[float]:
    """The 95% Wilson interval for a face's true share."""
    squared = Z95**2
    middle = count + squared / 2
    spread = Z95 * sqrt(count * (total - count) / total + squared / 4)
    return [max(0, (middle - spread) / (total + squared)), (middle + spread) / (total + squared)]
