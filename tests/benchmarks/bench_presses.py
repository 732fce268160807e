"""How many presses the usual rolls take, as tests/device/test_presses.py counts them."""

from statistics import mean

from tests.benchmarks.counting_tests import run_tests
from tests.benchmarks.tables import Table, Target


def counted(keywords):
    runs = run_tests("tests/device/test_presses.py", keywords)
    assert not runs.failed, keywords
    return runs


def row(name, counts, on_average=None, at_most=None):
    cells, stated = [f"{mean(counts):.1f}", max(counts)], ""
    if on_average:
        target = Target("at most", on_average)
        cells[0], stated = target.judge(mean(counts), cells[0]), f"{target} on average"
    if at_most:
        stated = Target("at most", at_most)
        cells[1] = stated.judge(max(counts))
    return name, len(counts), *cells, stated


def measure():
    games = counted("a_plain_roll").values("presses")
    [rematch] = counted("a_rematch").values("presses")
    [real] = counted("two_real_d6").figures
    [own] = counted("a_tidepool_roll").values("presses")
    [next_players] = counted("the_next_players").values("presses")
    yield Table(
        "Presses",
        "A script plays at a table of four, starting from a result or the ready screen, and each"
        " roll must be the one that was meant. Every push counts, and a hold counts as one.",
        ("Roll", "Cases", "Mean", "Most", "Target"),
        [
            row("A plain roll, in each game", [n for game in games for n in game[:2]], at_most=1),
            row(
                "Another player's roll, in each game",
                [n for game in games for n in game[2:]],
                at_most=3,
            ),
            row("A contest's rematch", rematch, at_most=1),
            row("Two real d6, entered as they fell", real["presses"], on_average=6),
            row("Two real d6, entered in the quicker order", real["quicker"]),
            row("A Tidepool roll from any pool, with a cost from any", own, at_most=6),
            row("The next player's Tidepool roll, with a cost", next_players),
        ],
    )
