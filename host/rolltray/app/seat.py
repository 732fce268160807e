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
from rolltray.logbook.entry import Entry
from rolltray_core import games as rules
from rolltray_core.table import Table
from rolltray_core.types import Json


@dataclass(frozen=True)
class Seat:
    """The host's seat in one campaign. Like its logbook, it is for one thread."""

    logbook: Logbook
    campaign: Campaign
    keeper: Keeper

    def send(
        self,
        command: Mapping[str, Any],
        notes: Json | None = None,
        private: bool = False,
        faces: list[int] | None = None,
    ) -> Entry:
        """Any of the engine's commands. `faces` are those of real dice, as a player gave them."""
        table = self.keeper.table()
        if faces is not None:
            command = commands.with_faces(command, faces, table)
        return commands.submit(self.logbook, self.keeper, command, notes, private, table=table)

    def require_theirs(self, seq: int, character: str | None) -> None:
        """Refuse unless an event is that character's. With no character, anyone's will do."""
        if character is None:
            return
        theirs, event = character_of(self.keeper.table(), character), self.keeper.event(seq)
        if event is None:
            return  # the engine says why it cannot be found
        rollers = [each.who for each in rules.thrown(event)] if games.is_roll(event) else []
        if theirs.who not in [event.get("who"), *rollers]:
            raise RolltrayError(
                f"#{seq} is not {theirs.name}'s. Leave out --as to go ahead anyway."
            )

    def where(self, table: Table) -> Json:
        """Which table answered, for a result that is not an event."""
        keeper = "laptop" if table.id == self.campaign.table_id else "tray"
        return {"table": table.id, "keeper": keeper, "campaign": self.campaign.name}
