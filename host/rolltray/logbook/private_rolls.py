"""A list, beside the backups, of the rolls whose privacy is known to the logbook alone.

A backup or a tray may hold as public a roll that was hidden later. If the logbook is then lost,
this list keeps the roll private. A line is `private` or `public`, a table and a seq.
"""

import re
from pathlib import Path

from rolltray.logbook import backups
from rolltray.logbook.copies import Place

_FILE_NAME = "private-rolls.txt"
_LINE = re.compile(r"^(private|public) (.+) (\d{1,9})$", re.MULTILINE)


def note(data_folder: Path, place: Place, private: bool) -> None:
    word = "private" if private else "public"
    backups.add_line(data_folder, _FILE_NAME, f"{word} {place[0]} {place[1]}")


def read(data_folder: Path) -> set[Place]:
    """Those whose last line says that they are private."""
    text = backups.text_beside(data_folder, _FILE_NAME)
    last = {(table, int(seq)): word for word, table, seq in _LINE.findall(text)}
    return {place for place, word in last.items() if word == "private"}
