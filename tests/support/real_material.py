"""Fixtures for the real photos, clips and Pico image, which are not part of the repository.

A test that asks for one is skipped when its variable is not set, and fails when the variable leads
nowhere. With `--require-real-material` the run fails unless each of them is used by a test, and
every such test has passed.
"""

import os
from pathlib import Path

import pytest

FIXTURES = ("real_photos", "polyhedral_photos", "real_clips", "misleading_samples", "uf2")


def find_uf2():
    """MicroPython's image for the Pico."""
    if not os.environ.get("ROLLTRAY_UF2"):
        pytest.skip("ROLLTRAY_UF2 does not name MicroPython's image for the Pico")
    return Path(os.environ["ROLLTRAY_UF2"]).resolve(strict=True)


def _folder(name=None):
    """The folder that `ROLLTRAY_PHOTOS` names, or the one called `name` beside it."""
    if not os.environ.get("ROLLTRAY_PHOTOS"):
        pytest.skip("ROLLTRAY_PHOTOS does not name a folder of labelled photos")
    photos = Path(os.environ["ROLLTRAY_PHOTOS"]).resolve(strict=True)
    return photos.with_name(name).resolve(strict=True) if name else photos


@pytest.fixture(scope="session")
def real_photos():
    return _folder()


@pytest.fixture(scope="session")
def polyhedral_photos():
    return _folder("check-polyhedral")


@pytest.fixture(scope="session")
def real_clips():
    return _folder("clips")


@pytest.fixture(scope="session")
def misleading_samples():
    return _folder("faults")


@pytest.fixture(scope="session")
def uf2():
    return find_uf2()


def pytest_addoption(parser):
    parser.addoption(
        "--require-real-material",
        action="store_true",
        help="fail unless the real photos, the clips and the emulator are all used",
    )


def pytest_configure(config):
    if config.option.require_real_material:
        config.pluginmanager.register(UseCheck())


class UseCheck:
    """Under xdist the workers collect the tests, and the controller hears how they ended."""

    def __init__(self):
        self.users = {name: set() for name in FIXTURES}
        self.passed = set()

    def pytest_itemcollected(self, item):
        """This comes before any deselection."""
        if not item.get_closest_marker("soak"):
            for name in self.users.keys() & item.fixturenames:
                self.users[name].add(item.nodeid)

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed:
            self.passed.add(report.nodeid)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node):
        self.users = getattr(node, "workeroutput", {}).get("users", self.users)

    def pytest_sessionfinish(self, session):
        if hasattr(session.config, "workeroutput"):
            session.config.workeroutput["users"] = self.users
        elif self.complaints() and not session.exitstatus:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        for complaint in self.complaints():
            terminalreporter.write_line(complaint, red=True)

    def complaints(self):
        unused = [f"No test uses {name}." for name, tests in self.users.items() if not tests]
        return unused + [
            f"{test} needs {name}, and was skipped, deselected or failed."
            for name, tests in self.users.items()
            for test in sorted(tests - self.passed)
        ]
