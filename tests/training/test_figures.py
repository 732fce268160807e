"""The shipped models must not get worse. Each floor is just under what they score now."""

import os
from collections import Counter
from pathlib import Path

import pytest

from rolltray.vision.reader.pipeline import Reader
from training.score import photo_cases, score
from training.trials import READABLE, accidents, throws

THROWS = 15
# Of `THROWS` rendered throws: right, and sure and right.
RENDERED = {
    "pipped d6": (14, 12),
    "numeral d6": (13, 8),
    "top-read d4": (11, 9),
    "bottom-read d4": (10, 7),
    "pipped d4": (11, 7),
}
# Of `THROWS` of each accident: asked about.
ASKED = {"cocked": 11, "stacked": 11, "hidden": 12}
# Shares of real photos: right, and sure and right.
REAL = {"pipped d6": (0.94, 0.85), "numeral d6": (0.97, 0.85), "d4": (0.97, 0.89)}


def test_rendered_throws_are_read_as_well_as_before():
    tallies = score(Reader(), throws(THROWS, READABLE))
    for group, (right, sure_right) in RENDERED.items():
        tally = tallies[group]
        assert tally.right >= right, f"{group}: {tally}"
        assert tally.sure_right >= sure_right, f"{group}: {tally}"
    assert sum(tallies[group].sure_wrong for group in RENDERED) <= 2


def test_accidents_are_asked_about_as_often_as_before():
    reader = Reader()
    asked = Counter(name for name, image in accidents(THROWS) if not reader.read(image).sure)
    assert asked >= Counter(ASKED)


@pytest.mark.skipif(not os.environ.get("ROLLTRAY_PHOTOS"), reason="$ROLLTRAY_PHOTOS is not set")
def test_real_photos_are_read_as_well_as_before():
    tallies = score(Reader(), photo_cases(Path(os.environ["ROLLTRAY_PHOTOS"])))
    groups = [group for group in REAL if group in tallies]
    assert groups, "the folder has no photo of d6s alone or of d4s alone"
    for group in groups:
        tally, (right, sure_right) = tallies[group], REAL[group]
        assert tally.right >= right * tally.pictures, f"{group}: {tally}"
        assert tally.sure_right >= sure_right * tally.pictures, f"{group}: {tally}"
    assert sum(tallies[group].sure_wrong for group in groups) <= 1
