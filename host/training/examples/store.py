"""The newest records of one format, kept on the device that trains."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from training.examples.records import Format, Record


class Store:
    """Its tensors never move or change size, so that a CUDA graph can draw from them."""

    def __init__(self, form: Format, capacity: int, device: torch.device) -> None:
        size = (capacity, form.side_px, form.side_px, 3)
        self._format, self.added = form, 0
        self._images = torch.zeros(size, dtype=torch.uint8, device=device)
        self._truth = torch.zeros((capacity, form.length), device=device)
        self._filled = torch.zeros(capacity, device=device)

    def add(self, records: Sequence[Record]) -> None:
        """The oldest make way."""
        if not records:
            return
        device, capacity = self._images.device, len(self._images)
        places = (torch.arange(len(records), device=device) + self.added) % capacity
        images, truth = (torch.from_numpy(np.stack(each)) for each in zip(*records, strict=True))
        self._images[places], self._truth[places] = images.to(device), truth.to(device)
        self._filled[places] = 1
        self.added += len(records)

    def draw(self, count: int, share: str | None = None) -> tuple[Tensor, dict[str, Tensor]]:
        """Pictures and their truth. `share` names the part that weighs the draw."""
        shares = self._format.unpacked(self._truth)[share] if share else self._filled
        ladder = shares.double().cumsum(dim=0)
        draws = torch.rand(count, device=ladder.device, dtype=torch.double) * ladder[-1]
        places = torch.searchsorted(ladder, draws, right=True).clamp(max=len(ladder) - 1)
        return self._images[places], self._format.unpacked(self._truth[places])
