"""How many frames a second the tracker gets, and what to change if that is too few."""

from collections import deque

from rolltray.camera.frames import Frame
from rolltray.camera.source import Source
from rolltray.camera.webcam import LEAST_FPS
from rolltray.vision.advice import Finding, finding

_SLOW_LAPTOP = "The laptop cannot keep up. Close other programs, or mark the tray's area."
_SLOW_VIDEO = "The video has no more than that. Record it at 15 or more."
_DARK = "Add light, since cameras slow down in the dark."
_SLOW_STREAM = "In the phone's app, raise the rate or lower the size. Or move nearer the router."
_SLOW_CAMERA = (
    "Plug the camera straight into the laptop, not into a hub. Some cameras also slow down to"
    " brighten a dim room."
)


class Pace:
    """One thread may `add` while another asks for `findings`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._recent: deque[tuple[float, int]] = deque(maxlen=30)

    def add(self, frame: Frame) -> None:
        self._recent.append((frame.t, frame.skipped))

    def findings(self, is_dark: bool) -> list[Finding]:
        recent = list(self._recent.copy())
        if len(recent) < 4 or (seconds := recent[-1][0] - recent[0][0]) <= 0:
            return []
        taken = (len(recent) - 1) / seconds
        given = taken + sum(skipped for _, skipped in recent[1:]) / seconds
        way = _SLOW_LAPTOP if given >= LEAST_FPS else self._for_a_slow_source(is_dark)
        return [finding("pace", taken >= LEAST_FPS, f"{taken:.0f} frames a second.", way)]

    def _for_a_slow_source(self, is_dark: bool) -> str:
        if self._source.recorded:
            return _SLOW_VIDEO
        if is_dark:
            return _DARK
        return _SLOW_STREAM if self._source.kind == "stream" else _SLOW_CAMERA
