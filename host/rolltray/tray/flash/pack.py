"""Joins compiled modules into one file, which `rolltray_device.packed` reads on the board.

The file starts with a hash table. Each slot is a line with a module's path and its place in the
file, or is blank. A search starts at the slot that the path's CRC gives, and goes on to the first
blank one. The modules follow the table, end to end.
"""

from collections.abc import Mapping
from zlib import crc32

NAME = "modules.mpys"
_SLOTS, _SLOT_BYTES = 128, 32


def joined(modules: Mapping[str, bytes]) -> bytes:
    slots: dict[int, str] = {}
    for path in modules:
        slot = crc32(path.encode()) % _SLOTS
        while slot in slots:
            slot += 1
        slots[slot] = path
    count = max(_SLOTS - 1, *slots) + 2  # so that every search meets a blank slot
    lines, at = {}, count * _SLOT_BYTES
    for path, code in modules.items():
        lines[path] = f"{path} {at}"
        if len(lines[path].encode()) >= _SLOT_BYTES:
            raise ValueError(f"The module {path} needs a shorter name, to fit in the pack's table.")
        at += len(code)
    table = (lines[slots[slot]] if slot in slots else "" for slot in range(count))
    text = b"".join(line.encode().ljust(_SLOT_BYTES - 1) + b"\n" for line in table)
    return text + b"".join(modules.values())
