"""Play the emulated tray by hand, from separate shell commands. See docs/develop/emulator.md."""

import argparse
import json
import os
import select
import socket
import sys
from contextlib import closing
from pathlib import Path

from rolltray.tray.flash import image as firmware
from tests.emulator import images, leds
from tests.emulator.cable import Cable
from tests.emulator.pico import STACK_BYTES, Pico
from tests.standin.rig import PINS

PRESSES = [*PINS, *(button + "..." for button in PINS)]
_AFTER_UNPLUGGING_MS = 500


def parser():
    main = argparse.ArgumentParser(prog="python -m tests.emulator", description=__doc__)
    main.add_argument("folder", type=Path, help="where this tray keeps its flash")
    add = main.add_subparsers(dest="action", required=True).add_parser
    start = add("start", help="install the firmware, and power the tray up in the background")
    start.add_argument("--board", type=Path, help="other firmware, from `rolltray flash --to`")
    press = add("press", help="tap buttons in turn, or hold those written as OK...")
    press.add_argument("buttons", nargs="+", type=str.upper, choices=PRESSES)
    hold = add("hold", help="hold a button down")
    hold.add_argument("button", type=str.upper, choices=PINS)
    hold.add_argument("seconds", type=float, nargs="?", default=1)
    add("wait", help="watch the LEDs").add_argument("seconds", type=float, nargs="?", default=5)
    cycle = add("cycle", help="cut the power, and power up again")
    cycle.add_argument("--held", nargs="*", type=str.upper, choices=PINS, default=[])
    add("status", help="the LEDs, the serial port, memory and recorded faults")
    add("stop", help="cut the power, and keep the flash")
    return main


def act(pico, cable, asked):
    """Carry out one command, and give the lines of its answer."""
    start_ms = pico.now_ms
    if asked.action == "press":
        for button in asked.buttons:
            start_ms = pico.now_ms
            pico.press(button)
            yield f"{button}\n{leds.describe(pico.pictures, start_ms, pico.now_ms)}"
    elif asked.action in ("hold", "wait"):
        if asked.action == "hold":
            pico.hold(asked.button, asked.seconds * 1000).wait(500)
        else:
            pico.wait(asked.seconds * 1000)
        yield leds.describe(pico.pictures, start_ms, pico.now_ms)
    elif asked.action == "cycle":
        pico.power_cycle(asked.held).until_ready().wait(500)
        yield leds.describe(pico.pictures, 0, pico.now_ms)
    elif asked.action == "stop":
        pico.save()
        yield "The power is off."
    else:
        free = min((each.free for each in pico.collections), default="not yet known")
        yield f"{pico.picture}\nSerial port: {cable.port}\nOn for {pico.now_ms / 1000:.1f} s"
        yield f"Least free heap: {free}\nLeast spare stack: {STACK_BYTES - pico.stack_used}"
        yield f"Faults: {pico.faults() or 'none'}"


def serve(listener, image):
    """The chip's time passes only during a command, or while a program has its port open."""
    with Pico(image) as pico, closing(Cable(pico)) as cable:
        pico.until_ready().wait(500)
        while True:
            if cable.is_open:
                cable.carry()
                if not cable.is_open:  # so that the restart which `flash` asks for takes place
                    pico.wait(_AFTER_UNPLUGGING_MS).until_ready()
            if select.select([listener], [], [], 0 if cable.is_open else 0.02)[0]:
                with listener.accept()[0] as caller, caller.makefile("rw") as stream:
                    asked = parser().parse_args(json.loads(stream.readline()))
                    print(*act(pico, cable, asked), sep="\n", file=stream)
                if asked.action == "stop":
                    return


def start(folder, board):
    if not board:
        firmware.write(board := folder / "board")
    folder.mkdir(parents=True, exist_ok=True)
    image = images.install(folder / "flash.bin", board)
    (folder / "socket").unlink(missing_ok=True)
    with socket.create_server(str(folder / "socket"), family=socket.AF_UNIX) as listener:
        if os.fork() == 0:
            os.setsid()
            with open(folder / "log.txt", "w") as log:
                os.dup2(log.fileno(), 1)
                os.dup2(log.fileno(), 2)
            serve(listener, image)
            sys.exit()


def ask(folder):
    """Pass this command to the running tray, and say whether there is one."""
    with socket.socket(socket.AF_UNIX) as tray:
        if tray.connect_ex(str(folder / "socket")):
            return False
        with tray.makefile("rw") as stream:
            print(json.dumps(sys.argv[1:]), file=stream, flush=True)
            print(stream.read(), end="")
    return True


def main():
    asked = parser().parse_args()
    if ask(asked.folder):
        return
    if asked.action != "start":
        sys.exit(f"No tray is running in {asked.folder}. Start one, or see its log.txt.")
    if not os.environ.get("ROLLTRAY_UF2"):
        sys.exit("Set ROLLTRAY_UF2 to MicroPython's image for the Pico.")
    start(asked.folder, asked.board)
    ask(asked.folder)


main()
