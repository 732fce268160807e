"""Listing, choosing and finding a camera again. The list is made up, and no device is opened."""

import os
import sys

import cv2
import pytest
from cv2_enumerate_cameras.camera_info import CameraInfo

from rolltray.camera import frames, source
from rolltray.camera.faults import CameraFault
from rolltray.camera.source import View
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from tests.support.command_line import one, plain, refused

LID, C920 = ("Lid Camera", 0x0C45, 0x6366), ("HD Pro Webcam C920", 0x046D, 0x082D)


@pytest.fixture(autouse=True)
def plug(monkeypatch):
    """Plugs in cameras, each as its port and its model, in the order of their indexes."""

    def plug(*cameras):
        listed = [
            CameraInfo(index, name, port, vid, pid, 0)
            for index, (port, (name, vid, pid)) in enumerate(cameras)
        ]
        monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda backend: listed)

    plug(("inside", LID), ("left", C920))
    return plug


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """The indexes that were asked of OpenCV, which finds each one in use."""

    class InUse:
        def __init__(self, index, backend):
            indexes.append(index)

        def isOpened(self):
            return False

    indexes = []
    monkeypatch.setattr(cv2, "VideoCapture", InUse)
    return indexes


def fault():
    with Logbook() as logbook, pytest.raises(CameraFault) as raised:
        frames.open_live(source.required(logbook))
    return raised.value


def test_cameras_are_listed_and_none_is_assumed(opened):
    assert plain("camera").splitlines()[:2] == ["  1  Lid Camera", "  2  HD Pro Webcam C920"]
    assert "No camera is chosen" in refused("cubes --camera")
    assert "No camera is chosen" in refused("watch")
    assert not opened


@pytest.mark.parametrize("typed", ["c920", "2", "'hd pro webcam c920'"])
def test_a_camera_is_chosen_by_name_or_number_and_remembered(typed):
    plain(f"camera {typed}")
    assert "* 2  HD Pro Webcam C920" in plain("camera")
    assert one("camera --forget")["chosen"] is None


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("camera cam", "fits several"),
        ("camera 0", "The cameras are: 1 (Lid Camera), 2 (HD"),
        ("camera missing.mp4", "no camera or video file"),
        ("camera ftp://127.0.0.1/x", "not a stream's URL"),
        ("camera http://127.0.0.1:99999/", "not a stream's URL"),
        ("camera --rotate 90", "No camera is chosen"),
        ("camera lid --rotate 45", "0, 90, 180 or 270"),
        ("camera lid --area 10,10,90", "as an area"),
        ("camera lid --area 50,10,20,90", "top left to its bottom right"),
        ("camera lid --area 0,0,640,480", "inside the picture"),
        ("camera lid --forget", "by itself"),
    ],
)
def test_a_bad_choice_changes_nothing(line, words):
    assert words in refused(line)
    assert one("camera")["chosen"] is None


def test_the_camera_is_found_again_when_indexes_and_ports_change(plug, opened):
    plain("camera c920")
    plug(("right", C920), ("inside", LID))
    assert fault().status == "busy"
    assert opened == [0]


def test_no_other_camera_ever_stands_in(plug, opened):
    plain("camera c920")
    plug(("inside", LID))
    assert fault().status == "missing"
    assert "not connected" in refused("cubes --camera")
    assert not opened


def test_of_two_cameras_of_one_model_only_the_chosen_port_will_do(plug, opened):
    plug(("face", C920), ("tray", C920))
    plain("camera 2")
    plug(("face", C920))
    assert "the port that it had" in str(fault())
    plug(("tray", C920), ("face", C920))
    fault()
    assert opened == [0]


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems have privacy settings")
def test_a_device_that_may_not_be_used_is_forbidden(plug, opened, tmp_path, monkeypatch):
    (node := tmp_path / "video0").touch()
    plug((str(node), C920))
    plain("camera c920")
    monkeypatch.setattr(os, "access", lambda path, mode: path != str(node))
    assert (fault().status, opened) == ("forbidden", [])


def test_each_source_keeps_its_own_rotation_and_area():
    plain("camera c920 --rotate 90 --area 10,20,90,100")
    assert one("camera http://gm:secret@127.0.0.1:9/video?key=1") == {
        "cameras": one("camera")["cameras"],
        "chosen": {"kind": "stream", "name": "http://127.0.0.1:9/video"},
        "rotation": 0,
        "area": None,
    }
    assert "turned 90 degrees, area 10,20,90,100" in plain("camera c920")
    assert one("camera --area all")["area"] is None


def test_turning_keeps_the_area_on_the_tray():
    assert View(0, (0, 0, 0.5, 0.25)).turned(90) == View(90, (0.75, 0, 1, 0.5))


@pytest.mark.parametrize("area", ["all", [0, 0, 1], [0, 0, 1, "1"], [0, 0, float("nan"), 1], 3])
def test_an_area_is_four_shares(area):
    with pytest.raises(RolltrayError, match="An area"):
        View(0, area)
