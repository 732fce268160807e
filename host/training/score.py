"""Scores a reader on labelled pictures: `python -m training.score [PHOTOS]`. Needs no PyTorch.

A picture's best guess is right when its dice, as a multiset of shape and face, equal the label's.
If the label has an `other` die with no face, all `other` dice are left out on both sides. The
reader is not told what to expect.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision.geometry import Array
from rolltray.vision.photo import load_photo
from rolltray.vision.reader.boxes import overlap_of
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.reader.plane import Plane
from rolltray.vision.reading import Die, Reading
from training.photos import read_labels
from training.render.glare import any_highlight
from training.truth import Thing

Case = tuple[str, Array, Sequence[Thing]]
GROUPS = {("d6", "pips"): "pipped d6", ("d6", "numeral"): "numeral d6", ("d4", "pips"): "pipped d4"}


def roll(dice: Iterable[Die | Thing], others: bool = True) -> Counter[tuple[str, int]]:
    return Counter(die.result for die in dice if die.result and (others or die.kind != "other"))


def dice_right(seen: Sequence[Die], dice: Sequence[Thing]) -> int:
    """How many dice were read rightly: in their own places, if the label gives those."""
    if not all(die.size for die in dice):
        return (roll(seen) & roll(dice)).total()
    left, right = list(seen), 0
    for die in dice:
        agreement = [overlap_of(die.box, np.array(each.box))[0] for each in left]
        if max(agreement, default=0) > 0.3:
            found = left.pop(int(np.argmax(agreement)))
            right += die.result is not None and found.result == die.result
    return right


@dataclass
class Tally:
    pictures: int = 0
    right: int = 0
    sure_right: int = 0
    sure_wrong: int = 0
    dice: int = 0
    dice_right: int = 0
    notes: list[str] = field(default_factory=list)

    def add(self, name: str, reading: Reading, dice: Sequence[Thing]) -> None:
        others = all(die.result for die in dice)
        seen, wanted = roll(reading.dice, others), roll(dice, others)
        self.dice += roll(dice).total()
        self.dice_right += dice_right(reading.dice, dice)
        right = seen == wanted
        self.pictures += 1
        self.right += right
        self.sure_right += reading.sure and right
        self.sure_wrong += reading.sure and not right
        if not (reading.sure and right):
            verdict = "asked" if right else "SURE AND WRONG" if reading.sure else "wrong"
            causes = sorted({die.reason.split(":")[0] for die in reading.dice if die.reason})
            missed, extra = list((wanted - seen).elements()), list((seen - wanted).elements())
            self.notes.append(f"{name}: {verdict}; missed {missed}, extra {extra}; {causes}")

    def __str__(self) -> str:
        right, sure = self.right / self.pictures, self.sure_right / self.pictures
        return (
            f"{self.pictures:4} pictures   right {self.right:4} ({right:6.1%})   "
            f"sure and right {self.sure_right:4} ({sure:6.1%})   sure and wrong {self.sure_wrong}"
            f"   dice right {self.dice_right} of {self.dice}"
        )


def groups_of(dice: Sequence[Thing]) -> list[str]:
    """The rows that a picture counts in. A d4 counts under its style too."""
    styles = {(die.kind, die.style) for die in dice if die.result}
    if len(styles) != 1:
        return ["mixed" if styles else "no face labelled"]
    ((kind, style),) = styles
    if kind == "other":
        return [style]
    name = GROUPS.get((kind, style), f"{style} {kind}".strip())
    return ["d4", name] if kind == "d4" and style else [name]


def _read(reader: Reader, image: Array) -> Reading:
    """A patterned table can pass for too many dice. That refusal counts as finding none."""
    try:
        return reader.read(image)
    except RolltrayError:
        return Reading((), 0)


def score(reader: Reader, cases: Iterable[Case], by_folder: bool = False) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    for name, image, dice in cases:
        reading = _read(reader, image)
        for group in [name.partition("/")[0]] if by_folder else groups_of(dice):
            tallies.setdefault(group, Tally()).add(name, reading, dice)
    return tallies


def photo_cases(folder: Path) -> Iterator[Case]:
    for label in read_labels(folder):
        yield label.name, load_photo(label.path), label.dice


def with_glare(reader: Reader, cases: Iterable[Case], seed: int = 0) -> Iterator[Case]:
    """Each picture with a highlight over one of the dice that the reader finds without it."""
    rng = np.random.default_rng([7, seed])
    for name, image, dice in cases:
        if found := reader.read(image).dice:
            box = np.array(found[rng.integers(len(found))].box, float)
            yield name, any_highlight(rng, box).over(image), dice


def asked_about_accidents(reader: Reader, count: int, seed: int) -> Counter[str]:
    """Of `count` pictures of each accident, how many the reader is not sure of."""
    from training.trials import accidents

    asked: Counter[str] = Counter()
    for accident, image in accidents(count, seed):
        asked[accident] += not _read(reader, image).sure
    return asked


def asked_under_fixed_cameras(
    reader: Reader, count: int, seed: int, same_dice: bool = False
) -> tuple[Counter[str], Counter[str]]:
    """How many throws of each kind are asked about: from the picture alone, and with the plane."""
    from training.trials import under_fixed_cameras, with_the_same_dice

    alone: Counter[str] = Counter()
    known: Counter[str] = Counter()
    for earlier, throws in (with_the_same_dice if same_dice else under_fixed_cameras)(count, seed):
        reader.plane = Plane()
        alone.update({name: int(not _read(reader, each).sure) for name, each in throws.items()})
        for image in earlier:
            # A camera sees dice that are at rest more than once.
            reader.plane.learn(reader.sight(image) * 2, (image.shape[1], image.shape[0]))
        known.update({name: int(not _read(reader, each).sure) for name, each in throws.items()})
    return alone, known


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the reader on photos, or on renders.")
    parser.add_argument("photos", nargs="?", type=Path, help="a folder with a labels.jsonl")
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument("--throws", type=int, default=100, help="rendered throws of each style")
    parser.add_argument("--tilt", type=float, help="the rendered camera's tilt (default: 0 to 45)")
    parser.add_argument("--seed", type=int, default=0, help="of the rendered throws")
    parser.add_argument("--by-folder", action="store_true", help="a row for each subfolder")
    parser.add_argument("--glare", action="store_true", help="add a highlight to each photo")
    parser.add_argument("--misses", action="store_true", help="list what was not sure and right")
    parser.add_argument("--accidents", action="store_true", help="score cocked and hidden dice")
    parser.add_argument("--plane", action="store_true", help="the same, under a fixed camera")
    parser.add_argument("--same-dice", action="store_true", help="with --plane: throw them again")
    options = parser.parse_args()
    if options.plane:
        alone, known = asked_under_fixed_cameras(
            Reader(options.models), options.throws, options.seed, options.same_dice
        )
        for name, times in alone.items():
            print(f"{name:8} asked about in {times} of {options.throws},", end=" ")
            print(f"and {known[name]} with the plane")
        return
    if options.accidents:
        asked = asked_about_accidents(Reader(options.models), options.throws, options.seed)
        for name, times in asked.items():
            print(f"{name:8} asked about in {times} of {options.throws}")
        return
    try:
        if options.photos:
            cases = photo_cases(options.photos)
        else:
            from training.trials import EVERY_STYLE, throws  # loads Numba, which photos do not need

            cases = throws(options.throws, EVERY_STYLE, options.tilt, options.seed)
        reader = Reader(options.models)
        if options.glare:
            cases = with_glare(reader, cases, options.seed)
        tallies = score(reader, cases, options.by_folder)
    except RolltrayError as error:
        sys.exit(str(error))
    if options.misses:
        print(*dict.fromkeys(note for each in tallies.values() for note in each.notes), sep="\n")
    for group, tally in sorted(tallies.items()):
        print(f"{group:16} {tally}")


if __name__ == "__main__":
    main()
