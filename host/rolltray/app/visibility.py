"""Who may see an event. Every screen, voice and export that others can reach asks here."""

from dataclasses import dataclass
from enum import Enum
from typing import Protocol


class Audience(Enum):
    HOST = "the host, who has chosen to look"
    ROOM = "whoever can see or hear the host's screen"
    PUBLIC = "the overlay, a television, Discord, and a recap"


@dataclass(frozen=True)
class Player:
    """Whoever has a seat's phone."""

    seat: int


Viewer = Audience | Player


class Secret(Protocol):
    """An entry, or something that came of one."""

    @property
    def private(self) -> bool: ...

    @property
    def seat(self) -> int | None: ...


def may_see(audience: Viewer, entry: Secret) -> bool:
    """A player sees the private rolls that they made, but not those made for their character."""
    if isinstance(audience, Player) and entry.seat == audience.seat:
        return True
    return audience is Audience.HOST or not entry.private
