"""Refuses typed faces that the camera has just read, which would make the same dice count twice.

The second roll would even be public, since the first has used the privacy up.
`capture.typed_in` is for dice that are typed first.
"""

import time
from collections import Counter

from rolltray.app import commands
from rolltray.app.seat import Seat
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray_core import games as rules
from rolltray_core.types import Json

# A player takes about this long to type what they see, and the camera at most this long to report.
APART_S = 5.0
_RECENT = 20  # events


def require_not_just_read(
    seat: Seat, command: Json, faces: list[int] | str | None, seat_id: int | None = None
) -> None:
    """Only the seat's own rolls count, so that it learns nothing of others. None is the host's."""
    if faces is None:
        return
    for roll in rolls_since(seat.logbook, seat.campaign, "camera", time.time() - APART_S):
        if roll.seat == seat_id and roll.kind == command.get("type"):
            typed = commands.with_faces(command, faces, seat.keeper.table())
            if Counter(_faces_in(typed)) == Counter(rules.faces_of(roll.event)):
                raise RolltrayError(
                    f"The camera has just read those dice, as {roll.number}. If yours are another"
                    " throw, enter them again in a moment."
                )


def rolls_since(logbook: Logbook, campaign: Campaign, source: str, since: float) -> list[Entry]:
    """Those that stand, newest first. `since` is a Unix time."""
    return [
        entry
        for entry in logbook.arrived_since(campaign, since, _RECENT)
        if entry.event["type"] in rules.NAMES and entry.source == source and not entry.undone
    ]


def _faces_in(command: Json) -> list[int]:
    return [face for each in command.get("sides") or [command] for face in each.get("faces", [])]
