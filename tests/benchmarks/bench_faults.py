"""Long runs in which the cable, the tray and the laptop all misbehave."""

from tests.benchmarks.counting_tests import RUNS, run_tests
from tests.benchmarks.tables import Table

COUNTS = {
    "Dropped, flipped or repeated bytes": "line faults",
    "Pulled cables": "unplug",
    "Restarts of the tray": "reboot",
    "Kills of the laptop's process": "kill",
    "Events stored": "events",
    "Gaps reported": "gaps",
}


def measure():
    link = run_tests("tests/tray/test_faults.py", "ten_thousand_events")
    yield Table(
        "Faults on the link",
        "The firmware plays on the unix port, with a journal so small that gaps are forced. A run"
        " fails unless the logbook's events and gaps equal the test's own record.",
        ("What is counted", "Count"),
        [
            *zip(RUNS, link.cells(), strict=True),
            *((name, link.total(key)) for name, key in COUNTS.items()),
        ],
    )
