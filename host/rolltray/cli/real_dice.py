"""`--photo` and `--camera`: real dice for a terminal's roll, and its questions about them."""

import os
import select
import sys
import time
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from rolltray import games
from rolltray.app import running
from rolltray.app.spelling import respell
from rolltray.camera import devices
from rolltray.camera import source as sources
from rolltray.capture import camera_claim, learnt, photos
from rolltray.capture.question import Question
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.capture.service import CameraService
from rolltray.cli import dice_questions, screen
from rolltray.cli.seat import TerminalSeat
from rolltray.errors import RolltrayError
from rolltray.logbook.entry import Entry
from rolltray.logbook.tables import new_command_id
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

TICK_S = 0.05


def roll_from_photos(
    seat: TerminalSeat, command: Json, notes: Json, paths: Sequence[Path]
) -> Entry:
    request, roller = _request(seat, command, notes, "--photo"), ThrowRoller(seat.logbook)
    outcome = photos.roll(seat, request, paths, roller)
    if not isinstance(outcome, Question):
        return outcome
    if not (outcome.meant.notation and screen.is_interactive()):
        raise dice_questions.unanswerable(outcome.to_json(), "photo shows", "Take another")
    while True:
        if entry := _ask_about_a_photo(seat, request, roller):
            return entry


def _ask_about_a_photo(seat: TerminalSeat, request: Request, roller: ThrowRoller) -> Entry | None:
    """The answer is faces, or the name of another photo."""
    assert roller.question
    question = roller.question.to_json()
    dice_questions.ask(question, "photo shows", "another photo's name")
    line = sys.stdin.readline()
    dice_questions.require_an_answer(line)
    path = os.path.expanduser(line.strip().strip("'\""))  # a dropped file comes in quotes
    try:
        if os.path.isfile(path):
            throw = photos.throw_in(Path(path), learnt.lessons_of(seat.logbook))
            return roller.take(throw, 0.0, seat.keeper, request, whole=True)
        return roller.answer(seat.keeper, request, *dice_questions.understood(line, question))
    except (RolltrayError, Refusal) as error:
        screen.say(str(error), err=True)
        return None


def roll_from_camera(seat: TerminalSeat, command: Json, notes: Json) -> Entry:
    logbook, request = seat.logbook, _request(seat, command, notes, "--camera")
    if not camera_claim.camera_is_taken(logbook):
        sources.required(logbook)
    with (
        camera_claim.only_waiter(logbook),
        CameraService(
            lambda own: nullcontext(running.keeper(own, seat.campaign)), logbook.folder, request
        ) as service,
    ):
        return _Wait(seat, request, service).run()


def _request(seat: TerminalSeat, command: Json, notes: Json, option: str) -> Request:
    """Whatever the table would refuse, it refuses before any dice are looked at."""
    table = seat.keeper.table()
    view, plan = games.view(command["type"]), table.prepared(respell(command, table))
    is_said = "notation" in table.filled(command)
    if is_said and (unreadable := view.unreadable(plan)):
        raise RolltrayError(f"{unreadable} Use --dice.")
    if not view.rules.dice(plan):
        raise RolltrayError(
            f"Every side has its faces, so there is nothing to throw. Drop {option}."
        )
    return Request(command | {"id": new_command_id()}, notes, seat.private)


class _Wait:
    """Shows what the camera's service says, and passes on the player's answers."""

    def __init__(self, seat: TerminalSeat, request: Request, service: CameraService) -> None:
        self._seat, self._request, self._service = seat, request, service
        self._told: dict[str, object] = {}
        self._was_live = False

    def run(self) -> Entry:
        assert self._request.command
        logbook, command_id = self._seat.logbook, self._request.command["id"]
        self._through_the_page(command_id)
        if not logbook.answer(command_id):
            self._service.start()
        while not (entry := logbook.answer(command_id)):
            state = self._service.state()
            self._was_live |= state["status"] in ("live", "ended")
            if state["question"]:
                self._put(state["question"])
            elif state["status"] in ("ended", "failed"):
                self._service.finish_throws()
                if not (logbook.answer(command_id) or self._service.state()["question"]):
                    raise RolltrayError(f"Nothing was rolled. {state['message']}")
            elif self._was_live:
                self._prompt(state)
            elif state["status"] != "opening" and not self._service.waits_for_camera:
                raise RolltrayError(state["message"])
            devices.notice_changes()
            time.sleep(TICK_S)
        return entry

    def _through_the_page(self, command_id: str) -> None:
        """While the page has the camera, its next throw goes to this command."""
        seat, logbook = self._seat, self._seat.logbook
        if not camera_claim.camera_is_taken(logbook):
            return
        camera_claim.leave(logbook, self._request, seat.keeper.table().id)
        words = ThrowRoller(logbook).expectation(seat.keeper, self._request).words()
        screen.say(
            f"Throw {words}. The table page is watching, and asks if it is in doubt.", err=True
        )
        while camera_claim.camera_is_taken(logbook) and not logbook.answer(command_id):
            if not camera_claim.is_left(logbook):
                raise RolltrayError(
                    "The table page has the camera, and another table. Open this campaign there,"
                    " or stop its camera."
                )
            time.sleep(TICK_S)
        if not logbook.answer(command_id):
            sources.required(logbook)

    def _prompt(self, state: Json) -> None:
        self._tell("status", state["message"] or f"Watching {state['source']['name']}.")
        for side, faces in state["sides"].items():
            self._tell(f"side {side}", f"{side} threw {' and '.join(map(str, faces))}.")
        if state["so_far"]:
            self._tell("stage", f"So far: {state['so_far']}.")
        elif state["waiting"]:
            self._tell("stage", f"Throw {state['waiting']}.")

    def _tell(self, topic: str, words: str) -> None:
        if self._told.get(topic) != words:
            self._told[topic] = words
            screen.say(words, err=True)

    def _require_more_throws(self, question: Json) -> None:
        """With nobody to type, only the camera can give the next die."""
        if self._service.state()["status"] in ("ended", "failed"):
            self._service.finish_throws()
            now = self._service.state()
            if now["question"] and now["question"]["id"] == question["id"]:
                raise RolltrayError(f"Nothing was rolled. {question['text']} {now['message']}")

    def _put(self, question: Json) -> None:
        if self._told.get("stage") != question["id"]:
            self._told["stage"] = question["id"]
            if screen.is_interactive():
                again = "just throw" if question["next_die"] else "throw again"
                dice_questions.ask(question, "camera saw", again)
            elif question["next_die"]:
                screen.say(question["text"], err=True)
            else:
                raise dice_questions.unanswerable(question, "camera saw", "Throw again")
        if not screen.is_interactive():
            self._require_more_throws(question)
            return
        if not _has_typed():
            return
        line = sys.stdin.readline()
        dice_questions.require_an_answer(line)
        try:
            if line.strip().casefold() in ("n", "no"):
                self._service.dismiss(question["id"])
            else:
                self._service.answer(question["id"], *dice_questions.understood(line, question))
        except (RolltrayError, Refusal) as error:
            screen.say(str(error), err=True)


def _has_typed() -> bool:
    """It never waits, so that a cocked die can be thrown again while the question stands."""
    if sys.platform == "win32":
        import msvcrt  # noqa: PLC0415 (Windows alone has it)

        return bool(msvcrt.kbhit())
    return bool(select.select([sys.stdin], [], [], 0)[0])
