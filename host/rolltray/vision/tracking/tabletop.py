"""Which die lies where, from frame to frame.

Every die in view is *landing* (not yet judged), *lying* (judged, once) or *missing* (it lay, and
no longer looks as it did). Only a landing die can be part of a throw, so none counts twice.
"""

import bisect
import math
import statistics
from collections import deque
from collections.abc import Iterable, Sequence

from rolltray.vision.geometry import Array
from rolltray.vision.reading import Box, Die, Reading
from rolltray.vision.throw import apart, width
from rolltray.vision.tracking import moves
from rolltray.vision.tracking.arrival import LAST_STRETCH_S, Arrival, Spot, arrival, is_a_mark
from rolltray.vision.tracking.backdrop import Backdrop, Glimpse
from rolltray.vision.tracking.tracks import PLAIN, Track

RESTED_S, STOPPED_S = 0.095, 0.25
HISTORY_FRAMES, HISTORY_STEP_S = 75, 0.025
SAME_THROW_S = 1.0  # a die that is uncovered this soon after a throw was part of it
HELD_S = 2.5
UNFOUND_S = 2.5  # a likeness in which no die is found for this long is a mark on the table
FORGET_S = 4.0
WIDEST = 0.75  # of the picture's shorter side: an unsure die that is wider is the tray


