"""The tray's journal on MicroPython's unix port: power cuts, its capacity, and random presses."""

from tests.benchmarks.counting_tests import RUNS, run_tests
from tests.benchmarks.tables import Table, Target

FLASH = "tests/device/test_journal_flash.py"
CUTS = Target("at least", 25_000)
# In the order of the test's cases.
KEPT = {
    "Ordinary events, on a Pico": Target("at least", 4000),
    "Eight-sided contests with the longest names, on a Pico": Target("at least", 1000),
    "Ordinary events, on a Pico W": Target("at least", 1500),
    "Eight-sided contests with the longest names, on a Pico W": Target("at least", 350),
}


def measure():
    kept = run_tests(FLASH, "as_many_events").figures
    whole = [each["kept"] for each in kept if each["segments"] > 3]
    yield Table(
        "What the journal keeps",
        "On MicroPython's unix port, a real littlefs holds files of the compiled firmware's size"
        " and is filled with events. They are counted just after the oldest have been dropped.",
        ("Events", "Fewest kept", "Target"),
        [
            (name, target.judge(count), target)
            for (name, target), count in zip(KEPT.items(), whole, strict=True)
        ],
    )
    cuts = run_tests(FLASH, "25000_in_all")
    presses = run_tests("tests/device/test_mashing.py", "50000")
    yield Table(
        "Long runs of the firmware",
        "These run on the unix port. A power cut must leave the state just before or just after its"
        " command, and random, bouncing presses must raise nothing and leak no memory.",
        ("Test", *RUNS, "Count", "Target"),
        [
            (
                "Power cuts at every flash operation of a game, and in recovery",
                *cuts.cells(),
                CUTS.judge(cuts.total("cuts")),
                CUTS,
            ),
            (
                "50,000 random presses, with the largest party and a full journal",
                *presses.cells(),
                "",
                "",
            ),
        ],
    )
