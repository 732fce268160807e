"""A Pico's files and its prompt, reached through mpremote.

Paths are relative, since a board starts in the root of its flash.
"""

import json
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass

from rolltray.errors import RolltrayError
from rolltray.tray.flash import image

INSTALL_MICROPYTHON = (
    "Hold the Pico's BOOTSEL button while you plug it in, copy the UF2 file for your board from"
    " https://micropython.org/download/ to the drive that appears, then run: rolltray flash"
)
# `lib` is where mip puts a package when it is given no target.
FIRMWARE_FOLDERS = (*image.PACKAGES, *(f"lib/{package}" for package in image.PACKAGES))
JOURNAL = "journal"
_TIMEOUT_S = 600

_WALK = """
import json, os, sys
def walk(path):
    try:
        found = os.stat(path)
    except OSError:
        return
    folder = found[0] & 0x4000
    for name in os.listdir(path) if folder else ():
        yield from walk(path + "/" + name)
    yield path, None if folder else found[6]
"""
# A stopped tray has a segment open, in `_prepared`. littlefs counts an open file's blocks twice,
# and a count of free blocks that falls below zero wraps round.
# Each file gets a line, since such a tray may have no room for the whole list in one piece.
_INSPECT = f"""{_WALK}
for module in list(sys.modules.values()):
    prepared = module.__dict__.get("_prepared", {{}})
    while prepared:
        prepared.popitem()[1][1].close()
system, (block, _, total, free) = sys.implementation, os.statvfs("/")[:4]
free = free if 0 <= free <= total else 0
print(json.dumps([system.version[:3], getattr(system, "_mpy", 0) & 255, block, free]))
for top in {(*FIRMWARE_FOLDERS, JOURNAL)}:
    for entry in walk(top):
        print(json.dumps(entry))
"""
# An empty main.py is what a copy that was cut short leaves.
_CLEAR = f"""{_WALK}
def is_ours(path):
    with open(path, "rb") as main:
        start = main.read(4096)
    return not start or b"rolltray_device" in start
for path, _ in walk("main.py"):
    if is_ours(path):
        os.remove(path)
    else:
        os.rename(path, "{image.OLD_MAIN}")
        print("kept")
for path, _ in walk("lib/main.py"):
    if is_ours(path):
        os.remove(path)
for top in {FIRMWARE_FOLDERS}:
    for path, size in walk(top):
        (os.rmdir if size is None else os.remove)(path)
"""


@dataclass(frozen=True)
class Contents:
    version: tuple[int, ...]  # MicroPython's
    bytecode: int
    block_bytes: int
    free_blocks: int
    sizes: dict[str, int | None]  # of the firmware's and the journal's files; None for a folder


def inspect(port: str) -> Contents:
    """This stops whatever the board is running."""
    lines = [line for line in mpremote(port, "exec", _INSPECT).splitlines() if line.startswith("[")]
    (version, bytecode, block_bytes, free_blocks), *entries = map(json.loads, lines)
    return Contents(tuple(version), bytecode, block_bytes, free_blocks, dict(entries))


def clear(port: str, also: Iterable[str]) -> bool:
    """Remove any firmware, main.py first, and then these files. Says if a main.py was set aside."""
    return "kept" in mpremote(port, "exec", f"{_CLEAR}for path in {[*also]}: os.remove(path)")


def mpremote(port: str, *commands: str) -> str:
    """`resume` skips the soft reset, which the stand-in that the tests use would not survive."""
    again = "The tray's table is safe: run rolltray flash again."
    try:
        done = subprocess.run(
            [sys.executable, "-m", "mpremote", "connect", port, "resume", *commands],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_TIMEOUT_S,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise RolltrayError(f"The Pico on {port} stopped answering. {again}") from error
    if not done.returncode:
        return done.stdout
    said = (done.stdout + done.stderr).strip()
    if "failed to access" in said:
        raise RolltrayError(
            f"Cannot open {port}: it is missing, forbidden, or in use (by another rolltray?)."
            f" rolltray doctor --port {port} tells which."
        )
    if "could not enter raw repl" in said:
        raise RolltrayError(f"No MicroPython answers on {port}. {INSTALL_MICROPYTHON}")
    if "No space left" in said or "ENOSPC" in said:
        raise RolltrayError(
            f"The Pico's flash is full: delete files that are not Rolltray's. {again}"
        )
    raise RolltrayError(f"Flashing stopped ({said.splitlines()[-1]}). {again}")
