import subprocess
import sys

import cv2
import numpy as np
import pytest

from rolltray.errors import RolltrayError
from rolltray.vision.annotate import SURE, UNSURE, annotated
from rolltray.vision.die_shapes import OTHER_SHAPES, SHAPES, UNMARKED
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.reading import Die, Reading
from training.render import pieces, staging, tables
from training.render.camera import Camera
from training.render.glare import Highlight
from training.render.materials import Material
from training.render.scene import Scene, render
from training.trials import READABLE


def faces(reading):
    return [(die.kind, die.value) for die in reading.dice]


def reasons(reading):
    return " ".join(die.reason or "" for die in reading.dice)


@pytest.mark.parametrize(("kind", "style"), READABLE)
def test_every_face_of_every_style_is_read_from_left_to_right(reader, tray, kind, style):
    values = range(1, int(kind[1]) + 1)
    dice = [
        tray.die(kind, style, v, at=(28 * v - 14 * len(values) - 14, v % 2 * 30 - 15))
        for v in values
    ]
    reading = reader.read(tray.picture(*dice).image)
    assert faces(reading) == [(kind, value) for value in values]
    assert sum(die.sure for die in reading.dice) >= len(dice) - 1


def test_a_box_fits_its_die(reader, tray):
    picture = tray.picture(tray.die("d6", "pips", 4, at=(30, 10)))
    (die,) = reader.read(picture.image).dice
    assert np.abs(die.box - picture.dice[0].box).max() < 0.1 * picture.dice[0].size


def test_touching_dice_are_told_apart(reader, tray):
    dice = [tray.die("d6", "pips", value) for value in (1, 2, 3, 4, 5, 6)]
    huddle = staging.scatter(tray.rng, dice, tray.camera, touching=1, margin=0.45)
    assert sorted(faces(reader.read(tray.picture(*huddle).image))) == [
        ("d6", v) for v in range(1, 7)
    ]


def test_other_dice_are_other_and_have_no_value(reader, tray):
    styles = pieces.STYLES["other"]
    dice = [tray.die("other", style, at=(32 * i - 64, 0)) for i, style in enumerate(styles)]
    assert faces(reader.read(tray.picture(*dice).image)) == [("other", None)] * 5


def results(reading):
    return [(die.shape, die.face) for die in reading.dice]


def numeral_die(tray, name, six_mark):
    """The first plain die of this shape whose 6 is marked, or is not."""
    dice = (tray.die("other", name) for _ in range(200))
    return next(die for die in dice if (UNMARKED not in die.printed) == six_mark)


