"""The real `rolltray` server in a process of its own, and the system's Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

# Tests serve players on loopback alone, never on this machine's real address.
LISTEN = "127.0.0.2"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Server:
    def __init__(self, home, *options):
        self.home, self.options, self.port = home, options, 0

    def __enter__(self):
        # A port that is not there keeps the tests away from any real tray.
        tray = [] if "--virtual" in self.options else ["--port", str(self.home / "no-tray")]
        options = ["--no-browser", "--http-port", str(self.port), *tray, *self.options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "rolltray", *options],
            env=os.environ | {"ROLLTRAY_HOME": str(self.home)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        found = re.search(r"http://127.0.0.1:(\d+)", self.process.stdout.readline())
        assert found, self.process.stderr.read()
        self.url, self.port = found[0], int(found[1])
        if "--lan" in self.options:
            self.invitation = self.process.stdout.readline().split()[-1]
        return self

    def __exit__(self, *_):
        self.process.terminate()
        _, complaints = self.process.communicate(timeout=60)
        assert (self.process.returncode, complaints) == (0, ""), complaints


@contextmanager
def chromium(*more):
    """Without one the test is skipped, except in CI, where it fails."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, *more])
