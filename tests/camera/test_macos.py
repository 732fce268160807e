"""Cameras that come and go on a stand-in macOS, whose list changes on the main run loop alone."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress
from types import SimpleNamespace

import cv2
import httpx
import numpy as np
import pytest
from cv2_enumerate_cameras.camera_info import CameraInfo

from rolltray.camera import devices, feed
from rolltray.web import server
from tests.support.command_line import plain, run
from tests.support.waiting import until

WEBCAM = CameraInfo(0, "Webcam", "0x1100000046d082d", 0x046D, 0x082D, 0)


class Mac:
    def __init__(self):
        self.plugged, self._listed = [], []

    def run_loop(self, until=None):
        if threading.current_thread() is threading.main_thread():
            self._listed = self.plugged

    def enumerate_cameras(self, backend):
        self.run_loop()  # the library runs the calling thread's
        return self._listed


@pytest.fixture
def mac(monkeypatch):
    mac = Mac()
    framework = SimpleNamespace(
        NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
        NSRunLoop=SimpleNamespace(
            currentRunLoop=lambda: SimpleNamespace(runUntilDate_=mac.run_loop)
        ),
    )
    monkeypatch.setitem(sys.modules, "AVFoundation", framework)
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(devices, "forbidden", lambda device: None)
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", mac.enumerate_cameras)
    monkeypatch.setattr(feed, "RETRY_S", 0.02)
    return mac


@pytest.fixture
def then_ctrl_c():
    """Runs a player's script beside the main thread. Gives a list that will hold its result."""

    def start(script):
        def play():
            try:
                result.append(script())
            finally:
                if not is_over.is_set():
                    os.kill(os.getpid(), signal.SIGINT)

        result = []
        threading.Thread(target=play, daemon=True).start()
        return result

    is_over = threading.Event()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has none
    yield start
    is_over.set()
    signal.signal(signal.SIGINT, before)


def test_the_page_lists_a_camera_that_is_plugged_in_later(mac, then_ctrl_c, rolltray_home):
    def plug_in(address):
        def listed():
            return httpx.get(f"{address}api/camera/list", trust_env=False).text

        assert "Webcam" not in listed()
        mac.plugged = [WEBCAM]
        return until(lambda: "Webcam" in listed())

    results = []

    def ready(address):
        results.append(then_ctrl_c(lambda: plug_in(address)))

    with suppress(KeyboardInterrupt):
        server.serve(rolltray_home, 0, "auto", False, ready)
    assert results == [[True]]


@pytest.mark.parametrize("line", ["watch", "cubes --camera"])
def test_a_command_finds_its_camera_again_when_it_is_plugged_back_in(
    mac, then_ctrl_c, monkeypatch, line
):
    class Capture:
        """One that was opened from an old list gives nothing, even if its camera is back."""

        def __init__(self, index, backend):
            self.opened_from = mac.enumerate_cameras(backend)

        def read(self):
            time.sleep(0.01)
            if self.opened_from is not mac.plugged:
                return False, None
            frames_from.append(self.opened_from)
            return True, np.full((96, 128, 3), 100, np.uint8)

        isOpened = set = release = lambda *_: True

    def replug():
        until(lambda: len(frames_from) > 60)
        mac.plugged = [WEBCAM]
        return until(lambda: frames_from[-1] is mac.plugged)

    frames_from, mac.plugged = [], [WEBCAM]
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    plain("camera Webcam")
    result = then_ctrl_c(replug)
    run(line)
    assert result == [True]
