"""Rebuilds the reader's models: `python -m training.build [--photos FOLDER]...`.

It uses a GPU if there is one. Stop it at any time: run again, it goes on from its checkpoint.
"""

import argparse
import multiprocessing
import os
import pickle
import shutil
import sys
from collections import ChainMap
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.vision.reader.finder import Finder
from rolltray.vision.reader.looks import Examiner
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from training import calibrate
from training.align import align
from training.examples.supply import ALIGNED, DRAFT
from training.export import export
from training.fit import Schedule, fit
from training.learner import RATE
from training.networks import NETWORKS
from training.photos import read_labels
from training.props import Sources, gather_props

OPENCV_SAMPLES = Path("/usr/share/doc/opencv-doc/examples")
STEPS = 30_000
REVIEW_AT = (0.18, 0.55)  # shares of the steps
CALIBRATION_SCENES = 900
START = "start"  # in the work folder: the models that a run began with, which its end may replace


def review(work: Path, sources: Sources) -> None:
    """Have the draft, whose mistakes later steps learn from, align the real photos."""
    calibrate.save(calibrate.UNFITTED, work / DRAFT)
    cores = max(1, (os.cpu_count() or 2) - 1)
    shares = [sources.labels[first::cores] for first in range(cores)]
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn")) as workers:
        aligned = dict(ChainMap(*workers.map(partial(align, work / DRAFT), shares)))
    (work / ALIGNED).write_bytes(pickle.dumps(aligned))
    placed = sum(bool(die.faces) for dice in aligned.values() for die in dice)
    print(f"aligned {len(aligned)} photos, and placed the faces of {placed} dice")


def finish(models: Path, sources: Sources, scenes: int) -> None:
    """Calibrate, then test the calibration on pictures that it was not fitted to."""
    props = gather_props(sources)
    pictures = list(calibrate.unseen_pictures(props, sources.labels, scenes, seed=0))
    calibration = calibrate.calibrate(models, pictures)
    fresh = calibrate.unseen_pictures(props, [], scenes // 3, seed=1)
    print(*calibrate.reliability(calibration, calibrate.judged(Reader(models), fresh)), sep="\n")


def _begun(work: Path, sources: Sources, models: Path) -> Path:
    """A copy of the models to start from. They are the first draft too."""
    if not (work / START).exists():
        Finder(models), Examiner(models)  # so that a missing or damaged one is named
        shutil.copytree(models, work / DRAFT, dirs_exist_ok=True)
        review(work, sources)
        shutil.copytree(models, work / START)
    return work / START


def build(work: Path, models: Path, sources: Sources, schedule: Schedule, scenes: int) -> None:
    gather_props(sources)  # so that a missing file is named here, and not in a worker
    work.mkdir(parents=True, exist_ok=True)
    if schedule.start_from:
        schedule = replace(schedule, start_from=_begun(work, sources, schedule.start_from))
    for number, share in enumerate(() if schedule.start_from else REVIEW_AT, 1):
        reviewed = work / f"reviewed-{number}"
        if not reviewed.exists():
            fit(work, sources, schedule, max(1, round(schedule.steps * share)))
            export(work, work / DRAFT, schedule)
            review(work, sources)
            reviewed.touch()
    fit(work, sources, schedule, schedule.steps)
    export(work, models, schedule)
    finish(models, sources, scenes)


def main() -> None:
    parser = argparse.ArgumentParser(description="Render, train, export and calibrate the reader.")
    parser.add_argument(
        "--photos", type=Path, action="append", default=[], help="a folder with a labels.jsonl"
    )
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"), help="for numerals")
    parser.add_argument("--opencv-samples", type=Path, default=OPENCV_SAMPLES, help="backdrops")
    parser.add_argument("--work", type=Path, default=Path("build/reader"), help="for checkpoints")
    parser.add_argument("--models", type=Path, default=MODELS, help="where the models go")
    parser.add_argument("--start-from", type=Path, help="models to begin with, not random weights")
    parser.add_argument("--effort", type=float, default=1.0, help="scales the scenes and the steps")
    parser.add_argument("--steps", type=int, help="of training, whatever the effort")
    parser.add_argument("--rate", type=float, default=RATE, help="the highest learning rate")
    parser.add_argument("--only", nargs="+", choices=NETWORKS, help="the networks to train")
    options = parser.parse_args()
    if options.only and not options.start_from:
        parser.error("--only needs --start-from, to supply the other networks")
    steps = round(STEPS * options.effort) if options.steps is None else options.steps
    if steps < 1 or not options.rate > 0:
        parser.error("the steps and the rate must be above 0")
    schedule = Schedule(steps, options.rate, tuple(options.only or NETWORKS), options.start_from)
    scenes = max(10, round(CALIBRATION_SCENES * options.effort))
    try:
        labels = [label for folder in options.photos for label in read_labels(folder)]
        sources = Sources(options.fonts, options.opencv_samples, labels)
        build(options.work, options.models, sources, schedule, scenes)
    except RolltrayError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
