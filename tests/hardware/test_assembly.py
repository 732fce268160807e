import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from hardware.model import arm, assembly, bought, checks, console, optics, stl, tray
from hardware.model.design import Design

DESIGN = Design()


def named(name, design=DESIGN):
    return next(body for body in assembly.bodies(design) if body.name == name)


def shifted(name, by):
    body = named(name)
    return replace(body, solid=body.solid.translate(by), room=body.claim.translate(by))


def blocked_by(group, way):
    names = {body.name for body in group}
    rest = [body for body in assembly.bodies(DESIGN) if body.name not in names]
    return {
        name
        for body in group
        for travel in (1, 3, 6, 12, 24, 48)
        for name in checks.in_the_way(body.claim.translate(np.array(way) * travel), rest)
    }


def test_every_part_is_held_and_clears_the_rest():
    assert checks.misfits(assembly.bodies(DESIGN)) == []


@pytest.mark.parametrize("side", [-1, 1])
def test_the_cradle_tilts_to_its_last_mark(side):
    head = assembly.head(DESIGN, side * DESIGN.tilt_range_deg)
    assert checks.misfits(assembly.bodies(DESIGN), head) == []


def test_a_cradle_tilted_too_far_hits_the_mast():
    faults = checks.misfits(assembly.bodies(DESIGN), assembly.head(DESIGN, -110))
    assert "cradle collides with mast" in faults


def test_a_low_console_crushes_the_wires():
    low = Design(console_front=24)
    assert "matrix collides with breadboard" in checks.misfits(assembly.bodies(low))


@pytest.mark.parametrize(
    ("name", "by", "fault"),
    [
        ("USB plug", (0, 5, 0), "USB plug collides with bay"),
        ("USB plug", (0, 1.9, 0), "USB plug is too close to bay"),
        ("breadboard", (0, 0.2, 0), "breadboard is too tight in bay"),
        ("clamp", (0, 0, -1), "clamp is not held by lid"),
        ("foot nut", (0, 0, -4), "foot nut collides with foot bolt"),
    ],
)
def test_a_part_out_of_place_is_found(name, by, fault):
    assert fault in checks.misfits(assembly.bodies(DESIGN), [shifted(name, by)])


def test_the_lid_the_console_and_the_bowl_lift_off():
    slope, lid = math.radians(DESIGN.console_slope_deg), assembly.lid_bodies(DESIGN)
    assert blocked_by(lid, (0, -math.sin(slope), math.cos(slope))) == set()
    assert blocked_by([named("bay"), *lid, *assembly.bay_bodies(DESIGN)], (0, 0, 1)) == set()
    assert blocked_by([named("bowl")], (0, 0, 1)) == set()


def test_the_cells_lift_out_on_their_leads_with_the_lid_on():
    cells = named("cells")
    assert blocked_by([cells], (0, 0, 1)) == set()
    assert all("bay" in blocked_by([cells], way) for way in ((0, 1, 0), (1, 0, 0), (-1, 0, 0)))
    assert cells.solid.bounding_box()[5] - console.POCKET_HEIGHT > 12  # for a finger and thumb
    (_, far_end), _ = console.cells_place(DESIGN)
    raised = far_end, console.POCKET_HEIGHT + bought.CELLS[2]
    assert math.dist(raised, console.LEADS_PLACE) <= 80 < bought.CELLS_LEADS - 50


def test_the_dovetails_hold_the_console_and_the_bowl():
    assert "tray" in blocked_by([named("bay")], (1, 0, 0))
    assert "mast" in blocked_by([named("bowl")], (-1, 0, 0))


def test_screws_are_the_right_length():
    clamped = tray.LUG_X[1] - tray.MAST_X[0] - arm.HEAD_POCKET
    assert bought.BOLT_LENGTH - clamped >= bought.WING_NUT_THREAD
    into_the_webcam = bought.CAMERA_SCREW_LENGTH - (arm.PLATE[1] - arm.PLATE[0])
    assert 3 * 25.4 / 20 <= into_the_webcam <= 5  # three threads, in a shallow socket
    for plate in (console.LID, console.CLAMP_Z[1] - console.CLAMP_Z[0]):
        assert bought.SCREW_LENGTH - plate >= 2 * bought.SCREW


def test_the_matrixs_jumpers_reach_with_the_lid_raised_a_hands_width():
    header = np.add(named("matrix").claim.bounding_box()[3:], (0, 0, 70))
    x0, y0, _, x1, y1, z = named("breadboard").solid.bounding_box()
    farthest = max(np.linalg.norm(header - (x, y, z)) for x in (x0, x1) for y in (y0, y1))
    assert farthest < bought.JUMPER_LENGTH


def test_the_lid_names_six_buttons_in_separate_words():
    spans = [
        console.label(name).translate((x, 0)).bounds()[::2] for name, x in console.buttons().items()
    ]
    assert list(console.buttons()) == ["ROLL", "MODE", "LEFT", "RIGHT", "OK", "BACK"]
    assert all(left[1] + 3 < right[0] for left, right in pairwise(spans))


def test_hands_have_the_air_over_the_floor_to_themselves():
    assert checks.in_the_way(tray.throwing_room(DESIGN), assembly.bodies(DESIGN)) == []
    overhead = Design(tilt_deg=15)
    assert "webcam" in checks.in_the_way(tray.throwing_room(overhead), assembly.head(overhead))


def test_the_arm_does_not_tip_the_tray():
    assert checks.tipping_deg(DESIGN) > 20
    assert checks.tipping_deg(Design(webcam=bought.Webcam(grams=300))) > 15
    assert checks.tipping_deg(DESIGN, bought.LAMP_GRAMS) > 15
    assert checks.tipping_deg(Design(foot_reach=-50)) < 10


def wall_slopes(design):
    """From vertical, of each face of the tray that a die on the felt can touch."""
    corners = stl.triangles(named("tray", design).solid)
    normals, centres = stl.normals(corners), corners.mean(axis=1)
    inward = (normals[:, :2] * centres[:, :2]).sum(axis=1) < -1
    low = np.isclose(corners[..., 2].min(axis=1), design.base)
    return np.degrees(np.arcsin(normals[inward & low, 2]))


def test_no_wall_is_shallow_enough_for_a_die_to_rest_on():
    # With a face on the wall and an edge on the floor, a d6 falls back flat if the wall leans
    # less than 45 degrees, and a d4 if it leans less than half the angle between its faces.
    limit = math.degrees(math.acos(1 / 3)) / 2 - 5
    assert wall_slopes(DESIGN).max() == pytest.approx(optics.lean_deg(DESIGN))
    assert wall_slopes(DESIGN).max() < limit
    assert wall_slopes(Design(tilt_deg=50)).max() > limit
    assert DESIGN.wall_height > 1.5 * bought.D6_EDGE
