"""Electrical checks. They look only at what is joined, never at a net's name."""

from collections.abc import Iterable

from hardware.electronics.circuit import Nets
from rolltray_device.hardware import pins

GATES = (1, 2, 3, 4)
# Pins that can push out more than 3.3 V. The matrix has a pull-up to its supply on CS.
HIGH_SOURCES = (
    "Pico.VBUS", "Pico.VSYS", "Cells.+", "Boost.OUT", "Matrix.CS",
    *(f"U1.{gate}Y" for gate in GATES),
)  # fmt: skip
_SWITCHES = ("Switch", *(name for name, _ in pins.BUTTONS))
_RESISTORS = ("R1", "R2", "R3")


def reach(circuit: Nets, start: str, through: Iterable[str] = ()) -> set[str]:
    """The pins joined to `start` by wire, or through the named two-legged parts."""
    groups = [*circuit.values(), *({f"{part}.1", f"{part}.2"} for part in through)]
    found = {start}
    while more := {pin for group in groups if group & found for pin in group} - found:
        found |= more
    return found


def overvoltage(circuit: Nets) -> list[str]:
    """5 V may reach the Pico at VSYS alone, whichever buttons are down."""
    with_diode = {**circuit, "diode": {"D1.A", "D1.K"}}
    return [
        f"{source} reaches {pin}"
        for source in HIGH_SOURCES
        for pin in sorted(reach(with_diode, source, _RESISTORS + _SWITCHES))
        if pin.startswith("Pico.") and pin not in (source, "Pico.VSYS")
    ]


def floating_inputs(circuit: Nets) -> list[str]:
    return [
        f"{pin} floats"
        for pin in (f"U1.{gate}{end}" for gate in GATES for end in ("A", "OE"))
        if not any(other.startswith("Pico.") for other in reach(circuit, pin))
    ]


def supply_faults(circuit: Nets) -> list[str]:
    fitted = {pin.split(".")[0] for members in circuit.values() for pin in members}
    high, low = reach(circuit, "Pico.VSYS"), reach(circuit, "Pico.GND")
    wanted = [
        ("U1.VCC", "U1.GND"),
        ("Matrix.VCC", "Matrix.GND"),
        ("C1.1", "C1.2"),
        ("C2.+", "C2.-"),
    ]
    if "Light" in fitted:
        wanted.append(("Light.VCC", "Light.GND"))
    faults = [f"{a} and {b} are not on 5 V and ground" for a, b in wanted
              if a not in high or b not in low]  # fmt: skip
    if "Boost" in fitted and not ("D1.K" in high and "D1.A" in reach(circuit, "Boost.OUT") - high):
        faults.append("the battery must reach VSYS through the diode, and only so")
    return faults


def firmware_faults(circuit: Nets) -> list[str]:
    """Follows each of the firmware's pins to the part that the firmware expects there."""
    fitted = {pin for members in circuit.values() for pin in members}
    low = reach(circuit, "Pico.GND")

    def shifted(gp: int) -> set[str]:
        near = reach(circuit, f"Pico.GP{gp}")
        live = [gate for gate in GATES if f"U1.{gate}A" in near and f"U1.{gate}OE" in low]
        return {pin for gate in live for pin in reach(circuit, f"U1.{gate}Y", _RESISTORS)}

    ends = [
        (pins.MATRIX_MOSI, "Matrix.DIN", shifted(pins.MATRIX_MOSI)),
        (pins.MATRIX_SCK, "Matrix.CLK", shifted(pins.MATRIX_SCK)),
        (pins.MATRIX_CS, "Matrix.CS", shifted(pins.MATRIX_CS)),
        (pins.MATRIX_CS, "Pico.3V3", reach(circuit, f"Pico.GP{pins.MATRIX_CS}", ["R1"])),
    ]
    if "Light.GND" in fitted:
        ends.append((pins.LIGHT, "Light.DIN", shifted(pins.LIGHT)))
    if "Piezo.-" in fitted:
        ends.append((pins.PIEZO, "Piezo.+", reach(circuit, f"Pico.GP{pins.PIEZO}", ["R2"])))
    for name, gp in pins.BUTTONS:
        pressed = reach(circuit, f"Pico.GP{gp}", [name]) - reach(circuit, f"Pico.GP{gp}")
        ends.append((gp, "Pico.GND", pressed))
    return [f"GP{gp} does not lead to {end}" for gp, end, found in ends if end not in found]


def faults(circuit: Nets) -> list[str]:
    checks = (overvoltage, floating_inputs, supply_faults, firmware_faults)
    return [fault for check in checks for fault in check(circuit)]
