"""What the tray writes to the serial port, without ever waiting for the laptop.

A write to a full USB buffer blocks for a second, and the port promises room for one byte only. So
lines go out byte by byte. An empty line from the laptop says that it has read everything: the
buffer is then empty, and takes one burst. A long reply moves only by such bursts.
"""

from binascii import crc32

from rolltray_core import records, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from rolltray_core.types import Json
    from rolltray_device.parts import Serial

    Source = Callable[[int, int], bytes]  # given an offset and a count, gives up to that many bytes

_BYTES_A_STEP = 64  # about 4 ms on the chip
_WAITING_LINES = 4


class Outbox:
    def __init__(self, serial: "Serial") -> None:
        self._serial = serial
        self.acknowledged = False
        self._lines: list[bytes] = []
        self._sent = 0  # of the first line
        self._long: tuple[int, int, Source] | None = None  # its request's number, size and source
        self._part = b""  # its next line
        self._at = 0  # where the one after that starts

    @property
    def idle(self) -> bool:
        return not self._lines

    @property
    def mid_reply(self) -> bool:
        return bool(self._part)

    def put(self, line: "bytes | None") -> None:
        """With nobody reading, lines are dropped. The laptop asks again for what it lacks."""
        if line and len(self._lines) < _WAITING_LINES:
            self._lines.append(line)

    def reply(self, number: int, reply: "Json", source: "Source | None" = None) -> None:
        """Answer a request. With a source, `reply["size"]` bytes of it follow in parts."""
        reply["re"] = number
        line = line_of(reply)
        if not line:
            pieces, crc = list(records.pieces(reply, [])), 0
            for piece in pieces:
                crc = crc32(piece, crc)
            reply = {"op": "long", "re": number, "size": sum(map(len, pieces)), "sum": "%08x" % crc}
            line, source = wire.encode(reply), lambda at, count: _slice(pieces, at, count)
        self.put(line)
        self._long, self._part = (number, reply["size"], source) if source else None, b""
        self.resume(number, 0)

    def resume(self, number: int, at: int) -> bool:
        """Go on with a long reply from an offset, if it is still the one being sent."""
        if not self._long or self._long[0] != number:
            return False
        self._part, self._at = b"", at
        self._prepare_part()
        return True

    def step(self) -> bool:
        """Write what can be written at once, and say whether there was anything."""
        serial = self._serial
        if self._part and self.acknowledged and not self._lines and serial.writable():
            serial.write(self._part)
            self._part, self.acknowledged = b"", False
            self._prepare_part()
            return True
        if not self._lines or not serial.writable():
            return False
        line, sent = self._lines[0], self._sent
        if self.acknowledged and sent < wire.BURST_BYTES:
            serial.write(line[sent : wire.BURST_BYTES])
            sent = wire.BURST_BYTES
        else:
            end = min(len(line), sent + _BYTES_A_STEP)
            while sent < end and serial.writable():
                serial.write(line[sent : sent + 1])
                sent += 1
        self.acknowledged = False
        self._sent = sent
        if sent >= len(line):
            self._lines.pop(0)
            self._sent = 0
        return True

    def _prepare_part(self) -> None:
        """A part is made while the one before is still on its way to the laptop."""
        at = self._at
        if self._long and not self._part and at < self._long[1]:
            _, size, source = self._long
            try:
                data = source(at, min(wire.DOWN_PART_BYTES, size - at))
            except OSError:  # the segment was dropped meanwhile
                data = b""
            if data:
                self._part, self._at = wire.down_part(at, data), at + len(data)
            else:
                self._long = None


def line_of(message: "Json") -> "bytes | None":
    """None if it is too long for a line. The heap may have no piece in which to find that out."""
    try:
        return wire.encode(message)
    except MemoryError:
        return None


def _slice(pieces: "list[bytes]", at: int, count: int) -> bytes:
    data = b""
    for piece in pieces:
        if at < len(piece) and len(data) < count:
            data += piece[at : at + count - len(data)]
        at = max(0, at - len(piece))
    return data
