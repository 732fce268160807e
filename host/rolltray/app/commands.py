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
from rolltray.parse.notes import check_notes
from rolltray_core import check
from rolltray_core import games as rules
from rolltray_core.table import Table
from rolltray_core.types import Json


def submit(
    logbook: Logbook,
    keeper: Keeper,
    command: Mapping[str, Any],
    notes: Json | None = None,
    private: bool = False,
    *,
    table: Table | None = None,
) -> Entry:
    """Send a command as a player gave it, with what stays on the laptop: notes and privacy.

    `table` is the keeper's, if the caller has just read it.
    """
    table = table or keeper.table()
    command = {"id": new_command_id(), **respell(command, table)}
    check.name(command["id"])
    if private and command.get("of") in table.standing:
        earlier = logbook.entry(table.id, command["of"])
        if earlier and not earlier.private and _is_part_of_a_roll(earlier):
            raise RolltrayError(
                f"#{command['of']} is public, so hiding this would leave a false result on show."
                " Leave out --private."
            )
    if notes or private:
        check_notes(notes or {})
        logbook.attach(command["id"], notes or {}, private)
    event = keeper.send(command)
    entry = logbook.entry(event["table"], event["seq"])
    assert entry is not None
    return entry


def with_faces(command: Mapping[str, Any], faces: list[int], table: Table) -> Json:
    """A command with the faces of real dice. A roll's game says which of its rollers gets which."""
    if command.get("type") not in rules.NAMES:
        return {**command, "faces": faces}
    view = games.view(command["type"])
    filled = table.filled(command)
    return dict(view.rules.with_faces(filled if view.rollers(filled) else command, faces))


def _is_part_of_a_roll(entry: Entry) -> bool:
    event = entry.event
    return games.is_roll(event) or bool(games.view_of(event) and "of" in event)
