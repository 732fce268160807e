"""`rolltray flash` over the first release: real mpremote, MicroPython and littlefs."""

import gzip
import json
import shutil

import pytest

from rolltray.tray import ports
from rolltray.tray.flash import board, room
from rolltray.tray.flash import image as flash_image
from tests.emulator import images
from tests.standin.rig import power_cut
from tests.support.command_line import plain, refused, run
from tests.support.interpreter import ROOT
from tests.tray import released_tray
from tests.tray.desk import events
from tests.tray.pico import boot_and_roll, mpremote, plugged_in

SAMPLE = ROOT / "tests/fixtures/v1"


@pytest.fixture(scope="module")
def new_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("board")
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in flash_image.write(folder)}


@pytest.fixture(scope="module")
def full_flash(tmp_path_factory):
    return released_tray.make(tmp_path_factory.mktemp("full"))


@pytest.fixture
def full(full_flash, tmp_path):
    return shutil.copy(full_flash, tmp_path / "flash.bin")


def crowd(image, free_blocks):
    """Another file takes all but so many blocks."""
    with images.mounted(image) as files, files.open("photo.raw", "wb") as file:
        file.write(bytes(4088 * (files.block_count - files.used_block_count - free_blocks)))


def parted(image):
    """The journal's files, and all the others."""
    found = released_tray.files(image)
    journal = {path: data for path, data in found.items() if path.startswith("journal/")}
    return journal, {path: data for path, data in found.items() if path not in journal}


def flash(image):
    with plugged_in(image, runs=True) as port:
        return plain("flash --port", port)


def plays_on(image, history):
    return boot_and_roll(image, heap="1M") == (history[-1]["table"], history[-1]["seq"] + 1)


def test_the_released_sample_keeps_every_byte_of_its_journal(tmp_path, new_files, logbook):
    image = tmp_path / "flash.bin"
    image.write_bytes(gzip.decompress((SAMPLE / "flash.bin.gz").read_bytes()))
    with images.mounted(image) as files:
        for folder in ("rolltray_core", "rolltray_device", "lib/rolltray_device"):
            files.makedirs(folder, exist_ok=True)
        for stale in ("rolltray_core/table.py", "rolltray_device/link.mpy", "lib/main.py"):
            with files.open(stale, "w") as file:
                file.write("import rolltray_device")
    history, (journal, _) = released_tray.events(image), parted(image)
    flash(image)
    assert parted(image) == (journal, new_files)
    assert events(logbook) == []
    assert plays_on(image, history)


@pytest.mark.parametrize("by_mip", [True, pytest.param(False, marks=pytest.mark.soak)])
def test_a_released_tray_is_upgraded_when_the_doctor_says_so(tmp_path, new_files, by_mip):
    image = released_tray.make(tmp_path, by_mip, full=False)
    history = released_tray.events(image)
    with plugged_in(image, runs=True) as port:
        assert "older than this app" in run("doctor --port", port)[1]
        assert "forgets" not in plain("flash --port", port)
    with plugged_in(image, runs=True) as port:
        assert "older than this app" not in run("doctor --port", port)[1]
        status = json.loads(plain("status --json --port", port))
    assert [each["name"] for each in status["characters"]] == ["Zoë", "Bo"]
    assert (released_tray.events(image), parted(image)[1]) == (history, new_files)
    assert plays_on(image, history)


def cut_short(image, monkeypatch, operations):
    """The power goes at this program or erase, counted from the first removal."""
    clear = board.clear

    def armed(port, also):
        mpremote(port, "exec", power_cut("chip", operations))
        return clear(port, also)

    with monkeypatch.context() as patch, plugged_in(image, runs=True) as port:
        patch.setattr(board, "clear", armed)
        status, _, complaint = run("flash --port", port)
    assert status != 0 and "flash again" in complaint


@pytest.mark.parametrize(
    "operations",
    [200, *(pytest.param(n, marks=pytest.mark.soak) for n in (1, 2, 20, 55, 60, 65, 70, 300))],
)
@pytest.mark.slow
def test_a_full_tray_keeps_its_whole_history_though_the_power_is_cut(
    full, new_files, logbook, monkeypatch, operations
):
    history = released_tray.events(full)
    cut_short(full, monkeypatch, operations)
    assert events(logbook) == history
    assert "main.py" not in parted(full)[1] or operations <= 2
    assert "forgets" not in flash(full)
    assert parted(full)[1] == new_files
    assert not (logbook.folder / room.COPIES).exists()
    assert plays_on(full, history)
    assert released_tray.events(full)[:-1] == history


@pytest.mark.slow
def test_a_full_tray_that_is_crowded_too_forgets_only_what_the_laptop_has(full, logbook):
    history = released_tray.events(full)
    crowd(full, free_blocks=4)
    assert "forgets its oldest events" in flash(full)
    kept = released_tray.events(full)
    assert 0.85 * len(history) < len(kept) < len(history) and kept == history[-len(kept) :]
    assert events(logbook) == history
    assert plays_on(full, history)


@pytest.mark.soak
@pytest.mark.parametrize("by_mip", [False, True])
@pytest.mark.parametrize("blocks", [released_tray.PICO_BLOCKS, released_tray.PICO_W_BLOCKS])
def test_each_full_tray_is_upgraded(tmp_path, new_files, logbook, by_mip, blocks):
    image = released_tray.make(tmp_path, by_mip, blocks)
    history = released_tray.events(image)
    flash(image)
    assert (events(logbook), parted(image)[1]) == (history, new_files)
    assert released_tray.events(image) == history or blocks == released_tray.PICO_W_BLOCKS
    assert plays_on(image, history)


@pytest.mark.soak
def test_a_full_tray_that_does_not_start_has_its_oldest_events_copied(full, logbook):
    history = released_tray.events(full)
    with images.mounted(full) as files:
        files.remove("main.py")
    assert str(logbook.folder / room.COPIES) in flash(full)
    copies = released_tray.events_in(
        p.read_bytes() for p in (logbook.folder / room.COPIES).iterdir()
    )
    assert {e["seq"]: e for e in copies + released_tray.events(full)} == {
        e["seq"]: e for e in history
    }
    assert plays_on(full, history)


def test_a_flash_that_other_files_fill_is_left_as_it_was_and_plays_on(tmp_path):
    image = released_tray.make(tmp_path, full=False)
    crowd(image, free_blocks=8)
    history, (_, others) = released_tray.events(image), parted(image)
    with plugged_in(image, runs=True) as port:
        assert "nothing was changed" in refused("flash --port", port)
        assert ports.probe(port).seq == history[-1]["seq"]
    assert (released_tray.events(image), parted(image)[1]) == (history, others)
