"""The circuit on a 400-point breadboard, step by step.

Columns run from 1 at the Pico's USB end to 30. Rows a to e are the lower half and f to j the upper.
The rails are rows too: "+" and "-" beside row j, and "_" for the ground rail beside row a. The
builder has it as it lies in the console, with USB at the right, so row j is the near side.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hardware.electronics import circuit
from hardware.electronics.circuit import PICO_PINS, SHIFTER_PINS, Nets
from rolltray_device.hardware import pins

COLUMNS = 30
RAIL_COLUMNS = tuple(column for column in range(1, COLUMNS + 1) if column % 6 != 1)
RAILS = {"+": "near + rail", "-": "near − rail", "_": "far − rail"}
SHIFTER_COLUMN = 23
_ON_LONG_JUMPERS = ("Matrix.", "Piezo.", "Light.")


class Hole(NamedTuple):
    row: str
    column: int

    @property
    def strip(self) -> str:
        """The metal clip under the hole."""
        if self.row in RAILS:
            return self.row
        return f"{'lower' if self.row <= 'e' else 'upper'} {self.column}"

    def __str__(self) -> str:
        return RAILS.get(self.row, f"{self.row}{self.column}")


@dataclass(frozen=True)
class Step:
    """One wire or one two-legged part. An end is a hole, or a pin of a part off the board."""

    start: Hole | str
    end: Hole | str
    why: str
    colour: str = ""
    legs: tuple[str, str] | None = None
    option: str | None = None

    @property
    def part(self) -> str | None:
        return self.legs[0].split(".")[0] if self.legs else None

    @property
    def kind(self) -> str:
        """What the wire is, in the parts list's words."""
        if len(self.holes) == 2:
            return "short jumper"
        if not self.holes:
            return "lead"
        return "long jumper" if str(self.end).startswith(_ON_LONG_JUMPERS) else "half jumper"

    @property
    def holes(self) -> list[Hole]:
        return [end for end in (self.start, self.end) if isinstance(end, Hole)]


def pin_words(pin: str) -> str:
    """A pin off the board, as the guide names it."""
    part, name = pin.split(".")
    return f"{part} lead {name}" if name.isdigit() else f"{part} {name.replace('-', '−')}"


def _dual_row(names: Sequence[str], first: int, rows: str) -> dict[Hole, str]:
    """Pins count anticlockwise from the lower left."""
    half = len(names) // 2
    holes = [Hole(rows[0], first + n) for n in range(half)]
    holes += [Hole(rows[1], first + n) for n in reversed(range(half))]
    return dict(zip(holes, names, strict=True))


PICO = _dual_row(PICO_PINS, 1, "ch")
SHIFTER = _dual_row(SHIFTER_PINS, SHIFTER_COLUMN, "ef")
UNDER_PICO = frozenset(Hole(row, hole.column) for hole in PICO for row in "cdefgh")


def _beside(chip: dict[Hole, str], pin: str, inward: int = 0) -> Hole:
    """A hole on a pin's strip, counted from the board's edge."""
    hole = next(hole for hole, name in chip.items() if name == pin)
    return Hole(("abcd" if hole.row <= "e" else "jihg")[inward], hole.column)


