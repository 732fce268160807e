"""Runs on MicroPython: makes an image file the root of the file system, as on a Pico.

With `boot`, it then runs the main.py that it finds there, presses ROLL once, and ends. With `run`,
it runs that main.py, if there is one, in real time until Ctrl-C arrives.
"""

import os
import select
import sys

import vfs
from flash import BLOCK_BYTES, BLOCKS, Flash

with open(sys.argv[1], "ab") as image:
    chip = Flash(sys.argv[1], image.seek(0, 2) // BLOCK_BYTES or BLOCKS)
if "boot" in sys.argv or "run" in sys.argv:
    import time  # noqa: F401

    import machine  # noqa: F401
    import neopixel  # noqa: F401
    import world

vfs.umount("/")
chip.mount("/")
os.chdir("/")
sys.path[:] = ["", ".frozen", "/lib"]


def stop_at_ctrl_c():
    """A Pico's USB driver does this. The bytes after it must be left for the prompt."""
    from rolltray_device import board

    waiting = select.poll()
    waiting.register(sys.stdin, select.POLLIN)

    def read(_):
        data = b""
        while len(data) < 256 and waiting.poll(0) and (byte := sys.stdin.buffer.read(1)):
            if byte == b"\x03":
                raise KeyboardInterrupt
            data += byte
        return data

    board.UsbSerial.read = read


def run_main():
    with open("main.py") as main:
        exec(main.read(), {"__name__": "__main__"})


if "boot" in sys.argv:
    world.schedule(1000, 2, 0)
    world.schedule(1050, 2, 1)
    world.on_pause = lambda: world.uptime_ms() > 3000 and sys.exit()
    run_main()
elif "run" in sys.argv and "main.py" in os.listdir():
    world.real_time = True
    stop_at_ctrl_c()
    try:
        run_main()
    except KeyboardInterrupt:
        print("KeyboardInterrupt")
