"""Scores the reader on throws as the arm's camera sees them: `python -m hardware.viewpoint`.

The tray, console and bowl are drawn from their models and laid under the reader's own renderer as
its table. No wall hides any part of a die, so the dice come out right. The frame is not cropped.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from manifold3d import CrossSection

from hardware.model import bought, optics, pictures, tray
from hardware.model.design import Design
from hardware.model.render import render
from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.geometry import Array
from rolltray.vision.reader.pipeline import Reader
from training import trials
from training.render import pieces, staging, tables
from training.render.camera import Camera
from training.render.pieces import Piece
from training.render.scene import Scene
from training.score import Case, dice_right, score
from training.truth import Picture

AGAINST_A_WALL = 0.3  # of the dice
_MM_PER_PX, _TEXTURE_PX = 0.25, (2400, 1500)
_FELTS = ((0.22, 0.42, 0.12), (0.4, 0.18, 0.1), (0.12, 0.1, 0.45), (0.13, 0.13, 0.13))
_WOOD = (95, 135, 175)


def camera(design: Design) -> Camera:
    """The renderer's camera stands at -y, so its world is the tray's turned half round."""
    webcam = design.webcam
    return Camera(*webcam.pixels, optics.distance(design), design.tilt_deg, webcam.fov_deg)


def empty_trays(design: Design) -> list[tables.Table]:
    """One for each colour of felt."""
    bodies = pictures.dressed(design)
    rgb, owners = render(optics.camera(design), bodies, outlined=False)
    picture = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
    picture[owners < 0] = _WOOD
    is_felt = (owners == [body.name for body in bodies].index("felt")).astype(np.uint8)
    width, height = _TEXTURE_PX
    to_mm = np.array([[1, 0, -width / 2], [0, -1, height / 2], [0, 0, 1 / _MM_PER_PX]])
    flat, mask = (
        cv2.warpPerspective(
            layer,
            camera(design).table_to_picture @ to_mm,
            _TEXTURE_PX,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        for layer in (picture, is_felt)
    )
    trays = []
    for seed, colour in enumerate(_FELTS):
        cloth = tables.felt(np.random.default_rng(seed), colour).texture
        cloth = cv2.copyMakeBorder(
            cloth, 0, height - cloth.shape[0], 0, width - cloth.shape[1], cv2.BORDER_REFLECT
        )
        trays.append(tables.Table(cv2.copyTo(cloth, mask, flat.copy()), _MM_PER_PX))
    return trays


def _footprint(piece: Piece) -> CrossSection:
    return CrossSection.hull_points(np.ascontiguousarray(piece.outline[:, :2]))


def _landed(rng: np.random.Generator, piece: Piece, free: CrossSection, half: Array) -> Piece:
    """Anywhere that it fits, or touching a wall."""
    at_wall = rng.random() < AGAINST_A_WALL
    outline = piece.at(0, 0).outline[:, :2]
    limits = -half - outline.min(axis=0) + 0.1, half - outline.max(axis=0) - 0.1
    while True:
        place = rng.uniform(*limits)
        if at_wall:
            axis = rng.integers(2)
            place[axis] = limits[rng.integers(2)][axis]
        if (_footprint(piece.at(*place)) - free).area() < 1e-6:
            return piece.at(*place)


_props = cache(staging.Props)


def _thrown(
    rng: np.random.Generator, design: Design, table: tables.Table, styles: Sequence[tuple[str, str]]
) -> Picture:
    """With the dice, light and noise of the reader's own trials."""
    props, half = _props(), np.array([design.floor_width, design.floor_depth]) / 2
    free, dice = tray.floor(design), []
    for kind, style in styles:
        die = pieces.die(rng, kind, style, props.digits(rng))
        if kind == "d4":  # the renderer's own are larger than the one that the arm is for
            die = replace(die, size_mm=bought.D4_EDGE)
        dice.append(_landed(rng, die, free, half))
        free -= _footprint(dice[-1])
    return trials.photograph(rng, Scene(camera(design), table, dice, staging.any_light(rng)))


def throws(design: Design, count: int, seed: int = 0) -> Iterator[Case]:
    """`count` throws of each style of d6 and d4."""
    trays = empty_trays(design)
    for index, (kind, style) in enumerate(trials.READABLE):
        for number in range(count):
            rng = np.random.default_rng([8, index, number, seed])
            styles = [(kind, style)] * (2 if kind == "d6" else 1 + number % 3)
            picture = _thrown(rng, design, trays[number % len(trays)], styles)
            yield f"{style} {kind} {number}", picture.image, picture.dice


def whole_sets(design: Design, count: int, seed: int = 0) -> Iterator[Picture]:
    """`count` throws of one die of every shape. Each tilt gets the same dice in the same light."""
    trays = empty_trays(design)
    for number in range(count):
        d6, d4 = (pieces.STYLES[kind] for kind in ("d6", "d4"))
        styles = [("d6", d6[number % len(d6)]), ("d4", d4[number % len(d4)]), *trials.POLYHEDRAL]
        rng = np.random.default_rng([9, number, seed])
        yield _thrown(rng, design, trays[number % len(trays)], styles)


def score_sets(design: Design, count: int, seed: int = 0) -> dict[str, Counter[str]]:
    """Of each shape, the dice that are right, and sure and right. The camera learns its plane."""
    reader, tallies = Reader(), {name: Counter[str]() for name in (*SHAPES, "all")}
    for picture in whole_sets(design, count, seed):
        seen = reader.read(picture.image).dice
        sure = [die for die in seen if die.sure]
        for die in picture.dice:
            for name in (str(die.shape), "all"):
                tallies[name].update(
                    right=dice_right(seen, [die]), sure_and_right=dice_right(sure, [die])
                )
        tallies["all"]["sure_and_wrong"] += len(sure) - dice_right(sure, picture.dice)
        # A camera sees dice that are at rest more than once.
        reader.plane.learn(reader.sight(picture.image) * 2, design.webcam.pixels)
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the reader from the camera arm.")
    parser.add_argument("--throws", type=int, default=100, help="of each style of die")
    parser.add_argument("--tilt", type=float, nargs="+", default=[Design().tilt_deg])
    parser.add_argument("--misses", action="store_true", help="list what was not sure and right")
    parser.add_argument("--sets", type=int, help="throw all seven shapes together, this often")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader = Reader()
    for tilt_deg in options.tilt:
        design = replace(Design(), tilt_deg=tilt_deg)
        if options.sets:
            for name, counts in score_sets(design, options.sets).items():
                print(f"{tilt_deg:g}° {name:5} {dict(counts)}", flush=True)
            continue
        tallies = score(reader, throws(design, options.throws))
        for group, tally in sorted(tallies.items()):
            print(f"{tilt_deg:g}° {group:15} {tally}", flush=True)
        if options.misses:
            print(
                *dict.fromkeys(note for each in tallies.values() for note in each.notes), sep="\n"
            )


if __name__ == "__main__":
    main()
