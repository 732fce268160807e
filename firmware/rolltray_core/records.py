"""The journal's lines, which the tray writes to flash and sends to the laptop as they are.

A record is `NUMBER JSON CRC` and a newline. Two things in its JSON serve a small chip:

- Common words are single bytes, which JSON never holds bare. Each file's first record lists them.
- A large value has tabs around its small parts. A tab is only white space to JSON, but it lets the
  chip parse part by part: after an evening's play its heap has no 15 KB in one piece.
"""

from binascii import crc32

from rolltray_core import limits, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    Words = list[tuple[bytes, bytes]]  # each word, and the byte that stands for it

FORMAT = 1
_FIRST_CODE = 14  # past the tab, the newline and the carriage return; 31 is the last
_SMALL_VALUES = 120  # in a value that is written in one piece, such as a roll by eight rollers
_PART_VALUES = 40  # in each part of a larger one: 700 bytes with the longest names
_CHARACTERS_A_VALUE = 8  # of a text that is longer than any name, such as saved rolls
_CHUNK_BYTES = 256
_PART_BYTES = 8192  # no part comes near this, so a longer one is damage
_END = b" %08x\n"
_END_BYTES = 10


def coded(words: "list[str]") -> "Words":
    return [(word.encode(), bytes([_FIRST_CODE + index])) for index, word in enumerate(words)]


def header(words: "Words") -> bytes:
    """A file's first record."""
    return b"".join(write(0, {"format": FORMAT, "words": [w.decode() for w, _ in words]}, []))


def read_header(chunks: "Iterable[bytes]") -> "Words":
    number, value = read(chunks, [])
    if number or value["format"] != FORMAT:
        raise ValueError("not a journal of this format")
    return coded(value["words"])


def is_small(value: "Any") -> bool:
    return _is_within(value, _SMALL_VALUES)


def write(number: int, value: "Any", words: "Words", in_parts: bool = False) -> "Iterator[bytes]":
    """A record, in chunks. That of a small value is one chunk, unless it must be `in_parts`."""
    chunk, crc = b"%d " % number, 0
    is_whole = not in_parts and is_small(value)
    for piece in [_packed(value, words)] if is_whole else pieces(value, words):
        if len(chunk) > _CHUNK_BYTES:
            crc = crc32(chunk, crc)
            yield chunk
            chunk = b""
        chunk += piece
    yield chunk + _END % crc32(chunk, crc)


def read(
    chunks: "Iterable[bytes]", words: "Words", lighten: "Callable[[Any], Any] | None" = None
) -> "tuple[int, Any]":
    """The number and value of the one record in these chunks. Raises ValueError if damaged.

    Each part of a large value goes through `lighten` before the next is parsed.
    """
    frame, rest, crc, inside = b"", b"", 0, False
    parts: list[Any] = []
    for chunk in chunks:
        fields = (rest + chunk).split(b"\t")
        rest = fields.pop()
        if len(rest) > _PART_BYTES:
            raise ValueError("endless record")
        for field in fields:
            crc = crc32(b"\t", crc32(field, crc))
            if inside:
                frame += b"%d" % len(parts)
                part = _unpacked(field, words)
                parts.append(lighten(part) if lighten else part)
            else:
                frame += field
            inside = not inside
    last = rest[:-_END_BYTES]
    if rest[-_END_BYTES:] != _END % crc32(last, crc):
        raise ValueError("damaged record")
    number, text = (frame + last).split(b" ", 1)
    value = _unpacked(text, words)
    return int(number), _filled(value, parts) if parts else value


def _packed(value: "Any", words: "Words") -> bytes:
    text = wire.dumps(value)
    for word, code in words:
        text = text.replace(word, code)
    return text


def _unpacked(text: bytes, words: "Words") -> "Any":
    for word, code in words:
        text = text.replace(code, word)
    return wire.loads(text)


def _is_within(value: "Any", allowed: int) -> bool:
    """Whether it holds no more than this many values. Like `pieces`, it does not recurse."""
    uncounted = [value] if isinstance(value, (list, dict)) else []
    while uncounted:
        value = uncounted.pop()
        allowed -= len(value)
        if allowed < 0:
            break
        for each in value.values() if isinstance(value, dict) else value:
            if isinstance(each, (list, dict)):
                uncounted.append(each)
            elif isinstance(each, str) and len(each) > limits.NAME_BYTES:
                allowed -= len(each) // _CHARACTERS_A_VALUE
    return allowed >= 0


def pieces(value: "Any", words: "Words") -> "Iterator[bytes]":
    """A value's JSON, with tabs around its small parts.

    It does not recurse, since a roll may have to save a snapshot from deep in the chip's stack.
    """
    opened: list[tuple[Any, Iterator[Any]]] = []  # each large value, and its members still to come
    while True:
        if _is_within(value, _PART_VALUES):
            yield b"\t" + _packed(value, words) + b"\t"
            before = b","
        else:
            opened.append((value, iter(value)))
            before = b"{" if isinstance(value, dict) else b"["
        while opened and (value := next(opened[-1][1], opened)) is opened:  # it has no more
            yield b"}" if isinstance(opened.pop()[0], dict) else b"]"
        if not opened:
            return
        if isinstance(opened[-1][0], dict):
            before, value = before + _packed(value, []) + b":", opened[-1][0][value]
        yield before


def _filled(frame: "Any", parts: "list[Any]") -> "Any":
    """Every number in a frame is the place of a part."""
    if isinstance(frame, list):
        return [_filled(each, parts) for each in frame]
    if isinstance(frame, dict):
        return {key: _filled(each, parts) for key, each in frame.items()}
    return parts[frame]
