"""Who may see an event. Every screen, voice and export that others can reach asks here."""

from enum import Enum

from rolltray.logbook.entry import Entry


class Audience(Enum):
    HOST = "the host, who has chosen to look"
    ROOM = "whoever can see or hear the host's screen"
    PUBLIC = "the overlay, Discord, and a recap"


def may_see(audience: Audience, entry: Entry) -> bool:
    return audience is Audience.HOST or not entry.private
