"""The released ways from real dice to a roll."""

from collections.abc import Sequence

from rolltray.capture.meaning import doubts, seen
from rolltray.capture.roller import ThrowRoller
from rolltray.errors import RolltrayError
from rolltray.vision.reading import Reading

GRACE_S = 0.2


class Umpire(ThrowRoller):
    settle = ThrowRoller.conclude


def photo_faces(reading: Reading, kind: str, counts: Sequence[int]) -> list[int]:
    """The faces in a photo, if it surely shows one of these numbers of this kind of die alone."""
    dice = reading.dice
    saw = f"Nothing was rolled. The photo shows {seen(dice)}"
    doubt = f" {doubts(dice)}".rstrip()
    if len(dice) not in counts or any(die.kind != kind for die in dice):
        wanted = str(counts[0]) if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
        raise RolltrayError(
            f"{saw}, but this roll takes {wanted} {kind}.{doubt} Take another, or use --dice."
        )
    faces = [die.value for die in dice if die.value is not None]
    if not reading.sure:
        guess = ",".join(map(str, faces))
        raise RolltrayError(f"{saw}.{doubt} If that is right, use --dice {guess}.")
    return faces
