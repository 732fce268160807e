"""Whether the camera's picture may show a private die.

From the moment that a throw could be private, every die that comes into view is taken to be, until
a public roll is made of it. That ends when the camera plainly sees none but public dice.
"""

import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from rolltray.app.players import throw_turn
from rolltray.camera.source import View
from rolltray.capture import camera_claim, waiting
from rolltray.logbook import drafts, pictures, seats
from rolltray.logbook.book import Logbook
from rolltray.vision import proof
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw, apart

_MAY_LIE = "camera_private_dice"  # a preference, for whichever process has the camera next
_RECENT = 20  # events whose dice may still lie under the camera
_SAME_PLACE = 0.4  # in widths of a die


class PrivateDice:
    """It is for one thread, but any may read `cover` and `was_covered`."""

    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook
        self.cover: str | None = None  # new for each secret, so that a look at one shows no other
        self.was_covered = False
        self._public: list[Die] = []
        self._rolls: dict[int, bool] = {}  # whether each was private, by its cursor
        self._was_awaited = False
        self._view: View | None = None
        self._may_lie_outside = False

    def resume(self) -> None:
        """For a camera that starts, and so has not seen what was thrown meanwhile."""
        self._public, self._rolls = [], {}
        if self._logbook.preference(_MAY_LIE):
            self._cover_anew()

    def follow_view(self, view: View) -> None:
        """A private die that a smaller area leaves out has not been picked up."""
        if self._view not in (None, view) and (self.cover or self._may_lie_outside):
            self._may_lie_outside = view.area is not None
            self._cover_anew()
        self._view = view

    def update(self, at_rest: Sequence[Die] | None, for_a_secret: bool, has_owners: bool) -> None:
        """`at_rest` is all the dice in view, or None while some could be hidden or moving.

        `for_a_secret` is for a terminal's own private roll. With `has_owners`, taught dice can
        make a phone's roll at any time.
        """
        is_awaited = self._follow_drafts(has_owners) or for_a_secret
        if self._follow_rolls() or (is_awaited and not self._was_awaited):
            self._cover_anew()
        self._was_awaited = is_awaited
        if at_rest is not None:
            public = [die for die in at_rest if self._is_public(die)]
            if len(public) == len(at_rest) and not is_awaited:
                self.cover = None
            self._public = public
        if bool(self._logbook.preference(_MAY_LIE)) != bool(self.cover):
            self._logbook.prefer(_MAY_LIE, bool(self.cover) or None)

    def kept_out_of(self, throw: Throw, size: tuple[int, int] | None) -> Throw:
        """The throw, with no private die in its close-ups. `size` is the frame's."""
        hidden = [die for die in throw.spares if not self._is_public(die)]
        if not (hidden and size and throw.picture):
            return throw
        return replace(throw, picture=proof.without(hidden, throw.picture, throw.dice, size))

    def _cover_anew(self) -> None:
        self.cover, self.was_covered = secrets.token_hex(4), True

    def _is_public(self, die: Die) -> bool:
        same = (each for each in self._public if each.result == die.result)
        return not self.cover or any(apart(die, each) < _SAME_PLACE for each in same)

    def _make_private(self, dice: Sequence[Die]) -> None:
        self._public = [e for e in self._public if all(apart(e, d) >= _SAME_PLACE for d in dice)]

    def _follow_drafts(self, has_owners: bool) -> bool:
        """Whether the next throw could be private, or a private one waits for an answer."""
        logbook, campaign = self._logbook, self._logbook.campaign()
        thrower = throw_turn.holder(logbook)
        may_throw = {drafts.HOST: True} | {
            seats.draft_name(seat.id): has_owners or bool(thrower and thrower.id == seat.id)
            for seat in seats.in_campaign(logbook.db, campaign.id)
        }
        is_awaited = camera_claim.is_private(logbook)
        for name, is_next in may_throw.items():
            if drafts.load(logbook.db, campaign.id, name).private:
                thrown = waiting.load(logbook, campaign, name)[0].witnessed
                lying = [each.die for each in thrown if not each.throw.photo]
                self._make_private(lying)
                is_awaited |= is_next or bool(lying)
        return is_awaited

    def _follow_rolls(self) -> bool:
        """Whether a roll under the camera has been made in private, or hidden, since last time."""
        try:
            latest = self._logbook.latest(self._logbook.campaign(), _RECENT)
        except (sqlite3.Error, msgspec.DecodeError):  # the page reports damage, and play goes on
            return False
        rolls = [each for each in latest if each.event.get("source") == "camera"]
        changed = [each for each in rolls if self._rolls.get(each.cursor) != each.private]
        self._rolls = {each.cursor: each.private for each in rolls}
        for roll in sorted(changed, key=lambda each: each.cursor):
            dice = msgspec.convert(pictures.reading(self._logbook, roll) or [], list[Die])
            self._make_private(dice)
            self._public += [] if roll.private else dice
        return any(each.private for each in changed)
