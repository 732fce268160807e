"""The real `rolltray` server in a process of its own, and the system's Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from subprocess import PIPE

import pytest
from playwright.sync_api import sync_playwright

from tests.support.forked import Forked

# Tests serve players on loopback alone, never on this machine's real address.
LISTEN = "127.0.0.2"
# The first is Chromium without its windows and menus, which takes little over half the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Server:
    def __init__(self, home, *options):
        self.home, self.options, self.port = home, options, 0
        self.may_say = ""  # a pattern for all that it may write to standard error

    def start(self, options, environment):
        command = [sys.executable, "-m", "rolltray", *options]
        return subprocess.Popen(command, env=environment, stdout=PIPE, stderr=PIPE, text=True)

    def __enter__(self):
        # A port that is not there keeps the tests away from any real tray.
        tray = [] if "--virtual" in self.options else ["--port", str(self.home / "no-tray")]
        options = ["--no-browser", "--http-port", str(self.port), *tray, *self.options]
        self.process = self.start(options, os.environ | {"ROLLTRAY_HOME": str(self.home)})
        found = re.search(r"http://127.0.0.1:(\d+)", self.process.stdout.readline())
        assert found, self.process.stderr.read()
        self.url, self.port = found[0], int(found[1])
        if "--lan" in self.options:
            self.invitation = self.process.stdout.readline().split()[-1]
        return self

    def __exit__(self, *_):
        self.process.terminate()
        _, complaints = self.process.communicate(timeout=60)
        assert self.process.returncode == 0 and re.fullmatch(self.may_say, complaints), complaints


class ForkedServer(Server):
    """The same, less the half second that it takes to import itself."""

    start = staticmethod(Forked)


def require(found, complaint):
    """A test that lacks its browser is skipped, except in CI, where it fails."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(complaint)


@contextmanager
def chromium(*more):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    require(path, "Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, *more])
