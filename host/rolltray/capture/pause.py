"""Whether throws are only looked at, and who asked for that."""

import threading
import time
from collections.abc import Callable, Sequence

from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw, apart

LAPSES_S = 120.0  # a tab that has crashed cannot end its pause
LATE_S = 3.0  # a die may lie still for this long before it is reported
_FOR_A_COLOUR = "a pool's colour is chosen"


class Pause:
    """Any thread may use it. It lasts until every tab that asked for it has done."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._held: dict[str | None, tuple[float, str]] = {}  # until when, and why
        self._left_lying: tuple[float, Sequence[Die]] = 0.0, ()
        self._lock = threading.Lock()

    def begin(self, tab: str | None, why: str = _FOR_A_COLOUR, lasts_s: float = 0.0) -> None:
        """One that no tab asked for never lapses."""
        until = self._clock() + (lasts_s or LAPSES_S) if tab else float("inf")
        with self._lock:
            self._held[tab] = until, why

    def renew(self, tab: str, lasts_s: float) -> bool:
        """False if it has lapsed, or if someone has ended it."""
        with self._lock:
            until, why = self._held.get(tab, (0.0, ""))
            if is_held := until > self._clock():
                self._held[tab] = self._clock() + lasts_s, why
            return is_held

    def end(self, tab: str | None, lying: Sequence[Die] = ()) -> None:
        """With no tab, it ends for all. The dice that are `lying` there were not for a roll."""
        with self._lock:
            if self._why():
                self._left_lying = self._clock() + LATE_S, lying
            self._held = {k: v for k, v in self._held.items() if tab and k != tab}

    def words(self) -> str | None:
        """What every tab must show while it lasts; otherwise None."""
        with self._lock:
            return (why := self._why()) and f"Throws are not being rolled, while {why}."

    def covers(self, throw: Throw) -> bool:
        until, lying = self._left_lying
        lay_there = all(any(apart(die, each) < 0.3 for each in lying) for die in throw.dice)
        return bool(self.words()) or (lay_there and self._clock() < until)

    def _why(self) -> str | None:
        return next((why for until, why in self._held.values() if until > self._clock()), None)
