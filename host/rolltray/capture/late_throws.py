"""Holds a throw until a table can take it, as when the tray is unplugged.

It holds one. If more are made meanwhile, or the wait is long, the player is asked about the last,
since by then it may have been a throw for fun, or settled by hand.
"""

from collections.abc import Callable
from dataclasses import replace

from rolltray.camera.source import Source
from rolltray.capture import meaning
from rolltray.logbook.book import Campaign
from rolltray.vision.throw import Throw

ASK_AFTER_S = 20.0


class LateThrows:
    def __init__(self, tell: Callable[[Campaign, str, str], None]) -> None:
        """`tell` is given a dropped throw's campaign, the reason, and the dice in words."""
        self._tell = tell
        self._held: tuple[Throw, Source, float, Campaign] | None = None
        self._count = 0

    def __bool__(self) -> bool:
        return self._held is not None

    def add(self, throw: Throw, source: Source, now: float, campaign: Campaign) -> None:
        self._held, self._count = (throw, source, now, campaign), self._count + 1

    def next(self, now: float, campaign: Campaign) -> tuple[Throw, Source] | None:
        """The throw to take now. Call `done` once it has been."""
        if self._held and self._held[3] != campaign:
            self.give_up("another campaign was opened")
        if not self._held:
            return None
        throw, source, thrown_at, _ = self._held
        if self._count > 1:
            doubt = f"This is the last of {self._count} throws made while no roll could be."
        elif now - thrown_at > ASK_AFTER_S:
            doubt = "These were thrown a while ago, when no roll could be made."
        else:
            return throw, source
        return replace(throw, doubt=doubt), source

    def done(self) -> None:
        self._held, self._count = None, 0

    def give_up(self, reason: str) -> None:
        held, count = self._held, self._count
        self.done()
        if held:
            throws = "a throw" if count == 1 else f"{count} throws, the last"
            self._tell(held[3], reason, f"{throws} of {meaning.seen(held[0].dice)}")
