"""What a fixed camera learns from earlier throws about which way is up."""

from dataclasses import replace

import pytest

from rolltray.vision.tracking.video_reader import VideoReader
from training.render.camera import Camera, turn

OVERHEAD, TILTED = (Camera(640, 400, 150, tilt_deg, 45) for tilt_deg in (0, 42))


def watch(reader, tray, camera, y):
    """Three dice lie still for two frames."""
    dice = [tray.die("d6", "pips", value, at=(30 * value - 60, y)) for value in (1, 2, 3)]
    image = tray.picture(*dice, camera=camera).image
    return [reader(image) for _ in range(2)][-1]


@pytest.fixture
def d20(tray):
    """Its top face has a corner towards the far side, so a neighbour faces a tilted camera."""
    die = tray.die("other", "d20", 14)
    spins = (die.showing(14, spin) for spin in range(120))
    return max(spins, key=lambda e: (e.solid.normals @ e.rotation.T @ turn(0, 42)[:, 2]).max())


def test_the_top_of_a_d20_is_not_the_face_that_looks_at_a_tilted_camera(tray, d20):
    reader = VideoReader()
    watch(reader, tray, TILTED, 22)
    (die,) = reader(tray.picture(d20.at(0, -10), camera=TILTED).image).dice
    assert (die.shape, die.face, die.sure) == ("d20", 14, True)


def test_a_leaning_die_is_asked_about_once_the_plane_is_known(tray):
    die = tray.die("d6", "numeral", 5)
    leaning = replace(die, rotation=turn(0, -19) @ die.rotation).at(0, -10)
    image, reader = tray.picture(leaning, camera=OVERHEAD).image, VideoReader()
    assert reader(image).sure
    watch(reader, tray, OVERHEAD, 22)
    assert "not lying flat" in reader(image).dice[0].reason


def test_a_camera_that_was_moved_is_noticed(tray):
    reader = VideoReader()
    watch(reader, tray, OVERHEAD, 22)
    assert watch(reader, tray, TILTED, 8).sure
    assert reader(tray.picture(tray.die("d6", "pips", 4, at=(0, -22)), camera=TILTED).image).sure


def test_a_die_that_is_too_large_for_its_place_lies_on_another(tray):
    """From above, the upper die hides the lower, and its own shadow is all that shows."""
    die, reader = tray.die("d6", "pips", body=(0.1, 0.1, 0.8), ink=(1, 1, 1)), VideoReader()
    earlier = tray.picture(
        *(die.showing(v).at(30 * v - 60, 22) for v in (1, 2, 3)), camera=OVERHEAD
    )
    lower = replace(die, size_mm=die.size_mm * 0.95).showing(2).at(0, 0)
    alone, stack = (
        tray.picture(*dice, camera=OVERHEAD).image
        for dice in ([die.showing(4).at(0, 0)], [lower, die.showing(4).at(0, 0, lower.size_mm)])
    )
    assert reader(stack).sure
    reader = VideoReader()
    reader(earlier.image), reader(earlier.image)
    assert reader(alone).sure
    assert "lying on another" in reader(stack).dice[0].reason
    closer = replace(OVERHEAD, distance_mm=136)
    assert reader(tray.picture(die.at(-25, -15), die.at(25, -15), camera=closer).image).sure
