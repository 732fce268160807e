"""Lets MicroPython import the firmware's modules from the one file that `rolltray flash` makes.

littlefs gives each file whole blocks of 4 KB, so as separate files the modules take more than twice
their size. `rolltray.tray.flash.pack` describes the file. `flash` installs this module beside it in
`rolltray_core`, which is imported first. A tray that was installed as source does without both.
"""

from binascii import crc32

import vfs
from micropython import const

FOLDER = __file__[: __file__.rfind("/")]
_SLOTS, _SLOT_BYTES = const(128), const(32)


class Pack:
    """As much of a file system as `import` uses."""

    def mount(self, *_: bool) -> None:
        pass

    def ilistdir(self, _: str) -> object:
        return iter(())

    def stat(self, path: str) -> "tuple[int, ...]":
        """It leaves the search to `open`: `import` takes even a MemoryError here for no file."""
        if not path.endswith(".mpy"):
            raise OSError(2)
        return (0, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def open(self, path: str, mode: str) -> object:
        """The pack itself, at the module's start. MicroPython stops reading where a module ends."""
        if not path.endswith(".mpy"):
            return open(FOLDER + path[path.rfind("/") :], mode)
        name = path.encode()
        file = open(FOLDER + "/modules.mpys", "rb")  # noqa: SIM115
        file.seek(crc32(name) % _SLOTS * _SLOT_BYTES)
        while slot := file.read(_SLOT_BYTES).split():
            if slot[0] == name:
                file.seek(int(slot[1]))
                return file
        file.close()
        raise ImportError(path)


vfs.mount(Pack(), "/~")
