"""The odds of a roll in notation as a row of odds, and as the bars of a picture."""

from __future__ import annotations

import json
import math
from bisect import bisect_right
from collections import Counter
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NotRequired

from rolltray.games import roll_words
from rolltray_core.games import roll
from rolltray_core.types import Json, Odds

if TYPE_CHECKING:
    from rolltray_core.games.roll import RollPlan

TOO_SLOW = "The exact odds of this roll would take too long to work out. It can still be rolled."
CUT_OFF = "Explosions are followed until less than one roll in a million goes further."
_JUDGED_BY = ("notation", "vs", "outcomes")
_UNSEEN = 0.0005  # a picture's first and last bars take in the totals that are rarer than this


class RollOdds(Odds):
    """Where they would take too long, `too_slow` is true, `out_of` is 0 and `totals` is empty."""

    notation: str
    totals: dict[int, int]
    vs: NotRequired[int]
    system: NotRequired[str]
    verdicts: NotRequired[dict[str, list[str]]]  # each outcome's words and tone
    cut_off: NotRequired[bool]
    too_slow: NotRequired[bool]


def odds(plan: RollPlan) -> RollOdds:
    from rolltray.games import roll_odds  # noqa: PLC0415 (icepool loads slower than a typed roll)

    row: RollOdds = {"game": "roll", "notation": plan["notation"], "out_of": 0, "totals": {}}
    if "vs" in plan:
        row["vs"] = plan["vs"]
    if "system" in plan:
        row["system"] = plan["system"]
    outcomes = roll.outcomes_of(plan)
    watched = tuple(sorted({each["showing"] for each in outcomes if "showing" in each}))
    found = roll_odds.ways(plan["notation"], watched)
    if found is None:
        row["too_slow"] = True
        return row
    totals, judged = Counter[int](), dict.fromkeys((each["name"] for each in outcomes), 0)
    for (total, faces), ways in found.ways.items():
        totals[total] += ways
        if outcomes and (outcome := roll.judge(plan, total, list(faces))):
            judged[outcome["name"]] += ways
    row["out_of"], row["totals"] = found.out_of, dict(sorted(totals.items()))
    if outcomes:
        row["outcomes"] = judged
        row["verdicts"] = {o["name"]: [roll_words.verdict(o), o["tone"]] for o in outcomes}
    if found.is_cut_off:
        row["cut_off"] = True
    return row


def of_success(plan: RollPlan) -> float | None:
    """The chance of a good outcome, or None if it would take too long to work out."""
    return _of_success(json.dumps({key: plan.get(key) for key in _JUDGED_BY if key in plan}))


@lru_cache(maxsize=8192)  # a long campaign makes the same few hundred rolls again and again
def _of_success(plan: str) -> float | None:
    row = odds(json.loads(plan))
    if "outcomes" not in row:
        return None
    good = [name for name, (_, tone) in row["verdicts"].items() if tone == "good"]
    return sum(row["outcomes"][name] for name in good) / row["out_of"]


def note(row: RollOdds) -> str:
    return TOO_SLOW if row.get("too_slow") else CUT_OFF if row.get("cut_off") else ""


def mean(row: RollOdds) -> float:
    return sum(total * ways for total, ways in row["totals"].items()) / row["out_of"]


def bars(row: RollOdds, most: int) -> list[Json]:
    """At most about this many, each with `low`, `high`, `label`, `share` and `at_least`."""
    totals, out_of = row["totals"], row["out_of"]
    if not totals:
        return []
    edges = list(totals)
    if len(totals) > most:
        start, stop = _without_rare_ends(totals, out_of)
        edges = [total for total in totals if start <= total <= stop]
        if len(edges) > most:
            edges = list(range(start, stop + 1, math.ceil((stop - start + 1) / most)))
    groups: list[list[int]] = [[] for _ in edges]
    for total in totals:
        groups[max(0, bisect_right(edges, total) - 1)].append(total)
    made, below = [], 0
    for group in filter(None, groups):
        low, high, ways = group[0], group[-1], sum(totals[total] for total in group)
        is_open = row.get("cut_off") and below + ways == out_of
        label = f"{low}+" if is_open else str(low) if low == high else f"{low} to {high}"
        shares = {"share": ways / out_of, "at_least": (out_of - below) / out_of}
        made.append({"low": low, "high": high, "label": label} | shares)
        below += ways
    return made


def _without_rare_ends(totals: dict[int, int], out_of: int) -> tuple[int, int]:
    def first_seen(order: list[int]) -> int:
        running = zip(order, accumulate(totals[total] for total in order), strict=True)
        return next(total for total, ways in running if ways / out_of >= _UNSEEN)

    return first_seen(list(totals)), first_seen(list(totals)[::-1])
