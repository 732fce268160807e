"""Getting a roll's faces: the tray's own dice tumble, or the player keys real ones in."""

from rolltray_core import games as rules
from rolltray_core.dice import each_die
from rolltray_device.clock import elapsed_ms
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import font, games, pictures, results
from rolltray_device.ui.canvas import WIDTH
from rolltray_device.ui.stage import STEPS, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.dice import Need
    from rolltray_core.types import Event, Json
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Stage

_TUMBLE_MS = 350
_FRAME_MS = 70
_PREPARE_BY_MS = 110  # after that, the slowest erase would hold up the verdict


def throw(
    stage: "Stage", command: "Json", needs: "list[Need]", keyed: bool = False
) -> "Asks[Event]":
    """Carry out a command that needs dice: the tray's own, or the player's."""
    if keyed or stage.settings.values["own_dice"]:
        game = command["type"] if command["type"] in rules.NAMES else None
        sizes = each_die(needs)
        faces = yield from ask_faces(stage, game, sizes, [0] * len(sizes))
        if game:
            return results.apply(
                stage, rules.get(game).with_faces(stage.table.filled(command), faces)
            )
        return results.apply(stage, dict(command, faces=faces))
    started_ms = stage.now_ms
    _tumble(stage, 0, needs)
    stage.paint()
    event = stage.table.apply(command)  # safe in flash from here on
    stage.revealing = stage.tumbling = True
    frame = 0
    while stage.settings.values["tumble"]:
        frame += 1
        yield _FRAME_MS
        if stage.waiting or elapsed_ms(stage.now_ms, started_ms) >= _TUMBLE_MS:
            break
        _tumble(stage, frame, needs)
        if elapsed_ms(stage.now_ms, started_ms) < _PREPARE_BY_MS:
            stage.paint()
            stage.journal.prepare()  # its erase hides in the tumble
        stage.effects.click(900 + 300 * (frame % 3))
    stage.tumbling = False
    return event


def ask_faces(
    stage: "Stage", game: "str | None", sizes: "list[int]", faces: "list[int]"
) -> "Asks[list[int]]":
    """LEFT and RIGHT turn a die, OK or ROLL takes it. A face of 0 must be turned first."""
    stage.at_home = False
    draw = games.get(game).draw_keying if game else draw_keying
    at = 0
    while at < len(faces):
        stage.canvas.clear()
        draw(stage.canvas, sizes, faces, at)
        key = yield from stage.key()
        if key in STEPS:
            step = STEPS[key]
            faces[at] = ((faces[at] or (step < 0)) + step - 1) % sizes[at] + 1
        elif key in (OK, ROLL) and faces[at]:
            at += 1
        elif key == BACK:
            if not at:
                raise Leave
            at -= 1
    return faces


def draw_keying(canvas: "Canvas", sizes: "list[int]", faces: "list[int]", at: int) -> None:
    """A row of dice, with no face on those to come. It scrolls to keep the one `at` in sight."""
    widths = [pictures.die_width(sides) for sides in sizes]
    first = x = 0
    while sum(widths[first : at + 1]) > WIDTH:
        first += 1
    for index in range(first, len(sizes)):
        if index <= at:
            pictures.dice(canvas, [faces[index]], sizes[index], x)
        elif x < WIDTH:
            pictures.empty_die(canvas, sizes[index], x)
        x += widths[index]
    word = font.render("KEY")
    if x + len(word) <= WIDTH:
        canvas.put_right(word, 1)


def _tumble(stage: "Stage", frame: int, needs: "list[Need]") -> None:
    """The first roller's dice. Their faces come from the clock, and are only for show."""
    count, sides = (needs[0].count, needs[0].sides) if needs else (0, 1)
    stage.canvas.clear()
    if stage.settings.values["tumble"]:
        faces = [(stage.now_ms // (die + 3) + frame) % sides + 1 for die in range(count)]
        pictures.dice(stage.canvas, faces, sides, max(0, 12 - 3 * frame) if count < 4 else 0)
    else:
        pictures.dice(stage.canvas, [0] * count, sides)
