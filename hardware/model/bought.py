"""The sizes of bought parts. Each says where it is from; "assumed" means no source was found."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Webcam:
    """Logitech's C920 and C922, with the clip folded and the head level.

    The view, size and mass are from the C922's table in childmindresearch/MoBI_Docs, and the
    nearest focus from the C920's page in NYUIMA/IMA-Equipment-Index.
    """

    pixels: tuple[int, int] = (1920, 1080)
    fov_deg: float = 70.42  # across the picture's width
    nearest_focus: float = 100
    size: tuple[float, float, float] = (95, 71, 44)  # wide, deep, tall
    grams: float = 162
    lens_height: float = 30  # above the tripod socket; assumed
    socket_setback: float = 45  # behind the lens; assumed

    @property
    def focal_px(self) -> float:
        return self.pixels[0] / 2 / math.tan(math.radians(self.fov_deg) / 2)


MATRIX = (128.0, 32.0, 14.0)  # ShillehTek's manual for its MAX7219 4-in-1 module
LIGHT = (51.1, 10.2, 3.2)  # Opencircuit's page for its WS2812 stick
PICO = (51.0, 21.0, 1.0)  # Raspberry Pi's product brief; the thickness is assumed
BREADBOARD = (82.5, 54.5, 9.5)  # the model in frankdeath/pedalino-mini-enclosure
BREADBOARD_TABS = 1.5  # the same

# The rest is assumed.
BUTTON_THREAD, BUTTON_CAP, BUTTON_NUT = 12.0, 18.0, 19.0  # diameters, for a PBS-33B
BUTTON_ABOVE, BUTTON_BELOW = 8.0, 24.0  # below: with its leads turned
PIEZO = (12.2, 6.5)
CELLS = (58.0, 18.0, 48.0)  # the holder, standing on its long edge
CELLS_LEADS = 150.0
BOOST = (18.0, 26.0, 8.0)
SWITCH_THREAD, SWITCH_BODY = 6.0, (13.0, 20.0, 8.0)
HEADER = 2.5  # between the breadboard and the Pico
USB_PLUG = (12.0, 8.0)  # wide, tall
JUMPER_PLUG = 24.0  # a 14 mm housing, and room for its wire to turn
JUMPER_LENGTH = 200.0
LAMP_HEAD, LAMP_NECK = (40.0, 15.0, 30.0), 6.0  # wide, deep, tall; the neck's diameter
LAMP_LENGTH, LAMP_GRAMS = 200.0, 50.0
FELT = 1.5
FOAM_TAPE = 1.0
FOOT = (8.0, 2.0)
D6_EDGE, D4_EDGE = 16.0, 18.0

SCREW, SCREW_CORE, SCREW_LENGTH, SCREW_HEAD = 3.0, 2.2, 10.0, (5.6, 2.4)  # M3, self-tapping
BOLT, BOLT_LENGTH, BOLT_FLATS, BOLT_HEAD = 6.35, 25.4, 11.1, 4.0  # 1/4"-20
WING_NUT, WING_NUT_THREAD = (28.0, 14.0), 5.0  # the space that it turns in
CAMERA_SCREW_LENGTH, CAMERA_SCREW_HEAD = 9.5, (20.0, 8.0)
PLA_GRAMS_PER_MM3 = 0.00124
