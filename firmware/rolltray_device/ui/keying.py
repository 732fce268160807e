"""Keying in the faces of real dice."""

from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import font, games, pictures
from rolltray_device.ui.canvas import WIDTH
from rolltray_device.ui.stage import STEPS, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Asks, Stage

MOST_TURNED = 20  # sides; a larger die is keyed in digit by digit


def ask_faces(
    stage: "Stage", game: "str | None", sizes: "list[int]", faces: "list[int]"
) -> "Asks[list[int]]":
    """The faces of a known number of dice. A face of 0 is not known yet."""
    stage.at_home = False
    draw_dice = games.get(game).draw_keying if game else draw_keying
    at = 0

    def draw(face: "int | None") -> None:
        faces[at] = face or 0
        stage.canvas.clear()
        draw_dice(stage.canvas, sizes, faces, at)

    while at < len(faces):
        sides = sizes[at]
        if sides > MOST_TURNED:
            face = yield from ask_digits(stage, f"D{sides}", sides, faces[at])
        else:
            face = yield from turn(
                stage, range(1, sides + 1), faces[at] or first_face(sides, at), draw
            )
        if face:
            faces[at] = face
        elif not at:
            raise Leave
        at += 1 if face else -1
    return faces


def first_face(sides: int, at: int) -> "int | None":
    """A d6 starts on a face, which saves half a turn. 2 and 5 suit dice that are read low first."""
    return 2 + 3 * (at % 2) if sides == 6 else None


def turn(
    stage: "Stage",
    values: "Sequence[int]",
    value: "int | None",
    draw: "Callable[[int | None], None]",
) -> "Asks[int | None]":
    """LEFT and RIGHT go round the values, and OK takes one. BACK gives None.

    ROLL takes only a value that was turned, so that pressing it again and again makes up no roll.
    """
    order, taking = list(values), [OK]
    while True:
        draw(value)
        stage.canvas.meaning = stage.canvas.meaning or ("key",)
        key = yield from stage.key()
        if key in STEPS:
            at = min(0, STEPS[key]) if value is None else order.index(value) + STEPS[key]
            value, taking = order[at % len(order)], [OK, ROLL]
        elif key == BACK:
            return None
        elif key in taking and value is not None:
            return value
        else:
            stage.left_ms = 0  # say at once why nothing happened


def ask_digits(stage: "Stage", word: str, sides: int, face: int) -> "Asks[int | None]":
    """One face of a large die. As on real percentile dice, 00 is 100, and so 000 is 1,000."""
    low, high = (0, sides - 1) if sides in (100, 1000) else (1, sides)
    places = len(str(high))
    units = [10**place for place in range(places - 1, -1, -1)]
    digits = [face // unit % 10 if face else None for unit in units]
    at = 0

    def draw(digit: "int | None") -> None:
        digits[at] = digit
        stage.canvas.line(word, "".join(["?" if each is None else str(each) for each in digits]))
        stage.canvas.put(b"\xc0" * 3, WIDTH + 1 - 4 * (places - at))
        stage.canvas.meaning = ("digit",)

    while True:
        before = sum([(digits[place] or 0) * units[place] for place in range(at)])
        if at == places:
            return before or sides
        unit = units[at]
        fitting = [d for d in range(10) if low - unit < before + d * unit <= high]
        if (
            yield from turn(stage, fitting, digits[at] if digits[at] in fitting else None, draw)
        ) is None:
            if not at:
                return None
            at -= 1
        else:
            at += 1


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
