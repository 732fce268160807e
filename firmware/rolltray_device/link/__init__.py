"""The tray's end of the serial protocol (docs/reference/protocol.md).

The tray keeps no account of what the laptop has. It announces each event once, and answers
requests, any of which may safely arrive twice. Whatever is lost, the laptop asks for again.
"""

import sys

from rolltray_core import VERSION, check, games, limits, saved_rolls, wire
from rolltray_core.refusal import Refusal
from rolltray_device.clock import elapsed_ms
from rolltray_device.link.outbox import Outbox, line_of
from rolltray_device.link.spool import Spool
from rolltray_device.storage.files import line_chunks, name_of, pass_record, seek_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from rolltray_core.types import Event, Json, Setup
    from rolltray_device.parts import Serial
    from rolltray_device.storage.journal import Journal

_PATIENCE_MS = 500  # for the next line of a transfer, before the loop may sleep again
_REMEMBERED = 8
_EARLIER_TABLES = 4
_PAGE_BYTES = 32_000  # so that a long catch-up shows progress, and a cut loses little of it
# What this firmware can do that the first release could not.
_ABILITIES = ["private", "mend", "traits", "handover", "complete", "games"]
_BRIEF = ("table", "seq", "type", "at", "private", "of", "faces", "total", "outcome")
_MOST_BRIEF_FACES = 40  # of four digits each, beside an outcome of the longest name


class Link:
    def __init__(
        self, serial: "Serial", journal: "Journal", show: "Callable[[Event], None]"
    ) -> None:
        self.busy = self.is_writing = False
        self._serial, self._journal, self._show = serial, journal, show
        self._lines = wire.Lines()
        self._outbox = Outbox(serial)
        self._heard_ms: int | None = None  # None once the laptop has been silent for a while
        self._next_told: Setup | None = None  # None until a laptop has said hello
        # Requests that left no event, by id, so that a second copy has no second chance.
        self._settled: list[tuple[str, Refusal | None]] = []
        self._spool = Spool(journal)

    def step(self, now_ms: int) -> None:
        outbox = self._outbox
        data = self._serial.read()
        if data:
            self._heard_ms = now_ms
            for line in self._lines.feed(data):
                if line:
                    self._take(wire.decode(line))
                else:
                    outbox.acknowledged = True
        elif self._heard_ms is not None and elapsed_ms(now_ms, self._heard_ms) > _PATIENCE_MS:
            self._heard_ms = None
            self._journal.files.stop_reading()
        self._announce()
        self.is_writing = outbox.step()
        self.busy = (
            self.is_writing
            or bool(data)
            or (self._heard_ms is not None and (outbox.mid_reply or self._spool.is_open))
        )

    def _announce(self) -> None:
        journal, outbox = self._journal, self._outbox
        if journal.news:
            if outbox.idle:
                event, whole = journal.news.pop(0)
                line = line_of({"op": "event", "event": event}) if whole else None
                outbox.put(line or wire.encode({"op": "brief", "brief": _brief(event)}))
        elif self._next_told and self._next_told is not journal.table.next and outbox.idle:
            self._next_told = journal.table.next
            outbox.put(wire.encode({"op": "changed"}))

    def _take(self, request: "Json | None") -> None:
        # The tray's own lines have no `n`, so a port that echoes them starts no conversation.
        number = request and request.get("n")
        if not request or type(number) is not int or not 0 <= number <= limits.COUNTER:
            return
        try:
            if request.get("op") == "part":
                request = self._part(number, request)
            elif self._spool.is_open:  # its sender has given up
                self._spool.close()
            if request:
                op = check.one_of(request.get("op"), "A request's op", _OP_NAMES)
                _OPS[_OP_NAMES.index(op)][1](self, number, request)
        except Refusal as refusal:
            reply = {"op": "refused", "code": refusal.code, "message": refusal.message}
            self._outbox.reply(number, reply)

    def _hello(self, number: int, _: "Json") -> None:
        journal, table = self._journal, self._journal.table
        earlier: list[str] = []
        for segment in journal.files.segments:
            if segment.table != table.id and segment.table not in earlier:
                earlier.append(segment.table)
        self._next_told = table.next
        journal.note_boot()
        journal.before_a_hello()
        runtime = sys.implementation
        reply = {
            "op": "tray",
            "protocol": wire.PROTOCOL,
            "firmware": VERSION,
            "runtime": runtime.name + " %d.%d.%d" % tuple(runtime.version[:3]),
            "table": table.id,
            "seq": table.seq,
            "next": table.next,
            "at": [journal.boot, journal.uptime_ms()],
            "boots": journal.boots,
            "earlier": earlier[-_EARLIER_TABLES:],
            "games": games.NAMES,
            "abilities": _ABILITIES,
        }
        self._outbox.reply(number, reply)

    def _fetch(self, number: int, request: "Json") -> None:
        journal = self._journal
        first = check.whole(request.get("after"), "After", 0, limits.COUNTER - 1) + 1
        segment, last = journal.segment_from(str(request.get("table")), first)
        if not segment or (last is not None and last < max(first, segment.seq)):
            self._outbox.reply(number, {"op": "page", "size": 0, "last": last})
            return
        name = name_of(segment)
        header, start, end = 0, 0, journal.files.size(name)
        if end and (first > segment.seq or end > _PAGE_BYTES):
            with journal.files.open(name) as file:
                header = start = sum(map(len, line_chunks(file)))
                if first > segment.seq and seek_record(file, first):
                    start = file.tell()
                if last and end - start > _PAGE_BYTES:
                    file.seek(start + _PAGE_BYTES)
                    pass_record(file)
                    final, cut = pass_record(file), file.tell()
                    # Two numbers in a row, since a damaged one could pass off events as lost.
                    if first <= final < last and pass_record(file) == final + 1:
                        last, end = final, cut
        self._page(number, name, last, header, start, end)

    def _state(self, number: int, _: "Json") -> None:
        snapshot = self._journal.save()
        if not snapshot:
            raise Refusal("storage", "The tray cannot save its table: is its flash full?")
        name = name_of(snapshot)
        self._page(number, name, snapshot.seq, 0, 0, self._journal.files.size(name))

    def _page(
        self, number: int, name: str, last: "int | None", header: int, start: int, end: int
    ) -> None:
        """Send a file's header, then its bytes from `start` to `end`, as they are."""
        files, skip = self._journal.files, start - header

        def source(at: int, count: int) -> bytes:
            if at < header:
                return files.read(name, at, min(count, header - at))
            return files.read(name, at + skip, count)

        reply = {"op": "page", "size": end - skip, "last": last}
        self._outbox.reply(number, reply, source)

    def _resume(self, number: int, request: "Json") -> None:
        at = check.whole(request.get("at"), "At", 0, limits.COUNTER)
        if not self._outbox.resume(number, at):
            raise Refusal("restart", "That reply is no longer being sent. Ask for it again.")

    def _faults(self, number: int, _: "Json") -> None:
        self._outbox.reply(number, {"op": "text", "text": self._journal.faults()})

    def _command(self, number: int, request: "Json") -> None:
        table, command = self._journal.table, self._change(request, "command")
        key = command.get("id")
        if isinstance(command.get("characters"), list):
            command["characters"] = _ReadOnce(command["characters"])
        if not table.answered(key):
            event = self._once(key, table.apply, command)
            if event:
                self._announce()  # ahead of the reply, which saves the laptop a fetch
                self._show(event)
        self._outbox.reply(number, {"op": "done", "seq": table.answered(key)})

    def _setup(self, number: int, request: "Json") -> None:
        fields = self._change(request, "setup")
        self._once(request.get("id"), self._set_next, fields)
        self._outbox.reply(number, {"op": "done"})

    def _set_next(self, fields: "Json") -> None:
        self._journal.table.set_next(fields)

    def _renew(self, number: int, request: "Json") -> None:
        self._check_session(request)
        if request.get("after") != self._journal.table.seq:
            raise Refusal("stale", "The table was played meanwhile. Fetch, then try again.")
        self._journal.renew(check.flag(request.get("blank", False), "Blank"))
        self._outbox.reply(number, {"op": "done"})

    def _check_session(self, request: "Json") -> None:
        """A request from before a restart must not be carried out: `_settled` went with it."""
        journal = self._journal
        if request.get("table") != journal.table.id or request.get("boot") != journal.boot:
            raise Refusal("restart", "This is another table, or the tray restarted. Say hello.")

    def _change(self, request: "Json", name: str) -> "Json":
        self._check_session(request)
        self._journal.before_a_request(0)
        value = request.get(name)
        if not isinstance(value, dict):
            raise Refusal("invalid", f"The {name} must be an object.")
        return value

    def _once(
        self, key: object, act: "Callable[[Json], Event | None]", body: "Json"
    ) -> "Event | None":
        if not isinstance(key, str) or not 0 < len(key) <= limits.COMMAND_ID_BYTES:
            raise Refusal("invalid", f"Give an id of 1 to {limits.COMMAND_ID_BYTES} bytes.")
        for known, refusal in self._settled:
            if known == key:
                if refusal:
                    raise Refusal(refusal.code, refusal.message)
                return None
        kept = self._settled[1 - _REMEMBERED :]
        try:
            event = act(body)
        except Refusal as error:
            self._settled = kept + [(key, Refusal(error.code, error.message))]
            raise
        if not event:
            self._settled = kept + [(key, None)]
        return event

    def _part(self, number: int, part: "Json") -> "Json | None":
        """The whole request, if this part completes it."""
        taken = self._spool.take(number, part)
        if isinstance(taken, int):
            self._outbox.reply(number, {"op": "got", "at": taken})
            return None
        return taken


