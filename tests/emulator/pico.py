"""The tray on an emulated RP2040 with stock MicroPython, driven by the chip's own clock.

    with Pico(images.install(folder / "flash.bin", board)) as tray:
        tray.until_ready().press("RIGHT ROLL")
        print(tray.picture)

Nothing happens between calls, and the same calls give the same run. Leaving the block pulls the
plug, and leaves the flash in the image.
"""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

from rolltray.tray.virtual.matrix import Chain
from tests.emulator import images
from tests.standin.rig import HOLD_MS, PINS, TAP_MS, bouncing
from tests.support.real_material import find_uf2

STACK_BYTES = 7936  # MicroPython raises an exception beyond this
SPARE_STACK_BYTES = 1024  # to be left for a button's interrupt
BEYOND_STACK_BYTES = 256  # which the stack really has, for C code that MicroPython does not check
ERASE_MS, SLOWEST_ERASE_MS = 45, 400
_LAST_ROW, _SHUTDOWN = 8, 12


class Collection(NamedTuple):
    """The heap as a garbage collection left it."""

    at_ms: float
    free: int
    largest_piece: int


def line_in(picture):
    """The row of the line that acknowledges a waiting press, or None."""
    full = [y for y, row in enumerate(picture.split("\n")) if "." not in row]
    return full[0] if len(full) == 1 else None


class Pico:
    def __init__(self, image, *, seed=0, erase_ms=ERASE_MS, held=(), plain=False):
        """With `plain`, rp2040js runs every instruction itself."""
        self.image = Path(image)
        self._options = {"seed": seed, "eraseMs": erase_ms, "plain": plain}
        self._process = subprocess.Popen(
            ["node", Path(__file__).parent / "chip/main.mjs", find_uf2()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._power_up(held)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._process:
            if self._process.poll() is None:
                self.save()

    def save(self):
        """Write the flash to the image."""
        self.order(save=str(self.image))

    def power_cycle(self, held=()):
        self.save()
        return self._power_up(held)

    def _power_up(self, held):
        self.chain = Chain()
        self.pictures = []  # each with the time at which it was whole
        self.presses = []  # when each began
        # A press, and the first picture after the firmware noticed it and before it slept.
        # Presses that waited together take a picture each.
        self.answers = []
        self.lines = []  # when the line that acknowledges a waiting press appeared or moved
        self.collections = []
        self.erases = []  # when each began and ended
        self.flash_operations = []  # when each ended
        self.stack_used = 0  # at most, outside interrupts; set it to 0 to measure from there
        self.serial = bytearray()  # what the tray has sent; take from it what you read
        self._changed = False
        self._unnoticed, self._noticed = [], []  # presses that may yet be answered
        self._line, self._unlined = None, None  # the line's row, and the last picture without one
        self._options["seed"] += 1
        options = {**self._options, "held": [PINS[button] for button in held]}
        self.order(start=str(self.image), options=options)
        return self

    def order(self, **order):
        """See chip/main.mjs."""
        print(json.dumps(order), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        assert line, "the emulator stopped; `npm --prefix tools/js ci` installs what it needs"
        answer = json.loads(line)
        self.now_ms, self.is_on = answer["ms"], answer["isOn"]
        self.stack_used = max(self.stack_used, answer["stack"])
        self.interrupt_stack = answer["interruptBytes"]  # the most that one has added to that
        for at_ms, kind, *values in answer["log"]:
            if kind == "words":
                self._latch(at_ms, bytes.fromhex(values[0]))
            elif kind == "serial":
                self.serial += bytes.fromhex(values[0])
            elif kind == "heap":
                self.collections.append(Collection(at_ms, *values))
            elif kind == "edge":
                if not values[0]:  # a release may come before a slow answer, which still counts
                    self.presses.append(at_ms)
                    self._unnoticed.append(at_ms)
            elif kind == "noticed":
                self._unnoticed, self._noticed = [], self._noticed + self._unnoticed
            elif kind == "reset":
                self.power_cycle()
                break
            elif kind == "asleep":
                self._noticed = []
            else:
                self.flash_operations.append(at_ms + values[0])
                if kind == "erase":
                    self.erases.append((at_ms, at_ms + values[0]))
        return answer

    def _latch(self, at_ms, words):
        before = [bytes(chip) for chip in self.chain.chips]
        self.chain.latch(words)
        self._changed = self._changed or before != self.chain.chips
        if self._changed and words[0] in (_LAST_ROW, _SHUTDOWN):
            self._changed, picture = False, self.picture
            if picture != self.pictures[-1][1] if self.pictures else "#" in picture:
                self.pictures.append((at_ms, picture))
                self._match_with_a_press(at_ms, picture)

    def _match_with_a_press(self, at_ms, picture):
        before, self._line = self._line, line_in(picture)
        if self._line is None:
            if self._noticed and picture != self._unlined:
                self.answers.append((self._noticed.pop(0), at_ms))
            self._unlined = picture
        elif self._line != before:
            self.lines.append(at_ms)

    @property
    def picture(self):
        """Eight lines, with `#` for a lit LED."""
        return "\n".join(self.chain.rows())

    def wait(self, duration_ms):
        self.order(run=duration_ms)
        return self

    def until_ready(self):
        """Run to the first picture."""
        while self.is_on and not self.pictures:
            assert self.now_ms < 20_000, f"the LEDs stay dark:\n{self.serial.decode()}"
            self.wait(20)
        return self

    def press(self, script, rest_ms=500):
        """Tap buttons in turn, or hold those written as `BACK...`, and rest after each."""
        for word in script.split():
            button = word.rstrip(".")
            self.hold(button, TAP_MS if button == word else HOLD_MS).wait(rest_ms)
        return self

    def hold(self, button, down_ms):
        self.order(edges=bouncing(button, 0, down_ms), run=down_ms + 5)
        return self

    def send(self, data):
        self.order(send=data.hex())
        return self

    def cut_power(self, after_operations, share=0.5):
        """After so many more erases and programs, the power goes this far into the next one."""
        self.order(cut={"after": after_operations, "share": share})
        return self

    def faults(self):
        self.save()
        return images.faults(self.image)
