"""A place at the table, and what can be done from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rolltray import games
from rolltray.app import commands
from rolltray.app.keepers import Keeper
from rolltray.app.spelling import character_of
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.drafts import HOST
from rolltray.logbook.entry import Entry
from rolltray_core import games as rules
from rolltray_core.table import Table
from rolltray_core.types import Json


@dataclass(frozen=True)
class Seat:
    """The host's seat in one campaign; `players` has the others. It is for one thread."""

    logbook: Logbook
    campaign: Campaign
    keeper: Keeper

    @property
    def draft_name(self) -> str:
        return HOST

    def send(
        self,
        command: Mapping[str, Any],
        notes: Json | None = None,
        private: bool = False,
        faces: list[int] | str | None = None,
    ) -> Entry:
        """Any of the engine's commands. `faces` are those of real dice, as a player gave them."""
        table = self.keeper.table()
        if faces is not None:
            command = commands.with_faces(command, faces, table)
        return commands.submit(self.logbook, self.keeper, command, notes, private, table=table)

    def is_theirs(self, place: tuple[str, int], character: str) -> bool:
        event = self.logbook.event(*place)
        if event is None:
            return True  # so that the engine says why it cannot be found
        theirs = character_of(self.keeper.table(), character)
        rolled = rules.thrown(event) if games.is_roll(event) else []
        people = [(event.get("who"), event.get("character")), *((r.who, r.roller) for r in rolled)]
        is_here = place[0] == self.keeper.table().id  # numbers mean nothing on another table
        return any(who == theirs.who if is_here else name == theirs.name for who, name in people)

    def require_theirs(self, place: tuple[str, int], character: str | None) -> None:
        """Refuse unless an event is that character's. With no character, anyone's will do."""
        if character is not None and not self.is_theirs(place, character):
            name = character_of(self.keeper.table(), character).name
            raise RolltrayError(f"#{place[1]} is not {name}'s. Leave out --as to go ahead anyway.")

    def where(self, table: Table) -> Json:
        """Which table answered, for a result that is not an event."""
        keeper = "laptop" if table.id == self.campaign.table_id else "tray"
        return {"table": table.id, "keeper": keeper, "campaign": self.campaign.name}
