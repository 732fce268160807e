"""Gathers the fonts and the backdrops that training's scenes are made from."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision.geometry import Array
from rolltray.vision.photo import load_photo
from training.photos import Label
from training.render import glyphs
from training.render.staging import Props

UNLIKE_DICE = ("D050", "_I.", "_K.", "Math", "Initials", "Hairline", "Thin", "Italic", "Oblique")
# The sample pictures of scikit-image that are CC0 or in the public domain.
SAMPLES = ("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png",
           "grass.png", "gravel.png", "rocket.jpg", "text.png")  # fmt: skip
# Cluttered scenes, print and small objects among OpenCV's samples.
OPENCV_SAMPLES = (
    "data/aloeL.jpg", "data/basketball1.png", "data/board.jpg", "data/box.png",
    "data/box_in_scene.png", "data/building.jpg", "data/butterfly.jpg", "data/cards.png",
    "data/ela_original.jpg", "data/fruits.jpg", "data/graf1.png", "data/home.jpg",
    "data/imageTextN.png", "data/left.jpg", "data/left01.jpg", "data/right05.jpg",
    "data/leuvenA.jpg", "data/pca_test1.jpg", "data/rubberwhale1.png", "data/smarties.png",
    "data/starry_night.jpg", "data/stuff.jpg", "data/sudoku.png", "text/scenetext01.jpg",
    "text/scenetext02.jpg", "text/scenetext03.jpg", "text/scenetext04.jpg", "text/scenetext05.jpg",
    "text/scenetext06.jpg",
)  # fmt: skip


@dataclass(frozen=True)
class Sources:
    """The files that training draws on."""

    fonts: Path
    opencv_samples: Path
    labels: list[Label]


def _sample_pictures(opencv_samples: Path) -> list[Array]:
    if not opencv_samples.is_dir():
        raise RolltrayError(
            f"{opencv_samples} is missing: install Debian's opencv-doc, or give --opencv-samples"
        )
    paths = [Path(str(resources.files("skimage") / "data" / name)) for name in SAMPLES]
    return [load_photo(path) for path in paths + [opencv_samples / name for name in OPENCV_SAMPLES]]


def _bare_patches(rng: np.random.Generator, label: Label) -> Iterator[Array]:
    image = load_photo(label.path)
    for _ in range(12):
        side = int(min(image.shape[:2]) * rng.uniform(0.2, 0.45))
        y, x = (rng.integers(length - side) for length in image.shape[:2])
        if all(
            max(abs(die.centre - (x + side / 2, y + side / 2))) > (side + die.size) / 2
            for die in label.dice
        ):
            yield image[y : y + side, x : x + side].copy()


def gather_props(sources: Sources) -> Props:
    """The fonts under a folder, and backdrops: sample pictures and the photos' empty parts."""
    rng = np.random.default_rng(0)
    files = sorted(sources.fonts.rglob("*.[ot]tf"))
    files = [path for path in files if not any(word in path.name for word in UNLIKE_DICE)]
    backdrops = _sample_pictures(sources.opencv_samples) * 7
    sets: dict[Path, list[Label]] = {}
    for label in sources.labels:
        if label.boxed and not label.held_out:
            sets.setdefault(label.path.parent, []).append(label)
    for labels in sets.values():
        for label in labels[:: max(1, len(labels) // 30)]:
            backdrops += list(_bare_patches(rng, label))[:2]
    return Props(glyphs.typefaces(files), backdrops)
