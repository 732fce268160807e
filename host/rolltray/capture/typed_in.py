"""Knows a throw whose faces a player typed in before the camera could report it.

Rolling it too would count the dice twice, and asking about it could show a private die.
"""

import time
from collections import Counter

from rolltray import games
from rolltray.app import counted_twice
from rolltray.app.taught import faces
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision.die_shapes import SHAPES
from rolltray.vision.throw import Throw
from rolltray_core import games as rules


def roll_of(logbook: Logbook, throw: Throw, last_seen_at: float) -> Entry | None:
    """The typed roll that a throw's dice have made already, if any.

    Dice that were not seen to roll may have landed at any time since `last_seen_at`, when the
    camera last had a plain view.
    """
    since = time.time() - counted_twice.APART_S
    since = min(since, last_seen_at) if throw.doubt else since
    typed = counted_twice.rolls_since(logbook, logbook.campaign(), "typed", since)
    return next((roll for roll in typed if _could_have_made(throw, roll)), None)


def _could_have_made(throw: Throw, roll: Entry) -> bool:
    """In doubt a roll is private, so an unsure die could have shown any face of a private one."""
    thrown = rules.thrown(roll.event)
    shown = [
        part
        for kind, each in zip(games.view(roll.kind).kinds(thrown), thrown, strict=True)
        for face in each.faces
        for part in faces.parts(kind, face)
    ]
    read = Counter(die.result for die in throw.dice if die.sure or not roll.private)
    # Any die may stand in for one that has no shape of its own, such as a Fate die.
    stood_in = sum(kind not in SHAPES for kind, _ in shown)
    return (read - Counter(shown)).total() <= stood_in
