"""One die in one place, followed from frame to frame, and what its readings add up to."""

from collections import Counter, deque
from dataclasses import replace

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.reading import Die
from rolltray.vision.taught.votes import known_as
from rolltray.vision.throw import centre, width
from rolltray.vision.tracking.arrival import Arrival, Spot, likeness

PATCH_PX, SEARCH_PX = 24, 4
SAME, TRACE = 0.85, 0.5  # likeness to the die as it was first seen: unmoved; still there at all
CREEP = 0.8  # widths a second. A hand-held camera drifts more slowly than this
STILL_S = 0.16
VOTES, MOST_VOTES = 3, 7
PLAIN = 0.85
DOUBT_S = 0.5  # the longest wait for an unsure die to become clear
DISAGREE = "read differently from one frame to the next: add light, or throw it again"


class Track:
    def __init__(self, die: Die, image: Array, t: float, still_since: float) -> None:
        self.votes = deque([die], MOST_VOTES)
        self.misses = 0
        self.still_since, self.seen_at = still_since, t
        self.arrival: Arrival | None = None  # known once it has been seen lying clear
        self.ring_light: float | None = None  # set while it may be in a hand
        self.placed_at = t  # when its arrival was last judged
        self.rolled = False  # whether it was seen on its way
        self.tumbled = False  # whether it was seen to show another face, just before
        self.clear_of_hand = False
        self.view: Array | None = None  # the frame that last showed it, until it is reported
        # Once it no longer looks as it did:
        self.lost_at: float | None = None
        self.touched = False
        self.empty_at: float | None = None
        self.absent_s = 0.0
        self.surely_gone = False  # its place was seen empty with no hand anywhere
        self._first, self.born_at = centre(die), t
        self._centre, self._width = centre(die), width(die)
        self._patterns: list[Array] = []
        self.remember(image)

    def spot(self, scale: float) -> Spot:
        return Spot(self._centre * scale, self._width * scale)

    def remember(self, image: Array) -> None:
        scene = self._scene(image)
        inner = slice(SEARCH_PX, -SEARCH_PX)
        soft = [cv2.GaussianBlur(scene, (0, 0), sigma) for sigma in (2, 4.5)]
        self._patterns = [each[inner, inner].copy() for each in (scene, *soft)]

    def follow(self, image: Array) -> bool:
        """Whether the die lies as it did. Its place moves with a drifting camera."""
        fits = cv2.matchTemplate(self._scene(image), self._patterns[0], cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(fits)
        if best < SAME or max(abs(x - SEARCH_PX), abs(y - SEARCH_PX)) == SEARCH_PX:
            return False
        self._centre += complex(x - SEARCH_PX, y - SEARCH_PX) * self._width / PATCH_PX
        return True

    def crept(self, t: float) -> bool:
        """Whether it has moved, since it was first seen, further than a camera drifts."""
        return abs(self._centre - self._first) / self._width > 0.05 + CREEP * (t - self.born_at)

    def has_trace(self, image: Array) -> bool:
        """Whether it may still be there, blurred or half in shadow."""
        return likeness(self._scene(image), self._patterns) > TRACE

    def lies_like(self, other: "Track") -> bool:
        """Whether it is turned as the other was, which a die that rolled seldom is."""
        middle = other._patterns[0][SEARCH_PX:-SEARCH_PX, SEARCH_PX:-SEARCH_PX]
        return bool(cv2.matchTemplate(self._patterns[0], middle, cv2.TM_CCOEFF_NORMED).max() > SAME)

    @property
    def still_s(self) -> float:
        return self.seen_at - self.still_since

    @property
    def stayed(self) -> bool:
        """Whether it lay on the table for just long enough to be read."""
        return self.arrival is not None and len(self.votes) > 1 and self.still_s > 0.09

    @property
    def is_carried(self) -> bool:
        return self.arrival is Arrival.CARRIED

    @property
    def is_plain(self) -> bool:
        """Whether it is a die beyond fair doubt, even if its value is not."""
        return any(vote.sure or vote.confidence > PLAIN for vote in self.votes)

    @property
    def has_votes_enough(self) -> bool:
        if len(self.votes) < VOTES:
            return False
        return len(self.votes) == MOST_VOTES or self.still_s > DOUBT_S or self.die.sure

    @property
    def decided(self) -> bool:
        return self.still_s >= STILL_S and self.has_votes_enough

    @property
    def die(self) -> Die:
        """The readings as one. It is sure if most were, and next to none says otherwise."""
        weights: dict[tuple[str, int] | None, float] = {}
        for vote in self.votes:
            weights[vote.result] = weights.get(vote.result, 0.0) + vote.confidence + 0.01
        best = max(weights, key=lambda face: weights[face])
        agreeing = [vote for vote in self.votes if vote.result == best]
        others = [vote for vote in self.votes if vote.result != best]
        agreed = len(others) * 5 <= len(agreeing) and not any(vote.sure for vote in others)
        sure = agreed and 2 * sum(vote.sure for vote in agreeing) > len(self.votes)
        reasons = Counter(vote.reason for vote in self.votes if vote.reason)
        reason = reasons.most_common(1)[0][0] if reasons else DISAGREE
        last = agreeing[-1]
        shift = self._centre - centre(last)
        x, y = round(shift.real), round(shift.imag)
        x0, y0, x1, y1 = last.box
        return replace(
            known_as(last, self.votes),
            sure=sure,
            confidence=sum(vote.confidence for vote in agreeing) / len(self.votes),
            box=(max(0, x0 + x), max(0, y0 + y), x1 + x, y1 + y),
            reason=None if sure else reason,
        )

    def _scene(self, image: Array) -> Array:
        """The die and a margin, at a fixed small size."""
        side = PATCH_PX + 2 * SEARCH_PX
        step = self._width / PATCH_PX / 2
        corner = self._centre - complex(side, side) * step
        matrix = np.array([[step, 0, corner.real], [0, step, corner.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        fine = cv2.warpAffine(
            image, matrix, (2 * side, 2 * side), None, flags, cv2.BORDER_REPLICATE
        )
        return cv2.GaussianBlur(
            cv2.resize(fine, (side, side), interpolation=cv2.INTER_AREA), (3, 3), 0
        )
