"""The virtual tray: the firmware on a software board, in a thread. It has no screen of its own."""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

import filelock

from rolltray.errors import RolltrayError
from rolltray.home import home
from rolltray.tray.virtual.board import BUTTONS, Face, VirtualBoard
from rolltray.tray.virtual.loopback import LoopbackSerial
from rolltray_device.hardware import buttons
from rolltray_device.runner import Runner

_TAP_S = (buttons.QUIET_MS + 5) / 1000
_HOLD_S = (buttons.HOLD_MS + 150) / 1000
LONGEST_HOLD_S = 15.0  # a page that has gone cannot let go of its button


class VirtualTray:
    """Use it in a `with` block, which is power on and power off."""

    def __init__(
        self,
        folder: Path | None = None,
        port: int = 0,
        urandom: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.folder = folder or home() / "virtual"
        self._port = port
        self._urandom = urandom
        self._presses: queue.SimpleQueue[tuple[str, bool, float] | None] = queue.SimpleQueue()
        self._off = threading.Event()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.callback(self._lock_flash().release)
            self._serial = LoopbackSerial(self._port)
            stack.callback(self._serial.close)
            self._board = VirtualBoard(self.folder, self._serial, self._urandom)
            runner = Runner(self._board)
            runner.turn()  # so that there is a picture from the start
            for work in (lambda: self._run(runner), self._finger):
                thread = threading.Thread(target=work, name="virtual tray", daemon=True)
                thread.start()
                stack.callback(thread.join)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._presses.put(None)
        self._stack.close()

    @property
    def url(self) -> str:
        """What pyserial, and so `--port`, takes."""
        return self._serial.url

    @property
    def connected(self) -> bool:
        return self._serial.connected

    @property
    def plugged(self) -> bool:
        return self._serial.is_open

    @property
    def face(self) -> Face:
        return self._board.face

    def press(self, button: str, hold: bool = False) -> None:
        """Tap or hold a button, after any presses that are still under way. Returns at once."""
        self._move(button, True, _HOLD_S if hold else _TAP_S)
        self._move(button, False, _TAP_S)

    def set_button(self, button: str, down: bool) -> None:
        """Push a button or let it go, as `press` does. The firmware times the hold itself."""
        self._move(button, down, _TAP_S)

    def unplug(self) -> None:
        """Pull the cable out. The tray plays on, as if on a battery."""
        self._serial.close()

    def plug_in(self) -> None:
        self._serial.reopen()

    def _move(self, button: str, down: bool, at_least_s: float) -> None:
        if button not in BUTTONS:
            raise RolltrayError(f"The tray has no button {button}: it has {', '.join(BUTTONS)}.")
        self._presses.put((button, down, at_least_s))

    def _lock_flash(self) -> filelock.BaseFileLock:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(self.folder / "power.lock", thread_local=False)
            lock.acquire(blocking=False)
        except filelock.Timeout as error:
            raise RolltrayError("The virtual tray is already running: close that one.") from error
        except OSError as error:
            raise RolltrayError(
                f"The virtual tray cannot write to {self.folder} ({error.strerror}):"
                " set ROLLTRAY_HOME to a folder of yours."
            ) from error
        return lock

    def _run(self, runner: Runner) -> None:
        while not self._off.is_set():
            runner.turn()

    def _finger(self) -> None:
        while move := self._next_move():
            button, down, at_least_s = move
            self._board.set_button(button, down)
            time.sleep(at_least_s)
        self._off.set()

    def _next_move(self) -> tuple[str, bool, float] | None:
        with suppress(queue.Empty):
            return self._presses.get(timeout=LONGEST_HOLD_S)
        for button in BUTTONS:
            self._board.set_button(button, False)
        return self._presses.get()
