"""How far each network's outputs are from an example's, as named terms that are added up."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from rolltray.vision.reader import layout

Terms = dict[str, Tensor]


def _classes(logits: Tensor, wanted: Tensor) -> Tensor:
    total = functional.cross_entropy(
        logits, wanted.long(), ignore_index=-1, reduction="sum", label_smoothing=0.004
    )
    return total / len(logits)


def _flags(logits: Tensor, wanted: Tensor, weight: Tensor) -> Tensor:
    each = functional.binary_cross_entropy_with_logits(logits, wanted, weight, reduction="sum")
    return each / len(logits)


def _heat(logits: Tensor, wanted: Tensor, weight: Tensor) -> Tensor:
    """Cells that are nearly right count for little, or the empty ones would swamp the rest."""
    each = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return (each * (logits.sigmoid() - wanted).square() * weight).sum() / len(logits)


def _distance(outputs: Tensor, wanted: Tensor, weight: Tensor) -> Tensor:
    each = functional.smooth_l1_loss(outputs, wanted, reduction="none", beta=0.05)
    return (each.sum(dim=-1) * weight).sum() / len(outputs)


def finder(outputs: tuple[Tensor, ...], wanted: Terms) -> Terms:
    maps = outputs[0].permute(0, 2, 3, 1)
    scale = torch.tensor([1, 1, 2.5, 2.5])
    return {
        "heat": _heat(maps[..., 0], wanted["heat"], wanted["known"]),
        "box": 0.35
        * _distance(maps[..., 1:] * scale, wanted["boxes"] * scale, wanted["box_weight"]),
    }


def shape(outputs: tuple[Tensor, ...], wanted: Terms) -> Terms:
    facts, maps = outputs[0], outputs[1].permute(0, 2, 3, 1)
    known = wanted["heat_weight"][:, None, None, None]
    votes = wanted["heat"].square()
    votes = votes / (votes.sum(dim=(1, 2), keepdim=True) + 1e-3) * known
    codes = wanted["codes"]
    square = torch.tensor([1.5, 1.5, 1, 0.4, 0.4, 0.7, 0.7])
    return {
        "kind": 1.5 * _classes(facts[:, layout.KIND], wanted["kind"]),
        "faults": _flags(facts[:, layout.FAULT], wanted["faults"], wanted["fault_weight"]),
        "box": 1.5 * _distance(facts[:, layout.BOX], wanted["box"], wanted["box_weight"]),
        "glance": 0.4 * _classes(facts[:, layout.GLANCE], wanted["glance"]),
        "heat": 0.6 * _heat(maps[..., :2], wanted["heat"], known),
        "d6": _distance(maps[..., layout.D6_FRAME] * square, codes * square, votes[..., 0]),
        "d4": _distance(maps[..., layout.D4_CORNERS], codes[..., :6], votes[..., 1]),
    }


def face(outputs: tuple[Tensor, ...], wanted: Terms) -> Terms:
    (facts,) = outputs
    return {
        "d6": _classes(facts[:, layout.D6_VALUE], wanted["d6"]),
        "d4": _classes(facts[:, layout.D4_VALUE], wanted["d4"]),
        "left": 0.25 * _classes(facts[:, layout.D4_LEFT], wanted["left"]),
        "right": 0.25 * _classes(facts[:, layout.D4_RIGHT], wanted["right"]),
        "blurred": 0.5 * _flags(facts[:, layout.BLURRED], wanted["blurred"], wanted["blur_weight"]),
    }


LOSSES: dict[str, Callable[[tuple[Tensor, ...], Terms], Terms]] = {
    "finder": finder,
    "shape": shape,
    "face": face,
}
