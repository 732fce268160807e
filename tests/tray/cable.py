"""A USB cable for tests: a pty that the laptop opens by a lasting name, and faults to put on it."""

import os
import select
import tty
from collections import Counter
from contextlib import suppress

BANNER = (
    b'MicroPython v1.28.0 on 2026-04-06; Raspberry Pi Pico with RP2040\r\nType "help()"\r\n>>> '
)
FAULTS = ("drop", "flip", "repeat", "repeat lines", "half line", "banner", "AT", "endless")


class Cable:
    def __init__(self, path):
        self.path, self._ends, self._waiting = path, (), b""
        self.plug()

    @property
    def plugged(self):
        return bool(self._ends)

    def plug(self):
        if not self._ends:
            ours, theirs = os.openpty()
            tty.setraw(theirs)
            os.set_blocking(ours, False)
            self._ends = ours, theirs
            self.path.symlink_to(os.ttyname(theirs))

    def unplug(self):
        self.path.unlink(missing_ok=True)
        ends, self._ends, self._waiting = self._ends, (), b""
        for end in ends:
            os.close(end)

    def wait_for_laptop(self, most_s):
        with suppress(OSError):  # another thread may unplug it meanwhile
            select.select(self._ends[:1], [], [], most_s)

    def from_laptop(self, most=256):
        with suppress(BlockingIOError):
            return os.read(self._ends[0], most) if self._ends else b""
        return b""

    def to_laptop(self, data):
        self._waiting = (self._waiting + data)[-20_000:] if self._ends else b""
        with suppress(BlockingIOError):
            if self._waiting:
                self._waiting = self._waiting[os.write(self._ends[0], self._waiting) :]


class Noise:
    """Spoils a share of the lines that pass through it, in one direction."""

    def __init__(self, rng, share):
        self.share, self.counts = share, Counter()
        self._rng, self._rest, self._last = rng, b"", b""

    def __call__(self, data):
        *lines, self._rest = (self._rest + data).split(b"\n")
        return b"".join(self._line(line + b"\n") for line in lines)

    def _line(self, line):
        last, self._last = self._last, line
        if self._rng.random() >= self.share:
            return line
        fault = self._rng.choice(FAULTS)
        self.counts[fault] += 1
        at, length = self._rng.randrange(len(line)), self._rng.randint(1, 9)
        flipped = line[at] ^ 1 << self._rng.randrange(8)
        return {
            "drop": line[:at] + line[at + length :],
            # Ctrl-C would stop the firmware, as it must for mpremote.
            "flip": line[:at] + bytes([flipped if flipped != 3 else 4]) + line[at + 1 :],
            "repeat": line[: at + length] + line[at:],
            "repeat lines": line + last + line,
            "half line": line[:at],
            "banner": line[:at] + BANNER + line[at:],
            "AT": b"AT\r\nAT+GCAP\r" + line,
            "endless": b"{" * 3000 + line,
        }[fault]
