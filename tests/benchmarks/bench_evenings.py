"""Long, random evenings of play, in which nothing may be lost, misfiled or leaked."""

from tests.benchmarks.counting_tests import RUNS, run_tests
from tests.benchmarks.tables import Table


def measure():
    evenings = run_tests("tests/app/test_any_evening.py", "100_000_steps")
    yield Table(
        "Random evenings",
        "Each run plays two campaigns with a tray that comes and goes, restarts, questions, undo"
        " and a stand-in for Discord. It fails if a private roll reaches a public outlet, an event"
        " is not in its own campaign once, or a party differs from the replay of its history.",
        ("Test", *RUNS),
        [("A seeded evening of 1,000 steps", *evenings.cells())],
    )
