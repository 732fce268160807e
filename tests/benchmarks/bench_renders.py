"""The reader's accuracy on rendered throws of every style of die."""

from rolltray.vision.reader.pipeline import Reader
from tests.benchmarks.bench_photos import total
from tests.benchmarks.tables import Table, Target, share
from training import seeds, trials
from training.score import score

THROWS = 100
SURE_AND_WRONG = Target("at most", 0.5, "%")


def measure():
    tallies = score(Reader(), trials.throws(THROWS, trials.EVERY_STYLE, seed=seeds.PICTURES))
    del tallies["d4"]  # each of its styles has a row
    rows = [
        (
            name.replace("d100", "tens die"),
            each.pictures,
            each.right,
            each.sure_right,
            each.sure_wrong,
            "",
        )
        for name, each in tallies.items()
    ]
    throws, right, sure_right, sure_wrong = (
        total(tallies.values(), figure)
        for figure in ("pictures", "right", "sure_right", "sure_wrong")
    )
    assert throws == THROWS * len(trials.EVERY_STYLE)
    shares = share(right, throws), share(sure_right, throws)
    rows.append(
        (
            "all throws",
            throws,
            *shares,
            SURE_AND_WRONG.judge_share(sure_wrong, throws),
            SURE_AND_WRONG,
        )
    )
    yield Table(
        "Renders",
        "A throw is two d6, or one to three dice of another shape, rendered at 720p with the camera"
        " tilted by up to 45 degrees. Materials, tables and light are drawn at random, from a seed"
        " that did not guide the work.",
        ("Dice", "Throws", "Right", "Sure and right", "Sure and wrong", "Target"),
        rows,
    )
