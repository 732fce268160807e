"""For an app that stays up: keeps looking for a tray, and runs the virtual one on request."""

import sqlite3
import threading
import time
from contextlib import ExitStack
from pathlib import Path

from rolltray.app import damage, handover
from rolltray.errors import RolltrayError
from rolltray.logbook import database
from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray.follower import Follower
from rolltray.tray.listener import LinkListener
from rolltray.tray.virtual import VirtualTray
from rolltray_core.refusal import Refusal

RETRY_S = 1.0  # while the logbook cannot be used
_HELD_TOO_LONG_MS = 2000  # after this the page says so, and the follower tries again
DOUBLE_CLICK_S = 0.4


class TrayService(LinkListener):
    """Any thread may call it. Its plain attributes say how the link stands."""

    def __init__(self, folder: Path, port: str) -> None:
        self.said = ""
        self.warning = ""
        self.fetched: tuple[int, int] | None = None  # during a catch-up: how many, of how many
        self.virtual: VirtualTray | None = None
        self.virtual_url: str | None = None
        self._folder, self._port = folder, port
        self._campaign: Campaign | None = None
        self._lock = threading.RLock()
        self._roll_pressed_at = -DOUBLE_CLICK_S
        self._following, self._powered = ExitStack(), ExitStack()

    def follows(self, campaign: Campaign) -> bool:
        return campaign == self._campaign

    def follow(self, campaign: Campaign) -> None:
        """Start looking for a tray. It carries whichever campaign is open, from this one on."""
        with self._lock:
            is_first, self._campaign = self._campaign is None, campaign
            if is_first:
                self.start_afresh()

    def start_afresh(self) -> None:
        """Let go of the tray, so that the laptop's table is in play until one is plugged in."""
        with self._lock:
            self._following.close()
            if self._campaign:
                stopping = threading.Event()
                arguments = (self._campaign, self.virtual_url or self._port, stopping)
                thread = threading.Thread(
                    target=self._run, args=arguments, name="tray", daemon=True
                )
                thread.start()
                self._following.callback(thread.join)
                self._following.callback(stopping.set)

    def plug_virtual(self) -> None:
        with self._lock:
            if self.virtual:
                self.virtual.plug_in()
                return
            self.virtual = self._powered.enter_context(VirtualTray(self._folder / "virtual"))
            self.virtual_url = self.virtual.url
            self.start_afresh()

    def unplug_virtual(self) -> None:
        """It can still be played, and its rolls arrive when it is plugged in again."""
        with self._lock:
            if self.virtual:
                self.virtual.unplug()

    def press_virtual(self, button: str, down: bool | None = None, hold: bool = False) -> None:
        """Push a button or let it go; with no `down`, do both. A double click rolls once."""
        virtual, now = self.virtual, time.monotonic()
        if button == "ROLL" and down is not False:
            before, self._roll_pressed_at = self._roll_pressed_at, now
            if now - before < DOUBLE_CLICK_S:
                return
        elif down is not False:
            self._roll_pressed_at = -DOUBLE_CLICK_S
        if virtual and down is None:
            virtual.press(button, hold)
        elif virtual:
            virtual.set_button(button, bool(down))

    def put_virtual_away(self) -> None:
        with self._lock:
            self.virtual_url = None
            self.start_afresh()
            self.virtual = None
            self._powered.close()

    def close(self) -> None:
        with self._lock:
            self._campaign = None
            self.put_virtual_away()

    def notice(self, text: str) -> None:
        self.said = text

    def warn(self, text: str) -> None:
        self.warning = text

    def progress(self, done: int, total: int) -> None:
        self.fetched = (done, total) if done < total else None

    def _run(self, campaign: Campaign, port: str, stopping: threading.Event) -> None:
        attend = handover.ToTray(Logbook.campaign)
        while not stopping.is_set():
            try:
                with Logbook(self._folder) as logbook:
                    logbook.db.execute(f"PRAGMA busy_timeout = {_HELD_TOO_LONG_MS}")
                    Follower(logbook, campaign, port, self, stopping=stopping, attend=attend).run()
            except database.Lost as error:  # it may be put back
                self.notice(str(error))
            except RolltrayError as error:
                self.warn(str(error))
                return
            except PermissionError as error:  # the history can still be looked at
                self.warn(f"No tray can be followed, since {error.filename} cannot be written.")
                return
            except sqlite3.Error as error:  # it could not even be opened
                self.notice(database.explain(error, self._folder / database.FILE_NAME))
            except (*damage.SPOILT, Refusal) as error:
                self.notice(damage.words_for(error, self._folder))
            stopping.wait(RETRY_S)
