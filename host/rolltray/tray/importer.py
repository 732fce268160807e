"""Takes a tray's events into the logbook, in order and once each.

A table's events, its gaps, how far it has reached and its mirror change in one transaction, so a
process that is killed leaves them in agreement.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rolltray.logbook import ownership, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.tables import mirror_of
from rolltray.tray.clock import Clock
from rolltray.tray.ports import Hello
from rolltray_core import records, wire
from rolltray_core.table import Table
from rolltray_core.types import Event, Json


@dataclass(frozen=True)
class Page:
    """A stretch of a table's journal. A seq up to `last` that it lacks is lost for good."""

    values: dict[int, Any]
    last: int
    damaged: bool = False


def read_page(data: bytes, last: int | None) -> Page:
    """With no `last`, the page is the end of a table that is no longer played."""
    lines = [line + b"\n" for line in data.split(b"\n") if line]
    values: dict[int, Any] = {}
    with suppress(ValueError):
        words = records.read_header(lines[:1])
        for line in lines[1:]:
            with suppress(ValueError):
                seq, value = records.read([line], words)
                values[seq] = value
    damaged = bool(lines) and (len(values) < len(lines) - 1 or not values)
    return Page(values, max(values, default=0) if last is None else last, damaged)


class EventImporter:
    """For one boot of one tray. `campaign` is for a table that is new here."""

    def __init__(self, logbook: Logbook, campaign: Campaign, hello: Hello) -> None:
        self._logbook, self._db = logbook, logbook.db
        self.clock = Clock(hello, trays.boots(self._db, [*hello.earlier, hello.table]))
        with logbook.transaction() as db:
            self.campaign = ownership.adopt(logbook, hello.table, hello.earlier, campaign)
            trays.keep_abilities(db, hello.table, hello.abilities)
            trays.keep_boot(db, hello.table, hello.boot, self.clock.started)

    def set_clock(self, hello: Hello) -> None:
        has_jumped = self.clock.has_jumped()
        self.clock.set(hello)
        if has_jumped:
            trays.keep_boot(self._db, hello.table, hello.boot, self.clock.started)

    def reached(self, table: str) -> int:
        return trays.reached(self._db, table)

    def contradicts(self, event: Event) -> bool:
        known = self._logbook.event(event["table"], event["seq"])
        return known is not None and known != event

    def store(self, table: str, page: Page) -> None:
        with self._logbook.transaction() as db:
            reached = self.reached(table)
            mirror, campaign = self.mirror(table), self._campaign_of(table)
            for seq in sorted(page.values):
                if reached < seq <= page.last:
                    event = page.values[seq]
                    self._note_gap(table, reached, seq)
                    self._logbook.store(event, campaign, *self.clock.time_of(event["at"]))
                    if mirror and seq == mirror.seq + 1:
                        mirror.replay(event)
                    reached = seq
            self._note_gap(table, reached, page.last + 1)
            trays.reach(db, table, page.last)
            if mirror:
                trays.keep_mirror(db, mirror.snapshot(), mirror.next)

    def store_apart(self, events: list[Event], table: str | None) -> str:
        """Keep events whose numbers are taken, under an id that comes from the first of them."""
        mark = wire.checksum(json.dumps(events[0], sort_keys=True).encode())
        table = table or f"{events[0]['table']}-{mark}"
        with self._logbook.transaction():
            for event in events:
                when, _ = self.clock.time_of(event["at"])  # its boot's number was used twice too
                self._logbook.store({**event, "table": table}, self.campaign, when, True)
        return table

    def mirror(self, table: str) -> Table | None:
        return mirror_of(self._logbook, self.campaign, table)

    def keep_mirror(self, snapshot: Json, setup: Mapping[str, Any]) -> None:
        with self._logbook.transaction() as db:
            trays.keep_mirror(db, snapshot, setup)

    def _campaign_of(self, table: str) -> Campaign:
        return ownership.campaign_of(self._logbook, table) or self.campaign

    def _note_gap(self, table: str, before: int, after: int) -> None:
        if after > before + 1:
            gap = trays.Gap(table, before + 1, after - 1, self._logbook.cursor())
            trays.add_gap(self._db, self._campaign_of(table).id, gap)
