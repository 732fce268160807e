"""The journal's files: their names, and reading and writing them a little at a time.

Segments and snapshots are called `NUMBER-TABLE-SEQ` with `.log` or `.snap`. The number counts the
files ever made, so a listing gives their order and contents, and nothing needs an index.

Segments lie a few to a subfolder. Every dozen writes littlefs rewrites the folder that they are in,
which is slow if it holds many files. None is ever moved: after a power cut in a move between
folders, littlefs can leave another file out of its listing.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NamedTuple

    class File(NamedTuple):
        number: int
        table: str
        seq: int  # a segment's first event, or a snapshot's last
        kind: str

else:
    from collections import namedtuple

    File = namedtuple("File", ("number", "table", "seq", "kind"))

NO_SPACE = 28  # ENOSPC, which a Pico's errno module does not name
_READ_BYTES = 1024  # littlefs's cache on a Pico
_SUBFOLDERS = ("/a", "/b", "/c")
_MOST_IN_A_SUBFOLDER = 4
_ON_A_DISK = hasattr(os, "fsync")  # the virtual tray
# By folder, the name and the open file from `prepare`. It outlives its `JournalFiles`: left to
# the collector, it could be closed after another one had added to the file, and cut that short.
_prepared: "dict[str, tuple[str, Any]]" = {}


class JournalFiles:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self.segments: list[File] = []  # oldest first
        self.snapshots: list[File] = []
        self._number = 0
        self._reading: tuple[str, Any] | None = None
        self._unprepare()
        self._places: dict[str, str] = {}  # each file's subfolder, if it has one
        names = _listing(folder)
        for place in _SUBFOLDERS:
            for name in _listing(folder + place) if place[1:] in names else ():
                self._places[name] = place
        table = ""
        for name in sorted(names + list(self._places)):
            stem, _, kind = name.partition(".")
            fields = stem.split("-")
            numbered = len(fields) == 3 and fields[0].isdigit() and fields[2].isdigit()
            if numbered and kind in ("log", "snap"):
                table = table if table == fields[1] else fields[1]  # one copy for all its files
                self._list(File(int(fields[0]), table, int(fields[2]), kind))

    def make_folder(self, place: str = "") -> None:
        try:
            os.stat(self._folder + place)
        except OSError:
            os.mkdir(self._folder + place)

    def new_file(self, table: str, seq: int, kind: str) -> "File":
        """Name the next file. It exists once it is written."""
        file = File(self._number + 1, table, seq, kind)
        if kind == "log":
            self._places[name_of(file)] = self._roomy_subfolder()
        self._list(file)
        return file

    def _roomy_subfolder(self) -> str:
        taken = list(self._places.values())
        for place in _SUBFOLDERS:
            if taken.count(place) < _MOST_IN_A_SUBFOLDER:
                try:
                    self.make_folder(place)
                except OSError:
                    break
                return place
        return ""

    def _list(self, file: "File") -> None:
        self._number = file.number
        (self.segments if file.kind == "log" else self.snapshots).append(file)

    def _path(self, name: str) -> str:
        return self._folder + self._places.get(name, "") + "/" + name

    def open(self, name: str, mode: str = "rb") -> "Any":
        return open(self._path(name), mode)

    def size(self, name: str) -> int:
        try:
            return os.stat(self._path(name))[6]
        except OSError:
            return 0

    def blocks(self) -> int:
        """The size of the flash, or 0 on a disk. It is slow: littlefs counts what is used."""
        return 0 if _ON_A_DISK else os.statvfs(self._folder)[2]

    def write(self, name: str, mode: str, chunks: "Iterable[bytes]") -> int:
        """Write durably, and give the number of bytes. littlefs takes all of them or none."""
        return sum(self.writing(name, mode, chunks))

    def writing(self, name: str, mode: str, chunks: "Iterable[bytes]") -> "Iterator[int]":
        """`write`, a step at a time. Each gives the number of bytes that it wrote."""
        self.stop_reading()
        file = _prepared.pop(self._folder)[1] if self._is_prepared(name) else self.open(name, mode)
        with file:
            yield 0
            for chunk in chunks:
                file.write(chunk)
                yield len(chunk)
            if _ON_A_DISK:  # on littlefs, closing is what commits
                file.flush()
                os.fsync(file.fileno())

    def prepare(self, name: str) -> None:
        """Do the slow half of the next addition to a file of whole lines.

        littlefs erases a block, and copies the file's end to it, at the first byte written. That
        byte is the last newline again, so the file is the same whether or not it is ever closed.
        """
        if _ON_A_DISK or self._is_prepared(name):
            return
        self._unprepare()
        try:
            file = self.open(name, "r+b")
            _prepared[self._folder] = (name, file)
            file.seek(-1, 2)
            file.write(b"\n")
        except (OSError, MemoryError):  # the addition itself will meet that, and deal with it
            self._unprepare()

    def _is_prepared(self, name: str) -> bool:
        return self._folder in _prepared and _prepared[self._folder][0] == name

    def _unprepare(self) -> None:
        if self._folder in _prepared:
            try:
                _prepared.pop(self._folder)[1].close()
            except OSError:
                pass

    def remove(self, name: str) -> bool:
        self.stop_reading()
        if self._is_prepared(name):
            self._unprepare()
        try:
            os.remove(self._path(name))
        except OSError:
            return False
        return True

    def drop(self, file: "File") -> None:
        name = name_of(file)
        self.remove(name)
        self._places.pop(name, None)
        (self.segments if file in self.segments else self.snapshots).remove(file)

    def read(self, name: str, at: int, count: int) -> bytes:
        """The file stays open for the next call, since opening costs more than many reads."""
        if not self._reading or self._reading[0] != name:
            self.stop_reading()
            self._reading = (name, self.open(name))
        file = self._reading[1]
        file.seek(at)
        data: bytes = file.read(count)
        return data

    def stop_reading(self) -> None:
        if self._reading:
            self._reading[1].close()
            self._reading = None


def _listing(folder: str) -> "list[str]":
    try:
        return os.listdir(folder)
    except OSError:
        return []


def name_of(file: "File") -> str:
    return "%08d-%s-%d.%s" % (file.number, file.table, file.seq, file.kind)


def line_chunks(file: "Any") -> "Iterator[bytes]":
    """The rest of the line at which a file stands."""
    while True:
        chunk = file.readline(_READ_BYTES // 2)
        yield chunk
        if not chunk or chunk[-1] == 10:
            return


def pass_record(file: "Any") -> int:
    """Move past a line, and give the number that it starts with, or 0."""
    number = b""
    for chunk in line_chunks(file):
        number = number or chunk.split(b" ", 1)[0]
    return int(number) if number.isdigit() else 0


def seek_record(file: "Any", seq: int) -> bool:
    """Move to an event's record. The search starts at the end, where the wanted ones are."""
    mark = b"\n%d " % seq
    at, overlap = file.seek(0, 2), b""
    while at:
        count = (at - 1) % _READ_BYTES + 1
        at = file.seek(at - count)
        data = file.read(count) + overlap
        found = data.rfind(mark)
        if found >= 0:
            file.seek(at + found + 1)
            return True
        overlap = data[: len(mark)]
    return False
