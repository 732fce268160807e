"""How long notation takes to be rolled or refused, and its odds to be given or declined."""

import time

from rolltray.games import roll_chances, roll_odds
from rolltray.parse import system_files
from rolltray_core.refusal import Refusal
from tests.benchmarks.tables import SPREAD, Table, Target, spread
from tests.parse.test_notation_fuzz import play, tables
from tests.support import notations
from tests.support.tables import new_table

SEED = 1226
ROLLED, ODDS = Target("at most", 50, "ms"), Target("at most", 200, "ms")
MEANS = {"1d20+5": 15.5, "4d6kh3": 15869 / 1296, "8d6": 28, "20d6": 70, "4dF+2": 2, "100d6": 350}
EVERYDAY = (
    *("1d20+5", "2d20kh1+1d4+5", "4d6kh3", "8d6", "20d6", "4dF+2", "1d100", "10d6kh1"),
    *("8d10!cs>=8", "20d6!cs>=5", "4d6!", "6d10!kh3", "2d6ro<=2+3d8+4"),
)
HARD = (
    *("100d1000", "2d1000", "2d1000kh1", "100d1000kh1", "100d1000kl99", "100d2!", "100d2!kh1"),
    *("1d1000!>=2", "1d2!", "1d1000!kh1", "100d6", "100d6dl1", "1d999*1d999", "1d100*1d100"),
)


def milliseconds(work, *arguments):
    started = time.perf_counter()
    return work(*arguments), 1000 * (time.perf_counter() - started)


def is_refused(table, text):
    return isinstance(play(table, text), Refusal)


def odds_of(notation, system=None):
    fields = {"system": system_files.named(system).system} if system else {"vs": 10}
    plan = new_table().prepared({"type": "roll", "notation": notation, **fields})
    roll_odds.ways.cache_clear()
    row, took = milliseconds(roll_chances.odds, plan)
    assert row.get("too_slow") or sum(row["totals"].values()) == row["out_of"]
    if notation in MEANS and row["totals"]:
        assert roll_chances.mean(row) == MEANS[notation], notation
    return bool(row["totals"]), took


def measure():
    noise = [(table, text) for table in tables() for text in notations.noise(SEED, 5000)]
    played = [milliseconds(is_refused, *each) for each in noise]
    rolled, times = sum(not was for was, _ in played), [took for _, took in played]
    assert len(played) / 10 < rolled < len(played) * 0.9
    rows = [("Rolling or refusing random input", rolled, *spread(times, "ms", worst=ROLLED))]
    made = [ours for ours, _ in notations.expressions(SEED, 1000)]
    pools = [(f"{count}d6{rule}", "blades") for count in (4, 10, 30, 90) for rule in ("", "!")]
    for what, asked in (
        ("everyday rolls", [(each,) for each in EVERYDAY]),
        ("random expressions", [(each,) for each in made]),
        ("the hardest rolls", [(each,) for each in HARD] + pools),
    ):
        given, times = zip(*(odds_of(*each) for each in asked), strict=True)
        assert all(given) or what != "everyday rolls"
        rows.append((f"The odds of {what}", sum(given), *spread(times, "ms", worst=ODDS)))
    yield Table(
        "Dice notation",
        "Each input is timed once in a running process, with no odds remembered. Those that are not"
        " answered get a refusal, or word that the odds would take too long.",
        ("What is timed", "Answered", *SPREAD),
        rows,
    )
