"""Drives four chained MAX7219s as one 32x8 picture (Maxim's MAX7219/MAX7221 datasheet).

A picture is 32 bytes, a column each from the left, with the top pixel in bit 0.

While a press waits for its answer, a line lies across the bottom of the picture. Each further press
moves it up a row. An interrupt draws it, since the main loop is what the press is waiting for.
"""

from rolltray_device.clock import elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Literal

# A wiring is a sum of these. 0 is an FC-16 with DIN on the right.
_MIRRORED, _UPSIDE_DOWN, _DIGITS_ARE_COLUMNS, _CHAIN_REVERSED = 1, 2, 4, 8
WIRINGS = 16

BUDGET_MA = 350  # of USB's 500; the Pico and the verdict light have the rest
_IDLE_MA = 32
_LED_MA = 5  # at full intensity, averaged over the scan

_DECODE, _INTENSITY, _SCAN_LIMIT, _SHUTDOWN, _TEST = 9, 10, 11, 12, 15
_REFRESH_MS = 1000  # a chip may latch noise, so everything is sent again this often

_WAKE = bytearray((_SHUTDOWN, 1) * 4)
_LINE_LEDS = 32

_BITS_SET = bytes(bin(byte).count("1") for byte in range(16))
# Each distance, and the bits that change places with those so far above them.
_SWAPS = [
    (shift, int.from_bytes(mask * (32 // len(mask)), "little"))
    for shift, mask in ((7, b"\xaa\0"), (14, b"\xcc\xcc\0\0"), (28, b"\xf0" * 4 + bytes(4)))
]


def safe_intensity(lit: int, wanted: int) -> int:
    """The highest intensity up to `wanted` at which this many LEDs stay within the budget."""
    # At intensity n an LED is on for (2n + 1) / 32 of its time.
    return min(wanted, ((BUDGET_MA - _IDLE_MA) * 32 // (max(lit, 1) * _LED_MA) - 1) // 2)


_ALWAYS_SAFE = safe_intensity(256 + _LINE_LEDS, 15)


class Matrix:
    def __init__(self, send_words: "Callable[[bytearray], None]", now_ms: int) -> None:
        self._send = send_words
        self._control = bytearray(8)
        self._digits = [bytearray((digit + 1, 0) * 4) for digit in range(8)]
        self._intensity = 0
        self._wiring = -1  # until the first picture
        self._awake = self._is_sending = False
        # Counts of presses since power-up. Only interrupts write the first two.
        self.presses = self._overdue = self.answered = 0
        self._refreshed_ms = now_ms
        self._set(_SHUTDOWN, 0)
        self._refresh()

    def show(self, columns: bytearray, wiring: int, intensity: int, answered: int = 0) -> None:
        """`answered` is as for `draw`."""
        if intensity > _ALWAYS_SAFE:
            lit = sum([_BITS_SET[column & 15] + _BITS_SET[column >> 4] for column in columns])
            intensity = safe_intensity(lit + _LINE_LEDS, intensity)
        if intensity < self._intensity:  # dim before a fuller picture, brighten after a sparer one
            self._set(_INTENSITY, intensity)
        self._arrange(columns, wiring)
        self._wiring = wiring
        self.draw(None, answered)
        if intensity > self._intensity:
            self._set(_INTENSITY, intensity)
        self._intensity = intensity
        if not self._awake:
            self._awake = True
            self._set(_SHUTDOWN, 1)

    def draw(self, alarm: object = None, answered: int = 0) -> None:
        """Send the picture, with the line if more presses have been overdue than answered.

        At an `alarm`, every press so far is overdue. That is an interrupt, so this allocates
        nothing, and calls nothing deeper than `send_words`. An `answered` of 0 changes nothing.
        """
        if alarm:
            if self.presses == self.answered:
                return
            self._overdue = self.presses
            if self._is_sending or self._wiring < 0:  # the main loop will see the new count
                return
        self.answered = answered or self.answered
        drawn = -1
        while drawn != self._overdue:
            self._is_sending, drawn = True, self._overdue
            row = -1
            if drawn > self.answered and self._wiring >= 0:
                row = (drawn - self.answered - 1) & 7 ^ (0 if self._wiring & _UPSIDE_DOWN else 7)
            for digit in range(8):
                words = self._digits[digit]
                if row >= 0 and (digit == row or self._wiring & _DIGITS_ARE_COLUMNS):
                    bits = 128 >> row if self._wiring & _DIGITS_ARE_COLUMNS else 255
                    for at in range(8):
                        self._control[at] = words[at] | bits if at & 1 else digit + 1
                    words = self._control
                self._send(words)
            if row >= 0 and not self._awake:
                self._awake = True
                self._send(_WAKE)
            self._is_sending = False

    def sleep(self) -> None:
        """Go dark until the next picture."""
        self._awake = False
        self._set(_SHUTDOWN, 0)

    def step(self, now_ms: int) -> None:
        if elapsed_ms(now_ms, self._refreshed_ms) >= _REFRESH_MS:
            self._refreshed_ms = now_ms
            self._refresh()

    def _refresh(self) -> None:
        self._set(_TEST, 0)
        self._set(_SCAN_LIMIT, 7)
        self._set(_DECODE, 0)
        self._set(_INTENSITY, self._intensity)
        self.draw()
        self._set(_SHUTDOWN, self._awake)

    def _set(self, register: int, value: int) -> None:
        words, overdue = self._control, self._overdue
        self._is_sending = True
        words[0] = words[2] = words[4] = words[6] = register
        words[1] = words[3] = words[5] = words[7] = value
        self._send(words)
        self._is_sending = False
        if overdue != self._overdue:
            self.draw()

    def _arrange(self, columns: bytearray, wiring: int) -> None:
        """Fill in each digit register's four words. The first reaches the farthest chip."""
        flip_digits, flip_bits = bool(wiring & _UPSIDE_DOWN), bool(wiring & _MIRRORED)
        squares = bytes(columns)
        if wiring & _DIGITS_ARE_COLUMNS:
            squares, flip_digits, flip_bits = _transposed(squares, "little"), flip_bits, flip_digits
        squares = _transposed(squares, "little" if flip_bits else "big")
        flip = 7 if flip_digits == flip_bits else 0
        if wiring & _CHAIN_REVERSED:
            flip |= 24
        for digit, words in enumerate(self._digits):
            at = digit ^ flip
            words[1], words[3] = squares[at], squares[at ^ 8]
            words[5], words[7] = squares[at ^ 16], squares[at ^ 24]


def _transposed(squares: bytes, order: "Literal['little', 'big']") -> bytes:
    """Four 8x8 squares, each mirrored in a diagonal: the other one if the order is "big".

    As one long number they take three swaps, which is far quicker than pixel by pixel.
    """
    bits = int.from_bytes(squares, order)
    for shift, mask in _SWAPS:
        moved = (bits ^ bits >> shift) & mask
        bits ^= moved ^ moved << shift
    return bits.to_bytes(32, order)
