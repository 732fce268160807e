"""Random bouncing presses, with the largest party and a full journal, in a small heap."""

import pytest

from tests.device import worn


@pytest.mark.parametrize(
    ("presses", "rolls", "kinds"),
    [(1500, False, 4), pytest.param(50_000, True, 9, marks=pytest.mark.soak)],
)
def test_random_presses_raise_nothing_and_leak_nothing(tmp_path, presses, rolls, kinds):
    worn.make(tmp_path, rolls)
    report = worn.run("mash.py", tmp_path, presses, 1)
    print(report)
    assert report["fault"] == ""
    assert (report["presses"], report["wraps"]) == (presses, 1)
    assert (report["doubled"], report["missed"]) == (0, 0)
    assert report["sleeps"] and len(report["events"]) >= kinds
    # Memory in use after each tenth. What is on the screen moves it by a kilobyte or two.
    used = report["used"]
    assert min(used[-3:]) < max(used[:3]) + 1000
