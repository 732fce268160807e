"""Wall time for a tray's events. A Pico has no clock: it counts its boots, and the time since."""

import time

from rolltray.tray.ports import Hello

_JUMP_S = 1.0  # far more than the two clocks drift apart between pings


class Clock:
    def __init__(self, hello: Hello, witnessed: dict[int, float]) -> None:
        """`witnessed` has the start of each boot during which a laptop spoke to the tray."""
        self._known = dict(witnessed)
        self.set(hello)
        # Any other boot is put as late as it can have been, with its events as far apart as they
        # were. That is nearly right for a tray that has just been moved from a power bank.
        self._guessed: dict[int, float] = {}
        for boot, lasted_ms in sorted(hello.boots, reverse=True):
            if boot not in self._known:
                self._guessed[boot] = self._ended_by(boot) - lasted_ms / 1000

    def set(self, hello: Hello) -> None:
        self.started = self._known[hello.boot] = time.time() - hello.uptime_ms / 1000
        self._offset_s = time.time() - time.monotonic()

    def has_jumped(self) -> bool:
        """Whether the laptop's clock has been changed since `set`, which must then be repeated."""
        return abs(time.time() - time.monotonic() - self._offset_s) > _JUMP_S

    def time_of(self, stamp: list[int]) -> tuple[float, bool]:
        """The Unix time of an event's `at`, and whether it is only an estimate."""
        boot, uptime_ms = stamp
        started = self._known.get(boot, self._guessed.get(boot))
        when = self._ended_by(boot) if started is None else started + uptime_ms / 1000
        return min(when, time.time()), boot not in self._known

    def _ended_by(self, boot: int) -> float:
        starts = self._known | self._guessed
        return min((start for later, start in starts.items() if later > boot), default=self.started)