class Tabletop:
    """It starts from a frame and its thumbnail. `scale` takes a frame's pixels to those."""

    def __init__(self, image: Array, small: Array, t: float) -> None:
        self.shape = image.shape
        self.scale = small.shape[1] / image.shape[1]
        self.die_px, self._sized = math.hypot(*small.shape[:2]) / 20, False
        self.backdrop = Backdrop(small, t)
        self.history: deque[Glimpse] = deque(maxlen=HISTORY_FRAMES)
        self.landing: list[Track] = []
        self.lying: list[Track] = []
        self.missing: list[Track] = []
        self._fleeting: deque[Track] = deque(maxlen=16)  # found, but moving still
        self._forgotten: deque[Track] = deque(maxlen=16)  # missing, and taken to have left
        self._trays: deque[Die] = deque(maxlen=4)
        self.changed_at = t
        self._hand_at = -math.inf

    def see(self, small: Array, t: float) -> Glimpse:
        had_hand = bool(self.history) and self.history[-1].hand.any()
        now = self.backdrop.see(small, t, self.die_px)
        if len(self.history) > 1 and t - self.history[-2].t < HISTORY_STEP_S * 1.5:
            self.history.pop()
        self.history.append(now)
        if now.stirred or now.hand.any() != had_hand:
            self.changed_at = t
        return now

    def stir(self, now: Glimpse) -> float:
        """How much of the picture has just moved, in dice's areas."""
        return int((self.backdrop.moved_at == now.t).sum()) / self.die_px**2 if now.stirred else 0

    def begin_with(self, tumbled: list[Die], image: Array, now: Glimpse) -> Glimpse:
        """Learn the table afresh from a frame in which these dice have just stopped."""
        self.backdrop.start_again(now.thumbnail)
        now = self.history[-1] = self.backdrop.see(now.thumbnail, now.t, self.die_px)
        self.take_in(Reading(tuple(tumbled), 0.0), self.landing, image, now)
        for track in self.landing:
            if track.arrival is not Arrival.THROWN and any(
                apart(track.die, e) < 0.4 for e in tumbled
            ):
                track.arrival, track.rolled, track.ring_light = Arrival.UNDER_WAY, True, None
        return now

    def follow(self, image: Array, now: Glimpse) -> list[Box]:
        """Returns the places of landing dice that turned out to be moving still."""
        shifted = []
        for track in list(self.landing):
            if track.follow(image) and not track.crept(now.t):
                track.seen_at, track.view, track.lost_at = now.t, image, None
                continue
            if track.lost_at is not None:
                continue
            self.changed_at = track.lost_at = now.t
            # A hand that comes back at once must not cost the throw.
            reached = self.reached(track, now)
            if not (reached and track.stayed and track.arrival is Arrival.THROWN):
                self.landing.remove(track)
                if track.ring_light is None and not reached:
                    track.view = None
                    self._fleeting.append(track)
                    shifted.append(track.die.box)
        for track in list(self.lying):
            moved_at = self.backdrop.moved_at[track.spot(self.scale).window(1.3)]
            if moved_at.max(initial=0) < now.t and now.t - track.seen_at < 0.3:
                continue
            if track.follow(image):
                track.seen_at = now.t
            else:
                track.lost_at = self.changed_at = now.t
                self.lying.remove(track)
                if not track.is_carried and (track.die.sure or track.die.result):
                    self.missing.append(track)
        return shifted

    def reached(self, track: Track, now: Glimpse) -> bool:
        return track.spot(self.scale).share(now.hand | now.shade, 1.4) > 0.05

    def explained(self, mover: complex) -> bool:
        """Whether a movement is only the picture trembling on a die that lies still."""
        still = self.lying + [each for each in self.landing if each.seen_at - each.born_at > 0.05]
        spots = (track.spot(self.scale) for track in still)
        return any(abs(mover - spot.centre) < 0.5 * spot.size for spot in spots)

    def moved_to(self, die: Die, t: float) -> bool:
        """Whether something small, and in no hand, moved at a die's place shortly before `t`."""
        spot = Spot.of(die.box, self.scale)
        return any(abs(each - spot.centre) < spot.size for each in self._movers(t - LAST_STRETCH_S))

    def _movers(self, since: float) -> list[complex]:
        """The places of small things that have moved by themselves, the latest first."""
        return [mover for each in reversed(self.history) if each.t > since for mover in each.movers]

    def unclaimed_stops(self, now: Glimpse) -> list[Box]:
        """Where something just moved and no die is known: it may be of the table's own colour."""
        taken = [each.spot(self.scale).centre for each in self.landing + self.lying]
        boxes: list[Box] = []
        for mover in self._movers(now.t - STOPPED_S):
            if all(abs(mover - each) > self.die_px for each in taken):
                taken.append(mover)
                at, reach = mover / self.scale, self.die_px / self.scale / 2
                x, y, reach = round(at.real), round(at.imag), round(reach)
                boxes.append((x - reach, y - reach, x + reach, y + reach))
        return boxes[:2]

    def take_in(self, reading: Reading, sought: list[Track], image: Array, now: Glimpse) -> None:
        dice = self._without_trays(reading.dice)
        unseen = [each for each in sought if each.lost_at is None and each.die not in self._trays]
        places = {each: each.die for each in self.lying + self.landing}
        for die in dice:
            track = min(unseen, key=lambda each: apart(die, places[each]), default=None)
            if track and apart(die, places[track]) < 0.4:
                unseen.remove(track)
                track.votes.append(die)
                track.misses = 0
            elif self._may_be_new(die, places.values(), now):
                track = Track(die, image, now.t, now.t)
                moved_at = self.backdrop.moved_at[track.spot(self.scale).window(1.0)]
                track.still_since = max(float(moved_at.max(initial=0)), now.t - RESTED_S)
                track.view = image
                track.tumbled = any(moves.turned_over(track, each) for each in self._fleeting)
                self.landing.append(track)
        for track in unseen:
            track.misses += 1
            # What has no shape and comes and goes is the table's pattern, and must not be awaited.
            patience = 3 if any(vote.shape for vote in track.votes) else 1
            if track in self.landing and track.misses > min(len(track.votes), patience):
                self.landing.remove(track)
            elif track in self.lying and track.misses > 1 and not track.die.sure:
                self.lying.remove(track)
        if sizes := [width(die) for die in reading.dice if die.sure]:
            self.die_px, self._sized = statistics.median(sizes) * self.scale, True

    def _without_trays(self, dice: Sequence[Die]) -> list[Die]:
        """A tray or a mat can look like one large die, and would hide all that land on it.

        It gives itself away by filling the picture, or by having a likelier, small die within it.
        """
        for tracks in (self.landing, self.lying, self.missing):
            for track in [each for each in tracks if not each.is_plain and not each.rolled]:
                if any(_lies_within(die, track.die) for die in dice):
                    tracks.remove(track)
                    self._trays.append(track.die)

        def is_a_tray(die: Die) -> bool:
            known = (e for e in self._trays if width(die) > 0.7 * width(e))
            fills = width(die) > WIDEST * min(self.shape[:2])
            return fills or any(apart(die, each) < 0.2 for each in known)

        return [die for die in dice if die.sure or die.confidence > PLAIN or not is_a_tray(die)]

    def _may_be_new(self, die: Die, known: Iterable[Die], now: Glimpse) -> bool:
        if not die.sure:
            size = width(die) * self.scale / self.die_px if self._sized else 1
            if size > (2.5 if self._may_have_rolled(die, now) else 1.6):
                return False  # a fist, or a box of print, can look like one large die
            hidden = (e for e in self.missing if e.empty_at is None and self.reached(e, now))
            known = [*known, *(each.die for each in hidden)]
            if any(apart(die, each.die) < 0.7 for each in self.lying):
                return False  # and so can the halves of two dice that touch
        return not any(apart(die, other) < 0.4 for other in known)

    def _may_have_rolled(self, die: Die, now: Glimpse) -> bool:
        is_clear = not Spot.of(die.box, self.scale).share(now.hand | now.shade)
        return bool(die.result and is_clear and self._movers(now.t - LAST_STRETCH_S))

    def place(self, now: Glimpse) -> None:
        for track in self.landing:
            self._place(track, now)
        for track in self.landing:
            if track.arrival is Arrival.THROWN:
                by_a_hand = track.spot(self.scale).share(now.hand | now.shade, 3) > 0.2
                if moves.came_along(track, self.landing, by_a_hand):
                    track.arrival = Arrival.CARRIED

    def _place(self, track: Track, now: Glimpse) -> None:
        """Decide, once it has been still for a frame, whether a die is on the table or held."""
        spot = track.spot(self.scale)
        if track.lost_at is not None:
            return
        track.clear_of_hand |= not spot.share(now.hand, 4.0)
        if track.is_carried and now.stirred and now.t - track.placed_at > RESTED_S:
            around = self.backdrop.moved_at[spot.window(4)]
            if (around > track.placed_at).mean() > 0.25:
                track.arrival = None  # if what came with it leaves without it, it was not carried
        if track.arrival is not None:
            return
        light = spot.around(now.thumbnail) / max(1.0, float(now.thumbnail[::8, ::8].mean()))
        relit = track.ring_light is not None and abs(light - track.ring_light) > 0.15 * light
        in_hand = spot.around(now.hand) > 0.4
        in_shade = spot.around(now.shade | now.hand) > 0.7 and not relit
        if in_hand or in_shade or (track.still_s > HELD_S and not relit):
            track.ring_light = light if track.ring_light is None else track.ring_light
        elif track.still_s > 0:
            dice = [each.spot(self.scale) for each in self.landing + self.lying]
            # An unsure die that nothing has just put there is a mark on the table.
            start = -math.inf if track.die.sure else track.born_at - SAME_THROW_S
            history = list(self.history)
            first = max(0, bisect.bisect(history, start, key=lambda each: each.t) - 1)
            track.arrival, track.rolled = arrival(spot, dice, history[first:])
            track.rolled |= track.tumbled
            shaken = track.is_carried and moves.was_shaken(track, self.missing)
            uncovered = any(moves.never_left(track, old) for old in self._forgotten)
            if shaken or uncovered or (not track.is_plain and is_a_mark(spot, history)):
                track.arrival = Arrival.THERE
            track.placed_at, track.ring_light = now.t, None

    def look_for_missing(self, image: Array, now: Glimpse, step_s: float, busy: bool) -> None:
        if now.hand.any() or now.shade.any():
            self._hand_at = now.t
        calm = not busy and not any(each.ring_light is None for each in self.landing)
        for track in list(self.missing):
            spot = track.spot(self.scale)
            if track.empty_at is None:
                track.touched |= self.reached(track, now)
                if spot.share(now.hand) or spot.around(now.foreign, 1.8) > 0.3:
                    track.touched = True
                    track.seen_at = now.t
                elif now.t - track.seen_at > UNFOUND_S or not track.has_trace(image):
                    track.empty_at = now.t
            elif calm:
                track.absent_s += min(step_s, 0.1)
                left = now.t - self._hand_at > 0.5 or track.absent_s > FORGET_S
                if track.absent_s > moves.GONE_S and left:
                    self.missing.remove(track)
                    self._forgotten.append(track)
            track.surely_gone |= track.empty_at is not None and self._hand_at < now.t
        del self.missing[:-100]


def _lies_within(die: Die, other: Die) -> bool:
    is_small = 2.5 * width(die) < width(other)
    return is_small and apart(die, other) < 0.7 and die.confidence > other.confidence
