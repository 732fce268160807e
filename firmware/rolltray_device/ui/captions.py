"""Scrolls what a picture means. The sentences are in meanings.txt, so that they take no memory.

A meaning is a tuple: the key of a line of that file, and then what fills the line's `{}`s. Each of
those is text, a number, another meaning, or a function that gives one. A meaning inside another
need not be in the file, and is then its key and its parts side by side.
"""

from rolltray_device.ui import font, labels
from rolltray_device.ui.canvas import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_device.ui.stage import Asks, Stage

PATH = __file__[: __file__.rfind("captions")] + "meanings.txt"
_STILL_MS = 700  # at each end
_COLUMN_MS = 40
_LONGEST_LINE = 120  # bytes
_CHUNK = 768  # bytes
_LETTERS_AT_ONCE = 8


def scroll(stage: "Stage", no_key: int) -> "Asks[int]":
    """Once, or until a key. It reads and spells a little at a time, so that no press waits long."""
    canvas = stage.canvas
    picture = bytes(canvas.columns)
    parts = _filled(stage, canvas.meaning, "")
    if stage.after_look:
        parts.insert(0, ("look", " "))
    strip, key, wait_ms = b"", no_key, _STILL_MS
    while key == no_key and (parts or strip):
        if parts and len(strip) <= WIDTH:
            part = parts.pop(0)
            if isinstance(part, tuple):
                parts = _filled(stage, part, part[0] + " {}" * (len(part) - 1)) + parts
            elif callable(part):
                parts.insert(0, part())
            else:
                text = str(part)
                letters = labels.letters(text[:_LETTERS_AT_ONCE].encode())
                strip += font.render(letters) + b"\0" if letters else b""
                if len(text) > _LETTERS_AT_ONCE:
                    parts.insert(0, text[_LETTERS_AT_ONCE:])
            key = yield 1
            continue
        canvas.columns[:] = (strip + bytes(WIDTH))[:WIDTH]
        strip = strip[1:] if parts or len(strip) > WIDTH + 1 else b""
        key = yield wait_ms if strip else _STILL_MS
        wait_ms = _COLUMN_MS
    canvas.columns[:] = picture
    return key


def look_up(key: str) -> str:
    """The key's line, or nothing."""
    start = b"\n" + key.encode() + b"="
    with open(PATH, "rb") as file:
        while True:
            text = file.read(_CHUNK)
            at = text.find(start)
            end = text.find(b"\n", at + 1)
            if 0 <= at < end:
                return str(text[at + len(start) : end], "utf-8")
            if len(text) < _CHUNK:
                return ""
            file.seek(-_LONGEST_LINE, 1)  # so that a line which was cut is read whole


def _filled(stage: "Stage", meaning: "tuple[Any, ...]", otherwise: str) -> "list[Any]":
    try:
        line = look_up(meaning[0]) or otherwise
    except MemoryError:  # the loader keeps a piece back for an open file
        stage.journal.out_of_memory()
        line = look_up(meaning[0]) or otherwise
    hints = stage.settings.values["hints"]
    pieces = (line.replace("~", "") if hints else line.split("~")[0]).split("{}")
    parts = pieces[:1]
    for at in range(1, len(pieces)):
        parts += [meaning[at] if at < len(meaning) else "", pieces[at]]
    return parts
