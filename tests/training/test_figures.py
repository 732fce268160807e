"""The shipped models must not get worse.

The renders' seed did not guide the work. The real photos did, so their tests only guard against
regression, and show nothing about new photos. See `training.seeds`.
"""

from collections import Counter

import pytest

from rolltray.vision.reader.pipeline import Reader
from training import seeds
from training.score import asked_about_accidents, photo_cases, score
from training.trials import POLYHEDRAL, READABLE, throws

THROWS = 15
# Each floor on renders is one under what the shipped models score. So few throws can show only a
# fall: the targets are judged by `make bench ONLY=accuracy`.
# Of `THROWS` rendered throws: right, and sure and right.
RENDERED = {
    "pipped d6": (14, 12),
    "numeral d6": (14, 10),
    "top-read d4": (14, 12),
    "bottom-read d4": (14, 8),
    "pipped d4": (11, 8),
}
RENDERED_OTHERS = {"d8": (14, 12), "d10": (13, 7), "d100": (14, 8), "d12": (12, 11), "d20": (12, 7)}
# Of `THROWS` of each accident: asked about.
ASKED = {"cocked": 13, "stacked": 11, "hidden": 7}
# Shares of real photos: right, and sure and right.
REAL = {"pipped d6": (0.94, 0.85), "numeral d6": (0.97, 0.93), "d4": (0.97, 0.95)}
# The same, by folder, in the folder of other shapes that lies beside them.
REAL_OTHERS = {"digital-roll": (0.97, 0.9), "heimisson": (0.95, 0.9), "dice-cam": (0.9, 0.8)}


def test_no_seed_that_is_set_aside_has_guided_the_work():
    assert seeds.SPENT.isdisjoint([seeds.PICTURES, *seeds.ORNATE_SETS])
    assert seeds.SPENT_FILMS.isdisjoint(seeds.FILMS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dice", "floors"), [(READABLE, RENDERED), (POLYHEDRAL, RENDERED_OTHERS)], ids=["d4 d6", "rest"]
)
def test_rendered_throws_are_read_as_well_as_before(dice, floors):
    tallies = score(Reader(), throws(THROWS, dice, seed=seeds.PICTURES))
    for group, (right, sure_right) in floors.items():
        tally = tallies[group]
        assert tally.right >= right, f"{group}: {tally}"
        assert tally.sure_right >= sure_right, f"{group}: {tally}"
    # A d4 also counts under its style.
    assert sum(tally.sure_wrong for group, tally in tallies.items() if group != "d4") <= 1


@pytest.mark.slow
def test_accidents_are_asked_about_as_often_as_before():
    assert asked_about_accidents(Reader(), THROWS, seeds.PICTURES) >= Counter(ASKED)


@pytest.mark.slow
def test_no_regression_on_the_photos_that_guided_the_work(real_photos):
    tallies = score(Reader(), photo_cases(real_photos))
    groups = [group for group in REAL if group in tallies]
    assert groups, "the folder has no photo of d6s alone or of d4s alone"
    for group in groups:
        tally, (right, sure_right) = tallies[group], REAL[group]
        assert tally.right >= right * tally.pictures, f"{group}: {tally}"
        assert tally.sure_right >= sure_right * tally.pictures, f"{group}: {tally}"
    assert sum(tallies[group].sure_wrong for group in groups) <= 1


@pytest.mark.slow
def test_no_regression_on_the_photos_of_other_shapes_that_guided_it(polyhedral_photos):
    cases = (
        case for case in photo_cases(polyhedral_photos) if case[0].startswith(tuple(REAL_OTHERS))
    )
    tallies = score(Reader(), cases, by_folder=True)
    for group, (right, sure_right) in REAL_OTHERS.items():
        tally = tallies[group]
        assert tally.right >= right * tally.pictures, f"{group}: {tally}"
        assert tally.sure_right >= sure_right * tally.pictures, f"{group}: {tally}"
        assert tally.sure_wrong == 0, f"{group}: {tally}"
