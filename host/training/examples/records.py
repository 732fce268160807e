"""A record is a square picture, and its truth as one row of numbers with named parts."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rolltray.vision.geometry import Array

Record = tuple[Array, Array]


@dataclass(frozen=True)
class Format:
    side_px: int
    parts: Mapping[str, tuple[int, ...]]
    """The name and shape of each part of the truth."""

    @cached_property
    def _places(self) -> dict[str, slice]:
        places, start = {}, 0
        for name, shape in self.parts.items():
            places[name] = slice(start, start + math.prod(shape))
            start += math.prod(shape)
        return places

    @property
    def length(self) -> int:
        return sum(math.prod(shape) for shape in self.parts.values())

    def packed(self, truth: Mapping[str, Any]) -> Array:
        """A part that is short, or left out, ends in zeros."""
        row = np.zeros(self.length, np.float32)
        for name, part in truth.items():
            numbers = np.ravel(part)
            row[self._places[name]][: len(numbers)] = numbers
        return row

    def unpacked(self, rows: Any) -> dict[str, Any]:
        """The parts of many rows, whether they are an array or a tensor."""
        return {
            name: rows[:, self._places[name]].reshape(len(rows), *shape)
            for name, shape in self.parts.items()
        }
