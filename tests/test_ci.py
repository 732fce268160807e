"""CI must not pass without the real photos, clips and emulator, when it has been given them."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.interpreter import ROOT
from tests.support.real_material import FIXTURES

FOLDERS = ("check", "check-polyhedral", "clips", "faults")
SUITE = "import pytest\n" + "".join(f"def test_{each}({each}): pass\n" for each in FIXTURES)


@pytest.fixture
def shared(tmp_path):
    folder = tmp_path / "shared"
    for name in FOLDERS:
        (folder / "photos" / name).mkdir(parents=True)
    (folder / "emulator").mkdir()
    (folder / "emulator/RPI_PICO-1.uf2").touch()
    return folder


@pytest.fixture
def ci(tmp_path):
    """Runs the real `.ci/run` in a checkout where `make test` runs only the given tests."""
    checkout, programs = tmp_path / "checkout", tmp_path / "bin"
    shutil.copytree(ROOT / ".ci", checkout / ".ci")
    programs.mkdir()
    tests = f'"{sys.executable}" -m pytest -q -p tests.support.real_material $OPTIONS'
    for name, script in {"make": f'[ "$1" != test ] || exec {tests}', "apt-get": ""}.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("ROLLTRAY_", "PYTEST_"))}

    def run(suite=SUITE, options=""):
        (checkout / "test_suite.py").write_text(suite)
        environment = kept | {
            "OPTIONS": options,
            "PATH": f"{programs}{os.pathsep}{kept['PATH']}",
            "PYTHONPATH": str(ROOT),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        done = subprocess.run([checkout / ".ci/run"], env=environment, capture_output=True)
        return done.returncode, done.stdout.decode()

    return run


def test_without_the_shared_folder_its_tests_are_skipped(ci):
    status, said = ci()
    assert status == 0 and "5 skipped" in said


def test_with_it_they_all_run(ci, shared):
    status, said = ci(options="-p xdist -n 1")
    assert status == 0 and "5 passed" in said


def test_a_moved_folder_and_a_missing_image_are_failures(ci, shared):
    (shared / "photos/clips").rename(shared / "clips")
    (shared / "emulator/RPI_PICO-1.uf2").unlink()
    status, said = ci()
    assert status == 1 and "3 passed, 2 errors" in said


@pytest.mark.parametrize("workers", ["", "-p xdist -n 1"])
def test_so_is_a_test_that_is_skipped_deselected_or_gone(ci, shared, workers):
    suite = SUITE.replace("def test_uf2(uf2)", "def test_uf2()")
    suite += "def test_skipped(real_clips): pytest.skip()\n"
    status, said = ci(suite, f"{workers} --deselect test_suite.py::test_real_photos")
    assert status == 1 and "4 passed, 1 skipped" in said
    assert "No test uses uf2." in said
    assert "test_skipped needs real_clips" in said
    assert "test_real_photos needs real_photos" in said
