"""All that has been taught, in the form that a reader consults."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.sighting import Sighting
from rolltray.vision.reading import Die, Key
from rolltray.vision.taught.example import Example
from rolltray.vision.taught.index import Index
from rolltray.vision.taught.revision import revised
from rolltray.vision.taught.study import Lesson, Studier


class _Known(NamedTuple):
    """Replaced whole at each change, so a reading needs no lock and never sees half of one."""

    lessons: Mapping[Key, Lesson]
    names: Mapping[Key, str]
    indexes: Mapping[str, Index]


class Lessons:
    """Any thread may change it while readers use it."""

    def __init__(
        self,
        examples: Iterable[Example] = (),
        names: Mapping[Key, str] | None = None,
        models: Path = MODELS,
    ) -> None:
        self._studier = Studier(models)
        self._changing = threading.Lock()
        self._known = _Known({}, {}, {})
        self._restudied: list[Example] = []
        self.update(examples, names or {})

    def add(self, example: Example) -> Example:
        """Learn an example, in place of any with its id. It comes back with a digest to keep."""
        lesson = self._learnt(example)
        with self._changing:
            self._hold({**self._known.lessons, example.id: lesson}, self._known.names)
        return lesson.example

    def remove(self, example_id: Key) -> None:
        with self._changing:
            lessons, names, _ = self._known
            self._hold({key: each for key, each in lessons.items() if key != example_id}, names)

    def rename(self, die: Key, name: str) -> None:
        with self._changing:
            self._known = self._known._replace(names={**self._known.names, die: name})

    def forget(self, die: Key) -> None:
        with self._changing:
            lessons, names, _ = self._known
            self._hold(
                {key: each for key, each in lessons.items() if each.example.die != die},
                {key: name for key, name in names.items() if key != die},
            )

    def update(self, examples: Iterable[Example], names: Mapping[Key, str]) -> None:
        """Hold these, the oldest first, and no others. Those that it holds already cost nothing."""
        with self._changing:
            lessons = {}
            for example in examples:
                lesson = self._known.lessons.get(example.id)
                if lesson is None or lesson.example != example:
                    lesson = self._learnt(example)
                    if lesson.example is not example:
                        self._restudied.append(lesson.example)
                lessons[example.id] = lesson
            self._hold(lessons, dict(names))

    def restudied(self) -> list[Example]:
        """The examples whose digests `update` has made afresh since the last call, to be stored."""
        with self._changing:
            fresh, self._restudied = self._restudied, []
        return fresh

    def revise(self, sightings: Sequence[Sighting], dice: Sequence[Die]) -> list[Die]:
        _, names, indexes = self._known
        if not indexes:
            return list(dice)
        return [revised(*each, indexes, names) for each in zip(sightings, dice, strict=True)]

    def _learnt(self, example: Example) -> Lesson:
        if not self._studier.is_current(example.digest):
            example = replace(example, digest=self._studier.digest_of(example))
        return Lesson(example)

    def _hold(self, lessons: Mapping[Key, Lesson], names: Mapping[Key, str]) -> None:
        before, after = _by_family(self._known.lessons), _by_family(lessons)
        indexes = {
            name: self._known.indexes[name]
            if held == before.get(name)
            else Index(SHAPES[name], held)
            for name, held in after.items()
        }
        self._known = _Known(lessons, names, indexes)


def _by_family(lessons: Mapping[Key, Lesson]) -> dict[str, list[Lesson]]:
    families: dict[str, list[Lesson]] = {}
    for lesson in lessons.values():
        families.setdefault(lesson.family.name, []).append(lesson)
    return families
