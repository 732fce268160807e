"""The shapes of dice, as data that the reader, the renderer and training all follow."""

import math
from dataclasses import dataclass

from rolltray.vision.reading import Kind, ShapeName

Outline = tuple[tuple[float, float], ...]

UNREAD = ""  # no numeral, or not a whole face
UNMARKED = "6 or 9"  # with no dot or bar to say which
SYMBOL = "symbol"  # a picture in place of a number
NUMERALS = (UNREAD, UNMARKED, SYMBOL, *map(str, range(21)), "00", *map(str, range(30, 100, 10)))


@dataclass(frozen=True)
class DieShape:
    name: ShapeName
    kind: Kind
    faces: tuple[int, ...]
    """The results that it can give."""
    outline: Outline
    """Where a face's corners lie in its straightened crop, anticlockwise on the screen."""
    pointed: bool
    """Whether a face has an apex, which is then the first of three corners that place it. Any
    other face is a regular polygon, and may be straightened any way up."""
    smallest_px: int
    """The least width at which a reading can be sure."""

    def faces_shown_by(self, numeral: str) -> tuple[int, ...]:
        """The results that a numeral could stand for on this die."""
        if numeral == SYMBOL:
            return (max(self.faces),)
        if numeral in (UNMARKED, "9") and 6 in self.faces and 9 not in self.faces:
            return (6,)
        if numeral == UNMARKED:
            return (6, 9) if 9 in self.faces else ()
        if numeral in ("0", "00"):
            return {("d10", "0"): (10,), ("d100", "00"): (0,)}.get((self.name, numeral), ())
        return (int(numeral),) if numeral and int(numeral) in self.faces else ()


def _regular(corners: int, radius: float) -> Outline:
    angles = (math.tau * corner / corners for corner in range(corners))
    return tuple((0.5 - radius * math.sin(each), 0.5 - radius * math.cos(each)) for each in angles)


def _up_to(highest: int) -> tuple[int, ...]:
    return tuple(range(1, highest + 1))


_SQUARE = ((0.07, 0.07), (0.07, 0.93), (0.93, 0.93), (0.93, 0.07))
_SIDE = ((0.5, -0.03), (-0.04, 0.93), (1.04, 0.93))
_KITE = ((0.5, -0.14), (0.08, 0.75), (0.92, 0.75))

SHAPES: dict[str, DieShape] = {
    shape.name: shape
    for shape in (
        DieShape("d6", "d6", _up_to(6), _SQUARE, False, 24),
        DieShape("d4", "d4", _up_to(4), _SIDE, True, 44),
        DieShape("d8", "other", _up_to(8), _regular(3, 0.65), False, 32),
        DieShape("d10", "other", _up_to(10), _KITE, True, 32),
        DieShape("d100", "other", tuple(range(0, 100, 10)), _KITE, True, 40),
        DieShape("d12", "other", _up_to(12), _regular(5, 0.57), False, 36),
        DieShape("d20", "other", _up_to(20), _regular(3, 0.69), False, 44),
    )
}
OTHER_SHAPES = tuple(name for name, shape in SHAPES.items() if shape.kind == "other")
# Every shape and face that a die can show, and where each shape's lie among them.
RESULTS = tuple((shape.name, face) for shape in SHAPES.values() for face in shape.faces)
RESULTS_OF = {
    name: slice(start := RESULTS.index((shape.name, shape.faces[0])), start + len(shape.faces))
    for name, shape in SHAPES.items()
}
