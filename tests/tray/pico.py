"""A Pico for mpremote: real MicroPython at its prompt, with real littlefs in an image file."""

import json
import os
import signal
import subprocess
import sys
import tty
from contextlib import contextmanager
from pathlib import Path

from tests.standin.rig import PATH, STANDIN
from tests.support.interpreter import environment, find_micropython, run_micropython

SCRIPT = Path(__file__).with_name("pico_repl.py")
LIST = """
import json, os
def walk(at):
    for name, kind, *_ in os.ilistdir(at):
        yield from walk(at + name + "/") if kind == 0x4000 else [(at + name)[1:]]
print(json.dumps(list(walk("/"))))
"""


@contextmanager
def plugged_in(image, runs=False):
    """A Pico at its REPL, or one that `runs` its main.py first. Gives the port's name."""
    usb, laptop = os.openpty()
    tty.setraw(laptop)
    # Ctrl-D ends the unix port, so starting it again is its soft reset.
    command = ["sh", "-c", 'while "$@"; do :; done', "sh", find_micropython(), "-X", "heapsize=4M"]
    command += ["-i", SCRIPT, image, *["run"] * runs]
    env = environment(*PATH) if runs else environment(STANDIN)
    with subprocess.Popen(command, env=env, stdin=usb, stdout=usb, process_group=0) as pico:
        port = os.ttyname(laptop)
        os.close(usb)  # so that the port goes when the power does, as a real one would
        try:
            yield port
        finally:
            os.killpg(pico.pid, signal.SIGKILL)
            os.close(laptop)


def mpremote(port, *commands):
    command = [sys.executable, "-m", "mpremote", "connect", port, "resume", *map(str, commands)]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def code_on(port):
    names = json.loads(mpremote(port, "exec", LIST))
    return sorted(name for name in names if ".py" in name or ".mpy" in name or "meanings" in name)


def boot_and_roll(image, heap="364k"):
    """Powers the Pico up and presses ROLL. Gives the table and number of the event sent."""
    lines = run_micropython("-X", f"heapsize={heap}", SCRIPT, image, "boot", path=PATH).splitlines()
    (event,) = [json.loads(line)["event"] for line in lines if '"faces"' in line]
    return event["table"], event["seq"]
