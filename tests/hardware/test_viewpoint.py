import math

import numpy as np
import pytest

from hardware import viewpoint
from hardware.model import bought, optics
from hardware.model.design import Design
from rolltray.vision.reader.pipeline import Reader
from training import seeds, trials
from training.render import pieces, staging
from training.render.materials import Material
from training.render.scene import Scene, render
from training.score import roll, score

DESIGN = Design()
THROWS = 100


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.fixture(scope="module")
def felt():
    return viewpoint.empty_trays(DESIGN)[0]


def test_the_scenes_camera_is_the_arms():
    corners = optics.dice_corners(DESIGN)
    turned = (corners - (0, 0, DESIGN.felt_top)) * (-1, -1, 1)
    wanted = optics.camera(DESIGN).project(corners)[:, :2]
    assert viewpoint.camera(DESIGN).project(turned) == pytest.approx(wanted, abs=0.01)


def test_no_part_of_the_tray_is_taken_for_a_die(reader, felt):
    assert reader.read(render(Scene(viewpoint.camera(DESIGN), felt, [])).image).dice == ()


@pytest.mark.parametrize(("kind", "style"), [("d6", "pips"), ("d4", "top-read")])
def test_plain_dice_are_read_in_all_four_corners(reader, felt, kind, style):
    rng, props = np.random.default_rng(0), staging.Props()
    x, y = (side / 2 - bought.D6_EDGE for side in (DESIGN.floor_width, DESIGN.floor_depth))
    dice = [
        pieces.die(rng, kind, style, props.digits(rng), Material()).showing(value).at(*place)
        for value, place in enumerate([(-x, -y), (x, -y), (-x, y), (x, y)], 1)
    ]
    reading = reader.read(render(Scene(viewpoint.camera(DESIGN), felt, dice)).image)
    assert roll(reading.dice) == {(kind, value): 1 for value in (1, 2, 3, 4)}


def shortfalls(found, promised):
    """Rows that are worse than promised by more than two standard errors of the difference."""
    worse = []
    for group, tally in found.items():
        other = promised[group]
        for figure, sign in (("right", 1), ("sure_right", 1), ("sure_wrong", -1)):
            ours, theirs = getattr(tally, figure), getattr(other, figure)
            share = (ours + theirs) / (tally.pictures + other.pictures)
            error = math.sqrt(share * (1 - share) * (1 / tally.pictures + 1 / other.pictures))
            if sign * (theirs / other.pictures - ours / tally.pictures) > 2 * error:
                worse.append(f"{group}: {figure}")
    return worse


@pytest.fixture(scope="module")
def promised():
    """The reader's figures on renders: those of the figures page."""
    return score(Reader(), trials.throws(THROWS, seed=seeds.PICTURES))


@pytest.mark.soak
def test_throws_under_the_arm_are_read_as_well_as_the_readers_own(reader, promised):
    found = score(reader, viewpoint.throws(DESIGN, THROWS, seeds.PICTURES))
    for group in sorted(found):
        print(f"\n{group:15} arm    {found[group]}\n{'':15} reader {promised[group]}", end="")
    assert shortfalls(found, promised) == []


@pytest.mark.soak
def test_an_arm_that_stands_too_far_away_is_read_worse(reader, promised):
    far = Design(least_d4_px=24)
    assert "d4: right" in shortfalls(
        score(reader, viewpoint.throws(far, THROWS // 4, seeds.PICTURES)), promised
    )
