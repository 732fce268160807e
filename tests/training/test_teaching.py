"""Guards against regression in teaching real dice, on photos that guided the work.

See `training.seeds`. On seeds that did not, teaching is judged by `make bench ONLY=taught_renders`.
"""

import numpy as np
import pytest

from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from training.teaching import samples
from training.teaching.trials import Faces, Names, Teacher, split

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def dice(polyhedral_photos):
    shots = samples.photos(Reader(), polyhedral_photos, (samples.SCENES, "digital-roll/"))
    return [each for shot in shots for each in shot.samples]


def test_no_regression_in_halving_the_misreadings_and_questions_of_ornate_d8s(dice):
    rng, teacher = np.random.default_rng(0), Teacher(MODELS)
    taught, others = split((each for each in dice if each.die == "scenes: ornate d8"), 2, rng)
    before, after, misled = Faces(), Faces(), Faces()
    before.add(others, None)
    after.add(others, teacher.lessons(taught))
    misled.add(others, teacher.lessons(taught, rng))
    assert after.wrong < before.wrong / 2
    assert after.questions < before.questions / 2
    assert max(after.sure_wrong, misled.sure_wrong) <= before.sure_wrong


def test_no_regression_in_telling_three_d8s_apart(dice):
    d8s = [each for each in dice if each.die.startswith("dr-")]
    taught, others = split(d8s, 1, np.random.default_rng(0))
    names = Names()
    names.add(others, Teacher(MODELS).lessons(taught))
    assert (names.dice, names.wrong) == (48, 0)
    assert names.right >= 0.9 * names.dice
