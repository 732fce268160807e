"""Are the dice fair, and who has been lucky? Counts from the logbook, against the exact odds."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt

from rolltray import games
from rolltray.games.game_view import GameView
from rolltray.logbook import throws
from rolltray.logbook.book import Campaign, Logbook
from rolltray.present import wording
from rolltray_core import games as rules
from rolltray_core.dice import Rolled
from rolltray_core.types import Json

ALARM = 0.05  # how often fair dice are flagged
LEAST_EXPECTED = 5  # below this many of each face, the chi-squared test does not hold
_Z95 = 1.959964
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
WHERE e.campaign = ? AND e.type IN (SELECT value FROM json_each(?)) AND NOT e.undone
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
    seen: dict[tuple[int, str, str], Counter[int]] = defaultdict(Counter)
    luck: dict[str, _Luck] = defaultdict(_Luck)
    for view, rolled, source, colours in _rolls(logbook, campaign):
        for face, colour in zip(rolled.faces, colours, strict=True):
            seen[rolled.sides, source, colour][face] += 1
        if rolled.who is not None:
            luck[rolled.roller].add(*view.luck(rolled))
    for kind, value, colour in throws.dice(logbook):
        seen[int(kind.removeprefix("d")), "recorded", colour][value] += 1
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


def _rolls(
    logbook: Logbook, campaign: Campaign
) -> Iterator[tuple[GameView, Rolled, str, list[str]]]:
    """Each roller's game, dice, source, and a colour or "" for each face."""
    for body, notes in logbook.db.execute(_ROLLS, (campaign.id, json.dumps(rules.NAMES))):
        event = json.loads(body)
        view = games.view(event.get("game", event["type"]))
        thrown = view.rules.thrown(event)
        colours = json.loads(notes).get("colours", []) if notes else []
        if len(colours) != sum(len(rolled.faces) for rolled in thrown):
            colours = []
        remaining = iter(colours)
        for rolled in thrown:
            # A player gave a correction's faces, not the random source.
            corrected = rolled.source == "rolled" and event["type"] == "correct"
            source = "typed" if corrected else rolled.source
            yield view, rolled, source, [next(remaining, "") for _ in rolled.faces]


def _groups(seen: dict[tuple[int, str, str], Counter[int]]) -> Iterator[Json]:
    for sides in sorted({key[0] for key in seen}):
        kind, faces = f"d{sides}", range(1, sides + 1)
        mine = {key[1:]: [n[face] for face in faces] for key, n in seen.items() if key[0] == sides}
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
    squared = _Z95**2
    middle = count + squared / 2
    spread = _Z95 * sqrt(count * (total - count) / total + squared / 4)
    return [max(0, (middle - spread) / (total + squared)), (middle + spread) / (total + squared)]
