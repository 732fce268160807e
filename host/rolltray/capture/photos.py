"""A photo as a throw, so that it is rolled by the same rules as dice under the camera."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from rolltray.app.seat import Seat
from rolltray.capture.question import Question
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.errors import RolltrayError
from rolltray.logbook.entry import Entry
from rolltray.vision import proof
from rolltray.vision.photo import load_photo
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.throw import Throw


def throw_in(path: Path) -> Throw:
    image = load_photo(path)
    dice = Reader().read(image).dice
    if not dice:
        raise RolltrayError(f"{path} shows no dice. Take one from closer, in good light.")
    return Throw(0.0, dice, picture=proof.picture(image, dice), photo=True)


def throw_in_upload(data: bytes, name: str) -> Throw:
    """`name` stands for the photo in a refusal."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo")
        path.write_bytes(data)
        try:
            return throw_in(path)
        except RolltrayError as error:
            raise RolltrayError(str(error).replace(str(path), name)) from None


def roll(
    seat: Seat, request: Request, paths: Sequence[Path], roller: ThrowRoller | None = None
) -> Entry | Question:
    """Make one roll of photos: one for each roller, or for each throw that its dice call for.

    Or give the first question, and roll nothing. The `roller` can then take its answer.
    """
    roller = roller or ThrowRoller(seat.logbook)
    expected = roller.expectation(seat.keeper, request)
    rollers = len(expected.sides) or 1
    if len(paths) != rollers and not (expected.view and expected.view.takes_any_dice):
        raise RolltrayError(f"Give --photo once for each side with no faces: {rollers}.")
    for taken, path in enumerate(paths, 1):
        throw = throw_in(path)
        if taken < len(paths) and roller.would_finish(throw, seat.keeper, request):
            raise RolltrayError(
                f"Nothing was rolled. The roll is whole with {path}, since no die there explodes"
                f" or is rerolled. Leave out {paths[taken]}."
            )
        if entry := roller.take(throw, 0.0, seat.keeper, request, whole=True):
            return entry
        if roller.question and not roller.question.meant.next_die:
            break
    assert roller.question, "the last photo makes the roll, or a question"
    return roller.question
