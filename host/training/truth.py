"""What is known about a picture, rendered or real."""

from dataclasses import dataclass

from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.geometry import Array

BARELY_VISIBLE = 0.3


@dataclass(frozen=True, eq=False)
class Face:
    """A face that the camera can see."""

    corners: Array
    """In pixels, anticlockwise on the screen. A d4's start at the apex. So do a d10's, and its
    blunt corner is left out."""
    facing: float = 1.0
    """The cosine of its angle to the line of sight."""
    visible: float = 1.0
    """The share of it that no other piece covers."""
    others: tuple[int, int] = (0, 0)
    """The numbers that belong to a d4's left and right corners, or 0 where unknown."""
    telling: bool = True
    """Whether it gives the result: it is the top, or a side of a d4."""
    number: int | None = None
    """What a d6's face counts, or the number that belongs to a d4's apex."""
    numeral: str | None = None
    """One of `die_shapes.NUMERALS`, where that is known."""
    normal: complex | None = None
    """The part of its unit normal that lies across the line of sight, as x + iy in the picture."""
    glare: float = 0.0
    """The most light that a highlight adds to its marks. At 1 nothing is left of them."""


@dataclass(frozen=True, eq=False)
class Thing:
    """A die, or with kind "none" something that could be taken for one."""

    kind: str
    value: int | None
    style: str
    box: Array
    faces: tuple[Face, ...] = ()
    fault: str | None = None
    visible: float = 1.0
    tilt_deg: float = 0.0
    """The line of sight's angle from vertical."""
    loose: bool = False
    """Whether the box is only roughly right."""
    face: int | None = None
    """The result, of any shape of die, where it is known."""

    @property
    def shape(self) -> str | None:
        """A name in `die_shapes.SHAPES`. An `other` die has it as its style, if it is known."""
        name = self.style if self.kind == "other" else self.kind
        return name if name in SHAPES else None

    @property
    def result(self) -> tuple[str, int] | None:
        """The shape and the face, if both are known."""
        face = self.value if self.face is None else self.face
        return None if self.shape is None or face is None else (self.shape, face)

    @property
    def telling_faces(self) -> list[Face]:
        return [face for face in self.faces if face.telling]

    @property
    def centre(self) -> Array:
        centre: Array = (self.box[:2] + self.box[2:]) / 2
        return centre

    @property
    def size(self) -> float:
        return float(max(self.box[2:] - self.box[:2]))


@dataclass(frozen=True, eq=False)
class Picture:
    image: Array
    things: tuple[Thing, ...]
    real: bool = False

    @property
    def dice(self) -> list[Thing]:
        return [thing for thing in self.things if thing.kind != "none"]

    def in_view(self, thing: Thing) -> bool:
        height, width = self.image.shape[:2]
        x, y = thing.centre
        return thing.visible > BARELY_VISIBLE and 0 < x < width and 0 < y < height

    def shows_a_die(self, centre: Array, size: float) -> bool:
        """Whether a box is so near a die's that calling it no die would confuse a network."""
        return any(
            0.55 < size / die.size < 1.9 and max(abs(centre - die.centre)) < 0.3 * die.size
            for die in self.dice
        )
