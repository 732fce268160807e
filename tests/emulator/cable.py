"""A serial port for the emulated Pico, which the laptop's real code can open."""

import os
import select
import time
import tty

_SLICE_MS = 2


class Cable:
    def __init__(self, pico):
        self._pico = pico
        self._usb, laptop = os.openpty()
        tty.setraw(laptop)
        self.port = os.ttyname(laptop)
        os.close(laptop)
        os.set_blocking(self._usb, False)
        self._poll = select.poll()
        self._poll.register(self._usb, select.POLLIN)

    def close(self):
        os.close(self._usb)

    def _flags(self):
        return sum(flags for _, flags in self._poll.poll(0))

    @property
    def is_open(self):
        """Whether a program has the port open."""
        return not self._flags() & select.POLLHUP

    def carry(self):
        """Run the chip for a moment, no faster than the wall's clock, and pass bytes both ways."""
        pico, due_s = self._pico, time.monotonic() + _SLICE_MS / 1000
        data = os.read(self._usb, 4096) if self._flags() & select.POLLIN else b""
        pico.order(send=data.hex(), run=_SLICE_MS)
        if not self.is_open:
            pico.serial.clear()
        elif pico.serial and select.select([], [self._usb], [], 0)[1]:
            del pico.serial[: os.write(self._usb, pico.serial)]
        time.sleep(max(0, due_s - time.monotonic()))
