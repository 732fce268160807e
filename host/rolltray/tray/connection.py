"""A conversation with a tray over an open port, on which any line may be lost or come twice."""

import secrets
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import serial
from serial.urlhandler import protocol_socket

from rolltray.tray.exchange import Exchange, Reply
from rolltray_core import limits, wire
from rolltray_core.types import Json

POLL_S = 0.02  # the port's read timeout: how often a quiet link looks at anything else
_READ_BYTES = 4096
_NEWS = 64
_TAIL_BYTES = 512

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)  # SerialException is an OSError


@dataclass(frozen=True)
class Pace:
    retry_s: float = 0.3  # before a request goes out again; it doubles, up to four times this
    greeting_s: float = 3.0  # for a port to answer one greeting
    patience_s: float = 10.0  # for a known tray; the largest party keeps it busy for seconds
    ping_s: float = 1.0
    scan_s: float = 0.5  # between looks for a tray that is away

    @property
    def starting_s(self) -> float:
        """How long a silent port is greeted. A Pico has its port before it has run main.py."""
        return 5 * self.greeting_s


class LinkLost(Exception):
    """The port failed."""


class Silence(LinkLost):
    """The port is open, but nothing answers."""


class Connection:
    def __init__(self, port: serial.Serial, pace: Pace) -> None:
        self.news: deque[Json] = deque(maxlen=_NEWS)  # what the tray said unasked
        self.on_wait: Callable[[float], None] = lambda share_received: None
        self.tail = b""  # the last that was read, whether or not it was a message
        self._port, self._pace = port, pace
        self._lines = wire.Lines()
        self._number = secrets.randbelow(limits.COUNTER)  # so as to ignore an earlier run's replies
        self._owes_ack = True

    def close(self) -> None:
        with suppress(*PORT_ERRORS):
            self._port.close()

    def ask(self, request: Json, patience_s: float | None = None) -> Reply:
        """Send a request until it is answered. Raises `LinkLost`."""
        self._number = (self._number + 1) % limits.COUNTER
        exchange = Exchange(self._number, request)
        retry_s = self._pace.retry_s
        moved = prompted = time.monotonic()
        while True:
            if exchange.prompt_due:
                self._write(exchange.prompt())
                prompted = time.monotonic()
            now = time.monotonic()  # before reading, in case this process is held up after it
            for message in self._read():
                if exchange.take(message):
                    moved = prompted = time.monotonic()
                    retry_s = self._pace.retry_s
            if exchange.reply:
                return exchange.reply
            self.on_wait(exchange.share_received)
            if now - moved > (patience_s or self._pace.patience_s):
                raise Silence
            if now - prompted > retry_s:
                # The newline also ends any half line that the tray is holding.
                exchange.prompt_due = self._owes_ack = True
                retry_s = min(2 * retry_s, 4 * self._pace.retry_s)

    def listen(self) -> None:
        """Wait a moment for news."""
        self._read()

    def _write(self, line: bytes) -> None:
        """An empty line goes first if one is owed. It tells the tray that all has been read."""
        data = b"\n" * self._owes_ack + line
        self._owes_ack = False
        if data:
            with _failing_as_lost():
                self._port.write(data)

    def _read(self) -> list[Json]:
        self._write(b"")
        with _failing_as_lost():
            data = self._port.read(1)
            data += self._read_waiting() if data else b""
        self._owes_ack = data.endswith(b"\n")
        self.tail = (self.tail + data)[-_TAIL_BYTES:]
        replies = []
        for message in filter(None, map(wire.decode, self._lines.feed(data))):
            if "op" in message and "re" not in message:
                if "n" not in message:  # else it is this end's own line, echoed
                    self.news.append(message)
            else:
                replies.append(message)
        return replies

    def _read_waiting(self) -> bytes:
        port = self._port
        if not isinstance(port, protocol_socket.Serial):
            return port.read(min(port.in_waiting, _READ_BYTES))
        port.timeout = 0  # a socket's in_waiting is 0 or 1, however much there is
        data = port.read(_READ_BYTES)
        port.timeout = POLL_S
        return data


@contextmanager
def _failing_as_lost() -> Iterator[None]:
    try:
        yield
    except PORT_ERRORS as error:
        raise LinkLost from error
