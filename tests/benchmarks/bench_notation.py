"""How long notation takes to be rolled or refused, and its odds to be given or declined."""

import statistics
import sys
import time

from rolltray.games import roll_chances, roll_odds
from rolltray.parse import system_files
from rolltray_core.refusal import Refusal
from tests.parse.test_notation_fuzz import play, tables
from tests.support import notations
from tests.support.tables import new_table

SEED = 1226
EVERYDAY = (
    *("1d20+5", "2d20kh1+1d4+5", "4d6kh3", "8d6", "20d6", "4dF+2", "1d100", "10d6kh1"),
    *("8d10!cs>=8", "20d6!cs>=5", "4d6!", "6d10!kh3", "2d6ro<=2+3d8+4"),
)
HARD = (
    *("100d1000", "2d1000", "2d1000kh1", "100d1000kh1", "100d1000kl99", "100d2!", "100d2!kh1"),
    *("1d1000!>=2", "1d2!", "1d1000!kh1", "100d6", "100d6dl1", "1d999*1d999", "1d100*1d100"),
)


def seconds(work, *arguments):
    started = time.perf_counter()
    return work(*arguments), time.perf_counter() - started


def is_refused(table, text):
    return isinstance(play(table, text), Refusal)


def odds_of(notation, system=None):
    fields = {"system": system_files.named(system).system} if system else {"vs": 10}
    plan = new_table().prepared({"type": "roll", "notation": notation, **fields})
    roll_odds.ways.cache_clear()
    row, took = seconds(roll_chances.odds, plan)
    assert row.get("too_slow") or sum(row["totals"].values()) == row["out_of"]
    return bool(row["totals"]), took


def report(what, times, target_s):
    median, worst = statistics.median(times) * 1000, max(times) * 1000
    print(f"{what}: median {median:.1f} ms, worst {worst:.0f} ms (target: {target_s * 1000:.0f})")
    return max(times) > target_s


def main():
    noise = [(table, text) for table in tables() for text in notations.noise(SEED, 5000)]
    played = [seconds(is_refused, *each) for each in noise]
    refused = sum(was for was, _ in played)
    missed = report(f"{len(played):,} inputs, {refused:,} refused", [t for _, t in played], 0.05)
    made = [ours for ours, _ in notations.expressions(SEED, 1000)]
    pools = [(f"{count}d6{rule}", "blades") for count in (4, 10, 30, 90) for rule in ("", "!")]
    for what, asked in (
        ("everyday rolls", [(each,) for each in EVERYDAY]),
        ("seeded expressions", [(each,) for each in made]),
        ("the hardest rolls", [(each,) for each in HARD] + pools),
    ):
        results = [odds_of(*each) for each in asked]
        title = f"odds of {len(asked):,} {what}, {sum(given for given, _ in results):,} given"
        missed |= report(title, [took for _, took in results], roll_odds.LIMIT_S)
    return missed


if __name__ == "__main__":
    sys.exit(main())
