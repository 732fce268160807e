"""The camera as a service: it watches the chosen source, and rolls what is thrown.

Any thread may call it. One thread of its own holds the logbook and the roller, and does every job
in turn, so a throw and an answer never cross, and a slow tray never holds up the picture.
"""

import logging
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from rolltray.app.drafts import tell_not_rolled
from rolltray.app.keepers import Keeper, keeper_in_play
from rolltray.camera import devices
from rolltray.camera import source as sources
from rolltray.camera.source import Source
from rolltray.capture import camera_claim, evidence, meaning, photos
from rolltray.capture.chosen_camera import ChosenCamera
from rolltray.capture.demo import Demo
from rolltray.capture.late_throws import LateThrows
from rolltray.capture.pause import Pause
from rolltray.capture.players_dice import ClaimedThrows
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision.throw import Throw, die_json
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

TICK_S = 0.05
REFRESH_S = 0.3  # between looks at the table, for what the next throw will mean
REMEMBERED_ANSWERS = 64
MENDABLE = (RolltrayError, Refusal, sqlite3.Error, OSError)

OpenKeeper = Callable[[Logbook], AbstractContextManager[Keeper]]
T = TypeVar("T")


def table_in_play(logbook: Logbook) -> AbstractContextManager[Keeper]:
    return keeper_in_play(logbook, logbook.campaign(), None)


