"""Random bouncing presses, with the largest party and a full journal, in a small heap."""

import pytest

from tests.device import worn

HEAP = "384k"  # that of `worn`, and 20 KB for the table of names that the script fills and grows
# Types of event, and fields that only certain screens give an event.
COMMON = {
    "cubes",
    "tide",
    "roll",
    "system",
    "choose",
    "undo",
    "redo",
    "hide",
    "private",
    "shared",
    "play",
}
RARE = {
    "contest",
    "rest",
    "correct",
    "set",
    "edit",
    "reveal",
    "named",
    "amended",
    "alone",
    "label",
}


@pytest.mark.parametrize(
    ("presses", "rolls", "reached"),
    [(1500, False, COMMON), pytest.param(50_000, True, COMMON | RARE, marks=pytest.mark.soak)],
)
@pytest.mark.slow
def test_random_presses_raise_nothing_and_leak_nothing(tmp_path, presses, rolls, reached):
    worn.make(tmp_path, rolls)
    report = worn.run("mash.py", tmp_path, presses, 2, heap=HEAP)
    print(report)
    assert report["fault"] == ""
    assert (report["presses"], report["wraps"]) == (presses, 1)
    assert (report["doubled"], report["missed"]) == (0, 0)
    assert report["sleeps"] and reached <= set(report["events"])
    # Memory in use after each tenth. What is on the screen moves it by a kilobyte or two.
    used = report["used"]
    assert min(used[-3:]) < max(used[:3]) + 1000
