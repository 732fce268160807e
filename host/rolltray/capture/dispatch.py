"""Takes the table's throws and photos to the seat that they are for, and says what is waiting.

It is for one thread, which is the camera service's.
"""

import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial

from rolltray.app import counted_twice, damage
from rolltray.app.drafts import tell_not_rolled
from rolltray.app.keepers import Keeper
from rolltray.camera import source as sources
from rolltray.camera.source import Source
from rolltray.capture import camera_claim, meaning
from rolltray.capture.chosen_camera import ChosenCamera
from rolltray.capture.late_throws import LateThrows
from rolltray.capture.players_dice import ClaimedThrows
from rolltray.capture.private_dice import PrivateDice
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.capture.typed_in import TypedThrows
from rolltray.errors import RolltrayError
from rolltray.logbook import database, drafts
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw, die_json
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

REFRESH_S = 0.3  # between looks at the table, for what the next throw will mean
MENDABLE = (RolltrayError, Refusal, sqlite3.Error, OSError)

OpenKeeper = Callable[[Logbook], AbstractContextManager[Keeper]]


class Dispatcher:
    """Any thread may read `shown` and `trouble`. With a `request`, every throw is for that."""

    def __init__(
        self,
        logbook: Logbook,
        camera: ChosenCamera,
        open_keeper: OpenKeeper,
        request: Request | None,
    ) -> None:
        self._logbook, self._camera = logbook, camera
        self._open_keeper, self._own_request = open_keeper, request
        self.roller = ThrowRoller(logbook)
        self.trouble: str | None = None
        self._claimed = ClaimedThrows(logbook)
        self.private_dice = PrivateDice(logbook)
        self._has_owners = False
        self._late_throws = LateThrows(partial(tell_not_rolled, logbook))
        self._wanted: str | None = None
        self._from_demo = False
        self._refreshed_at = 0.0
        self._typed = TypedThrows(logbook)
        self.shown = self._describe()

    @property
    def is_busy(self) -> bool:
        """Whether anything waits for time to pass."""
        return bool(self._late_throws or self.roller.gathered or self._claimed.gathered)

    def thrown(self, throw: Throw, source: Source) -> None:
        if thread := self._camera.thread:
            throw = self.private_dice.kept_out_of(throw, thread.size())
            self._late_throws.add(throw, source, time.monotonic(), self._logbook.campaign())

    def tick(self, afresh: bool = False) -> None:
        roller, thread, now = self.roller, self._camera.thread, time.monotonic()
        try:
            is_stale = afresh or now - self._refreshed_at > REFRESH_S
            if thread and (is_stale or self._late_throws):
                self._follow_view()
                self._follow_private_dice(thread.at_rest)  # first, since the table may be away
                if not self._late_throws:
                    self._typed.follow(thread)
            roller.catch_up()
            with counted_twice.one_at_a_time:
                self._roll_what_is_due(now, bool(thread and thread.rolling))
            if self._camera.is_free_again:
                self.start_camera(self._camera.source)
            if afresh or now - self._refreshed_at > REFRESH_S:
                self._refresh()
                self._refreshed_at, self.trouble = now, None
        except Exception as error:  # the thread must outlive it, and the player must be told
            if not isinstance(error, MENDABLE):
                logging.getLogger(__name__).exception("A throw could not be rolled")
                with suppress(*damage.FAULTS):
                    self._late_throws.done()
                    roller.start_again()
            self.trouble = str(error)
            if isinstance(error, sqlite3.Error):
                self.trouble = database.explain(error, self._logbook.path)
        self.shown = self._describe()

    def take(self, throw: Throw, source: Source, now: float) -> None:
        if not (self._own_request or source == sources.DEMO):
            if not (untyped := self._typed.unless_typed(throw)):
                return
            throw = untyped
        if self.roller.interrupts(throw):
            self.conclude()
        if hosts := self._unless_a_players(throw, now):
            self._from_demo = source == sources.DEMO
            self.play(partial(self.roller.take, hosts, now))

    def photo(self, throw: Throw) -> Entry | None:
        self.conclude()
        self._from_demo = False
        hosts = self._unless_a_players(throw, 0.0, whole=True)
        return self.play(partial(self.roller.take, hosts, 0.0, whole=True)) if hosts else None

    def conclude(self) -> None:
        if self.roller.gathered:
            self.play(self.roller.conclude)

    def play(self, move: Callable[[Keeper, Request], Entry | None]) -> Entry | None:
        self._refreshed_at = 0.0
        with self._open_keeper(self._logbook) as keeper:
            return move(keeper, self._request(keeper))

    def start_camera(self, source: Source | None) -> None:
        self.stop_camera(forget=False)
        if source != sources.DEMO or self._own_request:
            self.private_dice.resume()
            self._follow_private_dice(None)
        self._camera.start(source)
        self._typed.start_again()
        self._follow_view()

    def stop_camera(self, forget: bool) -> None:
        self._camera.stop(forget)
        self._late_throws.give_up("the camera was stopped")
        if self._from_demo:
            self._from_demo = False
            self.roller.start_again()

    def _roll_what_is_due(self, now: float, is_rolling: bool) -> None:
        if late := self._late_throws.next(now, self._logbook.campaign()):
            self.take(*late, now)
            self._late_throws.done()
            self._typed.all_are_known()
        if self.roller.is_due(now, is_rolling):
            self.conclude()
        self._claimed.tick(now, is_rolling)

    def _follow_view(self) -> None:
        if thread := self._camera.thread:
            self.private_dice.follow_view(thread.view)

    def _follow_private_dice(self, at_rest: Sequence[Die] | None) -> None:
        for_a_secret = bool(self._own_request and self._own_request.private)
        self.private_dice.update(at_rest, for_a_secret, self._has_owners)

    def _unless_a_players(self, throw: Throw, now: float, whole: bool = False) -> Throw | None:
        is_hosts = self._own_request or self.roller.gathered
        return throw if is_hosts else self._claimed.take(throw, now, whole)

    def _request(self, keeper: Keeper) -> Request:
        request = self._own_request
        if request is None and self._camera.thread and camera_claim.is_left(self._logbook):
            request = camera_claim.waiting(self._logbook, keeper.table().id)
        request = request or Request()
        return (
            replace(request, notes=request.notes | {"demo": True}) if self._from_demo else request
        )

    def _follow_choice(self) -> None:
        """A camera that is off stays off, and only offers the new choice."""
        camera = self._camera
        if camera.follow_choice():
            was_on = camera.thread or camera.is_taken
            self.stop_camera(forget=False)
            if was_on:
                self.start_camera(None)
                camera.note_stopped(False)

    def _refresh(self) -> None:
        if not self._own_request:
            self._follow_choice()
            self._follow_view()  # at once, since the picture already has a terminal's new area
        roller, thread, self._wanted = self.roller, self._camera.thread, None
        self._camera.learn()
        has_dice = drafts.load(self._logbook.db, self._logbook.campaign().id).dice
        if thread or has_dice or roller.sides or roller.question:
            with self._open_keeper(self._logbook) as keeper:
                expected = roller.expectation(keeper, self._request(keeper))
            self._wanted = expected.words()
            self._has_owners = any(each.owners for each in expected.taught.values())
            if thread:
                thread.expected = expected.count and expected.count - len(roller.gathered)
        if thread and not self._own_request and (theirs := self._claimed.expectation()):
            self._wanted = f"{theirs.roller}'s throw, for their phone"  # it may be private
            thread.expected = theirs.count and theirs.count - self._claimed.gathered

    def _describe(self) -> Json:
        roller = self.roller
        gathered = [each.die for each in roller.gathered]
        return {
            "waiting": self._wanted,
            "gathered": list(map(die_json, gathered)),
            "so_far": meaning.seen(gathered) if gathered else "",
            "sides": {name: faces for name, (faces, _) in roller.sides.items()},
            "question": roller.question and roller.question.to_json(),
        }
