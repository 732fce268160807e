"""Rolltray where mpy-cross is not installed, as on Windows on ARM."""

import subprocess
import sys
import sysconfig

from rolltray.tray.flash import image
from tests.support.command_line import refused


def test_the_commands_load_without_the_compiler():
    hidden = "import sys; sys.modules['mpy_cross'] = None; import rolltray.cli.flash"
    subprocess.run([sys.executable, "-c", hidden], check=True)


def test_flash_says_how_to_install_the_compiler_and_touches_nothing(tmp_path, monkeypatch):
    earlier = tmp_path / "rolltray_core/table.mpy"
    earlier.parent.mkdir()
    earlier.write_bytes(b"M")
    monkeypatch.setattr(image, "mpy_cross", None)
    assert "-m pip install mpy-cross" in refused("flash --to", tmp_path)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    assert "--platform win_amd64 --only-binary :all: --target" in refused("flash --to", tmp_path)
    assert earlier.read_bytes() == b"M"
