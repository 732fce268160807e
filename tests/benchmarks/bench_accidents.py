"""How often the reader asks about a cocked, stacked or hidden die, and about a fair throw."""

from rolltray.vision.reader.pipeline import Reader
from tests.benchmarks.tables import Table, Target, share
from training import seeds
from training.score import asked_about_accidents, asked_under_fixed_cameras

CAMERAS, PICTURES = 100, 50
UNFAIR, FAIR = Target("at least", 95, "%"), Target("at most", 15, "%")
NAMES = {
    "fair": "A fair throw",
    "cocked": "A cocked die",
    "stacked": "A stacked die",
    "hidden": "A die half under a finger",
}


def measure():
    alone, known = asked_under_fixed_cameras(Reader(), CAMERAS, seeds.PICTURES)
    targets = {"cocked": UNFAIR, "stacked": UNFAIR, "fair": FAIR}
    yield Table(
        "Cocked and stacked dice on felt",
        f"Three rendered dice of any shapes are thrown under each of {CAMERAS} fixed cameras. The"
        " reader learns the table's plane from three earlier throws of other dice.",
        ("Picture", "Asked about, without the plane", "Asked about, with the plane", "Target"),
        [
            (
                NAMES[name],
                share(alone[name], CAMERAS),
                target.judge_share(known[name], CAMERAS),
                target,
            )
            for name, target in targets.items()
        ],
    )
    asked = asked_about_accidents(Reader(), PICTURES, seeds.PICTURES)
    yield Table(
        "Accidents on any table",
        f"Each accident is rendered {PICTURES} times among d4s and d6s, with no plane known.",
        ("Picture", "Asked about"),
        [(NAMES[name], share(count, PICTURES)) for name, count in asked.items()],
    )
