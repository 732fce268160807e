"""The pages in a write-ahead log whose own file is empty or gone.

SQLite would discard such a log, though it holds the newest copy of every page that was written
lately. The layout is that of https://www.sqlite.org/fileformat2.html, section 4.1.
"""

import struct
from pathlib import Path

_HEADER = struct.Struct(">4s4xI4x8s8x")  # magic, the size of a page, salt
_FRAME = struct.Struct(">II8s8x")  # its page's number, the file's pages if it ends a commit, salt
_MAGIC = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")
_MOST_BYTES = 2**32  # far past any logbook: a spoilt page number must not fill the disk


def lay_out(log: Path, target: Path) -> None:
    """Write each committed page at its place. The rest is zeros, as in any damaged file."""
    with log.open("rb") as source, target.open("wb") as file:
        magic, size, salt = _HEADER.unpack(source.read(_HEADER.size).ljust(_HEADER.size))
        if magic not in _MAGIC or size.bit_count() != 1 or size > 2**16:
            return
        waiting = {}
        while len(frame := source.read(_FRAME.size + size)) == _FRAME.size + size:
            number, pages, its_salt = _FRAME.unpack_from(frame)
            if its_salt != salt or not 0 < number * size < _MOST_BYTES:
                return  # from here on, it is left over from before a checkpoint
            waiting[number] = frame[_FRAME.size :]
            while pages and waiting:
                number, page = waiting.popitem()
                file.seek((number - 1) * size)
                file.write(page)
