"""The camera as a service: it watches the chosen source, and rolls what is thrown.

Any thread may call it. One thread of its own holds the logbook and the umpire, and does every job
in turn, so a throw and an answer never cross, and a slow tray never holds up the picture.
"""

import logging
import queue
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from rolltray.app.keepers import Keeper, keeper_in_play
from rolltray.camera import devices
from rolltray.camera import source as sources
from rolltray.camera.source import Source
from rolltray.capture import camera_claim, evidence
from rolltray.capture.chosen_camera import ChosenCamera
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision import proof
from rolltray.vision.photo import load_photo
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.throw import Throw, die_json
from rolltray_core.refusal import Refusal
from rolltray_core.shapes import Json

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

    `open_keeper` is called on the lookout's own thread, with its logbook, each time that it needs
    the table in play. Methods raise `RolltrayError` or `Refusal`, and all but `state` may block.
    """

    def __init__(
        self,
        open_keeper: OpenKeeper = table_in_play,
        folder: Path | None = None,
    ) -> None:
        self._open_keeper = open_keeper
        self._photo_lock = threading.Lock()  # a photo may take 300 MB, so one at a time
        self._rolls = True
        self._backlog: list[tuple[Throw, Source]] = []
        self._done: dict[str, Entry | None] = {}
        self._game: Json = {"waiting": None, "gathered": [], "sides": {}, "question": None}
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

        The choice is remembered, unless it is the demo.
        """
        source = None if choice is None else sources.named(choice)
        self._call(lambda: self._start(source))

    def stop(self, forget: bool = False) -> None:
        self._call(lambda: self._stop(forget))

    def rotate(self, degrees: int) -> None:
        self._call(lambda: self._station.set_view(self._station.view.turned(degrees)))

    def set_area(self, area: Sequence[float] | None) -> None:
        """Left, top, right and bottom, as shares of the whole preview. None is all of it."""
        station = self._station
        self._call(lambda: station.set_view(replace(station.view, area=area)))  # type: ignore[arg-type]

    def set_rolling(self, rolls: bool) -> None:
        """While False, dice are only looked at: `state()["colour"]` is theirs."""
        self._rolls = rolls

    def state(self) -> Json:
        """It never waits."""
        camera = self._station.state()
        message = self._trouble or camera["message"]
        return camera | {"message": message, "rolling": self._rolls} | self._game

    def preview(self, whole: bool = False) -> bytes | None:
        """The newest frame as a JPEG: the tray's area, or the `whole` upright picture."""
        watcher = self._station.watcher
        return watcher.preview(whole) if watcher else None

    def question_picture(self, question_id: str) -> bytes | None:
        question = self._umpire.question
        current = question is not None and question.id == question_id
        return (evidence.picture(question.dice) or None) if question and current else None

    def answer(
        self, question_id: str, faces: Sequence[int] | None = None, pool: str | None = None
    ) -> Entry | None:
        """Roll the best guess, or other faces or another pool. Sent again, it gives the same.

        None means that a side of a contest has its faces, and others have yet to throw.
        """

        def job() -> Entry | None:
            if self._umpire.question is None or self._umpire.question.id != question_id:
                raise RolltrayError("That question is closed: it was dismissed, or thrown again.")
            return self._play(partial(self._umpire.answer, faces=faces, pool=pool))

        return self._call(lambda: self._once(question_id, job))

    def dismiss(self, question_id: str) -> None:
        def job() -> None:
            if self._umpire.question and self._umpire.question.id == question_id:
                self._umpire.dismiss()

        self._call(job)

    def restart_contest(self) -> None:
        """Forget the sides that have thrown."""
        self._call(lambda: self._umpire.sides.clear())

    def photo(self, data: bytes, name: str = "The photo", key: str | None = None) -> Entry | None:
        """Roll a photo's dice, or open a question. The same `key` twice is one photo."""
        with tempfile.TemporaryDirectory() as folder, self._photo_lock:
            path = Path(folder, "photo")
            path.write_bytes(data)
            try:
                image = load_photo(path)
            except RolltrayError as error:
                raise RolltrayError(str(error).replace(str(path), name)) from None
            dice = Reader().read(image).dice
        if not dice:
            raise RolltrayError(f"{name} shows no dice. Take one from closer, in good light.")
        throw = Throw(0.0, dice, picture=proof.picture(image, dice))

        def job() -> Entry | None:
            self._settle_gathered()
            self._from_demo = False
            return self._play(partial(self._umpire.take, throw, 0.0, whole=True))

        return self._call(job if key is None else lambda: self._once(f"photo {key}", job))

    def _call(self, job: Callable[[], T]) -> T:
        if self._closed:
            raise RolltrayError("Rolltray is closing.")
        result: Future[T] = Future()
        self._jobs.put((job, result))
        return result.result()

    # Everything below runs on the lookout's own thread.

    def _run(self, folder: Path | None, opened: Future[None]) -> None:
        try:
            self._logbook = Logbook(folder)
        except Exception as error:
            opened.set_exception(error)
            return
        with self._logbook:
            self._umpire = ThrowRoller(self._logbook)
            self._station = ChosenCamera(self._logbook, self._thrown)
            opened.set_result(None)
            while self._work():
                pass
            self._stop(forget=False)

    def _work(self) -> bool:
        busy = self._station.watcher or self._backlog or self._umpire.gathered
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
        """A throw stays in the backlog until a table could be reached to take it."""
        umpire, watcher, now = self._umpire, self._station.watcher, time.monotonic()
        try:
            while self._backlog:
                self._take(*self._backlog[0], now)
                del self._backlog[0]
            if umpire.is_due(now, bool(watcher and watcher.rolling)):
                self._settle_gathered()
            umpire.catch_up()
            if self._station.is_free_again:
                self._start(self._station.source)
            if now - self._refreshed_at > REFRESH_S:
                self._refresh()
                self._refreshed_at, self._trouble = now, None
        except Exception as error:  # the thread must outlive it, and the player must be told
            if not isinstance(error, MENDABLE):
                logging.getLogger(__name__).exception("A throw could not be rolled")
                self._backlog.clear()
                umpire.dismiss()
            self._trouble = str(error)

    def _take(self, throw: Throw, source: Source, now: float) -> None:
        if self._umpire.interrupts(throw):
            self._settle_gathered()
        self._from_demo = source == sources.DEMO
        self._play(partial(self._umpire.take, throw, now))

    def _settle_gathered(self) -> None:
        if self._umpire.gathered:
            self._play(self._umpire.settle)

    def _play(self, move: Callable[[Keeper, Request], Entry | None]) -> Entry | None:
        self._refreshed_at = 0.0
        with self._open_keeper(self._logbook) as keeper:
            return move(keeper, self._request(keeper))

    def _request(self, keeper: Keeper) -> Request:
        waiting = self._station.watcher and camera_claim.waiting(self._logbook, keeper.table().id)
        request = waiting or Request()
        return (
            replace(request, notes=request.notes | {"demo": True}) if self._from_demo else request
        )

    def _refresh(self) -> None:
        umpire, watcher, waiting = self._umpire, self._station.watcher, None
        if watcher or umpire.sides or umpire.question:
            with self._open_keeper(self._logbook) as keeper:
                expected = umpire.expectation(keeper, self._request(keeper))
            waiting = expected.words()
            if watcher:
                watcher.expected = expected.count and expected.count - len(umpire.gathered)
        self._game = {
            "waiting": waiting,
            "gathered": [die_json(each.die) for each in umpire.gathered],
            "sides": {name: faces for name, (faces, _) in umpire.sides.items()},
            "question": umpire.question and umpire.question.to_json(),
        }

    def _once(self, key: str, job: Callable[[], Entry | None]) -> Entry | None:
        if key not in self._done:
            self._done[key] = job()
            self._done = dict(list(self._done.items())[-REMEMBERED_ANSWERS:])
        return self._done[key]

    def _start(self, source: Source | None) -> None:
        self._stop(forget=False)
        self._station.start(source)

    def _thrown(self, source: Source, throw: Throw) -> None:
        """This one is called on the tracker's thread."""
        if self._rolls:
            self._jobs.put((lambda: self._backlog.append((throw, source)), Future()))

    def _stop(self, forget: bool) -> None:
        self._station.stop(forget)
        if self._from_demo:
            self._umpire.dismiss()
            self._umpire.sides.clear()
