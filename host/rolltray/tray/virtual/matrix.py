"""Four chained MAX7219s and their LEDs, worked out from the SPI words alone.

It follows the datasheet and shares nothing with the firmware's driver, so each checks the other.
"""

from dataclasses import dataclass, field
from functools import lru_cache

WIDTH, HEIGHT = 32, 8
_DECODE, _INTENSITY, _SCAN_LIMIT, _SHUTDOWN, _TEST = 9, 10, 11, 12, 15


@dataclass(frozen=True)
class Wiring:
    """How a module joins its chip to its LEDs. The default is an FC-16 with DIN on the right."""

    mirrored: bool = False
    upside_down: bool = False
    digits_are_columns: bool = False
    din_on_the_left: bool = False


@dataclass
class Chain:
    wiring: Wiring = Wiring()
    # Each chip's registers, the farthest chip first. At power-up they are shut down.
    chips: list[bytearray] = field(default_factory=lambda: [bytearray(16) for _ in range(4)])

    def latch(self, words: bytes | bytearray) -> None:
        for chip, register, value in zip(self.chips, words[::2], words[1::2], strict=True):
            chip[register & 15] = value

    @property
    def intensity(self) -> int:
        """From 0 (dim, not dark) to 15."""
        return max(chip[_INTENSITY] & 15 for chip in self.chips)

    def rows(self) -> tuple[str, ...]:
        """The picture from the top, with `#` for a lit LED and `.` for a dark one."""
        chips = reversed(self.chips) if self.wiring.din_on_the_left else self.chips
        modules = (_module_rows(bytes(chip), self.wiring) for chip in chips)
        return tuple(map("".join, zip(*modules, strict=True)))


@lru_cache(maxsize=4096)
def _module_rows(chip: bytes, wiring: Wiring) -> tuple[str, ...]:
    return tuple(
        "".join("#" if _is_lit(chip, wiring, x, y) else "." for x in range(8))
        for y in range(HEIGHT)
    )


def _is_lit(chip: bytes, wiring: Wiring, x: int, y: int) -> bool:
    x = 7 - x if wiring.mirrored else x
    y = 7 - y if wiring.upside_down else y
    digit, segment = (x, y) if wiring.digits_are_columns else (y, x)
    if chip[_TEST] & 1:
        return True
    # A decoded digit drives seven-segment shapes, which are no picture.
    if not chip[_SHUTDOWN] & 1 or digit > chip[_SCAN_LIMIT] & 7 or chip[_DECODE] >> digit & 1:
        return False
    return bool(chip[1 + digit] & 128 >> segment)
