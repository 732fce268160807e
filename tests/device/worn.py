"""A tray at its fullest: compiled firmware, the largest party and a full journal."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from rolltray.tray.flash import image as flash_image
from tests.standin.rig import PATH
from tests.support.interpreter import ROOT, environment, find_micropython

SCRIPTS = "tests/device/on_pico"
# With the largest party and Dice this leaves about 40 KB free, for objects twice a Pico's size.
HEAP = "364k"


def make(folder, rolls, party="largest"):
    """Writes `board/` and `flash.bin`. Rolls fill the journal slowly; whole parties, quickly.

    The party is "four", the "largest", or that with all else that it can hold: the "fullest".
    """
    flash_image.write(folder / "board")
    return run("fill.py", folder, folder / "board", rolls, party, heap="4M")


def run(script, folder, *arguments, heap=HEAP):
    """Run a script on the folder's flash, and give what it reports."""
    # Paths are kept in the heap, so their lengths would change what the tray has room to load.
    with TemporaryDirectory(dir="/tmp") as links:
        root, data = Path(links, "root"), Path(links, "data")
        root.symlink_to(ROOT)
        data.symlink_to(folder)
        path = [root / each.relative_to(ROOT) for each in (*PATH, ROOT / "tests/support")]
        done = subprocess.run(
            [find_micropython(), "-X", f"heapsize={heap}", root / SCRIPTS / script]
            + [str(each) for each in (data / "flash.bin", *arguments)],
            env=environment(*path, data / "board"),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return json.loads(done.stderr)
