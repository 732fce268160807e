"""Finds ports that may be trays, opens them, and says why one cannot be used."""

import errno
import math
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum

import serial
from serial.tools import list_ports

from rolltray.errors import RolltrayError
from rolltray.tray.connection import POLL_S, PORT_ERRORS, Connection, LinkLost, Pace, Silence
from rolltray_core import VERSION, wire
from rolltray_core.types import Json

AUTO = "auto"
MICROPYTHON_PICO = (0x2E8A, 0x0005)  # any Pico that runs MicroPython, tray or not
_BAUD = 115200  # USB ignores it, but 1200 would put a Pico into its boot loader
_WRITE_S = 5
_SOFT_RESET = b"\x04"  # Ctrl-D


class Cause(Enum):
    MISSING = "missing"
    BUSY = "busy"
    NO_PERMISSION = "no permission"
    NOT_A_PORT = "not a port"
    NO_FIRMWARE = "no tray firmware"
    NEWER = "newer protocol"
    OLDER = "older protocol"


_MISMATCH = "The tray on {port} has firmware {firmware}, which is too "
_WORDS = {
    Cause.MISSING: "There is no tray on {port}. Plug it in, or try --port auto.",
    Cause.BUSY: "{port} is in use by another program, such as Thonny or mpremote. Close that.",
    Cause.NO_PERMISSION: (
        "You may not open {port}. Join its group (on most Linux systems:"
        " sudo usermod -aG dialout $USER), then log in again."
    ),
    Cause.NOT_A_PORT: "{port} is not a serial port. Give a device, a pyserial URL, or auto.",
    Cause.NO_FIRMWARE: (
        "{port} does not answer as a tray, though it has had time to start. If it is your tray,"
        " run: rolltray flash"
    ),
    Cause.NEWER: _MISMATCH + "new for this app ({app}). Upgrade Rolltray.",
    Cause.OLDER: _MISMATCH + "old for this app ({app}). Run: rolltray flash",
}
_AT_PROMPT = (
    "{port} does not answer as a tray: MicroPython is waiting at its prompt. If it has no tray"
    " firmware yet, run: rolltray flash. If another program stopped it, unplug it and plug it in."
)
_NONE_FOUND = "No tray is plugged in. Plug it in with a cable that carries data, or give --port."


class PortFault(RolltrayError):
    def __init__(
        self, cause: Cause, port: str, firmware: str | None = None, *, at_prompt: bool = False
    ) -> None:
        words = _NONE_FOUND if port == AUTO else _AT_PROMPT if at_prompt else _WORDS[cause]
        super().__init__(words.format(port=port, firmware=firmware, app=VERSION))
        self.cause, self.port, self.firmware = cause, port, firmware
        self.may_be_starting = cause is Cause.NO_FIRMWARE and not at_prompt


@dataclass(frozen=True)
class Port:
    device: str
    description: str
    is_pico: bool
    serial_number: str | None = None


@dataclass(frozen=True)
class Hello:
    """What a tray says of itself."""

    protocol: int
    firmware: str
    runtime: str  # such as "micropython 1.28.0"; the virtual tray's is "cpython ..."
    table: str
    seq: int
    next: Json
    boot: int
    uptime_ms: int
    boots: list[list[int]]  # the last event's stamp in each of a few earlier boots
    earlier: list[str]  # tables that this one took over from, oldest first
    games: list[str] = field(default_factory=list)  # the first release lists neither of these
    abilities: list[str] = field(default_factory=list)


def listed() -> list[Port]:
    """Every serial port that the system knows. None is opened."""
    return [
        Port(p.device, p.description, (p.vid, p.pid) == MICROPYTHON_PICO, p.serial_number)
        for p in sorted(list_ports.comports())
    ]


def candidates() -> list[Port]:
    """The ports that `auto` may open."""
    return [port for port in listed() if port.is_pico]


def probe(port: str, pace: Pace = Pace()) -> Hello:  # noqa: B008
    """Greet the tray on a port, and leave. Raises `PortFault`."""
    connection, hello = connect(port, pace)
    connection.close()
    return hello


def recorded_faults(port: str, pace: Pace = Pace()) -> str:  # noqa: B008
    """The last unexpected exceptions that the tray on a port recorded. Raises `PortFault`."""
    connection, _ = connect(port, pace)
    try:
        return str(connection.ask({"op": "faults"}).fields["text"])
    except LinkLost:
        raise PortFault(Cause.MISSING, port) from None
    finally:
        connection.close()


def connect(
    port: str, pace: Pace, on_wait: Callable[[float], None] | None = None
) -> tuple[Connection, Hello]:
    """Open a port and shake hands, giving a tray time to start. Raises `PortFault`."""
    end = time.monotonic() + pace.starting_s
    while True:
        try:
            return _connect_once(port, pace, on_wait)
        except PortFault as fault:
            if not fault.may_be_starting or time.monotonic() >= end:
                raise


def _connect_once(
    port: str, pace: Pace, on_wait: Callable[[float], None] | None
) -> tuple[Connection, Hello]:
    connection = Connection(_open(port), pace)
    if on_wait:
        connection.on_wait = on_wait
    try:
        return connection, greet(connection, port, pace.greeting_s)
    except BaseException as error:
        connection.close()
        if isinstance(error, LinkLost):
            cause = Cause.NO_FIRMWARE if isinstance(error, Silence) else Cause.MISSING
            echoed = cause is Cause.NO_FIRMWARE and b'"hello"' in connection.tail
            raise PortFault(cause, port, at_prompt=echoed) from None
        raise


