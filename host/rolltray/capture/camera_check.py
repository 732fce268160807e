"""Looks through a camera for a moment, and says what is fine and what to move."""

import time

from rolltray.camera import source as sources
from rolltray.camera.source import Source, View
from rolltray.capture.camera_claim import camera_is_taken
from rolltray.capture.camera_thread import CameraThread
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.vision.advice import Finding

LOOK_S = 2.0  # long enough for a webcam to settle its exposure and focus
LEAST_FRAMES = 6


def check_camera(logbook: Logbook, seconds: float = LOOK_S) -> list[Finding]:
    """Findings on the chosen camera. With none chosen, there is one, whose topic is `choice`."""
    source = sources.chosen(logbook)
    if source is None:
        way = "To read real dice, list the cameras with rolltray camera and choose one."
        return [Finding("choice", False, "No camera is chosen.", way)]
    if source.kind == "camera" and camera_is_taken(logbook):
        text = f"Rolltray is already watching {source.name}. The table page shows its advice."
        return [Finding("camera", True, text)]
    return look(source, sources.view_of(logbook, source), seconds)


def snapshot(source: Source, view: View) -> bytes:
    """A JPEG of the tray's area, upright."""
    with CameraThread(source, view, lambda throw: None) as camera:
        camera.wait_until_live()
        time.sleep(0 if source.recorded else LOOK_S)
        return camera.preview() or b""


def look(source: Source, view: View, seconds: float) -> list[Finding]:
    try:
        with CameraThread(source, view, lambda throw: None) as camera:
            camera.wait_until_live()
            time.sleep(seconds)
            while camera.frames < LEAST_FRAMES and camera.status[0] == "live":
                time.sleep(0.02)
            camera.wait_until_live()
            size = "x".join(map(str, camera.size(whole=True) or ()))
            return [Finding("camera", True, f"{source.name} gives {size}."), *camera.findings()]
    except RolltrayError as error:
        text, stop, way = str(error).partition(". ")
        return [Finding("camera", False, text + stop.strip(), way or None)]
