"""The format that a webcam is asked for, on stand-ins for each system's backend."""

from types import SimpleNamespace

import cv2
import pytest
from cv2_enumerate_cameras.camera_info import CameraInfo

from rolltray.camera import devices, frames, source
from tests.standin.webcams import C920, FULL_HD, HD, MJPG, NO_MJPG, YUYV, DirectShow, V4l2


@pytest.mark.parametrize(
    ("platform", "model", "wanted"),
    [
        ("linux", C920, (MJPG, FULL_HD, 30)),
        ("win32", C920, (MJPG, FULL_HD, 30)),
        ("linux", NO_MJPG, (YUYV, HD, 10)),
    ],
)
def test_a_webcam_gives_the_largest_picture_that_is_quick_enough(
    monkeypatch, platform, model, wanted
):
    backends = {cv2.CAP_V4L2: V4l2, cv2.CAP_DSHOW: DirectShow}
    listed = [CameraInfo(0, "Webcam", "left", 1, 2, 0)]
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(devices, "forbidden", lambda device: None)
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda backend: listed)
    monkeypatch.setattr(cv2, "VideoCapture", lambda index, backend: backends[backend](model))
    camera = frames.open_live(source.named("Webcam"))
    assert (camera.format, camera.size, camera.fps) == wanted