class CameraService:
    """Its rolls show up in the logbook, like any others.

    `open_keeper` is called on the service's own thread, with its logbook, each time that it needs
    the table in play. Methods raise `RolltrayError` or `Refusal`, and all but `state` may block.
    With a `request`, throws are for that command, and not for the roll that is set up.
    """

    def __init__(
        self,
        open_keeper: OpenKeeper = table_in_play,
        folder: Path | None = None,
        request: Request | None = None,
    ) -> None:
        self._open_keeper, self._own_request = open_keeper, request
        self._photo_lock = threading.Lock()  # a photo may take 300 MB, so one at a time
        self._pause = Pause()
        self._photos_being_read: set[object] = set()
        self._wanted: str | None = None
        self._done: dict[str, Entry | None] = {}
        self._game: Json = {
            "waiting": None,
            "gathered": [],
            "so_far": "",
            "sides": {},
            "question": None,
        }
        self._trouble: str | None = None
        self._from_demo = False
        self._refreshed_at = 0.0
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]
        self._jobs = queue.SimpleQueue()
        self._closed = False
        opened: Future[None] = Future()
        self._thread = threading.Thread(target=self._run, args=(folder, opened), daemon=True)
        self._thread.start()
        opened.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._jobs.put(None)
        self._thread.join()

    def cameras(self) -> list[Json]:
        """Those plugged in. `start` takes any one's `choice`."""
        found = enumerate(devices.plugged_in(), 1)
        return [{"choice": each.path or str(at), "name": each.name} for at, each in found]

    def start(self, choice: str | None = None) -> None:
        """Watch a camera, a stream URL or `demo`; or the remembered source, if there is one.

        The choice is remembered, unless it is the demo. That plays in a sandbox, except for a
        `request`, which takes its throws for real.
        """
        source = None if choice is None else sources.named(choice)

        def job() -> None:
            self._start(source)
            if self._own_request is None:
                self._camera.note_stopped(False)

        self._call(job)

    def resume(self) -> None:
        """Watch the remembered source, unless the player had stopped it."""
        self._call(lambda: None if self._camera.was_stopped else self._start(None))

    def stop(self, forget: bool = False) -> None:
        def job() -> None:
            self._camera.note_stopped(True)
            self._stop(forget)

        self._call(job)

    def rotate(self, degrees: int) -> None:
        self._call(lambda: self._camera.set_view(self._camera.view.turned(degrees)))

    def set_area(self, area: Sequence[float] | None) -> None:
        """Left, top, right and bottom, as shares of the whole preview. None is all of it."""
        camera = self._camera
        self._call(lambda: camera.set_view(replace(camera.view, area=area)))  # type: ignore[arg-type]

    def set_rolling(self, rolls: bool, tab: str | None = None) -> None:
        """While False, dice are only looked at: `state()["colour"]` is theirs. See `Pause`."""
        (self._pause.end if rolls else self._pause.begin)(tab)

    def state(self) -> Json:
        """It never waits."""
        camera = self._camera.state()
        message = self._trouble or camera["message"]
        paused, reading = self._pause.words(), len(self._photos_being_read)
        own = {"message": message, "rolling": not paused, "paused": paused, "reading": reading}
        return camera | own | self._game

    @property
    def demo(self) -> Demo | None:
        return self._camera.demo

    @property
    def is_watching(self) -> bool:
        """Whether a throw under the camera can become a roll."""
        return self._camera.thread is not None

    @property
    def waits_for_camera(self) -> bool:
        """Whether another Rolltray has the camera."""
        return self._camera.is_taken

    def look_again(self) -> None:
        """Bring the question up to date soon, since the roll that it is about may have changed."""
        self._jobs.put((lambda: None, Future()))

    def finish_throws(self) -> None:
        """Roll, or ask about, all that has been thrown, and wait for no more dice."""

        def job() -> None:
            self._tick()
            self._conclude()

        self._call(job)

    def preview(self, whole: bool = False) -> bytes | None:
        """The newest frame as a JPEG: the tray's area, or the `whole` upright picture."""
        thread = self._camera.shown
        return thread.preview(whole) if thread else None

    def question_picture(self, question_id: str) -> bytes | None:
        question = self._roller.question
        current = question is not None and question.id == question_id
        return (evidence.picture(question.pictured) or None) if question and current else None

    def answer(
        self, question_id: str, faces: Sequence[int] | str | None = None, pool: str | None = None
    ) -> Entry | None:
        """Roll the best guess, or other faces or another pool. Sent again, it gives the same.

        None means that other sides of a contest have yet to throw, or that more dice are owed.
        """

        def job() -> Entry | None:
            answer = partial(self._roller.answer, faces=faces, pool=pool, question_id=question_id)
            return self._play(answer)

        return self._call(lambda: self._once(question_id, job))

    def dismiss(self, question_id: str) -> None:
        def job() -> None:
            if self._roller.question and self._roller.question.id == question_id:
                self._roller.dismiss()

        self._call(job)

    def restart_contest(self) -> None:
        """Forget the sides that have thrown."""
        self._call(self._roller.start_again)

    def photo(self, data: bytes, name: str = "The photo", key: str | None = None) -> Entry | None:
        """Roll a photo's dice, or open a question. The same `key` twice is one photo."""
        self._photos_being_read.add(mark := object())
        try:
            with self._photo_lock:
                throw = photos.throw_in_upload(data, name)
        finally:
            self._photos_being_read.remove(mark)

        def job() -> Entry | None:
            self._conclude()
            self._from_demo = False
            return self._play(partial(self._roller.take, throw, 0.0, whole=True))

        return self._call(job if key is None else lambda: self._once(f"photo {key}", job))

    def _call(self, job: Callable[[], T]) -> T:
        if self._closed:
            raise RolltrayError("Rolltray is closing.")
        result: Future[T] = Future()
        self._jobs.put((job, result))
        return result.result()

    # Everything below runs on the service's own thread.

    def _run(self, folder: Path | None, opened: Future[None]) -> None:
        with ExitStack() as stack:
            try:
                self._logbook = stack.enter_context(Logbook(folder))
                self._roller = ThrowRoller(self._logbook)
                self._claimed = ClaimedThrows(self._logbook)
                self._late_throws = LateThrows(partial(tell_not_rolled, self._logbook))
                self._camera = ChosenCamera(self._logbook, self._thrown, not self._own_request)
            except Exception as error:  # it is raised again in the thread that waits for this one
                opened.set_exception(error)
                return
            self._tick()  # a question may have outlived a restart
            opened.set_result(None)
            while self._work():
                pass
            self._stop(forget=False)

    def _work(self) -> bool:
        gathered = self._roller.gathered or self._claimed.gathered
        busy = self._camera.thread or self._late_throws or gathered
        try:
            waiting = self._jobs.get(timeout=TICK_S if busy else REFRESH_S)
        except queue.Empty:
            self._tick()
            return True
        if waiting is None:
            return False
        job, result = waiting
        try:
            value = job()
        except Exception as error:  # it is raised again in the caller's thread
            result.set_exception(error)
        else:
            self._refreshed_at = 0.0
            self._tick()
            result.set_result(value)
        return True

    def _tick(self) -> None:
        roller, thread, now = self._roller, self._camera.thread, time.monotonic()
        try:
            roller.catch_up()
            if late := self._late_throws.next(now, self._logbook.campaign()):
                self._take(*late, now)
                self._late_throws.done()
            if roller.is_due(now, bool(thread and thread.rolling)):
                self._conclude()
            self._claimed.tick(now, bool(thread and thread.rolling))
            if self._camera.is_free_again:
                self._start(self._camera.source)
            if now - self._refreshed_at > REFRESH_S:
                self._refresh()
                self._refreshed_at, self._trouble = now, None
        except Exception as error:  # the thread must outlive it, and the player must be told
            if not isinstance(error, MENDABLE):
                logging.getLogger(__name__).exception("A throw could not be rolled")
                with suppress(sqlite3.Error):
                    self._late_throws.done()
                    roller.start_again()
            self._trouble = str(error)
        self._show_dice()

    def _take(self, throw: Throw, source: Source, now: float) -> None:
        if self._roller.interrupts(throw):
            self._conclude()
        if not (self._own_request or self._roller.gathered) and self._claimed.take(throw, now):
            return
        self._from_demo = source == sources.DEMO
        self._play(partial(self._roller.take, throw, now))

    def _conclude(self) -> None:
        if self._roller.gathered:
            self._play(self._roller.conclude)

    def _play(self, move: Callable[[Keeper, Request], Entry | None]) -> Entry | None:
        self._refreshed_at = 0.0
        with self._open_keeper(self._logbook) as keeper:
            return move(keeper, self._request(keeper))

    def _request(self, keeper: Keeper) -> Request:
        request = self._own_request
        if request is None and self._camera.thread and camera_claim.is_left(self._logbook):
            request = camera_claim.waiting(self._logbook, keeper.table().id)
        request = request or Request()
        return (
            replace(request, notes=request.notes | {"demo": True}) if self._from_demo else request
        )

    def _refresh(self) -> None:
        roller, thread, self._wanted = self._roller, self._camera.thread, None
        has_dice = drafts.load(self._logbook.db, self._logbook.campaign().id).dice
        if thread or has_dice or roller.sides or roller.question:
            with self._open_keeper(self._logbook) as keeper:
                expected = roller.expectation(keeper, self._request(keeper))
            self._wanted = expected.words()
            if thread:
                thread.expected = expected.count and expected.count - len(roller.gathered)
        if thread and not self._own_request and (theirs := self._claimed.expectation()):
            self._wanted = f"{theirs.roller}'s throw, for their phone"  # it may be private
            thread.expected = theirs.count and theirs.count - self._claimed.gathered

    def _show_dice(self) -> None:
        roller = self._roller
        gathered = [each.die for each in roller.gathered]
        self._game = {
            "waiting": self._wanted,
            "gathered": list(map(die_json, gathered)),
            "so_far": meaning.seen(gathered) if gathered else "",
            "sides": {name: faces for name, (faces, _) in roller.sides.items()},
            "question": roller.question and roller.question.to_json(),
        }

    def _once(self, key: str, job: Callable[[], Entry | None]) -> Entry | None:
        if key not in self._done:
            self._done[key] = job()
            self._done = dict(list(self._done.items())[-REMEMBERED_ANSWERS:])
        return self._done[key]

    def _start(self, source: Source | None) -> None:
        self._stop(forget=False)
        self._camera.start(source)

    def _thrown(self, source: Source, throw: Throw) -> None:
        """This one is called on the tracker's thread."""

        def job() -> None:
            if self._camera.thread:
                self._late_throws.add(throw, source, time.monotonic(), self._logbook.campaign())

        if not self._pause.words():
            self._jobs.put((job, Future()))

    def _stop(self, forget: bool) -> None:
        self._camera.stop(forget)
        self._late_throws.give_up("the camera was stopped")
        if self._from_demo:
            self._from_demo = False
            self._roller.start_again()
