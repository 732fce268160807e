"""What the firmware asks of a board. `board.Board` is the Pico's; the virtual tray has another.

Only a type checker imports this.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Serial(Protocol):
        def read(self) -> bytes:
            """What has arrived, up to 256 bytes. Never waits."""

        def writable(self) -> bool:
            """Whether one byte can be written without waiting."""

        def write(self, data: bytes) -> None: ...

    class Parts(Protocol):
        folder: str  # where the tray keeps its files

        @property
        def serial(self) -> Serial: ...

        def ticks_ms(self) -> int:
            """A clock that wraps at 2**30."""

        def urandom(self, count: int) -> bytes: ...

        def is_down(self, button: int) -> bool: ...

        def watch_buttons(
            self,
            on_edge: Callable[[int, bool, int], int | None],
            on_alarm: Callable[[object], None] | None,
        ) -> None:
            """Have an interrupt call `on_edge(button, is_down, ticks_ms)` after every edge.

            If that gives a number, another calls `on_alarm` after so many ms, with a true value.
            It takes the place of an alarm that is still to come.
            """

        def send_words(self, words: bytearray) -> None:
            """Shift a word into each chip of the matrix, and latch them."""

        def tone(self, hertz: int) -> None:
            """Sound the piezo until told otherwise; 0 is silence."""

        def glow(self, colour: tuple[int, int, int], pixels: int) -> None:
            """Light this many pixels in the middle of the verdict light."""

        def pause(self, duration_ms: int) -> None: ...

        def collect_garbage(self) -> int:
            """Gives the number of free bytes."""

        def collect_if_littered(self) -> None:
            """If there is enough garbage to slow the next press."""

        def expect_long_work(self) -> None:
            """Collect garbage as it piles up, until `collect_garbage` or `end_long_work`."""

        def end_long_work(self) -> None: ...

        def fill_scratch(self) -> list[bytearray]:
            """Keep new objects out of the heap's scratch area, until these are collected."""

        def traceback(self, error: Exception) -> str: ...
