"""The test print: a piece for every fit, each cut out of the real part's model.

A piece lies on the bed the same way up as its part, so its holes and bridges print alike.
"""

from dataclasses import dataclass

from manifold3d import CrossSection, JoinType, Manifold

from hardware.model import arm, assembly, bought, console, tray
from hardware.model.design import Design
from hardware.model.shapes import around, box, disc, on_bed, prism, rectangle, union

NAME = "fit-test"
_DOVETAIL_Z = (0, 8)  # the first layers are the ones that spread
_ANY = (-300, 300)


@dataclass(frozen=True, eq=False)
class Piece:
    name: str
    part: str
    window: Manifold  # what is cut out, in the coordinates of the part's model
    place: tuple[float, float]  # its centre on the bed


def _ring(inside: CrossSection, gap: float) -> CrossSection:
    """A pocket's wall, and a ledge of its floor."""
    outside = inside.offset(gap + console.FENCE_WALL, JoinType.Miter)
    return outside - inside.offset(-1, JoinType.Miter)


def _panel(design: Design) -> Manifold:
    roll, (screw_x, screw_y) = console.buttons()["ROLL"], console.lid_screws(design)[0]
    frame = console.matrix_outline().offset(
        console.matrix_gap(design) + console.FENCE_WALL, JoinType.Miter
    )
    shapes = (
        frame,
        rectangle(around(console.MATRIX_X, 9), (console.CLAMP_SCREWS_Y[0] - 4.5, console.MATRIX_Y)),
        console.light_outline().offset(2, JoinType.Miter),
        disc(bought.PIEZO[0] + 5, *console.PIEZO_PLACE),
        rectangle(around(console.PIEZO_PLACE[0] - 4, 8), (console.BUTTON_Y, console.MATRIX_Y)),
        rectangle(around(roll, 21), (screw_y - 4, console.BUTTON_Y + 10)),
        rectangle((screw_x - 4, roll), around(screw_y, 8)),
    )
    return union(prism(shape, _ANY) for shape in shapes)


def _breadboard(design: Design) -> Manifold:
    """With the wall's USB hole, which must line up with the Pico."""
    x, y = console.breadboard_place(design)
    fence = _ring(rectangle(x, y), bought.BREADBOARD_TABS + design.fit)
    usb_y, usb_z = console.usb_centre(design)
    wall = box((x[1], design.console_width), around(usb_y, 22), (0, usb_z + 13))
    return prism(fence, (0, design.base + console.FENCE)) + wall


def pieces(design: Design) -> list[Piece]:
    (_, right), (front, _) = tray.extent(design)
    left, dock, wall = -design.console_width / 2, tray.DOCKS_Y[0], console.depth(design)
    pocket = rectangle(*console.cells_place(design)).offset(design.fit + 2, JoinType.Miter)
    switch_x, switch_z = console.SWITCH_PLACE
    top = design.console_front
    (pivot_y, pivot_z), (bolt_y, bolt_z) = arm.pivot(design), tray.bolt_place(design)
    windows = (
        ("panel", "lid", _panel(design), (0, 42)),
        ("breadboard frame", "bay", _breadboard(design), (-35, -50)),
        ("battery pocket", "bay", prism(pocket, (5, 8)), (-37, -50)),
        ("switch hole", "bay",
            box(around(switch_x, 13), (wall - 8, wall + 1), (0, switch_z + 7)), (32, -38)),
        ("screw post", "bay", box((left, left + 12), (0, 12), (top - 8, top + 9)), (64, -32)),
        ("tail", "bay", box((left - 7, left + 5), around(dock, 16), _DOVETAIL_Z), (32, -68)),
        ("socket", "tray",
            box((right - 5, right + 8), around(front + dock, 22), _DOVETAIL_Z), (64, -68)),
        ("lug", "tray", box(_ANY, around(bolt_y, 16), around(bolt_z, 16)), (-68, 8)),
        ("bolt pocket", "mast", box(_ANY, around(pivot_y, 19), around(pivot_z, 18)), (-40, 8)),
        ("camera plate", "cradle", box(around(0, 16), around(arm.SCREW_Y, 18), _ANY), (-15, 4)),
    )  # fmt: skip
    return [Piece(*row) for row in windows]


def cut(design: Design, piece: Piece) -> Manifold:
    """The piece where it lies in its part's model."""
    return (assembly.model(design, piece.part) ^ piece.window).simplify(0.001)


def as_printed(design: Design) -> dict[str, Manifold]:
    """Each piece by its name, in its place on the bed."""
    return {
        piece.name: on_bed(assembly.upright(piece.part, cut(design, piece))).translate(
            (*piece.place, 0)
        )
        for piece in pieces(design)
    }


def every_print(design: Design) -> dict[str, Manifold]:
    """Each file to print, by its name: the test first, then the parts."""
    test = on_bed(union(as_printed(design).values()))
    return {NAME: test} | {name: assembly.as_printed(design, name) for name in assembly.PRINTED}
