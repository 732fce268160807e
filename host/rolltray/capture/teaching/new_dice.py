"""Finds the dice that a player puts under the camera to be taught, among any that lie there."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from rolltray.vision import geometry
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Box, Die
from rolltray.vision.taught.example import cut_out
from rolltray.vision.throw import apart

SAME_PLACE = 0.3  # in widths of a die
SAME_LOOK = 0.8  # the correlation below which a die has been turned where it lay
PATCH_PX = 24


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
        self._first_seen: dict[str, tuple[Box, Array]] = {}  # by id

    @property
    def waiting(self) -> list[ShownDie]:
        return [each for each in self._lying if each.picture and not each.is_done]

    def see(self, image: Array, dice: Sequence[Die]) -> None:
        """A die is offered once it has been seen twice, and again after it has been moved."""
        lying, unmoved = [], [each for each in self._lying if self._is_unmoved(each, image)]
        for die in (each for each in dice if each.confidence > 0):
            known = next((each for each in unmoved if each.may_be(die)), None)
            if known and not known.is_done:
                known.die, known.picture = die, cut_out(image, die.box)
            is_a_spare = any(
                apart(die, each) < SAME_PLACE and die.result == each.result for each in self._spares
            )
            lying.append(known or ShownDie(die, under_the_camera=True, is_done=is_a_spare))
        self._lying = lying
        self._first_seen = {
            each.id: self._first_seen.get(each.id) or (each.die.box, _patch(image, each.die.box))
            for each in lying
        }

    def _is_unmoved(self, shown: ShownDie, image: Array) -> bool:
        """Two faces may be read alike, and a quick hand may fall between two looks."""
        if shown.id not in self._first_seen:
            return True
        box, then = self._first_seen[shown.id]
        return bool(
            cv2.matchTemplate(_patch(image, box), then, cv2.TM_CCOEFF_NORMED)[0, 0] > SAME_LOOK
        )


def _patch(image: Array, box: Box) -> Array:
    x0, y0, x1, y1 = box
    view = geometry.square_view(np.array([x0 + x1, y0 + y1]) / 2, 0.7 * max(x1 - x0, y1 - y0, 1))
    return cv2.GaussianBlur(geometry.cut(image, view, PATCH_PX), (3, 3), 0)
