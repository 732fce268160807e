"""Once any process has found damage, a file says so to all the others until it is mended."""

from contextlib import suppress
from pathlib import Path

_FILE_NAME = "logbook-is-damaged.txt"


def read(data_folder: Path) -> str:
    try:
        return (data_folder / _FILE_NAME).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def keep(data_folder: Path, words: str) -> None:
    """With no words, the logbook is sound."""
    with suppress(OSError):  # a folder that cannot be written can still be read
        if words:
            (data_folder / _FILE_NAME).write_text(words, encoding="utf-8")
        else:
            (data_folder / _FILE_NAME).unlink(missing_ok=True)
