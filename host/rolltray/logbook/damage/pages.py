"""Reads rows straight from a file's pages, where SQLite stops at the first damaged one.

One lost inner page cuts off hundreds of sound ones, and Python's SQLite has no `.recover`.
The layout is that of https://www.sqlite.org/fileformat2.html, sections 1.3 to 2.1.
"""

import struct
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO

Record = tuple[int, list[Any]]  # a rowid, and the columns as they are stored
_USUAL_PAGE_BYTES = 4096
_FILE_HEADER = 100
_INNER, _LEAF = 5, 13  # the pages of a table
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)  # by serial type
_SPOILT = (IndexError, ValueError, struct.error)


class Pages:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        header = file.read(_FILE_HEADER)
        size = int.from_bytes(header[16:18])
        is_known = header.startswith(b"SQLite format 3") and size.bit_count() == 1 and size >= 512
        self._size = size if is_known else _USUAL_PAGE_BYTES
        self._first_free = int.from_bytes(header[32:36]) if is_known else 0
        self._count = file.seek(0, 2) // self._size

    def leaves_under(self, root: int) -> set[int]:
        waiting, seen, leaves = [root], set(), set()
        while waiting:
            number = waiting.pop()
            page, start = self._page(number), _FILE_HEADER * (number == 1)
            if number in seen or not page:
                continue
            seen.add(number)
            if page[start] == _LEAF:
                leaves.add(number)
            elif page[start] == _INNER:
                places = [start + 8, *_cells(page, start, 12)]
                waiting += [int.from_bytes(page[at : at + 4]) for at in places]
        return leaves

    def rows_under(self, root: int) -> int | None:
        """How many rows a table has, or None unless each of its pages is there, and once."""
        waiting, seen, count = [root], set(), 0
        while waiting:
            number = waiting.pop()
            page = self._page(number)
            if number in seen or not page or page[0] not in (_INNER, _LEAF):
                return None
            seen.add(number)
            if page[0] == _LEAF:
                count += len(_cells(page, 0, 8))
            else:
                waiting += [int.from_bytes(page[at : at + 4]) for at in (8, *_cells(page, 0, 12))]
        return count

    def cut_off_leaves(self, roots: Iterable[int]) -> list[int]:
        """Those that no table leads to. Free pages are left out, since their rows are stale."""
        known = self._free().union(*map(self.leaves_under, [1, *roots]))
        numbers = (number for number in range(2, self._count + 1) if number not in known)
        return [number for number in numbers if self._page(number)[0] == _LEAF]

    def records(self, leaf: int) -> Iterator[Record]:
        """Those that can be read. Text that is not UTF-8 has surrogates in it."""
        page = self._page(leaf)
        for at in _cells(page, 0, 8):
            with suppress(*_SPOILT):
                length, at = _varint(page, at)
                rowid, at = _varint(page, at)
                yield rowid, _columns(self._payload(page, at, length))

    def _page(self, number: int) -> bytes:
        if not 0 < number <= self._count:
            return b""
        self._file.seek((number - 1) * self._size)
        return self._file.read(self._size)

    def _free(self) -> set[int]:
        free: set[int] = set()
        trunk = self._first_free
        while trunk not in free and (page := self._page(trunk)):
            following, count = struct.unpack_from(">II", page)
            free |= {trunk, *struct.unpack_from(f">{min(count, self._size // 4 - 2)}I", page, 8)}
            trunk = following
        return free

    def _payload(self, page: bytes, at: int, length: int) -> bytes:
        most, least = self._size - 35, (self._size - 12) * 32 // 255 - 23
        local = length if length <= most else least + (length - least) % (self._size - 4)
        local = local if local <= most else least
        if length > self._count * self._size:
            raise ValueError("longer than the file")
        payload, following = bytearray(page[at : at + local]), page[at + local : at + local + 4]
        while len(payload) < length:
            if not (overflow := self._page(int.from_bytes(following))):
                raise ValueError("cut short")
            following = overflow[:4]
            payload += overflow[4:]
        return bytes(payload[:length])


def text(stored: bytes) -> str:
    return stored.decode(errors="surrogateescape")


def _cells(page: bytes, start: int, header: int) -> tuple[int, ...]:
    count = min(int.from_bytes(page[start + 3 : start + 5]), (len(page) - start - header) // 2)
    return struct.unpack_from(f">{count}H", page, start + header)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Its value, and where it ends. No length or rowid of ours needs the ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("too long")


def _columns(payload: bytes) -> list[Any]:
    header_end, at = _varint(payload, 0)
    start, columns = header_end, list[Any]()
    while at < header_end:
        kind, at = _varint(payload, at)
        size = 0
        if kind >= 12:
            size = (kind - 12) // 2
            stored = payload[start : start + size]
            columns.append(text(stored) if kind % 2 else stored)
        elif kind >= 8:
            columns.append((0, 1)[kind - 8])
        elif kind == 7:
            size = 8
            columns += struct.unpack_from(">d", payload, start)
        else:
            size = _INTEGER_BYTES[kind]
            stored = payload[start : start + size]
            columns.append(int.from_bytes(stored, signed=True) if kind else None)
        start += size
    if start != len(payload):
        raise ValueError("not a record")
    return columns
