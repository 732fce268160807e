"""The console: a bay for the electronics, its sloping lid, and the clamp behind the matrix.

The bay is modelled with its front edge at y = 0, and `docked` moves it beside the tray. The lid is
modelled flat, with its underside at z = 0, and `sloped` lays it on the bay. It prints face down.
"""

import math

from manifold3d import CrossSection, JoinType, Manifold

from hardware.model import bought, tray
from hardware.model.design import Design
from hardware.model.shapes import (
    Span,
    around,
    box,
    disc,
    hole,
    prism,
    prism_x,
    prism_y,
    rectangle,
    teardrop,
    union,
)
from rolltray_device.hardware import pins
from rolltray_device.ui import font

LID_LENGTH, LID = 116.0, 2.4  # a 12 mm button's thread takes a panel of up to 3 mm
BAY_WALL = 2.0
PILOT = 2.6  # for an M3 screw to cut its own thread

# Up the lid, from its front edge.
LABEL_Y, BUTTON_Y, LIGHT_Y, MATRIX_Y = 11.0, 26.0, 52.0, 78.0
CLAMP_SCREWS_Y = (41.0, 101.0)
BUTTON_PITCH, LABEL_PIXEL = 26.0, 1.1
MATRIX_X = -6.0  # with the light and the clamp: off centre, for the plugs at its input end
PIEZO_PLACE = (-55.0, 49.0)
MATRIX_FACE, LIGHT_FACE = LID - 1.2, LID - 0.6  # the light shines through the last 0.6 mm
MATRIX_BACK, LIGHT_BACK = MATRIX_FACE - bought.MATRIX[2], LIGHT_FACE - bought.LIGHT[2]
CLAMP_X = around(MATRIX_X, 14)
CLAMP_Z = (MATRIX_BACK - bought.FOAM_TAPE - 3, MATRIX_BACK - bought.FOAM_TAPE)

SWITCH_PLACE = (-18.0, 32.0)  # x and z, in the back wall
CELLS_X, POCKET_HEIGHT = 42.0, 34.0  # the holder stands out of its pocket, to be gripped
LEADS_PLACE = (5.0, 46.0)  # the hole for the holder's leads, beside the pocket
FENCE, FENCE_WALL = 4.0, 1.6


def docked(design: Design, solid: Manifold) -> Manifold:
    (_, right), (front, _) = tray.extent(design)
    return solid.translate((right + tray.DOCK + design.console_width / 2, front, 0))


def sloped(design: Design, solid: Manifold) -> Manifold:
    return solid.rotate((design.console_slope_deg, 0, 0)).translate((0, 0, design.console_front))


def depth(design: Design) -> float:
    return LID_LENGTH * math.cos(math.radians(design.console_slope_deg))


def buttons() -> dict[str, float]:
    """Each button's x, in the order of the self-test's marks."""
    middle = (len(pins.BUTTONS) - 1) / 2
    return {name: (n - middle) * BUTTON_PITCH for n, (name, _) in enumerate(pins.BUTTONS)}


def lid_screws(design: Design) -> list[tuple[float, float]]:
    return [(x, y) for x in around(0, design.console_width - 13) for y in (6.5, LID_LENGTH - 9)]


def breadboard_place(design: Design) -> tuple[Span, Span]:
    """Against the right wall, with the Pico's USB socket towards it."""
    right = design.console_width / 2 - BAY_WALL - bought.BREADBOARD_TABS - design.fit
    back = depth(design) - BAY_WALL - 5
    return (right - bought.BREADBOARD[0], right), (back - bought.BREADBOARD[1], back)


def cells_place(design: Design) -> tuple[Span, Span]:
    """Outside the back wall, so that the cells change with the lid on."""
    front = depth(design) + design.fit
    return around(CELLS_X, bought.CELLS[0]), (front, front + bought.CELLS[1])


def usb_centre(design: Design) -> tuple[float, float]:
    """Its y and z."""
    z = design.base + bought.BREADBOARD[2] + bought.HEADER + bought.PICO[2] + 1.3
    return sum(breadboard_place(design)[1]) / 2, z


def _outline(design: Design) -> CrossSection:
    return rectangle(around(0, design.console_width), (0, LID_LENGTH), 6)


def _fence(inside: CrossSection, gap: float, z: Span) -> Manifold:
    outside = inside.offset(gap + FENCE_WALL, JoinType.Miter)
    return prism(outside - inside.offset(gap, JoinType.Miter), z)


def _cells_pocket(design: Design) -> Manifold:
    inside = rectangle(*cells_place(design))
    floor = prism(inside.offset(design.fit + FENCE_WALL, JoinType.Miter), (0, design.base))
    return floor + _fence(inside, design.fit, (0, POCKET_HEIGHT))


