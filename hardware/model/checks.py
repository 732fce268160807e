"""Measurements that stand in for a physical build. A list that comes back empty is a pass."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold

from hardware.model import assembly, bought, stl, tray
from hardware.model.assembly import Body
from hardware.model.design import BED, BED_MARGIN, Design
from rolltray.vision.geometry import Array

CLEARANCE = 0.19  # a screw's core in its pilot hole is the tightest fit
SLIVER_MM3 = 0.01
LAYER, OVERHANG_DEG, BRIDGE = 0.4, 45, 10.0
SKIN, INFILL = 0.8, 0.15


def open_edges(corners: Array) -> int:
    """Edges that are not walked exactly once each way. A watertight mesh has none."""
    _, faces = stl.welded(corners)
    edges = Counter((face[n - 1], face[n]) for face in faces.tolist() for n in range(3))
    return sum(count != 1 or edges[b, a] != 1 or a == b for (a, b), count in edges.items())


def size(solid: Manifold) -> Array:
    bounds = np.array(solid.bounding_box())
    return np.asarray(bounds[3:] - bounds[:3])


def fits_bed(solid: Manifold) -> bool:
    return bool((size(solid) <= BED - 2 * BED_MARGIN).all())


def unsupported_layers(solid: Manifold) -> list[float]:
    """The heights at which plastic is neither within 45 degrees of the layer below nor bridged."""
    step = LAYER * math.tan(math.radians(OVERHANG_DEG)) + 0.02
    heights = np.arange(0.03, solid.bounding_box()[5], LAYER)
    below, failed = solid.slice(heights[0]), []
    for z in heights[1:]:
        layer = solid.slice(z)
        loose = layer - below
        if loose.area() > 0.01:
            loose -= below.offset(step, JoinType.Miter)
        if loose.area() > 0.01:
            # Growing and shrinking fills short gaps between supports, but extends no edge.
            loose -= below.offset(BRIDGE / 2, JoinType.Miter).offset(
                0.01 - BRIDGE / 2, JoinType.Miter
            )
        if loose.area() > 0.01:
            failed.append(round(float(z), 2))
        below = layer
    return failed


def grams(solid: Manifold) -> float:
    """An estimate, for a solid skin around sparse infill."""
    skin = min(solid.volume(), solid.surface_area() * SKIN)
    return float(skin + (solid.volume() - skin) * INFILL) * bought.PLA_GRAMS_PER_MM3


def overlap(first: Manifold, second: Manifold) -> bool:
    return bool((first ^ second).volume() > SLIVER_MM3)


def _near(first: Manifold, second: Manifold) -> bool:
    a, b = first.bounding_box(), second.bounding_box()
    return all(a[n] < b[n + 3] + 1 and b[n] < a[n + 3] + 1 for n in range(3))


def _misfit(body: Body, other: Body) -> str | None:
    holds = other.name in body.held_by or body.name in other.held_by
    if not _near(body.claim, other.claim):
        return "is not held by" if holds else None
    if overlap(body.claim, other.claim):
        return "collides with"
    if not holds:
        return "is too close to" if body.claim.min_gap(other.claim, 1) < CLEARANCE else None
    if body.solid.min_gap(other.solid, 1) > 0.01:
        return "is not held by"
    inner, outer = (body, other) if other.name in body.held_by else (other, body)
    shifts = [np.array(way) * side * CLEARANCE for way in inner.play for side in (-1, 1)]
    tight = any(overlap(inner.claim.translate(shift), outer.claim) for shift in shifts)
    return "is too tight in" if tight else None


def misfits(bodies: Sequence[Body], moved: Sequence[Body] = ()) -> list[str]:
    """Among all the bodies; or, with `moved`, between those in their new places and the rest."""
    pairs: Iterable[tuple[Body, Body]] = combinations(bodies[::-1], 2)
    if moved:
        names = {body.name for body in moved}
        pairs = ((body, other) for body in moved for other in bodies if other.name not in names)
    return [f"{a.name} {fault} {b.name}" for a, b in pairs if (fault := _misfit(a, b))]


def in_the_way(space: Manifold, bodies: Iterable[Body]) -> list[str]:
    return [body.name for body in bodies if _near(space, body.claim) and overlap(space, body.claim)]


def sight_cone(design: Design, eye: Array) -> Manifold:
    """Every line from the lens to the felt, or to the top of a die on it."""
    ring = tray.floor(design).to_polygons()[0]
    heights = design.felt_top + 0.01, design.felt_top + bought.D6_EDGE
    return Manifold.hull_points([*((x, y, z) for x, y in ring for z in heights), tuple(eye)])


def _centre(solid: Manifold) -> Array:
    corners = stl.triangles(solid)
    return np.asarray(np.average(corners.sum(axis=1) / 4, axis=0, weights=np.linalg.det(corners)))


def tipping_deg(design: Design, lamp_grams: float = 0) -> float:
    """The least slope that topples the tray and arm, without the console's or the bowl's help."""
    solids = {body.name: body.solid for body in assembly.bodies(design)}
    masses = {name: grams(solids[name]) for name in ("tray", "mast", "cradle")}
    masses |= {"webcam": design.webcam.grams, "lamp": lamp_grams}
    centres = [_centre(solids[name]) for name in masses]
    x, y, z = np.average(centres, axis=0, weights=list(masses.values()))
    feet = assembly.feet(design)
    ring = CrossSection.hull_points(feet["tray"] + feet["mast"]).to_polygons()[0]
    along, to_centre = np.roll(ring, -1, axis=0) - ring, (x, y) - ring
    inside = along[:, 0] * to_centre[:, 1] - along[:, 1] * to_centre[:, 0]
    margin = (inside / np.linalg.norm(along, axis=1)).min()
    return math.degrees(math.atan2(margin, z + bought.FOOT[1]))
