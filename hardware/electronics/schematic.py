"""Draws the schematic. Every pin number and every signal's path is looked up in the netlist."""

from itertools import pairwise

import schemdraw
import schemdraw.elements as elm
from schemdraw.types import Halign

from hardware.electronics import circuit, rules
from hardware.electronics.circuit import PICO_PINS, SHIFTER_PINS, VALUES, Nets
from rolltray_device.hardware import pins

Point = tuple[float, float]
_PICO_LEFT, _PICO_RIGHT, _GATE_X, _LOAD_X = 0.0, 4.0, 9.0, 16.0


class _Sheet:
    def __init__(self, nets: Nets) -> None:
        self.nets = nets
        self.drawing = schemdraw.Drawing(canvas="svg", show=False)
        self.drawing.config(fontsize=12, lw=1.4, bgcolor="white", margin=0.6)
        self.add = self.drawing.add

    def line(self, *points: Point) -> None:
        for start, end in pairwise(points):
            self.add(elm.Line().endpoints(start, end))

    def text(self, at: Point, words: str, align: Halign = "center", size: int = 12) -> None:
        self.add(elm.Label().at(at).theta(0).label(words, halign=align, fontsize=size))

    def box(self, left: float, bottom: float, right: float, top: float, name: str) -> None:
        self.line((left, bottom), (right, bottom), (right, top), (left, top), (left, bottom))
        self.text(((left + right) / 2, (bottom + top) / 2), name)

    def rail(self, pin: str, at: Point) -> None:
        """The symbol of whichever supply the pin is on."""
        net = circuit.net_of(self.nets, pin)
        symbol = elm.Ground() if net == "GND" else elm.Vdd().label(str(net))
        self.add(symbol.at(at).theta(0))

    def pico_pin(self, joined_to: str, x: float, y: float) -> None:
        (pin,) = (each for each in rules.reach(self.nets, joined_to) if each.startswith("Pico."))
        name, inward = pin.split(".")[1], 1 if x == _PICO_LEFT else -1
        self.text((x + 0.15 * inward, y), name, "left" if inward > 0 else "right")
        self.text((x - 0.35 * inward, y + 0.22), str(PICO_PINS.index(name) + 1), size=9)

    def part(self, symbol: elm.Element2Term, name: str, start: Point, end: Point) -> None:
        upright = start[0] == end[0]
        words = ("\n" if upright else " ").join([name, VALUES.get(name, "")]).strip()
        self.add(symbol.endpoints(start, end).label(words, loc="bottom" if upright else "top"))

    def supplied(self, part: str, x: float, bottom: float, top: float) -> None:
        self.rail(f"{part}.VCC", (x, top))
        self.rail(f"{part}.GND", (x, bottom))


def _shifter_pin(name: str) -> str:
    return str(SHIFTER_PINS.index(name) + 1)


def _pico(sheet: _Sheet) -> None:
    sheet.box(_PICO_LEFT, 0, _PICO_RIGHT, 13, "Raspberry\nPi Pico")
    for x, pin, words in ((1.1, "VSYS", "VSYS 39"), (2.9, "3V3", "3V3 36")):
        sheet.rail(f"Pico.{pin}", (x, 13))
        sheet.text((x, 12.65), words, size=10)
    sheet.rail("Pico.GND", (2, 0))
    sheet.text((2, 0.3), "GND 3, 38", size=10)
    for index, (name, _) in enumerate(pins.BUTTONS):
        y = 11.8 - 1.6 * index
        sheet.pico_pin(f"{name}.1", _PICO_LEFT, y)
        sheet.part(elm.Button(), name, (-4, y), (_PICO_LEFT, y))
        sheet.rail(f"{name}.2", (-4, y))
    sheet.pico_pin("R2.1", _PICO_LEFT, 1.6)
    sheet.part(elm.Resistor(), "R2", (-3.2, 1.6), (_PICO_LEFT, 1.6))
    sheet.box(-5.6, 1, -3.2, 2.2, "Piezo\n(optional)")
    sheet.rail("Piezo.-", (-4.4, 1))


