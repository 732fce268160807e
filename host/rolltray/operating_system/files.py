"""The one way to write a file for a user: whole, or not at all."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rolltray.errors import RolltrayError

UNFINISHED = ".part"


@contextmanager
def writing(path: Path, replaces: Callable[[Path], bool] | None = None) -> Iterator[Path]:
    """Gives a file to write beside `path`, which takes that name once it is whole and on disk.

    A file that is there already is kept, unless `replaces` says that it may go.
    """
    target = Path(os.path.realpath(path))  # a link stays a link
    part = target.parent / f".rolltray-{secrets.token_hex(4)}{UNFINISHED}"
    try:
        _require_free(path, replaces)
        part.touch(exist_ok=False)
        yield part
        flush(part)
        _require_free(path, replaces)  # a long export gives another program time to take the name
        with suppress(OSError):  # it is new, or its disk has no permissions
            shutil.copymode(target, part)
        part.replace(target)
    except OSError as error:
        raise RolltrayError(
            f"Cannot write {path}: {error.strerror or error}."
            " Choose another place, or mend that and try again."
        ) from error
    finally:
        with suppress(OSError):
            part.unlink()


def write(path: Path, data: bytes, replaces: Callable[[Path], bool] | None = None) -> None:
    with writing(path, replaces) as part:
        part.write_bytes(data)


def flush(path: Path) -> None:
    with path.open("rb+") as file:  # Windows flushes only a file that is open for writing
        os.fsync(file.fileno())


def _require_free(path: Path, replaces: Callable[[Path], bool] | None) -> None:
    if path.is_dir():
        raise RolltrayError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not (replaces and path.is_file() and replaces(path)):
        raise RolltrayError(f"{path} is there already. Give another name, or delete it first.")
