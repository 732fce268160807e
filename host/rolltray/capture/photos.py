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


def roll(seat: Seat, request: Request, paths: Sequence[Path]) -> Entry | Question:
    """Make one roll of photos, one for each roller; or give the first doubt, and roll nothing."""
    roller = ThrowRoller(seat.logbook)
    rollers = len(roller.expectation(seat.keeper, request).sides) or 1
    if len(paths) != rollers:
        raise RolltrayError(f"Give --photo once for each side with no faces: {rollers}.")
    for path in paths:
        entry = roller.take(throw_in(path), 0.0, seat.keeper, request, whole=True)
        if outcome := entry or roller.question:
            return outcome
    raise AssertionError("the last photo makes the roll, or a question")
