"""Which of the finder's candidates get a look, and whether the finder should search again."""

import statistics
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from rolltray.vision.reader.boxes import SAME_DIE, overlap_of
from rolltray.vision.reader.finder import WORKING_PIXELS, Candidate
from rolltray.vision.reader.sighting import Sighting, in_company

# Widths on the finder's reduced frame.
FAINT_PX = 19  # where most dice are this small, others may be missed
CLEAREST_PX = 28

MOST_ZOOM = 3.0
HUDDLE_NESTING = 0.1
RIVAL_NESTING = 0.62
LIKELY_SCORE, FAINT_SCORE = 0.55, 0.4
FAINT_LOOKS = 6  # in one search, or as many as there are plain dice
BLIND_LOOKS = 24  # at faint candidates, while no plain die says what size to expect
# Before a reading is sure, more of the candidates get a look, if they promise this much.
LAST_LOOKS, LEAST_PROMISE = 24, 0.12
BARELY_FOUND = 0.42  # if a plain die scored this little, another may have scored too little


def _share_a_face(one: Sighting, other: Sighting) -> bool:
    return any(
        np.linalg.norm(mine.corners.mean(axis=0) - theirs.corners.mean(axis=0)) < 0.2 * other.size
        for mine in one.best_look.faces
        for theirs in other.best_look.faces
    )


def _same_die(one: Sighting, other: Sighting) -> bool:
    agreement, nesting = overlap_of(one.box, other.box)
    return agreement > SAME_DIE or nesting > 0.85 or (nesting > 0.1 and _share_a_face(one, other))


def distinct(sightings: list[Sighting], least: float) -> list[Sighting]:
    """Of two sightings of one die, or of a die and one of its own pips, the better."""
    sightings = [each for each in in_company(sightings) if each.presence > least]
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda each: -each.presence * (each.score + each.chance)):
        if not any(_same_die(sighting, each) for each in kept):
            kept.append(sighting)
    return kept


def _rivalled(candidate: Candidate, others: Iterable[Sighting | Candidate]) -> bool:
    return any(overlap_of(candidate.box, other.box)[1] > RIVAL_NESTING for other in others)


def _owners(candidate: Candidate, plain: list[Sighting]) -> list[Sighting]:
    """The plain dice that it could be part of. A huge, unreadable one may be a tray."""
    likely = candidate.score >= FAINT_SCORE
    return [e for e in plain if not (likely and e.size > 3 * candidate.size and e.chance < 0.5)]


def _out_of_place(candidate: Candidate, plain: list[Sighting]) -> bool:
    """Whether it is both faint and far from the size of several plain dice."""
    if candidate.score >= LIKELY_SCORE or len(plain) < 2:
        return False
    return not any(0.5 < candidate.size / each.size < 2 for each in plain)


def _likeliest(candidates: list[Candidate], plain: list[Sighting], most: int) -> list[Candidate]:
    """A busy table has no end of faint candidates. Those of the plain dice's size go first."""
    sizes = [each.size for each in plain]
    faint = [each for each in candidates if each.score < FAINT_SCORE]
    faint.sort(key=lambda each: each.promise(sizes))
    dropped = faint[: max(0, len(faint) - most)]
    return [each for each in candidates if each not in dropped]


def worth_a_last_look(candidates: list[Candidate], sightings: list[Sighting]) -> list[Candidate]:
    """A die that goes unseen is the usual way to be sure and wrong."""
    sizes = [each.size for each in sightings]
    return [each for each in candidates if each.promise(sizes) > LEAST_PROMISE]


def found_again(sighting: Sighting, candidates: list[Candidate]) -> Sighting:
    """A die that the first search barely found takes the better score of the second."""
    again = [each.score for each in candidates if overlap_of(each.box, sighting.box)[0] > SAME_DIE]
    return replace(sighting, score=max([sighting.score, *again]))


def second_search(sightings: list[Sighting], pixels: int) -> float | None:
    """The finder's zoom for another search, if the first may have missed a die."""
    shrink = (pixels / WORKING_PIXELS) ** 0.5
    likely = [each for each in sightings if each.presence > 0.5]
    size_px = statistics.median(each.size for each in likely) / shrink if likely else 1
    zoom = CLEAREST_PX / size_px
    if size_px < FAINT_PX:
        return max(1.4, min(zoom, MOST_ZOOM, shrink))
    other_zoom = zoom if zoom < 0.85 else max(zoom, 1.35)
    if any(each.plain and each.score < BARELY_FOUND for each in likely):
        return other_zoom
    for one in likely:
        others = (each for each in likely if each is not one)
        if sum(overlap_of(one.box, each.box)[1] > HUDDLE_NESTING for each in others) >= 2:
            return other_zoom
    return None


def first_looks(
    look_at: Callable[[list[Candidate]], list[Sighting]],
    candidates: list[Candidate],
    sightings: list[Sighting],
    faint_limit: int = FAINT_LOOKS,
) -> list[Sighting]:
    """Add the candidates to the sightings. Of rival boxes the best goes first, and the others
    are looked at only if it turns out to be no plain die.
    """
    faint_looks = 0
    while True:
        plain = [each for each in sightings if each.plain]
        turn: list[Candidate] = []
        waiting: list[Candidate] = []
        candidates = [
            each
            for each in candidates
            if not (_rivalled(each, _owners(each, plain)) or _out_of_place(each, plain))
        ]
        spare = max(faint_limit, len(plain)) - faint_looks if plain else BLIND_LOOKS - faint_looks
        candidates = _likeliest(candidates, plain, max(0, spare))
        for each in candidates:
            outranked = bool(turn) and each.score < LIKELY_SCORE <= turn[0].score
            (waiting if outranked or _rivalled(each, turn) else turn).append(each)
        if not turn:
            return sightings
        faint_looks += sum(each.score < FAINT_SCORE for each in turn)
        candidates, sightings = waiting, sightings + look_at(turn)
