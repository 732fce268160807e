import numpy as np
import pytest

from rolltray.vision.reader.pipeline import Reader
from training.render import pieces, staging, tables
from training.render.camera import Camera
from training.render.materials import Material
from training.render.scene import Scene, render


class Tray:
    """Green felt under a webcam, and plain dice to put on it."""

    camera = Camera(960, 540, distance_mm=170, tilt_deg=25)

    def __init__(self):
        self.rng = np.random.default_rng(0)
        self.props = staging.Props()

    def die(self, kind, style, value=None, at=(0, 0), **material):
        digits = self.props.digits(self.rng)
        die = pieces.die(self.rng, kind, style, digits, Material(**material))
        return (die.showing(value, self.rng.uniform(0, 360)) if value else die).at(*at)

    def picture(self, *things, camera=None):
        return render(Scene(camera or self.camera, tables.felt(self.rng), things))


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture
def tray():
    return Tray()
