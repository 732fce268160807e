"""Reads a video or a stream with PyAV, where OpenCV was built without FFmpeg.

That is so in its wheels for Intel Macs and for Windows on ARM.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO

import av
import cv2
import numpy as np
from numpy.typing import NDArray


class PyAvCapture:
    """The part of `cv2.VideoCapture` that Rolltray uses, and like it, it raises nothing."""

    def __init__(
        self, source: str | BinaryIO, timeouts_s: tuple[float, float] | None = None
    ) -> None:
        """`timeouts_s` are a stream's, for opening and for each read."""
        self._container: av.container.InputContainer | None = None
        self._frames: Iterator[av.VideoFrame] = iter(())
        self._properties = {cv2.CAP_PROP_FPS: 0.0, cv2.CAP_PROP_POS_MSEC: 0.0}
        self._start_s = 0.0
        options = {"rtsp_flags": "prefer_tcp"}  # as OpenCV has it: UDP loses parts of frames
        try:
            self._container = av.open(source, "r", options=options, timeout=timeouts_s)
            video = self._container.streams.video[0]
        except (av.FFmpegError, OSError, ValueError, IndexError):
            self.release()
            return
        self._frames = _decoded(self._container, video)
        self._properties[cv2.CAP_PROP_FPS] = float(video.average_rate or 0)
        self._start_s = float((video.start_time or 0) * (video.time_base or 0))

    def isOpened(self) -> bool:
        return self._container is not None

    def read(self) -> tuple[bool, NDArray[Any] | None]:
        frame = next(self._frames, None)
        if frame is None:
            return False, None
        self._properties[cv2.CAP_PROP_POS_MSEC] = 1000 * ((frame.time or 0) - self._start_s)
        # A phone that is held upright stores its frames sideways, with a note to turn them.
        upright = np.rot90(frame.to_ndarray(format="bgr24"), round(frame.rotation / 90))
        return True, np.ascontiguousarray(upright)

    def get(self, property_id: int) -> float:
        return self._properties[property_id]

    def release(self) -> None:
        container, self._container, self._frames = self._container, None, iter(())
        if container:
            container.close()


def _decoded(
    container: av.container.InputContainer, video: av.VideoStream
) -> Iterator[av.VideoFrame]:
    """It skips a damaged frame, and ends where the source does, or stalls."""
    with suppress(av.FFmpegError, OSError):
        for packet in container.demux(video):
            with suppress(av.InvalidDataError):
                yield from packet.decode()
