"""Dice, and the other things that lie on a gaming table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rolltray.vision.die_shapes import OTHER_SHAPES, SHAPES
from rolltray.vision.geometry import Array
from training.render import marks, numerals, solids
from training.render.camera import turn
from training.render.materials import Material, Pattern, any_colour, any_material, hsv

STYLES = {
    "d6": ("pips", "numeral"),
    "d4": ("top-read", "bottom-read", "pips"),
    "other": OTHER_SHAPES,
}


@dataclass(frozen=True, eq=False)
class Piece:
    """One thing at one place. Move it with `at`, or with `dataclasses.replace` for a tumble."""

    kind: str  # "d6", "d4", "other", or "none" for what is not a die
    style: str
    solid: solids.Solid
    marks: Array
    results: Array  # a die's result when each face lies on the table
    material: Material
    size_mm: float
    rounding: float
    ball: float
    rotation: Array
    position: Array
    fault: str | None = None  # "cocked" or "stacked"
    printed: tuple[str, ...] = ()  # each face's numeral, as one of `die_shapes.NUMERALS`

    @cached_property
    def vertices(self) -> Array:
        placed: Array = self.solid.vertices @ self.rotation.T * self.size_mm + self.position
        return placed

    @cached_property
    def outline(self) -> Array:
        """Points whose hull is close to the rounded body."""
        spots = np.vstack([self.solid.vertices, _edge_points(self.solid)])
        reach = np.linalg.norm(spots, axis=1, keepdims=True)
        spots = spots * np.minimum(1 - 0.5 * self.rounding / reach, self.ball / reach)
        placed: Array = spots @ self.rotation.T * self.size_mm + self.position
        return placed

    @property
    def face_down(self) -> int:
        return int((self.solid.normals @ self.rotation[2]).argmin())

    @property
    def value(self) -> int | None:
        return int(self.results[self.face_down]) if self.kind in ("d6", "d4") else None

    @property
    def face(self) -> int | None:
        """The result, of any shape of die."""
        return None if self.kind == "none" else int(self.results[self.face_down])

    def at(self, x: float, y: float, floor_mm: float = 0.0) -> "Piece":
        """The piece as it is turned now, with its lowest point at the given height."""
        height = self.position[2] - self.vertices[:, 2].min() + floor_mm
        return replace(self, position=np.array([x, y, height]))

    def lying_on(self, face: int, spin_deg: float) -> "Piece":
        _, right, up = self.solid.frames[face]
        axes = np.array([up, right, -self.solid.normals[face]])
        axes /= np.linalg.norm(axes, axis=1, keepdims=True)
        return replace(self, rotation=turn(2, spin_deg) @ axes).at(*self.position[:2])

    def showing(self, value: int, spin_deg: float = 0.0) -> "Piece":
        if value not in self.results:
            raise ValueError(f"this {self.kind} has no {value}")
        return self.lying_on(self.results.tolist().index(value), spin_deg)


def _edge_points(solid: solids.Solid) -> Array:
    if len(solid.corners) > 6:
        return solid.vertices[:0]
    starts = solid.vertices[np.array(solid.corners)]
    points: Array = (starts * 0.7 + np.roll(starts, 1, axis=1) * 0.3).reshape(-1, 3)
    return points


def die(
    rng: np.random.Generator,
    kind: str,
    style: str,
    digits: Array,
    material: Material | None = None,
) -> Piece:
    """A die of a kind and style in `STYLES`, lying at the origin. `digits` is from `glyphs`."""
    if style not in STYLES.get(kind, ()):
        raise ValueError(f"no {style} {kind}: the styles are {STYLES}")
    if kind == "other":
        return numeral_die(rng, style, digits, material)
    solid = solids.polyhedron(int(kind[1:]))
    sides = len(solid.corners)
    size_mm, rounding, ball = rng.uniform(14, 18), rng.uniform(0.01, 0.05), 9.0
    results = np.arange(sides, 0, -1)
    if kind == "d4":
        numbers = rng.permutation(4) + 1
        cuts = marks.d4(rng, solid, digits, numbers, style)
        results = numbers[(solid.normals @ solid.vertices.T).argmin(axis=1)]
        size_mm, rounding = size_mm * 1.42, rng.uniform(0.006, 0.04)
        ball = rng.uniform(0.5, 0.58) if rng.random() < 0.25 else ball
    elif style == "pips":
        roundness = rng.random() if rng.random() < 0.6 else 0.0
        rounding, ball = rng.uniform(0.015, 0.16), 0.84 - 0.18 * roundness**0.5
        cuts = marks.pipped_d6(rng, solid, roundness)
    else:
        rounding = rng.uniform(0.012, 0.12)
        ball = rng.uniform(0.68, 0.82) if rng.random() < 0.22 else ball
        cuts = marks.numbered_d6(rng, solid, digits)
    material = material or any_material(rng, pipped=(kind, style) == ("d6", "pips"))
    piece = Piece(
        kind, style, solid, cuts, results, material, size_mm, rounding, ball, np.eye(3), np.zeros(3)
    )
    return piece.lying_on(int(rng.integers(sides)), rng.uniform(0, 360))


def _numbering(rng: np.random.Generator, solid: solids.Solid, faces: Sequence[int]) -> Array:
    """The number on each face. Opposite faces have one sum; makers differ on neighbours."""
    pairs = [(face, other) for face, other in enumerate(solid.opposites) if face < other]
    numbers = np.zeros(len(faces), int)
    for rank, pair in enumerate(rng.permutation(pairs)):
        numbers[rng.permutation(pair)] = faces[rank], faces[-1 - rank]
    return numbers


def numeral_die(
    rng: np.random.Generator,
    name: str,
    digits: Array,
    material: Material | None = None,
    ornate: bool = False,
    symbol: bool = False,
) -> Piece:
    """A die of any shape but the d4. With `symbol`, one stands in for its highest number."""
    shape = SHAPES[name]
    solid = solids.polyhedron(len(shape.faces), round(rng.uniform(0.78, 1.05), 2))
    numbers = _numbering(rng, solid, shape.faces)
    texts = {face: str(face) for face in shape.faces}
    if name == "d100":
        texts[0] = "00"
    elif name == "d10" and rng.random() < 0.85:
        texts[10] = "0"
    highest = texts[max(shape.faces)] if symbol else None
    cuts, printed = numerals.engrave(
        rng, solid, digits, name, [texts[number] for number in numbers], ornate, highest
    )
    size_mm, rounding = rng.uniform(14, 18), float(np.exp(rng.uniform(-5, -2.5)))
    ball = solid.radius * rng.uniform(0.9, 0.99) if rng.random() < 0.3 else 9.0
    piece = Piece(
        shape.kind, "numeral" if name == "d6" else name, solid, cuts, numbers[solid.opposites],
        material or any_material(rng), size_mm, rounding, ball, np.eye(3), np.zeros(3),
        printed=printed,
    )  # fmt: skip
    return piece.lying_on(int(rng.integers(len(numbers))), rng.uniform(0, 360))


def clutter(rng: np.random.Generator, digits: Array, style: str | None = None) -> Piece:
    """A coin, token, bead, pen, finger, block or (if named) carton or plug, lying at the origin."""
    style = style or str(rng.choice(["coin", "token", "bead", "pen", "finger", "block"]))
    material, cuts, ball = any_material(rng), marks.plain(6), 99.0
    if style in ("coin", "token"):
        solid = solids.box(1, 1, 0.08 if style == "coin" else 0.2)
        size_mm, rounding, ball, cuts = rng.uniform(15, 30), 0.02, 0.5, marks.emblem(rng, digits)
        if style == "coin":
            alloy = hsv(rng.uniform(0.04, 0.14), rng.uniform(0, 0.6), rng.uniform(0.45, 0.85))
            material = Material(alloy, alloy, metal=0.8, ink_metal=0.5, depth=-1.5, roughness=0.1)
    elif style == "bead":
        height = round(rng.uniform(0.5, 1), 1)
        solid, size_mm, rounding, ball = solids.box(1, 1, height), rng.uniform(8, 20), 0.24, 0.5
    elif style == "pen":
        solid = solids.box(int(rng.integers(3, 14)), 1, 1)
        size_mm, rounding = rng.uniform(6, 12), rng.uniform(0.2, 0.49)
    elif style == "finger":
        solid, size_mm, rounding = solids.box(5, 1, 0.9), rng.uniform(14, 20), 0.44
        hue, strength, value = rng.uniform((0.02, 0.25, 0.35), (0.08, 0.55, 0.95))
        skin, crease = hsv(hue, strength, value), hsv(hue - 0.01, strength + 0.1, value * 0.85)
        material = Material(skin, skin, crease, Pattern.GRAIN, 0.5, gloss=0.3, roughness=0.3)
    elif style == "carton":
        solid = solids.box(round(rng.uniform(1.2, 1.9), 1), 1, rng.choice([0.2, 0.35, 0.6]))
        size_mm, rounding, cuts = rng.uniform(22, 50), 0.01, marks.packaging(rng, digits)
        material = replace(material, clarity=0.0, depth=0.0)
    elif style == "plug":
        solid = solids.box(round(rng.uniform(1.3, 2.6), 1), 1, rng.choice([0.3, 0.5, 0.8]))
        size_mm, rounding, cuts = rng.uniform(12, 34), rng.uniform(0.02, 0.14), marks.sockets(rng)
        material = Material(any_colour(rng), (0.05, 0.05, 0.05), metal=rng.choice([0, 0, 0.8]))
    else:
        solid = solids.box(int(rng.integers(2, 7)), int(rng.integers(1, 3)), rng.choice([0.4, 1]))
        size_mm, rounding = rng.uniform(10, 20), rng.uniform(0.02, 0.15)
        material = replace(material, body=any_colour(rng), clarity=0.0)
    spin, origin = turn(2, rng.uniform(0, 360)), np.zeros(3)
    piece = Piece(
        "none", style, solid, cuts, origin, material, size_mm, rounding, ball, spin, origin
    )
    return piece.at(0, 0)
