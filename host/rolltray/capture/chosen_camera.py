"""The camera that the service watches through: which it is, how it is framed, and who has it."""

import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from filelock import BaseFileLock

from rolltray.camera import source as sources
from rolltray.camera.faults import Status
from rolltray.camera.source import Source, View
from rolltray.capture import camera_claim
from rolltray.capture.camera_thread import CameraThread
from rolltray.capture.demo import Demo
from rolltray.capture.learnt import Learner
from rolltray.errors import RolltrayError
from rolltray.logbook import database
from rolltray.logbook.book import Logbook
from rolltray.vision.throw import Throw, die_json
from rolltray_core.types import Json

_STOPPED = "camera_stopped"
_OFF: tuple[Status, str] = "off", ""
_TAKEN: tuple[Status, str] = (
    "busy",
    "Another Rolltray has the camera. It comes back when that is done.",
)


class ChosenCamera:
    """Only the logbook's thread may change it. `thrown` is called on the tracker's thread.

    With `sandbox`, the demo clip is a `demo` that plays by itself, and has no `thread` here.
    """

    def __init__(
        self, logbook: Logbook, thrown: Callable[[Source, Throw], None], sandbox: bool = False
    ) -> None:
        self._logbook, self._thrown, self._sandbox = logbook, thrown, sandbox
        self.demo: Demo | None = None
        self.thread: CameraThread | None = None
        self._learner: Learner | None = None
        self._claim: BaseFileLock | None = None
        self._idle = _OFF
        self._select_remembered()

    def start(self, source: Source | None) -> None:
        """With no source, the remembered one, if there is one. It must have been stopped."""
        source = source or self.source
        self._select(source)
        if source is None:
            return
        if source != sources.DEMO:
            sources.choose(self._logbook, source)
        elif self._sandbox:
            self.view, self.demo = View(), Demo()
            return
        self._learner = Learner(self._logbook)
        read = self._learner.reader
        self._claim = camera_claim.claim_camera(self._logbook.folder)
        if self._claim is None:
            self._idle = _TAKEN
            return
        thrown = partial(self._thrown, source)
        self.thread = CameraThread(source, self.view, thrown, read, source == sources.DEMO)

    def stop(self, forget: bool) -> None:
        thread, self.thread, self._idle = self.thread, None, _OFF
        demo, self.demo, self._learner = self.demo, None, None
        if playing := thread or demo:
            playing.close()
        if self._claim:
            self._claim.release()
            self._claim = None
        if forget:
            sources.choose(self._logbook, None)
        self._select_remembered()

    def follow_choice(self) -> bool:
        """Take up a terminal's turn and area. True if it has chosen another source, or none."""
        if self.demo:
            return False
        with suppress(RolltrayError):
            source = sources.chosen(self._logbook)
            if source != self.source:
                return True
            self._select(source)
            if self.thread:
                self.thread.view = self.view
        return False

    def learn(self) -> None:
        """Take in what has been taught or taken back since the last time, by any process."""
        if self.thread and self._learner:
            self._learner.catch_up()

    @property
    def shown(self) -> CameraThread | None:
        """The thread whose picture the page shows."""
        demo = self.demo
        return demo.thread if demo else self.thread

    @property
    def was_stopped(self) -> bool:
        """Whether the player stopped the remembered source, so that it must not start unasked."""
        return bool(self.source and self._logbook.preference(_STOPPED) == self.source.name)

    def note_stopped(self, stopped: bool) -> None:
        """It holds across a restart, while the source itself stays remembered."""
        if self.source and (not self.demo or sources.chosen(self._logbook) == sources.DEMO):
            self._logbook.prefer(_STOPPED, self.source.name if stopped else None)

    @property
    def is_taken(self) -> bool:
        return self._idle == _TAKEN

    @property
    def is_free_again(self) -> bool:
        """Whether the other Rolltray that had the camera has let it go."""
        return self.is_taken and not camera_claim.camera_is_taken(self._logbook)

    def set_view(self, view: View) -> None:
        if self.source is None or self.demo:
            raise RolltrayError("Choose a camera first.")
        sources.keep_view(self._logbook, self.source, view)
        self.view = view
        if self.thread:
            self.thread.view = view

    def state(self) -> Json:
        """Any thread may ask. Boxes are in the pixels of `size`, which is the tray's area."""
        thread, source, view = self.shown, self.source, self.view
        status, message = thread.status if thread else self._idle
        live = thread if status == "live" else None
        dice = live.dice if live else []
        colours = Counter(die.colour for die in dice).most_common(1)
        return {
            "source": source and source.to_json(),
            "demo": source == sources.DEMO,
            "status": status,
            "message": message,
            "rotation": view.rotation,
            "area": view.area,
            "size": thread and thread.size(),
            "whole_size": thread and thread.size(whole=True),
            "dice": [die_json(die) for die in dice],
            "colour": colours[0][0] if colours else None,
            "advice": [asdict(each) for each in live.findings()] if live else [],
        }

    def _select_remembered(self) -> None:
        """A choice that cannot be read leaves the camera off, with the reason."""
        try:
            self._select(sources.chosen(self._logbook))
        except RolltrayError as error:
            self._select(None)
            self._idle = "off", str(error)
        except sqlite3.Error as error:
            self._select(None)
            self._idle = "off", database.explain(error, self._logbook.path)

    def _select(self, source: Source | None) -> None:
        self.source = source
        self.view = sources.view_of(self._logbook, source) if source else View()