class _Plan:
    """Collects steps, and hands out the rails' holes."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.option: str | None = None
        self._taken: set[Hole] = set()

    def rail(self, row: str, near: int) -> Hole:
        free = (Hole(row, at) for at in RAIL_COLUMNS if Hole(row, at) not in self._taken)
        hole = min(free, key=lambda hole: (abs(hole.column - near), -hole.column))
        self._taken.add(hole)
        return hole

    def wire(self, start: Hole | str, end: Hole | str, colour: str, why: str) -> None:
        self.steps.append(Step(start, end, why, colour, option=self.option))

    def part(self, legs: tuple[str, str], start: Hole, end: Hole, why: str) -> None:
        self.steps.append(Step(start, end, why, legs=legs, option=self.option))

    def ground(self, hole: Hole, why: str) -> None:
        self.wire(hole, self.rail("_" if hole.row <= "e" else "-", hole.column), "black", why)

    def supply(self, hole: Hole, why: str) -> None:
        self.wire(hole, self.rail("+", hole.column), "red", why)

    def power_to(self, part: str, near: int) -> None:
        self.wire(self.rail("+", near), f"{part}.VCC", "red", "5 V")
        self.wire(self.rail("-", near + 1), f"{part}.GND", "black", "ground")


def _power(plan: _Plan) -> None:
    plan.supply(_beside(PICO, "VSYS"), "5 V from VSYS, pin 39")
    plan.ground(Hole("j", 3), "ground from pin 38")
    plan.ground(Hole("a", 3), "ground from pin 3")
    plan.part(("C2.+", "C2.-"), plan.rail("+", 6), plan.rail("-", 6), "striped leg in the − rail")


def _shifter(plan: _Plan) -> None:
    plan.supply(_beside(SHIFTER, "VCC"), "U1's supply")
    plan.ground(_beside(SHIFTER, "GND"), "U1's ground")
    for gate in circuit.gate_inputs():
        plan.ground(_beside(SHIFTER, f"{gate}OE"), f"enables gate {gate}")
    across = _beside(SHIFTER, "VCC", 3), _beside(SHIFTER, "4OE", 3)
    plan.part(("C1.1", "C1.2"), *across, "decouples U1; either way round")
    colours = ("green", "yellow", "blue", "purple")
    for (gate, gp), colour in zip(circuit.gate_inputs().items(), colours, strict=True):
        ends = _beside(PICO, f"GP{gp}"), _beside(SHIFTER, f"{gate}A", 1)
        plan.wire(*ends, colour, f"GP{gp} to gate {gate}")
    select = _beside(PICO, f"GP{pins.MATRIX_CS}", 1)
    plan.part(("R1.1", "R1.2"), select, Hole("i", 21), "pulls CS up; stand it on end")
    plan.wire(_beside(PICO, "3V3"), Hole("j", 21), "orange", "3.3 V for R1")


def _panel(plan: _Plan) -> None:
    plan.power_to("Matrix", 10)
    plan.wire(_beside(SHIFTER, "1Y"), "Matrix.DIN", "green", "data")
    plan.wire(_beside(SHIFTER, "3Y"), "Matrix.CS", "blue", "chip select")
    plan.wire(_beside(SHIFTER, "2Y"), "Matrix.CLK", "yellow", "clock")
    for index, (name, gp) in enumerate(pins.BUTTONS):
        plan.wire(_beside(PICO, f"GP{gp}"), f"{name}.1", "grey", f"GP{gp}")
        plan.wire(plan.rail("_", 12 + index), f"{name}.2", "black", "ground")


def _options(plan: _Plan) -> None:
    plan.option = "piezo"
    tone = _beside(PICO, f"GP{pins.PIEZO}", 1)
    plan.part(("R2.1", "R2.2"), tone, Hole("b", 22), f"from GP{pins.PIEZO}; stand it on end")
    plan.wire(Hole("a", 22), "Piezo.+", "orange", "tone")
    plan.wire(plan.rail("_", 20), "Piezo.-", "black", "ground")
    plan.option = "light"
    plan.part(("R3.1", "R3.2"), _beside(SHIFTER, "4Y", 2), Hole("h", 30), "from gate 4")
    plan.wire(Hole("j", 30), "Light.DIN", "purple", "data")
    plan.power_to("Light", 14)
    plan.option = "battery"
    plan.wire("Cells.+", "Switch.1", "red", "solder")
    plan.wire("Switch.2", "Boost.IN", "red", "solder")
    plan.wire("Cells.-", "Boost.GND", "black", "solder")
    plan.wire(plan.rail("-", 20), "Boost.GND", "black", "solder")
    plan.wire(Hole("f", 22), "Boost.OUT", "red", "solder; measure 5 V first")
    plan.part(("D1.A", "D1.K"), Hole("j", 22), plan.rail("+", 22), "striped end in the + rail")


def steps(options: Collection[str] = circuit.OPTIONS) -> list[Step]:
    plan = _Plan()
    for stage in (_power, _shifter, _panel, _options):
        stage(plan)
    return [step for step in plan.steps if step.option is None or step.option in options]


def as_built(built: Sequence[Step]) -> Nets:
    """The nets that these steps really make, from the breadboard's strips alone."""
    links = [{hole.strip, f"Pico.{name}"} for hole, name in PICO.items()]
    links += [{hole.strip, f"U1.{name}"} for hole, name in SHIFTER.items()]
    for step in built:
        ends = [end.strip if isinstance(end, Hole) else end for end in (step.start, step.end)]
        links += map(set, zip(ends, step.legs, strict=True)) if step.legs else [set(ends)]
    groups: list[set[str]] = []
    for link in links:
        merged = link.union(*(group for group in groups if group & link))
        groups = [group for group in groups if not group & link] + [merged]
    members = [{name for name in group if "." in name} for group in groups]
    return {min(group): group for group in members if len(group) > 1}


def unusable_holes(built: Sequence[Step]) -> list[Hole]:
    """Holes that the steps use twice, or that a chip fills or covers."""
    used = [hole for step in built for hole in step.holes]
    return [hole for hole in used if used.count(hole) > 1 or hole in UNDER_PICO or hole in SHIFTER]
