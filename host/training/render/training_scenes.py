"""Scenes to train on: crowded, and with more awkward dice, tables and light than life has."""

import math
from dataclasses import replace

import numpy as np

from training.render import marks, pieces, staging, tables
from training.render.camera import Camera
from training.render.materials import Material, any_material, hsv
from training.render.pieces import Piece
from training.render.scene import Light, Scene
from training.render.staging import Props

DIE_MM = 21.0  # about how wide a die looks
MIX = {
    ("d6", "pips"): 0.14,
    ("d6", "numeral"): 0.13,
    ("d4", "top-read"): 0.12,
    ("d4", "bottom-read"): 0.07,
    ("d4", "pips"): 0.04,
    ("other", "d8"): 0.12,
    ("other", "d10"): 0.12,
    ("other", "d100"): 0.06,
    ("other", "d12"): 0.06,
    ("other", "d20"): 0.14,
}


def any_die(rng: np.random.Generator, props: Props) -> Piece:
    kind, style = list(MIX)[rng.choice(len(MIX), p=list(MIX.values()))]
    if kind == "other" or (style == "numeral" and rng.random() < 0.55):
        ornate = rng.random() < (0.3 if kind == "d6" else 0.17)
        symbol = rng.random() < (0.6 if ornate else 0.1)
        name = style if kind == "other" else kind
        die = pieces.numeral_die(rng, name, props.digits(rng), None, ornate, symbol)
        if ornate and rng.random() < 0.7:  # on marbling, nobody could read it
            die = replace(die, material=replace(die.material, second=die.material.body))
    else:
        die = pieces.die(rng, kind, style, props.digits(rng))
    return _harder(rng, die)


def _harder(rng: np.random.Generator, die: Piece) -> Piece:
    """Fancy pips, casino dice, polished metal, black resin and stains."""
    draw = rng.random()
    if (die.kind, die.style) == ("d6", "pips"):
        if draw < 0.35:
            die = replace(die, material=any_material(rng))
        elif draw < 0.45:
            body = hsv(rng.random(), rng.uniform(0.6, 1), rng.uniform(0.6, 1))
            glass = Material(body, (0.95,) * 3, body, clarity=rng.uniform(0.6, 1), depth=0.05)
            die = replace(die, material=glass, rounding=rng.uniform(0.005, 0.05), ball=9.0)
    elif draw < 0.07:
        polished = replace(die.material, metal=rng.uniform(0.6, 0.95), clarity=0.0)
        die = replace(die, material=polished, ball=die.solid.radius * rng.uniform(0.85, 1))
    elif draw < 0.13:
        body = hsv(rng.random(), rng.random(), rng.uniform(0.01, 0.2))
        ink = hsv(0.12, rng.uniform(0, 0.5), rng.uniform(0.7, 1))
        die = replace(die, material=replace(die.material, body=body, ink=ink, second=body))
    return replace(die, marks=marks.stained(rng, die.marks)) if rng.random() < 0.06 else die


def thrown_again(rng: np.random.Generator, die: Piece) -> Piece:
    return die.lying_on(int(rng.integers(len(die.solid.corners))), rng.uniform(0, 360))


def _any_dice(rng: np.random.Generator, props: Props, count: int) -> list[Piece]:
    """Now and then several are alike, or are of one set."""
    twins, one_set = 0.7 * (rng.random() < 0.15), rng.random() < 0.12
    dice = [any_die(rng, props)]
    while len(dice) < count:
        die = thrown_again(rng, dice[-1]) if rng.random() < twins else any_die(rng, props)
        dice.append(replace(die, material=dice[0].material) if one_set else die)
    return dice


def any_clutter(rng: np.random.Generator, props: Props, count: int) -> list[Piece]:
    styles = [("carton", "plug", None)[i] for i in rng.choice(3, count, p=(0.17, 0.2, 0.63))]
    return [pieces.clutter(rng, props.digits(rng), style) for style in styles]


def _with_accident(
    rng: np.random.Generator, props: Props, camera: Camera, support: Piece, placed: list[Piece]
) -> list[Piece]:
    if rng.random() < 0.25:
        finger = staging.covering(rng, support, camera, props.digits(rng), rng.uniform(3, 12))
        return [*placed, finger]
    twin = support.kind != "none" and rng.random() < 0.3
    extra = thrown_again(rng, support) if twin else any_die(rng, props)
    on_top = rng.random() < {"d6": 0.7, "other": 0.3}.get(support.kind, 0)
    extra = (staging.stacked if on_top else staging.cocked)(rng, extra, support)
    return [extra, *(e for e in placed if e is support or not staging.overlap(e, extra))]


def _any_light(rng: np.random.Generator, camera: Camera) -> Light:
    """Now and then a lamp is mirrored in the top faces, or the dice are overexposed."""
    light, draw = staging.any_light(rng), rng.random()
    mirrored = (90 + rng.normal(0, 15), min(89, 90 - camera.tilt_deg + rng.normal(0, 7)))
    if draw < 0.07:
        return replace(light, key=mirrored, key_share=light.key_share * rng.uniform(0.2, 1))
    if draw < 0.15:
        return replace(light, fill=mirrored)
    return replace(light, exposure=rng.uniform(1.5, 3)) if draw < 0.2 else light


def any_scene(rng: np.random.Generator, props: Props, side_px: int) -> Scene:
    """A square scene: mostly close and crowded, now and then wide and cluttered."""
    wide = rng.random() < 0.22
    die_px = rng.uniform(24, 56) if wide else rng.uniform(64, 100)
    view_mm = side_px / die_px * DIE_MM
    tilt_deg = rng.uniform(0, 20) if rng.random() < 0.38 else rng.triangular(10, 35, 64)
    fov_deg = rng.uniform(12, 60 - 0.6 * tilt_deg)
    distance_mm = view_mm / 2 / math.tan(math.radians(fov_deg) / 2)
    camera = Camera(side_px, side_px, distance_mm, tilt_deg, fov_deg, rng.normal(0, 3))
    draw, count = rng.random(), int(rng.integers(2, 14) if wide else rng.integers(5, 10))
    empty = draw < 0.11  # no dice at all, and much that might pass for one
    if empty:
        placed = staging.scatter(rng, any_clutter(rng, props, int(rng.integers(1, 5))), camera)
    elif draw < 0.2:  # like dice in a huddle are the hardest to part
        twins = [
            _harder(rng, pieces.die(rng, "d6", "pips", props.digits(rng)))
            for _ in range(rng.integers(1, 3))
        ]
        loose = [thrown_again(rng, twins[i % len(twins)]) for i in range(count)]
        placed = staging.huddle(rng, loose, camera)
    else:
        loose = _any_dice(rng, props, count)
        loose += any_clutter(rng, props, rng.poisson(2 if wide else 0.6))
        placed = staging.scatter(rng, loose, camera, rng.choice([0, 0, 0.2, 0.85]), margin=0.1)
        for support in placed[:3] if rng.random() < 0.33 else []:
            if support in placed:
                placed = _with_accident(rng, props, camera, support, placed)
    if wide and rng.random() < 0.2:
        table = tables.whole_tray(rng, view_mm)
    elif rng.random() < 0.16:
        table = tables.awkward_table(rng, view_mm, placed[0].material.body)
    else:
        busy = empty or rng.random() < 0.15
        table = tables.any_table(rng, view_mm, props.digits(rng), props.backdrops, busy)
    return Scene(camera, table, placed, _any_light(rng, camera))