@pytest.mark.parametrize("name", OTHER_SHAPES)
def test_every_face_of_every_other_shape_is_read(reader, tray, name):
    die, shown = numeral_die(tray, name, six_mark=True), SHAPES[name].faces
    dice = [
        die.showing(face, 47 * i).at(i // 4 * 36 - 72 + i % 4 * 7, i % 4 * 30 - 45)
        for i, face in enumerate(shown)
    ]
    picture = tray.picture(*dice, camera=Camera(distance_mm=240, tilt_deg=15))
    reading = reader.read(picture.image)
    assert sorted(results(reading)) == [(name, face) for face in shown]
    assert all(
        min(picture.dice, key=lambda die: abs(die.box - seen.box).sum()).face == seen.face
        for seen in reading.dice
    )
    assert sum(die.sure for die in reading.dice) >= 0.8 * len(shown)


def test_a_d4_and_a_d6_have_a_shape_and_a_face_too(reader, tray):
    dice = tray.die("d6", "pips", 5, at=(-30, 0)), tray.die("d4", "top-read", 2, at=(30, 0))
    assert results(reader.read(tray.picture(*dice).image)) == [("d6", 5), ("d4", 2)]


@pytest.mark.parametrize("face", [6, 9])
def test_a_6_or_a_9_with_no_mark_is_asked_about(reader, tray, face):
    die = numeral_die(tray, "d12", six_mark=False).showing(face, 20)
    (seen,) = reader.read(tray.picture(die).image).dice
    assert (seen.shape, seen.face in (6, 9), seen.sure) == ("d12", True, False)
    assert "a 6 or a 9" in seen.reason


def test_the_6_of_a_d8_needs_no_mark(reader, tray):
    reading = reader.read(tray.picture(numeral_die(tray, "d8", six_mark=False).showing(6)).image)
    assert (results(reading), reading.sure) == ([("d8", 6)], True)


def test_a_symbol_is_guessed_to_be_the_highest_face_and_asked_about(reader, tray):
    die = pieces.numeral_die(tray.rng, "d12", tray.props.digits(tray.rng), Material(), symbol=True)
    reading = reader.read(tray.picture(die.showing(12)).image)
    assert (results(reading), reading.sure) == ([("d12", 12)], False)
    assert "symbol" in reasons(reading)


@pytest.mark.parametrize(
    ("sigma", "strength"), [(0.07, 2.0), (0.2, 1.5), (0.6, 4.0)], ids=["a pip", "a face", "a die"]
)
def test_only_what_glare_covers_is_asked_about(reader, tray, sigma, strength):
    picture = tray.picture(tray.die("d6", "pips", 5, at=(-40, 0)), tray.die("d6", "pips", 3))
    die = picture.dice[1]
    glare = Highlight(tuple(die.faces[0].corners.mean(axis=0)), (sigma * die.size,) * 2, strength)
    reading = reader.read(glare.over(picture.image))
    assert [die.sure for die in reading.dice] == [True, False]
    assert "glare" in reasons(reading)


def test_a_table_of_pure_white_is_not_glare(reader, tray):
    die = tray.die("d6", "pips", 4, body=(0.1, 0.1, 0.8), ink=(1, 1, 1))
    white = tables.Table(np.full((64, 64, 3), 255, np.uint8), 1)
    assert reader.read(render(Scene(tray.camera, white, [die])).image).sure


@pytest.mark.parametrize("style", ["coin", "token", "bead", "pen", "finger"])
def test_what_is_not_a_die_is_left_out(reader, tray, style):
    thing = pieces.clutter(tray.rng, tray.props.digits(tray.rng), style).at(-45, 0)
    picture = tray.picture(thing, tray.die("d6", "pips", 3, at=(50, 0)))
    assert faces(reader.read(picture.image)) == [("d6", 3)]


def test_an_empty_tray_is_not_a_sure_roll(reader, tray):
    reading = reader.read(tray.picture().image)
    assert reading.dice == ()
    assert not reading.sure


def test_each_die_has_its_body_colour(reader, tray):
    bodies = {
        "red": (0.1, 0.1, 0.8),
        "blue": (0.8, 0.3, 0.1),
        "black": (0.1, 0.1, 0.1),
        "purple": (0.6, 0.1, 0.45),
    }
    dice = [
        tray.die(*READABLE[i], at=(35 * i - 52, 0), body=body, ink=(1, 1, 1))
        for i, body in enumerate(bodies.values())
    ]
    image = tray.picture(*dice, tray.die("d6", "pips", 6, at=(85, 30))).image
    for light in (1, 0.5):
        reading = reader.read(cv2.convertScaleAbs(image, alpha=light))
        assert [die.colour for die in reading.dice] == [*bodies, "white"]


def test_a_blurred_die_is_asked_about(reader, tray):
    image = tray.picture(tray.die("d6", "pips", 5)).image
    reading = reader.read(cv2.GaussianBlur(image, (0, 0), 8))
    assert not reading.sure
    assert "blurred" in reasons(reading)


def test_a_die_cut_off_by_the_frame_is_asked_about(reader, tray):
    picture = tray.picture(tray.die("d6", "pips", 6, at=(-40, 0)), tray.die("d6", "pips", 4))
    die = picture.dice[1]
    reading = reader.read(picture.image[:, : int(die.centre[0] + 0.15 * die.size)])
    assert [die.sure for die in reading.dice] == [True, False]
    assert "cut off" in reasons(reading)


def test_a_distant_die_is_asked_about(reader, tray):
    far = Camera(640, 480, distance_mm=420, tilt_deg=30)
    reading = reader.read(tray.picture(tray.die("d4", "top-read", 2), camera=far).image)
    assert not reading.sure
    assert "closer" in reasons(reading)


@pytest.mark.parametrize(("kind", "style"), [("d6", "pips"), ("d4", "top-read")])
def test_a_tight_crop_of_one_die_is_read(reader, tray, kind, style):
    picture = tray.picture(tray.die(kind, style, 3))
    x0, y0, x1, y1 = picture.dice[0].box.astype(int)
    reading = reader.read(picture.image[y0 - 2 : y1 + 2, x0 - 2 : x1 + 2])
    assert faces(reading) == [(kind, 3)]
    assert reading.sure


def test_twelve_megapixels_and_grey_read_the_same(reader, tray):
    image = tray.picture(
        tray.die("d6", "numeral", 2, at=(-30, 0)), tray.die("d4", "top-read", 4)
    ).image
    for copy in (cv2.resize(image, (4608, 2592)), cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)):
        assert faces(reader.read(copy)) == [("d6", 2), ("d4", 4)]


