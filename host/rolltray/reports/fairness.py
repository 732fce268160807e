"""Are the dice fair, and who has been lucky? Counts from the logbook, against the exact odds."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import sqrt

from rolltray import games
from rolltray.logbook import throws
from rolltray.logbook.book import Campaign, Logbook
from rolltray.present import wording
from rolltray.reports.bias import ALARM as ALARM
from rolltray.reports.bias import FATE, LEAST_EXPECTED, Z95, Counting, countings, dice_needed, judge
from rolltray.reports.people import People, Person
from rolltray_core import games as rules
from rolltray_core.dice import Rolled
from rolltray_core.types import Json

_Seen = dict[tuple[str, str, str], Counter[int]]  # faces, by kind of die, source and colour
_RECORDED = "recorded"
_SOURCES = wording.SOURCES | {_RECORDED: "recorded with no game"}
# Each roll that stands, once, as its last standing correction has it. The demo clip loops.
_ROLLS = """
SELECT e.cursor, e.body, roll.body, n.body
FROM events e
LEFT JOIN events roll ON roll.cursor = e.follows
LEFT JOIN notes n
  ON n.command_id = CASE WHEN e.follows THEN roll.command_id ELSE e.command_id END
WHERE e.campaign = ? AND NOT e.undone AND json_extract(n.body, '$.demo') IS NULL
  AND ifnull(roll.type, e.type) IN (SELECT value FROM json_each(?))
  AND (e.follows IS NULL OR e.type = 'correct' AND NOT roll.undone)
  AND NOT EXISTS (
    SELECT 1 FROM events c WHERE c.follows = ifnull(e.follows, e.cursor)
    AND c.cursor > e.cursor AND c.type = 'correct' AND NOT c.undone)
ORDER BY e.cursor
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
    seen: _Seen = defaultdict(Counter)
    luck: dict[Person, _Luck] = defaultdict(_Luck)
    people = People(logbook, campaign)
    for cursor, body, uncorrected, notes in logbook.db.execute(
        _ROLLS, (campaign.id, json.dumps(rules.NAMES))
    ):
        event = json.loads(body)
        view = games.view(event.get("game", event["type"]))
        thrown = view.rules.thrown(event)
        first = view.rules.thrown(json.loads(uncorrected)) if uncorrected else thrown
        _count(seen, view.kinds(thrown), thrown, first, json.loads(notes) if notes else {})
        for rolled in games.by_roller(thrown):
            if rolled.who is not None:
                person = people.roller(cursor, event["table"], rolled.who, rolled.roller)
                if judged := view.luck(rolled):
                    luck[person].add(*judged)
    for kind, value, colour in throws.dice(logbook):
        seen[kind, _RECORDED, colour][value or 100] += 1  # only a tens die shows 0
    groups, labels = list(_groups(seen)), people.labels(luck)
    # Two groups of the very same dice, such as all d6s and the white ones, are one test.
    tests = len(
        {(g["kind"], g["part"], *counts) for g, how, counts in groups if _is_enough(how, counts)}
    )
    return {
        "dice": [group | judge(counts, how, tests) for group, how, counts in groups],
        "luck": [
            _judge_luck(each.name, luck[each]) | {"label": labels[each]}
            for each in sorted(luck, key=labels.__getitem__)
        ],
        "tests": tests,
        "note": f"The verdicts allow for making {tests} tests at once." if tests > 1 else "",
    }


def _count(
    seen: _Seen, kinds: list[str], thrown: list[Rolled], first: list[Rolled], notes: Json
) -> None:
    """Every die of a roll, kept or not. `first` are its dice before any correction."""
    colours = notes.get("colours", [])
    remaining = iter(colours if len(colours) == sum(len(e.faces) for e in thrown) else [])
    for kind, rolled, as_thrown in zip(kinds, thrown, first, strict=True):
        # A player gave any faces that a correction changed, not the random source.
        retyped = as_thrown.source == "rolled" and rolled.faces != as_thrown.faces
        for face in rolled.faces:
            seen[kind, "typed" if retyped else as_thrown.source, next(remaining, "")][face] += 1


def _groups(seen: _Seen) -> Iterator[tuple[Json, Counting, list[int]]]:
    for kind in sorted({key[0] for key in seen}, key=lambda kind: (kind == FATE, len(kind), kind)):
        for how in countings(kind):
            mine = {
                (source, colour): how.of(faces)
                for (own, source, colour), faces in seen.items()
                # A recorded tens die is a die by itself, which has no units.
                if own == kind and (how.part, source) != ("units", _RECORDED)
            }
            name = "Fate dice" if kind == FATE else f"{kind}s"
            for source, colour in _sources_and_colours(mine):
                rows = [
                    n for (s, c), n in mine.items() if source in (None, s) and colour in (None, c)
                ]
                title = f"{name} {_SOURCES[source]}" if source else f"{colour or 'all'} {name}"
                title += f", by their {how.part}" if how.part else ""
                group = {"title": title, "kind": kind, "part": how.part}
                counts = [sum(column) for column in zip(*rows, strict=True)]
                yield group | {"source": source, "colour": colour}, how, counts


def _sources_and_colours(seen: Collection[tuple[str, str]]) -> list[tuple[str | None, str | None]]:
    sources = sorted({source for source, _ in seen})
    colours = sorted({colour for _, colour in seen if colour})
    parts: list[tuple[str | None, str | None]] = [(None, None)] if sources[1:] else []
    return parts + [(source, None) for source in sources] + [(None, colour) for colour in colours]


def _is_enough(how: Counting, counts: list[int]) -> bool:
    return sum(counts) >= dice_needed(how.shares)


def _judge_luck(name: str, luck: _Luck) -> Json:
    spread = Z95 * sqrt(luck.variance)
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
