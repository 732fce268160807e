"""Export and fairness over a long log: their time, and how time and memory grow with it."""

import csv
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from rolltray.logbook.book import Logbook
from tests.benchmarks.tables import SPREAD, Table, Target, amount, spread
from tests.support.history import fill

RUNS, SHORT, LONG = 5, 25_000, 100_000
QUICK = Target("at most", 5, "s")
TIME_GROWTH, MEMORY_GROWTH = Target("at most", 5, "times"), Target("at most", 1.1, "times")
LOGS = {"2 Clacky Cubes and Tidepool": False, "rolls in notation": True}
# Each report's command, what it must have all of, and how to count that in its lines.
REPORTS = {
    "CSV": ("export --format csv", "events", lambda lines: len([*csv.DictReader(lines)])),
    "JSON Lines": ("export --format jsonl", "events", lambda lines: len([*map(json.loads, lines)])),
    "Markdown": (
        "export --format markdown",
        "tonight",
        lambda lines: sum(line.startswith("- **") for line in lines),
    ),
    "Fairness": ("fairness", "dice", lambda lines: dice_in("".join(lines))),
}
# A child's peak memory would include this process's own, so it reports its high-water mark.
RUN = """
import atexit, sys
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read()))
from rolltray.cli.main import main
main()
"""


def dice_in(report):
    return sum(
        int(each.replace(",", "")) for each in re.findall(r"Rolltray: ([\d,]+) dice", report)
    )


def filled(home, events, notation):
    """Returns what the reports must hold. A recap is of the last evening alone."""
    fill(home, events, notation)
    evenings, dice = Counter(), 0
    with Logbook(home) as logbook:
        for entry in logbook.entries(logbook.campaign()):
            evenings[entry.evening] += 1
            dice += len(entry.event.get("faces", []))
    return {"events": events, "tonight": evenings[max(evenings)], "dice": dice}


def seconds_and_mb(home, wanted, command, counted, count):
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as out:
        started = time.perf_counter()
        status = subprocess.run(
            [sys.executable, "-c", RUN, *command.split()],
            env=os.environ | {"ROLLTRAY_HOME": str(home)},
            stdout=out,
            stderr=subprocess.PIPE,
            text=True,
            check=True,
        ).stderr
        took_s = time.perf_counter() - started
        out.seek(0)
        assert (found := count(out)) == wanted[counted], (command, found, wanted)
    return took_s, int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def runs_on(events, notation):
    """For each report, its times and its peak memory."""
    with tempfile.TemporaryDirectory() as home:
        wanted = filled(Path(home), events, notation)
        for report in REPORTS.values():
            times, peaks = zip(
                *(seconds_and_mb(home, wanted, *report) for _ in range(RUNS)), strict=True
            )
            yield times, max(peaks)


def measure():
    speed, growth = [], []
    for log, notation in LOGS.items():
        short, long = list(runs_on(SHORT, notation)), list(runs_on(LONG, notation))
        for report, (short_s, short_mb), (long_s, long_mb) in zip(
            REPORTS, short, long, strict=True
        ):
            name, slower = (
                f"{report}, {log}",
                statistics.median(long_s) / statistics.median(short_s),
            )
            speed.append((name, *spread(long_s, "s", worst=QUICK)))
            growth.append(
                (
                    name,
                    TIME_GROWTH.judge(slower),
                    amount(long_mb, "MB"),
                    MEMORY_GROWTH.judge(long_mb / short_mb),
                )
            )
    yield Table(
        "Export and fairness",
        f"Each command is timed from start to exit on {LONG:,} events, and its output must have"
        " every event or die. The log in notation has some 1,500 different rolls.",
        ("Report", *SPREAD),
        speed,
    )
    yield Table(
        "How reports grow with the log",
        f"The same runs are compared with runs on {SHORT:,} events. The median time should grow"
        f" {TIME_GROWTH}, and the peak memory {MEMORY_GROWTH}.",
        ("Report", "Growth in time", "Peak memory", "Growth in memory"),
        growth,
    )
