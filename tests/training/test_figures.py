"""The shipped models must not get worse. Each floor is just under what they score now."""

from collections import Counter

from rolltray.vision.reader.pipeline import Reader
from training.score import photo_cases, score
from training.trials import POLYHEDRAL, READABLE, accidents, throws

THROWS = 15
# Of `THROWS` rendered throws: right, and sure and right.
RENDERED = {
    "pipped d6": (14, 12),
    "numeral d6": (14, 10),
    "top-read d4": (13, 11),
    "bottom-read d4": (12, 8),
    "pipped d4": (11, 10),
}
RENDERED_OTHERS = {"d8": (13, 9), "d10": (13, 7), "d100": (12, 5), "d12": (14, 10), "d20": (11, 6)}
# Of `THROWS` of each accident: asked about.
ASKED = {"cocked": 11, "stacked": 11, "hidden": 12}
# Shares of real photos: right, and sure and right.
REAL = {"pipped d6": (0.94, 0.85), "numeral d6": (0.97, 0.93), "d4": (0.97, 0.95)}
# The same, by folder, in the folder of other shapes that lies beside them.
REAL_OTHERS = {"digital-roll": (0.97, 0.9), "heimisson": (0.95, 0.9), "dice-cam": (0.9, 0.8)}


def test_rendered_throws_are_read_as_well_as_before():
    tallies = score(Reader(), throws(THROWS, READABLE))
    for group, (right, sure_right) in RENDERED.items():
        tally = tallies[group]
        assert tally.right >= right, f"{group}: {tally}"
        assert tally.sure_right >= sure_right, f"{group}: {tally}"
    assert sum(tallies[group].sure_wrong for group in RENDERED) <= 2


def test_rendered_throws_of_other_shapes_are_read_as_well_as_before():
    tallies = score(Reader(), throws(THROWS, POLYHEDRAL))
    for group, (right, sure_right) in RENDERED_OTHERS.items():
        tally = tallies[group]
        assert tally.right >= right, f"{group}: {tally}"
        assert tally.sure_right >= sure_right, f"{group}: {tally}"
    assert sum(tally.sure_wrong for tally in tallies.values()) <= 1


def test_accidents_are_asked_about_as_often_as_before():
    reader = Reader()
    asked = Counter(name for name, image in accidents(THROWS) if not reader.read(image).sure)
    assert asked >= Counter(ASKED)


def test_real_photos_are_read_as_well_as_before(real_photos):
    tallies = score(Reader(), photo_cases(real_photos))
    groups = [group for group in REAL if group in tallies]
    assert groups, "the folder has no photo of d6s alone or of d4s alone"
    for group in groups:
        tally, (right, sure_right) = tallies[group], REAL[group]
        assert tally.right >= right * tally.pictures, f"{group}: {tally}"
        assert tally.sure_right >= sure_right * tally.pictures, f"{group}: {tally}"
    assert sum(tallies[group].sure_wrong for group in groups) <= 1


def test_real_photos_of_other_shapes_are_read_as_well_as_before(polyhedral_photos):
    cases = (
        case for case in photo_cases(polyhedral_photos) if case[0].startswith(tuple(REAL_OTHERS))
    )
    tallies = score(Reader(), cases, by_folder=True)
    for group, (right, sure_right) in REAL_OTHERS.items():
        tally = tallies[group]
        assert tally.right >= right * tally.pictures, f"{group}: {tally}"
        assert tally.sure_right >= sure_right * tally.pictures, f"{group}: {tally}"
        assert tally.sure_wrong == 0, f"{group}: {tally}"
