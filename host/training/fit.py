"""Trains the networks side by side, from their checkpoint if there is one."""

import os
import time
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch

from rolltray.errors import RolltrayError
from training.examples.batches import BATCHES
from training.examples.close_ups import CLOSE_UP
from training.examples.patches import PATCH
from training.examples.store import Store
from training.examples.supply import Records, Supply
from training.learner import Learner, checkpoint_of
from training.props import Sources

BATCH = {"finder": 20, "shape": 64, "face": 112}
GPU_BATCHES = 8  # a GPU takes this many at each step
JOBS_A_BATCH = 0.4  # of the supply, at most, so that rendering leaves time for learning
STORE_OF = {"finder": "patches", "shape": "close-ups", "face": "close-ups"}
FORMATS = {"patches": PATCH, "close-ups": CLOSE_UP}
RECORDS_ON_A_CPU = 40_000  # of each format, which is 4.8 GB in all
GPU_MEMORY_SHARE = 0.5  # for the stores
FIRST_RECORDS = 0.02  # the share of a store that is filled before the first step
WARM_UP_STEPS = 80
FALLING_SHARE = 0.7  # of the steps, at their end
SAVE_EVERY_S = 20


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float
    """The highest. It falls to nothing by the last step."""
    networks: tuple[str, ...]
    start_from: Path | None
    """A folder of models. It also supplies the networks that are not trained."""


def steps_done(work: Path) -> int:
    path = checkpoint_of(work)
    return int(torch.load(path, "cpu")["step"]) if path.exists() else 0


def _capacity(device: torch.device) -> int:
    if device.type != "cuda":
        return RECORDS_ON_A_CPU
    size = sum(3 * form.side_px**2 + 4 * form.length for form in FORMATS.values())
    return int(torch.cuda.mem_get_info()[0] * GPU_MEMORY_SHARE / size)


def _stock(stores: dict[str, Store], records: Records) -> None:
    for name, made in records.items():
        stores[name].add(made)


def _save(work: Path, step: int, learners: list[Learner]) -> None:
    part = checkpoint_of(work).with_suffix(".part")
    torch.save({"step": step} | {each.name: each.state() for each in learners}, part)
    part.replace(checkpoint_of(work))
    for each in learners:
        print(f"  {each.name}:", *(f"{term} {loss:.3f}" for term, loss in each.losses.items()))


def _restore(work: Path, learners: list[Learner]) -> None:
    saved = torch.load(checkpoint_of(work), "cpu")
    if saved.keys() - {"step"} != {each.name for each in learners}:
        raise RolltrayError(f"{work} holds a run of other networks: delete it, or give --work")
    for learner in learners:
        learner.restore(saved[learner.name])


def fit(work: Path, sources: Sources, schedule: Schedule, until: int) -> None:
    """Train up to step `until`, on a GPU if there is one."""
    first, rest_at = steps_done(work), schedule.steps
    if first >= until:
        return
    formats, workers = {STORE_OF[name] for name in schedule.networks}, (os.cpu_count() or 2) - 1
    with closing(Supply(work, sources, formats, max(1, workers), first)) as supply:
        torch.manual_seed(first)
        torch.backends.cudnn.benchmark = torch.backends.cuda.matmul.allow_tf32 = True
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        capacity, batches = _capacity(device), GPU_BATCHES if device.type == "cuda" else 1
        stores = {name: Store(FORMATS[name], capacity, device) for name in formats}
        learners = [
            Learner(name, partial(BATCHES[name], stores[STORE_OF[name]], size * batches), device)
            for name, size in BATCH.items()
            if name in schedule.networks
        ]
        while min(store.added for store in stores.values()) < FIRST_RECORDS * capacity:
            _stock(stores, supply.take(block=True))
        if schedule.start_from:
            for learner in learners:
                learner.start_from(schedule.start_from)
        if first:
            _restore(work, learners)
        saved_at = began = time.monotonic()
        first_jobs = supply.jobs
        for step in range(first + 1, until + 1):
            rising, falling = (step - first) / WARM_UP_STEPS, (1 - step / rest_at) / FALLING_SHARE
            for learner in learners:
                learner.rate.fill_(schedule.rate * min(1, rising, max(falling, 0.005)))
                learner.step()
            wanted = supply.jobs - first_jobs < (step - first) * batches * JOBS_A_BATCH
            records = supply.take() if wanted else {}
            if device.type == "cuda":
                torch.cuda.synchronize()
            _stock(stores, records)
            if step == until or time.monotonic() > saved_at + SAVE_EVERY_S:
                saved_at = time.monotonic()
                fresh = ", ".join(f"{store.added} {name}" for name, store in stores.items())
                print(f"step {step} of {rest_at}, {fresh}, {saved_at - began:.0f} s")
                _save(work, step, learners)
