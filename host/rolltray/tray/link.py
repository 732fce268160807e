"""What can be done with a connected tray from inside its follower's thread."""

from typing import NoReturn, Protocol

from rolltray.logbook.book import Campaign, Logbook
from rolltray_core.types import Json


class TrayLink(Protocol):
    logbook: Logbook
    campaign: Campaign  # that of the table which it carries
    table_id: str

    def can(self, ability: str) -> bool:
        """Whether its firmware lists this ability."""

    def carry_out(self, command: Json) -> int:
        """The seq of the command's event, once that is in the logbook. Raises `Refusal`."""

    def snapshot_after(self, seq: int) -> Json:
        """Its table's contents just after a recent event, whatever has been pressed since."""

    def start_table(self, campaign: Campaign) -> NoReturn:
        """Have it go on under a new id, which belongs to this campaign. The session ends."""

    def warn(self, text: str) -> None: ...


class Attend(Protocol):
    """Decides what a tray should carry."""

    def wanted(self, logbook: Logbook) -> Campaign:
        """The campaign that it should carry now."""

    def __call__(self, link: TrayLink) -> None:
        """Called whenever the logbook has all of its events, before any queued request is sent."""
