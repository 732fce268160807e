"""The build guide's tables. Each replaces what stands between its two marks in the guide."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from hardware import parts, slicing
from hardware.electronics import breadboard, power
from hardware.electronics.breadboard import Hole, Step
from hardware.electronics.circuit import OPTIONS, VALUES
from hardware.model import bought, checks, fit_pieces, lamp, optics
from hardware.model.design import Design

_BLOCK = re.compile(r"(<!-- made: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)
_GROUPS = {
    "electronics": "Electronics",
    "case": "Filament, felt and fasteners",
    "piezo": "Piezo (optional)",
    "light": "Verdict light (optional)",
    "battery": "AA battery (optional)",
    "webcam": "Webcam (optional)",
    "lamp": "Lamp for the webcam (optional)",
}


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _cost_row(words: str, bought_parts: Sequence[parts.Part]) -> Sequence[object]:
    used = sum(part.usd for part in bought_parts)
    return words, f"{used:.2f}", f"{sum(part.usd_in_packs for part in bought_parts):.2f}"


def _cost() -> str:
    rows = [
        _cost_row(words, [part for part in parts.parts() if part.group == group])
        for group, words in _GROUPS.items()
    ]
    total = _cost_row("The tray, with every option", parts.tray_parts())
    rows.insert(-2, [f"**{cell}**" for cell in total])
    return _table(("Group", "What is used, US$", "A first order, US$"), rows)


def _hours(minutes: float) -> str:
    hours, rest = divmod(10 * round(minutes / 10), 60)
    return f"{hours}:{rest:02}"


def _prints(design: Design) -> str:
    solids = fit_pieces.every_print(design)
    sliced = {name: slicing.estimate(name, solid) for name, solid in solids.items()}
    rows = [
        (
            f"[{name}.stl](../../hardware/stl/{name}.stl)",
            " x ".join(f"{side:.0f}" for side in checks.size(solid).round(3)),
            f"{sliced[name].grams:.0f}",
            _hours(sliced[name].minutes),
        )
        for name, solid in solids.items()
    ]
    grams = sum(each.grams for each in sliced.values())
    total = "All", "", f"{grams:.0f}", _hours(sum(each.minutes for each in sliced.values()))
    return _table(("File", "Size, mm", "Grams", "Hours and minutes"), [*rows, total])


def _wire_row(number: int, step: Step) -> Sequence[object]:
    ends = [
        end if isinstance(end, Hole) else breadboard.pin_words(end)
        for end in (step.start, step.end)
    ]
    what = f"**{step.part}**, {VALUES[step.part]}" if step.part else f"{step.colour} {step.kind}"
    return number, what, *ends, step.why


def _wires(option: str | None) -> str:
    steps = enumerate(breadboard.steps(), 1)
    rows = [_wire_row(number, step) for number, step in steps if step.option == option]
    return _table(("Step", "Take", "From", "To", "Note"), rows)


def _camera(design: Design) -> str:
    view, edge = optics.camera(design), design.floor_depth / 2
    least, most = optics.distances(design)
    far_px, near_px = optics.d4_px(design, view)
    at_720p, _ = optics.d4_px(design, replace(view, focal_px=view.focal_px * 720 / view.pixels[1]))
    near, far = (optics.sight_deg(design, y) for y in (edge, -edge))
    nearest = view.project(optics.dice_corners(design))[:, 2].min()
    _, back, up = view.eye
    rows = [
        ("Floor", f"{design.floor_width:g} x {design.floor_depth:g} mm"),
        (
            "Tilt from straight down",
            f"{design.tilt_deg:g}°, adjustable by {design.tilt_range_deg}° each way",
        ),
        ("Distances that work, lens to floor's centre", f"{least} to {most} mm"),
        ("Distance used", f"{optics.distance(design)} mm"),
        ("Lens above the felt", f"{up - design.felt_top:.0f} mm"),
        ("Lens behind the floor's back edge", f"{back - edge:.0f} mm"),
        (
            "Nearest die",
            f"{nearest:.0f} mm; the webcam focuses from {design.webcam.nearest_focus:g}",
        ),
        (
            f"Width of a d4 with {bought.D4_EDGE:g} mm edges",
            f"{far_px:.0f} to {near_px:.0f} pixels; {at_720p:.0f} at the least in 720p",
        ),
        ("Line of sight, near edge to far edge", f"{near:.0f}° to {far:.0f}° from vertical"),
        ("Lean of the back wall", f"{optics.lean_deg(design)}°"),
        (
            "Floor that an upright 25 mm wall would hide",
            f"{25 * math.tan(math.radians(near)):.0f} mm",
        ),
        (
            f"Slope that tips it over, with {design.webcam.grams:g} g on top and no console",
            f"{checks.tipping_deg(design):.0f}°; "
            f"{checks.tipping_deg(design, bought.LAMP_GRAMS):.0f}° with the lamp",
        ),
        ("Lamp's centre, left of the lens", f"{lamp.BESIDE:g} mm"),
        (
            "Least that a die must tip for its number to mirror the lamp",
            f"{lamp.glare_margin_deg(design, lamp.face(design)):.0f}°",
        ),
    ]
    return _table(("Measure", "Value"), rows)


def _current() -> str:
    loads = [*power.loads(), power.total()]
    rows = [(load.name, f"{load.most_ma:.0f}", f"{load.playing_ma:.0f}") for load in loads]
    return _table(("Load", "At most, mA", "In play, mA"), rows)


def _battery_life() -> str:
    total = power.total()
    rows = [
        (
            cells.name,
            f"{cells.volts:g} V, {cells.mah:g} mAh, {cells.efficiency:.0%}",
            f"{cells.hours(total.playing_ma):.0f}",
            f"{cells.hours(total.most_ma):.1f}",
        )
        for cells in power.BATTERIES
    ]
    return _table(("Battery", "Assumed", "Hours in play", "Hours at the most current"), rows)


def filled(text: str, design: Design) -> str:
    blocks = {
        "cost": _cost(),
        "prints": _prints(design),
        "wires": _wires(None),
        **{f"{option} wires": _wires(option) for option in OPTIONS},
        "camera": _camera(design),
        "current": _current(),
        "battery life": _battery_life(),
    }
    marked = {found[2] for found in _BLOCK.finditer(text)}
    if marked != set(blocks):
        raise ValueError(f"the guide's marks and its tables differ: {sorted(marked ^ set(blocks))}")
    return _BLOCK.sub(lambda found: f"{found[1]}\n{blocks[found[2]]}\n{found[3]}", text)
