import numpy as np
import pytest

from hardware.model import assembly, bought, checks, lamp, optics, stl
from hardware.model.design import Design
from hardware.model.shapes import around, box

DESIGN = Design()
VIEW = optics.camera(DESIGN)
FACE = lamp.face(DESIGN)


def test_the_shining_face_is_the_front_of_the_models_head():
    for point in FACE:
        speck = box(*(around(at, 0.02) for at in point + 0.5 * VIEW.axes[2]))
        assert speck.min_gap(lamp.head(DESIGN), 1) == pytest.approx(0.5, abs=0.05)


def test_the_lens_sees_neither_the_lamp_nor_its_light():
    points = stl.triangles(lamp.lamp(DESIGN)).reshape(-1, 3)
    assert not any(VIEW.nodded(side * optics.AIM_ERROR_DEG).shows(points).any() for side in (-1, 1))
    assert ((VIEW.eye - FACE) @ VIEW.axes[2] < 0).all()


def test_no_face_that_is_read_mirrors_the_lamp_into_the_lens():
    assert lamp.glare_margin_deg(DESIGN, FACE) > 10


@pytest.mark.parametrize("place", [(0, -200, 200), (0, -600, 1500), (0, 400, 20)])
def test_a_lamp_across_the_tray_on_the_ceiling_or_on_the_table_does_glare(place):
    assert lamp.glare_margin_deg(DESIGN, np.array([place])) < 3


def test_nothing_shades_the_floor_from_the_lamp():
    others = [body for body in assembly.bodies(DESIGN) if body.name != "lamp"]
    assert checks.in_the_way(checks.sight_cone(DESIGN, FACE[0]), others) == []
    assert "tray" in checks.in_the_way(checks.sight_cone(DESIGN, FACE[0] - (60, 0, 0)), others)


def test_the_neck_is_long_enough():
    lengths = np.linalg.norm(np.diff(lamp.neck_path(DESIGN), axis=0), axis=1)
    assert lengths.sum() <= bought.LAMP_LENGTH