class _ReadOnce(list):  # type: ignore[type-arg]
    """Lets go of each character that the table has copied, which saves a third of a push's peak.

    For the same reason saved rolls may come as one text, and become rows a character at a time.
    """

    def __iter__(self) -> "Iterator[Any]":
        for index in range(len(self)):
            each, self[index] = self[index], None
            if isinstance(each, dict) and isinstance(each.get("rolls"), str):
                each["rolls"] = saved_rolls.rows(each["rolls"])
            yield each


_OPS: "tuple[tuple[str, Callable[[Link, int, Json], None]], ...]" = (
    ("hello", Link._hello),
    ("fetch", Link._fetch),
    ("state", Link._state),
    ("resume", Link._resume),
    ("faults", Link._faults),
    ("command", Link._command),
    ("setup", Link._setup),
    ("renew", Link._renew),
)
_OP_NAMES = [name for name, _ in _OPS]


def _brief(event: "Event") -> "Json":
    """Enough of an event that is too long for a line to show its roll in a terminal."""
    brief = {key: value for key, value in event.items() if key in _BRIEF}
    if len(event.get("faces", ())) > _MOST_BRIEF_FACES:
        del brief["faces"]
    thrown = games.thrown(event) if games.name_of(event) and "faces" not in event else []
    if len(thrown) > 1:
        brief["sides"] = [[t.faces, t.part.get("total"), t.part.get("outcome")] for t in thrown]
    return brief
