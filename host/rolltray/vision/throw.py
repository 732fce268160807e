"""What the tracker reports: dice that arrived and came to rest."""

from dataclasses import dataclass
from typing import Any

from rolltray.vision.reading import Die


@dataclass(frozen=True)
class Throw:
    t: float
    """When it was reported, in seconds of the source's own time."""
    dice: tuple[Die, ...]
    """From left to right."""
    spares: tuple[Die, ...] = ()
    """The other dice that lie in view, earlier throws among them."""
    doubt: str | None = None
    """Why these dice may not have been thrown at all. None when they were seen to be."""
    picture: bytes = b""
    """A small JPEG of the dice."""
    photo: bool = False
    """Whether the dice were read from a photo, and not seen to land."""

    @property
    def sure(self) -> bool:
        return self.doubt is None and bool(self.dice) and all(die.sure for die in self.dice)

    def to_json(self) -> dict[str, Any]:
        dice = [die_json(die) for die in self.dice]
        return {"t": round(self.t, 3), "sure": self.sure, "dice": dice, "doubt": self.doubt}


def die_json(die: Die) -> dict[str, Any]:
    return {
        "kind": die.kind,
        "value": die.value,
        "sure": die.sure,
        "confidence": round(die.confidence, 4),
        "box": list(die.box),
        "colour": die.colour,
        "reason": die.reason,
        "shape": die.shape,
        "face": die.face,
        "name": die.name,
    }


def width(die: Die) -> int:
    x0, y0, x1, y1 = die.box
    return max(x1 - x0, y1 - y0, 1)


def centre(die: Die) -> complex:
    x0, y0, x1, y1 = die.box
    return complex(x0 + x1, y0 + y1) / 2


def apart(die: Die, other: Die) -> float:
    """The distance between two dice, in their own widths."""
    return 2 * abs(centre(die) - centre(other)) / (width(die) + width(other))