def _post(design: Design, x: float, y: float) -> Manifold:
    """Hangs in a corner on a steep gusset, which leaves the floor free."""
    top = sloped(design, box(around(x, 10), around(y, 12), (-10, 3)))
    corner_x = math.copysign(design.console_width / 2, x)
    corner_y = 0 if y < LID_LENGTH / 2 else depth(design)
    root = top.bounding_box()[2] - 19
    return (top + box(around(corner_x, 1), around(corner_y, 1), (root, root + 1))).hull()


def bay(design: Design) -> Manifold:
    outline = _outline(design).scale((1, depth(design) / LID_LENGTH))
    whole = prism(outline, (0, 150)) - sloped(design, box((-200, 200), (-50, 300), (0, 200)))
    low = 1, design.base + FENCE
    hollow = prism(outline.offset(-BAY_WALL, JoinType.Miter), (design.base, 150)) - union(
        [
            _fence(rectangle(*breadboard_place(design)), bought.BREADBOARD_TABS + design.fit, low),
            *(_post(design, *place) for place in lid_screws(design)),
        ]
    )
    wide, tall = (side + 4 for side in bought.USB_PLUG)
    port = rectangle(around(0, wide), around(0, tall)) + rectangle(
        (-4, 4), (0, (tall + wide) / 2 - 4)
    )
    switch = teardrop(bought.SWITCH_THREAD + 2 * design.fit).translate(SWITCH_PLACE)
    cuts = [
        hollow,
        prism_x(port.hull().translate(usb_centre(design)), around(design.console_width / 2, 6)),
        prism_y(switch + teardrop(4).translate(LEADS_PLACE), around(depth(design), 6)),
        *(sloped(design, prism(hole(PILOT, *place), (-9, 1))) for place in lid_screws(design)),
    ]
    tails = [tray.tail().translate((-design.console_width / 2, y, 0)) for y in tray.DOCKS_Y]
    return union([whole, _cells_pocket(design), *tails]) - union(cuts)


def label(name: str) -> CrossSection:
    """In the matrix's own letters. The pixels overlap a little, so that diagonals join."""
    columns, letters = font.render(name), CrossSection()
    for x, column in enumerate(columns):
        for y in range(5):
            if column >> y & 1:
                letters += rectangle(around(x - (len(columns) - 1) / 2, 1.1), around(2 - y, 1.1))
    return letters.scale(LABEL_PIXEL)


def labels() -> Manifold:
    words = [label(name).translate((x, LABEL_Y)) for name, x in buttons().items()]
    return union(prism(word, (LID - 0.6, LID + 0.01)) for word in words)


def matrix_outline() -> CrossSection:
    return rectangle(around(MATRIX_X, bought.MATRIX[0]), around(MATRIX_Y, bought.MATRIX[1]))


def matrix_gap(design: Design) -> float:
    """More than other parts get, since its four blocks are never quite in line."""
    return design.fit + 0.2


def light_outline() -> CrossSection:
    return rectangle(around(MATRIX_X, bought.LIGHT[0]), around(LIGHT_Y, bought.LIGHT[1]))


def lid(design: Design) -> Manifold:
    gap = 2 * design.fit
    piezo = hole(bought.PIEZO[0] + gap, *PIEZO_PLACE)
    body = [
        prism(_outline(design), (0, LID)),
        _fence(matrix_outline(), matrix_gap(design), (-4, 1)),
        prism(disc(bought.PIEZO[0] + 4, *PIEZO_PLACE), (-bought.PIEZO[1], 1)),
        *(prism(disc(7.5, MATRIX_X, y), (CLAMP_Z[1], 1)) for y in CLAMP_SCREWS_Y),
    ]
    through = [
        matrix_outline().offset(-0.5, JoinType.Miter),
        hole(3, *PIEZO_PLACE),
        *(hole(bought.BUTTON_THREAD + gap, x, BUTTON_Y) for x in buttons().values()),
        *(hole(bought.SCREW + gap, *place) for place in lid_screws(design)),
    ]
    cuts = [
        labels(),
        prism(matrix_outline().offset(matrix_gap(design), JoinType.Miter), (-20, MATRIX_FACE)),
        prism(light_outline().offset(design.fit, JoinType.Miter), (-1, LIGHT_FACE)),
        prism(piezo, (-20, 0)),
        *(prism(hole(PILOT, MATRIX_X, y), (-20, -2)) for y in CLAMP_SCREWS_Y),
        *(prism(outline, (-20, 20)) for outline in through),
    ]
    return union(body) - union(cuts)


def clamp(design: Design) -> Manifold:
    """Presses the matrix and the light into the lid, through foam tape."""
    bar = rectangle(CLAMP_X, (CLAMP_SCREWS_Y[0] - 4.5, CLAMP_SCREWS_Y[1] + 4.5), 3)
    for y in CLAMP_SCREWS_Y:
        bar -= hole(bought.SCREW + 2 * design.fit, MATRIX_X, y)
    finger = box(CLAMP_X, around(LIGHT_Y, 8), (CLAMP_Z[0], LIGHT_BACK - bought.FOAM_TAPE))
    return prism(bar, CLAMP_Z) + finger
