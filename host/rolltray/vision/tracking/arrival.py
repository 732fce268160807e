"""How a die came to be where it lies, judged by looking back through the last frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from rolltray.vision.reading import Box
from rolltray.vision.tracking import backdrop
from rolltray.vision.tracking.backdrop import Glimpse

ALIKE, RIGID, UNCHANGED = 0.6, 0.72, 0.82
BLIND_S = 0.6  # with no frame for this long, anything may have happened
BEFORE_S = 0.5
LEAST_TINT = 2.5  # levels, by which skin differs from a table that it otherwise matches
DRIFT_PX = 6  # of the thumbnail, under a camera that is held in a hand
ROLLING_S, TRAIL_S = 0.35, 0.9
LAST_STRETCH_S = 0.6  # of a roll, in which its trail is looked for


class Arrival(Enum):
    THERE = "it was there all along"
    THROWN = "it came by itself"
    CARRIED = "what is around it came with it: it is on a palm, or the camera moved"
    HANDLED = "a hand was on it, or hid it, as it came"
    UNSEEN = "it came while there was no picture"
    UNDER_WAY = "it was rolling before the table was known"

    @property
    def is_new(self) -> bool:
        return self not in (Arrival.THERE, Arrival.CARRIED)


@dataclass(frozen=True)
class Spot:
    """A die's place on the thumbnail."""

    centre: complex
    size: float

    @classmethod
    def of(cls, box: Box, scale: float) -> "Spot":
        x0, y0, x1, y1 = box
        return cls(complex(x0 + x1, y0 + y1) / 2 * scale, max(x1 - x0, y1 - y0, 1) * scale)

    def window(self, widths: float, extra_px: int = 0) -> tuple[slice, slice]:
        reach = max(2.0, self.size * widths / 2) + extra_px
        x, y = self.centre.real, self.centre.imag
        rows = slice(max(0, round(y - reach)), max(1, round(y + reach)))
        return rows, slice(max(0, round(x - reach)), max(1, round(x + reach)))

    def share(self, mask: Array, widths: float = 1.0) -> float:
        part = mask[self.window(widths)]
        return np.count_nonzero(part) / max(1, part.size)

    def around(self, picture: Array, widths: float = 1.2) -> float:
        """The mean of a picture, or of a mask, in a ring around the die."""
        outer, inner = picture[self.window(widths + 0.9, 1)], picture[self.window(widths)]
        return (int(outer.sum()) - int(inner.sum())) / max(1, outer.size - inner.size)


def likeness(scene: Array, patterns: Sequence[Array]) -> float:
    """How well any of the patterns fits somewhere in the scene: 1 at best, in whatever light.

    Correlation alone would take any dark corner for a blurred die, so contrast and colour count.
    """
    best = -1.0
    for pattern in patterns:
        x, y = cv2.minMaxLoc(cv2.matchTemplate(scene, pattern, cv2.TM_CCOEFF_NORMED))[3]
        found = scene[y : y + pattern.shape[0], x : x + pattern.shape[1]]
        (mean, spread), (wanted, range_) = cv2.meanStdDev(found), cv2.meanStdDev(pattern)
        gain = float(wanted.sum() / (mean.sum() + 1e-3))
        error = cv2.norm(found * np.float32(gain), pattern.astype(np.float32), cv2.NORM_L2SQR)
        variance = float(((gain * spread) ** 2 + range_**2).sum()) * pattern[..., 0].size
        best = max(best, 1 - error / (variance + 1e-3))
    return best


def arrival(spot: Spot, dice: Sequence[Spot], history: Sequence[Glimpse]) -> tuple[Arrival, bool]:
    """How it came, and whether it was seen on its way.

    The last of `history` shows the die lying clear, among the other `dice`.
    """
    now = history[-1]
    # Blurred copies too, so that a die is not new for having come into focus.
    soft = [cv2.GaussianBlur(now.thumbnail, (0, 0), spot.size * part) for part in (0.1, 0.22)]
    patterns = [each[spot.window(1.15)] for each in (now.thumbnail, *soft)]

    def there(then: Glimpse) -> bool:
        return likeness(then.thumbnail[spot.window(1.15, 1)], patterns) > ALIKE

    last = next((i for i in reversed(range(len(history) - 1)) if not there(history[i])), None)
    if last is None:
        return _unless_it_rolled(spot, dice, history)
    absent, present = history[last : last + 2]
    if present.t - absent.t > BLIND_S:
        return Arrival.UNSEEN, False
    earlier = [each for each in history[: last + 1] if each.t > absent.t - BEFORE_S]
    clear = [there(each) for each in earlier if not spot.share(each.hand)]
    if len(clear) > 2 and sum(clear) > 0.7 * len(clear):
        return _unless_it_rolled(spot, dice, history)
    way = [each for each in history[: last + 2] if each.t > absent.t - LAST_STRETCH_S]
    trail = _has_trail(spot, dice, way, now)
    if any(_carried(spot, dice, each, now) for each in earlier[-3:]):
        return Arrival.CARRIED, trail
    if not trail and any(_lingers(spot, each, now) for each in history[last + 1 :][:4]):
        return Arrival.CARRIED, False
    if not trail and _on_new_ground(spot, dice, history[: last + 1], now):
        return Arrival.CARRIED, False
    if _on_other_colour(spot, dice, [e for e in history if e.t < absent.t - BEFORE_S], now):
        return Arrival.CARRIED, False
    if not _attended(spot, absent, now) and not _attended(spot, present, now):
        return Arrival.THROWN, trail
    rolling = [
        each for each in earlier
        if each.t > absent.t - ROLLING_S
        and any(abs(mover - spot.centre) < 3.5 * spot.size for mover in each.movers)
    ]  # fmt: skip
    return Arrival.THROWN if len(rolling) > 1 and trail else Arrival.HANDLED, trail


