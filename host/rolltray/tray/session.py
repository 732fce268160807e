"""Copies a connected tray's new events into the logbook, and sends it queued requests.

Announcements are only a short cut. What counts is the tray's hello, which says how far its table
has come: whatever the logbook lacks up to there is fetched. Lines keep their order, so a hello's
reply also proves that every earlier request has been dealt with, or never will be.
"""

import time
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from rolltray.errors import RolltrayError
from rolltray.logbook import database, drafts, ownership, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.tables import new_command_id
from rolltray.tray import draft_copy, older_firmware, ports
from rolltray.tray.connection import Connection, Pace
from rolltray.tray.exchange import Reply
from rolltray.tray.importer import EventImporter, Page, read_page
from rolltray.tray.lease import CATCHING_UP, LIVE, held_here
from rolltray.tray.link import Attend
from rolltray.tray.listener import LinkListener
from rolltray.tray.packing import packed
from rolltray.tray.ports import Hello
from rolltray.tray.queues import MemoryQueue, QueuedRequest, StoredQueue
from rolltray_core import games
from rolltray_core.games import NAMES
from rolltray_core.party import opposite
from rolltray_core.refusal import Refusal
from rolltray_core.types import Event, Json

_LONG_CATCH_UP = 20  # events; fewer take no time that a player would notice


class Changed(Exception):
    """The tray has restarted, or has another table. A new session must start from its hello."""


