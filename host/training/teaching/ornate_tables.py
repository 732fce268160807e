"""Rendered evenings at one table with one set of ornate dice, for scoring what teaching does."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.reader.pipeline import Reader
from training import trials
from training.render import pieces, staging, tables
from training.render.camera import Camera
from training.render.scene import Scene
from training.teaching.samples import Shot, shoot
from training.truth import Picture

ORNATE_SHAPES = ("d6", "d8", "d10", "d100", "d12", "d20")
LESSONS = 40  # pictures: enough to show each face of a d20 twice
THROWS = 25
SYMBOL_CHANCE = 0.4


def evening(seed: int) -> Iterator[Picture]:
    """`LESSONS` pictures that go through each die's faces in turn, then `THROWS` fair throws.

    The dice, the table, the camera and the lamps stay. Each picture has its own exposure, white
    balance, shadows and focus.
    """
    rng, props = np.random.default_rng([9, seed]), staging.Props()
    dice = [
        pieces.numeral_die(rng, name, props.digits(rng), None, True, rng.random() < SYMBOL_CHANCE)
        for name in ORNATE_SHAPES
    ]
    camera = Camera(800, 600, rng.uniform(150, 210), rng.uniform(0, 35), fov_deg=45)
    view_mm = camera.width / camera.focal_px * camera.distance_mm
    table = tables.any_table(rng, view_mm, props.digits(rng), props.backdrops)
    scene = Scene(camera, table, [], staging.any_light(rng))
    for number in range(LESSONS + THROWS):
        thrown = []
        for name, die in zip(ORNATE_SHAPES, dice, strict=True):
            faces = SHAPES[name].faces
            place = number if number < LESSONS else int(rng.integers(len(faces)))
            thrown.append(die.showing(faces[place % len(faces)], rng.uniform(0, 360)))
        scattered = staging.scatter(rng, thrown, camera, touching=0.05)
        yield trials.photograph(rng, replace(scene, pieces=scattered))


def shots(reader: Reader, seed: int) -> list[Shot]:
    return [
        shoot(
            reader, f"evening {seed}, {at}", e.image, e.dice, [f"{seed} {d.shape}" for d in e.dice]
        )
        for at, e in enumerate(evening(seed))
    ]