def test_small_dice_in_a_large_photo_are_found(reader, tray):
    wide = Camera(2400, 1800, distance_mm=1000, tilt_deg=10)
    picture = tray.picture(
        tray.die("d6", "pips", 2, at=(-90, 0)), tray.die("d6", "pips", 5), camera=wide
    )
    assert faces(reader.read(picture.image)) == [("d6", 2), ("d6", 5)]


def test_forty_dice_are_read_and_more_are_refused(reader, tray):
    die, camera = tray.die("d6", "pips", 5), Camera(distance_mm=330, tilt_deg=0)
    dice = [die.at(i % 9 * 34 - 136, i // 9 * 34 - 68) for i in range(41)]
    assert len(reader.read(tray.picture(*dice[:40], camera=camera).image).dice) == 40
    with pytest.raises(RolltrayError, match="more than 40 dice"):
        reader.read(tray.picture(*dice, camera=camera).image)


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 9000, 3), (9000, 3, 3), (17, 23)])
def test_pictures_of_odd_shapes_hold_no_dice(reader, shape):
    assert reader.read(np.full(shape, 90, np.uint8)).dice == ()


@pytest.mark.parametrize(
    "image", [np.zeros((0, 0, 3), np.uint8), np.zeros((9, 9, 3)), np.zeros((9, 9, 4), np.uint8)]
)
def test_what_is_not_a_picture_is_refused(reader, image):
    with pytest.raises(RolltrayError, match="8-bit grey or BGR"):
        reader.read(image)


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "finder.onnx").write_bytes(b"not a network")
    with pytest.raises(RolltrayError, match=r"finder\.onnx is missing or damaged"):
        Reader(tmp_path)


def test_the_models_fit_in_eight_megabytes():
    assert 0 < sum(path.stat().st_size for path in MODELS.iterdir()) < 8_000_000


def test_a_reading_can_be_handled_without_opencv():
    code = "import sys, rolltray.cli.read; sys.exit('cv2' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_onnx_runtime_is_told_to_report_nothing_before_it_is_loaded():
    code = """
import os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
class Witness:
    def find_spec(self, name, *rest):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
            os._exit(0)
sys.meta_path.insert(0, Witness())
import rolltray.vision.reader.pipeline
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["1"]


def test_annotation_marks_sure_and_unsure_dice_on_a_copy():
    image = np.zeros((200, 400, 3), np.uint8)
    sure = Die("d6", 3, True, 0.99, (20, 60, 100, 140), "red")
    unsure = Die("d4", 1, False, 0.5, (300, 0, 400, 90), "red", "blurred: hold still")
    drawn = annotated(image, Reading((sure, unsure), 1.0))
    assert (tuple(drawn[100, 20]), tuple(drawn[45, 300])) == (SURE, UNSURE)
    assert not image.any()
