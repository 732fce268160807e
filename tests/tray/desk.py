"""The firmware's journal and link in a thread, and the laptop's follower in another."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from rolltray.logbook.book import Logbook
from rolltray.tray.connection import Pace
from rolltray.tray.follower import Follower
from rolltray.tray.listener import LinkListener
from rolltray_device.link import Link
from rolltray_device.storage.journal import Journal
from tests.support.waiting import until
from tests.tray.cable import Cable

BRISK = Pace(retry_s=0.05, ping_s=0.2, scan_s=0.02)


class SoftTray:
    """`outgoing` and `incoming` may be set to functions that tamper with the bytes."""

    def __init__(self, folder):
        folder.mkdir()
        self.flash, self.cable = folder / "journal", Cable(folder / "tty")
        self.port, self.uptime_ms = str(self.cable.path), None
        self.outgoing = self.incoming = lambda data: data
        self.still, self._off = threading.RLock(), threading.Event()
        self.reboot()
        self._pool = ThreadPoolExecutor(1)
        self._running = self._pool.submit(self._run)

    @property
    def table(self):
        return self.journal.table

    def reboot(self):
        with self.still:
            self._started = time.monotonic()
            was_pinned = hasattr(self, "journal") and self.table.next.get("private") == "pinned"
            self.journal = Journal(str(self.flash), os.urandom, self._uptime)
            if was_pinned:  # the firmware keeps it with its settings
                self.table.set_next({"private": "pinned"})
            self._link = Link(self, self.journal, lambda event: None)

    def roll(self, count=1):
        with self.still:
            return [self.table.apply({"type": "cubes"}) for _ in range(count)]

    def unplug(self):
        with self.still:
            self.cable.unplug()

    def plug(self):
        with self.still:
            self.cable.plug()

    def close(self):
        self._off.set()
        self._pool.shutdown()
        self.cable.unplug()
        self.journal.files.stop_reading()
        self._running.result()

    def read(self):
        return self.incoming(self.cable.from_laptop())

    def writable(self):
        return True

    def write(self, data):
        self.cable.to_laptop(self.outgoing(data))

    def _uptime(self):
        return self.uptime_ms or int((time.monotonic() - self._started) * 1000)

    def _run(self):
        while not self._off.is_set():
            with self.still:
                self._link.step(self._uptime())
            if self._link.busy:
                time.sleep(0.0001)
            else:
                self.cable.wait_for_laptop(0.01)


class Laptop(LinkListener):
    """A running app. It notes all that it is told."""

    def __init__(self, port, pace=BRISK):
        self.notices, self.warnings, self.progressed = [], [], []
        self._stopping = threading.Event()
        self._pool = ThreadPoolExecutor(1)
        self.running = self._pool.submit(self._run, port, pace)

    def notice(self, text):
        self.notices.append(text)

    def warn(self, text):
        self.warnings.append(text)

    def progress(self, done, total):
        self.progressed.append((done, total))

    def said(self, words):
        return [text for text in self.notices + self.warnings if words in text]

    def close(self):
        self._stopping.set()
        self._pool.shutdown()
        self.running.result()

    def _run(self, port, pace):
        with Logbook() as logbook:
            campaign = logbook.campaign()
            Follower(logbook, campaign, port, self, pace=pace, stopping=self._stopping).run()


def events(logbook):
    return [entry.event for entry in logbook.entries()]


def logged(logbook, event):
    """Wait for an event to be in the logbook, and give its entry."""
    return until(lambda: logbook.entry(event["table"], event["seq"]))
