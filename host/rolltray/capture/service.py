"""The camera as a service: it watches the chosen source, and rolls what is thrown.

Any thread may call it. One thread of its own holds the logbook and the roller, and does every job
in turn, so a throw and an answer never cross, and a slow tray never holds up the picture.
"""

import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from rolltray.app.keepers import Keeper, keeper_in_play
from rolltray.camera import devices
from rolltray.camera import source as sources
from rolltray.camera.source import Source
from rolltray.capture import evidence, learnt, photos
from rolltray.capture.chosen_camera import ChosenCamera
from rolltray.capture.demo import Demo
from rolltray.capture.dispatch import REFRESH_S, Dispatcher, OpenKeeper
from rolltray.capture.pause import Pause
from rolltray.capture.roller import Request
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw
from rolltray_core.types import Json

TICK_S = 0.05
REMEMBERED_ANSWERS = 64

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
        self.pause = Pause()
        self._photos_being_read: set[object] = set()
        self._done: dict[str, Entry | None] = {}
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
            self._dispatcher.start_camera(source)
            if self._own_request is None:
                self._camera.note_stopped(False)

        self._call(job)

    def resume(self) -> None:
        """Watch the remembered source, unless the player had stopped it."""
        self._call(
            lambda: None if self._camera.was_stopped else self._dispatcher.start_camera(None)
        )

    def stop(self, forget: bool = False) -> None:
        def job() -> None:
            self._camera.note_stopped(True)
            self._dispatcher.stop_camera(forget)

        self._call(job)

    def rotate(self, degrees: int) -> None:
        self._call(lambda: self._camera.set_view(self._camera.view.turned(degrees)))

    def set_area(self, area: Sequence[float] | None) -> None:
        """Left, top, right and bottom, as shares of the whole preview. None is all of it."""
        camera = self._camera
        self._call(lambda: camera.set_view(replace(camera.view, area=area)))  # type: ignore[arg-type]

    def set_rolling(self, rolls: bool, tab: str | None = None) -> None:
        """While False, dice are only looked at: `state()["colour"]` is theirs. See `Pause`."""
        if rolls:
            self.pause.end(tab, seen[1] if (seen := self.in_view()) else ())
        else:
            self.pause.begin(tab)

    def in_view(self) -> tuple[Array, Sequence[Die]] | None:
        """The newest frame of the tray's area, and the dice at rest in it. It never waits."""
        thread = self._camera.thread
        return thread.seen if thread and thread.status[0] == "live" else None

    def state(self) -> Json:
        """It never waits."""
        camera = self._camera.state()
        message = self._dispatcher.trouble or camera["message"]
        paused, reading = self.pause.words(), len(self._photos_being_read)
        own = {"message": message, "rolling": not paused, "paused": paused, "reading": reading}
        private = self._dispatcher.private_dice
        own |= {"cover": private.cover, "was_covered": private.was_covered}
        return camera | own | self._dispatcher.shown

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
            self._dispatcher.tick()
            self._dispatcher.conclude()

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
            return self._dispatcher.play(answer)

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
            throw = photos.throw_in_upload(data, name, learnt.lessons_in(self._logbook.folder))
        finally:
            self._photos_being_read.remove(mark)
        job = partial(self._dispatcher.photo, throw)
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
                self._camera = ChosenCamera(self._logbook, self._thrown, not self._own_request)
                self._dispatcher = Dispatcher(
                    self._logbook, self._camera, self._open_keeper, self._own_request
                )
                self._roller = self._dispatcher.roller
            except Exception as error:  # it is raised again in the thread that waits for this one
                opened.set_exception(error)
                return
            self._dispatcher.tick()  # a question may have outlived a restart
            opened.set_result(None)
            while self._work():
                pass
            self._dispatcher.stop_camera(forget=False)

    def _work(self) -> bool:
        busy = self._camera.thread or self._dispatcher.is_busy
        try:
            waiting = self._jobs.get(timeout=TICK_S if busy else REFRESH_S)
        except queue.Empty:
            self._dispatcher.tick()
            return True
        if waiting is None:
            return False
        job, result = waiting
        try:
            value = job()
        except Exception as error:  # it is raised again in the caller's thread
            result.set_exception(error)
        else:
            self._dispatcher.tick(afresh=True)
            result.set_result(value)
        return True

    def _once(self, key: str, job: Callable[[], Entry | None]) -> Entry | None:
        if key not in self._done:
            self._done[key] = job()
            self._done = dict(list(self._done.items())[-REMEMBERED_ANSWERS:])
        return self._done[key]

    def _thrown(self, source: Source, throw: Throw) -> None:
        """This one is called on the tracker's thread."""
        if not self.pause.covers(throw):
            self._jobs.put((lambda: self._dispatcher.thrown(throw, source), Future()))
