"""How quickly a tray's events reach the logbook, and in how much memory.

The laptop's real code talks to the emulated Pico. The two take turns, so a time is the chip's, with
a USB frame each way and the laptop's processor time added.
"""

import itertools
import statistics
import tempfile
import time
from pathlib import Path

from rolltray.logbook.book import Logbook
from rolltray.tray import ports
from rolltray.tray.connection import Pace
from rolltray.tray.flash import image as flash_image
from rolltray.tray.listener import LinkListener
from rolltray.tray.session import Session
from tests.benchmarks.tables import SPREAD, Table, Target, amount, spread
from tests.emulator import images, tour
from tests.emulator.laptop import plugged_in
from tests.emulator.pico import Pico
from tests.standin.rig import PATH, bouncing
from tests.support.interpreter import ROOT, run_micropython
from tests.support.largest import largest_contest

BACKLOG, ROLLS = 4000, 20
CATCH_UP, ANSWER, STORED = (
    Target("under", 30, "s"),
    Target("under", 30, "ms"),
    Target("under", 50, "ms"),
)
HEAP_KEPT = Target("at least", 90, "%")
PRESS_EVERY_MS = 503  # so that presses meet every part of the transfer
SET_UPS = {
    "2d6": {"game": "cubes"},
    "Tidepool": {"game": "tide", "pool": "Hands", "count": 1},
    "Dice": {"game": "roll", "notation": "2d20kh1+5"},
    "an eight-sided contest": {"game": "contest", "sides": largest_contest()["sides"]},
}
FILL = """
import os, sys, power
from ordinary import ordinary
from rolltray_device.storage.journal import Journal
power.mount(sys.argv[1])
journal = Journal("/flash/journal", os.urandom, lambda: 14_400_000)
journal.note_boot()
while journal.table.seq < int(sys.argv[2]):
    journal.table.apply(ordinary(journal.table))
"""


class Stopwatch(LinkListener):
    def __init__(self, tray, laptop):
        self._tray, self._port = tray, laptop.port
        self.stored_ms = None

    def laptop_ms(self):
        return (time.thread_time() - self._port.emulator_s) * 1000

    def logged(self):
        self.stored_ms = (self._tray.now_ms, self.laptop_ms())


def catch_up(tray, laptop, session, watch):
    """Gives the seconds that it took, and how long presses took meanwhile."""
    start_ms, laptop_ms = tray.now_ms, watch.laptop_ms()
    buttons = itertools.cycle(["RIGHT", "LEFT"])

    def press_when_due(_share):
        nonlocal due_ms
        if tray.now_ms >= due_ms:
            due_ms += PRESS_EVERY_MS
            tray.order(edges=bouncing(next(buttons), due_ms - tray.now_ms, 40))

    due_ms, laptop.connection.on_wait = start_ms, press_when_due
    session.start()
    laptop.connection.on_wait = lambda _share: None
    took_ms = tray.now_ms - start_ms + watch.laptop_ms() - laptop_ms
    return took_ms / 1000, tour.answers_to(tray, tray.presses)


def latency_ms(tray, laptop, session, watch, set_up):
    """From the last flash operation of a roll's event to its row in the logbook."""
    laptop.change("setup", **set_up)
    settled_ms = tray.now_ms + 1300  # between two of the laptop's hellos
    while tray.now_ms < settled_ms or laptop.connection.news:
        session.step()
    seq = laptop.ask("hello").fields["seq"] + 1
    written = len(tray.flash_operations)
    for _ in range(2):  # after an undo, the first may only bring the set-up back
        if len(tray.flash_operations) == written:
            tray.order(edges=bouncing("ROLL", 0, 40), run=500, until="program")
    assert len(tray.flash_operations) > written, f"ROLL did nothing:\n{tray.picture}"
    tray.order(run=1000, until="serial")
    safe_ms, laptop_ms = tray.flash_operations[-1], watch.laptop_ms()
    while not session.logbook.event(session.table_id, seq):
        assert tray.now_ms < safe_ms + 5000, f"no roll came:\n{tray.picture}"
        session.step()
    assert session.logbook.event(session.table_id, seq)["type"] == set_up["game"]
    took_ms = watch.stored_ms[0] - safe_ms + watch.stored_ms[1] - laptop_ms
    tray.wait(600)
    laptop.change(type="undo", of=seq)  # which gives the dice back, and closes any choice
    return took_ms


def tables_of(folder):
    flash_image.write(folder / "board")
    image = images.install(folder / "flash.bin", folder / "board")
    path = (*PATH, ROOT / "tests/support", folder / "board")
    run_micropython("-c", FILL, image, BACKLOG, path=path, timeout_s=600)
    with Pico(image) as tray, plugged_in(tray) as laptop, Logbook(folder) as logbook:
        tray.until_ready().wait(1500)
        link = ("emulator", laptop.connection, ports.greet(laptop.connection, "emulator"))
        watch = Stopwatch(tray, laptop)
        session = Session(logbook, logbook.campaign(), link, Pace(), watch, lambda _state: None)
        del tray.collections[:]
        took_s, presses = catch_up(tray, laptop, session, watch)
        assert all(logbook.event(session.table_id, seq + 1) for seq in range(BACKLOG))
        free = [each.free for each in tray.collections]
        early, late = (statistics.median(part) for part in (free[:20], free[-20:]))
        yield Table(
            "Catching up",
            f"A tray with {BACKLOG:,} new events is plugged in once. All must reach the logbook.",
            ("What is measured", "Result", "Target"),
            [
                ("The whole transfer", CATCH_UP.judge(took_s), CATCH_UP),
                ("The tray's free heap at the start", amount(early / 1000, "KB"), ""),
                (
                    "The share of that which is free at the end",
                    HEAP_KEPT.judge(100 * late / early),
                    HEAP_KEPT,
                ),
            ],
        )
        rows = [
            (
                "From a press to its picture or the waiting line, while catching up",
                *spread([each.heard_ms for each in presses], "ms", worst=ANSWER),
            ),
            (
                "From a press to its own picture, while catching up",
                *spread([each.took_ms for each in presses if each.took_ms], "ms"),
            ),
        ]
        for name, set_up in SET_UPS.items():
            times = [latency_ms(tray, laptop, session, watch, set_up) for _ in range(ROLLS)]
            rows.append((f"From tray to logbook, {name}", *spread(times, "ms", worst=STORED)))
        assert tray.faults() == "", tray.faults()
    yield Table(
        "The link's delays",
        "A roll is timed from when it is safe in the tray's flash until it is in the logbook. The"
        " first row does not count one erase.",
        ("What is timed", *SPREAD),
        rows,
    )


def measure():
    with tempfile.TemporaryDirectory() as folder:
        yield from tables_of(Path(folder))
