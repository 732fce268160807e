"""Which of a photo's dice are to be taught."""

from collections.abc import Sequence
from pathlib import Path

from rolltray.app.taught.collection import Collection, Lesson
from rolltray.capture import learnt, meaning, photos
from rolltray.errors import RolltrayError
from rolltray.games import taught
from rolltray.vision.reading import Die
from rolltray.vision.taught.example import cut_out


def likely(dice: Sequence[Die], kind: str) -> list[Die]:
    """Leaves out highlights; and dice that surely have another shape, if any others are left."""
    real = [die for die in dice if die.confidence > 0]
    fitting = [die for die in real if die.shape == taught.shape_of(kind) or not die.sure]
    return fitting or real


def teach(collection: Collection, lesson: Lesson, shown: Sequence[tuple[Path, list[int]]]) -> int:
    """Each photo has the faces of its dice, from left to right. One bad photo teaches nothing."""
    pictures: list[tuple[bytes, int]] = []
    for path, faces in shown:
        image, dice = photos.read(path, learnt.lessons_of(collection.logbook))
        meant = _meant(likely(dice, lesson.kind), lesson.kind, len(faces), path)
        pictures += zip((cut_out(image, die.box) for die in meant), faces, strict=True)
    collection.teach(lesson, pictures)
    learnt.lessons_of(collection.logbook)  # so that the next process finds them studied
    return len(pictures)


def _meant(dice: list[Die], kind: str, count: int, path: Path) -> list[Die]:
    shaped = [die for die in dice if die.shape == taught.shape_of(kind)]
    if other := next((die for die in dice if die.sure and not shaped), None):
        raise RolltrayError(f"{path} shows {meaning.seen([other])}, and no {kind}.")
    for choice in (dice, shaped):
        if len(choice) == count:
            return choice
    raise RolltrayError(
        f"{path} shows {meaning.seen(dice)}, but has {count} face{'s' * (count != 1)} given."
        " Give one for each die from left to right, as in photo.jpg=3,5, or show one die alone."
    )
