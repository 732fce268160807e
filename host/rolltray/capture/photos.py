"""A photo as a throw, so that it is rolled by the same rules as dice under the camera."""

import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rolltray.app.seat import Seat
from rolltray.capture import learnt
from rolltray.capture.question import Question
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.errors import RolltrayError
from rolltray.logbook.entry import Entry
from rolltray.vision import proof
from rolltray.vision.geometry import Array
from rolltray.vision.photo import load_photo, refusing_if_memory_is_short
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.reading import Die
from rolltray.vision.taught.lessons import Lessons
from rolltray.vision.throw import Throw

_reading = threading.Lock()  # a photo may take 300 MB, so one at a time


def read(path: Path, lessons: Lessons | None = None) -> tuple[Array, tuple[Die, ...]]:
    image = load_photo(path)
    with refusing_if_memory_is_short(path):
        dice = Reader(lessons=lessons).read(image).dice
    if not dice:
        raise RolltrayError(f"{path} shows no dice. Take one from closer, in good light.")
    return image, dice


def throw_in(path: Path, lessons: Lessons | None = None) -> Throw:
    image, dice = read(path, lessons)
    return Throw(0.0, dice, picture=proof.picture(image, dice), photo=True)


def throw_in_upload(data: bytes, name: str, lessons: Lessons | None = None) -> Throw:
    with uploaded(data, name) as path:
        return throw_in(path, lessons)


@contextmanager
def uploaded(data: bytes, name: str) -> Iterator[Path]:
    """As a file. `name` stands for the photo in a refusal."""
    with _reading, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo")
        path.write_bytes(data)
        try:
            yield path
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
        throw = throw_in(path, learnt.lessons_of(seat.logbook))
        lacks_dice = roller.question and roller.question.keeps_its_dice
        if lacks_dice and not roller.would_add(throw, seat.keeper, request):
            break
        if taken < len(paths) and roller.would_finish(throw, seat.keeper, request):
            raise RolltrayError(
                f"Nothing was rolled. The roll is whole with {path}, since no die there explodes"
                f" or is rerolled. Leave out {paths[taken]}."
            )
        if entry := roller.take(throw, 0.0, seat.keeper, request, whole=True):
            return entry
        asked = roller.question
        if asked and not (asked.meant.next_die or asked.keeps_its_dice):
            break
    assert roller.question, "the last photo makes the roll, or a question"
    return roller.question
