"""Opens a source, and says why when it cannot."""

import base64
import http.client
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO, Protocol
from urllib.parse import unquote, urlsplit

import cv2
from numpy.typing import NDArray

from rolltray.camera import devices, webcam
from rolltray.camera.faults import CameraFault
from rolltray.camera.source import Source, View

OPEN_S, STALL_S = 8.0, 3.0
WANTED_SIZE, WANTED_FPS = webcam.WANTED_SIZE, webcam.WANTED_FPS
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}

Image = NDArray[Any]

# OpenCV and FFmpeg would otherwise print their own lines over ours, with any password in the URL.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


@dataclass(frozen=True, eq=False)
class Frame:
    image: Image
    t: float
    """Seconds of the source's own time."""
    skipped: int = 0
    """How many frames before it were replaced by a newer one, since nobody took them in time."""


class Capture(Protocol):
    """What Rolltray reads frames from: a `cv2.VideoCapture`, or PyAV in its place."""

    def isOpened(self) -> bool: ...

    def read(self) -> tuple[bool, Image | None]: ...

    def get(self, property_id: int, /) -> float: ...

    def release(self) -> None: ...


def framed(image: Image, view: View, whole: bool = False) -> Image:
    """The picture upright and, unless it is wanted `whole`, cut down to the tray's area."""
    area = None if whole else view.turned(0).area
    if area:
        rows, columns = image.shape[:2]
        x, y = int(area[0] * columns), int(area[1] * rows)
        image = image[y : max(y + 1, int(area[3] * rows)), x : max(x + 1, int(area[2] * columns))]
    return cv2.rotate(image, _TURNS[view.rotation]) if view.rotation else image


def open_live(source: Source) -> Capture:
    return _open_stream(source) if source.kind == "stream" else _open_camera(source)


def silent(source: Source) -> CameraFault:
    """The fault of a source that opened, and gave no frame."""
    if source.kind == "stream":
        return CameraFault("stalled", f"{source.name} sends no picture. Wake the phone's app.")
    return CameraFault(
        "busy", f"{source.name} is in use. Close the video call or other program that has it."
    )


def _open_camera(source: Source) -> cv2.VideoCapture:
    found = devices.plugged_in()
    device = devices.locate(source.name, source.usb, source.address, source.twin, found)
    if way := devices.forbidden(device):
        raise CameraFault("forbidden", f"Rolltray may not use {source.name}. {way}")
    capture = cv2.VideoCapture(device.index, devices.backend())
    if not capture.isOpened():
        raise silent(source)
    webcam.choose_format(capture, devices.backend())
    return capture


def _open_stream(source: Source) -> Capture:
    settings = [
        *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(OPEN_S * 1000)),
        *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(STALL_S * 1000)),
        *(cv2.CAP_PROP_N_THREADS, 1),  # each decoding thread holds a frame back
    ]
    capture: Capture
    if cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        capture = cv2.VideoCapture(source.address, cv2.CAP_FFMPEG, settings)
    else:
        capture = _open_with_pyav(source.address, (OPEN_S, STALL_S))
    if not capture.isOpened():
        raise _stream_fault(source)
    return capture


def _open_file(file: BinaryIO) -> Capture:
    """From an open file, since OpenCV misreads accents on Windows, and % or : in any name."""
    if cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        return cv2.VideoCapture(file, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload,no-any-return]
    return _open_with_pyav(file)


def _open_with_pyav(
    source: str | BinaryIO, timeouts_s: tuple[float, float] | None = None
) -> Capture:
    try:
        from rolltray.camera.pyav_capture import PyAvCapture  # noqa: PLC0415 (few systems have it)
    except ModuleNotFoundError:
        cause = "This build of OpenCV has no FFmpeg, so it reads no video file or stream."
        raise CameraFault("failed", f"{cause} Install PyAV with: pip install av") from None
    return PyAvCapture(source, timeouts_s)


def _stream_fault(source: Source) -> CameraFault:
    """OpenCV gives no reason, so the server is asked once more."""
    status, content = _ask(source.address)
    if status in (401, 403):
        way = "Put its name and password in the URL, as in http://name:password@host."
        return CameraFault("forbidden", f"{source.name} refuses Rolltray. {way}")
    if status in (409, 423, 429, 503) or b"busy" in content.lower():
        return CameraFault("busy", f"{source.name} is in use. Close whatever else is watching it.")
    if status is None:
        way = "Start the phone's camera app, on the same network, and check the URL."
        return CameraFault("missing", f"{source.name} does not answer. {way}")
    way = "Use the app's URL for the video itself, which often ends in /video."
    return CameraFault("missing", f"{source.name} answers, but not with video. {way}")


def _ask(url: str) -> tuple[int | None, bytes]:
    """The status and, if it is text, the start of what a web server sends."""
    parts = urlsplit(url)
    kinds = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}
    if parts.scheme not in kinds:
        return None, b""
    headers = {}
    if parts.username:
        secret = unquote(f"{parts.username}:{parts.password or ''}").encode()
        headers["Authorization"] = f"Basic {base64.b64encode(secret).decode()}"
    server = kinds[parts.scheme](parts.hostname or "", parts.port, timeout=STALL_S)
    try:
        server.request("GET", parts._replace(scheme="", netloc="").geturl() or "/", None, headers)
        reply = server.getresponse()
        text = reply.getheader("Content-Type", "").startswith("text/")
        return reply.status, reply.read1(2000) if text else b""
    except (OSError, ValueError, http.client.HTTPException):
        return None, b""
    finally:
        server.close()


def recording(source: Source) -> Iterator[Frame]:
    """Every frame of a video file, with the file's own times."""
    try:
        file = open(source.address, "rb")  # noqa: SIM115 (closed below)
    except OSError as error:
        message = f"Cannot read {source.address}: {error.strerror}. Choose another video."
        denied = isinstance(error, PermissionError)
        raise CameraFault("forbidden" if denied else "missing", message) from None
    with file:
        yield from _timed_frames(_open_file(file), source)


def _timed_frames(capture: Capture, source: Source) -> Iterator[Frame]:
    try:
        rate = capture.get(cv2.CAP_PROP_FPS)
        step = 1 / rate if 1 <= rate <= 1000 else 1 / WANTED_FPS
        t = -step
        while (image := capture.read()[1]) is not None:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            t = stamp if stamp > t else t + step
            yield Frame(image, t)
        if t < 0:
            raise CameraFault("failed", f"{source.name} is not a video, or is damaged. Try an MP4.")
    finally:
        capture.release()
