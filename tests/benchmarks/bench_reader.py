"""The reader's speed and memory, on one thread: `python -m tests.benchmarks.bench_reader`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from rolltray.vision.photo import load_photo
from rolltray.vision.reader.pipeline import Reader
from training import trials
from training.photos import read_labels
from training.render import staging, tables
from training.render.scene import Scene

FRAMES = 30
REPEATS = 3
TARGET_MS = 30
SLOWEST_MS = 50
TIMES_THE_BLOB_DETECTOR = 1.5
TARGET_MB = 400
# The child is started by a small go-between, since it inherits its parent's peak across a fork.
PEAK = """
import resource, subprocess, sys
read = "from rolltray.cli.main import main; main()"
subprocess.run([sys.executable, "-c", read, "read", sys.argv[1]], check=True, capture_output=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6)
"""


def frames(on_felt):
    """1280x720, with one die of each of the five styles. Bare felt suits the blob detector best."""
    rng, props = np.random.default_rng(0), staging.Props()
    for _ in range(FRAMES):
        scene = staging.throw(rng, props, trials.webcam(rng), trials.READABLE)
        if on_felt:
            scene = Scene(scene.camera, tables.felt(rng), scene.pieces, scene.light)
        yield trials.photograph(rng, scene).image


def photos(folder):
    """The real photos of five dice, fitted to 1280x720 by repeating their edges."""
    for label in read_labels(folder):
        if len(label.dice) == 5:
            image = load_photo(label.path)
            scale = min(1280 / image.shape[1], 720 / image.shape[0])
            image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            below, right = 720 - image.shape[0], 1280 - image.shape[1]
            yield cv2.copyMakeBorder(image, 0, below, 0, right, cv2.BORDER_REPLICATE)


def best_ms(work, frame):
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        work(frame)
        times.append(time.process_time() - began)
    return min(times) * 1000


def peak_mb(images):
    with tempfile.TemporaryDirectory() as folder:
        for number, image in enumerate(images):
            cv2.imwrite(str(Path(folder) / f"{number}.jpg"), image)
        return float(subprocess.check_output([sys.executable, "-c", PEAK, folder]))


def report(name, figure, target, unit):
    met = figure <= target
    print(f"{name}: {figure:.1f} {unit} (target {target:.1f}){'' if met else '  MISSED'}")
    return met


def main():
    cv2.setNumThreads(1)
    reader, blobs, met = Reader(), cv2.SimpleBlobDetector.create(), []
    sets = {"any table": list(frames(False)), "bare felt": list(frames(True))}
    if (folder := os.environ.get("ROLLTRAY_PHOTOS")) and (real := list(photos(Path(folder)))):
        sets["real photos"] = real
    for surface, images in sets.items():
        pairs = [(best_ms(reader.read, each), best_ms(blobs.detect, each)) for each in images]
        ours, theirs = zip(*pairs, strict=True)
        median, name = statistics.median(ours), f"five dice at 720p, {surface}"
        met.append(report(f"{name}, median", median, TARGET_MS, "ms"))
        met.append(report(f"{name}, slowest of {len(images)}", max(ours), SLOWEST_MS, "ms"))
        ratio, name = median / statistics.median(theirs), f"{name}, against SimpleBlobDetector"
        met.append(report(name, ratio, TIMES_THE_BLOB_DETECTOR, "times"))
        print(f"  no slower than it on {sum(a <= b for a, b in pairs)} of {len(images)} frames")
    images = sets["any table"]
    met.append(report("peak memory of `read`, 720p", peak_mb(images), TARGET_MB, "MB"))
    large = [cv2.resize(image, (4608, 2592)) for image in images[:4]]
    met.append(report("peak memory of `read`, 12 megapixels", peak_mb(large), TARGET_MB, "MB"))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
