"""The camera arm: a mast that bolts to the tray, and a cradle that tilts on top of it.

Both print lying on their right side, so the mast's layers run along it. The cradle and the webcam
are modelled about the pivot, with the lens looking along -y, and `aimed` puts them in place.
"""

from manifold3d import CrossSection, Manifold

from hardware.model import bought, optics, tray
from hardware.model.design import Design
from hardware.model.shapes import (
    around,
    box,
    disc,
    hexagon,
    hole,
    prism,
    prism_x,
    rectangle,
    teardrop,
    union,
)
from hardware.model.tray import LUG_X, MAST_X

HEAD = 32.0
PLATE = (20.0, 25.0)  # its two faces, above the pivot
SCREW_Y = 32.0  # behind the pivot, clear of the mast's head
FOOT_HEIGHT = 12.0
POINTER = 24.0
TICK_DEG = 5
HEAD_POCKET = bought.BOLT_HEAD + 0.5


def pivot(design: Design) -> tuple[float, float]:
    """Its y and z, worked back from where the lens must be."""
    view, webcam = optics.camera(design), design.webcam
    _, down, forward = view.axes
    place = view.eye + down * (PLATE[1] + webcam.lens_height)
    place += forward * (SCREW_Y - webcam.socket_setback)
    return float(place[1]), float(place[2])


def aimed(design: Design, solid: Manifold, off_deg: float = 0) -> Manifold:
    return solid.rotate((90 - design.tilt_deg - off_deg, 0, 0)).translate((0, *pivot(design)))


def foot_span(design: Design) -> tuple[float, float]:
    return tray.extent(design)[1][1] + design.fit, pivot(design)[0] + design.foot_reach


def _ticks(design: Design) -> CrossSection:
    """The long one is the design's tilt."""
    marks = CrossSection()
    for degrees in range(-design.tilt_range_deg, design.tilt_range_deg + 1, TICK_DEG):
        length = 4 if degrees else 9
        marks += rectangle((-0.45, 0.45), (-POINTER - 1 - length, -POINTER - 1)).rotate(degrees)
    return marks.translate(pivot(design))


def tie_places(design: Design) -> list[tuple[float, float]]:
    """The y and z of the slots for cable ties, from the top down."""
    y, z = pivot(design)
    return [(y + 7, z - 50), (y + 7, 50), (foot_span(design)[1] - 8, FOOT_HEIGHT / 2)]


def mast(design: Design) -> Manifold:
    (y, z), (nose, heel) = pivot(design), foot_span(design)
    toe = rectangle((nose, nose + 2 * tray.BOLT_BACK), (0, design.rim))
    profile = (toe + rectangle((nose, y), (0, 2 * FOOT_HEIGHT))).hull()
    profile += rectangle((nose, heel), (0, FOOT_HEIGHT))
    profile += (disc(25, y, z) + rectangle(around(y, 26), (0, 1))).hull()
    for place in tie_places(design):
        profile -= rectangle(around(place[0], 4), around(place[1], 5))
    bolts = (y, z), tray.bolt_place(design)
    for place in bolts:
        profile -= hole(bought.BOLT + 2 * design.fit, *place)
    pocket = hexagon(bought.BOLT_FLATS + 2 * design.fit)
    depth = MAST_X[0] - 1, MAST_X[0] + HEAD_POCKET
    cuts = [prism_x(pocket.translate(place), depth) for place in bolts]
    cuts.append(prism_x(_ticks(design), (MAST_X[1] - 0.8, MAST_X[1] + 1)))
    return prism_x(profile, MAST_X) + tray.at_bowl_dock(design, tray.socket(design)) - union(cuts)


def cradle(design: Design) -> Manifold:
    plate = rectangle((-10, SCREW_Y + 20), PLATE)
    point = [(-8, -13), (0, -POINTER), (8, -13)]
    pointer = CrossSection(point).rotate(design.tilt_deg - 90)
    cheek = (disc(HEAD) + rectangle((-10, 16), PLATE)).hull() + pointer
    cheek -= hole(bought.BOLT + 2 * design.fit)
    screw = teardrop(bought.BOLT + 2 * design.fit, 180).translate((0, SCREW_Y))
    solid = prism_x(plate, (-LUG_X[1], LUG_X[1])) + prism_x(cheek, LUG_X)
    return solid - prism(screw, (PLATE[0] - 1, PLATE[1] + 1))


def webcam(design: Design) -> Manifold:
    """Inside the published box: a head at the front, on a folded clip."""
    (wide, deep, tall), spec = design.webcam.size, design.webcam
    front, seat = SCREW_Y - spec.socket_setback, PLATE[1]
    face = rectangle(around(0, wide), (seat + 2 * spec.lens_height - tall, seat + tall), 8)
    head = prism(face, (-front - 25, -front)).rotate((90, 0, 0))
    return head + box(around(0, 45), (front + 4, front + deep), (seat, seat + 18))


def webcam_box(design: Design) -> Manifold:
    wide, deep, tall = design.webcam.size
    front = SCREW_Y - design.webcam.socket_setback
    return box(around(0, wide), (front, front + deep), (PLATE[1], PLATE[1] + tall))


def camera_screw() -> Manifold:
    """Up to the plate's top: the rest is inside the webcam."""
    diameter, height = bought.CAMERA_SCREW_HEAD
    head = prism(disc(diameter, 0, SCREW_Y), (PLATE[0] - height, PLATE[0]))
    return head + prism(disc(bought.BOLT, 0, SCREW_Y), (PLATE[0] - 1, PLATE[1]))


def bolt(place: tuple[float, float]) -> Manifold:
    seat = MAST_X[0] + HEAD_POCKET
    head = prism_x(hexagon(bought.BOLT_FLATS).translate(place), (seat - bought.BOLT_HEAD, seat))
    return head + prism_x(disc(bought.BOLT, *place), (seat - 1, seat + bought.BOLT_LENGTH))


def wing_nut(place: tuple[float, float], turning: bool) -> Manifold:
    span, height = bought.WING_NUT
    x = LUG_X[1], LUG_X[1] + height
    if turning:
        solid = prism_x(disc(span), x)
    else:
        wings = prism_x(rectangle(around(0, span), around(0, 3)), (x[0] + 3, x[1]))
        solid = wings + prism_x(disc(13), (x[0], x[0] + bought.WING_NUT_THREAD))
    thread = prism_x(disc(bought.BOLT), (x[0] - 1, x[1] + 1))
    return (solid - thread).translate((0, *place))
