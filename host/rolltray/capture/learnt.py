"""What a process's readers know of the taught dice. It follows the logbook, whoever wrote there."""

import threading
from functools import lru_cache
from pathlib import Path

from rolltray.app.taught import faces
from rolltray.games import taught
from rolltray.home import home
from rolltray.logbook import database
from rolltray.logbook.book import Logbook
from rolltray.logbook.taught import dice, examples, pictured
from rolltray.vision.taught.example import Example, from_proof
from rolltray.vision.taught.lessons import Lessons
from rolltray.vision.tracking.video_reader import VideoReader

_GATHERED_UP_TO = "lessons_cursor"
_MOST_UNMARKED = 200  # events that are looked through again, to spare a write after every roll


def lessons_of(logbook: Logbook) -> Lessons | None:
    """Up to date, and the same object each time. None until something has been taught."""
    gather(logbook)
    return _held_for(logbook.folder).follow(logbook)


def lessons_in(folder: Path | None = None) -> Lessons | None:
    """The same, for a caller with no logbook open. It starts no logbook where there is none."""
    if not ((folder or home()) / database.FILE_NAME).exists():
        return None
    with Logbook(folder) as logbook:
        return lessons_of(logbook)


def gather(logbook: Logbook) -> None:
    """Cut examples out of the proof of the rolls that have been answered or corrected since."""
    after = logbook.preference(_GATHERED_UP_TO, 0)
    is_far_behind = logbook.cursor() > after + _MOST_UNMARKED
    if not (is_far_behind or pictured.answered_or_corrected(logbook.db, after)):
        return
    with logbook.transaction() as db:
        after = logbook.preference(_GATHERED_UP_TO, 0)  # another process may have been quicker
        for cursor, roll in pictured.answered_or_corrected(db, after):
            sheet = pictured.sheet(db, roll.command_id)
            for die in faces.as_they_stand(roll):
                if sheet and die.answered:
                    shape, jpeg = taught.shape_of(die.kind), from_proof(sheet, die.tile)
                    if die.die or die.kind != taught.FATE:  # a sign means nothing without its die
                        examples.add(
                            db, die.die, shape, die.face, jpeg, deliberate=False, event=cursor
                        )
        logbook.prefer(_GATHERED_UP_TO, logbook.cursor())


class Learner:
    """Keeps a reader that runs for long up to date. It is for its logbook's thread."""

    def __init__(self, logbook: Logbook) -> None:
        self._logbook, self._written = logbook, object()
        self.reader = VideoReader()
        self.catch_up()

    def catch_up(self) -> None:
        """It costs next to nothing unless some process has written to the logbook."""
        written = database.written(self._logbook.db)
        if written != self._written:
            self.reader.lessons, self._written = lessons_of(self._logbook), written


class _Held:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._lessons: Lessons | None = None
        self._examples: dict[tuple[int, int | None], Example] = {}
        self._names: dict[int, str] = {}

    def follow(self, logbook: Logbook) -> Lessons | None:
        with self._lock:
            db, now = logbook.db, {}
            for record in examples.standing(db):
                key = record.id, record.die
                if key in self._examples:
                    now[key] = self._examples[key]
                elif content := examples.content(db, record.id):
                    told = record.shape, record.face, record.die, record.deliberate
                    now[key] = Example(record.id, content[0], *told, digest=content[1])
            names = {each.id: each.name for each in dice.every(db)}
            if now.keys() == self._examples.keys() and (names == self._names or not now):
                return self._lessons
            lessons = self._lessons = self._lessons or Lessons()
            lessons.update(now.values(), dict(names.items()))
            self._examples, self._names = now, names
        if fresh := lessons.restudied():
            with logbook.transaction():
                examples.keep_digests(db, ((each.digest, each.id) for each in fresh))
        return lessons


@lru_cache(maxsize=2)
def _held_for(folder: Path) -> _Held:
    return _Held()
