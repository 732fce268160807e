"""Finds and runs MicroPython's unix port."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FIRMWARE = ROOT / "firmware"


def find_micropython():
    """The interpreter's path. Without one the test is skipped, except in CI, where it fails."""
    found = shutil.which("micropython", path=ROOT / ".tools/micropython/bin")
    if found:
        return found
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop("MicroPython is missing: run `python tools/install_from_conda.py micropython`")


def environment(*folders):
    """The environment in which MicroPython imports from these folders."""
    return {**os.environ, "MICROPYPATH": os.pathsep.join([*map(str, folders), ".frozen"])}


def run_micropython(*arguments, path=(FIRMWARE,), stdin="", timeout_s=120):
    """Run MicroPython to its end, and give what it printed."""
    done = subprocess.run(
        [find_micropython(), *map(str, arguments)],
        input=stdin,
        env=environment(*path),
        capture_output=True,
        encoding="utf-8",
        timeout=timeout_s,
        check=False,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout
