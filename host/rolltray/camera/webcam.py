"""Asks an opened webcam for a large picture at a good rate, in the order that its backend needs.

Uncompressed 1080p is too much for USB 2, so a C920 gives it at 5 frames a second. MJPG gives 30.
"""

import cv2

WANTED_SIZE, WANTED_FPS = (1920, 1080), 30
LEAST_FPS = 9.5  # below it, the tracker begins to miss the rolling of dice
_SMALLER_SIZES = ((1280, 720), (640, 480))
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")


def choose_format(capture: cv2.VideoCapture, backend: int) -> None:
    if backend != cv2.CAP_V4L2:
        _set_size_and_rate(capture, WANTED_SIZE)
        # Last, since DirectShow goes back to an uncompressed format at each change of size or rate.
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
        return
    # First, since OpenCV keeps the rate that one format was granted, and asks the next for that.
    capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
    # A camera with no MJPG is quick enough only at a smaller size. V4L2 alone tells the real rate.
    for size in (WANTED_SIZE, *_SMALLER_SIZES):
        _set_size_and_rate(capture, size)
        if not 0 < capture.get(cv2.CAP_PROP_FPS) < LEAST_FPS:
            return


def _set_size_and_rate(capture: cv2.VideoCapture, size: tuple[int, int]) -> None:
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    capture.set(cv2.CAP_PROP_FPS, WANTED_FPS)
