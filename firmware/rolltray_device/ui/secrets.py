"""Private rolls: setting one up, and the cover that hides it until the host looks."""

from rolltray_core.next_roll import PINNED
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import art, font
from rolltray_device.ui.stage import NO_KEY, Leave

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
_SET_UP_MS, _WORD_MS = 1000, 600


def set_up(stage: "Stage") -> "Screen":
    """It opens on the change that is most likely wanted: private, or else public again."""
    start = 0 if "private" in stage.table.next else 1
    yield from stage.adjust(_WORDS, start, lambda at: {"private": _VALUES[at]})


def key_on_set_up(stage: "Stage") -> "Asks[int]":
    """`Stage.key`, but a private set-up takes turns with a word, as it has no room for a mark."""
    private = stage.table.next.get("private")
    return _key_in_turns(stage, _WORDS[_VALUES.index(private)]) if private else stage.key()


def _key_in_turns(stage: "Stage", word: str) -> "Asks[int]":
    canvas, key = stage.canvas, NO_KEY
    picture, meaning = bytes(canvas.columns), (word,)  # the roll's own would tell the whole table
    while key == NO_KEY:
        canvas.columns[:], canvas.meaning = picture, meaning
        key = yield from stage.key(_SET_UP_MS)
        if key == NO_KEY:
            canvas.line(word)
            canvas.meaning = ()
            key = yield from stage.key(_WORD_MS)
    return key


def draw_cover(canvas: "Canvas", may_look: bool = True) -> None:
    canvas.clear()
    if may_look:
        canvas.put(_LOCK, 1)
        canvas.put_right(font.render("LOOK?"), 1)
        canvas.meaning = ("cover",)
    else:
        canvas.put(_LOCK, 12)


def keep(stage: "Stage") -> None:
    """Make the next roll private, since it repeats one that was."""
    table = stage.table
    is_suggested = table.next is stage.suggested
    stage.set_next({"private": table.next.get("private", True)})
    if is_suggested:
        stage.suggested = table.next


def look(stage: "Stage") -> "Asks[bool]":
    """Cover a dialogue until OK. BACK gives false."""
    while True:
        draw_cover(stage.canvas)
        key = yield from stage.key()
        if key == ROLL:
            raise Leave
        if key in (OK, BACK):
            return key == OK
