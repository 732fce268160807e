"""`rolltray flash` and mip, through real mpremote, onto real littlefs under real MicroPython."""

import pytest

from rolltray.tray import flash
from rolltray.tray.flash import image as flash_image
from tests.standin.rig import PATH
from tests.support.command_line import plain, refused
from tests.support.interpreter import FIRMWARE, run_micropython
from tests.tray.pico import boot_and_roll, code_on, mpremote, plugged_in
from tools import write_package_json


@pytest.fixture
def board_files(flashed):
    return sorted(path.relative_to(flashed).as_posix() for path in flashed.rglob("*.*"))


@pytest.mark.parametrize("order", [1, -1], ids=["core first", "device first"])
def test_each_module_imports_from_the_pack_with_no_main_py_and_no_other_does(flashed, order):
    places = [place for place in flash_image.sources() if "/" in place and place.endswith(".py")]
    names = [p.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for p in places]
    script = f"""
for name in {names[::order] + [f"rolltray_core.absent{number}" for number in range(300)]}:
    try:
        print(__import__(name, None, None, [""]).__name__)
    except ImportError:
        pass
"""
    assert run_micropython("-c", script, path=(*PATH, flashed)).split() == names[::order]


def test_package_json_is_up_to_date():
    current = write_package_json.PATH.read_text(encoding="utf-8")
    assert current == write_package_json.text(), "run tools/write_package_json.py"


def test_flash_over_a_mip_install_keeps_the_table_and_leaves_no_stale_module(tmp_path, board_files):
    image = tmp_path / "flash.bin"
    with plugged_in(image) as port:
        mpremote(port, "mip", "install", "--target", "/", FIRMWARE / "package.json")
    table, seq = boot_and_roll(image, heap="480k")  # compiling at boot needs a whole Pico's memory
    with plugged_in(image) as port:
        mpremote(port, "mkdir", "lib", "+", "mkdir", "lib/rolltray_core")
        mpremote(port, "touch", "lib/rolltray_core/table.py", "rolltray_device/gone.mpy")
        assert "is installed" in plain("flash --port", port)
        assert code_on(port) == board_files
    assert (seq, boot_and_roll(image)) == (1, (table, 2))


@pytest.mark.slow
def test_an_interrupted_flash_starts_nothing_and_can_be_run_again(tmp_path, board_files):
    image = tmp_path / "flash.bin"
    with plugged_in(image) as port:
        mpremote(port, "exec", "with open('main.py', 'w') as f: f.write('blink()')")
        cut = "def cut(_):\n  if chip.erases > 20: raise OSError(5)\nchip.hook = cut"
        mpremote(port, "exec", cut)
        assert "flash again" in refused("flash --port", port)
    with plugged_in(image) as port:
        half = code_on(port)
        assert "main.py" not in half
        assert 1 < len(half) < len(board_files)
        plain("flash --port", port)
        assert code_on(port) == sorted([*board_files, flash_image.OLD_MAIN])
    assert boot_and_roll(image)[1] == 1


def test_an_old_micropython_is_refused_before_anything_is_touched(tmp_path, monkeypatch):
    monkeypatch.setattr(flash, "OLDEST_MICROPYTHON", (9, 0))
    with plugged_in(tmp_path / "flash.bin") as port:
        mpremote(port, "touch", "main.py")
        assert "BOOTSEL" in refused("flash --port", port)
        assert code_on(port) == ["main.py"]


def test_no_pico_and_no_such_port(tmp_path, monkeypatch):
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    assert "BOOTSEL" in refused("flash")
    assert "doctor" in refused("flash --port", tmp_path / "ttyGone")


def test_to_a_folder_replaces_the_firmware_and_nothing_else(tmp_path, board_files):
    folder = tmp_path / "board"
    (folder / "rolltray_core").mkdir(parents=True)
    (folder / "rolltray_core/table.py").write_text("stale")
    (folder / "notes.txt").write_text("mine")
    plain("flash --to", folder)
    found = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))
    assert found == sorted([*board_files, "notes.txt"])
    (folder / "rolltray_core/shapes.py").write_text("")
    assert "source" in refused("flash --to", folder)