def _gates(sheet: _Sheet) -> None:
    sheet.text((_GATE_X + 0.7, 13.2), f"U1 {VALUES['U1']}")
    for gate, y in zip(rules.GATES, (11.8, 9.0, 6.2, 1.6), strict=True):
        x, tip = _GATE_X, _GATE_X + 1.4
        sheet.pico_pin(f"U1.{gate}A", _PICO_RIGHT, y)
        sheet.line((_PICO_RIGHT, y), (x, y))
        sheet.line((x, y - 0.7), (x, y + 0.7), (tip, y), (x, y - 0.7))
        sheet.add(elm.Dot(radius=0.1, open=True).at((x + 0.7, y - 0.47)))
        sheet.rail(f"U1.{gate}OE", (x + 0.7, y - 0.57))
        sheet.text((x + 0.4, y), str(gate), size=10)
        sheet.text((x - 0.35, y + 0.22), _shifter_pin(f"{gate}A"), size=9)
        sheet.text((tip + 0.3, y + 0.22), _shifter_pin(f"{gate}Y"), size=9)
        sheet.text((x + 0.95, y - 0.7), f"{_shifter_pin(f'{gate}OE')} (enable)", "left", 9)
        driven = rules.reach(sheet.nets, f"U1.{gate}Y", ["R3"])
        if "R3.1" in driven:
            sheet.part(elm.Resistor(), "R3", (tip, y), (_LOAD_X, y))
        else:
            sheet.line((tip, y), (_LOAD_X, y))
        (load,) = (pin for pin in driven if pin.startswith(("Matrix.", "Light.")))
        sheet.text((_LOAD_X + 0.15, y), load.split(".")[1], "left")
        if "R1.1" in rules.reach(sheet.nets, f"U1.{gate}A"):
            sheet.add(elm.Dot().at((5.6, y)))
            sheet.part(elm.Resistor(), "R1", (5.6, y), (5.6, y + 1.5))
            sheet.rail("R1.2", (5.6, y + 1.5))
    sheet.box(_LOAD_X, 5.4, _LOAD_X + 5, 12.6, "32 x 8 matrix\n4 x MAX7219")
    sheet.supplied("Matrix", _LOAD_X + 2.5, 5.4, 12.6)
    sheet.box(_LOAD_X, 0.6, _LOAD_X + 5, 2.6, "Verdict light\n8 x WS2812\n(optional)")
    sheet.supplied("Light", _LOAD_X + 2.5, 0.6, 2.6)


def _supplies(sheet: _Sheet) -> None:
    top, bottom = -3.2, -5.4
    sheet.text((-5.6, -1.7), "Battery (optional)", "left")
    sheet.add(elm.Battery().endpoints((-4, top), (-4, bottom)).label("3 x AA", loc="top"))
    sheet.text((-3.6, top - 0.4), "+")
    sheet.rail("Cells.-", (-4, bottom))
    sheet.part(elm.Switch(), "Switch", (-4, top), (-1, top))
    sheet.box(-1, top - 0.8, 2.6, top + 0.8, "5 V boost")
    sheet.text((-0.9, top), "IN", "left", 9)
    sheet.text((2.5, top), "OUT", "right", 9)
    sheet.rail("Boost.GND", (0.8, top - 0.8))
    sheet.part(elm.Schottky(), "D1", (2.6, top), (6.2, top))
    sheet.rail("D1.K", (6.2, top))
    sheet.box(9, bottom, 11.6, top, "U1")
    sheet.text((10.3, top - 0.35), f"VCC {_shifter_pin('VCC')}", size=10)
    sheet.text((10.3, bottom + 0.3), f"GND {_shifter_pin('GND')}", size=10)
    sheet.supplied("U1", 10.3, bottom, top)
    for x, high, low in ((15, "C1.1", "C1.2"), (18.5, "C2.+", "C2.-")):
        sheet.part(elm.Capacitor(polar=high.endswith("+")), high[:2], (x, top), (x, bottom))
        sheet.rail(high, (x, top))
        sheet.rail(low, (x, bottom))


def draw(nets: Nets) -> bytes:
    """An SVG whose text stays text, so that no font on this machine shapes the file."""
    schemdraw.svgconfig.text = "text"
    sheet = _Sheet(nets)
    for section in (_pico, _gates, _supplies):
        section(sheet)
    return bytes(sheet.drawing.get_imagedata("svg"))
