"""Holds a tray's port: finds the tray, follows it, and finds it again when it has gone."""

import sqlite3
import threading
import time
from contextlib import closing
from dataclasses import replace
from functools import partial

from rolltray.logbook import database, ownership, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray import older_firmware, ports
from rolltray.tray.connection import POLL_S, Connection, LinkLost, Pace
from rolltray.tray.lease import AWAY, Lease, running_holder
from rolltray.tray.link import Attend
from rolltray.tray.listener import LinkListener
from rolltray.tray.ports import Cause, Finder, Hello, PortFault
from rolltray.tray.session import Changed, Session

_STANDBY_S = 0.05


class _Stopped(Exception):
    pass


class Follower:
    """`run` it in the thread that opened `logbook`; `stop` it from any thread or signal handler.

    While another process has the port, it stands by. Unless it is `patient`, it gives up when
    there is no tray at its first try. Once it has had a tray, it keeps that table in play until it
    is stopped, plugged in or not, so that no roll lands on the laptop's table by accident.

    A table's events go to that table's campaign; `campaign` is for a table that is new here.
    """

    def __init__(
        self,
        logbook: Logbook,
        campaign: Campaign,
        port: str,
        watcher: LinkListener | None = None,
        *,
        patient: bool = True,
        pace: Pace | None = None,
        stopping: threading.Event | None = None,
        attend: Attend | None = None,
    ) -> None:
        self._attend = attend
        self.campaign = campaign
        self._logbook, self._asked, self._patient = logbook, port, patient
        self._listener = watcher or LinkListener()
        self._pace = pace or Pace()
        self._stopping = stopping or threading.Event()
        self._lease = Lease(logbook)
        self._finder = Finder(port, self._pace, self._check_stop)
        self._holder: trays.Holder | None = None
        self._said = ""
        self._has_advised_flashing = False

    def stop(self) -> None:
        self._stopping.set()

    def run(self) -> None:
        """Follow until stopped. Raises `RolltrayError` for what waiting cannot mend."""
        try:
            while True:
                self._check_stop()
                self._pause(self._try_despite_the_logbook())
        except _Stopped:
            pass
        finally:
            self._lease.give_up()

    def _try_despite_the_logbook(self) -> float:
        """The tray keeps its events, so they can wait for a logbook that is full or held."""
        try:
            return self._try()
        except sqlite3.Error as error:
            if not self._patient:
                raise
            self._lease.trouble = (
                f"{database.explain(error, self._logbook.path)} The tray keeps its own rolls"
                " meanwhile, and they will come across."
            )
            self._say(self._lease.trouble)
            return self._pace.scan_s

    def _try(self) -> float:
        """Follow the tray for as long as it is there, and say how long to wait before retrying."""
        if not self._lease.take():
            if other := running_holder(self._logbook):
                self._say(
                    f"Another rolltray has the tray on {other.port}; following it from there."
                )
            self._listener.logged()
            return _STANDBY_S
        try:
            port, connection, hello = self._finder.connect()
            with closing(connection):
                self._follow(port, connection, hello)
        except LinkLost:
            self._say("The tray has gone. Waiting for it; it keeps its rolls meanwhile.")
        except PortFault as fault:
            self._wait_out(fault)
        if self._holder:
            self._publish(self._holder, AWAY)
            self._lease.trouble = ""  # that could be written, so the logbook is sound again
        else:
            self._lease.give_up()
        return self._pace.scan_s * (1 if self._holder else 2)  # most tables never have a tray

    def _follow(self, port: str, connection: Connection, hello: Hello) -> None:
        while True:
            self._introduce(port, hello)
            self._holder = trays.Holder(self._asked, port, hello.table, AWAY)
            link, publish = (port, connection, hello), partial(self._publish, self._holder)
            session = Session(
                self._logbook,
                self._default_campaign(),
                link,
                self._pace,
                self._listener,
                publish,
                self._attend,
            )
            try:
                session.start()
                while True:
                    self._check_stop()
                    session.step()
            except Changed:
                hello = ports.greet(connection, port)

    def _default_campaign(self) -> Campaign:
        return self._attend.wanted(self._logbook) if self._attend else self.campaign

    def _wait_out(self, fault: PortFault) -> None:
        lasting = fault.cause in (Cause.NOT_A_PORT, Cause.NEWER, Cause.OLDER)
        if (lasting and self._asked != ports.AUTO) or not (self._patient or self._holder):
            raise fault
        if fault.cause is not Cause.MISSING:
            self._say(f"{fault} (still waiting for a tray)")
        elif not self._holder:
            where = "to be plugged in" if self._asked == ports.AUTO else f"on {self._asked}"
            self._say(f"Waiting for a tray {where}.")

    def _introduce(self, port: str, hello: Hello) -> None:
        known = trays.known_tables(self._logbook.db)
        self._say(f"Following the tray on {port}, with firmware {hello.firmware}.")
        if self._patient and "private" not in hello.abilities and not self._has_advised_flashing:
            self._has_advised_flashing = True
            self._listener.warn(older_firmware.NOTICE)
        if hello.table in known or not known or ownership.is_table_promised(self._logbook):
            return
        if not set(hello.earlier) & set(known):
            self._listener.warn(
                "This tray's play is new here: it is a second tray, or its flash was"
                " formatted. The earlier rolls stay in the history."
            )
        elif not trays.is_split(self._logbook.db, hello.earlier[-1]):
            self._listener.warn(
                "The tray could not read all that it had stored, so it goes on with the party"
                " that it could recover. Check the party's dice with: rolltray status"
            )

    def _publish(self, holder: trays.Holder, state: str) -> None:
        self._lease.publish(replace(holder, state=state))

    def _say(self, text: str) -> None:
        if text != self._said:
            self._said = text
            self._listener.notice(text)

    def _pause(self, duration_s: float) -> None:
        """Not `Event.wait`: a signal handler that calls `stop` could wait for ever on its lock."""
        end = time.monotonic() + duration_s
        while time.monotonic() < end:
            self._check_stop()
            time.sleep(max(POLL_S, duration_s / 10))  # an idle table spends its time here

    def _check_stop(self, *_: object) -> None:
        if self._stopping.is_set():
            raise _Stopped
