"""Powers up the stand-in Pico: mounts its flash and runs the firmware's own main.py."""

import os
import random

import world
from flash import Flash

erase_ms = 0  # how long each erase stops the chip
main = {"__name__": "__main__"}  # main.py's globals


def mount(image):
    def stall(operation):
        if operation[0] == "erase" and erase_ms:
            world.stall(erase_ms)

    flash = Flash(image, hook=stall)
    flash.mount("/flash")
    return flash


def journal():
    """None while the firmware is recovering from a fault."""
    return main["runner"].journal


def seed(number):
    random.seed(number)
    world.seeded = True


def run():
    """Never returns: a test gets its turns through `world.on_pause`."""
    import rolltray_device

    # In the source tree main.py is in the package; on a board, it is beside it.
    package = rolltray_device.__file__.rsplit("/", 1)[0]
    folder = package if "main.py" in os.listdir(package) else package.rsplit("/", 1)[0]
    with open(folder + "/main.py") as file:
        source = file.read()
    os.chdir("/flash")
    exec(source, main)
