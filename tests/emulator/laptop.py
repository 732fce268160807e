"""The laptop's real end of the link, joined to the emulated Pico on the chip's own clock."""

import time
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

from rolltray.tray.connection import POLL_S, Connection, Pace
from rolltray.tray.importer import read_page
from rolltray.tray.packing import packed

FRAME_MS = 1  # for USB to carry what is written, and again for what is read


class Port:
    """Like pyserial's. The chip runs only while the laptop waits for it."""

    def __init__(self, pico):
        self._pico = pico
        self.emulator_s = 0  # of this thread's processor time

    @property
    def in_waiting(self):
        return len(self._pico.serial)

    def write(self, data):
        self._order(run=FRAME_MS)
        self._order(send=data.hex())

    def read(self, count):
        serial = self._pico.serial
        if count and not serial:
            self._order(run=POLL_S * 1000, until="serial")
            self._order(run=FRAME_MS)
        data = bytes(serial[:count])
        del serial[:count]
        return data

    def close(self):
        pass

    def _order(self, **order):
        if not self._pico.is_on:
            raise OSError("the tray has no power")
        start_s = time.thread_time()
        self._pico.order(**order)
        self.emulator_s += time.thread_time() - start_s


@contextmanager
def plugged_in(pico):
    """A `Laptop` whose timeouts do not depend on how fast the emulator runs."""
    clock = SimpleNamespace(monotonic=lambda: pico.now_ms / 1000)
    with (
        mock.patch("rolltray.tray.connection.time", clock),
        mock.patch("rolltray.tray.session.time", clock),
        mock.patch("secrets.randbelow", lambda _: int(pico.now_ms) << 8),
    ):
        yield Laptop(pico)


class Laptop:
    def __init__(self, pico):
        self._pico = pico
        self.port = Port(pico)
        self.connection = Connection(self.port, Pace())

    def ask(self, op, **fields):
        return self.connection.ask({"op": op, **fields})

    def change(self, op="command", **body):
        """Give the tray a command or a set-up, which it must take."""
        hello = self.ask("hello").fields
        key, body = f"laptop-{hello['at'][0]}-{hello['at'][1]}", packed(body)
        fields = {"command": body | {"id": key}} if op == "command" else {"setup": body, "id": key}
        reply = self.ask(op, table=hello["table"], boot=hello["at"][0], **fields).fields
        assert reply["op"] == "done", reply
        return reply

    def listen(self, duration_ms):
        end_ms = self._pico.now_ms + duration_ms
        while self._pico.now_ms < end_ms:
            self.connection.listen()

    def state(self):
        [saved] = read_page(self.ask("state").data, None).values.values()
        return saved["state"]

    def events(self, table, after):
        """All of a table's from there on, by their numbers."""
        found = {}
        while (reply := self.ask("fetch", table=table, after=after)).fields["last"] > after:
            page = read_page(reply.data, reply.fields["last"])
            found |= {seq: event for seq, event in page.values.items() if seq > after}
            after = page.last
        return found
