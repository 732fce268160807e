"""How quickly a tray's events reach the logbook, and in how much memory.

The real firmware runs under MicroPython on a clock like a Pico's (see link_on_pico.py), joined by a
pty to the real follower. The two take turns, so the laptop's time is added to the tray's.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import tracemalloc
import tty
from pathlib import Path

from rolltray.logbook.book import Logbook
from rolltray.tray.connection import Pace
from rolltray.tray.flash import image as flash_image
from rolltray.tray.follower import Follower
from rolltray.tray.listener import LinkListener
from tests.standin.rig import PATH
from tests.support.interpreter import ROOT, environment, find_micropython, run_micropython

BACKLOG = 4000
RUNS = 3  # other processes only add to a time, through the caches that they share
HEAP = "480k"  # the Pico has 240 KB, and its objects are half the size
FRAME_MS = 1  # for USB to carry the last line
KINDS = {"cubes": "2d6", "tide": "Tidepool", "contest": "an eight-side contest, in parts"}
FILL = """
import os, sys, power
from ordinary import ordinary
from rolltray_device.storage.journal import Journal
power.mount(sys.argv[1])
table = Journal("/flash/journal", os.urandom, lambda: 14_400_000).table
while table.seq < int(sys.argv[2]):
    table.apply(ordinary(table))
"""


class Stopwatch(LinkListener):
    def __init__(self, logbook, backlog):
        self._logbook, self._backlog = logbook, backlog
        self._started_s = time.thread_time()
        self.stored_ns = {}

    def logged(self):
        now_ns, seq = time.time_ns(), self._logbook.cursor()
        self.stored_ns.setdefault(seq, now_ns)
        if seq == self._backlog:
            self.cpu_s = time.thread_time() - self._started_s
            self.peak_bytes = tracemalloc.get_traced_memory()[1]


def run(backlog, task):
    """A catch-up, then live "rolls"; or only its "time", or its "memory"."""
    with tempfile.TemporaryDirectory() as name, Logbook(Path(name)) as logbook:
        folder = Path(name)
        flash_image.write(folder / "board")
        path = (*PATH, ROOT / "tests/support", folder / "board")
        run_micropython("-c", FILL, folder / "flash.bin", backlog, path=path)
        usb, laptop = os.openpty()
        tty.setraw(laptop)
        script = Path(__file__).with_name("link_on_pico.py")
        arguments = ["-X", f"heapsize={HEAP}", script, folder / "flash.bin", task]
        tray = subprocess.Popen(
            [find_micropython(), *map(str, arguments)],
            env=environment(*path),
            stdin=usb,
            stdout=usb,
            stderr=subprocess.PIPE,
        )
        os.close(usb)
        said = os.read(laptop, 4096)
        assert said.startswith(b"ready"), said.decode()
        if task == "memory":
            tracemalloc.start()
        watch, reports = Stopwatch(logbook, backlog), []
        # The tray's clock outruns the wall's, so the laptop is given time to be held up.
        pace = Pace(retry_s=5, greeting_s=30, patience_s=30)
        follower = Follower(logbook, logbook.campaign(), os.ttyname(laptop), watch, pace=pace)

        def wait_for_the_tray():
            reports.append(tray.communicate()[1])
            follower.stop()

        threading.Thread(target=wait_for_the_tray).start()
        follower.run()
        tracemalloc.stop()
        os.close(laptop)
        assert tray.returncode == 0, reports
        return json.loads(reports[0]), watch


def latencies_ms(report, watch, kind):
    for seq, rolled, safe_ms, *lines in report["rolls"]:
        if rolled == kind:
            sent_ms, sent_ns = max(line for line in lines if line[1] <= watch.stored_ns[seq])
            yield sent_ms - safe_ms + FRAME_MS + (watch.stored_ns[seq] - sent_ns) / 1e6


def show(what, value, unit, limit):
    missed = value >= limit
    print(f"{what}: {value:.1f} {unit} (target: under {limit:g}{'; MISSED' * missed})")
    return missed


def main():
    report, watch = run(BACKLOG, "rolls")
    runs = [(report, watch), *(run(BACKLOG, "time") for _ in range(RUNS - 1))]
    times_s = sorted((each["catch_up_ms"] / 1000, laptop.cpu_s) for each, laptop in runs)
    (tray_s, laptop_s), reactions = times_s[0], report["reactions"]
    print("The link, with the tray's computing counted 100 times over.")
    what = f"Catching up {BACKLOG:,} events, least of {RUNS} (most {sum(times_s[-1]):.1f})"
    missed = [show(what, tray_s + laptop_s, "s", 30)]
    what = f"Meanwhile, press to picture, median of {len(reactions)} (most {max(reactions):.0f})"
    missed.append(show(what, statistics.median(reactions), "ms", 30))
    for kind, name in KINDS.items():
        times = list(latencies_ms(report, watch, kind))
        what = f"Event to stored row, {name}, median of {len(times)} (most {max(times):.0f})"
        missed.append(show(what, statistics.median(times), "ms", 50))
    (few, few_watch), (many, many_watch) = run(BACKLOG // 4, "memory"), run(BACKLOG, "memory")
    for side, small, large in [
        ("tray", few["heap"], many["heap"]),
        ("laptop", few_watch.peak_bytes, many_watch.peak_bytes),
    ]:
        what = (
            f"The {side}'s memory, {small // 1000} KB for {BACKLOG // 4:,}; for {BACKLOG:,} it is"
        )
        missed.append(show(what, 100 * large / small, "% of that", 110))
    return any(missed)


if __name__ == "__main__":
    sys.exit(main())