def greet(connection: Connection, port: str, patience_s: float | None = None) -> Hello:
    said = connection.ask({"op": "hello"}, patience_s).fields
    if said["op"] != "tray":
        raise PortFault(Cause.NO_FIRMWARE, port)
    if said["protocol"] != wire.PROTOCOL:
        cause = Cause.NEWER if said["protocol"] > wire.PROTOCOL else Cause.OLDER
        raise PortFault(cause, port, said["firmware"])
    same = ("protocol", "firmware", "runtime", "table", "seq", "next", "boots", "earlier")
    given = {key: said[key] for key in (*same, "games", "abilities") if key in same or key in said}
    return Hello(boot=said["at"][0], uptime_ms=said["at"][1], **given)


def restart_from_prompt(port: str) -> None:
    """Have a board that mpremote has stopped run its main.py again. It keeps its port."""
    with _open(port) as opened:
        opened.write(_SOFT_RESET)
        opened.flush()


def same_port(one: str, other: str) -> bool:
    return one == other or os.path.realpath(one) == os.path.realpath(other)


def _open(port: str) -> serial.Serial:
    try:
        return serial.serial_for_url(
            port, _BAUD, timeout=POLL_S, write_timeout=_WRITE_S, exclusive=True
        )
    except ValueError:
        raise PortFault(Cause.NOT_A_PORT, port) from None
    except PORT_ERRORS as error:
        raise PortFault(_cause(error), port) from None


def _cause(error: Exception) -> Cause:
    number, text = getattr(error, "errno", None), str(error)
    # Windows has no permissions on ports: it denies access to one that is open elsewhere.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in text:
        return Cause.BUSY
    if number in (errno.EACCES, errno.EPERM):
        return Cause.NO_PERMISSION
    # pyserial gives no errno for a file that is no terminal, or for a URL that it cannot read.
    unreadable = isinstance(error.__context__, TypeError | KeyError) or "expected a string" in text
    if number == errno.EISDIR or f"port: ({errno.ENOTTY}," in text or unreadable:
        return Cause.NOT_A_PORT
    return Cause.MISSING


def _plugged_at(port: Port) -> int | None:
    """When the system made the port's file. It tells of a restart that fell between two looks."""
    with suppress(OSError):
        if port.device.startswith("/"):  # on Windows, to look at a port is to open it
            return os.stat(port.device).st_ctime_ns
    return None


@dataclass(frozen=True)
class _Unanswered:
    fault: PortFault
    plugged_at: int | None
    first_try: float
    next_try: float
    is_starting: bool  # for all that is known yet


class Finder:
    """Looks for the tray that `--port` means, each time that it has gone.

    A silent port is greeted for as long as a tray may take to start, by turns with the others.
    After that, `auto` tries a board that it does not know at ever longer intervals. One that has
    shown itself to be no tray is left alone until it is plugged in again.
    """

    def __init__(self, asked: str, pace: Pace, on_wait: Callable[[float], None]) -> None:
        self._asked, self._pace, self._on_wait = asked, pace, on_wait
        self._found: Port | None = None
        self._unanswered: dict[Port, _Unanswered] = {}

    def connect(self) -> tuple[str, Connection, Hello]:
        """The tray's port, open and greeted. Raises `PortFault`."""
        while True:
            try:
                return self._try_each()
            except PortFault:
                if not any(each.is_starting for each in self._unanswered.values()):
                    raise

    def _try_each(self) -> tuple[str, Connection, Hello]:
        fault, ports = PortFault(Cause.MISSING, self._asked), self._worth_trying()
        self._unanswered = {
            port: last
            for port, last in self._unanswered.items()
            if port in ports and (last.is_starting or last.plugged_at == _plugged_at(port))
        }
        for port in ports:
            last, now = self._unanswered.get(port), time.monotonic()
            if last and now < last.next_try:
                fault = last.fault
                continue
            self._unanswered.pop(port, None)
            try:
                connection, hello = _connect_once(port.device, self._pace, self._on_wait)
            except PortFault as error:
                fault = error
                if error.cause in (Cause.NO_FIRMWARE, Cause.NEWER, Cause.OLDER):
                    self._note(port, error, last.first_try if last else now)
            else:
                self._found = port
                return port.device, connection, hello
        raise fault

    def _note(self, port: Port, fault: PortFault, first_try: float) -> None:
        now = time.monotonic()
        is_starting = fault.may_be_starting and now - first_try < self._pace.starting_s
        if is_starting or self._asked != AUTO or self._was_found(port):
            rest_s = 0.0
        else:
            rest_s = 2 * (now - first_try) if fault.may_be_starting else math.inf
        plugged_at = _plugged_at(port)
        self._unanswered[port] = _Unanswered(
            fault, plugged_at, first_try, now + rest_s, is_starting
        )

    def _worth_trying(self) -> list[Port]:
        named = Port(self._asked, "", False)
        if "://" in self._asked:
            return [named]
        picos = candidates()
        if self._asked == AUTO:
            return sorted(picos, key=lambda port: not self._was_found(port))
        # A board keeps its USB serial number when it comes back under another name.
        again = [port for port in picos if self._was_found(port)]
        return again or [port for port in picos if same_port(port.device, self._asked)] or [named]

    def _was_found(self, port: Port) -> bool:
        found = self._found
        return bool(found and found.serial_number and found.serial_number == port.serial_number)
