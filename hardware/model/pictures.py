"""The guide's pictures of the assembly."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np
from manifold3d import Manifold
from PIL import Image, ImageDraw, ImageFont

from hardware.model import assembly, bought, console, fit_pieces, optics, stl, tray
from hardware.model.assembly import Body
from hardware.model.design import Design
from hardware.model.optics import View
from hardware.model.render import render
from hardware.model.shapes import Point, around, box, union
from rolltray.vision.geometry import Array
from rolltray_device.ui import font

_SCALE = 2  # drawn larger and reduced, for smooth edges
Notes = Mapping[str, tuple[str, int, int]]  # for a body: its words, and their offset in pixels


def _framed(bodies: Sequence[Body], seen_from: Point, size: tuple[int, int], margin: int) -> View:
    points = np.concatenate([stl.triangles(body.solid).reshape(-1, 3) for body in bodies])
    target = (points.min(axis=0) + points.max(axis=0)) / 2
    pixels = size[0] * _SCALE, size[1] * _SCALE
    view = View.towards(target + np.array(seen_from) * 1500, target, 1, pixels)
    seen = view.project(points)
    low, high = seen[:, :2].min(axis=0), seen[:, :2].max(axis=0)
    shift = ((low + high) / 2 - np.array(pixels) / 2) * seen[:, 2].mean() @ view.axes[:2]
    focal_px = ((np.array(pixels) - 2 * margin * _SCALE) / (high - low)).min()
    return replace(view, eye=view.eye + shift, focal_px=float(focal_px))


def _deepest(shown: Array, side: int) -> tuple[int, int]:
    """A point well inside a shape, towards its left or right."""
    depth = cv2.distanceTransform(shown.astype(np.uint8), cv2.DIST_C, 3)
    points = np.argwhere(depth >= depth.max() * 0.75)
    wanted = np.add(points.mean(axis=0), (0, side))
    y, x = points[np.square(points - wanted).sum(axis=1).argmin()].tolist()
    return x, y


def _png(view: View, bodies: Sequence[Body], notes: Notes) -> bytes:
    pixels, owners = render(view, bodies)
    image = Image.fromarray(pixels)
    pen = ImageDraw.Draw(image)
    typeface = ImageFont.load_default(16 * _SCALE)  # Pillow's own, not one of this machine's
    names, coarse = [body.name for body in bodies], owners[::4, ::4]
    for name, (words, right, down) in notes.items():
        x, y = (4 * at for at in _deepest(coarse == names.index(name), right))
        end = x + right * _SCALE, y + down * _SCALE
        pen.line([(x, y), end], "#c0392b", _SCALE)
        pen.circle((x, y), 3 * _SCALE, "#c0392b")
        x0, y0, x1, y1 = pen.textbbox(end, words, typeface, "mm")
        pen.rounded_rectangle((x0 - 10, y0 - 8, x1 + 10, y1 + 8), 8, "white", "#c0392b", _SCALE)
        pen.text(end, words, "black", typeface, "mm")
    file = io.BytesIO()
    image.reduce(_SCALE).save(file, "PNG")
    return file.getvalue()


def _dice(design: Design) -> list[Body]:
    edge = bought.D6_EDGE
    d6 = box(around(0, edge), around(0, edge), (0, edge))
    corner = bought.D4_EDGE / 3**0.5
    d4 = Manifold.cylinder(bought.D4_EDGE * (2 / 3) ** 0.5, corner, 0, 3)
    (left, _), (front, _) = tray.bowl_extent(design)
    x, y = design.floor_width / 2, design.floor_depth / 2
    places = [
        (d6, 20, (-0.3 * x, 0.1 * y, design.felt_top)),
        (d6, 0, (0.4 * x, y - edge / 2 - 0.5, design.felt_top)),
        (d4, 50, (0.75 * x, -0.75 * y, design.felt_top)),
        (d4, 10, (left + 24, front + 32, design.base)),
        (d4, 70, (left + 48, front + 28, design.base)),
    ]
    dice = union(solid.rotate((0, 0, spin)).translate(place) for solid, spin, place in places)
    return [Body("dice", dice, "#f3ead2")]


def dressed(design: Design) -> list[Body]:
    """The assembly, with its labels inked and a word on the matrix."""
    columns, face = font.render("ROLL!"), console.MATRIX_FACE
    lit = union(
        box(around(console.MATRIX_X + (x - len(columns) // 2) * 4 + 2, 3),
            around(console.MATRIX_Y + 10 - 4 * y, 3), (face, face + 0.2))
        for x, column in enumerate(columns) for y in range(8) if column >> y & 1
    )  # fmt: skip
    return [
        *assembly.bodies(design),
        Body("LEDs", assembly.on_console(design, lit), "#ff4530"),
        Body("ink", assembly.on_console(design, console.labels()), assembly.BLACK),
    ]


def whole(design: Design) -> bytes:
    bodies = dressed(design) + _dice(design)
    notes = {
        "tray": ("tray", -60, 70),
        "bowl": ("bowl", -70, -50),
        "mast": ("mast", 90, -30),
        "lamp": ("lamp", -50, 60),
        "webcam": ("webcam", 150, 0),
        "lid": ("console: lid", 40, -130),
        "bay": ("console: bay", 60, 70),
    }
    return _png(_framed(bodies, (-0.3, -0.8, 0.62), (960, 720), 20), bodies, notes)


def arm(design: Design) -> bytes:
    console_parts = {
        body.name for body in assembly.bay_bodies(design) + assembly.lid_bodies(design)
    }
    bodies = [
        body
        for body in assembly.bodies(design)
        if body.name not in console_parts and "bay" not in body.held_by
    ]
    notes = {
        "webcam": ("webcam, clip folded", -130, -30),
        "camera screw": ("camera screw", 80, -30),
        "pivot nut": ("tilt: wing nut", 110, 20),
        "cradle": ("cradle", -130, 70),
        "mast": ("mast", 110, -20),
        "foot nut": ("wing nut", 30, 80),
        "bowl": ("bowl", 20, -70),
    }
    return _png(_framed(bodies, (0.9, 0.3, 0.32), (800, 640), 50), bodies, notes)


def inside(design: Design) -> bytes:
    """The console with its lid turned over and laid behind it."""
    hinge = tray.extent(design)[1][0] + console.depth(design)
    bodies = assembly.bay_bodies(design)
    for body in assembly.lid_bodies(design):
        turned = body.solid.translate((0, -hinge, 0)).rotate((180 - design.console_slope_deg, 0, 0))
        if not body.name.startswith("lid screw"):
            bodies.append(replace(body, solid=turned.translate((0, hinge + 75, 100))))
    notes = {
        "clamp": ("clamp, on foam tape", -290, -10),
        "matrix": ("matrix, DIN this end", 170, 20),
        "light": ("verdict light", 230, 0),
        "piezo": ("piezo", -150, -10),
        "BACK": ("buttons", 110, -20),
        "breadboard": ("breadboard", 270, 90),
        "USB plug": ("USB", 70, -20),
        "cells": ("AA holder, in its pocket", 210, 0),
        "boost": ("5 V boost", -40, 120),
        "switch": ("battery switch", -270, -20),
    }
    return _png(_framed(bodies, (0.0, -0.35, 0.93), (900, 680), 20), bodies, notes)


def from_behind(design: Design) -> bytes:
    """The console's back, with the cell holder half out of its pocket."""
    bodies = [
        replace(body, solid=body.solid.translate((0, 0, 18))) if body.name == "cells" else body
        for body in assembly.bay_bodies(design) + assembly.lid_bodies(design)
    ]
    notes = {"cells": ("lift the holder out", -90, 150), "switch": ("battery switch", 70, 110)}
    return _png(_framed(bodies, (0.45, 0.8, 0.4), (700, 400), 20), bodies, notes)


