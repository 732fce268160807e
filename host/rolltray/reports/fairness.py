"""Are the dice fair, and who has been lucky? Counts from the logbook, against the exact odds."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt

from rolltray.logbook import throws
from rolltray.logbook.book import Campaign, Logbook
from rolltray.present import wording
from rolltray_core import cubes, odds
from rolltray_core.shapes import Json

ALARM = 0.05  # how often fair dice are flagged
LEAST_EXPECTED = 5  # below this many of each face, the chi-squared test does not hold
_Z95 = 1.959964
_SIDES = {"d4": 4, "d6": 6}
_SOURCES = wording.SOURCES | {"recorded": "recorded with no game"}
# Each roll that stands, once, as its last standing correction has it. The demo clip loops.
_ROLLS = """
SELECT ifnull(
    (SELECT c.body FROM events c INDEXED BY events_by_root
     WHERE c.table_id = e.table_id AND c.root = e.seq AND c.root != c.seq
       AND c.type = 'correct' AND NOT c.undone
     ORDER BY c.cursor DESC LIMIT 1),
    e.body), n.body
FROM events e LEFT JOIN notes n USING (command_id)
WHERE e.campaign = ? AND e.type IN ('cubes', 'contest', 'tide') AND NOT e.undone
  AND json_extract(n.body, '$.demo') IS NULL
"""


@dataclass
class _Luck:
    rolls: int = 0
    successes: int = 0
    expected: float = 0.0
    variance: float = 0.0

    def add(self, succeeded: bool, chance: float) -> None:
        self.rolls += 1
        self.successes += succeeded
        self.expected += chance
        self.variance += chance * (1 - chance)


def report(logbook: Logbook, campaign: Campaign) -> Json:
    """`dice`: a test for each kind of die, source and colour. `luck`: a line for each character."""
    seen: dict[tuple[str, str, str], list[int]] = defaultdict(lambda: [0] * 6)
    luck: dict[str, _Luck] = defaultdict(_Luck)
    for kind, source, roll, colours in _rolls(logbook, campaign):
        for face, colour in zip(roll["faces"], colours, strict=True):
            seen[kind, source, colour][face - 1] += 1
        if "who" not in roll:
            continue
        theirs = luck[roll.get("character") or roll["name"]]
        if kind == "d4":
            theirs.add(roll["successes"] > 0, 1 - 0.5 ** len(roll["faces"]))
        else:
            ways, out_of = odds.cubes(roll["modifier"])
            theirs.add(roll["total"] >= cubes.TARGET, ways / out_of)
    for kind, value, colour in throws.dice(logbook):
        seen[kind, "recorded", colour][value - 1] += 1
    return {
        "dice": list(_groups(seen)),
        "luck": [_judge_luck(name, luck[name]) for name in sorted(luck)],
    }


def judge(counts: list[int]) -> Json:
    """Pearson's chi-squared test of how often each face came up."""
    total, sides = sum(counts), len(counts)
    expected = total / sides
    statistic = sum((count - expected) ** 2 for count in counts) / expected
    p = _chi_squared_tail(statistic, sides - 1) if expected >= LEAST_EXPECTED else None
    shares = [_wilson(count, total) for count in counts]
    if p is None:
        verdict = "too few"
        words = f"Too few to tell: the test needs {LEAST_EXPECTED * sides} dice."
    elif p < ALARM:
        verdict = "uneven"
        odd = max(range(sides), key=lambda face: abs(counts[face] - expected))
        chance = f"1 time in {round(1 / p):,}" if p > 1e-6 else "under 1 time in a million"
        words = f"Uneven, most of all on {odd + 1}: fair dice stray this far {chance}."
    else:
        verdict = "even"
        most = max(high for _, high in shares)
        words = (
            f"No sign of bias. With this many dice a face could still be coming up {most:.0%}"
            f" of the time, against a fair {1 / sides:.0%}."
        )
    return {
        "dice": total,
        "counts": counts,
        "expected": expected,
        "intervals": shares,
        "chi_squared": statistic,
        "p": p,
        "verdict": verdict,
        "words": words,
    }


def _rolls(logbook: Logbook, campaign: Campaign) -> Iterator[tuple[str, str, Json, list[str]]]:
    """Each roller's kind of die, source, roll, and a colour or "" for each face."""
    for body, notes in logbook.db.execute(_ROLLS, (campaign.id,)):
        event = json.loads(body)
        rolls = event.get("sides", [event])
        sources = [roll.get("source", event["source"]) for roll in rolls]
        colours = json.loads(notes).get("colours", []) if notes else []
        if len(colours) != sum(len(roll["faces"]) for roll in rolls):
            colours = []
        remaining = iter(colours)
        for roll, source in zip(rolls, sources, strict=True):
            if source == "rolled" and event["type"] == "correct":
                source = "typed"  # a player gave these faces, not the random source
            kind = "d4" if "pool" in event else "d6"
            yield kind, source, roll, [next(remaining, "") for _ in roll["faces"]]


def _groups(seen: dict[tuple[str, str, str], list[int]]) -> Iterator[Json]:
    for kind, sides in _SIDES.items():
        mine = {key[1:]: counts[:sides] for key, counts in seen.items() if key[0] == kind}
        sources = sorted({source for source, _ in mine})
        colours = sorted({colour for _, colour in mine if colour})
        parts: list[tuple[str | None, str | None]] = [(None, None)] if sources[1:] else []
        parts += [(source, None) for source in sources] + [(None, colour) for colour in colours]
        for source, colour in parts:
            rows = [n for (s, c), n in mine.items() if source in (None, s) and colour in (None, c)]
            title = f"{kind}s {_SOURCES[source]}" if source else f"{colour or 'all'} {kind}s"
            counts = [sum(column) for column in zip(*rows, strict=True)]
            yield {"title": title, "kind": kind, "source": source, "colour": colour} | judge(counts)


def _judge_luck(name: str, luck: _Luck) -> Json:
    spread = _Z95 * sqrt(luck.variance)
    off = luck.successes - luck.expected
    if min(luck.expected, luck.rolls - luck.expected) < LEAST_EXPECTED:
        verdict, words = "too few", "Too few rolls to tell."
    elif abs(off) <= spread:
        verdict, words = "even", "Ordinary luck."
    else:
        verdict = "lucky" if off > 0 else "unlucky"
        words = f"{verdict.title()}: chance strays this far less than 1 time in 20."
    return {
        "character": name,
        "rolls": luck.rolls,
        "successes": luck.successes,
        "expected": luck.expected,
        "usual": [max(0, luck.expected - spread), min(luck.rolls, luck.expected + spread)],
        "verdict": verdict,
        "words": words,
    }


def _chi_squared_tail(statistic: float, freedom: int) -> float:
    """A closed form for odd degrees of freedom, which d4s and d6s have. It spares users SciPy."""
    tail = erfc(sqrt(statistic / 2))
    term = sqrt(2 * statistic / pi) * exp(-statistic / 2)
    for odd in range(3, freedom + 1, 2):
        tail += term
        term *= statistic / odd
    return tail


def _wilson(count: int, total: int) -> list[float]:
    """The 95% Wilson interval for a face's true share."""
    squared = _Z95**2
    middle = count + squared / 2
    spread = _Z95 * sqrt(count * (total - count) / total + squared / 4)
    return [max(0, (middle - spread) / (total + squared)), (middle + spread) / (total + squared)]
