"""A board made of software, on which the tray's own firmware runs under CPython."""

import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rolltray.tray.virtual.matrix import Chain
from rolltray_device.hardware import pins

if TYPE_CHECKING:
    from rolltray_device.parts import Serial

BUTTONS = tuple(name for name, _ in pins.BUTTONS)
Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Face:
    """All that a player can see and hear."""

    rows: tuple[str, ...] = Chain().rows()  # from the top: `#` is lit and `.` is dark
    intensity: int = 0  # 0 to 15
    light: tuple[Colour, ...] = ((0, 0, 0),) * pins.LIGHT_PIXELS
    hertz: int = 0


class VirtualBoard:
    """Has the firmware's `Parts`. Other threads may read `face` and call `set_button`."""

    def __init__(
        self, folder: Path, serial: "Serial", urandom: Callable[[int], bytes] = os.urandom
    ) -> None:
        self.folder = folder.as_posix()
        self.serial = serial
        self.face = Face()
        self._urandom = urandom
        self._chain = Chain()
        self._light = self.face.light
        self._hertz = 0
        self._pulses = 0
        self._down = [False] * len(BUTTONS)
        self._on_edge: Callable[[int, bool, int], object] | None = None
        self._interrupt = threading.Lock()

    def set_button(self, name: str, down: bool) -> None:
        button = BUTTONS.index(name)
        with self._interrupt:
            if self._down[button] != down:
                self._down[button] = down
                if self._on_edge:
                    self._on_edge(button, down, self.ticks_ms())

    def ticks_ms(self) -> int:
        """Not `monotonic`: on Windows its 15.6 ms ticks would make a tap look like a bounce."""
        return time.perf_counter_ns() // 1_000_000 % 2**30

    def urandom(self, count: int) -> bytes:
        return self._urandom(count)

    def is_down(self, button: int) -> bool:
        with self._interrupt:  # on a chip, the main loop cannot run in the middle of a handler
            return self._down[button]

    def watch_buttons(
        self, on_edge: Callable[[int, bool, int], object], on_alarm: object = None
    ) -> None:
        """No alarm ever rings, since `face` changes only between two turns of the main loop."""
        self._on_edge = on_edge

    def send_words(self, words: bytearray) -> None:
        self._chain.latch(words)
        self._pulses += 1

    def tone(self, hertz: int) -> None:
        self._hertz = hertz

    def glow(self, colour: Colour, pixels: int) -> None:
        dark = ((0, 0, 0),) * ((pins.LIGHT_PIXELS - pixels) // 2)
        self._light = dark + (colour,) * pixels + dark

    def pause(self, duration_ms: int) -> None:
        # Only between two turns of the main loop, so that no one sees half a picture.
        rows = self._chain.rows() if self._pulses else self.face.rows
        self.face, self._pulses = Face(rows, self._chain.intensity, self._light, self._hertz), 0
        self.sleep(duration_ms)

    def sleep(self, duration_ms: int) -> None:
        time.sleep(duration_ms / 1000)

    def unload(self, modules: list[str]) -> None:
        """A released name. The firmware no longer lets go of its modules."""

    def collect_garbage(self) -> int:
        """CPython frees as it goes, and has room to spare."""
        return sys.maxsize

    def collect_if_littered(self) -> None:
        pass

    def expect_long_work(self) -> None:
        pass

    def end_long_work(self) -> None:
        pass

    def fill_scratch(self) -> list[bytearray]:
        """CPython's heap has no scratch area."""
        return []

    def traceback(self, error: Exception) -> str:
        return "".join(traceback.format_exception(error))
