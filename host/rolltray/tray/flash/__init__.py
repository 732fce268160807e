"""Installs the firmware on a Pico, through mpremote.

main.py goes first and comes back last, by a rename. A tray that was interrupted therefore starts
nothing, rather than a mix of two versions, and the journal is never touched.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.tray import ports
from rolltray.tray.flash import image as flash_image

OLDEST_MICROPYTHON = (1, 28)  # before it, os.urandom on a Pico is not fit for dice
INSTALL_MICROPYTHON = (
    "Hold the Pico's BOOTSEL button while you plug it in, copy the UF2 file for your board from"
    " https://micropython.org/download/ to the drive that appears, then run rolltray flash again."
)
_TIMEOUT_S = 180

_INSPECT = """
import json, sys
print(json.dumps([sys.implementation.version[:3], getattr(sys.implementation, "_mpy", 0) & 255]))
"""
# Paths are relative: a board starts in the root of its flash. `lib` is where mip puts a package.
_CLEAR = f"""
import os
def wipe(path):
    try:
        folder = os.stat(path)[0] & 0x4000
    except OSError:
        return
    for name in os.listdir(path) if folder else ():
        wipe(path + "/" + name)
    (os.rmdir if folder else os.remove)(path)
if "main.py" in os.listdir():
    with open("main.py", "rb") as main:
        ours = b"rolltray_device" in main.read(4096)
    if ours:
        os.remove("main.py")
    else:
        os.rename("main.py", "{flash_image.OLD_MAIN}")
        print("kept")
for package in {flash_image.PACKAGES}:
    wipe(package)
    wipe("lib/" + package)
"""
_SWITCH_ON = 'import os; os.rename("main.new", "main.py")'


def only_pico() -> str:
    picos = [port.device for port in ports.candidates()]
    if not picos:
        raise RolltrayError(
            f"No Pico with MicroPython is plugged in. If yours is new: {INSTALL_MICROPYTHON}"
        )
    if len(picos) > 1:
        raise RolltrayError(f"Several Picos are plugged in: give --port {' or '.join(picos)}.")
    return picos[0]


def install(port: str, say: Callable[[str], None]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        written = flash_image.write(folder)
        version = _check_micropython(port, bytecode=written[0].read_bytes()[1])
        say(f"Found MicroPython {version} on {port}. Copying {len(written)} files...")
        if "kept" in _mpremote(port, "exec", _CLEAR):
            say(f"The Pico's own main.py is kept as {flash_image.OLD_MAIN}.")
        packages = [str(folder / package) for package in flash_image.PACKAGES]
        _mpremote(
            port,
            *("cp", "-r", *packages, ":", "+"),
            *("cp", str(folder / "main.py"), ":main.new", "+"),
            *("exec", _SWITCH_ON, "+", "reset"),
        )


def _check_micropython(port: str, bytecode: int) -> str:
    numbers, their_bytecode = json.loads(_mpremote(port, "exec", _INSPECT).splitlines()[-1])
    version = ".".join(map(str, numbers))
    if tuple(numbers) < OLDEST_MICROPYTHON:
        oldest = ".".join(map(str, OLDEST_MICROPYTHON))
        raise RolltrayError(
            f"The Pico has MicroPython {version}, and Rolltray needs {oldest} or later."
            f" {INSTALL_MICROPYTHON}"
        )
    if their_bytecode != bytecode:
        raise RolltrayError(
            f"MicroPython {version} runs bytecode version {their_bytecode}, and mpy-cross makes"
            f" {bytecode}. Install the mpy-cross that has the same version as MicroPython."
        )
    return version


def _mpremote(port: str, *commands: str) -> str:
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
