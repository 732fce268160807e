"""Frames to throws. It does no I/O and keeps no clock: it is fed pictures and their times.

- A `Tabletop` knows which die lies where. This decides when to read, and when a throw is over.
- Stillness is judged on each die, in seconds. A hand may move elsewhere in the picture.
- Searching a whole frame takes longer than a frame lasts, so it is done only when something has
  come to rest. Further votes are close looks at the dice that were found.
"""

import copy
import math
import statistics
from collections import deque
from collections.abc import Callable, Sequence
from itertools import compress

import cv2
import numpy as np

from rolltray.vision import proof
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Box, Die, Reading
from rolltray.vision.throw import Throw, centre
from rolltray.vision.tracking import camera_motion, cover, moves
from rolltray.vision.tracking.arrival import Arrival, Spot
from rolltray.vision.tracking.backdrop import Glimpse, thumbnail
from rolltray.vision.tracking.opening import Opening
from rolltray.vision.tracking.tabletop import RESTED_S, SAME_THROW_S, Tabletop
from rolltray.vision.tracking.tracks import Track

# The time between searches: at least, while dice land, while anything moves, and at most.
SEARCH_S, LANDING_S, STIRRED_S, REFRESH_S = 0.06, 0.25, 1.0, 5.0
CARRIED_S = 2.0
DARK = 6  # the mean level below which a frame shows nothing
QUIET_S = 0.13  # since anything last rolled
LONGEST_ROLL_S = 4.0  # from the first die at rest to the report, whatever else moves
HIDDEN_S = 0.5  # the wait for the thrower's hand to uncover more dice
COVERED_S = 1.0  # the same, where it has lain over part of the throw all the while
START_S = 1.5
CALM_S = 0.7
DOUBTS = {
    Arrival.HANDLED: "The dice were not seen to roll: a hand set them down, or hid them.",
    Arrival.UNSEEN: "The dice were not seen to roll: the picture had stopped.",
    Arrival.UNDER_WAY: "The dice were already rolling when the picture began.",
}
COVERED = "A hand or its shadow lay over part of the throw, and could be hiding a die."
# With fewer frames than this, a die can land and be picked up between two of them.
LEAST_FPS = 7
FEW_FRAMES = (
    "The camera gives too few frames to see every die land: add light, or close other apps."
)

Wanted = Callable[[Box], bool]
Read = Callable[[Array, Sequence[Box] | Wanted], Reading]


def anywhere(box: Box) -> bool:
    return True


