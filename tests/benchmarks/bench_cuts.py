"""The emulated Pico under power cuts."""

from tests.benchmarks.counting_tests import RUNS, run_tests
from tests.benchmarks.tables import Table, Target

CUTS = Target("at least", 200)


def measure():
    runs = run_tests("tests/emulator/test_power_cuts.py", "test_nor_do")
    cuts = CUTS.judge(runs.total("cuts")), runs.total("in an erase"), runs.total("events")
    yield Table(
        "Power cuts",
        f"The emulated Pico loses power {CUTS} times, at seeded flash operations, mostly while it"
        " saves a snapshot. No event that it had announced may be lost, and no number may be used"
        " again.",
        ("Tray", *RUNS, "Cuts", "Cuts in an erase", "Events made"),
        [("The largest party, with a full journal", *runs.cells(), *cuts)],
    )
