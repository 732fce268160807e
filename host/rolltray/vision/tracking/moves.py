"""Tells dice that were only moved from dice that are new, by matching them with those that left.

A die that nothing picked up is still on the table somewhere, so a bump or a knock makes no new
dice. One that a hand touched was nudged if it shows the same face close by, and soon.
"""

from collections.abc import Callable

from rolltray.vision.reading import Die
from rolltray.vision.throw import apart, centre, width
from rolltray.vision.tracking.arrival import Arrival
from rolltray.vision.tracking.tracks import Track

GONE_S = 0.25  # with its place empty and nothing rolling, a die has left the table
SLIDE_S = 0.6  # the longest that a flicked die slides
UNCOVERED_S = 0.42  # from its old place being seen empty
LONG_GONE_S = 0.9
TOGETHER_S = 0.15
Rule = Callable[[Track, Track], bool]


def newcomers(
    landed: list[Track], missing: list[Track], stayed: int, size: tuple[int, int]
) -> list[Track]:
    """Those of `landed` that are not `missing` dice. The missing that were found are removed.

    `stayed` counts the dice that kept their places, and `size` is the picture's.
    """
    new = list(landed)

    def take(rule: Rule, whole: bool = False) -> list[tuple[Track, Track]]:
        pairs = _pairs(new, missing, rule)
        if whole and len(pairs) < len(new):
            return []
        for track, old in pairs:
            new.remove(track)
            missing.remove(old)
            track.arrival = Arrival.THERE
        return pairs

    rolling = any(_rolled(track) for track in landed)
    for track, old in take(lambda track, old: _in_place(track, old, rolling)):
        if old.die.sure and not track.die.sure:
            track.votes = old.votes
    bumped = take(lambda track, old: _left_alone(old) and _same_face(track, old))
    if bumped and not stayed:
        shift = sum(centre(track.die) - centre(old.die) for track, old in bumped) / len(bumped)
        new = [track for track in new if _rolled(track) or not _was_out_of_view(track, shift, size)]
    take(lambda track, old: _left_alone(old) and _near(track, old, 3))
    take(lambda track, old: track.arrival is Arrival.CARRIED and _slid(track, old))
    new = [track for track in new if track.arrival and track.arrival.is_new]
    if any(track.arrival is Arrival.THROWN for track in new):
        take(_slid, whole=True)
        # A lone finger may have hidden the slide, or have been taken for a rolling die.
        seen = any(track.rolled for track in new)
        take(lambda t, old: _pushed(t, old) and (not seen or t.lies_like(old)), whole=True)
        take(_knocked)
    else:
        take(_same_face)
        take(lambda track, old: not _gone(track, old) and _near(track, old, 2))
    return new


def was_shaken(track: Track, missing: list[Track]) -> bool:
    """Whether a die that moved with its surroundings is a missing one, after a camera's jolt."""
    return any(_pushed(track, old) and _near(track, old, 1.5) for old in missing)


def never_left(track: Track, old: Track) -> bool:
    """Whether a die that was not seen to roll is one that vanished from there, with no hand seen.

    A hand of the table's own colour makes the place of a die that it covers look empty.
    """
    # It may have vanished long ago, so being hard to read is no sign that it is the same die.
    same = track.die.result == old.die.result or (_same_face(track, old) and track.lies_like(old))
    return same and apart(track.die, old.die) < 0.25 and not track.rolled and not old.touched


def turned_over(track: Track, fleeting: Track) -> bool:
    """Whether a die that was glimpsed close by, a moment ago, was this one on another face."""
    die, was = track.die, fleeting.die
    alike = was.sure and _same_shape(die, was) and die.colour == was.colour and apart(die, was) < 1
    return alike and die.result != was.result and track.born_at - fleeting.seen_at < SLIDE_S


def came_along(track: Track, landing: list[Track], by_a_hand: bool = False) -> bool:
    """Whether a die that was not seen to roll stopped with one that was carried, and beside it.

    Dice on one palm pass for each other's trails, so `by_a_hand` it must be seen to turn over.
    """
    return not (track.tumbled if by_a_hand else track.rolled) and any(
        each.is_carried
        and abs(each.still_since - track.still_since) < TOGETHER_S
        and apart(track.die, each.die) < 2
        for each in landing
    )