class Tracker:
    """`read` reads the dice in some boxes, or searches a frame and reads what is wanted."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._fed_at = math.inf  # so that the first frame begins afresh
        blank = np.zeros((1, 1, 3), np.uint8)
        self._begin(blank, blank, self._fed_at)

    @property
    def dice(self) -> list[Die]:
        """The dice that are at rest in view, from left to right."""
        resting = [each for each in self._table.landing if each.arrival and each.lost_at is None]
        return _dice(self._table.lying + resting)

    @property
    def busy(self) -> bool:
        """Whether dice may be on their way: something rolls, or has stopped and is being read."""
        rolling = self._fed_at - self._rolled_at < QUIET_S
        return rolling or any(each.arrival and each.arrival.is_new for each in self._table.landing)

    @property
    def sees_all(self) -> bool:
        """Whether `dice` are all that there are: nothing has moved of late, and no hand is in."""
        table = self._table
        if table.landing or table.missing or not table.history or table.history[-1].hand.any():
            return False
        return table.changed_at <= self._searched_at and self._fed_at > table.changed_at + CALM_S

    def feed(self, image: Array, t: float, expected: int | None = None) -> Throw | None:
        """Take the next 8-bit BGR frame, which must not be changed afterwards.

        With `expected` dice at rest, there is no wait for a hand beside them to uncover more.
        """
        small = thumbnail(image)
        if sum(cv2.mean(small)[:3]) < 3 * DARK:
            return None
        if image.shape != self._table.shape or t < self._fed_at:
            self._begin(image, small, t)
        table, step_s, self._fed_at = self._table, t - self._fed_at, t
        self._steps_s.append(step_s)
        now = table.see(small, t)
        shifted = table.follow(image, now)
        if any(not table.explained(mover) for mover in now.movers):
            self._rolled_at = t
        if self._opening.ends_with(now, table.stir(now)) and (tumbled := self._tumbled(image)):
            now = table.begin_with(tumbled, image, now)
        elif self._worth_searching(now):
            self._search(image, now)
        else:
            self._look_closely(shifted, image, now)
        table.place(now)
        table.look_for_missing(image, now, step_s, self.busy)
        return self._report(now, expected) if table.landing else None

    def flush(self) -> Throw | None:
        """At the end of a video: the dice that had come to rest, with no more waiting."""
        landed = [each for each in self._table.landing if each.stayed]
        return self._throw(landed, self._fed_at, self._is_covered(landed)) if landed else None

    def _begin(self, image: Array, small: Array, t: float) -> None:
        self._table = Tabletop(image, small, t)
        self._opening = Opening(t)
        self._began_at = self._fed_at = t
        self._steps_s: deque[float] = deque(maxlen=9)
        self._searched_at = self._rolled_at = self._thrown_at = -math.inf

    def _tumbled(self, image: Array) -> list[Die]:
        """The dice that were rolling as the video began, unless they have been reported."""
        dice = self._read(image, anywhere).dice if self._thrown_at < self._began_at else ()
        spots = [Spot.of(die.box, self._table.scale) for die in dice]
        return list(compress(dice, self._opening.tumbled(spots)))

    def _worth_searching(self, now: Glimpse) -> bool:
        table = self._table
        since = now.t - self._searched_at
        if since < SEARCH_S:
            return False
        if self._searched_at <= self._rolled_at < now.t:
            return True
        if table.changed_at <= self._searched_at or since > STIRRED_S:
            return since > (STIRRED_S if table.changed_at > self._searched_at else REFRESH_S)
        moved_at = table.backdrop.moved_at
        rested = (moved_at > self._searched_at) & (moved_at < now.t - RESTED_S)
        landed = (rested & now.small_things).sum() > 0.4 * table.die_px**2
        return since > LANDING_S and (landed or not now.stirred)

    def _search(self, image: Array, now: Glimpse) -> None:
        """Unless it is long since the last, it reads only what is new and in no hand."""
        table = self._table

        def wanted(box: Box) -> bool:
            spot = Spot(complex(box[0] + box[2], box[1] + box[3]) / 2 * table.scale, table.die_px)
            moved_at = table.backdrop.moved_at[spot.window(1.5)].max(initial=0)
            known = (abs(spot.centre - each.centre) < 0.4 * each.size for each in lying)
            return moved_at > now.t - REFRESH_S and not any(known) and spot.around(now.hand) < 0.6

        lying = [each.spot(table.scale) for each in table.lying]
        stopped = self._searched_at <= self._rolled_at < now.t
        thorough, self._searched_at = now.t - self._searched_at > REFRESH_S, now.t
        reading = self._read(image, anywhere if thorough else wanted)
        table.take_in(reading, table.landing + table.lying * thorough, image, now)
        if stopped and (boxes := table.unclaimed_stops(now)):
            plain = tuple(die for die in self._read(image, boxes).dice if die.sure)
            table.take_in(Reading(plain, 0.0), [], image, now)

    def _look_closely(self, shifted: list[Box], image: Array, now: Glimpse) -> None:
        table = self._table
        voting = [
            each for each in table.landing
            if each.ring_light is None and each.lost_at is None and not each.has_votes_enough
        ]  # fmt: skip
        if boxes := shifted + [each.die.box for each in voting]:
            reading = self._read(image, boxes)
            table.take_in(reading, voting, image, now)
            if shifted and len(reading.dice) < len(boxes):
                self._rolled_at = now.t

    def _report(self, now: Glimpse, expected: int | None) -> Throw | None:
        table = self._table
        free = [each for each in table.landing if each.arrival is not None]
        if now.t - table.changed_at < LANDING_S:
            free = [e for e in free if not e.is_carried or e.still_s > CARRIED_S]
        landed = [each for each in free if each.decided or each.lost_at is not None]
        if not landed:
            return None
        arrived = [each for each in landed if each.arrival and each.arrival.is_new]
        if not arrived:
            return self._throw(landed, now.t)
        first, last = (pick(each.still_since for each in arrived) for pick in (min, max))
        # Never seen to roll, and gone before the last die stopped: it lay on the thrower's palm.
        if tossed := [e for e in arrived if not e.rolled and e.lost_at and e.lost_at < last]:
            table.landing = [each for each in table.landing if each not in tossed]
            return None
        taken_at = min((each.lost_at for each in arrived if each.lost_at), default=math.inf)
        covered = len(arrived) != expected and self._is_covered(arrived)
        if now.t < min(first + LONGEST_ROLL_S, taken_at + HIDDEN_S):
            unplaced = any(e not in free and e.ring_light is None for e in table.landing)
            rolling = now.t - self._rolled_at < QUIET_S or self._searched_at <= self._rolled_at
            if unplaced or rolling or len(landed) < len(free):
                return None
            hiding = any(not each.clear_of_hand for each in arrived)
            if hiding and len(arrived) != expected and now.t - last < HIDDEN_S:
                return None
            if covered and now.t - last < COVERED_S and self._has_newcomer(landed):
                return None
        gripped = any(table.reached(each, now) for each in arrived)
        if gripped and not any(each.arrival is Arrival.THROWN for each in arrived):
            return None  # dice that a hand is arranging are judged when it lets go of them
        landed += [each for each in free if each not in landed and each.stayed]
        # A die that stops after the hand is back was pushed there, unless it was seen to roll.
        landed = [e for e in landed if e.still_since < taken_at or e.arrival is Arrival.THROWN]
        return self._throw(landed, now.t, covered)

    def _has_newcomer(self, landed: list[Track]) -> bool:
        """A die that was only nudged must be judged at once, while it can still be told so."""
        table, size = self._table, (self._table.shape[1], self._table.shape[0])
        copies = [copy.copy(each) for each in landed]
        return bool(moves.newcomers(copies, list(table.missing), len(table.lying), size))

    def _is_worth_a_question(self, track: Track) -> bool:
        """Of a new, unsure die that was not seen to roll.

        A change of light can make a mark on the table look like a die, with nothing moving there.
        """
        if track.lost_at is not None or track.die.result is None:
            return False
        may_be_a_mark = track.arrival is Arrival.THROWN and not track.is_plain
        return not may_be_a_mark or self._table.moved_to(track.die, track.born_at)

    def _is_covered(self, landed: list[Track]) -> bool:
        spots = [each.spot(self._table.scale) for each in landed]
        stopped_at = max(each.still_since for each in landed)
        return cover.could_hide_a_die(spots, stopped_at, self._table.history)

    def _throw(self, landed: list[Track], t: float, covered: bool = False) -> Throw | None:
        table = self._table
        size = table.shape[1], table.shape[0]
        new = moves.newcomers(landed, table.missing, len(table.lying), size)
        view = min(new, key=lambda each: each.seen_at).view if new else None
        for track in landed:
            table.landing.remove(track)
            (table.lying if track.lost_at is None else table.missing).append(track)
            track.view = None
        # Knuckles can pass for a die of some odd kind, and so can anything that is soon gone.
        new = [e for e in new if e.die.sure or e.die.value or e.lost_at is None]
        if not any(e.die.sure or _rolled_in(e) or self._is_worth_a_question(e) for e in new):
            return None
        stopped_at = min(each.still_since for each in new)
        spots = [each.spot(table.scale) for each in new]
        if camera_motion.swept_in(spots, stopped_at, table.history):
            return None
        assert view is not None
        if any(each.arrival is Arrival.THROWN for each in new):
            self._thrown_at = t
        doubt = FEW_FRAMES if statistics.median(self._steps_s) > 1 / LEAST_FPS else None
        doubt = COVERED if covered else doubt
        if stopped_at - self._thrown_at > SAME_THROW_S:
            if t - self._began_at < START_S and not any(map(_rolled_in, new)):
                return None
            doubt = DOUBTS[new[0].arrival or Arrival.UNSEEN]
        dice = _dice(new)
        hidden = [each for each in table.missing if each.empty_at is None]
        spares = _dice([each for each in table.lying + hidden if each not in new])
        return Throw(t, tuple(dice), tuple(spares), doubt, proof.picture(view, dice))


def _rolled_in(track: Track) -> bool:
    """Whether a die was seen to roll to where it still lies."""
    seen = track.arrival in (Arrival.THROWN, Arrival.UNDER_WAY) and track.rolled
    return seen and track.lost_at is None and track.die.result is not None


def _dice(tracks: list[Track]) -> list[Die]:
    return sorted((track.die for track in tracks), key=lambda die: centre(die).real)
