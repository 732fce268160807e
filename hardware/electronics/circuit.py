"""What joins what. A pin is written "PART.PIN", and the Pico's come from the firmware's table."""

from collections.abc import Collection

from rolltray_device.hardware import pins

Nets = dict[str, set[str]]

OPTIONS = ("piezo", "light", "battery")

# Both in the order of their pin numbers, from 1.
PICO_PINS = (
    "GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7",
    "GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15",
    "GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN",
    "GP26", "GP27", "AGND", "GP28", "ADC_VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS",
)  # fmt: skip
SHIFTER_PINS = (
    "1OE", "1A", "1Y", "2OE", "2A", "2Y", "GND", "3Y", "3A", "3OE", "4Y", "4A", "4OE", "VCC",
)  # fmt: skip

VALUES = {
    "U1": "74AHCT125",
    "R1": "10 kΩ",
    "R2": "220 Ω",
    "R3": "330 Ω",
    "C1": "100 nF",
    "C2": "47 µF",
    "D1": "1N5817",
}


def gate_inputs() -> dict[int, int]:
    """The GP number that drives each of the shifter's gates."""
    return {1: pins.MATRIX_MOSI, 2: pins.MATRIX_SCK, 3: pins.MATRIX_CS, 4: pins.LIGHT}


def nets(options: Collection[str] = OPTIONS) -> Nets:
    """The circuit with some of the `OPTIONS` fitted."""
    joined: Nets = {
        "GND": {"Pico.GND", "U1.GND", "Matrix.GND", "C1.2", "C2.-"},
        "5V": {"Pico.VSYS", "U1.VCC", "Matrix.VCC", "C1.1", "C2.+"},
        "3V3": {"Pico.3V3", "R1.2"},
        "DIN": {"U1.1Y", "Matrix.DIN"},
        "CLK": {"U1.2Y", "Matrix.CLK"},
        "CS": {"U1.3Y", "Matrix.CS"},
    }

    def join(net: str, *members: str) -> None:
        joined.setdefault(net, set()).update(members)

    def from_pico(gp: int, member: str) -> None:
        join(f"GP{gp}", f"Pico.GP{gp}", member)

    # The fourth gate is wired with or without the light: a floating CMOS input oscillates.
    for gate, gp in gate_inputs().items():
        from_pico(gp, f"U1.{gate}A")
        join("GND", f"U1.{gate}OE")
    from_pico(pins.MATRIX_CS, "R1.1")  # so that the matrix latches nothing while the Pico boots
    for name, gp in pins.BUTTONS:
        from_pico(gp, f"{name}.1")
        join("GND", f"{name}.2")
    if "piezo" in options:
        from_pico(pins.PIEZO, "R2.1")
        join("TONE", "R2.2", "Piezo.+")
        join("GND", "Piezo.-")
    if "light" in options:
        join("GLOW", "U1.4Y", "R3.1")
        join("PIXELS", "R3.2", "Light.DIN")
        join("5V", "Light.VCC")
        join("GND", "Light.GND")
    if "battery" in options:
        join("CELLS", "Cells.+", "Switch.1")
        join("SWITCHED", "Switch.2", "Boost.IN")
        join("BOOSTED", "Boost.OUT", "D1.A")
        join("5V", "D1.K")
        join("GND", "Cells.-", "Boost.GND")
    return joined


def net_of(circuit: Nets, pin: str) -> str | None:
    return next((name for name, members in circuit.items() if pin in members), None)
