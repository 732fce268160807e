"""Export and fairness over a long log: their time, and how time and memory grow with it."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.history import fill

COMMANDS = ("export --format csv", "export --format jsonl", "export --format markdown", "fairness")
# A child's peak memory would include this process's own, so it reports its high-water mark.
RUN = """
import atexit, sys
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read()))
from rolltray.cli.main import main
main()
"""


def measure(home, line):
    started = time.perf_counter()
    status = subprocess.run(
        [sys.executable, "-c", RUN, *line.split()],
        env=os.environ | {"ROLLTRAY_HOME": home},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=True,
    ).stderr
    return time.perf_counter() - started, int(status.split("VmHWM:")[1].split()[0]) / 1024


def main():
    missed = False
    for notation in (False, True):
        print("Rolls in notation" if notation else "Rolls of 2 Clacky Cubes and Tidepool")
        missed |= is_missed(notation)
    return missed


def is_missed(notation):
    missed = False
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        fill(Path(small), 25_000, notation)
        fill(Path(large), 100_000, notation)
        for line in COMMANDS:
            (quarter_s, quarter_mb), (whole_s, whole_mb) = (
                measure(small, line),
                measure(large, line),
            )
            print(
                f"{line}: 100,000 events in {whole_s:.1f} s (target: 5) and {whole_mb:.0f} MB;"
                f" 25,000 in {quarter_s:.1f} s and {quarter_mb:.0f} MB"
            )
            missed |= whole_s > 5 or whole_s > 5 * quarter_s or whole_mb > 1.1 * quarter_mb
    return missed


if __name__ == "__main__":
    sys.exit(main())
