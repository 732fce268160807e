"""`rolltray camera`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rolltray.camera import devices
from rolltray.camera import source as sources
from rolltray.camera.faults import CameraFault
from rolltray.camera.frames import recording
from rolltray.camera.source import Area, Source, View
from rolltray.capture.camera_check import snapshot
from rolltray.cli import options, screen
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.operating_system import files
from rolltray.parse import typed


def camera(
    choice: Annotated[
        str | None,
        Argument(help="A camera's name or number, a stream URL, a video file or demo, to use."),
    ] = None,
    rotate: Annotated[
        int | None, Option(metavar="DEGREES", help="Turn it clockwise: 0, 90, 180 or 270.")
    ] = None,
    area: Annotated[
        str | None,
        Option(metavar="L,T,R,B", help="The tray's edges in percent of the picture, or all."),
    ] = None,
    snapshot: Annotated[
        Path | None, Option(metavar="FILE", help="Save a JPEG of what is read.")
    ] = None,
    forget: Annotated[bool, Option("--forget", help="Use no camera.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """List the cameras, or choose one with its rotation and the tray's area."""
    adjusting = (rotate, area, snapshot) != (None, None, None)
    if forget and (adjusting or choice is not None):
        raise RolltrayError("--forget goes by itself.")
    with Logbook() as logbook:
        source: Source | None = None
        if choice is not None:
            source = sources.named(choice)
        elif not forget:
            source = sources.required(logbook) if adjusting else sources.chosen(logbook)
        both_given = rotate is not None and area is not None
        view = sources.view_of(logbook, source) if source and not both_given else View()
        view = view if rotate is None else view.turned(rotate)
        view = view if area is None else replace(view, area=_area(area))
        if source and source.kind == "file" and choice is not None:
            _check_video(source)
        if source and snapshot:
            _save_snapshot(source, view, snapshot)
        with logbook.transaction():
            sources.choose(logbook, source)
            if source:
                sources.keep_view(logbook, source, view)
    _show(source, view, as_json)


def _area(text: str) -> Area | None:
    if text.strip().casefold() == "all":
        return None
    parts = re.split(r"[\s,%]+", text.strip(" %"))
    if len(parts) != 4 or not all(re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", each) for each in parts):
        raise RolltrayError(
            f"Cannot read {typed.quoted(text)} as an area. Give its left, top, right and bottom in"
            " percent, as in 10,20,90,100, or all."
        )
    left, top, right, bottom = (float(each) / 100 for each in parts)
    return left, top, right, bottom


def _check_video(source: Source) -> None:

    next(recording(source))


def _save_snapshot(source: Source, view: View, path: Path) -> None:

    if path.suffix.lower() not in (".jpg", ".jpeg"):
        raise RolltrayError("A snapshot is a JPEG. Give a name that ends in .jpg.")
    files.write(path, snapshot(source, view), replaces=lambda _: True)  # aiming takes many tries


def _show(source: Source | None, view: View, as_json: bool) -> None:
    found = devices.plugged_in()
    used, fault = None, None
    if source and source.kind == "camera":
        try:
            used = devices.locate(source.name, source.usb, source.address, source.twin, found)
        except CameraFault as error:
            fault = str(error)
    if as_json:
        listed = [{"name": each.name, "usb": each.usb, "chosen": each == used} for each in found]
        settings = {"rotation": view.rotation, "area": view.area}
        screen.say_json({"cameras": listed, "chosen": source and source.to_json(), **settings})
        return
    for place, each in enumerate(found, 1):
        screen.say(f"{'*' if each == used else ' '} {place}  {each.name}")
    if not found:
        screen.say("No camera is plugged in.")
    if source is None:
        screen.say("None is chosen. Choose with: rolltray camera NAME, a phone's URL, or demo.")
        return
    turned = f", turned {view.rotation} degrees" if view.rotation else ""
    edges = ",".join(f"{100 * each:g}" for each in view.area or ())
    screen.say(f"Chosen: {source.name}{turned}{edges and f', area {edges}'}.")
    screen.say(fault or "Check what it sees with: rolltray doctor")
