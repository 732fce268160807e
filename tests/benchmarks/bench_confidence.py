"""Whether the reader's confidence in a die is the chance that it is right."""

from rolltray.vision.reader.doubt import Calibration
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from tests.benchmarks.tables import Table
from training import calibrate, seeds
from training.render import staging

SCENES = 300


def measure():
    pictures = calibrate.unseen_pictures(staging.Props(), [], SCENES, seeds.PICTURES)
    bands = calibrate.reliability(Calibration.load(MODELS), calibrate.judged(Reader(), pictures))
    yield Table(
        "Confidence",
        f"The dice that the reader finds in {SCENES} new scenes, as crowded as those of training,"
        " are grouped by the confidence that it states.",
        ("Confidence", "Dice", "Mean confidence", "Right"),
        [(f"{b.low:g} to {b.high:g}", b.dice, f"{b.stated:.1%}", f"{b.right:.1%}") for b in bands],
    )
