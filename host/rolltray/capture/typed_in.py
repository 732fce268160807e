"""Knows a throw whose faces a player may have typed in before the camera could report it.

Rolling it too would count the dice twice, and asking about it could show a private die.
"""

import time
from collections import Counter
from dataclasses import replace

from rolltray import games
from rolltray.app import counted_twice, drafts
from rolltray.app.taught import faces
from rolltray.capture.camera_thread import CameraThread
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision.throw import Throw
from rolltray_core import games as rules

LAG_S = 1.5  # by which a phone's stream may be behind what the players see


class TypedThrows:
    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook
        self._frames = 0
        self.start_again()

    def start_again(self) -> None:
        """For a camera that starts, since it ignores the dice that lie there already."""
        self._landed_after = time.time()

    def all_are_known(self) -> None:
        """Every die that the picture shows has been reported."""
        self._landed_after = max(self._landed_after, time.time() - LAG_S)

    def follow(self, thread: CameraThread) -> None:
        """For when no throw is waiting."""
        is_live, self._frames = thread.frames != self._frames, thread.frames
        if is_live and thread.at_rest is not None:
            self.all_are_known()

    def unless_typed(self, throw: Throw) -> Throw | None:
        """None if it is dropped, and then the host is told. It may come back in doubt."""
        logbook, campaign, since = self._logbook, self._logbook.campaign(), self._landed_after
        if not throw.doubt:  # it was seen to roll just now
            since = max(since, time.time() - counted_twice.APART_S)
        typed = counted_twice.rolls_since(logbook, campaign, "typed", since)
        # The faces of a private roll may be mistyped, and in doubt a die is private.
        if same := next((e for e in typed if e.private or _shows_faces_of(throw, e)), None):
            notice = (
                f"The camera's throw was not rolled, since {same.number} was typed in for it."
                " If it was another throw, throw again."
            )
            drafts.tell(logbook, campaign, notice)
            return None
        if typed:
            doubt = f"{typed[0].number} was typed in meanwhile. Is this another throw?"
            return replace(throw, doubt=doubt)
        return throw


def _shows_faces_of(throw: Throw, roll: Entry) -> bool:
    thrown = rules.thrown(roll.event)
    shown = Counter[tuple[str, int] | None](
        part
        for kind, each in zip(games.view(roll.kind).kinds(thrown), thrown, strict=True)
        for face in each.faces
        for part in faces.parts(kind, face)
    )
    return Counter(die.result for die in throw.dice) <= shown
