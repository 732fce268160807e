"""Worker processes that keep making fresh records, from rendered scenes and from real photos."""

import math
import multiprocessing
import pickle
from collections import Counter
from collections.abc import Collection, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from rolltray.vision.photo import load_photo
from rolltray.vision.reader.boxes import overlap_of
from rolltray.vision.reader.finder import Finder
from training.examples.close_ups import close_up
from training.examples.patches import patch
from training.examples.records import Record
from training.photos import Label
from training.props import Sources, gather_props
from training.render import glare, sensor
from training.render.scene import render
from training.render.spread_scenes import SpreadScenes
from training.render.training_scenes import any_scene
from training.truth import Picture, Thing

SCENE_PX = 448
SCENES_A_JOB = 2  # of each kind, and one photo
PATCHES_A_SCENE, PATCHES_A_SPREAD_SCENE = 6, 12
MOST_MISTAKES = 3
WELL_FOUND = 0.35  # the draft finder's score, under which a die is cut out more often
DAZZLED_SHARE = 0.2
DRAFT = "draft"  # in the work folder: the models so far
ALIGNED = "photos.truth"  # and what they made of the photos

Records = dict[str, list[Record]]


def _stray_box(rng: np.random.Generator, near: Thing) -> Thing:
    """Perhaps a shadow, a gap between dice, a part of one, or a crowd."""
    centre = near.centre + rng.normal(0, 0.7, 2) * near.size
    half = min(near.size, 170) * math.exp(rng.normal(-0.15, 0.5)) / 2
    return Thing("none", None, "stray", np.concatenate([centre - half, centre + half]))


def _most_of(rng: np.random.Generator, picture: Picture) -> Thing:
    """A tray with dice in it can look like one large die."""
    middle, half = np.array(picture.image.shape[1::-1]) / 2, min(picture.image.shape[:2]) / 2
    half *= rng.uniform(0.65, 1)
    return Thing("none", None, "tray", np.concatenate([middle - half, middle + half]))


def _no_longer_than(thing: Thing, side: float) -> Thing:
    half = np.minimum(thing.box[2:] - thing.box[:2], side) / 2
    return replace(thing, box=np.concatenate([thing.centre - half, thing.centre + half]))


