"""`--camera`: waits for a throw, and asks on the terminal when it is in doubt."""

import queue
import select
import sys
import time
from dataclasses import replace

from rolltray import names
from rolltray.app.keepers import ROLL, new_command_id
from rolltray.camera import source as sources
from rolltray.capture import camera_claim, meaning
from rolltray.capture.camera_thread import CameraThread
from rolltray.capture.roller import Question, Request, ThrowRoller
from rolltray.cli import screen
from rolltray.cli.seat import TerminalSeat
from rolltray.errors import RolltrayError
from rolltray.logbook.entry import Entry
from rolltray.parse import typed
from rolltray.vision.throw import Throw
from rolltray_core.refusal import Refusal
from rolltray_core.shapes import Json
from rolltray_core.table import Table

TICK_S = 0.05


def roll_from_camera(seat: TerminalSeat, command: Json, notes: Json) -> Entry:
    _rehearse(seat.keeper.table(), command)
    request = Request(command | {"id": new_command_id()}, notes, seat.private)
    with camera_claim.only_waiter(seat.logbook):
        while (claim := camera_claim.claim_camera(seat.logbook.folder)) is None:
            if entry := _through_the_page(seat, request):
                return entry
        try:
            return _Wait(seat, request).run()
        finally:
            claim.release()


class _Nowhere:
    def append(self, event: Json) -> None:
        """A rehearsal's event is not kept."""

    def get(self, seq: int) -> Json | None:
        return None


def _rehearse(table: Table, command: Json) -> None:
    """Whatever the table would refuse, it refuses before any dice are thrown."""
    expected = meaning.Expectation(table, names.settle(command, table))
    if command["type"] == "tide" and "pool" not in expected.command:  # the colour will tell
        expected.character.require_no_choice()
        table.plan({"game": "tide"} | {k: v for k, v in expected.command.items() if k != "type"})
        return
    copy = Table(table.snapshot(), _Nowhere(), ROLL)
    copy.next = table.next
    copy.apply(names.settle(command, table))
    if command["type"] == "contest" and not expected.sides:
        raise RolltrayError(
            "Every side has its faces, so there is nothing to throw. Drop --camera."
        )


def _through_the_page(seat: TerminalSeat, request: Request) -> Entry | None:
    """None if the page lets go of the camera first."""
    assert request.command is not None
    camera_claim.leave(seat.logbook, request, seat.keeper.table().id)
    words = ThrowRoller(seat.logbook).expectation(seat.keeper, request).words()
    screen.say(f"Throw {words}. The table page is watching, and asks if it is in doubt.", err=True)
    while True:
        taken, left = camera_claim.camera_is_taken(seat.logbook), camera_claim.is_left(seat.logbook)
        if (entry := seat.logbook.answer(request.command["id"])) or not taken:
            return entry
        if not left:
            raise RolltrayError(
                "The table page has the camera, and another table. Open this campaign there, or"
                " stop its camera."
            )
        time.sleep(TICK_S)


class _Wait:
    def __init__(self, seat: TerminalSeat, request: Request) -> None:
        self._logbook, self._game = seat.logbook, (seat.keeper, request)
        self._umpire = ThrowRoller(seat.logbook)
        self._throws: queue.SimpleQueue[Throw] = queue.SimpleQueue()
        self._told: dict[str, object] = {}

    def run(self) -> Entry:
        source = sources.required(self._logbook)
        if source == sources.DEMO:
            keeper, request = self._game
            self._game = keeper, replace(request, notes=request.notes | {"demo": True})
        view = sources.view_of(self._logbook, source)
        with CameraThread(source, view, self._throws.put) as watcher:
            watcher.wait_until_live()
            while (entry := self._step(watcher)) is None:
                self._prompt(watcher)
            return entry

    def _step(self, watcher: CameraThread) -> Entry | None:
        umpire = self._umpire
        status, message = watcher.status
        over = status in ("ended", "failed")
        try:
            throw = self._throws.get(timeout=TICK_S)
        except queue.Empty:
            pass
        else:
            if umpire.interrupts(throw) and (entry := umpire.settle(*self._game)):
                return entry
            return umpire.take(throw, time.monotonic(), *self._game)
        if umpire.is_due(time.monotonic(), watcher.rolling) or (over and umpire.gathered):
            return umpire.settle(*self._game)
        if umpire.question:
            return umpire.catch_up() or (self._answer(umpire.question) if _has_typed() else None)
        if over:
            raise RolltrayError(f"Nothing was rolled. {message}")
        return None

    def _prompt(self, watcher: CameraThread) -> None:
        umpire = self._umpire
        if self._is_news("status", watcher.status[1]) and watcher.status[0] != "ended":
            screen.say(watcher.status[1] or f"Watching {watcher.source.name}.", err=True)
        if umpire.question:
            if self._is_news("stage", umpire.question.id):
                _ask(umpire.question)
        elif self._is_news("stage", (list(umpire.sides), len(umpire.gathered))):
            expected = umpire.expectation(*self._game)
            watcher.expected = expected.count and expected.count - len(umpire.gathered)
            for side, (faces, _) in umpire.sides.items():
                if self._is_news(f"side {side}", faces):
                    screen.say(f"{side} threw {faces[0]} and {faces[1]}.", err=True)
            so_far = f"So far: {meaning.seen([each.die for each in umpire.gathered])}."
            screen.say(so_far if umpire.gathered else f"Throw {expected.words()}.", err=True)

    def _is_news(self, topic: str, value: object) -> bool:
        news, self._told[topic] = self._told.get(topic) != value, value
        return news

    def _answer(self, question: Question) -> Entry | None:
        line = sys.stdin.readline()
        if not line or line.strip().casefold() in ("q", "quit"):
            raise RolltrayError("Nothing was rolled.")
        if line.strip().casefold() in ("n", "no"):
            self._umpire.dismiss()
            return None
        try:
            return self._umpire.answer(*self._game, *_understood(line, question))
        except (RolltrayError, Refusal) as error:
            screen.say(str(error), err=True)
            return None


def _understood(line: str, question: Question) -> tuple[list[int] | None, str | None]:
    """The faces and the pool in an answer such as `3,5`, `Mind`, `Mind 3,3,1` or nothing."""
    line = "" if line.strip().casefold() in ("y", "yes") else line.strip()
    pool = line.rstrip("0123456789, ") if question.meant.game == "tide" else ""
    faces = line[len(pool) :].strip()
    return typed.faces(faces) if faces else None, pool or None


def _ask(question: Question) -> None:
    meant = question.meant
    saw = f"camera saw {meaning.seen([each.die for each in question.dice])}. {question.text}"
    guess = ",".join(map(str, meant.faces))
    whole = len(meant.faces) == meant.count
    if not screen.is_interactive():
        way = f"If that is right, use --dice {guess}." if whole else "Throw again, or use --dice."
        raise RolltrayError(f"Nothing was rolled. The {saw} {way}")
    screen.say(f"The {saw}", err=True)
    whose = f" from {meant.pool}" if meant.pool else ""
    whose += f" for {' and '.join(meant.sides)}" if meant.sides else ""
    accept = f"Press Enter for {guess}{whose}. Or type" if whole else "Type"
    pool = " or the pool" if meant.game == "tide" else ""
    screen.say(f"{accept} the faces{pool}, or throw again; q gives up.", err=True)


def _has_typed() -> bool:
    """It never waits, so that a cocked die can be thrown again while the question stands."""
    if sys.platform == "win32":
        import msvcrt

        return bool(msvcrt.kbhit())
    return bool(select.select([sys.stdin], [], [], 0)[0])
