"""A hand or its shadow over part of a throw, in a single picture."""

import cmath
import math

import cv2
import numpy as np
import pytest

from tests.support.evenings import SKINS
from tools.film import sprites


def with_a_hand(rng, picture, shadow_only=False):
    """The palm or the fingers lie over the first die, and come from the side away from the rest."""
    image, (die, *others) = picture.image.copy(), picture.dice
    at, rest = complex(*die.centre), complex(*np.mean([each.centre for each in others], axis=0))
    heading = cmath.rect(
        1, cmath.phase(rest - at) + rng.choice([-1, 1]) * rng.uniform(0, math.pi / 2)
    )
    die_px = np.median([each.size for each in picture.dice]) * 0.9
    pose, skin = rng.choice(["open", "fist"]), SKINS[rng.integers(len(SKINS))]
    body, shadow = sprites.turned_hand(pose, skin, 1.0, heading * die_px / sprites.HAND_PX)
    at -= heading * die_px * rng.uniform(0.5, 2.5 if pose == "open" else 1.5)
    for _ in range(rng.integers(1, 5) if shadow_only else 1):  # each takes 38% of the light
        shadow.lay(image, at + (not shadow_only) * (0.3 - 0.4j) * die_px)
    if not shadow_only:
        body.lay(image, at)
    return image


@pytest.fixture
def pair(tray):
    return tray.die("d6", "pips", 5, at=(-50, 0)), tray.die("d6", "pips", 3, at=(55, 0))


def test_a_hand_that_hides_a_whole_die_makes_a_question(reader, tray, pair):
    reading = reader.read(with_a_hand(np.random.default_rng(1), tray.picture(*pair)))
    assert [(die.result, die.sure) for die in reading.dice] == [(None, False), (("d6", 3), True)]
    assert "under a hand" in reading.dice[0].reason


def test_a_rim_of_the_colour_of_skin_is_no_hand(reader, tray, pair):
    image = tray.picture(*pair).image
    rim = np.full(image.shape[:2], 255, np.uint8)
    cv2.ellipse(rim, ((480, 270), (900, 480), 0), 0, -1)
    image[rim > 0] = np.array(SKINS[1]) * 255
    assert reader.read(image).sure
