"""The 32x8 picture being drawn: a byte for each column, with the top pixel in bit 0."""

from rolltray_device.ui import font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WIDTH = 32
_BLANK = bytes(WIDTH)


class Canvas:
    def __init__(self) -> None:
        self.columns = bytearray(WIDTH)
        self.meaning: tuple[Any, ...] = ()  # what scrolls when the player pauses: see `captions`

    def clear(self) -> None:
        self.columns[:] = _BLANK
        self.meaning = ()

    def put(self, sprite: bytes, x: int, y: int = 0) -> None:
        """Whatever falls off the right or the bottom is cut."""
        columns = self.columns
        for column in sprite[: WIDTH - x]:
            columns[x] |= column << y & 255
            x += 1

    def put_right(self, sprite: bytes, y: int = 0) -> None:
        self.put(sprite, max(0, WIDTH - len(sprite)), y)

    def line(self, left: str, right: str = "") -> None:
        """Start a picture with a line of text, leaving the two bottom rows for marks.

        Text alone is centred. Beside `right`, `left` is cut to the room that remains. The picture
        means what meanings.txt has for `left`, or else the whole text if it was cut.
        """
        self.clear()
        ending = font.render(right) if right else b""
        shown = font.fit(left, WIDTH - len(ending) - 2 if right else WIDTH)
        sprite = font.render(shown)
        self.put(sprite, 0 if right else (WIDTH - len(sprite)) // 2)
        self.put_right(ending)
        part = (right,) if right in ("✓", "✗") else right
        if shown != left:
            self.meaning = ("text", (left,), " ", part)
        else:
            self.meaning = (left + "|" if right else left, part)

    def place(self, index: int, count: int) -> None:
        """Mark one's place in a list: a dot for each entry, and a taller one for this."""
        if 1 < count <= WIDTH // 2:
            first = WIDTH // 2 - count
            self.put(b"\x80\0" * count, first)
            self.columns[first + 2 * index] |= 0x40