def printed(design: Design) -> bytes:
    places = {
        "tray": (0, 190), "bay": (215, 170), "mast": (430, 180),
        "bowl": (-20, 10), "lid": (190, 10), "clamp": (340, 10), "cradle": (430, 10),
    }  # fmt: skip
    bodies = [
        Body(name, assembly.as_printed(design, name).translate((*at, 0)), "#a9b6cf")
        for name, at in places.items()
    ]
    notes = {
        name: (f"{name}.stl", 0, -100 if name in ("lid", "bay", "tray") else -75) for name in places
    }
    return _png(_framed(bodies, (0.1, -0.62, 0.78), (960, 560), 30), bodies, notes)


def fit_test(design: Design) -> bytes:
    bodies = [Body(name, solid, "#a9b6cf") for name, solid in fit_pieces.as_printed(design).items()]
    offsets = {
        "panel": (-170, -45), "breadboard frame": (-60, -50), "battery pocket": (-10, -30),
        "switch hole": (-10, -90), "screw post": (110, 0), "tail": (-10, 50), "socket": (100, 10),
        "lug": (-90, 0), "bolt pocket": (-15, -85), "camera plate": (100, 10),
    }  # fmt: skip
    notes = {name: (name, *offset) for name, offset in offsets.items()}
    return _png(_framed(bodies, (0.16, -0.5, 0.85), (900, 700), 40), bodies, notes)


def through_the_camera(design: Design) -> bytes:
    view = optics.camera(design)
    shrink = 640 * _SCALE / view.pixels[0]
    pixels = 640 * _SCALE, round(view.pixels[1] * shrink / _SCALE) * _SCALE
    small = replace(view, focal_px=view.focal_px * shrink, pixels=pixels)
    return _png(small, dressed(design) + _dice(design), {})
