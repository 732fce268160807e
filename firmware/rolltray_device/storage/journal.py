"""The tray's table and its events, kept in flash. docs/reference/journal.md describes the files.

- `append` returns only once the event is in flash, and the table changes only after that.
- Nothing relies on two files agreeing. The state is the newest readable snapshot and the events
  after it, and no segment is dropped before a snapshot covers it.
- If an event that may have been shown cannot be read back, play goes on under a new table id.
"""

from binascii import crc32, hexlify

from rolltray_core import dice, records
from rolltray_core.character import COLOURS, FIELDS
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table, new_snapshot
from rolltray_device.storage.files import NO_SPACE, JournalFiles, line_chunks, name_of, seek_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator
    from typing import Any

    from rolltray_core.types import Event, Json
    from rolltray_device.storage.files import File

# Few and large, since listing a folder takes littlefs a time that grows with its length squared.
SEGMENTS = 10
SEGMENT_BYTES = 102_200  # at most: 25 blocks. The segments share what a smaller flash has left
_BLOCK_BYTES = 4088  # less littlefs's pointers
_OTHER_BLOCKS = 92  # the firmware, the folders, two snapshots and a long request
# A boot replays what the snapshot lacks. An event counts 1, and 1 more for each 256 bytes.
_TIDY_BACKLOG, _MOST_BACKLOG = 8, 20
_RESERVE_KB = 24
_SPARE_BYTES = 7000
_SPARE_PIECES = (3500, 1400)  # bytes; the smaller holds an open file, or a part of a record
PARTY_BYTES = 6144  # a longer request or record is most likely a whole party
_NEWS = 4
_BOOTS = 4
_FAULT_CHARACTERS = 2000
_RESCUED = ("settings", "scene", "aid", "games", "system")  # beside the characters
_OPEN = 1 + FIELDS.index("open")  # in a snapshot's row, which starts with `who`
_WORDS = [
    '"source":"rolled"', '"character":"', '"outcome":"', '"modifier":', '"faces":[', '"total":',
    '"type":"', '"successes":', '"exhausted":', '"choices":[', '"changes":[[', '"name":"',
    '"pool":"', '"who":', '"difficulty":"',
]  # fmt: skip

# MicroPython keeps one copy of a string that has been an attribute's name, however often it is
# parsed. For the colours, that is a fifth of the largest party's memory.
for _colour in COLOURS:
    hasattr(records, _colour)