def is_a_mark(spot: Spot, history: Sequence[Glimpse]) -> bool:
    """Whether the place looked just so a while ago, whatever has passed over it since."""
    now = history[-1]
    look = now.thumbnail[spot.window(0.9)]
    older = [each for each in history if each.t < now.t - TRAIL_S][::3]
    return any(likeness(each.thumbnail[spot.window(0.9, 2)], [look]) > UNCHANGED for each in older)


def _has_trail(spot: Spot, dice: Sequence[Spot], way: Sequence[Glimpse], now: Glimpse) -> bool:
    """Whether something of the die's colour moved nearby on its `way`. `dice` includes this one."""
    own, table = (np.array(cv2.mean(now.thumbnail[spot.window(each)])[:3]) for each in (0.6, 4))
    for then in way:
        for mover in then.movers:
            near = abs(mover - spot.centre) < 3.5 * spot.size
            if near and all(abs(mover - die.centre) > 0.6 * die.size for die in dice):
                patch = cv2.blur(then.thumbnail[Spot(mover, spot.size).window(1.5)], (3, 3))
                alike = np.abs(patch - own).sum(axis=2) < max(25, 0.55 * np.abs(own - table).sum())
                if alike.mean() > 0.06:
                    return True
    return False


def _unless_it_rolled(
    spot: Spot, dice: Sequence[Spot], history: Sequence[Glimpse]
) -> tuple[Arrival, bool]:
    """Something like the die was always there, but a dark die may roll into a dark corner."""
    recent = [each for each in history if each.t > history[-1].t - TRAIL_S]
    stopped = any(abs(m - spot.centre) < 0.7 * spot.size for each in recent for m in each.movers)
    look = history[-1].thumbnail[spot.window(1.15)]
    fresh = any(spot.share(each.small_things) > 0.25 for each in recent[-3:]) or all(
        likeness(each.thumbnail[spot.window(1.15, 1)], [look]) < UNCHANGED
        for each in recent[: 1 + len(recent) // 4]
    )
    trail = _has_trail(spot, dice, recent, history[-1])
    return Arrival.THROWN if stopped and fresh and trail else Arrival.THERE, trail


def _lingers(spot: Spot, then: Glimpse, now: Glimpse) -> bool:
    """Whether something large was around the die as it came, and has not stirred since.

    A still hand can come to pass for the table, most of all on one of its own colour.
    """
    window = spot.window(3.5)
    large = (then.hand | then.shade)[window].view(bool)
    if large.mean() < 0.25:
        return False
    after = now.thumbnail.astype(np.float32)
    before = backdrop.lit_like(then.thumbnail, after)
    soft = [cv2.blur(each[window], (5, 5)) for each in (before, after)]
    return bool((backdrop.difference(*soft)[large] > 12).mean() < 0.25)


def _on_new_ground(
    spot: Spot, dice: Sequence[Spot], before: Sequence[Glimpse], now: Glimpse
) -> bool:
    """Whether what is around the die was never there before: a hand of the table's own colour."""
    if any(spot.share(each.hand, 3) for each in before if each.t > before[-1].t - BEFORE_S):
        return False  # that hand can be seen
    bare = [each for each in before[::-4] if not spot.share(each.hand | each.shade, 3)]
    window, ring = spot.window(3), _ground(spot, dice, now)
    if len(bare) < 2 or ring.mean() < 0.3:
        return False
    after = now.thumbnail.astype(np.float32)
    for then in bare:
        pair = backdrop.lit_like(then.thumbnail, after)[window], after[window]
        change = backdrop.difference(*(cv2.blur(each, (3, 3)) for each in pair))
        if (change[ring] > 7).mean() < 0.3:
            return False
    return True


def _on_other_colour(
    spot: Spot, dice: Sequence[Spot], before: Sequence[Glimpse], now: Glimpse
) -> bool:
    """Whether most of what is around the die has a new tint, which a shadow would not give it.

    A hand of nearly the table's colour is lost to view as it slows, and its dice then seem to roll.
    """
    bare = [each for each in before if not spot.share(each.hand | each.shade, 3)]
    ring = _ground(spot, dice, now)
    if len(bare) < 2 or ring.mean() < 0.3:
        return False
    after = now.thumbnail.astype(np.float32)
    soft = cv2.blur(after, (3, 3))
    here, (rows, columns) = soft[spot.window(3)], ring.shape

    def differs(then: Glimpse) -> bool:
        table = cv2.blur(backdrop.lit_like(then.thumbnail, after), (3, 3))
        near = table[spot.window(3, DRIFT_PX)]
        x, y = cv2.minMaxLoc(cv2.matchTemplate(near, here, cv2.TM_SQDIFF))[2]
        tint = backdrop.tint(here, near[y : y + rows, x : x + columns])
        # A tint that the whole picture has comes from the light, or from a trembling camera.
        usual = float(np.median(backdrop.tint(soft, table)[::4, ::4]))
        return bool((tint[ring] > max(LEAST_TINT, 1.5 * usual)).mean() > 0.65)

    # That hand may have been here before, unseen, so a few of the older frames may match.
    older = bare[-2 :: -1 - len(bare) // 10]
    return differs(bare[-1]) and sum(map(differs, older)) > 0.7 * len(older)


def _ground(spot: Spot, dice: Sequence[Spot], now: Glimpse) -> Array:
    """A mask of the spot's window of three widths, without the dice."""
    ground = np.ones(now.hand.shape, bool)
    for die in dice:
        ground[die.window(1.4)] = False
    return ground[spot.window(3)]


def _carried(spot: Spot, dice: Sequence[Spot], then: Glimpse, now: Glimpse) -> bool:
    """Whether the die's surroundings moved with it. This needs no telling of skin from table."""
    after = now.thumbnail.astype(np.float32)
    before = backdrop.lit_like(then.thumbnail, after)
    patch, field = spot.window(2.2), spot.window(9)
    fits = cv2.matchTemplate(before[field], after[patch], cv2.TM_CCOEFF_NORMED)
    x, y = cv2.minMaxLoc(fits)[3]
    x, y = patch[1].start - field[1].start - x, patch[0].start - field[0].start - y
    if max(abs(x), abs(y)) < 2:
        return False
    matrix, size = np.array([[1.0, 0, x], [0, 1, y]]), after.shape[1::-1]
    shifted = cv2.warpAffine(before, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    soft = [cv2.GaussianBlur(each, (0, 0), spot.size * 0.1) for each in (shifted, after)]
    if likeness(soft[0][spot.window(1.15, 1)], [soft[1][spot.window(1.15)]]) < RIGID:
        return False
    # Detail alone, since a hand's soft shadow may well keep pace with a die that it threw.
    detail = [each - cv2.blur(each, (7, 7)) for each in (after, before, shifted)]
    as_is, as_moved = (backdrop.difference(each, detail[0]) for each in detail[1:])
    verdict = np.where(as_is > 2 * as_moved + 4, 1, np.where(as_moved > 2 * as_is + 4, -2, 0))
    verdict[(verdict > 0) & (backdrop.difference(detail[0], 0 * after) < 5)] = 0
    for die in (spot, *dice):  # dice may roll side by side
        verdict[die.window(1.5)] = 0
        verdict[Spot(die.centre - complex(x, y), die.size).window(1.5)] = 0
    verdict[cv2.dilate(now.hand, np.ones((9, 9), np.uint8)) > 0] = 0  # that hand is not around it
    return bool(verdict[spot.window(7)].sum() > 0.6 * spot.size**2)


def _attended(spot: Spot, then: Glimpse, now: Glimpse) -> bool:
    """Whether something large, which has gone since, reached the die's place."""
    table = now.thumbnail.astype(np.float32)
    covered, _ = backdrop.compare(backdrop.lit_like(then.thumbnail, table), table)
    gone: Array = (covered & ~now.hand) | (then.hand & now.hand) | (then.shade & ~now.shade)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(gone)
    touching = [label for label in np.unique(labels[spot.window(1.1)]) if label]
    return any(stats[label, cv2.CC_STAT_AREA] > 5 * spot.size**2 for label in touching)
