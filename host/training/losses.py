"""How far each network's outputs are from an example's, as named terms that are added up."""

from collections.abc import Callable

from torch import Tensor
from torch.nn import functional

from rolltray.vision.reader import layout

Terms = dict[str, Tensor]


def _classes(logits: Tensor, wanted: Tensor) -> Tensor:
    total = functional.cross_entropy(
        logits, wanted.long(), ignore_index=-1, reduction="sum", label_smoothing=0.002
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
    boxes, weight = wanted["boxes"], wanted["box_weight"]
    return {
        "heat": _heat(maps[..., 0], wanted["heat"], wanted["known"]),
        "centre": 0.35 * _distance(maps[..., 1:3], boxes[..., :2], weight),
        "size": 0.35 * _distance(maps[..., 3:] * 2.5, boxes[..., 2:] * 2.5, weight),
    }


def _top(logits: Tensor, wanted: Tensor, weight: Tensor) -> Tensor:
    """One softmax over the cells, so that the share on a face is the chance that it is the top."""
    surprise = (wanted + 1e-9).log().flatten(1) - logits.flatten(1).log_softmax(dim=1)
    return ((wanted.flatten(1) * surprise).sum(dim=1) * weight).mean()


def shape(outputs: tuple[Tensor, ...], wanted: Terms) -> Terms:
    facts, maps = outputs[0], outputs[1].permute(0, 2, 3, 1)
    errors = functional.smooth_l1_loss(maps, wanted["maps"], reduction="none", beta=0.05)
    return {
        "kind": 1.5 * _classes(facts[:, layout.KIND], wanted["kind"]),
        "shape": 1.5 * _classes(facts[:, layout.OTHER_SHAPE], wanted["other_shape"]),
        "faults": _flags(facts[:, layout.FAULT], wanted["faults"], wanted["fault_weight"]),
        "glare": _flags(facts[:, layout.GLARE], wanted["glare"], wanted["glare_weight"]),
        "box": 1.5 * _distance(facts[:, layout.BOX], wanted["box"], wanted["box_weight"]),
        "glance": 0.4 * _classes(facts[:, layout.GLANCE], wanted["glance"]),
        "top": _top(maps[..., layout.TOP], wanted["top"], wanted["top_weight"]),
        "heat": 0.4 * _heat(maps[..., layout.FACE_HEAT], wanted["heat"], wanted["heat_weight"]),
        "faces": (errors * wanted["map_weight"]).sum() / len(maps),
    }


def face(outputs: tuple[Tensor, ...], wanted: Terms) -> Terms:
    (facts,) = outputs
    return {
        "d6": _classes(facts[:, layout.D6_VALUE], wanted["d6"]),
        "d4": _classes(facts[:, layout.D4_VALUE], wanted["d4"]),
        "numeral": 1.5 * _classes(facts[:, layout.NUMERAL], wanted["numeral"]),
        "left": 0.25 * _classes(facts[:, layout.D4_LEFT], wanted["left"]),
        "right": 0.25 * _classes(facts[:, layout.D4_RIGHT], wanted["right"]),
        "blurred": 0.5 * _flags(facts[:, layout.BLURRED], wanted["blurred"], wanted["blur_weight"]),
    }


LOSSES: dict[str, Callable[[tuple[Tensor, ...], Terms], Terms]] = {
    "finder": finder,
    "shape": shape,
    "face": face,
}
