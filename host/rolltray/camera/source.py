"""Where pictures come from, which way up they are and which part counts; and remembering it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol
from urllib.parse import urlsplit

from rolltray.camera import devices
from rolltray.errors import RolltrayError
from rolltray.parse import stored

SCHEMES = ("http", "https", "rtsp", "rtsps")
ROTATIONS = (0, 90, 180, 270)
LEAST_AREA = 0.05  # of the picture's width, and of its height
DEMO_CLIP = Path(__file__).with_name("demo.mp4")
_CHOOSE_AGAIN = "Choose one again, on the page or with rolltray camera NAME."
_FRAME_AGAIN = "Set them again with rolltray camera --rotate 0 --area all."

Area = tuple[float, float, float, float]


class Preferences(Protocol):
    def preference(self, name: str, default: Any = None) -> Any: ...

    def prefer(self, name: str, value: Any) -> None: ...


@dataclass(frozen=True)
class Source:
    kind: Literal["camera", "stream", "file", "demo"]
    name: str
    """For people. It never holds a password."""
    address: str
    """A stream's URL, a file's path or a camera's port."""
    usb: str | None = None
    twin: bool = False
    """Whether another camera of the same model was plugged in when this one was chosen."""

    @property
    def recorded(self) -> bool:
        return self.kind in ("file", "demo")

    @property
    def key(self) -> str:
        by_model = self.kind == "camera" and not self.twin
        return f"{self.name} {self.usb}" if by_model else self.address

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "name": self.name}


DEMO = Source("demo", "The demo clip", str(DEMO_CLIP))


@dataclass(frozen=True)
class View:
    rotation: int = 0
    """Degrees clockwise that make the picture upright."""
    area: Area | None = None
    """Left, top, right and bottom of the tray, as shares of the upright picture."""

    def __post_init__(self) -> None:
        if type(self.rotation) is not int or self.rotation not in ROTATIONS:
            raise RolltrayError("A rotation is 0, 90, 180 or 270 degrees clockwise.")
        if self.area is not None:
            object.__setattr__(self, "area", _checked(self.area))

    def turned(self, rotation: int) -> "View":
        """With another rotation, and the area still on the same part of the table."""
        area = self.area
        for _ in range((View(rotation).rotation - self.rotation) % 360 // 90):
            area = area and (1 - area[3], area[0], 1 - area[1], area[2])
        return View(rotation, area)


def _checked(area: Any) -> Area:
    numbers = isinstance(area, list | tuple) and all(type(each) in (int, float) for each in area)
    if not numbers or len(area) != 4 or not all(0 <= each <= 1 for each in area):
        raise RolltrayError("An area is its left, top, right and bottom, all inside the picture.")
    left, top, right, bottom = (round(float(each), 4) for each in area)
    if min(right - left, bottom - top) < LEAST_AREA - 1e-6:
        raise RolltrayError(
            f"An area runs from its top left to its bottom right, over at least {LEAST_AREA:.0%}"
            " of the picture each way."
        )
    return left, top, right, bottom


def named(typed: str) -> Source:
    """`demo`, a stream's URL, a video file, or a camera's name or number."""
    typed = typed.strip()
    if not typed:
        raise RolltrayError("Name a camera, a stream URL, a video file or demo.")
    if typed.casefold() == "demo":
        return DEMO
    if "://" in typed:
        return _stream(typed)
    if len(typed) < 250 and Path(typed).is_dir():
        raise RolltrayError(f"{typed} is a folder. Name a video file in it.")
    if len(typed) < 250 and Path(typed).is_file():
        return Source("file", Path(typed).name, str(Path(typed).resolve()))
    if re.fullmatch(r"[\w.-]+:\d+(/.*)?", typed):  # as phone apps show it
        return _stream(f"http://{typed}")
    found = devices.plugged_in()
    device = devices.pick(typed, found)
    twin = sum((each.name, each.usb) == (device.name, device.usb) for each in found) > 1
    return Source("camera", device.name, device.port, device.usb, twin)


def _stream(url: str) -> Source:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable() or " " in url:
        raise RolltrayError(
            "That is not a stream's URL. It starts with http://, https:// or rtsp://, as the"
            " phone's camera app shows it."
        )
    name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    return Source("stream", name, parts._replace(fragment="").geturl())


def chosen(preferences: Preferences) -> Source | None:
    fields = preferences.preference("camera")
    source = stored.load(Source, fields, "choice of camera", _CHOOSE_AGAIN) if fields else None
    return DEMO if source and source.kind == "demo" else source


def required(preferences: Preferences) -> Source:
    """The chosen source. None is ever assumed: a laptop's own camera faces the player."""
    if source := chosen(preferences):
        return source
    raise RolltrayError(
        "No camera is chosen. List them with rolltray camera, then choose one with"
        " rolltray camera NAME."
    )


def choose(preferences: Preferences, source: Source | None) -> None:
    preferences.prefer("camera", source and stored.dump(source))


def view_of(preferences: Preferences, source: Source) -> View:
    fields = preferences.preference("camera_views", {}).get(source.key, {})
    return stored.load(View, fields, "rotation and area", _FRAME_AGAIN)


def keep_view(preferences: Preferences, source: Source, view: View) -> None:
    views = preferences.preference("camera_views", {})
    preferences.prefer("camera_views", views | {source.key: stored.dump(view)})
