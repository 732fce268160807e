"""Rebuilds the reader's models: `python -m training.build [--photos FOLDER]...`.

It uses a GPU if there is one. Stop it at any time: run again, it goes on from its checkpoint.
"""

import argparse
import multiprocessing
import os
import pickle
import sys
from collections import ChainMap
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from training import calibrate
from training.align import align
from training.examples.supply import ALIGNED, DRAFT
from training.export import export
from training.fit import fit
from training.photos import read_labels
from training.props import Sources, gather_props

OPENCV_SAMPLES = Path("/usr/share/doc/opencv-doc/examples")
STEPS = 30_000
REVIEW_AT = (0.18, 0.55)  # shares of the steps
CALIBRATION_SCENES = 900


def review(work: Path, sources: Sources) -> None:
    """Export a draft, whose mistakes later steps learn from, and have it align the real photos."""
    export(work, work / DRAFT)
    calibrate.save(calibrate.UNFITTED, work / DRAFT)
    cores = max(1, (os.cpu_count() or 2) - 1)
    shares = [sources.labels[first::cores] for first in range(cores)]
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn")) as workers:
        aligned = dict(ChainMap(*workers.map(partial(align, work / DRAFT), shares)))
    (work / ALIGNED).write_bytes(pickle.dumps(aligned))
    placed = sum(bool(die.faces) for dice in aligned.values() for die in dice)
    print(f"aligned {len(aligned)} photos, and placed the faces of {placed} dice")


def finish(work: Path, models: Path, sources: Sources, scenes: int) -> None:
    """Export and calibrate, then test the calibration on pictures that it was not fitted to."""
    export(work, models)
    props = gather_props(sources)
    pictures = list(calibrate.unseen_pictures(props, sources.labels, scenes, seed=0))
    calibration = calibrate.calibrate(models, pictures)
    fresh = calibrate.unseen_pictures(props, [], scenes // 3, seed=1)
    print(*calibrate.reliability(calibration, calibrate.judged(Reader(models), fresh)), sep="\n")


def build(
    work: Path, models: Path, sources: Sources, effort: float, start_from: Path | None
) -> None:
    gather_props(sources)  # so that a missing file is named here, and not in a worker
    work.mkdir(parents=True, exist_ok=True)
    steps = max(len(REVIEW_AT) + 1, round(STEPS * effort))
    for number, share in enumerate(REVIEW_AT, 1):
        reviewed = work / f"reviewed-{number}"
        if not reviewed.exists():
            fit(work, sources, max(1, round(steps * share)), steps, start_from)
            review(work, sources)
            reviewed.touch()
    fit(work, sources, steps, steps, start_from)
    finish(work, models, sources, max(10, round(CALIBRATION_SCENES * effort)))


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
    options = parser.parse_args()
    try:
        labels = [label for folder in options.photos for label in read_labels(folder)]
        sources = Sources(options.fonts, options.opencv_samples, labels)
        build(options.work, options.models, sources, options.effort, options.start_from)
    except RolltrayError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
