"""Finds the dice that a player puts under the camera to be taught, among any that lie there."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from rolltray.vision.geometry import Array
from rolltray.vision.reading import Die
from rolltray.vision.taught.example import cut_out
from rolltray.vision.throw import apart

SAME_PLACE = 0.3  # in widths of a die


@dataclass
class ShownDie:
    """A die that waits for the player to say which face it shows."""

    die: Die
    picture: bytes = b""
    under_the_camera: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    is_done: bool = False
    face: int | None = None  # that it was taught as

    def may_be(self, die: Die) -> bool:
        """A lesson may change how a die is read, but only to the face that was taught."""
        differ = self.die.result != die.result and die.face != self.face
        return apart(self.die, die) < SAME_PLACE and not (differ and self.die.sure and die.sure)


class NewDice:
    """`spares` are never offered, even after a hand has hidden them: they may be a secret's."""

    def __init__(self, spares: Sequence[Die]) -> None:
        self._spares = spares
        self._lying = [ShownDie(die, is_done=True) for die in spares]

    @property
    def waiting(self) -> list[ShownDie]:
        return [each for each in self._lying if each.picture and not each.is_done]

    def see(self, image: Array, dice: Sequence[Die]) -> None:
        """A die is offered once it has been seen twice, and again after it has been lifted."""
        lying = []
        for die in (each for each in dice if each.confidence > 0):
            known = next((each for each in self._lying if each.may_be(die)), None)
            if known and not known.is_done:
                known.die, known.picture = die, cut_out(image, die.box)
            is_a_spare = any(
                apart(die, each) < SAME_PLACE and die.result == each.result for each in self._spares
            )
            lying.append(known or ShownDie(die, under_the_camera=True, is_done=is_a_spare))
        self._lying = lying
