"""What teaching does for dice in real photos. They guided the work: see `training.seeds`."""

import numpy as np

from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from tests.benchmarks.bench_photos import folders
from tests.benchmarks.bench_taught_renders import HEAD, rows_of
from tests.benchmarks.tables import NONE, Table, Target, share
from training import seeds
from training.teaching import samples, scores
from training.teaching.trials import Teacher

SPLITS = 5
MOSTLY, SELDOM = Target("at least", 90, "%"), Target("at most", 1, "%")


def measure():
    reader, teacher = Reader(), Teacher(MODELS)
    shots = [shot for folder in folders() for shot in samples.photos(reader, folder)]
    rngs = [np.random.default_rng([seeds.PICTURES, each]) for each in range(SPLITS)]
    rows = []
    for name, dice in zip(("Ornate d8s", "Plain d10s"), scores.SCENES.values(), strict=True):
        rows += rows_of(name, scores.splits_of(shots, dice, rngs), teacher)
    yield Table(
        "Teaching real dice",
        "The dice of the crowded photos, which guided the work, are taught from some photos and"
        f" read in the rest. The photos that teach are chosen in {SPLITS} ways.",
        HEAD,
        rows,
    )
    known, strangers = scores.names(shots, teacher, rngs)
    others = scores.bystanders(shots, teacher, rngs)

    def row(name, count, readings, target):
        return name, readings, target.judge_share(count, readings), target

    yield Table(
        "Naming real dice",
        "Five d4s and three d8s are all taught, and then each is left untaught in turn. For the"
        " last two rows, every photo is read with the dice of the other folders taught.",
        ("What is counted", "Readings", "Count", "Target"),
        [
            row("A taught die is named rightly", known.right, known.dice, MOSTLY),
            row("A taught die is named as another", known.wrong, known.dice, SELDOM),
            row(
                "An untaught die stays unnamed",
                strangers.dice - strangers.wrong,
                strangers.dice,
                MOSTLY,
            ),
            (
                "Somebody else's die is given a name",
                others.dice,
                share(others.named, others.dice),
                "",
            ),
            row("Somebody else's die is read worse", len(others.worse), others.dice, NONE),
        ],
    )
