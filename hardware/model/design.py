"""The numbers to change for another tray. Run `make hardware`, then the tests.

x runs to the players' right, y away from them and z up. The origin is under the floor's centre.
"""

from dataclasses import dataclass

from hardware.model import bought
from hardware.model.bought import Webcam

BED = 180.0  # square
BED_MARGIN = 2.0  # that every part leaves on each side


@dataclass(frozen=True)
class Design:
    floor_width: float = 164
    floor_depth: float = 125
    corner_radius: float = 12
    wall_height: float = 30  # above the felt
    wall: float = 2.4
    base: float = 1.6
    fit: float = 0.3  # the gap on each side of a part in its pocket or hole

    console_width: float = 170
    console_front: float = 35  # its height there, under the lid
    console_slope_deg: float = 20

    webcam: Webcam = Webcam()  # noqa: RUF009 (it is frozen)
    tilt_deg: float = 35  # the camera's axis, from straight down
    tilt_range_deg: int = 15  # the cradle's travel each way
    least_d4_px: float = 80
    foot_reach: float = 55  # of the arm's foot, behind its pivot

    @property
    def felt_top(self) -> float:
        return self.base + bought.FELT

    @property
    def rim(self) -> float:
        return self.felt_top + self.wall_height
