"""Scores teaching: `python -m training.teaching PHOTOS... --seed 100`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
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


def report_faces(title: str, splits: Sequence[Split], teacher: Teacher, seed: int) -> None:
    ways = ("untaught", "taught", "taught, 1 in 10 wrong", "answers", "answers, 1 in 10 wrong")
    tallies = {way: Faces() for way in ways}
    slips = np.random.default_rng(seed)
    for taught, others in splits:
        for way, tally in tallies.items():
            wrongly, named = slips if "wrong" in way else None, "answers" not in way
            tally.add(
                others, None if way == "untaught" else teacher.lessons(taught, wrongly, named)
            )
    print(f"{title}: {tallies['untaught'].dice} readings")
    for way, tally in tallies.items():
        figures = f"wrong {tally.wrong:4}   questions {tally.questions:4}"
        print(f"  {way:24} {figures}   sure and wrong {tally.sure_wrong}")


def report_names(
    shots: Sequence[Shot], teacher: Teacher, rngs: Sequence[np.random.Generator]
) -> None:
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
    print(f"taught d4s and d8s: {known.dice} readings, {known.right} named rightly,", end=" ")
    print(f"{known.wrong} as another die")
    print(f"untaught d4s and d8s: {strangers.dice} readings, {strangers.wrong} given a name")


def report_bystanders(
    shots: Sequence[Shot], teacher: Teacher, rngs: Sequence[np.random.Generator]
) -> None:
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
    print(f"other dice: {tally.dice} readings, {tally.named} given a name,", end=" ")
    print(f"{len(tally.worse)} worse {sorted(set(tally.worse))}")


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="*", type=Path, help="folders with a labels.jsonl")
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--splits", type=int, default=5, help="choices of the photos that teach")
    parser.add_argument("--evenings", type=int, default=12, help="rendered sets of ornate dice")
    parser.add_argument("--models", type=Path, default=MODELS)
    options = parser.parse_args()
    reader, teacher = Reader(options.models), Teacher(options.models)
    rngs = [np.random.default_rng([options.seed, each]) for each in range(options.splits)]

    if shots := [shot for folder in options.photos for shot in samples.photos(reader, folder)]:
        for title, dice in SCENES.items():
            chosen = [each for shot in shots for each in shot.samples if each.die in dice]
            splits = [split(chosen, EXAMPLES_A_FACE, rng) for rng in rngs]
            report_faces(title, splits, teacher, options.seed)
        report_names(shots, teacher, rngs)
        report_bystanders(shots, teacher, rngs)
    if seeds := range(options.seed, options.seed + options.evenings):
        splits = [hard_dice_of(ornate_tables.shots(reader, seed)) for seed in seeds]
        report_faces("hard rendered ornate dice", splits, teacher, options.seed)


if __name__ == "__main__":
    main()
