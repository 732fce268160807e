"""The reader's accuracy from the printed arm's viewpoint, at several tilts."""

from dataclasses import replace

from hardware import viewpoint
from hardware.model.design import Design
from tests.benchmarks.tables import Table, share
from training import seeds

SETS, SHAPES = 60, 7
TILTS_DEG = (25, 30, 35, 40, 45)


def measure():
    dice, rows = SETS * SHAPES, []
    for tilt_deg in TILTS_DEG:
        design = replace(Design(), tilt_deg=tilt_deg)
        counts = viewpoint.score_sets(design, SETS, seeds.PICTURES)["all"]
        shares = (
            share(counts[each], dice) for each in ("right", "sure_and_right", "sure_and_wrong")
        )
        rows.append((f"{tilt_deg}°", dice, *shares))
    yield Table(
        "Under the printed arm",
        f"One die of each of the {SHAPES} shapes is thrown {SETS} times, and rendered as the arm's"
        " camera sees the tray. Every tilt gets the same dice in the same light.",
        ("Tilt", "Dice", "Right", "Sure and right", "Sure and wrong"),
        rows,
    )
