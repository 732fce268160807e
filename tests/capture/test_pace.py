"""The advice on too few frames a second names what is really slow."""

import pytest

from rolltray.camera.frames import Frame
from rolltray.camera.source import Source
from rolltray.capture.pace import Pace


def advice(kind, fps, skipped=0, is_dark=False):
    pace = Pace(Source(kind, "It", "there"))
    for count in range(10):
        pace.add(Frame(None, count / fps, skipped))
    (found,) = pace.findings(is_dark)
    assert found.text == f"{fps} frames a second."
    return found.advice


@pytest.mark.parametrize(
    ("kind", "words"), [("camera", "hub"), ("stream", "phone's app"), ("file", "Record it")]
)
def test_a_slow_source_with_a_bright_picture_is_not_told_to_add_light(kind, words):
    assert words in advice(kind, 5)
    assert "light" not in advice(kind, 5)


def test_light_is_advised_when_the_picture_is_dark():
    assert advice("camera", 5, is_dark=True).startswith("Add light")


def test_a_laptop_that_skips_the_frames_of_a_quick_camera_is_blamed():
    assert "laptop cannot keep up" in advice("camera", 5, skipped=5, is_dark=True)


def test_ten_frames_a_second_need_no_advice():
    assert advice("camera", 10) is None
