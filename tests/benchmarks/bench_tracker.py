"""Whether each throw counts once, in rendered films of play read by the real reader."""

from rolltray.vision.tracking.video_reader import VideoReader
from tests.benchmarks.tables import NONE, Table, Target, share
from tests.support.evenings import Score
from training import seeds

RATES, THROWS_A_FILM = (10, 15, 30), 4
FOUND = Target("at least", 99, "%")


def measure():
    score = Score()
    for seed in seeds.FILMS:
        score.add(seed, RATES[seed % 3], THROWS_A_FILM, VideoReader())
    counts, throws = score.counts, score.counts["throws"]
    assert throws == THROWS_A_FILM * len(seeds.FILMS)
    yield Table(
        "Finding throws",
        f"Rendered films mix {throws} throws with hands, nudges, bumps and changes of light,"
        " at 10, 15 and 30 frames a second. Their seeds did not guide the work.",
        ("What is counted", "Count", "Target"),
        [
            (
                "Throws found with all their dice, and not sure and wrong",
                FOUND.judge_share(counts["found"], throws),
                FOUND,
            ),
            ("Throws found, but asked about", share(counts["asked"], throws), ""),
            ("Throws that were sure and wrong", counts["sure and wrong"], ""),
            ("Throws missed, or with a die too few or too many", counts["missed"], ""),
            ("Throws reported in parts", counts["split"], ""),
            ("Throws reported twice", NONE.judge(counts["twice"]), NONE),
            ("Of those, throws that were sure both times", counts["twice and sure"], ""),
            ("Reports when nothing was thrown", NONE.judge(counts["false"]), NONE),
            ("Of those, reports that were sure", counts["false and sure"], ""),
        ],
    )
