"""Renders the demo clip that ships with the app: python -m tools.render_demo"""

import cmath
import sys
from pathlib import Path

import cv2
import numpy as np

from rolltray.camera.source import DEMO_CLIP
from rolltray.vision.geometry import Array
from tools.film import acts
from tools.film.sprites import Model
from tools.film.stage import Stage, Token, surface
from training.render import tables

WIDTH, HEIGHT, FPS, DIE_PX = 960, 540, 24, 84
IVORY = Model("d6", "pips", "white", (0.86, 0.92, 0.95), (0.08, 0.08, 0.08), 1)
BLUE = Model("d4", "top-read", "blue", (0.75, 0.35, 0.12), seed=4)
RED = Model("d6", "pips", "red", (0.12, 0.1, 0.72), seed=2)
# Each throw's dice, how it is made, its faces and their places. `rolltray.games.demo_script` has
# the roll that each one is for.
THROWS = (
    (IVORY, "palm", (3, 6), (430 + 220j, 640 + 330j)),
    (BLUE, "fist", (1, 4, 2), (360 + 330j, 540 + 200j, 690 + 340j)),
    (IVORY, "outside", (4, 2), (380 + 310j, 590 + 230j)),
    (RED, "fist", (5, 3), (420 + 340j, 620 + 240j)),
    (BLUE, "palm", (3, 2), (450 + 230j, 620 + 340j)),
)


def _tray(rng: np.random.Generator) -> Array:
    """Felt inside a wooden wall, darker towards the corners."""
    table = surface(tables.felt(rng, (0.24, 0.4, 0.13)).texture, WIDTH, HEIGHT)
    rows, columns = table.shape[:2]
    floor = np.array([(0.2, 0.17), (0.8, 0.17), (0.9, 0.95), (0.1, 0.95)]) * (columns, rows)
    for thickness, wood in ((46, (22, 36, 56)), (30, (48, 78, 120))):
        cv2.polylines(table, [floor.astype(np.int32)], True, wood, thickness, cv2.LINE_AA)
    y, x = np.mgrid[-1 : 1 : rows * 1j, -1 : 1 : columns * 1j]
    lit: Array = (table * (1.05 - 0.4 * (x**2 + y**2))[..., None]).astype(np.uint8)
    return lit


def _scene(stage: Stage) -> acts.Act:
    yield from acts.wait(stage, 0.6)
    for model, style, faces, places in THROWS:
        stage.tokens = [Token(model) for _ in faces]
        yield from acts.throw(stage, stage.tokens, style, faces, places)
        yield from acts.wait(stage, 3.5)
        yield from acts.collect(stage, stage.tokens, "pick")
        yield from acts.wait(stage, 0.7)


def render(path: Path) -> None:
    rng = np.random.default_rng(0)
    stage = Stage(rng, _tray(rng), DIE_PX, FPS, tip_step=4)
    stage.hand.heading = cmath.rect(1, -1.1)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, (WIDTH, HEIGHT))
    for _ in _scene(stage):
        video.write(stage.shoot(plain=True))
    video.release()


if __name__ == "__main__":
    render(Path(sys.argv[1]) if sys.argv[1:] else DEMO_CLIP)
