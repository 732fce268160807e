import numpy as np
import pytest
from scipy import stats

from rolltray.app.commands import submit
from rolltray.app.keepers import LaptopKeeper
from rolltray.logbook.book import Logbook
from rolltray.reports.fairness import judge
from tests.support.command_line import one, plain
from tests.support.tables import cubes, tide


def groups():
    return {group["title"]: group["counts"] for group in one("fairness")["dice"]}


def flagged(shares, dice, runs):
    samples = np.random.default_rng(1).multinomial(dice, shares, runs).tolist()
    return sum(judge(counts)["verdict"] == "uneven" for counts in samples) / runs


@pytest.mark.parametrize("sides", [3, 4, 6, 8, 9, 20])
def test_p_values_and_intervals_match_scipy(sides):
    rng = np.random.default_rng(sides)
    for dice in (5 * sides + 6, 100 + sides, 5000):
        for _ in range(10):
            counts = rng.multinomial(dice, rng.dirichlet([20] * sides)).tolist()
            found = judge(counts)
            assert found["p"] == pytest.approx(stats.chisquare(counts).pvalue, rel=1e-9, abs=1e-300)
            wilson = stats.binomtest(counts[0], dice).proportion_ci(method="wilson")
            assert found["intervals"][0] == pytest.approx(list(wilson), abs=1e-6)


@pytest.mark.parametrize("sides", [4, 6])
def test_fair_dice_are_flagged_one_time_in_twenty(sides):
    assert 0.04 < flagged([1 / sides] * sides, 600, 5000) < 0.06


def test_a_die_that_shows_six_a_quarter_of_the_time_is_caught():
    assert flagged([0.15] * 5 + [0.25], 600, 2000) > 0.98


def test_too_few_rolls_are_said_to_be_too_few():
    assert "Too few" in plain("fairness")
    for _ in range(3):
        plain("cubes --dice 6,6")
    assert one("fairness")["dice"][0]["p"] is None
    assert "Too few to tell" in plain("fairness")


def test_a_corrected_misread_counts_once_and_an_undone_roll_not_at_all():
    with Logbook() as logbook:
        keeper = LaptopKeeper(logbook, logbook.campaign())
        submit(logbook, keeper, tide("Heart", 3, source="camera"))
        submit(logbook, keeper, cubes(1, 2, source="camera"), {"colours": ["red", "blue"]})
    for line in ("correct 2 3,2", "correct 2 6,2", "correct 2 4,2", "undo", "cubes", "undo"):
        plain(line)
    plain("tide Mind --dice 4")
    assert groups() == {
        "all d4s": [0, 0, 1, 1],
        "d4s read by the camera": [0, 0, 1, 0],
        "d4s typed in": [0, 0, 0, 1],
        "d6s read by the camera": [0, 1, 0, 0, 0, 1],
        "blue d6s": [0, 1, 0, 0, 0, 0],
        "red d6s": [0, 0, 0, 0, 0, 1],
    }


def test_luck_is_measured_against_each_rolls_own_odds():
    plain("cubes --dice 6,6 --mod -1")
    plain("contest player+2:1,1 orc")
    plain("tide Mind --dice 3,1")
    (luck,) = one("fairness")["luck"]
    assert (luck["rolls"], luck["successes"], luck["verdict"]) == (3, 2, "too few")
    assert luck["expected"] == pytest.approx(10 / 36 + 26 / 36 + 3 / 4)
    assert sum(groups()["d6s rolled by Rolltray"]) == 2
    for _ in range(15):
        plain("cubes --dice 6,5")
    assert one("fairness")["luck"][0]["verdict"] == "lucky"
