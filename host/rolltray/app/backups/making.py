"""Makes a backup, unless the logbook is damaged: then the good ones must stay."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from rolltray.app import damage
from rolltray.errors import RolltrayError
from rolltray.logbook import backups, database
from rolltray.logbook.backups import Backup
from rolltray.logbook.book import Logbook
from rolltray.logbook.damage import salvage

_COPIES = 3  # the logbook as found, as salvaged, and the last backup
_ROOM_FOR_ROLLS = 20_000_000


def back_up(folder: Path) -> Backup:
    Logbook(folder).close()  # it may be new, or need an upgrade
    with working_folder(folder) as work:
        found = damage.examine(folder, work)
        if not found.is_sound:
            raise RolltrayError(f"No backup was made. {damage.words(folder, found)}")
        return backups.keep(folder, work / salvage.AS_FOUND, found.cursor)


def require_writable(folder: Path) -> None:
    if not os.access(folder, os.W_OK):
        raise RolltrayError(
            f"{folder} cannot be written. Make it writable, or copy it to another disk and set"
            " ROLLTRAY_HOME to the copy."
        )


@contextmanager
def working_folder(folder: Path) -> Iterator[Path]:
    """On the logbook's disk, and for one process at a time. It never takes the last free space."""
    require_writable(folder)
    work = folder / "unfinished"
    with FileLock(folder / "backup.lock"):
        shutil.rmtree(work, ignore_errors=True)  # left by a process that was killed
        size = sum(map(database.size_of, database.parts(folder / database.FILE_NAME)))
        size = max([size, *(database.size_of(each.path) for each in backups.listed(folder))])
        lacking = _COPIES * size + _ROOM_FOR_ROLLS - shutil.disk_usage(folder).free
        if lacking > 0:
            raise RolltrayError(
                f"The disk of {folder} is too full to copy the logbook."
                f" Free {lacking // 10**6 + 1} MB, then try again."
            )
        (folder / backups.FOLDER).mkdir(exist_ok=True)
        work.mkdir()
        try:
            yield work
        finally:
            shutil.rmtree(work, ignore_errors=True)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    back_up(Path(sys.argv[1]))
