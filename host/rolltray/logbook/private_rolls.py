"""A list, beside the backups, of the rolls whose privacy is known to the logbook alone.

A backup or a tray may hold as public a roll that was hidden later. If the logbook is then lost,
this list keeps the roll private. A line is `private` or `public`, a table and a seq.
"""

import re
from contextlib import suppress
from pathlib import Path

from rolltray.logbook import backups

Place = tuple[str, int]
_FILE = Path(backups.FOLDER, "private-rolls.txt")
_LINE = re.compile(r"^(private|public) (.+) (\d{1,9})$", re.MULTILINE)


def note(data_folder: Path, place: Place, private: bool) -> None:
    with suppress(OSError):  # the logbook has it, and a roll must not fail for this
        (data_folder / backups.FOLDER).mkdir(exist_ok=True)
        with (data_folder / _FILE).open("a", encoding="utf-8") as file:
            file.write(f"{'private' if private else 'public'} {place[0]} {place[1]}\n")


def read(data_folder: Path) -> set[Place]:
    """Those whose last line says that they are private."""
    try:
        text = (data_folder / _FILE).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return set()
    last = {(table, int(seq)): word for word, table, seq in _LINE.findall(text)}
    return {place for place, word in last.items() if word == "private"}
