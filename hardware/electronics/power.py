"""The current budget and battery life. These are calculations: no tray has been on a meter."""

from dataclasses import dataclass

from rolltray_device.hardware import matrix, pins
from rolltray_device.storage.settings import KNOWN

USB_MA = 500
LIGHT_CAP_MA = 61  # the firmware's brightest colour on every pixel; a test holds it to this

# Assumed.
PICO_MA = 30
PIXEL_IDLE_MA = 1
PIEZO_MA = 15  # 3.3 V across R2 alone
SHIFTER_MA = 6
LIT_IN_PLAY = 70
LIGHT_SHARE = 0.25  # of the time in play


@dataclass(frozen=True)
class Load:
    name: str
    most_ma: float
    playing_ma: float


@dataclass(frozen=True)
class Battery:
    name: str
    volts: float
    mah: float
    efficiency: float

    def hours(self, load_ma: float) -> float:
        return self.volts * self.mah * self.efficiency / (5 * load_ma)


BATTERIES = (
    Battery("3 AA alkaline", 3.6, 2000, 0.8),
    Battery("3 AA NiMH", 3.6, 1900, 0.8),
    Battery("USB power bank", 3.7, 5000, 0.8),
)


def matrix_ma(lit: int, intensity: int) -> float:
    """Four MAX7219s idle at 8 mA each, and an LED averages 5 mA at full duty."""
    return 32 + lit * 5 * (2 * intensity + 1) / 32


def loads() -> list[Load]:
    usual, levels = KNOWN["brightness"]
    most = max(matrix_ma(lit, matrix.safe_intensity(lit, levels - 1)) for lit in range(257))
    idle = pins.LIGHT_PIXELS * PIXEL_IDLE_MA
    return [
        Load("Matrix", most, matrix_ma(LIT_IN_PLAY, usual)),
        Load("Verdict light", idle + LIGHT_CAP_MA, idle + LIGHT_CAP_MA * LIGHT_SHARE),
        Load("Pico", PICO_MA, PICO_MA),
        Load("Piezo", PIEZO_MA, 0),
        Load("Level shifter", SHIFTER_MA, SHIFTER_MA),
    ]


def total() -> Load:
    every = loads()
    return Load("Total", sum(x.most_ma for x in every), sum(x.playing_ma for x in every))
