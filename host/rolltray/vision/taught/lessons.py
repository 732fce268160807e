"""All that has been taught, in the form that a reader consults."""

import threading
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from rolltray.vision import geometry, proof
from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.geometry import Array
from rolltray.vision.reader import colour, layout
from rolltray.vision.reader.looks import Examiner, Look
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.sighting import Sighting
from rolltray.vision.reading import Die, Key
from rolltray.vision.taught.example import Example

SAME_BODY, NEAR_BODY, SAME_FACE = 0.08, 0.14, 0.8


def _describe(look: Look) -> Array:
    """The body's colour, then the pattern of the top face."""
    crop = look.faces[0].crop if look.faces else look.crop
    grey = cv2.resize(crop, (16, 16), interpolation=cv2.INTER_AREA).mean(axis=2).ravel()
    grey -= grey.mean()
    return np.concatenate([colour.body_of(look), grey / (np.linalg.norm(grey) + 1)], dtype="<f4")


class Lessons:
    """Any thread may change it while readers use it."""

    def __init__(
        self,
        examples: Iterable[Example] = (),
        names: Mapping[Key, str] | None = None,
        models: Path = MODELS,
    ) -> None:
        self._examiner = Examiner(models)
        self._stamp = zlib.crc32((models / "shape.onnx").read_bytes()).to_bytes(4)
        self._lock = threading.Lock()
        self._examples: dict[Key, Example] = {}
        self._names: dict[Key, str] = {}
        self._restudied: list[Example] = []
        self.update(examples, names or {})

    def add(self, example: Example) -> Example:
        """Learn an example, in place of any with its id. It comes back with a digest to keep."""
        example = self._studied(example)
        with self._lock:
            self._examples = self._examples | {example.id: example}
        return example

    def remove(self, example_id: Key) -> None:
        with self._lock:
            self._examples = {k: e for k, e in self._examples.items() if k != example_id}

    def rename(self, die: Key, name: str) -> None:
        with self._lock:
            self._names = self._names | {die: name}

    def forget(self, die: Key) -> None:
        with self._lock:
            self._examples = {k: e for k, e in self._examples.items() if e.die != die}
            self._names = {key: name for key, name in self._names.items() if key != die}

    def update(self, examples: Iterable[Example], names: Mapping[Key, str]) -> None:
        """Hold these and no others."""
        with self._lock:
            kept = {}
            for example in examples:
                known = self._examples.get(example.id)
                kept[example.id] = known if known and known == example else self._studied(example)
                if kept[example.id] is not known and kept[example.id] is not example:
                    self._restudied.append(kept[example.id])
            self._examples, self._names = kept, dict(names)

    def restudied(self) -> list[Example]:
        """The examples whose digests were made afresh since the last call, to be stored."""
        with self._lock:
            fresh, self._restudied = self._restudied, []
        return fresh

    def revise(self, image: Array, sightings: Sequence[Sighting], dice: Sequence[Die]) -> list[Die]:
        return list(map(self._revised, sightings, dice)) if self._examples else list(dice)

    def _studied(self, example: Example) -> Example:
        if example.digest.startswith(self._stamp):
            return example
        side = proof.TILE_PX / proof.MARGIN * layout.SHAPE_MARGIN
        view = geometry.square_view(np.full(2, proof.TILE_PX / 2), side)
        (look,) = self._examiner.look(proof.tile_of(example.picture, 0), [view])
        return replace(example, digest=self._stamp + _describe(look).tobytes())

    def _revised(self, sighting: Sighting, die: Die) -> Die:
        seen, gaps = _describe(sighting.best_look), dict[Key, float]()
        for example in self._examples.values():
            known = np.frombuffer(example.digest, "<f4", offset=len(self._stamp))
            gap = float(np.linalg.norm(known[:3] - seen[:3]))
            if example.shape != die.shape or gap > NEAR_BODY:
                continue
            if example.die is not None:
                gaps[example.die] = min(gap, gaps.get(example.die, gap))
            if example.face is not None and not die.sure and known[3:] @ seen[3:] > SAME_FACE:
                value = None if SHAPES[example.shape].kind == "other" else example.face
                die = replace(die, face=example.face, value=value)
        near = sorted(gaps, key=lambda key: gaps[key])
        if len(near) == 1 and gaps[near[0]] < SAME_BODY:
            return replace(die, taught=near[0], name=self._names.get(near[0]))
        return replace(die, maybe_taught=tuple(near))
