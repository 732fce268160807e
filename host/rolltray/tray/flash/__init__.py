"""Installs the firmware on a Pico, through mpremote.

main.py goes first and comes back last, by a rename. A tray that was interrupted therefore starts
nothing, rather than a mix of two versions. The journal loses only what `room` has made safe.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.tray import ports
from rolltray.tray.flash import board, room
from rolltray.tray.flash import image as flash_image
from rolltray.tray.flash.board import INSTALL_MICROPYTHON as INSTALL_MICROPYTHON

OLDEST_MICROPYTHON = (1, 28)  # before it, os.urandom on a Pico is not fit for dice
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
        contents = board.inspect(port)
        version = _check_micropython(contents, bytecode=written[0].read_bytes()[1])
        say(f"Found MicroPython {version} on {port}.")
        if board.clear(port, also=room.files_to_remove(port, contents, folder, say)):
            say(f"The Pico's own main.py is kept as {flash_image.OLD_MAIN}.")
        say(f"Copying {len(written)} files...")
        packages = [str(folder / package) for package in flash_image.PACKAGES]
        board.mpremote(
            port,
            *("cp", "-r", *packages, ":", "+"),
            *("cp", str(folder / "main.py"), ":main.new", "+"),
            *("exec", _SWITCH_ON, "+", "reset"),
        )


def _check_micropython(contents: board.Contents, bytecode: int) -> str:
    version = ".".join(map(str, contents.version))
    if contents.version < OLDEST_MICROPYTHON:
        oldest = ".".join(map(str, OLDEST_MICROPYTHON))
        raise RolltrayError(
            f"The Pico has MicroPython {version}, and Rolltray needs {oldest} or later."
            f" {INSTALL_MICROPYTHON}"
        )
    if contents.bytecode != bytecode:
        raise RolltrayError(
            f"MicroPython {version} runs bytecode version {contents.bytecode}, and mpy-cross"
            f" makes {bytecode}. Install the mpy-cross that has the same version as MicroPython."
        )
    return version
