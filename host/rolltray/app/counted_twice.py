"""Refuses typed faces that the camera has just read, which would make the same dice count twice.

The second roll would even be public, since the first has used the privacy up.
`capture.typed_in` is for dice that are typed first.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rolltray.app import commands
from rolltray.app.seat import Seat
from rolltray.logbook import drafts
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray_core import games as rules
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

# A player takes about this long to type what they see, and the camera at most this long to report.
APART_S = 5.0
_RECENT = 20  # events

# Each of the two holds it from its look at the log until its roll is there.
one_at_a_time = threading.Lock()


@contextmanager
def unless_just_read(
    seat: Seat, command: Json, faces: list[int] | str | None, seat_id: int | None = None
) -> Iterator[None]:
    """Send the command inside it. A `seat_id` of None is the host's.

    Only the seat's own rolls count, so that it learns nothing of others.
    """
    if faces is None:
        yield
        return
    with one_at_a_time:
        for roll in rolls_since(seat.logbook, seat.campaign, "camera", time.time() - APART_S):
            if roll.seat == seat_id and _may_repeat(roll, seat, command, faces):
                raise Refusal(
                    "just_read",
                    f"The camera has just read that throw, as {roll.number}. Correct it if it is"
                    " wrong. If yours is another throw, enter it again in a moment.",
                )
        yield


def rolls_since(logbook: Logbook, campaign: Campaign, source: str, since: float) -> list[Entry]:
    """Those that stand, newest first. `since` is a Unix time."""
    return [
        entry
        for entry in logbook.arrived_since(campaign, since, _RECENT)
        if entry.event["type"] in rules.NAMES and entry.source == source and not entry.undone
    ]


def _may_repeat(roll: Entry, seat: Seat, command: Json, faces: list[int] | str) -> bool:
    """The faces may differ by a slip, or because the roll cleared the first keys that were typed.

    So any will do, unless another roller has been picked or another roll set up.
    """
    if roll.kind != command.get("type"):
        return False
    table = seat.keeper.table()
    is_same_roller = table.filled(command).get("character") == roll.event.get("character")
    if is_same_roller and drafts.load(seat.logbook.db, seat.campaign.id, seat.draft_name).is_blank:
        return True
    given, read = commands.face_list(command, faces, table), rules.faces_of(roll.event)
    return sorted(given, key=repr) == sorted(read, key=repr)  # JSON may give any values
