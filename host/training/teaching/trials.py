"""Teaching from some pictures of each die, and counting what changes in the others."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np

from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.reading import Die
from rolltray.vision.taught.example import Example
from rolltray.vision.taught.lessons import Lessons
from training.score import dice_right
from training.teaching.samples import Sample, Shot

WRONG_ONE_IN = 10


class Teacher:
    """Makes lessons from samples, and studies each one once."""

    def __init__(self, models: Path) -> None:
        self._models, self._studier = models, Lessons(models=models)
        self._example = cache(self._studied)

    def lessons(
        self,
        samples: Sequence[Sample],
        slips: np.random.Generator | None = None,
        named: bool = True,
    ) -> Lessons:
        """With `slips`, one in ten has another face. Unless `named`, they are answers."""
        faces = [each.result[1] for each in samples]
        if slips:
            for at in slips.permutation(len(samples))[: -(-len(samples) // WRONG_ONE_IN)]:
                others = set(SHAPES[samples[at].result[0]].faces) - {faces[at]}
                faces[at] = int(slips.choice(sorted(others)))
        examples = [
            replace(self._example(each, face), id=at, die=each.die if named else None)
            for at, (each, face) in enumerate(zip(samples, faces, strict=True))
        ]
        return Lessons(examples, {each.die: each.die for each in samples}, self._models)

    def _studied(self, sample: Sample, face: int) -> Example:
        return self._studier.add(Example(0, sample.picture, sample.result[0], face))


def split(
    samples: Iterable[Sample], a_face: int, rng: np.random.Generator
) -> tuple[list[Sample], list[Sample]]:
    """Examples, `a_face` of each face of each die; and the dice in pictures that gave them none."""
    samples = list(samples)
    shots = list(dict.fromkeys(each.shot for each in samples))
    turn = dict(zip(shots, rng.permutation(len(shots)).tolist(), strict=True))
    counts: Counter[object] = Counter()
    taught = []
    for each in sorted(samples, key=lambda each: turn[each.shot]):
        if each.place is not None and counts[each.die, each.result] < a_face:
            counts[each.die, each.result] += 1
            taught.append(each)
    used = {(each.shot, each.die) for each in taught}
    return taught, [each for each in samples if (each.shot, each.die) not in used]


@dataclass
class Faces:
    """How dice were read. One that was not found counts as wrong, and as a question."""

    dice: int = 0
    wrong: int = 0
    questions: int = 0
    sure_wrong: int = 0

    def add(self, samples: Iterable[Sample], lessons: Lessons | None) -> None:
        for sample in samples:
            die = sample.read(lessons)
            wrong, sure = not die or die.result != sample.result, bool(die and die.sure)
            self.dice += 1
            self.wrong += wrong
            self.questions += not sure
            self.sure_wrong += sure and wrong


@dataclass
class Names:
    dice: int = 0
    right: int = 0
    wrong: int = 0
    """Named as another die."""

    def add(self, samples: Iterable[Sample], lessons: Lessons) -> None:
        for sample in samples:
            name = die.name if (die := sample.read(lessons)) else None
            self.dice += 1
            self.right += name == sample.die
            self.wrong += name not in (None, sample.die)


@dataclass
class Bystanders:
    """Pictures of dice that were not taught."""

    pictures: int = 0
    dice: int = 0
    named: int = 0
    worse: list[str] = field(default_factory=list)

    def add(self, shots: Iterable[Shot], lessons: Lessons) -> None:
        for shot in shots:
            after = lessons.revise(shot.sightings, shot.dice)
            self.pictures += 1
            self.dice += len(after)
            self.named += sum(die.taught is not None for die in after)
            pairs = enumerate(zip(shot.dice, after, strict=True))
            for at in (at for at, (a, b) in pairs if (a.result, a.sure) != (b.result, b.sure)):
                changed = [*shot.dice[:at], after[at], *shot.dice[at + 1 :]]
                if (_merits(changed, shot) < _merits(shot.dice, shot)).any():
                    self.worse.append(shot.name)


def _merits(dice: Sequence[Die], shot: Shot) -> np.typing.NDArray[np.int_]:
    """None of these may fall: dice right, dice sure and right, and minus those sure and wrong."""
    if not all(each.result for each in shot.labels):
        dice = [die for die in dice if die.kind != "other"]
    sure = [die for die in dice if die.sure]
    sure_right = dice_right(sure, shot.labels)
    return np.array([dice_right(dice, shot.labels), sure_right, sure_right - len(sure)])
