"""The first release's own code, from the repository's history."""

import io
import subprocess
import tarfile

import pytest

from tests.support.interpreter import ROOT

RELEASE = "f23dd66"


def check_out(folder, *paths):
    """Without that history, as in a shallow clone, the test is skipped."""
    archive = subprocess.run(["git", "archive", RELEASE, *paths], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy lacks the history that has the released firmware")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder
