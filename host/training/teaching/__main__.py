"""Scores teaching: `python -m training.teaching PHOTOS... --seed 100`."""

import argparse
from pathlib import Path

import numpy as np

from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from training.teaching import ornate_tables, samples, scores
from training.teaching.trials import Faces, Teacher


def _print_faces(title: str, tallies: dict[str, Faces]) -> None:
    print(f"{title}: {tallies['untaught'].dice} readings")
    for way, tally in tallies.items():
        figures = f"wrong {tally.wrong:4}   questions {tally.questions:4}"
        print(f"  {way:24} {figures}   sure and wrong {tally.sure_wrong}")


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
        for title, dice in scores.SCENES.items():
            splits = scores.splits_of(shots, dice, rngs)
            _print_faces(title, scores.faces(splits, teacher, options.seed))
        known, strangers = scores.names(shots, teacher, rngs)
        print(f"taught d4s and d8s: {known.dice} readings, {known.right} named rightly,", end=" ")
        print(f"{known.wrong} as another die")
        print(f"untaught d4s and d8s: {strangers.dice} readings, {strangers.wrong} given a name")
        others = scores.bystanders(shots, teacher, rngs)
        print(f"other dice: {others.dice} readings, {others.named} given a name,", end=" ")
        print(f"{len(others.worse)} worse {sorted(set(others.worse))}")
    if seeds := range(options.seed, options.seed + options.evenings):
        splits = [scores.hard_dice_of(ornate_tables.shots(reader, seed)) for seed in seeds]
        _print_faces("hard rendered ornate dice", scores.faces(splits, teacher, options.seed))


if __name__ == "__main__":
    main()
