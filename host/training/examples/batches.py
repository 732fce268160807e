"""Stored records to a batch for each network: its input, and the outputs that it should give.

A CUDA graph records all of this, so nothing here may read a tensor's value or make one from a list.
"""

import math

import torch
from torch import Tensor

from rolltray.vision.reader import layout
from training.examples import close_ups, distortion
from training.examples.distortion import chance, normal, turning
from training.examples.store import Store

Truth = dict[str, Tensor]
Batch = tuple[Tensor, Truth]


def finder(patches: Store, count: int) -> Batch:
    """Half are seen in a mirror. Only the finder can have that, since it reads no numerals."""
    images, truth = patches.draw(count)
    images = distortion.recoloured(distortion.levels(images))
    images = distortion.mottled(images, 4, 0.12 * normal(images))
    steps = torch.arange(images.shape[-1], device=images.device)
    left, top, right, bottom = truth.pop("frame")[:, :, None].unbind(1)
    rows, columns = (steps >= top) & (steps < bottom), (steps >= left) & (steps < right)
    inside = (rows[:, :, None] & columns[:, None])[:, None].float()
    level = (images * inside).mean(dim=(1, 2, 3)) / inside.mean(dim=(1, 2, 3))
    gain = (0.15 * normal(images)).exp() / (level + 15 / 255)  # as `geometry.brightness_gain`
    images = (images * gain[:, None, None, None] - 1) * inside
    half = count // 2
    wanted = {name: torch.cat([each[:half].flip(2), each[half:]]) for name, each in truth.items()}
    wanted["boxes"][:half, :, :, 0] *= -1
    return torch.cat([images[:half].flip(3), images[half:]]), wanted


def shape(close: Store, count: int) -> Batch:
    """Framed as loosely as the finder's boxes are."""
    images, truth = close.draw(count, "shape_share")
    slack = 0.4 + 0.6 * (truth["kind"] > 0)  # what is no die must not stray onto one
    zoom = (normal(images) * (0.085 + 0.1 * chance(images, 0.2)) * slack).exp()
    side = zoom * layout.SHAPE_MARGIN / close_ups.MARGIN
    middle = normal(images, 2) * (0.055 / close_ups.MARGIN * slack)[:, None]
    roll = turning(normal(images) * math.radians(7))
    crops = distortion.cut(images, roll * side[:, None, None], middle, layout.SHAPE_PX)
    crops = distortion.mottled(distortion.recoloured(crops), 3, 0.15 * normal(images))
    to_crop = roll.mT * (layout.SHAPE_PX / side)[:, None, None]
    offset = _applied(to_crop, truth["box"][:, :2] - middle) / layout.SHAPE_UNIT_PX
    size = (truth["box"][:, 2:] * layout.SHAPE_MARGIN / side[:, None]).clamp(min=0.01).log()
    maps = _face_maps(
        truth,
        centres=_applied(to_crop[:, None], truth["centres"] - middle[:, None]),
        axes=to_crop[:, None] @ truth["axes"],
        normals=_applied(roll.mT[:, None], truth["normals"]),
    )
    return distortion.standardised(crops), truth | maps | {"box": torch.cat([offset, size], dim=1)}


def _applied(matrices: Tensor, vectors: Tensor) -> Tensor:
    return (matrices * vectors[..., None, :]).sum(dim=-1)


def _bumps(offsets: Tensor, axes: Tensor) -> Tensor:
    """For each face and cell, 1 at the face's centre, falling off as the face is foreshortened."""
    (xx, xy), (_, yy) = (row.unbind(-1) for row in (0.056 * axes @ axes.mT)[:, :, None].unbind(-2))
    (x, y), xx, yy = offsets.unbind(-1), xx + 3, yy + 3
    return (-0.5 * (yy * x * x - 2 * xy * x * y + xx * y * y) / (xx * yy - xy * xy)).exp()


def _codes(truth: Truth, centres: Tensor, axes: Tensor, normals: Tensor) -> tuple[Tensor, Tensor]:
    """Each face's channels as a cell in the middle of the crop gives them, and their weights."""
    p, q, r, s = axes.flatten(-2).unbind(-1)
    a_x, a_y, b_x, b_y = (p + s) / 2, (r - q) / 2, (p - s) / 2, (r + q) / 2
    square = a_x**2 + a_y**2 + 1e-3
    size = (square / (1.5 * layout.SHAPE_UNIT_PX) ** 2).log()
    squash = 3 * torch.stack([b_x * a_x - b_y * a_y, b_x * a_y + b_y * a_x], -1) / square[..., None]
    angle = torch.atan2(a_y, a_x) * truth["corner_count"][:, None]
    thirds = torch.arange(3, device=axes.device) * -math.tau / 3
    ring = torch.stack([thirds.cos(), thirds.sin()], dim=-1)
    corners = centres[:, :, None] + _applied(axes[:, :, None], ring)

    codes = axes.new_zeros(*axes.shape[:2], layout.SHAPE_CHANNELS)
    weights = axes.new_zeros(len(axes), layout.SHAPE_CHANNELS)
    pointed, frame = truth["pointed"][:, None], layout.FRAME.start
    parts = [
        (slice(frame, frame + 2), centres / layout.SHAPE_UNIT_PX, 1.5 - pointed),
        (slice(frame + 2, frame + 3), size[..., None], 1 - pointed),
        (slice(frame + 5, frame + 7), squash, 0.7 * (1 - pointed)),
        (layout.CORNERS, corners.flatten(-2) / layout.SHAPE_UNIT_PX, pointed),
        (layout.NORMAL, normals, 1.5 * truth["normals_known"][:, None]),
    ]
    spin = torch.stack([angle.cos(), angle.sin()], dim=-1)
    for count, channels in layout.SPINS.items():
        mine = truth["corner_count"][:, None] == count
        parts.append((channels, spin, 0.5 * (1 - pointed) * mine))
    for channels, code, weight in parts:
        codes[..., channels], weights[:, channels] = code, weight
    return codes, weights


