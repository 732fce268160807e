"""What teaching does to faces, to names and to other dice, over many choices of lessons."""

from collections.abc import Sequence

import numpy as np

from training.teaching import ornate_tables, samples
from training.teaching.samples import Sample, Shot
from training.teaching.trials import Bystanders, Faces, Names, Teacher, split

EXAMPLES_A_FACE = 2
HARD_BELOW = 0.8  # the share of a rendered die's lesson pictures that are sure and right untaught
SCENES = {
    "ornate d8s of the scenes": ("scenes: ornate d8",),
    "d10s of the scenes": ("scenes: white d10", "scenes: blue d10"),
}

Split = tuple[list[Sample], list[Sample]]


def faces(splits: Sequence[Split], teacher: Teacher, seed: int) -> dict[str, Faces]:
    """How the dice are read, for each way of teaching them."""
    ways = ("untaught", "taught", "taught, 1 in 10 wrong", "answers", "answers, 1 in 10 wrong")
    tallies = {way: Faces() for way in ways}
    slips = np.random.default_rng(seed)
    for taught, others in splits:
        for way, tally in tallies.items():
            wrongly, named = slips if "wrong" in way else None, "answers" not in way
            tally.add(
                others, None if way == "untaught" else teacher.lessons(taught, wrongly, named)
            )
    return tallies


def names(
    shots: Sequence[Shot], teacher: Teacher, rngs: Sequence[np.random.Generator]
) -> tuple[Names, Names]:
    """Every die is taught at once. Then each in turn is left out, to be the untaught one."""
    named = [
        each
        for shot in shots
        for each in shot.samples
        if each.result[0] in ("d4", "d8") and not shot.name.startswith(samples.SCENES)
    ]
    known, strangers = Names(), Names()
    for rng in rngs:
        taught, others = split(named, EXAMPLES_A_FACE, rng)
        known.add(others, teacher.lessons(taught))
        for die in dict.fromkeys(each.die for each in named):
            lessons = teacher.lessons([each for each in taught if each.die != die])
            strangers.add([each for each in named if each.die == die], lessons)
    return known, strangers


def bystanders(
    shots: Sequence[Shot], teacher: Teacher, rngs: Sequence[np.random.Generator]
) -> Bystanders:
    """The photos of each folder are read with every die of the other folders taught."""
    folders: dict[str, list[Shot]] = {}
    for shot in shots:
        folders.setdefault(shot.name.partition("/")[0], []).append(shot)
    tally = Bystanders()
    for rng in rngs:
        taught, _ = split((each for shot in shots for each in shot.samples), EXAMPLES_A_FACE, rng)
        taught = [each for each in taught if each.die != samples.MISLABELLED]
        for own in folders.values():
            tally.add(own, teacher.lessons([each for each in taught if each.shot not in own]))
    return tally


def splits_of(
    shots: Sequence[Shot], dice: Sequence[str], rngs: Sequence[np.random.Generator]
) -> list[Split]:
    chosen = [each for shot in shots for each in shot.samples if each.die in dice]
    return [split(chosen, EXAMPLES_A_FACE, rng) for rng in rngs]


def hard_dice_of(evening: Sequence[Shot]) -> Split:
    """A die is judged hard by the pictures that teach it, and measured on the throws after them."""
    shown = [each for shot in evening[: ornate_tables.LESSONS] for each in shot.samples]
    easy: dict[str, list[bool]] = {}
    for each in shown:
        die = each.read(None)
        easy.setdefault(each.die, []).append(bool(die and die.sure and die.result == each.result))
    taught, _ = split(shown, EXAMPLES_A_FACE, np.random.default_rng(0))
    thrown = [each for shot in evening[ornate_tables.LESSONS :] for each in shot.samples]
    return taught, [each for each in thrown if np.mean(easy[each.die]) < HARD_BELOW]
