"""What the screens of a 2 Clacky Cubes roll and of a contest share."""

from rolltray_core import limits
from rolltray_core.games.two_d6 import DIE
from rolltray_device.ui import font, pictures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.games.two_d6 import Modifiers
    from rolltray_core.types import Json
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.stage import Stage

SIDE_LETTERS = "ABCDEFGH"


def nudged(setup: "Modifiers", step: int) -> "Json":
    """The fields that move a roll's or a side's modifier. Factors from the laptop fold into it."""
    net = setup.get("modifier", 0) + sum(setup.get("factors", ())) + step
    net = max(-limits.NET_MODIFIER, min(limits.NET_MODIFIER, net))
    return {"modifier": net or None, "factors": None}


def draw_modifier(stage: "Stage", modifier: int) -> int:
    """Tall, against the right edge. Gives the room that is left of it."""
    sprite = font.tall(pictures.signed(modifier))
    stage.canvas.put_right(sprite)
    return 30 - len(sprite)


def working(roll: "Any", gap: bytes) -> bytes:
    """The dice and the modifier. Pips would leave no room, so the dice are numbers on bases."""
    dice = [bytes([each | 0x40 for each in font.render(str(face))]) for face in roll["faces"]]
    return gap.join(dice) + b"\0" + font.render(pictures.signed(roll["modifier"]))


def sum_meaning(name: str, roll: "Any") -> "tuple[Any, ...]":
    """A roll, or a side of a contest, in the page's words."""
    modifier = pictures.signed(roll["modifier"]) if roll["modifier"] else ""
    first, second = roll["faces"]
    return "sum", name, first, second, modifier, roll["total"], (roll["outcome"].upper(),)


def draw_keying(canvas: "Canvas", sizes: "list[int]", faces: "list[int]", at: int) -> None:
    """Two dice at a time, with the letter of their side if there are more."""
    x = pictures.dice(canvas, faces[at - at % 2 : at + 1], DIE)
    if at % 2 == 0:
        pictures.empty_die(canvas, DIE, x)
    canvas.put(b"\x80" * 5, 8 * (at % 2))
    canvas.put_right(font.render(SIDE_LETTERS[at // 2] + "?" if len(faces) > 2 else "KEY"), 1)
