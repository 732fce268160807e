"""Private rolls: setting one up, and the cover that hides it until the host looks."""

from rolltray_core.next_roll import PINNED
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import art, font
from rolltray_device.ui.stage import Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Screen, Stage

_LOCK = font.sprite(
    art.pack("""
..###..
.#...#.
.#...#.
#######
###.###
###.###
#######
"""),
    0,
)
_VALUES = (None, True, PINNED)
_WORDS = ("PUBLIC", "PRIVATE", "PINNED")
_DASHED, _SOLID = b"\x20\x20\0" * 5, b"\x20" * 14


def set_up(stage: "Stage") -> "Screen":
    """It opens on the change that is most likely wanted: private, or else public again."""
    start = 0 if "private" in stage.table.next else 1
    yield from stage.adjust(_WORDS, start, lambda at: {"private": _VALUES[at]})


def mark(stage: "Stage") -> None:
    """Underline a set-up: in dashes for one private roll, and solid while that is pinned."""
    private = stage.table.next.get("private")
    if private:
        stage.canvas.put(_SOLID if private == PINNED else _DASHED, 0)


def draw_cover(canvas: "Canvas", may_look: bool = True) -> None:
    canvas.clear()
    if may_look:
        canvas.put(_LOCK, 1)
        canvas.put_right(font.render("LOOK?"), 1)
    else:
        canvas.put(_LOCK, 12)


def look(stage: "Stage") -> "Asks[bool]":
    """Cover a dialogue until OK. BACK gives false."""
    draw_cover(stage.canvas)
    while True:
        key = yield from stage.key()
        if key == ROLL:
            raise Leave
        if key in (OK, BACK):
            return key == OK
