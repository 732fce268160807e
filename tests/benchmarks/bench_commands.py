"""How long `rolltray cubes` takes from start to exit, with an empty log and with a long one."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rolltray.logbook.book import Logbook
from tests.benchmarks.tables import SPREAD, Table, Target, spread
from tests.support.history import fill

RUNS, EVENTS = 21, 100_000
QUICK, GROWTH = Target("under", 0.3, "s"), Target("at most", 1.5, "times")


def roll_s(home, seq):
    started = time.perf_counter()
    command = [Path(sys.executable).with_name("rolltray"), "cubes"]
    shown = subprocess.check_output(command, env=os.environ | {"ROLLTRAY_HOME": home})
    took_s = time.perf_counter() - started
    with Logbook(Path(home)) as logbook:
        first, second = logbook.event(logbook.campaign().table_id, seq)["faces"]
    assert f"{first} + {second} = {first + second}".encode() in shown, shown
    return took_s


def measure():
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        fill(Path(full), EVENTS)
        runs = [(roll_s(empty, 1 + run), roll_s(full, EVENTS + 1 + run)) for run in range(RUNS)]
    short, long = zip(*runs, strict=True)
    growth = [each / statistics.median(short) for each in long]
    yield Table(
        "A roll on the command line",
        "`rolltray cubes` is timed from start to exit, and must print the roll that it stored.",
        ("Logbook", *SPREAD),
        [
            ("A new logbook", *spread(short, "s", median=QUICK)),
            (f"{EVENTS:,} events", *spread(long, "s", median=QUICK)),
            (
                f"{EVENTS:,} events, against a new logbook's median",
                *spread(growth, "times", median=GROWTH),
            ),
        ],
    )
