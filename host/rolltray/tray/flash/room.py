"""Makes room for the firmware on a flash that an earlier version's journal has filled.

That happens on a Pico W, or beside other files. A Pico has room for a full journal as it is.
The journal's oldest segments go, as they would in play, but only once the laptop has their events.
"""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.logbook import trays
from rolltray.logbook.book import Logbook
from rolltray.tray import ports
from rolltray.tray.flash import board
from rolltray.tray.flash.board import Contents
from rolltray.tray.remote import remote_control

COPIES = "tray-journal"  # in the data folder
_RESERVE = f"{board.JOURNAL}/reserve"
_NAME = re.compile(
    rf"{board.JOURNAL}/(?:\w/)?(\d+)-(\w+)-(\d+)\.(log|snap)"
)  # docs/reference/journal.md
_INLINE_BYTES = 512  # littlefs keeps a file up to this size in its folder's two blocks
_POINTER_BYTES = 8  # of each block, on average
_SLACK_BLOCKS = 8  # for folders that outgrow two blocks, and for the block that is being written
_PLAY_BLOCKS = 32  # with less than this free, the tray will soon drop a segment by itself


@dataclass(frozen=True, order=True)
class _File:
    number: int
    table: str
    seq: int
    kind: str
    path: str


def _blocks(sizes: Iterable[int | None], block_bytes: int) -> int:
    return sum(
        2 if size is None else math.ceil(size / (block_bytes - _POINTER_BYTES))
        for size in sizes
        if size is None or size > _INLINE_BYTES
    )


def _blocks_lacking(contents: Contents, image: Path) -> int:
    new = (None if path.is_dir() else path.stat().st_size for path in image.rglob("*"))
    old = (size for path, size in contents.sizes.items() if not path.startswith(board.JOURNAL))
    growth = _blocks(new, contents.block_bytes) - _blocks(old, contents.block_bytes)
    return growth + _SLACK_BLOCKS - contents.free_blocks


def _spare_segments(contents: Contents) -> dict[str, _File]:
    """Those that no start-up needs, oldest first, each with the segment that follows it."""
    names = filter(None, map(_NAME.fullmatch, contents.sizes))
    files = sorted(_File(int(n[1]), n[2], int(n[3]), n[4], n[0]) for n in names)
    snapshot = next((file.number for file in files if file.kind == "snap"), 0)
    earlier = [file for file in files if file.number < snapshot]
    return {segment.path: following for segment, following in pairwise(earlier)}


def _oldest(contents: Contents, blocks: int) -> tuple[list[str], int]:
    """The files that free so many blocks at the least cost, and how many are still lacking then."""
    chosen = []
    for path in (_RESERVE, *_spare_segments(contents)):
        if blocks > 0 and path in contents.sizes:
            chosen.append(path)
            blocks -= _blocks([contents.sizes[path]], contents.block_bytes)
    return chosen, blocks


def _not_logged(logbook: Logbook, contents: Contents, paths: list[str]) -> list[str]:
    """A table's events are fetched in order, and before those of any table that follows it."""
    return [
        path
        for path, following in _spare_segments(contents).items()
        if path in paths and trays.reached(logbook.db, following.table) < following.seq
    ]


def files_to_remove(
    port: str, contents: Contents, image: Path, say: Callable[[str], None]
) -> list[str]:
    """What must go for the files in `image` to fit, once its events are safe on the laptop."""
    lacking = _blocks_lacking(contents, image)
    at_risk, _ = _oldest(contents, lacking + _PLAY_BLOCKS)
    if set(at_risk) - {_RESERVE}:
        with Logbook() as logbook:
            if _not_logged(logbook, contents, at_risk):
                say("The tray's flash is nearly full. Fetching its history first...")
                _fetch_history(logbook, port)
                contents = board.inspect(port)
                lacking = _blocks_lacking(contents, image)
                at_risk, _ = _oldest(contents, lacking + _PLAY_BLOCKS)
            if unlogged := _not_logged(logbook, contents, at_risk):
                _copy(port, unlogged, logbook.folder / COPIES, say)
    chosen, lacking = _oldest(contents, lacking)
    if lacking > 0:
        ports.restart_from_prompt(port)
        raise RolltrayError(
            f"The Pico's flash lacks {lacking * contents.block_bytes // 1024} KB for the firmware,"
            " so nothing was changed. Delete files that are not Rolltray's, then flash again."
        )
    if set(chosen) - {_RESERVE}:
        say("To make room, the tray forgets its oldest events. This laptop has them.")
    return chosen


def _fetch_history(logbook: Logbook, port: str) -> None:
    """It fetches nothing from a board whose firmware does not start."""
    ports.restart_from_prompt(port)
    try:
        with remote_control(logbook, logbook.campaign(), port):
            pass  # it is ready only when the logbook has caught up
    except ports.PortFault as fault:
        if fault.cause is not ports.Cause.NO_FIRMWARE:
            raise


def _copy(port: str, paths: list[str], folder: Path, say: Callable[[str], None]) -> None:
    say(f"The tray did not answer, so its oldest events are copied as files, to {folder}.")
    folder.mkdir(exist_ok=True)
    board.mpremote(port, "cp", *(f":{path}" for path in paths), str(folder))
