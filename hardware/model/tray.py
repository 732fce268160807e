"""The rolling tray and the bowl, and the dovetails that hold the bowl and the console.

Three walls are upright and meet the floor with no fillet, which would cock a die. The back wall
leans out along the camera's line of sight.
"""

import math

from manifold3d import CrossSection, JoinType, Manifold

from hardware.model import bought, optics
from hardware.model.design import Design
from hardware.model.shapes import Span, around, box, prism, prism_x, rectangle, teardrop, union

DOCK = 7.0  # the gap that a dovetail spans
DOCK_HEIGHT = 18.0
DOCKS_Y = (28.0, 85.0)  # the console's dovetails, from the tray's front
BOWL = (78.0, 58.0, 24.0)
MAST_X = (-7.0, 7.0)
LUG_X = (7.0, 15.0)
BOLT_BACK, BOLT_UP = 19.0, 17.0  # far enough from the wall and the table to turn a wing nut


def floor(design: Design) -> CrossSection:
    x, y = around(0, design.floor_width), around(0, design.floor_depth)
    return rectangle(x, y, design.corner_radius)


def _setback(design: Design, z: float) -> float:
    """How far the back wall has leant out at this height."""
    return (z - design.base) * math.tan(math.radians(optics.lean_deg(design)))


def extent(design: Design) -> tuple[Span, Span]:
    """The outside of the walls, in x and y."""
    front, back = around(0, design.floor_depth + 2 * design.wall)
    x = around(0, design.floor_width + 2 * design.wall)
    return x, (front, back + _setback(design, design.rim))


def _tail() -> CrossSection:
    """Its root is at the origin, and it widens towards -x."""
    return CrossSection([(0.5, -4), (0.5, 4), (-1, 4), (-5.5, 7), (-5.5, -7), (-1, -4)])


def tail() -> Manifold:
    return prism(_tail(), (0, DOCK_HEIGHT))


def socket(design: Design) -> Manifold:
    block = rectangle((-DOCK - 0.5, -design.fit), (-11, 11))
    return prism(block - _tail().offset(design.fit, JoinType.Miter), (0, DOCK_HEIGHT))


def _cavity(design: Design) -> Manifold:
    top = design.rim + 1
    ring = floor(design).to_polygons()[0]
    low = [(x, y, design.base) for x, y in ring]
    high = [(x, y + (_setback(design, top) if y > 0 else 0), top) for x, y in ring]
    return Manifold.hull_points(low + high)


def bolt_place(design: Design) -> tuple[float, float]:
    return extent(design)[1][1] + BOLT_BACK, BOLT_UP


def tray(design: Design) -> Manifold:
    x, y = extent(design)
    shell = prism(rectangle(x, y, design.corner_radius + design.wall), (0, design.rim))
    lug = rectangle((y[1] - 1, y[1] + BOLT_BACK + 10), (0, design.rim))
    lug -= teardrop(bought.BOLT + 2 * design.fit).translate(bolt_place(design))
    sockets = [socket(design).translate((x[1] + DOCK, y[0] + at, 0)) for at in DOCKS_Y]
    return union([shell, prism_x(lug, LUG_X), *sockets]) - _cavity(design)


def bowl_extent(design: Design) -> tuple[Span, Span]:
    """Just past the picture's lower edge, even with the camera aimed too low."""
    _, back, up = optics.camera(design).eye
    edge = math.radians(design.tilt_deg - optics.AIM_ERROR_DEG)
    edge -= math.atan(design.webcam.pixels[1] / 2 / design.webcam.focal_px)
    unseen = math.ceil(back - (up - BOWL[2]) * math.tan(edge))
    front, right = max(extent(design)[1][1] + DOCK, unseen), MAST_X[0] - DOCK
    return (right - BOWL[0], right), (front, front + BOWL[1])


def at_bowl_dock(design: Design, solid: Manifold) -> Manifold:
    """On the mast, out of the picture: the reader can take a dovetail for a die."""
    x, y = bowl_extent(design)
    return solid.rotate((0, 0, 180)).translate((x[1], sum(y) / 2, 0))


def bowl_cavity(design: Design) -> Manifold:
    """Its edges are bevelled, so that a finger can scoop a d4 out."""
    inside = rectangle(*bowl_extent(design), 14).offset(-1.6, JoinType.Miter)
    low = prism(inside.offset(-4, JoinType.Miter), (design.base, design.base + 1))
    return (low + prism(inside, (design.base + 5, BOWL[2]))).hull()


def bowl(design: Design) -> Manifold:
    """For exhausted dice. It sits behind the tray, where the camera cannot count them."""
    shell = prism(rectangle(*bowl_extent(design), 14), (0, BOWL[2]))
    cavity = bowl_cavity(design)
    return shell + at_bowl_dock(design, tail()) - cavity - cavity.translate((0, 0, 1))


def felt(design: Design) -> Manifold:
    return prism(floor(design).offset(-design.fit, JoinType.Miter), (design.base, design.felt_top))


def throwing_room(design: Design) -> Manifold:
    """What must stay clear for hands: all the air over the floor, and in front and to the left."""
    x, y = around(0, design.floor_width), around(0, design.floor_depth)
    return box((x[0] - 200, x[1]), (y[0] - 200, y[1]), (design.rim + 0.1, 500))
