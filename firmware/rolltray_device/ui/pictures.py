"""Dice and pools as pictures.

A d6 is pips over a base, a d4 is a number under a peak, and any other die a number over a base.
"""

from rolltray_device.ui import font
from rolltray_device.ui.art import D6
from rolltray_device.ui.canvas import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_device.ui.canvas import Canvas

_PEAK = b"\2\3\2"
_GAP = 2

# A die of a pool, in the two bottom rows.
_READY, _SPARE, _EXHAUSTED = b"\x80\xc0\x80\0", b"\x80\x80\x80\0", b"\0\x80\0\0"
_MOST_PILES = 4


def signed(number: int) -> str:
    return str(number) if number < 0 else f"+{number}"


def die_width(sides: int) -> int:
    """With the gap that follows it."""
    return 8 if sides == 6 else 4 * len(str(sides)) - 1 + _GAP


def dice(canvas: "Canvas", faces: "list[int]", sides: int, x: int = 0) -> int:
    """A face of 0 is a question mark. Gives the column at which another die would start."""
    width = die_width(sides)
    for face in faces:
        if x >= WIDTH:
            break
        if sides == 6:
            canvas.put(font.sprite(D6, face), x)
        else:
            empty_die(canvas, sides, x)
            number = font.render(str(face or "?"))
            margin = (width - _GAP - len(number)) // 2
            canvas.put(bytes(margin) + number, x, 3 if sides == 4 else 0)
        x += width
    return x


def empty_die(canvas: "Canvas", sides: int, x: int) -> None:
    """The peak or the base of a die, without a face."""
    canvas.put(_PEAK if sides == 4 else b"\x40" * (5 if sides == 6 else die_width(sides) - _GAP), x)


def pool(ready: int, size: int, rolled: int = 4) -> bytes:
    """A peak for each ready die and a dot for each exhausted one. Past `rolled`, they lie flat."""
    rolled = min(rolled, ready)
    return (_READY * rolled + _SPARE * (ready - rolled) + _EXHAUSTED * (size - ready))[:-1]


def pool_of(character: "Character", index: int, rolled: int = 4) -> bytes:
    return pool(character.ready_in(index), character.size_of(index), rolled)


def piles(character: "Character", gap: int = 2) -> bytes:
    """The first pools side by side, as piles: a bar for a ready die, a dot for an exhausted one."""
    found = []
    for index in range(min(len(character.pools), _MOST_PILES)):
        bars = 0xAA00 >> 2 * character.ready_in(index) & 255
        found.append(bytes((bars, 0xAA00 >> 2 * character.size_of(index) & 255, bars)))
    return bytes(1 if len(found) == _MOST_PILES else gap).join(found)
