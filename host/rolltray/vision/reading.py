"""What the reader saw in one picture."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["d6", "d4", "other"]
ShapeName = Literal["d4", "d6", "d8", "d10", "d100", "d12", "d20"]
Box = tuple[int, int, int, int]
Key = int | str  # whatever the store of taught dice knows a die or an example by


@dataclass(frozen=True)
class Rival:
    """Another shape that a die could have, and the face that it would then show."""

    shape: ShapeName
    face: int
    chance: float
    """That it has this shape."""


@dataclass(frozen=True)
class Die:
    """One die, or something that may be one."""

    kind: Kind
    value: int | None
    """The best guess, even when unsure. None for `other`."""
    sure: bool
    confidence: float
    """The chance that shape and face are both right."""
    box: Box
    """x0, y0, x1, y1 in the picture's pixels."""
    colour: str
    """The body's colour as a plain word, such as "red"."""
    reason: str | None = None
    """Why it is not sure, and what the player can do about it. None when sure."""
    shape: ShapeName | None = None
    """`d100` is the tens die. None for something that cannot be made out at all."""
    face: int | None = None
    """The best guess, for any shape. A d10's 0 is 10, and a tens die gives 0 to 90."""
    name: str | None = None
    """What the player calls a taught die. None for any other."""
    taught: Key | None = None
    """Which taught die it is, when that is beyond doubt."""
    maybe_taught: tuple[Key, ...] = ()
    """The taught dice that it could be, the likeliest first, when that is in doubt."""
    near_colours: tuple[str, ...] = ()
    """Other words that its colour could take in a slightly different light."""
    rivals: tuple[Rival, ...] = ()
    """Of an unsure die, the likeliest first."""

    @property
    def result(self) -> tuple[str, int] | None:
        """The shape and the face, even of a die that was given only a kind and a value."""
        if self.value is not None:
            return self.kind, self.value
        return None if self.shape is None or self.face is None else (self.shape, self.face)


@dataclass(frozen=True)
class Reading:
    """The dice in one picture, from left to right."""

    dice: tuple[Die, ...]
    ms: float
    """The time that reading took, without decoding."""

    @property
    def sure(self) -> bool:
        """Whether there are dice, and none of them needs a question."""
        return bool(self.dice) and all(die.sure for die in self.dice)
