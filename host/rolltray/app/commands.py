"""The one way in for every command, from the page, the terminal, a photo or the camera."""

from collections.abc import Mapping
from typing import Any

from rolltray import games
from rolltray.app.keepers import Keeper
from rolltray.app.spelling import respell
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.logbook.tables import new_command_id
from rolltray.parse import typed
from rolltray.parse.notes import check_notes
from rolltray_core import check
from rolltray_core import games as rules
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Event, Json


def submit(
    logbook: Logbook,
    keeper: Keeper,
    command: Mapping[str, Any],
    notes: Json | None = None,
    private: bool = False,
    *,
    table: Table | None = None,
) -> Entry:
    """Send a command as a player gave it, with its notes, which stay on the laptop.

    `table` is the keeper's, if the caller has just read it.
    """
    table = table or keeper.table()
    is_about_one = isinstance(command.get("of"), int) and command["of"] in table.standing
    earlier = logbook.entry(table.id, command["of"]) if is_about_one else None
    command = {"id": new_command_id(), **respell(command, table, _as_corrected(logbook, earlier))}
    check.name(command["id"])
    private = private or command.get("private") is True
    if private and earlier and not earlier.private and _is_part_of_a_roll(earlier):
        raise RolltrayError(
            f"#{command['of']} is public, so hiding this would leave a false result on show."
            f" Leave this public too, or hide #{command['of']} first."
        )
    if notes or private:
        check_notes(notes or {})
        logbook.attach(command["id"], notes or {}, private)
    try:
        event = keeper.send({**command, "private": True} if private else command)
    except Refusal:
        logbook.detach(command["id"])
        raise
    entry = logbook.entry(event["table"], event["seq"])
    assert entry is not None
    return entry


def with_faces(command: Mapping[str, Any], faces: list[int] | str, table: Table) -> Json:
    """A command with the faces of real dice. A roll's game says which of its rollers gets which.

    They may be text, as a player typed them.
    """
    if command.get("type") not in rules.NAMES:
        return {**command, "faces": typed.faces(faces) if isinstance(faces, str) else faces}
    view, faces = games.view(command["type"]), face_list(command, faces, table)
    filled = table.filled(command)
    return dict(view.rules.with_faces(filled if view.rollers(filled) else command, faces))


def face_list(roll: Mapping[str, Any], faces: list[int] | str, table: Table) -> list[int]:
    """The faces for a roll's command, read from text if need be. The engine checks each."""
    view = games.view(roll["type"])
    if isinstance(faces, str):
        plan = table.prepared(respell(roll, table)) if view.has_systems else None
        faces = view.typed_faces(faces, plan)
    if not isinstance(faces, list | tuple):  # from JSON, it may be anything
        raise Refusal("invalid", "The faces must be a list, or text such as 3,5.")
    return faces


def _as_corrected(logbook: Logbook, entry: Entry | None) -> Event | None:
    family = logbook.family(entry.root_table, entry.root) if entry else []
    return next(
        (e.event for e in reversed(family) if games.is_roll(e.event) and not e.undone), None
    )


def _is_part_of_a_roll(entry: Entry) -> bool:
    event = entry.event
    return games.is_roll(event) or bool(games.view_of(event) and "of" in event)
