"""Webcams behind OpenCV's backends, which behave as its cap_v4l.cpp and cap_dshow.cpp read.

A model is the fastest rate of each format at each size. Both backends start uncompressed.
"""

import cv2

YUYV, MJPG = (cv2.VideoWriter.fourcc(*name) for name in ("YUYV", "MJPG"))
FULL_HD, HD, VGA = (1920, 1080), (1280, 720), (640, 480)
NO_MJPG = {YUYV: {FULL_HD: 5, HD: 10, VGA: 30}}
C920 = NO_MJPG | {MJPG: {FULL_HD: 30, HD: 30, VGA: 30}}


class _Backend:
    def __init__(self, model):
        self._model, self._width = model, None
        self.format, self.size, self.fps = YUYV, VGA, 30

    def isOpened(self):
        return True

    def set(self, property_id, value):
        if property_id == cv2.CAP_PROP_FRAME_WIDTH:
            self._width = value  # nothing happens until the height comes too
        elif property_id == cv2.CAP_PROP_FRAME_HEIGHT:
            self._resize((self._width, value))
        elif property_id == cv2.CAP_PROP_FPS:
            self._ask_rate(value)
        elif property_id == cv2.CAP_PROP_FOURCC:
            self._reformat(value)

    def _start(self, wanted_format, size, fps):
        self.format = wanted_format if wanted_format in self._model else YUYV
        self.size, self.fps = size, min(fps, self._model[self.format][size])


class V4l2(_Backend):
    """Each change starts the device again, and asks for the rate that was last granted."""

    def get(self, property_id):
        assert property_id == cv2.CAP_PROP_FPS
        return float(self.fps)

    def _resize(self, size):
        self._start(self.format, size, self.fps)

    def _ask_rate(self, fps):
        self._start(self.format, self.size, fps)

    def _reformat(self, wanted_format):
        self._start(wanted_format, self.size, self.fps)


class DirectShow(_Backend):
    """It keeps the rate that was asked for, but the format only until the next change."""

    _asked = None

    def _resize(self, size):
        self._start(YUYV, size, self._asked or 30)

    def _ask_rate(self, fps):
        if fps != self._asked:
            self._asked = fps
            self._start(YUYV, self.size, fps)

    def _reformat(self, wanted_format):
        self._start(wanted_format, self.size, self._asked or 30)
