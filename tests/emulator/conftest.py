import shutil

import pytest

from tests.device import worn
from tests.emulator import images
from tests.emulator.pico import Pico


@pytest.fixture(scope="session")
def new_flash(uf2, flashed, tmp_path_factory):
    return images.install(tmp_path_factory.mktemp("new") / "flash.bin", flashed)


@pytest.fixture
def image(new_flash, tmp_path):
    """A new tray's flash."""
    return shutil.copy(new_flash, tmp_path / "flash.bin")


@pytest.fixture
def tray(image):
    with Pico(image) as pico:
        yield pico.until_ready()
        assert pico.faults() == ""


@pytest.fixture
def worn_image(uf2, tmp_path):
    """Makes the flash of a tray with a full journal, and one of the parties of `worn.make`."""

    def make(party, rolls=False):
        worn.make(tmp_path, rolls, party)
        return tmp_path / "flash.bin"

    return make
