"""How long `make test` takes."""

import re
import subprocess
import time

from tests.benchmarks.tables import SPREAD, Table, Target, spread
from tests.support.interpreter import ROOT

RUNS = 3
QUICK = Target("under", 300, "s")


def seconds_and_tests():
    started = time.perf_counter()
    done = subprocess.run(["make", "test"], cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr
    took_s = time.perf_counter() - started
    print(f"make test took {took_s:.0f} s", flush=True)
    return took_s, int(re.findall(r"(\d+) passed", done.stdout)[-1])


def measure():
    times, passed = zip(*(seconds_and_tests() for _ in range(RUNS)), strict=True)
    yield Table(
        "The tests",
        "`make test` is timed from start to exit, with its tools already installed, and must pass."
        " It leaves out [the slow tests](../develop/testing.md#slow-tests).",
        ("Command", "Tests passed", *SPREAD),
        [("`make test`", min(passed), *spread(times, "s", worst=QUICK))],
    )