class Journal:
    table: Table
    ABRIDGES = True  # see `get`

    def __init__(
        self, folder: str, urandom: "Callable[[int], bytes]", uptime_ms: "Callable[[], int]"
    ) -> None:
        self.files = JournalFiles(folder)
        self.shelf = self.files  # its released name
        self.uptime_ms = uptime_ms
        self.news: list[tuple[Event, bool]] = []  # for the link: new events, and whether whole
        # Called when a whole party is about to be parsed, so that memory can be freed for it.
        self.before_a_party: Callable[[], None] = lambda: None
        self.before_a_request: Callable[[int], None] = lambda size: None  # 0 if it is one line
        self.before_a_hello: Callable[[], None] = lambda: None
        self.after_a_small_event: Callable[[], None] = lambda: None
        self.out_of_memory: Callable[[], None] = lambda: None  # called before a second try
        self._urandom, self._draw = urandom, dice.fair(urandom)
        self._saved: File | None = None  # the snapshot that the next boot would start from
        self._segment: File | None = None  # the one being added to, and its size
        self._size = 0
        self._segment_bytes = SEGMENT_BYTES
        self._backlog = 0
        self._saving: Generator[int, None, None] | None = None  # a snapshot that is partly written
        self._is_short_of_memory = False  # an event's second try is then written in small parts
        self.spare: list[bytearray] = []  # see `set_memory_aside`; the loader shares this list
        self._stamp = [0, 0]  # the last event's boot and uptime
        self._recover()
        self.boot, self.boots = self._count_boot()
        self._boot_noted = False

    def append(self, event: "Event") -> None:
        """Stamp an event and make it safe, or raise `Refusal`."""
        self.spare.clear()
        event["at"] = [self.boot, self.uptime_ms()]
        whole = records.is_small(event)
        if not self._is_saved(0):
            self._with_room(self._save)
        elif self._backlog >= _MOST_BACKLOG and (whole or self._backlog >= 10 * _MOST_BACKLOG):
            self.save()  # put off during a push, when memory is at its shortest
        self._is_short_of_memory = False
        self._with_room(lambda: self._add(event))
        self._stamp = event["at"]
        told = event if whole else without_changes(event)
        self.news = self.news[1 - _NEWS :] + [(told, whole)]
        if whole:
            self.after_a_small_event()

    def get(self, seq: int, whole: bool = False) -> "Event | None":
        """An event, unless it was dropped. An old push lacks its pools unless it is `whole`."""
        segment, _ = self.segment_from(self.table.id, seq)
        if not segment or not segment.seq <= seq <= self.table.seq:
            return None
        whole = whole or seq == self.table.seq or [seq] == self.table.standing[-1:]
        may_retry = True
        while True:
            try:
                with self.files.open(name_of(segment)) as file:
                    words = self._words_of(file)
                    return self._read_event(file, words, whole) if seek_record(file, seq) else None
            except (OSError, ValueError):
                return None
            except MemoryError:
                if not may_retry:
                    raise
            may_retry = False
            self.out_of_memory()

    def tidy(self) -> None:
        """Save a snapshot while nobody is waiting, so that no roll has to."""
        while self.tidy_a_little():
            pass

    def tidy_a_little(self) -> bool:
        """One step of `tidy`, which erases one block at most. Says whether there is more."""
        self.spare.clear()  # if a party was only looked at
        if self._saving:
            try:
                next(self._saving)
            except StopIteration:
                self._saving, self._backlog = None, 0
            except (OSError, MemoryError):  # room can be made only all at once
                self._saving = None
                self.save()
        elif self._backlog >= _TIDY_BACKLOG and not self._is_saved(self.table.seq):
            self._saving = self._saving_steps()
        elif not self._boot_noted:
            self.note_boot()
        else:
            self.prepare()
            return False
        return True

    def prepare(self) -> None:
        """Erase the flash for the next event now, so that it need not wait."""
        if self._segment and self._size:
            self.files.prepare(name_of(self._segment))

    def note_boot(self) -> None:
        """Call it before a laptop hears the boot's number; an event's stamp keeps it by itself.

        It is put off because littlefs walks every file before its first write.
        """
        if not self._boot_noted:
            self._boot_noted = True
            blocks = self.files.blocks()
            if blocks:
                self._limit_segments((blocks - _OTHER_BLOCKS) // SEGMENTS * _BLOCK_BYTES)
            record = list(records.write(self.boot, self.boots, []))
            self._try(lambda: self.files.write("boots", "wb", record))

    def save(self) -> "File | None":
        """The newest snapshot, brought up to date if the flash allows."""
        if not self._is_saved(self.table.seq):
            self._try(self._save)
        self._backlog = 0  # after a failure too, or every idle moment would try again
        return self._saved if self._is_saved(0) else None

    def set_memory_aside(self) -> None:
        """Parsing a party leaves the heap in crumbs, and `append` needs a few larger pieces."""
        for size in _SPARE_PIECES:
            try:
                while sum(map(len, self.spare)) < _SPARE_BYTES:
                    self.spare.append(bytearray(size))
            except MemoryError:
                pass

    def renew(self, blank: bool = False) -> None:
        """Go on under a new id: with this party, or `blank` for another campaign."""
        table, setup = self.table, self.table.next
        self._start_table(None if blank else table.snapshot())
        Table.__init__(table, self.table.snapshot(), self, self._draw)
        if not blank:
            table.next = setup
        self.table = table  # the screens hold on to this object
        self.news = []

    def record_fault(self, text: str) -> None:
        entry = "Boot %d, %d ms, after #%d:\n" % (self.boot, self.uptime_ms(), self.table.seq)
        kept = (self.faults() + entry + text[-_FAULT_CHARACTERS // 2 :].rstrip() + "\n")[
            -_FAULT_CHARACTERS:
        ]
        self._try(lambda: self.files.write("faults.txt", "wb", [kept.encode()]))

    def faults(self) -> str:
        try:
            with self.files.open("faults.txt") as file:
                return str(
                    file.read(min(self.files.size("faults.txt"), 4 * _FAULT_CHARACTERS)), "utf-8"
                )
        except (OSError, ValueError):
            return ""

    def segment_from(self, table: str, seq: int) -> "tuple[File | None, int | None]":
        """The segment with a table's event, else the next one kept; and its last seq, if known."""
        found = None
        for segment in self.files.segments:
            if segment.table == table:
                if found and segment.seq > max(seq, found.seq):
                    return found, segment.seq - 1
                found = segment
        return found, self.table.seq if table == self.table.id else None

    def _with_room(self, write: "Callable[[], Any]") -> None:
        """Write, dropping the oldest events for as long as the flash is full; or refuse."""
        self.stop_saving()
        may_retry = True
        while True:
            try:
                write()
                return
            except MemoryError:
                if not may_retry:
                    raise Refusal("storage", "The tray ran out of memory. Nothing was changed.")
                may_retry, self._is_short_of_memory = False, True
                self.out_of_memory()
            except OSError as error:
                if error.args[0] != NO_SPACE:
                    raise Refusal("storage", f"The tray cannot write to its flash ({error}).")
                if not self.make_room():
                    raise Refusal("storage", "Other files fill the tray's flash: remove some.")

    def _is_saved(self, seq: int) -> bool:
        """Whether a snapshot has this table as far as an event."""
        saved = self._saved
        return bool(saved and saved.table == self.table.id and saved.seq >= seq)

    def _try(self, write: "Callable[[], Any]") -> None:
        try:
            self._with_room(write)
        except Refusal:
            pass

    def _recover(self) -> None:
        state = None
        for snapshot in reversed(self.files.snapshots):
            try:
                with self.files.open(name_of(snapshot)) as file:
                    words = records.read_header(line_chunks(file))
                    saved = records.read(line_chunks(file), words)[1]
            except (OSError, ValueError):
                continue  # a power cut can leave a new file empty
            self._begin(saved["state"])
            self._saved, self._stamp = snapshot, saved["at"]
            if self._replay(snapshot, saved["segment"], saved["offset"]):
                return
            state = self.table.snapshot()
            break
        self._start_table(state)

    def _begin(self, state: "Json") -> None:
        self.table = Table(state, self, self._draw)
        self._words = records.coded([f'"table":"{self.table.id}"'] + _WORDS)
        self._own_header = -1  # the checksum of a segment's header that has these words

    def _replay(self, snapshot: "File", number: int, offset: int) -> bool:
        """Take in the events after a snapshot, and say whether that was all of them."""
        table = self.table
        later = [s for s in self.files.segments if s.number == number or s.number > snapshot.number]
        for segment in later:
            start = offset if segment.number == number else 0
            # A segment overrides the end of the one before, where a write had failed.
            ends = [s.seq - 1 for s in later if s.number > segment.number and s.table == table.id]
            if segment.table != table.id:
                return False
            try:
                self._replay_segment(segment, start, ends[0] if ends else None)
            except (OSError, ValueError):
                return False
        saved = [s.seq for s in self.files.snapshots if s.table == table.id]
        return max(saved + [s.seq - 1 for s in later]) <= table.seq

    def _replay_segment(self, segment: "File", start: int, last: "int | None") -> None:
        self._segment = None
        if last == self.table.seq:
            return
        with self.files.open(name_of(segment)) as file:
            size = file.seek(0, 2)
            file.seek(0)
            words = records.read_header(line_chunks(file)) if size else self._words
            at = file.seek(max(start, file.tell()))
            self._backlog += max(0, size - at) // 256
            while file.tell() < size and self.table.seq != last:
                event = self._read_event(file, words, True)
                self.table.replay(event)
                self._stamp = event["at"]
                self._backlog += 1
        if words == self._words and size >= start:
            self._segment, self._size = segment, size

    def _words_of(self, segment: "Any") -> "records.Words":
        """They are nearly always the table's own, and a second copy would take 2 KB."""
        checksum = crc32(next(line_chunks(segment)))
        if checksum != self._own_header:  # parsing it again would slow every read
            segment.seek(0)
            words = records.read_header(line_chunks(segment))
            if words != self._words:
                return words
            self._own_header = checksum
        return self._words

    def _read_event(self, file: "Any", words: "records.Words", whole: bool) -> "Event":
        """A push holds two parties, and the heap has room for only one beside the table's.

        One of the two is the table's own whenever the push is replayed or undone, and is shared.
        Nothing else looks at the pools of a push, so they are let go unless it is wanted `whole`.
        """
        characters, start, is_large = self.table.party.characters, file.tell(), False

        def lighten(part: "Any") -> "Any":
            nonlocal is_large
            if not is_large and file.tell() - start > PARTY_BYTES:
                is_large = True
                if whole:
                    self.before_a_party()
                self.set_memory_aside()  # once, since each failure costs a collection
            if isinstance(part, str):
                return ([each.rolls for each in characters if each.rolls == part] + [part])[0]
            if not isinstance(part, list):
                return part
            field = _field_of(part)
            if not field:
                return [lighten(each) for each in part]
            for character in characters:
                rows = getattr(character, field)
                if part in rows:
                    return rows[rows.index(part)]
            return part if whole or field != "pools" else None

        event: Event = records.read(line_chunks(file), words, lighten)[1]
        return event

    def _start_table(self, rescued: "Json | None") -> None:
        """A new id, for a new tray or for the party rescued from a damaged journal."""
        state = new_snapshot(hexlify(self._urandom(6)).decode())
        if rescued:
            state.update({key: rescued[key] for key in _RESCUED if key in rescued})
            # An open choice names a seq of the old table.
            rows = rescued["characters"]
            state["characters"] = [row[:_OPEN] + [None] + row[_OPEN + 1 :] for row in rows]
        self._begin(state)
        self._segment = None
        self.save()
        if not self.files.segments:
            try:
                # Room to play in, if other files fill the flash before there are events to drop.
                self.files.write("reserve", "wb", [bytes(1000)] * _RESERVE_KB)
            except OSError:
                self.files.remove("reserve")

    def _count_boot(self) -> "tuple[int, list[list[int]]]":
        """This boot's number, and the last event's stamp in each of a few boots before it."""
        try:
            with self.files.open("boots") as file:
                boot, boots = records.read(line_chunks(file), [])
        except (OSError, ValueError):
            boot, boots = 0, []
        boot = max(boot, self._stamp[0]) + 1
        if self._stamp[0] and self._stamp not in boots:
            boots = boots[1 - _BOOTS :] + [self._stamp]
        return boot, boots

    def _add(self, event: "Event") -> None:
        chunks = records.write(event["seq"], event, self._words, self._is_short_of_memory)
        first = next(chunks)
        segment, size = self._segment, self._size
        if not segment or (size and size + len(first) > self._segment_bytes):
            while len(self.files.segments) >= SEGMENTS and self._drop_oldest():
                pass
            segment, size = self.files.new_file(self.table.id, event["seq"], "log"), 0
        if not size:
            first = records.header(self._words) + first
        self._segment = None
        try:
            added = self.files.write(name_of(segment), "ab", _joined(first, chunks))
        except BaseException:  # Ctrl-C too
            if self.files.size(name_of(segment)) == size:
                self._segment, self._size = segment, size
            else:  # a segment that starts at this seq, even an empty one, cancels what got written
                self._segment, self._size = (
                    self.files.new_file(segment.table, event["seq"], "log"),
                    0,
                )
                self.files.write(name_of(self._segment), "ab", [])
            raise
        self._segment, self._size = segment, size + added
        self._backlog += 1 + added // 256

    def _save(self) -> None:
        self.stop_saving()
        sum(self._saving_steps())

    def stop_saving(self) -> None:
        """What there is of the snapshot fails its check, and is dropped with the next."""
        saving, self._saving = self._saving, None
        try:
            if saving:
                saving.close()
        except OSError:
            pass

    def _saving_steps(self) -> "Generator[int, None, None]":
        files, table = self.files, self.table
        files.make_folder()
        for snapshot in files.snapshots[:]:
            if snapshot != self._saved:
                files.drop(snapshot)
                yield 0
        saved = {
            "state": table.snapshot(),
            "at": self._stamp,
            "segment": self._segment.number if self._segment else 0,
            "offset": self._size,
        }
        snapshot = files.new_file(table.id, table.seq, "snap")
        record = records.write(table.seq, saved, [])
        yield from files.writing(name_of(snapshot), "wb", _joined(records.header([]), record))
        self._saved = snapshot

    def make_room(self) -> bool:
        """Free some flash at the least cost, and say whether there was any to free."""
        files = self.files
        if files.remove("reserve"):
            return True
        if len(files.segments) < 4:  # other files leave little room, so let little go at a time
            self._limit_segments(sum([files.size(name_of(s)) for s in files.segments]) // SEGMENTS)
        if len(files.segments) > 1 and self._drop_oldest():
            return True
        if self._is_saved(0) and not self._is_saved(self.table.seq):
            try:
                self._save()
            except OSError:
                return False
            return True
        return self._drop_oldest()

    def _limit_segments(self, size: int) -> None:
        self._segment_bytes = min(max(_BLOCK_BYTES, size), self._segment_bytes)

    def _drop_oldest(self) -> bool:
        """Drop the oldest segment, unless a boot would need it or it holds nothing yet."""
        segments = self.files.segments
        if not segments:
            return False
        oldest = segments[0]
        if oldest == self._segment and not self._size:
            return False
        if oldest.table == self.table.id:
            last = segments[1].seq - 1 if len(segments) > 1 else self.table.seq
            if not self._is_saved(last):
                return False
        if oldest == self._segment:
            self._segment = None
        self.files.drop(oldest)
        return True


def without_changes(event: "Event") -> "Event":
    """What may be kept of an event in memory: its changes can hold two whole parties."""
    kept = event.copy()
    kept.pop("changes", None)
    return kept


def _field_of(row: "list[Any]") -> str:
    """The character's field that has rows of this shape: a pool, a trait or a named aid."""
    if len(row) == 3 and type(row[1]) is bool:
        return "aid"
    if len(row) not in (2, 3) or type(row[0]) is not str or type(row[1]) is not int:
        return ""
    if len(row) == 2:
        return "traits"
    return "" if type(row[2]) is int else "pools"


def _joined(first: bytes, rest: "Iterable[bytes]") -> "Iterator[bytes]":
    yield first
    yield from rest
