"""Scores a reader on labelled pictures: `python -m training.score [PHOTOS]`. Needs no PyTorch.

A picture's best guess is right when its d4s and d6s, as a multiset of kind and value, equal the
label's. `other` dice are left out on both sides. The reader is not told what to expect.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.vision.geometry import Array
from rolltray.vision.photo import load_photo
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.reading import Die, Reading
from training.photos import read_labels
from training.truth import Thing

Case = tuple[str, Array, Sequence[Thing]]
GROUPS = {("d6", "pips"): "pipped d6", ("d6", "numeral"): "numeral d6", ("d4", "pips"): "pipped d4"}


def roll(dice: Iterable[Die | Thing]) -> Counter[tuple[str, int | None]]:
    return Counter((die.kind, die.value) for die in dice if die.kind in ("d6", "d4"))


@dataclass
class Tally:
    pictures: int = 0
    right: int = 0
    sure_right: int = 0
    sure_wrong: int = 0
    notes: list[str] = field(default_factory=list)

    def add(self, name: str, reading: Reading, dice: Sequence[Thing]) -> None:
        seen, wanted = roll(reading.dice), roll(dice)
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
        )


def groups_of(dice: Sequence[Thing]) -> list[str]:
    """The rows that a picture counts in. A d4 counts under its style too."""
    styles = {(die.kind, die.style) for die in dice if die.kind in ("d6", "d4")}
    if len(styles) != 1:
        return ["mixed" if styles else "no d6 or d4"]
    ((kind, style),) = styles
    name = GROUPS.get((kind, style), f"{style} {kind}".strip())
    return ["d4", name] if kind == "d4" and style else [name]


def score(reader: Reader, cases: Iterable[Case]) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    for name, image, dice in cases:
        reading = reader.read(image)
        for group in groups_of(dice):
            tallies.setdefault(group, Tally()).add(name, reading, dice)
    return tallies


def photo_cases(folder: Path) -> Iterator[Case]:
    for label in read_labels(folder):
        yield label.name, load_photo(label.path), label.dice


def _report_accidents(reader: Reader, count: int) -> None:
    from training.trials import accidents

    asked: Counter[str] = Counter()
    for accident, image in accidents(count):
        asked[accident] += not reader.read(image).sure
    for accident, times in asked.items():
        print(f"{accident:8} asked about in {times} of {count}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the reader on photos, or on renders.")
    parser.add_argument("photos", nargs="?", type=Path, help="a folder with a labels.jsonl")
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument("--throws", type=int, default=100, help="rendered throws of each style")
    parser.add_argument("--tilt", type=float, help="the rendered camera's tilt (default: 0 to 45)")
    parser.add_argument("--misses", action="store_true", help="list what was not sure and right")
    parser.add_argument("--accidents", action="store_true", help="score cocked and hidden dice")
    options = parser.parse_args()
    if options.accidents:
        _report_accidents(Reader(options.models), options.throws)
        return
    try:
        if options.photos:
            cases = photo_cases(options.photos)
        else:
            from training.trials import throws  # loads Numba, which photos do not need

            cases = throws(options.throws, tilt_deg=options.tilt)
        tallies = score(Reader(options.models), cases)
    except RolltrayError as error:
        sys.exit(str(error))
    if options.misses:
        print(*dict.fromkeys(note for each in tallies.values() for note in each.notes), sep="\n")
    for group, tally in sorted(tallies.items()):
        print(f"{group:15} {tally}")


if __name__ == "__main__":
    main()
