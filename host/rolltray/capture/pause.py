"""Whether throws are only looked at, and who asked for that."""

import threading
import time
from collections.abc import Callable

LAPSES_S = 120.0  # a tab that has crashed cannot end its pause
_WORDS = "Throws are not being rolled, while a pool's colour is chosen."


class Pause:
    """Any thread may use it. It lasts until every tab that asked for it has done."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._until: dict[str | None, float] = {}
        self._lock = threading.Lock()

    def begin(self, tab: str | None) -> None:
        """One that no tab asked for never lapses."""
        with self._lock:
            self._until[tab] = self._clock() + LAPSES_S if tab else float("inf")

    def end(self, tab: str | None) -> None:
        """With no tab, it ends for all."""
        with self._lock:
            self._until = {k: v for k, v in self._until.items() if tab and k != tab}

    def words(self) -> str | None:
        """What every tab must show while it lasts; otherwise None."""
        with self._lock:
            return _WORDS if any(end > self._clock() for end in self._until.values()) else None
