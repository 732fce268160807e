"""Runs benchmarks, writes their tables into the figures page, and lists the missed targets.

The benchmark NAME is the function `measure` in bench_NAME.py, which yields its tables. It raises an
exception if the product gave a wrong answer.
"""

import argparse
import importlib
import multiprocessing
import os
import platform
import re
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from tests.benchmarks import figures_page

GROUPS = {
    # The only ones that other programs disturb.
    "timings": (
        "commands",
        "page",
        "seats",
        "reports",
        "history",
        "notation",
        "reader",
        "teaching",
        "camera",
        "suite",
    ),
    "emulator": ("tray", "link"),
    "accuracy": (
        "photos",
        "renders",
        "accidents",
        "hands",
        "confidence",
        "taught_photos",
        "taught_renders",
        "tracker",
        "arm",
    ),
    "counts": ("presses", "journal", "limits", "cuts", "faults", "evenings"),
}
NEEDS = {
    **dict.fromkeys(("reader", "photos", "taught_photos"), "ROLLTRAY_PHOTOS"),
    **dict.fromkeys(("tray", "link", "limits", "cuts"), "ROLLTRAY_UF2"),
}
EVERY = [name for names in GROUPS.values() for name in names]
BUSY_CORES = 0.25


def measure(name):
    tables = []
    try:
        for table in importlib.import_module(f"tests.benchmarks.bench_{name}").measure():
            print(table, flush=True)
            tables.append(table)
    except (pytest.skip.Exception, pytest.fail.Exception) as lack:  # neither is an `Exception`
        raise RuntimeError(lack.msg) from None
    return tables


def measure_apart(name):
    """In a new process, so that no benchmark warms, fills or crashes another."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, name).result()


def is_busy():
    """Whether other programs use the processor over the next second."""

    def idle_s():
        return float(Path("/proc/uptime").read_text().split()[1])

    before = idle_s()
    time.sleep(1)
    return os.cpu_count() - (idle_s() - before) > BUSY_CORES


def machine(name):
    # Linux names no model for most ARM processors.
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = re.sub(r"\((R|TM)\)", "", model[1]) if model else platform.machine()
    words = f"on {os.cpu_count()} cores ({processor}) with Python {platform.python_version()}"
    return words + ", while other programs were running" * (name in GROUPS["timings"] and is_busy())


def run(names, path, write=True, measure=measure_apart, machine=machine):
    """Returns the exit status."""
    page, skipped = path.read_text("utf-8"), []
    for name in names:
        if name in NEEDS and not os.environ.get(NEEDS[name]):
            skipped.append(f"{name} was not run, since {NEEDS[name]} is not set. Its tables stand.")
            continue
        print(f"Running {name}", flush=True)
        started, where = time.monotonic(), machine(name)
        try:
            tables = measure(name)
        except Exception:
            traceback.print_exc()
            tables = None
        print(f"{name} took {time.monotonic() - started:.0f} s\n", flush=True)
        if write:  # the page may have been edited meanwhile
            page = path.read_text("utf-8")
        if tables:
            page = figures_page.with_tables(page, name, tables, where)
        else:
            page = figures_page.with_failure(page, name)
        if write:
            path.write_text(page, "utf-8")
    missed = [
        re.sub(r"\[(.*?)\]\(#.*?\)", r"\1", miss) for miss in figures_page.misses(page, names)
    ]
    print(*skipped, f"Targets missed: {len(missed)}", *(f"- {miss}" for miss in missed), sep="\n")
    return int(bool(missed))


def main():
    groups = "; ".join(f"{group} is {', '.join(names)}" for group, names in GROUPS.items())
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"benchmarks or groups (default: all): {groups}")
    parser.add_argument("--dry-run", action="store_true", help="leave the page as it is")
    options = parser.parse_args()
    names = [name for word in options.names or EVERY for name in GROUPS.get(word, [word])]
    if unknown := [name for name in names if name not in EVERY]:
        parser.error(f"no benchmark is called {unknown[0]}: {groups}")
    return run(list(dict.fromkeys(names)), figures_page.PAGE, not options.dry_run)
