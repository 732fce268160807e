"""A list, beside the backups, of the rolls that Discord has a post of.

If the logbook is lost, a roll that was posted after the last backup may still come back from a
tray. With this list, hiding it deletes its post. A line is a `Post`, as a JSON array.
"""

from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

import msgspec

from rolltray.logbook import backups
from rolltray.logbook.posts import Post

_FILE_NAME = "discord-posts.jsonl"
_decode = msgspec.json.Decoder(tuple[str, int, str, str, int, int]).decode


def note(data_folder: Path, post: Post) -> None:
    backups.add_line(data_folder, _FILE_NAME, msgspec.json.encode(astuple(post)).decode())


def read(data_folder: Path) -> list[Post]:
    """Each post as its last line has it."""
    last = {}
    for line in backups.text_beside(data_folder, _FILE_NAME).splitlines():
        with suppress(msgspec.DecodeError):  # a power cut may leave half a line
            fields = _decode(line)
            last[fields[:3]] = Post(*fields)
    return list(last.values())