class RecordMaker:
    def __init__(self, work: Path, sources: Sources, formats: Collection[str]) -> None:
        self._props, self._formats = gather_props(sources), formats
        self._spread = SpreadScenes(self._props, SCENE_PX)
        self._finder = Finder(work / DRAFT) if (work / DRAFT).exists() else None
        aligned = pickle.loads((work / ALIGNED).read_bytes()) if (work / ALIGNED).exists() else {}
        labels = [
            replace(label, dice=aligned.get(label.key, label.dice))
            for label in sources.labels
            if not label.held_out
        ]
        labels = [label for label in labels if label.boxed]
        self._real = [(label, die) for label in labels for die in label.dice if die.visible]
        # One large set of like photos must not drown the few of another kind.
        groups = [(label.path.parent, die.kind, die.style) for label, die in self._real]
        sizes = Counter(groups)
        self._ladder = np.cumsum([sizes[group] ** -0.6 for group in groups])

    def make(self, seed: Sequence[int]) -> Records:
        rng = np.random.default_rng(seed)
        records: Records = {name: [] for name in self._formats}
        for _ in range(SCENES_A_JOB if "close-ups" in records else 1):
            picture = render(any_scene(rng, self._props, SCENE_PX))
            picture = replace(picture, image=sensor.unevenly_lit(rng, picture.image))
            for die in picture.dice[:2] if rng.random() < DAZZLED_SHARE else []:
                picture = glare.dazzled(picture, glare.any_highlight(rng, die.box))
            things = [each for each in picture.things if each.size > 50 or rng.random() < 0.5]
            self._cut(rng, picture, things, PATCHES_A_SCENE, records)
        for _ in range(SCENES_A_JOB if "patches" in records else 0):
            picture = render(self._spread.any_scene(rng))
            picture = replace(picture, image=sensor.unevenly_lit(rng, picture.image))
            patches = {"patches": records["patches"]}
            self._cut(rng, picture, list(picture.things), PATCHES_A_SPREAD_SCENE, patches)
        if self._real:
            label, die = self._real[self._ladder.searchsorted(rng.random() * self._ladder[-1])]
            self._cut(rng, _photo(label), [die], 3, records)
        return records

    def _cut(
        self,
        rng: np.random.Generator,
        picture: Picture,
        things: list[Thing],
        patches: int,
        records: Records,
    ) -> None:
        mistakes, overlooked = self._errors(rng, picture)
        strays = [_stray_box(rng, each) for each in things if rng.random() < 0.08]
        things = [_no_longer_than(each, 170) if each.kind == "none" else each for each in things]
        if rng.random() < 0.2 and all(
            die.size < min(picture.image.shape[:2]) / 5 for die in picture.dice
        ):
            strays.append(_most_of(rng, picture))
        things = [e for e in things + mistakes + strays if picture.in_view(e) and e.size > 8]
        if "close-ups" in records:
            records["close-ups"] += [
                close_up(rng, picture, each)
                for each in things
                if each.kind != "none" or not picture.shows_a_die(each.centre, each.size)
                for _ in range(1 + (rng.random() < 0.5))
            ]
        for _ in range(patches if things and "patches" in records else 0):
            draw = rng.random()
            anchors = (mistakes if draw < 0.25 else overlooked if draw < 0.65 else []) or things
            if record := patch(rng, picture, anchors[rng.integers(len(anchors))]):
                records["patches"].append(record)

    def _errors(
        self, rng: np.random.Generator, picture: Picture
    ) -> tuple[list[Thing], list[Thing]]:
        """What the draft's finder wrongly takes for dice, and the dice that it barely finds."""
        if not self._finder:
            return [], []
        found = self._finder.find(picture.image, rng.uniform(0.8, 2 if picture.real else 1.4))
        things = [Thing("none", None, "mistake", each.box) for each in found]
        wrong = [each for each in things if not picture.shows_a_die(each.centre, each.size)]
        boxes = [each.box for each in found if each.score > WELL_FOUND]
        overlooked = [
            die
            for die in picture.dice
            if picture.in_view(die) and all(overlap_of(die.box, box)[0] < 0.4 for box in boxes)
        ]
        return wrong[: 1 if picture.real else MOST_MISTAKES], overlooked


def _photo(label: Label) -> Picture:
    return Picture(load_photo(label.path), label.dice, real=True)


_maker: RecordMaker


def _start_worker(work: Path, sources: Sources, formats: Collection[str]) -> None:
    global _maker
    cv2.setNumThreads(1)
    _maker = RecordMaker(work, sources, formats)


def _make(seed: Sequence[int]) -> Records:
    return _maker.make(seed)


class Supply:
    """Close it when done. `first_step` seeds it, so that a resumed run sees new scenes."""

    def __init__(
        self, work: Path, sources: Sources, formats: Collection[str], workers: int, first_step: int
    ) -> None:
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(workers, context, _start_worker, (work, sources, formats))
        self._first_step, self.jobs = first_step, 0
        self._pending = {self._pool.submit(_make, self._seed()) for _ in range(6 + 3 * workers)}

    def _seed(self) -> list[int]:
        self.jobs += 1
        return [1, self._first_step, self.jobs]

    def take(self, block: bool = False) -> Records:
        """The records that have been made since the last call."""
        done, self._pending = wait(self._pending, None if block else 0, FIRST_COMPLETED)
        records: Records = {}
        for future in done:
            self._pending.add(self._pool.submit(_make, self._seed()))
            for name, made in future.result().items():
                records.setdefault(name, []).extend(made)
        return records

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
