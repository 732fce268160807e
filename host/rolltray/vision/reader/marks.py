"""From the face network's outputs to what a face says, if the die is of a given shape."""

from typing import NamedTuple

import numpy as np

from rolltray.vision.die_shapes import NUMERALS, SHAPES, SYMBOL, UNMARKED, DieShape
from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout
from rolltray.vision.reader.network import softmax

_SYMBOL, _UNMARKED = NUMERALS.index(SYMBOL), NUMERALS.index(UNMARKED)


class Marks(NamedTuple):
    """Each has a row for each face. What they leave of 1 is numerals that the shape has not."""

    values: Array
    """The chance of each of the shape's `faces`."""
    unread: Array
    symbol: Array
    """The part of `values` that comes from a symbol, and is only a guess."""
    unmarked: Array
    """The part that comes from a 6 or a 9 with nothing to say which."""


def _meanings(shape: DieShape) -> Array:
    """For each numeral, the chance of each of the shape's faces."""
    table = np.array([np.isin(shape.faces, shape.faces_shown_by(each)) for each in NUMERALS])
    meanings: Array = table / np.maximum(table.sum(axis=1, keepdims=True), 1)
    return meanings


_MEANINGS = {name: _meanings(shape) for name, shape in SHAPES.items()}


def read_marks(outputs: Array, shape: DieShape) -> Marks:
    nothing = np.zeros(len(outputs))
    if shape.kind == "d4":
        chances = softmax(outputs[:, layout.D4_VALUE])
        return Marks(chances[:, 1:], chances[:, 0], nothing, nothing)
    numerals = softmax(outputs[:, layout.NUMERAL])
    symbol = numerals[:, _SYMBOL]
    if shape.kind == "d6":  # it may have pips, so it has outputs of its own
        chances = softmax(outputs[:, layout.D6_VALUE]) * (1 - symbol[:, None])
        chances[:, -1] += symbol
        return Marks(chances[:, 1:], chances[:, 0], symbol, nothing)
    unmarked = numerals[:, _UNMARKED] if 9 in shape.faces else nothing
    return Marks(numerals @ _MEANINGS[shape.name], numerals[:, 0], symbol, unmarked)
