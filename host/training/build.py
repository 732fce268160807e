"""Rebuilds the reader's models on two cores: `python -m training.build [--photos FOLDER]`.

Stop it at any time. Run again, it goes on from the shards and checkpoints in its work folder.
"""

import argparse
import multiprocessing
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import torch

from rolltray.errors import RolltrayError
from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from training import calibrate, corpus, mistakes, pool
from training.align import align
from training.export import export
from training.fit import fit
from training.photos import read_labels

OPENCV_SAMPLES = Path("/usr/share/doc/opencv-doc/examples")
SHARDS = 64
STEPS = {"shape": 29_000, "face": 24_000, "finder": 29_000}
CALIBRATION_SCENES = 600
REVIEW_AT = (0.15, 0.4, 0.7)  # shares of the steps


def one_thread() -> None:
    """Two processes of one thread each train much faster than one process of two."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _on_two_cores(jobs: Iterable[Callable[[], None]]) -> None:
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), one_thread) as workers:
        for future in [workers.submit(job) for job in jobs]:
            future.result()


def render_shards(work: Path, numbers: range, sources: corpus.Sources) -> None:
    missing = [number for number in numbers if not corpus.has_shard(work / "scenes", number)]
    if missing:
        props = corpus.gather_props(sources)
        for number in missing:
            corpus.write_shard(work / "scenes", number, props)
            print(f"rendered shard {number}", flush=True)


def draft(work: Path) -> Reader:
    """The reader that the checkpoints make, before calibration."""
    export(work, work / "draft")
    calibrate.save(calibrate.UNFITTED, work / "draft")
    return Reader(work / "draft")


def review(work: Path, sources: corpus.Sources, scenes: int) -> None:
    """Have the reader so far align the real photos, and collect its finder's mistakes."""
    pool.store_photos(work, sources.labels, align(draft(work), sources.labels))
    mistakes.collect(work, work / "draft", scenes)


def finish(work: Path, models: Path, sources: corpus.Sources, scenes: int) -> None:
    """Export and calibrate, then test the calibration on pictures that it was not fitted to."""
    export(work, models)
    props = corpus.gather_props(sources)
    pictures = list(calibrate.unseen_pictures(props, sources.labels, scenes, seed=0))
    calibration = calibrate.calibrate(models, pictures)
    fresh = calibrate.unseen_pictures(props, [], scenes // 2, seed=1)
    print(*calibrate.reliability(calibration, calibrate.judged(Reader(models), fresh)), sep="\n")


def build(work: Path, models: Path, sources: corpus.Sources, effort: float) -> None:
    labels, shards = sources.labels, max(1, round(SHARDS * effort))
    _on_two_cores(
        partial(render_shards, work, range(first, shards, 2), sources) for first in (0, 1)
    )
    if labels and not (work / "photos.truth").exists():
        pool.store_photos(work, labels, {each.name: each.dice for each in labels if each.boxed})
    totals = {name: max(5, round(steps * effort)) for name, steps in STEPS.items()}
    for share in (*REVIEW_AT, 1):
        _on_two_cores(
            partial(fit, work, name, round(total * share), total) for name, total in totals.items()
        )
        reviewed = work / f"reviewed-{share}"
        if share < 1 and not reviewed.exists():
            review(work, sources, shards * corpus.SHARD_SCENES // 4)
            reviewed.touch()
    finish(work, models, sources, max(10, round(CALIBRATION_SCENES * effort)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Render, train, export and calibrate the reader.")
    parser.add_argument("--photos", type=Path, help="real photos to mix in, with a labels.jsonl")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"), help="for numerals")
    parser.add_argument("--opencv-samples", type=Path, default=OPENCV_SAMPLES, help="backdrops")
    parser.add_argument("--work", type=Path, default=Path("build/reader"), help="for checkpoints")
    parser.add_argument("--models", type=Path, default=MODELS, help="where the models go")
    parser.add_argument("--effort", type=float, default=1.0, help="scales the scenes and the steps")
    options = parser.parse_args()
    try:
        labels = read_labels(options.photos) if options.photos else []
        sources = corpus.Sources(options.fonts, options.opencv_samples, labels)
        build(options.work, options.models, sources, options.effort)
    except RolltrayError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
