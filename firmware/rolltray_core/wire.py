"""The serial protocol's lines, for both ends. docs/reference/protocol.md describes the messages.

A line is one JSON object in printable ASCII, of at most 512 bytes with its newline. Its last member
is `crc`: the CRC-32 of all that comes before that member's comma. Anything else is noise.
"""

import json
from binascii import a2b_base64, b2a_base64, crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.types import Json

PROTOCOL = 1
LINE_BYTES = 512
MESSAGE_BYTES = 32768  # of a request that travels in parts
BURST_BYTES = 256  # what a Pico's empty USB buffer takes without making the writer wait
DOWN_PART_BYTES = 153  # from the tray: as base64 in its line, it fits one burst
UP_PART_BYTES = 306
_SEAL = b',"crc":"%08x"}'
_SEALED = _SEAL + b"\n"
_SEAL_BYTES = 18


def dumps(value: "Any") -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def loads(text: bytes) -> "Any":
    value = json.loads(text)
    return mended(value) if b"\\u" in text else value


def mended(value: "Any") -> "Any":
    """The value with its surrogate pairs joined, which MicroPython's parser leaves undone."""
    if isinstance(value, list):
        for index, each in enumerate(value):
            value[index] = mended(each)
    elif isinstance(value, dict):
        for key in value:
            value[key] = mended(value[key])
    elif isinstance(value, str):
        return _joined(value)
    return value


def encode(message: "Json") -> "bytes | None":
    """The message's line, or None if it is too long for one."""
    text = dumps(message)
    if len(text) + _SEAL_BYTES <= LINE_BYTES and max(text) > 0x7E:
        text = _escaped(text)
    return _sealed(text[:-1]) if len(text) + _SEAL_BYTES <= LINE_BYTES else None


def decode(line: bytes) -> "Json | None":
    """The message in a line that has lost its newline, or None if the line is noise."""
    if line[-_SEAL_BYTES:] != _SEAL % crc32(line[:-_SEAL_BYTES]):
        return None
    try:
        message = loads(line)
    except (ValueError, RuntimeError):  # the second is nesting that is too deep
        return None
    return message if isinstance(message, dict) and message.pop("crc", None) else None


def down_part(at: int, data: bytes) -> bytes:
    """The line for a stretch of a long reply. It is built by hand, as catch-up is made of these."""
    return _sealed(b'{"at":%d,"data":"%s"' % (at, b2a_base64(data, newline=False)))


def up_part(number: int, whole: bytes, at: int) -> "Json":
    """The message for a stretch of a long request."""
    data = b2a_base64(whole[at : at + UP_PART_BYTES], newline=False).decode()
    return {"op": "part", "n": number, "at": at, "size": len(whole), "data": data}


def checksum(whole: bytes) -> str:
    return "%08x" % crc32(whole)


def part_data(message: "Json") -> bytes:
    return bytes(a2b_base64(message["data"]))


class Lines:
    """Cuts a stream into lines. It holds one line at most, however long the noise is."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> "list[bytes]":
        """The lines that these bytes finish, without their endings, less any that are too long."""
        if data == b"\n" and not self._rest:  # nearly all that a tray hears in a catch-up
            return [b""]
        lines = (self._rest + data).split(b"\n")
        self._rest = lines.pop()[: LINE_BYTES + 1]
        lines = [line[:-1] if line.endswith(b"\r") else line for line in lines]
        return [line for line in lines if len(line) < LINE_BYTES]


def _sealed(opening: bytes) -> bytes:
    seal: bytes = _SEALED % crc32(opening)
    return opening + seal


# These two work on bytes, since MicroPython keeps for ever each character that it takes from a str.


def _escaped(text: bytes) -> bytes:
    escaped, point, more = bytearray(), 0, 0
    for byte in text:
        if byte < 0x7F:
            escaped.append(byte)
            continue
        if more:
            point, more = point << 6 | byte & 0x3F, more - 1
        else:
            more = (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0)
            point = byte & 0x7F >> more
        if not more and point < 0x10000:
            escaped.extend(b"\\u%04x" % point)
        elif not more:
            escaped.extend(b"\\u%04x\\u%04x" % (0xD7C0 + (point >> 10), 0xDC00 + (point & 0x3FF)))
    return bytes(escaped)


def _joined(text: str) -> str:
    try:
        data = text.encode()
    except UnicodeError:  # CPython has joined all that it could
        return text
    at, size = data.find(b"\xed"), len(data)
    while 0 <= at <= len(data) - 6:
        _, a, b, mark, c, d = data[at : at + 6]
        if a >> 4 == 0xA and mark == 0xED and c >> 4 == 0xB:
            point = 0x10000 + ((a & 15) << 16 | (b & 63) << 10 | (c & 15) << 6 | d & 63)
            tail = [0x80 | point >> shift & 63 for shift in (12, 6, 0)]
            data = data[:at] + bytes([0xF0 | point >> 18] + tail) + data[at + 6 :]
        at = data.find(b"\xed", at + 1)
    return data.decode() if len(data) < size else text
