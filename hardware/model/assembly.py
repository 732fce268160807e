"""Every printed and bought part in its place, with what holds it there."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from manifold3d import Manifold

from hardware.model import arm, bought, console, lamp, tray
from hardware.model.design import Design
from hardware.model.shapes import (
    Point,
    around,
    box,
    disc,
    on_bed,
    prism,
    prism_y,
    rectangle,
    union,
)


@dataclass(frozen=True, eq=False)
class Body:
    name: str
    solid: Manifold
    colour: str
    held_by: tuple[str, ...] = ()  # what it must touch; everything else it must clear
    room: Manifold | None = None  # all the space that it needs, with its plugs and wires
    play: tuple[Point, ...] = ()  # directions in which it must be loose enough to go in

    @property
    def claim(self) -> Manifold:
        return self.solid if self.room is None else self.room


# How each part is turned from its model to lie on the bed.
_PRINTED = {
    "tray": (tray.tray, (0, 0, 0)),
    "bowl": (tray.bowl, (0, 0, 0)),
    "bay": (console.bay, (0, 0, 0)),
    "lid": (console.lid, (0, 180, 0)),
    "clamp": (console.clamp, (0, 0, 0)),
    "mast": (arm.mast, (0, 90, 0)),
    "cradle": (arm.cradle, (0, 90, 0)),
}
PRINTED = tuple(_PRINTED)
DARK, LIGHT, ACCENT, STEEL, BLACK = "#54607a", "#e9e6dc", "#d98a2b", "#b4b9c0", "#2b2b2e"
FELT = "#2f6b3c"
_FLAT: tuple[Point, ...] = ((1, 0, 0), (0, 1, 0))


@cache
def model(design: Design, name: str) -> Manifold:
    return _PRINTED[name][0](design).simplify(0.001)


def upright(name: str, solid: Manifold) -> Manifold:
    """A part's model, or a piece of it, the way up that it is printed."""
    return solid.rotate(_PRINTED[name][1])


def as_printed(design: Design, name: str) -> Manifold:
    return on_bed(upright(name, model(design, name)))


def _screw(x: float, y: float, seat: float, down: bool) -> Manifold:
    """Only the core of its thread, which cuts into the plastic."""
    diameter, height = bought.SCREW_HEAD
    screw = prism(disc(diameter), (0, height)) + prism(
        disc(bought.SCREW_CORE), (-bought.SCREW_LENGTH, 1)
    )
    return screw.rotate((0 if down else 180, 0, 0)).translate((x, y, seat))


def _on_lid(design: Design) -> Iterator[Body]:
    yield Body("lid", model(design, "lid"), LIGHT, ("bay",))
    yield Body("clamp", model(design, "clamp"), ACCENT, ("lid",))
    back, end = console.MATRIX_BACK, console.MATRIX_X + bought.MATRIX[0] / 2
    matrix = prism(console.matrix_outline(), (back, console.MATRIX_FACE))
    # Some are sold with the header pointing out from the end, and some in along the back.
    header = around(console.MATRIX_Y, 14)
    plugs = box((end - 1, end + bought.JUMPER_PLUG), header, (back - 3, back + 6))
    plugs += box((end - 8 - bought.JUMPER_PLUG, end), header, (back - 5, back + 1))
    yield Body("matrix", matrix, BLACK, ("lid",), matrix + plugs, _FLAT)
    light = prism(console.light_outline(), (console.LIGHT_BACK, console.LIGHT_FACE))
    ends = around(console.MATRIX_X, 42)
    leads = [box(around(x, 8), around(console.LIGHT_Y, 9), (-9, 0)) for x in ends]
    yield Body("light", light, "#4d9c5a", ("lid",), union([light, *leads]), _FLAT)
    for name, y, z in (
        ("matrix", console.MATRIX_Y, back),
        ("light", console.LIGHT_Y, console.LIGHT_BACK),
    ):
        pad = box(
            console.CLAMP_X, around(y, 8 if name == "light" else 24), (z - bought.FOAM_TAPE, z)
        )
        yield Body(f"{name} pad", pad, "#ffffff", (name, "clamp"))
    diameter, height = bought.PIEZO
    piezo = prism(disc(diameter, *console.PIEZO_PLACE), (-height, 0))
    leads = [prism(disc(10, *console.PIEZO_PLACE), (-height - bought.JUMPER_PLUG, -1))]
    yield Body("piezo", piezo, BLACK, ("lid",), union([piezo, *leads]), _FLAT)
    top = console.LID
    button = prism(disc(bought.BUTTON_CAP), (top, top + 3)) + prism(
        disc(bought.BUTTON_NUT), (-2, 0)
    )
    button += prism(disc(bought.BUTTON_THREAD), (-10, top + bought.BUTTON_ABOVE))
    wired = button + prism(disc(bought.BUTTON_THREAD), (-bought.BUTTON_BELOW, 0))
    for name, x in console.buttons().items():
        place, colour = (x, console.BUTTON_Y, 0), "#c8342c" if name == "ROLL" else "#44464c"
        yield Body(name, button.translate(place), colour, ("lid",), wired.translate(place), _FLAT)
    for number, (x, y) in enumerate(console.lid_screws(design), 1):
        yield Body(f"lid screw {number}", _screw(x, y, top, True), STEEL, ("lid",))
    for number, y in enumerate(console.CLAMP_SCREWS_Y, 1):
        screw = _screw(console.MATRIX_X, y, console.CLAMP_Z[0], False)
        yield Body(f"clamp screw {number}", screw, STEEL, ("clamp",))


