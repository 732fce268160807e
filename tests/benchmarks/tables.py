"""What a benchmark reports: tables of figures, each judged against its target."""

import math
import operator
import statistics
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

# The columns of `spread`, for times and for figures of which more is better.
SPREAD = ("Runs", "Median", "95th percentile", "Worst", "Target")
SPREAD_OF_SPARE = ("Runs", "Median", "5th percentile", "Worst", "Target")
_COMPARISONS = {"at most": operator.le, "under": operator.lt, "at least": operator.ge}


def amount(value, unit=""):
    """A count whole, and a measure to three figures: `1,430 ms`, `0.217 s`, `97.0%`."""
    whole = isinstance(value, int) or not value
    places = 0 if whole else min(3, max(0, 2 - math.floor(math.log10(abs(value)))))
    return _with_unit(f"{value:,.{places}f}", unit)


def _with_unit(number, unit):
    return f"{number}{unit}" if unit in ("", "%") else f"{number} {unit}"


def share(count, total):
    return f"{count:,} ({count / total:.1%})"


@dataclass(frozen=True)
class Miss:
    """A cell whose figure missed its target. It is shown in bold."""

    text: str
    target: "Target"

    def __str__(self):
        return f"**{self.text}**"


@dataclass(frozen=True)
class Target:
    """For example `Target("at most", 30, "ms")`. In a row, it is a cell that states itself."""

    comparison: str
    limit: float
    unit: str = ""

    def __str__(self):
        if self.comparison == "at most" and not self.limit:
            return "none"
        return f"{self.comparison} {_with_unit(f'{self.limit:,g}', self.unit)}"

    def judge(self, value, text=None):
        """The cell for a figure."""
        text = text or amount(value, self.unit)
        return text if _COMPARISONS[self.comparison](value, self.limit) else Miss(text, self)

    def judge_share(self, count, total):
        """The cell for a count, where the target is a percentage."""
        return self.judge(100 * count / total, share(count, total))


NONE = Target("at most", 0)


def spread(values, unit="", *, median=None, high=None, worst=None, spare=False):
    """The cells under `SPREAD`, or with `spare` those under `SPREAD_OF_SPARE`.

    Each of the three figures may have a target. The percentile is by nearest rank, so it is always
    a run that happened, and with under 20 runs it is the worst.
    """
    ranked = sorted(values, reverse=spare)
    figures = statistics.median(ranked), ranked[math.ceil(0.95 * len(ranked)) - 1], ranked[-1]
    targets = median, high, worst
    names = "the median", f"the {5 if spare else 95}th percentile", "worst"
    cells = [
        target.judge(figure) if target else amount(figure, unit)
        for figure, target in zip(figures, targets, strict=True)
    ]
    stated = [f"{target} at {name}" for name, target in zip(names, targets, strict=True) if target]
    return len(ranked), *cells, ", and ".join(stated)


@dataclass(frozen=True)
class Table:
    title: str
    method: str
    """One or two sentences."""
    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    """Each starts with its name, which with the title must say what a miss in it means."""

    def misses(self):
        return [
            f"[{self.title}](#{self._anchor()}): {row[0]}. {column}: {cell.text},"
            f" where the target is {cell.target}."
            for row in self.rows
            for column, cell in zip(self.head, row, strict=True)
            if isinstance(cell, Miss)
        ]

    def _anchor(self):
        kept = "".join(each for each in self.title.lower() if each.isalnum() or each in " -")
        return kept.replace(" ", "-")

    def __str__(self):
        lines = [self.head, ["---"] * len(self.head), *self.rows]
        cells = [[f"{c:,}" if isinstance(c, int) else str(c) for c in line] for line in lines]
        method = textwrap.fill(self.method, 120, break_on_hyphens=False)
        return f"### {self.title}\n\n{method}\n\n" + "".join(
            f"| {' | '.join(line)} |\n" for line in cells
        )
