"""How often a hand or its shadow, in a single picture, costs a die without a question."""

from collections import Counter

import numpy as np

from rolltray.vision.reader.pipeline import Reader
from tests.benchmarks.tables import NONE, Table, Target
from tests.vision.test_hands import with_a_hand
from training import seeds, trials
from training.render import sensor, staging, tables
from training.render.scene import Scene, render
from training.score import roll

GROUNDS, THROWS = ("felt", "any table"), 50
HAND, SHADOW, CLEAR = "A hand over one die", "A hand's shadow over one die", "No hand"
HANDS_FOUND = {(CLEAR, "felt"): NONE}
SURE_AND_WRONG = {(HAND, "felt"): Target("at most", 2)}


def cells(count, target):
    return (target.judge(count), target) if target else (count, "")


def measure():
    reader, props, hands_found, sure_and_wrong = Reader(), staging.Props(), Counter(), Counter()
    for number in range(2 * THROWS):
        rng = np.random.default_rng([11, seeds.PICTURES, number])
        camera = trials.webcam(rng)
        dice = [trials.EVERY_STYLE[each] for each in rng.integers(len(trials.EVERY_STYLE), size=3)]
        scene, ground = staging.throw(rng, props, camera, dice), GROUNDS[number % 2]
        table = tables.felt(rng) if ground == "felt" else scene.table
        picture = render(Scene(camera, table, scene.pieces, scene.light))
        images = {CLEAR: picture.image, HAND: with_a_hand(rng, picture)}
        images[SHADOW] = with_a_hand(rng, picture, shadow_only=True)
        for cover, image in images.items():
            reading = reader.read(sensor.photographed(np.random.default_rng(number), image))
            reasons = [die.reason or "" for die in reading.dice]
            hands_found[cover, ground] += any("under a hand" in each for each in reasons)
            sure_and_wrong[cover, ground] += reading.sure and roll(reading.dice) != roll(
                picture.dice
            )
    yield Table(
        "Hands in a photo",
        f"Each row is {THROWS} rendered throws of three dice, read as single pictures. In video,"
        " the tracker finds hands by their movement instead.",
        ("Picture", "A hand is found", "Target", "Sure and wrong", "Target"),
        [
            (
                ", on ".join(key),
                *cells(found, HANDS_FOUND.get(key)),
                *cells(sure_and_wrong[key], SURE_AND_WRONG.get(key)),
            )
            for key, found in hands_found.items()
        ],
    )