def _pairs(new: list[Track], missing: list[Track], rule: Rule) -> list[tuple[Track, Track]]:
    """One for one, and the likest first."""
    allowed = [(track, old) for track in new for old in missing if rule(track, old)]
    # What was never read well may be a mark on the table, and must not cost a clear throw.
    allowed = [(t, old) for t, old in allowed if old.is_plain or not (t.die.sure and _rolled(t))]
    allowed = [(t, old) for t, old in allowed if not (t.tumbled and old.touched and old.empty_at)]
    allowed = [(t, old) for t, old in allowed if not _lay_side_by_side(t, old)]
    allowed.sort(key=lambda p: apart(p[0].die, p[1].die) + 3 * (p[0].die.colour != p[1].die.colour))
    pairs: list[tuple[Track, Track]] = []
    for track, old in allowed:
        if not any(track is taken or old is found for taken, found in pairs):
            pairs.append((track, old))
    return pairs


def _lay_side_by_side(track: Track, old: Track) -> bool:
    """Whether both were in view at once, and so are two dice, however alike they are read."""
    at_once = old.lost_at is not None and old.lost_at > track.born_at
    return at_once and apart(track.die, old.die) > 0.7


def _same_shape(die: Die, other: Die) -> bool:
    return die.kind == other.kind and (die.kind != "other" or die.shape == other.shape)


def _same_face(track: Track, old: Track) -> bool:
    """Two dice of the `other` kind may well be one, unless both were read surely."""
    die, was = track.die, old.die
    unread = die.kind == was.kind == "other" and not (die.sure and was.sure)
    return die.result == was.result or unread


def _near(track: Track, old: Track, widths: float) -> bool:
    die, was = track.die, old.die
    return apart(die, was) < widths and (_same_shape(die, was) or not (die.sure and was.sure))


def _gone(track: Track, old: Track) -> bool:
    emptied = old.empty_at is not None and track.still_since - old.empty_at > UNCOVERED_S
    return emptied or old.absent_s > GONE_S


def _long_gone(track: Track, old: Track) -> bool:
    return old.empty_at is not None and track.still_since - old.empty_at > LONG_GONE_S


def _pushed(track: Track, old: Track) -> bool:
    return _same_face(track, old) and _near(track, old, 2.5) and not _long_gone(track, old)


def _left_alone(old: Track) -> bool:
    return not old.touched and old.absent_s <= GONE_S


def _rolled(track: Track) -> bool:
    return track.arrival is Arrival.THROWN and track.rolled


def _in_place(track: Track, old: Track, rolling: bool) -> bool:
    """A thrown die hardly ever stops where one just lay with the same face, so this is generous."""
    stayed = old.empty_at is None or (not track.rolled and track.die.kind == old.die.kind)
    unclear = stayed and not (track.die.sure and old.die.sure)
    same = _same_face(track, old) or track.arrival is Arrival.THERE or unclear
    picked_up = old.touched and _rolled(track) and _gone(track, old)
    again = old.surely_gone and (picked_up or (rolling and _long_gone(track, old)))
    return same and apart(track.die, old.die) < (0.4 if old.is_plain else 0.6) and not again


def _flicked(track: Track, old: Track) -> bool:
    return old.lost_at is not None and track.still_since - old.lost_at < SLIDE_S


def _slid(track: Track, old: Track) -> bool:
    close = _near(track, old, 2.5) and not _gone(track, old)
    return _same_face(track, old) and (close or _flicked(track, old))


def _knocked(track: Track, old: Track) -> bool:
    """Whether a spare slid aside in a throw. One that a hand had reached may be in the throw."""
    thrown = old.touched and _rolled(track) and not track.lies_like(old)
    return _slid(track, old) and (_flicked(track, old) or (_near(track, old, 1.7) and not thrown))


def _was_out_of_view(track: Track, shift: complex, size: tuple[int, int]) -> bool:
    before, margin = centre(track.die) - shift, width(track.die) / 4
    return not (margin < before.real < size[0] - margin and margin < before.imag < size[1] - margin)
