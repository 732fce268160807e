"""The tray's letters: five pixels tall, most of them three wide. A sprite is its column bytes."""

from rolltray_device.ui.art import LETTERS, TALL_DIGITS

CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-=?!%./ ✓✗▲#()*<>:,;'"


def sprite(sheet: bytes, index: int) -> bytes:
    return sheet[sheet[index] : sheet[index + 1]]


def render(text: str, gap: int = 0, down: int = 0) -> bytes:
    """To follow another sprite, it may start with a `gap`, and stand `down` from the top."""
    columns = b"\0".join([sprite(LETTERS, CHARACTERS.index(each)) for each in text])
    return bytes(gap) + bytes([each << down for each in columns]) if gap or down else columns


def tall(number: str) -> bytes:
    """Seven pixels tall."""
    return b"\0".join([sprite(TALL_DIGITS, "0123456789+-".index(each)) for each in number])


def fit(text: str, width: int) -> str:
    """As much of the start of the text as fits in this many columns."""
    for count, character in enumerate(text):
        index = CHARACTERS.index(character)
        width -= LETTERS[index + 1] - LETTERS[index] + 1
        if width < -1:
            return text[:count].rstrip()
    return text
