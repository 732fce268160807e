"""Folders of real photos, each with a `labels.jsonl`. See docs/develop/training.md."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rolltray.errors import RolltrayError
from training.truth import Thing

HELD_OUT_ONE_IN = 6


@dataclass(frozen=True)
class Label:
    name: str
    path: Path
    dice: tuple[Thing, ...]
    """A die that was labelled without a box has an empty one."""

    @property
    def key(self) -> str:
        """A name that is its own among several folders, wherever they are moved to."""
        return "/".join(self.path.parts[-1 - len(Path(self.name).parts) :])

    @property
    def boxed(self) -> bool:
        return all(die.size for die in self.dice)

    @property
    def held_out(self) -> bool:
        """Whether training leaves this photo alone, so that calibration can use it."""
        return zlib.crc32(self.name.encode()) % HELD_OUT_ONE_IN == 0


def read_labels(folder: Path) -> list[Label]:
    listing = folder / "labels.jsonl"
    if not listing.is_file():
        raise RolltrayError(f"{folder} has no labels.jsonl: name the folder that holds one")
    labels = []
    for number, line in enumerate(listing.read_text("utf-8").splitlines(), 1):
        if not line.strip():
            continue
        try:
            photo = json.loads(line)
            dice = tuple(
                Thing(
                    kind=die["kind"],
                    value=None if die["kind"] == "other" else int(die["value"]),
                    style=die.get("shape" if die["kind"] == "other" else "style", ""),
                    box=np.array(die.get("box", [0, 0, 0, 0]), float),
                    loose=True,
                    face=die.get("face", die.get("value")),
                )
                for die in photo["dice"]
            )
            labels.append(Label(photo["file"], folder / photo["file"], dice))
        except (ValueError, KeyError, TypeError) as error:
            raise RolltrayError(
                f"{listing}, line {number}: expected a file and its dice, each with a kind and "
                f"a value ({error!r})"
            ) from error
    return labels
