"""Finds ports that may be trays, opens them, and says why one cannot be used."""

import errno
import os
from collections.abc import Callable
from dataclasses import dataclass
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
        "{port} does not answer as a tray. Unplug it and plug it in again; if it has no tray"
        " firmware yet, run: rolltray flash"
    ),
    Cause.NEWER: _MISMATCH + "new for this app ({app}). Upgrade Rolltray.",
    Cause.OLDER: _MISMATCH + "old for this app ({app}). Run: rolltray flash",
}
_NONE_FOUND = "No tray is plugged in. Plug it in with a cable that carries data, or give --port."


class PortFault(RolltrayError):
    def __init__(self, cause: Cause, port: str, firmware: str | None = None) -> None:
        words = _NONE_FOUND if port == AUTO else _WORDS[cause]
        super().__init__(words.format(port=port, firmware=firmware, app=VERSION))
        self.cause, self.port, self.firmware = cause, port, firmware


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
    """Open a port and shake hands. Raises `PortFault`."""
    connection = Connection(_open(port), pace)
    if on_wait:
        connection.on_wait = on_wait
    try:
        return connection, greet(connection, port, pace.greeting_s)
    except BaseException as error:
        connection.close()
        if isinstance(error, LinkLost):
            cause = Cause.NO_FIRMWARE if isinstance(error, Silence) else Cause.MISSING
            raise PortFault(cause, port) from None
        raise


def greet(connection: Connection, port: str, patience_s: float | None = None) -> Hello:
    said = connection.ask({"op": "hello"}, patience_s).fields
    if said["op"] != "tray":
        raise PortFault(Cause.NO_FIRMWARE, port)
    if said["protocol"] != wire.PROTOCOL:
        cause = Cause.NEWER if said["protocol"] > wire.PROTOCOL else Cause.OLDER
        raise PortFault(cause, port, said["firmware"])
    same = ("protocol", "firmware", "runtime", "table", "seq", "next", "boots", "earlier")
    return Hello(boot=said["at"][0], uptime_ms=said["at"][1], **{key: said[key] for key in same})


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


class Finder:
    """Looks for the tray that `--port` means, each time that it has gone."""

    def __init__(self, asked: str, pace: Pace, on_wait: Callable[[float], None]) -> None:
        self._asked, self._pace, self._on_wait = asked, pace, on_wait
        self._found: Port | None = None
        self._strangers: dict[Port, PortFault] = {}  # left alone until they are unplugged

    def connect(self) -> tuple[str, Connection, Hello]:
        """The tray's port, open and greeted. Raises `PortFault`."""
        fault = PortFault(Cause.MISSING, self._asked)
        for port in self._worth_trying():
            if port in self._strangers:
                fault = self._strangers[port]
                continue
            try:
                connection, hello = connect(port.device, self._pace, self._on_wait)
            except PortFault as error:
                fault = error
                silent = error.cause in (Cause.NO_FIRMWARE, Cause.NEWER, Cause.OLDER)
                if silent and self._asked == AUTO and not self._was_found(port):
                    self._strangers[port] = error
            else:
                self._found = port
                return port.device, connection, hello
        raise fault

    def _worth_trying(self) -> list[Port]:
        named = Port(self._asked, "", False)
        if "://" in self._asked:
            return [named]
        picos = candidates()
        self._strangers = {port: why for port, why in self._strangers.items() if port in picos}
        if self._asked == AUTO:
            return sorted(picos, key=lambda port: not self._was_found(port))
        # A board keeps its USB serial number when it comes back under another name.
        again = [port for port in picos if self._was_found(port)]
        return again or [port for port in picos if same_port(port.device, self._asked)] or [named]

    def _was_found(self, port: Port) -> bool:
        found = self._found
        return bool(found and found.serial_number and found.serial_number == port.serial_number)