class Session:
    """For one boot of one table. It is the `TrayLink` that `attend` is given."""

    def __init__(
        self,
        logbook: Logbook,
        campaign: Campaign,
        link: tuple[str, Connection, Hello],
        pace: Pace,
        watcher: LinkListener,
        publish: Callable[[str], None],
        attend: Attend | None = None,
    ) -> None:
        self._port, self._connection, self._hello = link
        self.logbook, self._pace, self._listener, self._publish = logbook, pace, watcher, publish
        self.table_id = self._hello.table
        self._importer = EventImporter(logbook, campaign, self._hello)
        lease, stored = held_here(logbook), StoredQueue(logbook)
        self._queues: list[MemoryQueue | StoredQueue] = [lease.queue, stored] if lease else [stored]
        self.campaign = self._importer.campaign
        self._attend, self._attending = attend, False
        self._ping_due = 0.0
        self._logbook_version: int | None = None

    def start(self) -> None:
        """Fetch all that happened while the laptop was away."""
        self._publish(CATCHING_UP)
        self._connection.news.clear()
        for table in self._hello.earlier:
            if not trays.is_split(self.logbook.db, table):
                self._catch_up(table, None)
        reached = self._importer.reached(self.table_id)
        if reached:
            ours = self._fetch(self.table_id, reached - 1).values.get(reached)
            if reached > self._hello.seq or (ours and self._importer.contradicts(ours)):
                self._split()
        self._level()

    def step(self) -> None:
        if not self._connection.news:
            self._connection.listen()
        self._take_news()
        # Another thread or process may have opened another campaign, or changed the party.
        version = database.data_version(self.logbook.db)
        if time.monotonic() >= self._ping_due or version != self._logbook_version:
            self._logbook_version = version
            self._refresh()
        for queue in self._queues:
            if queued := queue.first_for(self.table_id, self._hello.earlier):
                self._run(queue, queued)

    def can(self, ability: str) -> bool:
        return ability in self._hello.abilities

    def carry_out(self, command: Json) -> int:
        reply = self._carry(QueuedRequest(command["id"], self.table_id, "command", command))
        if reply["op"] == "refused":
            raise Refusal(reply["code"], reply["message"])
        return int(reply["seq"])

    def snapshot_after(self, seq: int) -> Json:
        mirror = self._importer.mirror(self.table_id)
        assert mirror is not None
        for later in range(mirror.seq, seq, -1):
            event = self.logbook.event(self.table_id, later)
            mirror.party.change(opposite(event.get("changes", []) if event else []))
        return mirror.snapshot() | {"seq": seq}

    def start_table(self, campaign: Campaign) -> NoReturn:
        self._publish(CATCHING_UP)
        ownership.promise_next_table(self.logbook, campaign)
        after = self._importer.reached(self.table_id)  # it refuses if a roll has not come across
        self._connection.ask(self._change("renew") | {"after": after, "blank": True})
        raise Changed

    def warn(self, text: str) -> None:
        self._listener.warn(text)

    def _take_news(self) -> None:
        news, importer = self._connection.news, self._importer
        if importer.clock.has_jumped():  # they would be misdated, so a ping fetches them instead
            news.clear()
            self._ping_due = 0.0
        while news:
            message = news.popleft()
            event = message.get("event") or message.get("brief")
            if event and event["table"] == self.table_id and event["at"][0] == self._hello.boot:
                ahead = event["seq"] - importer.reached(self.table_id)
                if ahead == 1 and "brief" in message:
                    self._catch_up(self.table_id, event["seq"])
                elif ahead == 1:
                    importer.store(self.table_id, Page({event["seq"]: event}, event["seq"]))
                    self._listener.logged()
                if ahead <= 1:
                    continue
            self._ping_due = 0.0

    def _refresh(self) -> None:
        hello = ports.greet(self._connection, self._port)
        if (hello.table, hello.boot) != (self.table_id, self._hello.boot):
            raise Changed
        if hello.seq < self._importer.reached(self.table_id):
            raise Changed
        self._hello = hello
        self._importer.set_clock(hello)
        self._level()

    def _level(self) -> None:
        """Bring the events and the mirror up to the last hello."""
        hello, importer = self._hello, self._importer
        self._ping_due = time.monotonic() + self._pace.ping_s
        self._take_news()  # an event that crossed the hello on the wire need not be fetched
        self._catch_up(self.table_id, hello.seq)
        mirror = importer.mirror(self.table_id)
        if mirror is None or mirror.seq < importer.reached(self.table_id):
            state = self._fetch_state()
            self._keep_mirror(state, hello.next if state["seq"] == hello.seq else {})
        elif mirror.seq == hello.seq and mirror.next != hello.next:
            self._keep_mirror(mirror.snapshot(), hello.next)
        if not self._attending:
            self._attending = True
            if self._attend:
                self._attend(self)
            self._copy_draft()
            self._attending = False
            self._publish(LIVE)

    def _keep_mirror(self, snapshot: Json, setup: Mapping[str, Any]) -> None:
        """The old mirror is the only sign that a pin was taken off, so the draft learns it now."""
        with self.logbook.transaction() as db:
            if heard := trays.mirror(db, self.table_id):
                draft = drafts.load(db, self.campaign.id)
                draft = draft_copy.with_the_trays_pin(draft, heard[1], self._hello.next)
                drafts.keep(db, self.campaign.id, draft)
            self._importer.keep_mirror(snapshot, setup)

    def _copy_draft(self) -> None:
        db, campaign_id, keeps_secrets = self.logbook.db, self.campaign.id, self.can("private")
        draft = drafts.load(db, campaign_id)
        if draft.held_by != drafts.holder_name(self.table_id, self._hello.boot):
            tray = self._importer.mirror(self.table_id)
            games = self._hello.games or [g for g in NAMES if g != older_firmware.GAME_IT_LACKS]
            if tray and (fields := draft_copy.fields_to_send(draft, tray, keeps_secrets, games)):
                self._carry(QueuedRequest(new_command_id(), self.table_id, "setup", fields))
                if warning := draft_copy.privacy_warning(draft, tray, fields):
                    self.warn(warning)
        tray = self._importer.mirror(self.table_id)
        if tray and tray.seq == self._hello.seq:
            with self.logbook.transaction():
                draft = drafts.load(db, campaign_id)
                followed = draft_copy.followed(draft, tray, self._hello.boot, keeps_secrets)
                drafts.keep(db, campaign_id, followed)

    def _catch_up(self, table: str, target: int | None) -> None:
        start = reached = self._importer.reached(table)
        total = 0 if target is None else target - start
        if total >= _LONG_CATCH_UP:
            self._publish(CATCHING_UP)
            self._listener.progress(0, total)
        while target is None or reached < target:
            page = self._fetch(table, reached)
            if page.last <= reached:
                break
            self._importer.store(table, page)
            reached = page.last
            if total >= _LONG_CATCH_UP:
                self._listener.progress(min(total, reached - start), total)
            self._listener.logged()

    def _fetch(self, table: str, after: int) -> Page:
        """Damage is believed only when it comes twice, since it makes a gap for good."""
        request = {"op": "fetch", "table": table, "after": after}
        earlier = None
        while True:
            reply = self._ask_page(request)
            page = read_page(reply.data, reply.fields["last"])
            if not page.damaged or (earlier and reply.data.startswith(earlier)):
                break
            earlier = reply.data
        if table == self.table_id and reply.fields["last"] is None:
            raise Changed  # to the tray, it is no longer the table in play
        return page

    def _fetch_state(self) -> Json:
        saved = read_page(self._ask_page({"op": "state"}).data, None).values
        for value in saved.values():
            state: Json = value["state"]
            if state["table"] == self.table_id:
                return state
        raise Changed

    def _ask_page(self, request: Json) -> Reply:
        reply = self._connection.ask(request)
        if reply.fields["op"] != "page":
            raise RolltrayError(reply.fields["message"])
        return reply

    def _run(self, queue: MemoryQueue | StoredQueue, queued: QueuedRequest) -> None:
        if queued.sent:
            self._refresh()  # an earlier try may have been carried out
        done = self.logbook.answer(queued.id)
        if done:
            reply = {"op": "done", "seq": done.event["seq"]}
        elif queued.table != self.table_id:
            reply = _refused("stale", "The tray has another table now. Look at it, then retry.")
        elif queue.mark_sent(queued):
            reply = self._carry(queued)
        else:
            reply = _refused("late", "The tray did not get the command in time. Try again.")
        if queued.sent and not queued.wanted and queued.op == "command":
            fate = f"is #{reply['seq']}" if done else "was not carried out"
            what = "roll" if queued.body.get("type") in games.NAMES else "change"
            self._listener.warn(f"The {what} that the tray did not answer {fate}.")
        queue.answer(queued, reply)

    def _carry(self, queued: QueuedRequest) -> Json:
        request = self._change(queued.op) | {queued.op: packed(queued.body)}
        if queued.op == "setup":
            request["id"] = queued.id
        try:
            reply = self._connection.ask(request).fields
        except Refusal as refusal:
            return _refused(refusal.code, refusal.message)
        if reply.get("code") == "restart":
            raise Changed
        self._take_news()
        self._refresh()  # so that its sender finds the event, and the state that it left
        return reply

    def _change(self, op: str) -> Json:
        return {"op": op, "table": self.table_id, "boot": self._hello.boot}

    def _split(self) -> None:
        """The tray has been put back to an earlier state. Keep both histories, and rename it."""
        importer, apart = self._importer, None
        shared = after = 0
        while (page := self._fetch(self.table_id, after)).last > after:
            events = [page.values[seq] for seq in sorted(page.values) if after < seq <= page.last]
            while not apart and events and self._is_shared(events[0]):
                shared = events.pop(0)["seq"]
            if events:
                apart = importer.store_apart(events, apart)
            after = page.last
        trays.mark_split(self.logbook.db, self.table_id)
        kept = " What it has played since is kept in the history too." if apart else ""
        self._listener.warn(
            f"After #{shared}, the tray's history differs from the one in the logbook. Was its"
            f" flash restored from a copy?{kept} Play goes on with the tray's party."
        )
        self._listener.logged()
        self._connection.ask(self._change("renew") | {"after": after})
        raise Changed

    def _is_shared(self, event: Event) -> bool:
        reached = self._importer.reached(self.table_id)
        return event["seq"] <= reached and not self._importer.contradicts(event)


def _refused(code: str, message: str) -> Json:
    return {"op": "refused", "code": code, "message": message}
