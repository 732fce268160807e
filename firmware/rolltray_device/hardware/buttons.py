"""Turns the edges of six bouncing buttons into presses.

A press counts at its first edge, so debouncing adds no delay. While the flash is erased,
interrupts are off for up to 400 ms; the chip remembers that a pin had edges, but not when or how
many. A late edge may therefore be a whole tap, or only the last bounce of something already
counted. So an edge is a press only if

- `poll` had seen the button up and quiet, with no edge since; or
- the button is down now, and its last edge was a release, made well after the press before it
  and well before now. This keeps quick taps apart while the main loop is busy.

A hold is given as a press and then, once it has lasted, as a key of its own. If it ends while the
main loop is busy, the interrupt tells it by the time for which the button was down with no edge.

Each press also sets an alarm, at which the matrix acknowledges it if it has had no answer yet.

`on_edge` runs in a hard interrupt and must not allocate. It and `poll` write no variable in common.
"""

from rolltray_device.clock import elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_device.hardware.matrix import Matrix
    from rolltray_device.parts import Parts

ROLL, MODE, LEFT, RIGHT, OK, BACK = range(6)  # the order of pins.BUTTONS
HOLD_OK, HOLD_BACK, HOLD_MODE = 6, 7, 8

QUIET_MS = 25  # longer than a switch bounces, shorter than a finger stays off it
HOLD_MS = 600
REPEAT_MS = 200
_OVERDUE_MS = 25  # from the last poll; a press must show within 30

# Presses that were hidden by one erase arrive in no order: set the roll up first, then roll it.
_ORDER = (BACK, MODE, LEFT, RIGHT, OK, ROLL)
_HOLDS = {OK: HOLD_OK, BACK: HOLD_BACK, MODE: HOLD_MODE}
_MOST_WAITING = 16


class Buttons:
    def __init__(self, board: "Parts", matrix: "Matrix | None" = None) -> None:
        now_ms = board.ticks_ms()
        self._is_down = board.is_down
        self._ticks_ms = board.ticks_ms
        self.held_at_start = any(board.is_down(button) for button in _ORDER if button != ROLL)
        self._matrix = matrix
        # Written by the interrupt. The counts wrap.
        self._edges = [0] * 6
        self.presses = bytearray(6)
        self._released = bytearray(6)
        self._was_down = bytearray(6)
        self._long_press = [-1] * 6  # the count in `presses` of the last hold that has ended
        self._edge_ms = [now_ms] * 6
        self._press_ms = [now_ms] * 6
        # Written by poll.
        self.noticed = 0  # presses since power-up
        self._polled_ms = now_ms
        self._taken = bytearray(6)
        self._quiet_at_edge = [-1 if board.is_down(button) else 0 for button in range(6)]
        self._held = -1
        self._held_ms = 0
        self._repeat_after_ms = 0
        self.waiting: list[int] = []
        self._watch_buttons = board.watch_buttons
        self.watch()

    def watch(self) -> None:
        """Call it again now and then. MicroPython drops a handler for good if it ever raises.

        It would if an edge came while the stack was nearly full.
        """
        self._watch_buttons(self.on_edge, self._matrix.draw if self._matrix else None)

    def on_edge(self, button: int, down: bool, now_ms: int) -> "int | None":
        """Gives the delay of the alarm, if one is to be set."""
        if self._was_down[button] and elapsed_ms(now_ms, self._edge_ms[button]) >= HOLD_MS:
            self._long_press[button] = self.presses[button]
        self._was_down[button] = down
        quiet = self._quiet_at_edge[button] == self._edges[button]
        if not quiet and self._released[button]:
            quiet = elapsed_ms(now_ms, self._edge_ms[button]) >= QUIET_MS
            if quiet and not down:
                return None
        if quiet:
            self.presses[button] = (self.presses[button] + 1) & 255
            self._press_ms[button] = now_ms
            if self._long_press[button] == self.presses[button]:  # the count has come round
                self._long_press[button] = -1
        self._released[button] = not down and elapsed_ms(now_ms, self._press_ms[button]) >= QUIET_MS
        self._edge_ms[button] = now_ms
        self._edges[button] = (self._edges[button] + 1) & 0xFFFFFF
        if not (quiet and self._matrix):
            return None
        self._matrix.presses += 1
        # After an erase it is due at once, as there is no telling when the press came.
        return max(0, _OVERDUE_MS - elapsed_ms(now_ms, self._polled_ms))

    def poll(self) -> None:
        """Add new presses to `waiting`, and what holding a button gives."""
        self._polled_ms = self._ticks_ms()
        while self._taken != self.presses:
            self._take_ended_hold()
            self._take_oldest()
        for button in _ORDER:
            edges = self._edges[button]
            if self._quiet_at_edge[button] != edges and not self._is_down(button):
                edge_ms = self._edge_ms[button]  # before the clock, so that it is never later
                if elapsed_ms(self._ticks_ms(), edge_ms) >= QUIET_MS:
                    self._quiet_at_edge[button] = edges
        self._take_ended_hold()
        if self._held >= 0:
            self._hold(self._held)

    def forget_hold(self) -> None:
        """The press that was just taken from `waiting` will give nothing more, however long."""
        self._held = -1
        if self.waiting and self.waiting[0] >= HOLD_OK:
            del self.waiting[0]

    def _take_ended_hold(self) -> None:
        """LEFT and RIGHT have none: nobody could have seen how far they had repeated."""
        button = self._held
        if button in _HOLDS and self._long_press[button] == self._taken[button]:
            self._held = -1
            if len(self.waiting) < _MOST_WAITING:
                self.waiting.append(_HOLDS[button])

    def _take_oldest(self) -> None:
        oldest, oldest_ms = -1, -1
        for button in _ORDER:
            if self._taken[button] != self.presses[button]:
                press_ms = self._press_ms[button]
                age_ms = elapsed_ms(self._ticks_ms(), press_ms)
                if oldest < 0 or age_ms > oldest_ms + 2:
                    oldest, oldest_ms = button, age_ms
        self._taken[oldest] = (self._taken[oldest] + 1) & 255
        self.noticed += 1
        if len(self.waiting) < _MOST_WAITING:
            self.waiting.append(oldest)
        self._held = -1 if oldest == ROLL else oldest
        self._held_ms = self._press_ms[oldest]
        self._repeat_after_ms = HOLD_MS

    def _hold(self, button: int) -> None:
        now_ms = self._ticks_ms()
        if self._quiet_at_edge[button] == self._edges[button]:
            self._held = -1
        elif (
            elapsed_ms(now_ms, self._held_ms) >= self._repeat_after_ms
            and self._is_down(button)
            and not self.waiting
        ):
            if button in (LEFT, RIGHT):
                self.waiting.append(button)
                self._held_ms, self._repeat_after_ms = now_ms, REPEAT_MS
            else:
                self.waiting.append(_HOLDS[button])
                self._held = -1
