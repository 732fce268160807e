"""Random changes to whole batches of pictures, whose levels run from 0 to 1.

A CUDA graph records all of this, so nothing here may read a tensor's value or make one from a list.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from rolltray.vision import geometry


def chance(like: Tensor, share: float) -> Tensor:
    """For each of a batch, 1 with this chance and otherwise 0."""
    return (torch.rand(len(like), device=like.device) < share).float()


def normal(like: Tensor, *shape: int) -> Tensor:
    return torch.randn(len(like), *shape, device=like.device)


def turning(radians: Tensor) -> Tensor:
    cos, sin = radians.cos(), radians.sin()
    return torch.stack([cos, -sin, sin, cos], dim=-1).unflatten(-1, (2, 2))


def levels(images: Tensor) -> Tensor:
    """Pictures as they are stored, to planes of levels."""
    return images.permute(0, 3, 1, 2).contiguous() / 255


def cut(images: Tensor, linear: Tensor, centres: Tensor, side_px: int) -> Tensor:
    """Crops of stored pictures. Places in a crop and in a picture both run from -0.5 to 0.5."""
    if not images.is_cuda:  # OpenCV is several times quicker there
        corners = centres + 0.5 - linear.sum(dim=2) / 2
        views = torch.cat([linear, corners[..., None]], dim=2).numpy() * images.shape[1]
        pairs = zip(images.numpy(), views, strict=True)
        return levels(torch.from_numpy(np.stack([geometry.cut(*each, side_px) for each in pairs])))
    steps = (torch.arange(2 * side_px, device=images.device) + 0.5) / side_px - 1
    across, down = linear[:, None, None, :, 0], linear[:, None, None, :, 1]
    grid = across * steps[:, None] + down * steps[:, None, None] + 2 * centres[:, None, None]
    fine = functional.grid_sample(levels(images), grid, padding_mode="border", align_corners=False)
    return functional.avg_pool2d(fine, 2)


def recoloured(images: Tensor) -> Tensor:
    """Other hues and another tone curve, so that no colour comes to mean anything."""
    order = (normal(images, 3) * chance(images, 0.5)[:, None] * 1e3).add(
        torch.arange(3, device=images.device)
    )
    images = images.gather(1, order.argsort(dim=1)[:, :, None, None].expand_as(images))
    saturation = (1 + 0.2 * normal(images)) * (1 - chance(images, 0.06))
    images = torch.lerp(images.mean(dim=1, keepdim=True), images, saturation[:, None, None, None])
    gamma = (0.15 * normal(images, 1, 1, 1) + 0.04 * normal(images, 3, 1, 1)).exp()
    return images.clamp(1e-4, 1) ** gamma


def mottled(images: Tensor, cells: int, strength: Tensor) -> Tensor:
    """Lighter here and darker there, as under uneven light or in pearly resin."""
    field = normal(images, 1, cells, cells) * strength[:, None, None, None]
    field = functional.interpolate(field, images.shape[2:], mode="bilinear", align_corners=True)
    return (images * field.exp()).clamp(max=1)


def standardised(crops: Tensor) -> Tensor:
    """As `geometry.standardised`, with a little noise."""
    crops = crops + torch.randn_like(crops) * normal(crops, 1, 1, 1) * 0.006
    spreads, means = torch.std_mean(crops, dim=(2, 3), correction=0, keepdim=True)
    return (crops - means) / (spreads.mean(dim=1, keepdim=True) + 4 / 255)
