"""The Pico's file system, as an image that the emulator takes."""

from contextlib import contextmanager
from pathlib import Path

from littlefs import LittleFS, UserContext

BLOCKS, BLOCK_BYTES = 352, 4096


@contextmanager
def mounted(image):
    """The image's files, to read or change. A missing image starts empty."""
    image = Path(image)
    cells = bytearray(image.read_bytes() if image.exists() else b"\xff" * BLOCKS * BLOCK_BYTES)
    files = LittleFS(
        UserContext(buffer=cells),
        block_size=BLOCK_BYTES,
        block_count=len(cells) // BLOCK_BYTES,
        read_size=32,
        prog_size=256,
        cache_size=1024,
    )
    yield files
    files.unmount()
    image.write_bytes(cells)


def install(image, board):
    """Copy a folder from `rolltray flash --to` into an image, in place of the firmware there."""
    with mounted(image) as files:
        for name in files.listdir("/"):
            if name.startswith("rolltray_"):
                files.remove(name, recursive=True)
        for path in sorted(Path(board).rglob("*")):
            place = path.relative_to(board).as_posix()
            if path.is_dir():
                files.makedirs(place, exist_ok=True)
            else:
                with files.open(place, "wb") as file:
                    file.write(path.read_bytes())
    return image


def faults(image):
    """What the tray has recorded of its own failures."""
    with mounted(image) as files:
        if "journal" not in files.listdir("/") or "faults.txt" not in files.listdir("journal"):
            return ""
        with files.open("journal/faults.txt", "rb") as file:
            return file.read().decode()
