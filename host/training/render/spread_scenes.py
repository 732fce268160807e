"""Scenes for the finder alone: many small dice that lie apart, on tables that hide them.

The finder never sees a die large, and its work is mostly to pass over what is not one. These
scenes give it several times as much of that, for the rendering, as the crowded ones do.
"""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from training.render import staging, tables
from training.render.camera import Camera
from training.render.materials import Colour, Material, any_material, hsv
from training.render.pieces import Piece
from training.render.printed_tables import printed_table
from training.render.scene import Scene
from training.render.training_scenes import DIE_MM, any_clutter, any_die, thrown_again

KEPT_DICE = 300  # engraving a die takes longer than drawing it, so each is thrown many times
NEW_DICE_A_SCENE = 2
LIKE_THE_TABLE = 0.2  # of the dice


def _of_colour(rng: np.random.Generator, colour: Colour) -> Material:
    blue, green, red = (np.array(colour) * rng.uniform(0.8, 1.15) + rng.normal(0, 0.02, 3)).tolist()
    body = min(1, abs(blue)), min(1, abs(green)), min(1, abs(red))
    return Material(body, (0.06,) * 3 if green > 0.4 else (0.9,) * 3, body, gloss=rng.random())


class SpreadScenes:
    def __init__(self, props: staging.Props, side_px: int) -> None:
        self._props, self._side_px = props, side_px
        self._dice: deque[Piece] = deque(maxlen=KEPT_DICE)

    def any_scene(self, rng: np.random.Generator) -> Scene:
        self._dice.extend(any_die(rng, self._props) for _ in range(NEW_DICE_A_SCENE))
        view_mm = self._side_px / rng.uniform(32, 52) * DIE_MM
        tilt_deg = rng.uniform(0, 20) if rng.random() < 0.55 else rng.uniform(15, 50)
        fov_deg = rng.uniform(15, 60 - 0.6 * tilt_deg)
        distance_mm = view_mm / 2 / math.tan(math.radians(fov_deg) / 2)
        side = self._side_px
        camera = Camera(side, side, distance_mm, tilt_deg, fov_deg, rng.normal(0, 3))
        table = self._table(rng, view_mm)
        blue, green, red = np.median(table.texture[::16, ::16], axis=(0, 1)) / 255
        loose = [self._die(rng, (blue, green, red)) for _ in range(rng.integers(7, 19))]
        loose += any_clutter(rng, self._props, rng.poisson(1.2))
        placed = staging.scatter(rng, loose, camera, touching=0.15, margin=0.05)
        return Scene(camera, table, placed, staging.any_light(rng))

    def _die(self, rng: np.random.Generator, table: Colour) -> Piece:
        die, draw = thrown_again(rng, self._dice[rng.integers(len(self._dice))]), rng.random()
        if draw < LIKE_THE_TABLE:
            return replace(die, material=_of_colour(rng, table))
        return replace(die, material=any_material(rng, die.style == "pips")) if draw < 0.65 else die

    def _table(self, rng: np.random.Generator, view_mm: float) -> tables.Table:
        draw, pale = rng.random(), hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.45), 0.85)
        if draw < 0.3:
            return printed_table(rng, view_mm, pale)
        if draw < 0.38:
            return tables.awkward_table(rng, view_mm, pale)
        digits, backdrops = self._props.digits(rng), self._props.backdrops
        # A camera's frame is wider than these scenes, and the pattern on its table larger.
        width_mm = view_mm * rng.uniform(0.8, 1.6)
        return tables.any_table(rng, width_mm, digits, backdrops, busy=draw < 0.72)
