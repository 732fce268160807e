"""Seeded, rendered throws as a webcam would see them, for scoring. They need no files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from rolltray.vision.geometry import Array
from training.render import sensor, staging, tables
from training.render.camera import Camera
from training.render.pieces import STYLES
from training.render.scene import Scene, render
from training.score import Case
from training.truth import Picture

READABLE = [(kind, style) for kind in ("d6", "d4") for style in STYLES[kind]]
POLYHEDRAL = [("other", style) for style in STYLES["other"]]
EVERY_STYLE = READABLE + POLYHEDRAL


def webcam(rng: np.random.Generator, tilt_deg: float | None = None) -> Camera:
    """720p, from where a d4 is about 85 to 130 pixels wide."""
    tilt_deg = rng.uniform(0, 45) if tilt_deg is None else tilt_deg
    return Camera(distance_mm=rng.uniform(190, 270), tilt_deg=tilt_deg, roll_deg=rng.normal(0, 2))


def photograph(rng: np.random.Generator, scene: Scene) -> Picture:
    clean = render(scene)
    return Picture(sensor.photographed(rng, clean.image, rng.uniform(0.4, 1.2)), clean.things)


def throws(
    count: int,
    styles: Sequence[tuple[str, str]] = READABLE,
    tilt_deg: float | None = None,
    seed: int = 0,
) -> Iterator[Case]:
    """`count` throws of each style: two d6, or one to three of any other shape."""
    props = staging.Props()
    for kind, style in styles:
        for number in range(count):
            rng = np.random.default_rng([3, seed, EVERY_STYLE.index((kind, style)), number])
            dice = [(kind, style)] * (2 if kind == "d6" else 1 + number % 3)
            picture = photograph(rng, staging.throw(rng, props, webcam(rng, tilt_deg), dice))
            yield f"{style} {kind} {number}", picture.image, picture.dice


def accidents(count: int, seed: int = 0) -> Iterator[tuple[str, Array]]:
    """`count` pictures of each accident, all of which the reader should ask about.

    Each has a bystander, so that overlooking the accident altogether gives a sure reading.
    """
    props = staging.Props()
    for index, accident in enumerate(("cocked", "stacked", "hidden")):
        for number in range(count):
            rng = np.random.default_rng([6, seed, index, number])
            styles = [READABLE[number % 2], READABLE[number % len(READABLE)], READABLE[0]]
            scene = staging.throw(rng, props, webcam(rng), styles)
            support, other, bystander = scene.pieces
            if accident == "hidden":
                other = staging.covering(rng, support, scene.camera, props.digits(rng), 9)
            else:
                other = (staging.cocked if accident == "cocked" else staging.stacked)(
                    rng, other, support
                )
            yield (
                accident,
                photograph(rng, replace(scene, pieces=[support, other, bystander])).image,
            )


def _on_felt(
    rng: np.random.Generator, props: staging.Props, camera: Camera, flat_first: bool = False
) -> Scene:
    """A fair throw of three dice of any shapes. With `flat_first`, the first is a d6."""
    styles = [EVERY_STYLE[each] for each in rng.integers(len(EVERY_STYLE), size=3)]
    styles[0] = READABLE[rng.integers(2)] if flat_first else styles[0]
    return replace(staging.throw(rng, props, camera, styles), table=tables.felt(rng))


def under_fixed_cameras(
    count: int, seed: int = 0
) -> Iterator[tuple[list[Array], dict[str, Array]]]:
    """For each of `count` cameras over felt: three earlier throws, then a fair one and two that
    are not. Every throw is three dice of any shapes.
    """
    props = staging.Props()
    for number in range(count):
        rng = np.random.default_rng([8, seed, number])
        camera = webcam(rng)
        earlier = [photograph(rng, _on_felt(rng, props, camera)).image for _ in range(3)]
        scenes = {"fair": _on_felt(rng, props, camera)}
        for name, accident in (("cocked", staging.cocked), ("stacked", staging.stacked)):
            scene = _on_felt(rng, props, camera, flat_first=True)
            support, other, bystander = scene.pieces
            scenes[name] = replace(
                scene, pieces=[support, accident(rng, other, support), bystander]
            )
        yield earlier, {name: photograph(rng, scene).image for name, scene in scenes.items()}


def with_the_same_dice(count: int, seed: int = 0) -> Iterator[tuple[list[Array], dict[str, Array]]]:
    """As `under_fixed_cameras`, but as at a real table: each camera keeps its three dice, its felt,
    its light and its exposure. No die is cocked.
    """
    props = staging.Props()

    def thrown_again(rng: np.random.Generator, scene: Scene) -> Scene:
        dice = [
            e.lying_on(int(rng.integers(len(e.results))), rng.uniform(0, 360)) for e in scene.pieces
        ]
        return replace(scene, pieces=staging.scatter(rng, dice, scene.camera, 0.1, 0.22))

    for number in range(count):
        rng = np.random.default_rng([9, seed, number])
        first = _on_felt(rng, props, webcam(rng), flat_first=True)
        scenes = [thrown_again(rng, first) for _ in range(5)]
        support, other, bystander = scenes[-1].pieces
        scenes[-1] = replace(
            first, pieces=[support, staging.stacked(rng, other, support), bystander]
        )
        *earlier, fair, stacked = (
            photograph(np.random.default_rng([10, seed, number]), scene).image for scene in scenes
        )
        yield earlier, {"fair": fair, "stacked": stacked}
