from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import ImageFont

from rolltray.vision import geometry
from rolltray.vision.die_shapes import OTHER_SHAPES, SHAPES
from training.render import glare, glyphs, marks, pieces, solids, staging, tables
from training.render.camera import Camera
from training.render.materials import Material
from training.render.scene import Light, Scene, render
from training.render.spread_scenes import SpreadScenes
from training.render.training_scenes import any_scene

PROPS = staging.Props()
MATT = Material(gloss=0, depth=0)
FLAT_LIGHT = Light(key_share=0, fill_share=0)


def alone(die, tilt_deg):
    camera = Camera(320, 320, distance_mm=200, tilt_deg=tilt_deg, fov_deg=11)
    return render(Scene(camera, tables.felt(np.random.default_rng(0)), [die], FLAT_LIGHT))


def ink_on(picture, face):
    crop = geometry.cut(picture.image, geometry.face_view(face.corners), 192)
    return (crop[..., 2] < 90).astype(np.uint8)


def test_a_seed_gives_one_scene():
    first, again, other = (
        render(any_scene(np.random.default_rng(seed), PROPS, 200)).image for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_finders_scenes_have_many_dice_of_a_size_that_it_can_learn():
    rng, scenes = np.random.default_rng(0), SpreadScenes(PROPS, 448)
    sizes = [[die.size for die in render(scenes.any_scene(rng)).dice] for _ in range(6)]
    assert min(map(len, sizes)) >= 5
    assert all(20 < np.median(each) < 64 for each in sizes)


def test_a_font_with_no_digits_is_left_out(tmp_path):
    whole = ImageFont.load_default(20).font_bytes
    (tmp_path / "whole.ttf").write_bytes(whole)
    # With no table of characters, a font draws one and the same glyph for all of them.
    (tmp_path / "other.ttf").write_bytes(
        whole.replace(b"cmap", b"cmaq", 1).replace(b"post", b"posu", 1)
    )
    assert len(glyphs.typefaces(sorted(tmp_path.iterdir()))) == len(glyphs.typefaces()) + 1


@pytest.mark.parametrize(
    ("sides", "vertices"), [(4, 4), (6, 8), (8, 6), (10, 12), (12, 20), (20, 12)]
)
def test_each_die_is_its_polyhedron(sides, vertices):
    solid = solids.polyhedron(sides)
    assert (len(solid.corners), len(solid.vertices)) == (sides, vertices)


@pytest.mark.parametrize("value", range(1, 7))
def test_a_d6_shows_as_many_pips_as_its_label(value):
    die = pieces.die(np.random.default_rng(0), "d6", "pips", PROPS.typefaces[0], MATT)
    picture = alone(replace(die, rounding=0.01, ball=9).showing(value, 20), tilt_deg=35)
    (thing,) = picture.dice
    count, _ = cv2.connectedComponents(ink_on(picture, thing.faces[0])[20:-20, 20:-20])
    assert count - 1 == thing.value == value


@pytest.mark.parametrize(("style", "rows"), [("top-read", (40, 110)), ("bottom-read", (135, 163))])
@pytest.mark.parametrize("value", range(1, 5))
def test_a_d4_has_its_result_upright_and_unmirrored_on_every_side(style, rows, value):
    digits = np.zeros_like(PROPS.typefaces[0])
    digits[value, 8:32, 14:32] = 255  # only the result is marked, and only in its top left quarter
    die = pieces.die(np.random.default_rng(1), "d4", style, digits, MATT)
    picture = alone(replace(die, rounding=0.005, ball=9).showing(value, 10), tilt_deg=0)
    (thing,) = picture.dice
    assert (thing.value, len(thing.faces)) == (value, 3)
    for face in thing.faces:
        assert len({value, *face.others}) == 3
        y, x = np.nonzero(ink_on(picture, face)[rows[0] : rows[1], 76:116])
        assert len(x) > 100
        assert x.mean() < 18
        assert y.mean() < (rows[1] - rows[0]) / 2


@pytest.mark.parametrize("name", OTHER_SHAPES)
def test_every_face_of_a_die_can_be_on_top_and_bears_its_numeral(name):
    shape = SHAPES[name]
    die = pieces.die(np.random.default_rng(0), "other", name, PROPS.typefaces[0], MATT)
    for face in shape.faces:
        turned = die.showing(face)
        top = (die.solid.normals @ turned.rotation[2]).argmax()
        assert (turned.face, turned.value) == (face, None)
        assert face in shape.faces_shown_by(die.printed[top])
    assert len(set(die.results + die.results[die.solid.opposites])) == 1


@pytest.mark.parametrize("name", ["d8", "d10", "d12", "d20"])
def test_a_top_face_is_straightened_with_its_numeral_in_the_middle(name):
    digits = np.zeros_like(PROPS.typefaces[0])
    digits[:, 30:34, 30:34] = 255
    digits[7, 12:52, 18:46] = 255  # only the 7 is a large blot
    die = pieces.die(np.random.default_rng(0), "other", name, digits, MATT)
    picture = alone(die.showing(7, 25), tilt_deg=30)
    (top,) = picture.dice[0].telling_faces
    crop = geometry.cut(picture.image, geometry.face_view(top.corners, SHAPES[name].outline), 48)
    assert crop[21:27, 21:27].max() < 90
    assert top.normal == pytest.approx(-0.5j, abs=0.05)


def test_a_highlight_is_charged_to_the_face_that_it_covers():
    die = pieces.die(np.random.default_rng(0), "d6", "pips", PROPS.typefaces[0], MATT)
    picture = alone(die.showing(1, 0), tilt_deg=45)
    x, y = picture.dice[0].faces[0].corners.mean(axis=0)
    dazzled = glare.dazzled(picture, glare.Highlight((x, y), (20, 20), 2))
    top, side = dazzled.dice[0].faces
    assert (top.glare > 1, side.glare < 0.1) == (True, True)
    assert picture.image[int(y), int(x)].max() < 90 < 254 < dazzled.image[int(y), int(x)].min()


def test_opposite_faces_of_a_d6_add_up_to_seven():
    solid = solids.polyhedron(6)
    assert np.allclose(solid.normals, -solid.normals[::-1])
    assert [len(marks.PIPS[face + 1]) + len(marks.PIPS[6 - face]) for face in range(6)] == [7] * 6


def test_the_camera_maps_the_table_both_ways_with_the_far_side_up():
    camera = Camera(tilt_deg=40, roll_deg=5, target=(10, -20))
    assert camera.project(np.array([10.0, -20, 0])) == pytest.approx((640, 360))
    x, y = camera.project(np.array([30.0, 45, 0]))
    assert (x > 640, y < 360) == (True, True)
    assert camera.on_table(x, y) == pytest.approx((30, 45))


def test_a_die_behind_another_is_partly_hidden():
    die = pieces.die(np.random.default_rng(0), "d6", "pips", PROPS.typefaces[0]).showing(1)
    camera = Camera(320, 240, distance_mm=150, tilt_deg=55)
    scene = Scene(
        camera, tables.felt(np.random.default_rng(0)), [die, die.at(0, 19), die.at(900, 0)]
    )
    near, far = render(scene).dice
    assert near.visible == 1
    assert 0.3 < far.visible < 0.8


def test_an_unknown_style_or_value_is_refused():
    rng = np.random.default_rng(0)
    with pytest.raises(ValueError, match="no top-read d6"):
        pieces.die(rng, "d6", "top-read", PROPS.typefaces[0])
    with pytest.raises(ValueError, match="has no 5"):
        pieces.die(rng, "d4", "top-read", PROPS.typefaces[0]).showing(5)
