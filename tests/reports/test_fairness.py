import numpy as np
import pytest
from scipy import stats

from rolltray.app.commands import submit
from rolltray.app.keepers import LaptopKeeper
from rolltray.logbook import throws
from rolltray.logbook.book import Logbook
from rolltray.reports.bias import countings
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


def test_every_die_of_a_roll_in_notation_counts_under_its_own_kind():
    plain("roll 2d20kh1+1d4ro1+1d4! --dice 3,17,1,2,4,1")
    plain("roll 4dF+1d6 --dice 1,2,3,6,6")
    plain("roll 3d100 --dice 100,7,47")
    plain("roll 2d1000+1d25 --dice 100,101,25")
    found = {group["title"].replace(" typed in", ""): group for group in one("fairness")["dice"]}
    seen = {
        title: {label: n for label, n in zip(each["labels"], each["counts"], strict=True) if n}
        for title, each in found.items()
    }
    assert list(seen.items()) == [
        ("d4s", {"1": 2, "2": 1, "4": 1}),
        ("d6s", {"6": 1}),
        ("d20s", {"3": 1, "17": 1}),
        ("d25s", {"23–25": 1}),
        ("d100s, by their tens", {"00": 2, "40": 1}),
        ("d100s, by their units", {"0": 1, "7": 2}),
        ("d1000s", {"1–100": 1, "101–200": 1}),
        ("Fate dice", {"−": 2, "0": 1, "+": 1}),
    ]
    assert found["d25s"]["words"] == "Too few to tell: the test needs 63 dice."
    plain("roll 10d1000")  # enough for the terminal to draw them
    assert "901–1000" in plain("fairness")


@pytest.mark.parametrize("sides", [21, 25, 100, 997, 1000])
def test_a_large_die_is_counted_in_groups_that_keep_the_test_true(sides):
    for how in countings(f"d{sides}"):
        assert sorted(face for group in how.faces for face in group) == list(range(1, sides + 1))
        samples = np.random.default_rng(sides).multinomial(200, how.shares, 1500).tolist()
        found = [judge(counts, how) for counts in samples]
        assert 0.03 < sum(each["verdict"] == "uneven" for each in found) / len(found) < 0.07
        expected = stats.chisquare(samples[0], [200 * share for share in how.shares]).pvalue
        assert found[0]["p"] == pytest.approx(expected)


def test_a_verdict_allows_for_the_other_tests_in_the_report():
    def record(shape, faces):
        with Logbook() as logbook:
            throws.record(logbook, [(shape, face, "red") for face in faces], 0.0)

    record("d4", [1] * 18 + [2] * 8 + [3] * 7 + [4] * 7)
    alone = one("fairness")
    assert (alone["tests"], alone["dice"][0]["verdict"]) == (1, "uneven")
    record("d100", list(range(0, 100, 10)) * 5)
    record("d20", [20])
    found = one("fairness")
    assert found["tests"] == 2
    assert [(each["kind"], each["part"], each["verdict"]) for each in found["dice"][::2]] == [
        ("d4", None, "even"),
        ("d20", None, "too few"),
        ("d100", "tens", "even"),
    ]
    assert found["dice"][0]["p_adjusted"] == 2 * alone["dice"][0]["p"]
    assert found["dice"][-1]["counts"] == [5] * 10


def test_luck_counts_a_roll_in_notation_once_if_it_has_an_outcome_and_odds():
    plain("roll 1d20+1d4 --vs 23 --dice 20,3")
    plain("roll 2 --system blades --dice 5,4")
    plain("roll 1d20 --vs 11 --dice 2")
    plain("correct 3 12")
    for unjudged in ("2d6", "1d20 --vs 5 --npc orc", "100d1000kh50 --vs 9"):
        plain(f"roll {unjudged}")
    (luck,) = one("fairness")["luck"]
    assert (luck["rolls"], luck["successes"]) == (3, 2)
    assert luck["expected"] == pytest.approx(3 / 80 + 11 / 36 + 1 / 2)


def test_a_half_is_rounded_up_as_on_the_page():
    for faces in ("1,2", "2,2", "3,3", "4,4"):
        plain(f"cubes --dice {faces}")
    assert " 1  13% (likely" in plain("fairness")
