"""Whether the camera's picture may show a private die.

From the moment that a throw could be private, every die that comes into view is taken to be, until
a public roll is made of it. That ends when the camera plainly sees none but public dice. If it
sees only the tray's area, it ends for that area alone.
"""

import secrets
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from rolltray.app.damage import DamageReader
from rolltray.app.players import throw_turn
from rolltray.camera.source import View
from rolltray.capture import camera_claim, waiting
from rolltray.logbook import database, drafts, pictures, seats
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.vision import proof
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw, apart

# A preference, for whichever process has the camera next. It is true if a private die may lie
# anywhere in the picture, and it is an area if one may lie outside that.
_MAY_LIE = "camera_private_dice"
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
        self._private_drafts: dict[str, bool] = {}  # whether each has dice waiting, by its name
        self._written: object = None
        self._was_awaited = False
        self._area: list[float] | None = None
        self._clear_area: list[float] | None = None  # if a private die may lie outside it

    def resume(self) -> None:
        """For a camera that starts, and so has not seen what was thrown meanwhile."""
        self._public, self._rolls, self._written = [], {}, None
        may_lie = self._logbook.preference(_MAY_LIE)
        if isinstance(may_lie, list):
            self._clear_area, self.was_covered = may_lie, True
        elif may_lie:
            self._cover_anew()
            self._follow_rolls()
            self._public = []  # a private die may have landed where one of those once lay

    def follow_view(self, view: View) -> None:
        """A private die that the area left out has not been seen to go."""
        unturned = view.turned(0).area
        area = list(unturned) if unturned else None
        if (self.cover and area != self._area) or self._clear_area not in (None, area):
            self._cover_anew()
        self._area = area

    def update(self, at_rest: Sequence[Die] | None, for_a_secret: bool, has_owners: bool) -> None:
        """`at_rest` is all the dice in view, or None while some could be hidden or moving.

        `for_a_secret` is for a terminal's own private roll. With `has_owners`, taught dice can
        make a phone's roll at any time.
        """
        if (written := database.written(self._logbook.db)) != self._written:
            self._follow_drafts()
            self._follow_rolls()
            self._written = written
        is_awaited = for_a_secret or self._is_awaited(has_owners)
        if is_awaited and not self._was_awaited:
            self._cover_anew()
        self._was_awaited = is_awaited
        if at_rest is not None:
            public = [die for die in at_rest if self._is_public(die)]
            if self.cover and len(public) == len(at_rest) and not is_awaited:
                self.cover, self._clear_area = None, self._area
            self._public = public
        may_lie = True if self.cover else self._clear_area
        if self._logbook.preference(_MAY_LIE) != may_lie:
            self._logbook.prefer(_MAY_LIE, may_lie)

    def kept_out_of(self, throw: Throw, size: tuple[int, int] | None) -> Throw:
        """The throw, with no private die in its close-ups. `size` is the frame's."""
        hidden = [die for die in throw.spares if not self._is_public(die)]
        if not (hidden and size and throw.picture):
            return throw
        return replace(throw, picture=proof.without(hidden, throw.picture, throw.dice, size))

    def _cover_anew(self) -> None:
        self.cover, self.was_covered, self._clear_area = secrets.token_hex(4), True, None

    def _is_public(self, die: Die) -> bool:
        same = (each for each in self._public if each.result == die.result)
        return not self.cover or any(apart(die, each) < _SAME_PLACE for each in same)

    def _make_private(self, dice: Sequence[Die]) -> None:
        self._public = [e for e in self._public if all(apart(e, d) >= _SAME_PLACE for d in dice)]

    def _is_awaited(self, has_owners: bool) -> bool:
        """Whether the next throw could be private, or a private one waits for an answer."""
        private = self._private_drafts
        if private and (has_owners or drafts.HOST in private or any(private.values())):
            return True
        # A phone's claim and a terminal's wait can both end with nothing written.
        thrower = throw_turn.holder(self._logbook) if private else None
        is_a_phones = thrower and seats.draft_name(thrower.id) in private
        return bool(is_a_phones) or camera_claim.is_private(self._logbook)

    def _follow_drafts(self) -> None:
        logbook, campaign = self._logbook, self._logbook.campaign()
        phones = [seats.draft_name(seat.id) for seat in seats.in_campaign(logbook.db, campaign.id)]
        self._private_drafts = {}
        for name in (drafts.HOST, *phones):
            if drafts.load(logbook.db, campaign.id, name).private:
                thrown = waiting.load(logbook, campaign, name)[0].witnessed
                lying = [each.die for each in thrown if not each.throw.photo]
                self._make_private(lying)
                self._private_drafts[name] = bool(lying)

    def _follow_rolls(self) -> None:
        """A roll under the camera that has been made in private, or hidden, is a new secret."""
        with DamageReader(self._logbook.folder) as reader:
            rolls = reader.read(_recent_rolls, self._logbook)
        for roll, dice in rolls:
            if self._rolls.get(roll.cursor) != roll.private:
                self._make_private(dice)
                if roll.private:
                    self._cover_anew()
                else:
                    self._public += dice
        self._rolls = {roll.cursor: roll.private for roll, _ in rolls}


def _recent_rolls(logbook: Logbook) -> list[tuple[Entry, list[Die]]]:
    """Those under the camera, oldest first, with their dice."""
    return [
        (roll, msgspec.convert(pictures.reading(logbook, roll) or [], list[Die]))
        for roll in logbook.latest(logbook.campaign(), _RECENT)
        if roll.event.get("source") == "camera"
    ]
