"""The reader's accuracy on real photos. They guided the work: see `training.seeds`."""

import os
from pathlib import Path

from rolltray.vision.reader.pipeline import Reader
from tests.benchmarks.tables import Table, Target, share
from training import seeds
from training.score import photo_cases, score, with_glare

# Each row's groups of photos, and the percentages that should be right, and sure and right.
ROWS = {
    "Pipped d6": (["pipped d6"], 97, 90),
    "Numeral d6": (["numeral d6"], 97, 90),
    "d4": (["d4"], 97, 90),
    "Three d8, and a black d20 on black": (["digital-roll", "heimisson"], 95, 80),
    "A dark d20 under a webcam, with glare": (["dice-cam"], 80, 50),
    "Ornate d10, tens die, d12 and d20": (["ornate"], None, None),
    "Crowded photos of about ten small dice": (["scenes"], None, None),
}
SURE_AND_WRONG, CROWDED = Target("at most", 2), Target("at least", 85, "%")
GLARE = Target("at most", 3, "%")


def folders():
    """The photos of d4s and d6s, and those of the other shapes."""
    folder = Path(os.environ["ROLLTRAY_PHOTOS"])
    return folder, folder.with_name("check-polyhedral")


def total(tallies, figure):
    return sum(getattr(each, figure) for each in tallies)


def row(name, tallies, *goals):
    photos, cells = total(tallies, "pictures"), []
    for figure, goal in zip(("right", "sure_right"), goals, strict=True):
        count, target = total(tallies, figure), goal and Target("at least", goal, "%")
        cells += [target.judge_share(count, photos), target] if goal else [share(count, photos), ""]
    return name, photos, *cells, total(tallies, "sure_wrong")


def measure():
    reader, (common, others) = Reader(), folders()
    tallies = score(reader, photo_cases(common)) | score(reader, photo_cases(others), True)
    chosen = {name: [tallies[each] for each in groups] for name, (groups, *_) in ROWS.items()}
    yield Table(
        "Real photos",
        "Each of these public photos, which guided the work, is read once and compared with its"
        " label.",
        ("Dice", "Photos", "Right", "Target", "Sure and right", "Target", "Sure and wrong"),
        [row(name, chosen[name], *goals) for name, (_, *goals) in ROWS.items()],
    )
    every, crowded = [each for row in chosen.values() for each in row], tallies["scenes"]
    glared = score(reader, with_glare(reader, photo_cases(common), seeds.PICTURES), True).values()
    glared_photos = total(glared, "pictures")
    yield Table(
        "Other counts on real photos",
        "These are the same photos. For glare, each photo of d4s or d6s has a highlight added over"
        " one die, of the kind that training draws.",
        ("What is counted", "Out of", "Count", "Target"),
        [
            (
                "Photos that are sure and wrong",
                total(every, "pictures"),
                SURE_AND_WRONG.judge(total(every, "sure_wrong")),
                SURE_AND_WRONG,
            ),
            (
                "Dice read rightly in the crowded photos",
                crowded.dice,
                CROWDED.judge_share(crowded.dice_right, crowded.dice),
                CROWDED,
            ),
            (
                "Photos with added glare that are sure and wrong",
                glared_photos,
                GLARE.judge_share(total(glared, "sure_wrong"), glared_photos),
                GLARE,
            ),
        ],
    )
