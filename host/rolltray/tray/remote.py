"""A tray's table as a `Keeper`: it reads the mirror, and queues commands for the port's holder."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rolltray.errors import RolltrayError
from rolltray.logbook import drafts, ownership, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.tables import mirror_of, new_command_id, scratch_copy
from rolltray.tray import older_firmware, ports
from rolltray.tray.connection import Pace
from rolltray.tray.follower import Follower
from rolltray.tray.lease import (
    AWAY,
    CATCHING_UP,
    LIVE,
    held_here,
    require_no_trouble,
    running_holder,
)
from rolltray.tray.link import Attend
from rolltray.tray.queues import WANTED_S, QueuedRequest, StoredQueue
from rolltray.tray.terminal import TerminalListener
from rolltray_core import check, next_roll
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Event, Json

_POLL_S = 0.005


class Unanswered(RolltrayError):
    """A command went out, and only the tray's return will tell whether it was carried out."""


class TrayKeeper:
    """For the table that was in play when it was made. Some `Follower` must be running.

    `check` is called while it waits, and may raise to end the wait. The tray must come to carry
    `campaign`, unless `any_campaign` will do.
    """

    def __init__(
        self,
        logbook: Logbook,
        campaign: Campaign,
        port: str = ports.AUTO,
        pace: Pace | None = None,
        check: Callable[[], None] = lambda: None,
        any_campaign: bool = False,
    ) -> None:
        self._logbook, self._campaign, self._check = logbook, campaign, check
        self._pace = pace or Pace()
        self._stored = StoredQueue(logbook)
        self._table_id = self._await_tray(port, any_campaign).table
        self._campaign = ownership.campaign_of(logbook, self._table_id) or campaign
        self._is_up_to_date = "private" in trays.abilities(logbook.db, self._table_id)

    def table(self) -> Table:
        table = table_of(self._logbook, self._campaign, self._table_id)
        assert table is not None  # a holder is live only once it has made the mirror
        return table

    def event(self, seq: int) -> Event | None:
        return self._logbook.event(self._table_id, seq)

    def send(self, command: Mapping[str, Any]) -> Event:
        command = {"id": new_command_id(), **command}
        key = check.name(command["id"])
        done = self._logbook.answer(key)
        if not done:
            if not self._is_up_to_date:
                older_firmware.require_known_game(command.get("type"))
            body = dict(command) if self._is_up_to_date else older_firmware.command_for(command)
            body["id"] = trays.wire_id(self._logbook.db, key)
            try:
                seq = self._run(QueuedRequest(key, self._table_id, "command", body))["seq"]
            except Refusal as refusal:
                trays.keep_wire_id(self._logbook.db, key, new_command_id())
                raise self._explained(refusal, lambda table: table.apply(command)) from None
            done = self._logbook.answer(key)
            if not done:
                raise RolltrayError(f"That became #{seq}, which the tray has since dropped.")
            if not self._is_up_to_date:
                for rule in older_firmware.rules_for(command, self.table().settings):
                    self.send(rule)
        return done.event

    def set_next(self, fields: Mapping[str, Any]) -> None:
        if not self._is_up_to_date:
            older_firmware.require_known_game(fields.get("game"))
        sent = {k: v for k, v in fields.items() if self._is_up_to_date or k != "private"}
        if sent != fields:
            self.table().set_next({"private": fields["private"]})  # on a copy, to check the value
        try:
            self._run(QueuedRequest(new_command_id(), self._table_id, "setup", sent))
        except Refusal as refusal:
            raise self._explained(refusal, lambda table: table.set_next(fields)) from None
        if sent != fields:
            with self._logbook.transaction() as db:
                draft = drafts.load(db, self._campaign.id)
                setup = {
                    k: v for k, v in (draft.setup | {"private": fields["private"]}).items() if v
                }
                drafts.keep(db, self._campaign.id, replace(draft, setup=setup))

    def _await_tray(self, port: str, any_campaign: bool) -> trays.Holder:
        started, holder = time.monotonic(), None
        for holder in self._waiting(self._pace.starting_s):
            if holder is None:
                continue
            if port not in (ports.AUTO, holder.asked) and not ports.same_port(port, holder.port):
                raise RolltrayError(
                    f"Another rolltray has the tray on {holder.port}. Stop that first, or leave"
                    " out --port to play on its tray."
                )
            carried = ownership.campaign_of(self._logbook, holder.table)
            if holder.state == LIVE and (any_campaign or carried == self._campaign):
                return holder
            if holder.state == CATCHING_UP or time.monotonic() - started < self._pace.greeting_s:
                continue
            if holder.state == LIVE and carried:
                raise RolltrayError(
                    f"The tray carries {carried.name}. Open {self._campaign.name} with rolltray set"
                    " campaign, or leave out --port to play it on the laptop."
                )
            break
        raise _not_sent(holder)

    def _run(self, request: QueuedRequest) -> Json:
        lease = held_here(self._logbook)
        queue = lease.queue if lease else self._stored
        if lease and (earlier := self._stored.find(request.id)):  # a second try at an unknown one
            request = replace(request, sent=earlier.sent)
            self._stored.forget(request.id)
        wanted, holder = -WANTED_S, None
        try:
            for holder in self._waiting(self._pace.greeting_s):  # noqa: B007
                if time.monotonic() - wanted > WANTED_S / 3:
                    queue.want(request)
                    wanted = time.monotonic()
                queued = queue.find(request.id)
                if queued is None or queued.answer:
                    break
        except ports.PortFault:
            pass  # what matters now is whether the command went out
        except RolltrayError:
            if not (found := queue.find(request.id)) or not found.sent:
                raise
        finally:
            queued = queue.leave(request.id)
            if lease and queued and queued.fate_unknown:
                self._stored.keep_unknown(queued)
        if done := self._logbook.answer(request.id):
            return {"op": "done", "seq": done.event["seq"]}
        if queued and queued.answer:
            if queued.answer["op"] == "refused":
                raise Refusal(queued.answer["code"], queued.answer["message"])
            return queued.answer
        if queued and queued.sent:
            raise Unanswered(
                "The tray did not answer, so it is unknown whether it did that. Plug it in, and"
                " look with `rolltray log --port auto` before you repeat it."
            )
        raise _not_sent(holder)

    def _explained(self, refusal: Refusal, attempt: Callable[[Table], object]) -> Refusal:
        if self._is_up_to_date:
            return refusal
        copy = scratch_copy(self._logbook, self._campaign, self.table())
        return older_firmware.explained(refusal, lambda: attempt(copy))

    def _waiting(self, greeting_s: float) -> Iterator[trays.Holder | None]:
        """The holder, again and again, until nothing has moved for too long."""
        moved, seen = time.monotonic(), None
        while time.monotonic() - moved < self._pace.patience_s + greeting_s:
            holder = running_holder(self._logbook)
            yield holder
            self._check()
            require_no_trouble(self._logbook)
            if holder and holder.state not in (LIVE, AWAY) and self._logbook.cursor() != seen:
                moved, seen = time.monotonic(), self._logbook.cursor()
            time.sleep(_POLL_S)


