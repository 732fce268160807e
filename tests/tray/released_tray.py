"""A flash as the first release leaves it: installed by its own tools and played on its code."""

import os
import subprocess
import sys

from rolltray.tray.importer import read_page
from tests.emulator import images
from tests.support import release
from tests.tray.pico import mpremote, plugged_in

PICO_BLOCKS, PICO_W_BLOCKS = 352, 212
_FLASH = "import sys; from rolltray.tray.flash import install; install(sys.argv[1], print)"
# Whole parties with long names fill the journal with few events, and so quickly.
_PLAY = """
import os
from rolltray_device.journal import Journal
journal = Journal("journal", os.urandom, lambda: 0)
table = journal.table
def names(count, letter):
    return [letter * 40 + str(n) for n in range(count)]
def is_full():
    segments = journal.shelf.segments
    return segments and segments[0].seq > 1 and (len(segments) < 10 or journal._size > 90000)
while %s:
    pools = [[name, 4, 3, "orange"] for name in names(8, "pq"[table.seq // 4 %% 2])]
    sheets = [{"name": name, "pools": pools} for name in names(12, "ab"[table.seq // 4 %% 2])]
    table.apply({"type": "party", "characters": sheets})
    for _ in range(3):
        table.apply({"type": "cubes"})
    journal.tidy()
table.apply({"type": "party", "characters": [{"name": "Zo\\u00eb"}, {"name": "Bo"}]})
table.apply({"type": "cubes"})
"""


def make(folder, by_mip=False, blocks=PICO_BLOCKS, full=True):
    source = release.check_out(folder / "release", "firmware", "host/rolltray")
    image = folder / "flash.bin"
    image.write_bytes(b"\xff" * blocks * images.BLOCK_BYTES)
    with plugged_in(image) as port:
        if by_mip:
            mpremote(port, "mip", "install", "--target", "/", source / "firmware/package.json")
        else:
            path = os.pathsep.join(str(source / each) for each in ("host", "firmware"))
            env = os.environ | {"PYTHONPATH": path}
            subprocess.run([sys.executable, "-c", _FLASH, port], env=env, check=True)
    with plugged_in(image) as port:
        mpremote(port, "exec", _PLAY % ("not is_full()" if full else "table.seq < 8"))
    return image


def files(image):
    """Each file's contents, by its path."""
    with images.mounted(image) as flash:
        found = {}
        for folder, _, names in flash.walk("/"):
            for name in names:
                with flash.open(f"{folder}/{name}", "rb") as file:
                    found[f"{folder}/{name}".lstrip("/")] = file.read()
    return found


def events_in(contents):
    """The events in these segments, in order."""
    pages = [read_page(data, None) for data in contents]
    return sorted((e for page in pages for e in page.values.values()), key=lambda e: e["seq"])


def events(image):
    return events_in(data for path, data in files(image).items() if path.endswith(".log"))