def _in_bay(design: Design) -> Iterator[Body]:
    yield Body("bay", model(design, "bay"), DARK)
    (x, y), base = console.breadboard_place(design), design.base
    top, tabs = base + bought.BREADBOARD[2], bought.BREADBOARD_TABS
    board = box(x, y, (base, top))
    room = board + box((x[0] - tabs, x[1] + tabs), (y[0] - tabs, y[1] + tabs), (base, base + 5))
    usb_y, usb_z = console.usb_centre(design)
    pico_x, pico_y = (x[1] - 3 - bought.PICO[0], x[1] - 3), around(usb_y, bought.PICO[1])
    wires = rectangle((x[0] + 3, x[1] - 3), (y[0] + 1, y[1] - 1))
    wires -= rectangle((pico_x[0] - 0.1, x[1]), around(usb_y, bought.PICO[1] + 0.1))
    room += prism(wires, (base + 1, top + bought.JUMPER_PLUG))
    yield Body("breadboard", board, "#f4f2ea", ("bay",), room, _FLAT)
    pico = box(pico_x, pico_y, (top, top + bought.HEADER + bought.PICO[2]))
    pico += box((pico_x[1] - 5, pico_x[1] + 1.3), around(usb_y, 8), around(usb_z, 2.7))
    yield Body("Pico", pico, "#1c7a48", ("breadboard",))
    wide, tall = bought.USB_PLUG
    plug = box((pico_x[1] + 1.3, pico_x[1] + 26), around(usb_y, wide), around(usb_z, tall))
    yield Body("USB plug", plug, BLACK, ("Pico",))
    x, y = console.cells_place(design)
    yield Body("cells", box(x, y, (base, base + bought.CELLS[2])), "#3a3a3f", ("bay",), play=_FLAT)
    (at, z), wall = console.SWITCH_PLACE, console.depth(design) - console.BAY_WALL
    wide, long, tall = bought.BOOST
    boost = box(around(at, wide), (wall - 5 - long, wall - 5), (base, base + tall))
    yield Body("boost", boost, "#2a62b8", ("bay",))
    wide, long, tall = bought.SWITCH_BODY
    switch = box(around(at, wide), (wall - long, wall), around(z, tall))
    switch += prism_y(disc(bought.SWITCH_THREAD, at, z), (wall - 1, wall + 16))
    yield Body("switch", switch, STEEL, ("bay",), play=((1, 0, 0), (0, 0, 1)))


def head(design: Design, off_deg: float = 0) -> list[Body]:
    """What tilts with the cradle."""
    parts = [
        Body("cradle", model(design, "cradle"), ACCENT, ("mast",)),
        Body("webcam", arm.webcam(design), "#4a4b52", ("cradle",), arm.webcam_box(design)),
        Body("camera screw", arm.camera_screw(), STEEL, ("cradle", "webcam")),
    ]
    return [_moved(body, lambda solid: arm.aimed(design, solid, off_deg)) for body in parts]


def _arm(design: Design) -> Iterator[Body]:
    yield Body("mast", model(design, "mast"), DARK, ("tray",))
    yield from head(design)
    yield Body("lamp", lamp.lamp(design), "#e4e6ea", ("mast",))
    joints = ("foot", tray.bolt_place(design), "tray"), ("pivot", arm.pivot(design), "cradle")
    for name, place, cheek in joints:
        yield Body(f"{name} bolt", arm.bolt(place), STEEL, ("mast",))
        nut, turning = arm.wing_nut(place, False), arm.wing_nut(place, True)
        yield Body(f"{name} nut", nut, STEEL, (cheek, f"{name} bolt"), turning)


def feet(design: Design) -> dict[str, list[tuple[float, float]]]:
    """Where the rubber feet go under each part."""

    def corners(x: tuple[float, float], y: tuple[float, float]) -> list[tuple[float, float]]:
        return [(a, b) for a in (x[0] + 10, x[1] - 10) for b in (y[0] + 10, y[1] - 10)]

    nose, heel = arm.foot_span(design)
    plan = box(around(0, design.console_width), (0, console.depth(design)), (0, 1))
    x0, y0, _, x1, y1, _ = console.docked(design, plan).bounding_box()
    return {
        "tray": corners(*tray.extent(design)),
        "mast": [(0, nose + 10), (0, heel - 6)],
        "bowl": corners(*tray.bowl_extent(design)),
        "bay": corners((x0, x1), (y0, y1)),
    }


def _moved(body: Body, move: Callable[[Manifold], Manifold]) -> Body:
    room = None if body.room is None else move(body.room)
    return replace(body, solid=move(body.solid), room=room)


def on_console(design: Design, solid: Manifold) -> Manifold:
    """From the lid's own coordinates to the table's."""
    return console.docked(design, console.sloped(design, solid))


def lid_bodies(design: Design) -> list[Body]:
    slope = math.radians(design.console_slope_deg)
    along: tuple[Point, ...] = ((1, 0, 0), (0, math.cos(slope), math.sin(slope)))
    return [
        replace(_moved(body, partial(on_console, design)), play=along if body.play else ())
        for body in _on_lid(design)
    ]


def bay_bodies(design: Design) -> list[Body]:
    return [_moved(body, partial(console.docked, design)) for body in _in_bay(design)]


@cache
def bodies(design: Design) -> tuple[Body, ...]:
    diameter, height = bought.FOOT
    return (
        Body("tray", model(design, "tray"), DARK),
        Body("felt", tray.felt(design), FELT, ("tray",), play=_FLAT),
        Body("bowl", model(design, "bowl"), ACCENT),
        *_arm(design),
        *bay_bodies(design),
        *lid_bodies(design),
        *(
            Body(f"{part} foot {n}", prism(disc(diameter, *at), (-height, 0)), BLACK, (part,))
            for part, places in feet(design).items()
            for n, at in enumerate(places, 1)
        ),
    )
