"""The reader's three networks. `rolltray.vision.reader.layout` says what their outputs mean.

They use plain convolutions only: depthwise ones do less arithmetic, but on a CPU they train and
run no faster.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rolltray.vision.reader import layout

RARE = -3.0  # a heat map's starting logit: most cells hold nothing


def conv(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="nearest")


def map_head(inputs: int, outputs: int, heat_maps: int) -> nn.Conv2d:
    head = nn.Conv2d(inputs, outputs, 1)
    with torch.no_grad():
        head.weight.mul_(0.2)
        head.bias.zero_()
        head.bias[:heat_maps] = RARE
    return head


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        last = nn.BatchNorm2d(width)
        nn.init.constant_(last.weight, 0.3)
        self.body = nn.Sequential(
            conv(width, width), nn.Conv2d(width, width, 3, 1, 1, bias=False), last
        )

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.body(features))


class Finder(nn.Module):
    """A reduced frame to a map of dice's centres and sizes."""

    def __init__(self) -> None:
        super().__init__()
        # Convolutions over three channels are slow, so the first one takes 4x4 tiles.
        tiles = nn.Sequential(nn.Conv2d(3, 32, 4, 4, bias=False), nn.BatchNorm2d(32), nn.ReLU())
        self.fine = nn.Sequential(tiles, conv(32, 48, 2), Residual(48))
        self.coarse = nn.Sequential(
            conv(48, 80, 2), Residual(80), Residual(80), conv(80, 48, size=1)
        )
        self.head = nn.Sequential(conv(48, 32), map_head(32, layout.FINDER_CHANNELS, 1))

    def forward(self, frames: Tensor) -> tuple[Tensor]:
        fine = self.fine(frames)
        return (self.head(fine + doubled(self.coarse(fine))),)


class Shape(nn.Module):
    """A crop to what the thing is, how it lies, where its faces are and which is on top."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 32, 2), conv(32, 48, 2), Residual(48))
        self.middle = nn.Sequential(conv(48, 96, 2), Residual(96))
        self.coarse = nn.Sequential(conv(96, 128, 2), Residual(128), Residual(128))
        self.summary = nn.Sequential(
            conv(128, 160, 2), nn.Flatten(), nn.Linear(640, 256), nn.ReLU(inplace=True)
        )
        self.facts = nn.Linear(256, layout.SHAPE_FACTS)
        self.from_summary = nn.Linear(256, 128)
        self.from_coarse = nn.Sequential(conv(128, 128), conv(128, 96, size=1))
        self.from_middle = nn.Sequential(conv(96, 96), conv(96, 48, size=1))
        self.maps = nn.Sequential(conv(48, 48), map_head(48, layout.SHAPE_CHANNELS, 2))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        summary = self.summary(coarse)
        coarse = self.from_coarse(coarse + self.from_summary(summary)[:, :, None, None])
        middle = self.from_middle(middle + doubled(coarse))
        return self.facts(summary), self.maps(fine + doubled(middle))


class Face(nn.Module):
    """A straightened face to the result that it shows."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            conv(3, 32, 2),
            conv(32, 64, 2),
            Residual(64),
            conv(64, 96, 2),
            Residual(96),
            Residual(96),
            conv(96, 128, 2),
            nn.Flatten(),
            nn.Linear(128 * 9, 256),
            nn.ReLU(inplace=True),
            nn.Linear(256, layout.FACE_FACTS),
        )

    def forward(self, faces: Tensor) -> tuple[Tensor]:
        return (self.body(faces),)


NETWORKS: dict[str, type[nn.Module]] = {"finder": Finder, "shape": Shape, "face": Face}
