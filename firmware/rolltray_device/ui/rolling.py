"""Getting a roll's faces: the tray's own dice tumble, or the player keys real ones in."""

from rolltray_core import games as rules
from rolltray_core.dice import each_die
from rolltray_device.clock import elapsed_ms
from rolltray_device.ui import pictures, results

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from rolltray_core.dice import Need
    from rolltray_core.types import Event, Json
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Stage

    DrawDice = Callable[[Canvas, list[int], int, int], object]  # as `pictures.dice`

_MOST_SHOWN = 7
_TUMBLE_MS = 350
_FRAME_MS = 70
_PREPARE_BY_MS = 110  # after that, the slowest erase would hold up the verdict


def throw(
    stage: "Stage", command: "Json", needs: "list[Need]", keyed: bool = False
) -> "Asks[Event]":
    """Carry out a command that needs dice: the tray's own, or the player's."""
    if keyed or stage.settings.values["own_dice"]:
        return _key_in(stage, command, each_die(needs))
    count, sides = (needs[0].count, needs[0].sides) if needs else (0, 1)
    return tumble(stage, command, count, sides, pictures.dice)


def tumble(
    stage: "Stage", command: "Json", count: int, sides: int, draw: "DrawDice"
) -> "Asks[Event]":
    """Carry out a command with the tray's own dice, while some like them tumble."""
    started_ms = stage.now_ms
    # Faces that are only for show could still be taken for those of a private roll.
    faces_shown = bool(stage.settings.values["tumble"]) and "private" not in stage.table.next
    shown = range(min(count, _MOST_SHOWN))

    def draw_frame(frame: int) -> None:
        stage.canvas.clear()
        if faces_shown:  # they come from the clock
            faces = [(stage.now_ms // (die + 3) + frame) % sides + 1 for die in shown]
            draw(stage.canvas, faces, sides, max(0, 12 - 3 * frame) if count < 4 else 0)
        else:
            draw(stage.canvas, [0] * len(shown), sides, 0)

    frame = 0
    draw_frame(frame)
    stage.paint()
    event = stage.table.apply(command)  # safe in flash from here on
    stage.revealing = stage.tumbling = True
    while stage.settings.values["tumble"]:
        frame += 1
        yield _FRAME_MS
        if stage.waiting or elapsed_ms(stage.now_ms, started_ms) >= _TUMBLE_MS:
            break
        draw_frame(frame)
        if elapsed_ms(stage.now_ms, started_ms) < _PREPARE_BY_MS:
            stage.paint()
            stage.journal.prepare()  # its erase hides in the tumble
        stage.effects.click(900 + 300 * (frame % 3))
    stage.tumbling = False
    return event


def _key_in(stage: "Stage", command: "Json", sizes: "list[int]") -> "Asks[Event]":
    from rolltray_device.ui import keying  # noqa: PLC0415  # so that a tray starts sooner

    game = command["type"] if command["type"] in rules.NAMES else None
    faces = yield from keying.ask_faces(stage, game, sizes, [0] * len(sizes))
    if game:
        return results.apply(stage, rules.get(game).with_faces(stage.table.filled(command), faces))
    return results.apply(stage, dict(command, faces=faces))