def table_of(logbook: Logbook, campaign: Campaign, table_id: str) -> Table | None:
    """A tray's table as last heard, with the privacy that older firmware leaves to the laptop."""
    table = mirror_of(logbook, campaign, table_id)
    if table and "private" not in trays.abilities(logbook.db, table_id):
        private = drafts.load(logbook.db, campaign.id).private
        table.next = next_roll.updated(table.next, {"private": private})
    return table


@contextmanager
def remote_control(
    logbook: Logbook, campaign: Campaign, port: str, attend: Attend | None = None
) -> Iterator[TrayKeeper]:
    """A keeper with a follower of its own, which takes the port whenever nobody else has it.

    With no `attend`, the tray is left with whichever campaign it carries.
    """
    stopping = threading.Event()

    def follow() -> None:
        with Logbook(logbook.folder) as own, TerminalListener(own, campaign) as listener:
            Follower(
                own, campaign, port, listener, patient=False, stopping=stopping, attend=attend
            ).run()

    def raise_its_fault() -> None:
        if following.done():
            following.result()

    with ThreadPoolExecutor(1) as pool:
        following = pool.submit(follow)
        try:
            yield TrayKeeper(
                logbook, campaign, port, check=raise_its_fault, any_campaign=not attend
            )
        finally:
            stopping.set()


def _not_sent(holder: trays.Holder | None) -> RolltrayError:
    if holder and holder.state == AWAY:
        return RolltrayError(
            "The tray is unplugged, so nothing was done. Plug it in; or, to play on the laptop's"
            " table, stop the rolltray that is waiting for it."
        )
    return RolltrayError(
        "The rolltray that has the tray is not answering, so nothing was done. Stop it, and retry."
    )