def _face_maps(truth: Truth, centres: Tensor, axes: Tensor, normals: Tensor) -> Truth:
    """Places are in pixels from the middle of the crop."""
    side = layout.SHAPE_PX // layout.SHAPE_STRIDE
    steps = (torch.arange(side, device=axes.device) + 0.5 - side / 2) * layout.SHAPE_STRIDE
    cells = torch.stack(torch.meshgrid(steps, steps, indexing="xy"), dim=-1).flatten(0, 1)
    facing, telling = truth["facing"][..., None], truth["telling"][..., None]
    bumps = _bumps(centres[:, :, None] - cells, axes) * (facing * 4).clamp(max=1)
    heat, owners = bumps.max(dim=1)
    top = (bumps.square() * telling).sum(dim=1)
    top = top / (top.sum(dim=1, keepdim=True) + 1e-6)

    # Each face's cells share its weight. The faces that give the result have half of a die's.
    votes = bumps**1.5 / ((bumps**1.5).sum(dim=2, keepdim=True) + 1e-2)
    rest = (1 - telling) * facing**2
    shares = telling * facing / ((telling * facing).sum(dim=1, keepdim=True) + 1e-3)
    shares = shares + 0.7 * rest / (rest.sum(dim=1, keepdim=True) + 0.5)
    votes = (votes * shares).gather(1, owners[:, None])[:, 0]
    votes = votes * (1 - 0.7 * truth["faults"][:, :1])  # a cocked d4 has no sure apex

    codes, weights = _codes(truth, centres, axes, normals)
    maps = codes.gather(1, owners[..., None].expand(-1, -1, codes.shape[-1]))
    shift, frame = cells / layout.SHAPE_UNIT_PX, layout.FRAME.start
    maps[..., frame : frame + 2] -= shift
    maps[..., layout.CORNERS] -= shift.repeat(1, 3)
    grids = {"heat": heat, "top": top, "maps": maps}
    grids["map_weight"] = votes[..., None] * weights[:, None]
    wanted = {name: each.unflatten(1, (side, side)) for name, each in grids.items()}
    return wanted | {"heat_weight": truth["heat_weight"][:, None, None]}


def face(close: Store, count: int) -> Batch:
    """One face of each die, placed about as well as the shape network places it."""
    images, truth = close.draw(count, "face_share")
    rows, shares = torch.arange(count, device=images.device), truth["read_share"]
    chosen = (shares / torch.empty_like(shares).exponential_().clamp(min=1e-9)).argmax(dim=1)
    centres, axes = truth["centres"][rows, chosen], truth["axes"][rows, chosen]
    d6, d4, left, right, numeral = truth["readings"][rows, chosen].unbind(1)

    # A regular face may be any way up. So may a d4's, with its three numbers in another order.
    corners, turnable = truth["corner_count"], (left > 0) & (right > 0) & (d4 > 0)
    free = 1 - truth["pointed"] + turnable * chance(images, 0.3)
    steps = (torch.rand_like(corners) * corners).floor() * free
    order = (torch.arange(3, device=images.device) + (steps * turnable).long()[:, None]) % 3
    d4, left, right = torch.stack([d4, left, right], dim=1).gather(1, order).unbind(1)
    wobble = normal(images) * (0.05 + 0.25 * chance(images, 0.15) * (1 - truth["pointed"]))
    error = 0.01 + 0.065 * torch.rand_like(corners)
    warp = (
        turning(wobble - steps * math.tau / corners) + normal(images, 2, 2) * error[:, None, None]
    )
    warp = warp * (0.07 * normal(images) - 0.02).exp()[:, None, None]
    centres = centres + normal(images, 2) * error[:, None] * 0.22

    # Some lie so far out that nothing should be read from them.
    astray = chance(images, 0.03)
    away = turning(torch.rand_like(corners) * math.tau)[..., 0]
    centres = (
        centres + _applied(axes, away) * (astray * (0.65 + 0.4 * torch.rand_like(d6)))[:, None]
    )

    view = axes @ warp @ truth["straightening"]
    centres = centres + view[..., 2] + view[..., :2].sum(dim=-1) / 2
    crops = distortion.recoloured(distortion.cut(images, view[..., :2], centres, layout.FACE_PX))
    crops = distortion.mottled(crops, 3, 0.15 * normal(images))
    crops = distortion.mottled(crops, 8, 0.2 * normal(images) * chance(images, 0.25))
    crops = torch.lerp(crops, 1 - crops, chance(images, 0.08)[:, None, None, None])
    readings = zip(close_ups.READINGS, (d6, d4, left, right, numeral), strict=True)
    wanted = {name: each * (1 - astray) for name, each in readings}
    return distortion.standardised(crops), truth | wanted


BATCHES = {"finder": finder, "shape": shape, "face": face}
