"""Frames to throws, on rendered films. The dice are read by an oracle, except where it says."""

import cmath
import json
import math
from dataclasses import replace
from itertools import chain, islice

import cv2
import numpy as np
import pytest

from rolltray.camera import frames, source
from rolltray.vision import advice
from rolltray.vision.reading import Die, Reading
from rolltray.vision.tracking.arrival import Arrival, Spot
from rolltray.vision.tracking.backdrop import Glimpse, thumbnail
from rolltray.vision.tracking.camera_motion import swept_in
from rolltray.vision.tracking.moves import came_along, never_left, newcomers
from rolltray.vision.tracking.tracker import COVERED, FEW_FRAMES, Tracker
from rolltray.vision.tracking.tracks import Track
from rolltray.vision.tracking.video_reader import VideoReader
from tests.support import evenings
from tests.support.evenings import BLACK_D6, BLUE_D4, RED_D6, WHITE_D6, Oracle, Score, faces, track
from tools.film import acts
from training import seeds

PLACES = (150 + 110j, 320 + 190j)
RATES = (10, 15, 30)


@pytest.fixture
def stage():
    """Felt, with a spare die that lies there from the start."""
    stage = evenings.felt_stage(fps=15, size=(512, 288), die_px=44)
    acts.lay(stage, *evenings.dice(stage, RED_D6), 420 + 90j, 2)
    return stage


@pytest.fixture
def pair(stage):
    return evenings.dice(stage, WHITE_D6, WHITE_D6)


def thrown(stage, pair, style="outside", lying_s=0.4):
    yield from acts.wait(stage, 0.2)
    yield from acts.throw(stage, pair, style, [3, 5], PLACES)
    yield from acts.wait(stage, lying_s)


@pytest.mark.parametrize("style", ["palm", "fist", "outside"])
def test_a_throw_is_reported_as_soon_as_it_lies_still_without_the_spare(stage, pair, style):
    (throw,) = track(stage, thrown(stage, pair, style))
    assert (faces(throw), throw.sure) == ([("d6", 3), ("d6", 5)], True)
    assert [die.value for die in throw.spares] == [2]
    assert 0.1 < throw.t - stage.throws[0].t < 0.3


def test_two_equal_throws_to_the_same_places_both_count(stage, pair):
    play = chain(thrown(stage, pair), acts.collect(stage, pair, "pick"), thrown(stage, pair))
    assert [faces(each) for each in track(stage, play)] == [[("d6", 3), ("d6", 5)]] * 2


def unsure(die, **changes):
    return replace(die, sure=False, confidence=0.3, reason="hard to read", **changes)


@pytest.mark.parametrize("box", [(20, 0, 480, 288), (130, 45, 340, 255)])
def test_a_tray_that_looks_like_a_die_hides_no_throw(stage, pair, box):
    oracle, tray = Oracle(stage), unsure(Die("other", None, False, 0, box, "blue"), shape="d20")

    def read(image, where):
        is_sought = where(box) if callable(where) else box in where
        return Reading(oracle(image, where).dice + (tray,) * is_sought, 0.0)

    play = chain(acts.wait(stage, 1), thrown(stage, pair))
    (throw,) = track(stage, play, read)
    assert (faces(throw), [die.value for die in throw.spares]) == ([("d6", 3), ("d6", 5)], [2])


def test_unsure_dice_are_reported_beside_a_much_smaller_die(stage, pair):
    oracle = Oracle(stage)

    def read(image, where):
        small = (408, 78, 432, 102)
        dice = oracle(image, where).dice
        return Reading(tuple(replace(e, box=small) if e.value == 2 else unsure(e) for e in dice), 0)

    (throw,) = track(stage, chain(acts.wait(stage, 1), thrown(stage, pair, lying_s=1)), read)
    assert (faces(throw), throw.sure) == ([("d6", 3), ("d6", 5)], False)


def test_an_unsure_die_that_lands_while_the_picture_has_stopped_is_asked_about(stage, pair):
    oracle = Oracle(stage)
    tracker = Tracker(lambda *given: Reading(tuple(map(unsure, oracle(*given).dice)), 0.0))
    for _ in acts.wait(stage, 0.5):
        tracker.feed(stage.shoot(), stage.t)
    list(thrown(stage, pair))
    (throw,) = filter(None, [tracker.feed(stage.shoot(), stage.t) for _ in acts.wait(stage, 1.5)])
    assert (faces(throw), "had stopped" in throw.doubt) == ([("d6", 3), ("d6", 5)], True)


NOT_THROWS = {
    "dice held still on a palm": lambda s, _: acts.hold(s, evenings.dice(s, BLUE_D4, BLUE_D4)),
    "a hand passing": lambda s, _: acts.pass_over(s),
    "a shadow passing": lambda s, _: acts.pass_over(s, shadow_only=True),
    "a nudge": lambda s, pair: acts.nudge(s, pair[0]),
    "a flick": lambda s, pair: acts.nudge(s, pair[0], flick=True),
    "a bump of the table": lambda s, _: acts.bump_table(s),
    "a bump of the camera": lambda s, _: acts.bump_camera(s),
    "a change of light": lambda s, _: acts.change_light(s),
    "a change of focus": lambda s, _: acts.hunt_focus(s),
    "dice being swept up": lambda s, pair: acts.collect(s, pair, "sweep"),
}


@pytest.mark.parametrize("name", NOT_THROWS)
def test_it_is_no_throw(stage, pair, name):
    for token, place in zip(pair, PLACES, strict=True):
        acts.lay(stage, token, place)
    stage.fps = 10
    play = chain(acts.wait(stage, 1.6), NOT_THROWS[name](stage, pair), acts.wait(stage, 0.8))
    assert track(stage, play) == []


@pytest.mark.parametrize("as_read", [lambda die: die, unsure], ids=["sure", "unsure"])
def test_dice_that_a_hand_sets_down_are_in_doubt(stage, pair, as_read):
    oracle = Oracle(stage)
    play = chain(acts.wait(stage, 1.5), acts.set_down(stage, pair[:1]), acts.wait(stage, 0.6))
    (throw,) = track(stage, play, lambda *to: Reading(tuple(map(as_read, oracle(*to).dice)), 0.0))
    assert (throw.sure, "a hand set them down" in throw.doubt) == (False, True)


def test_dice_that_land_while_the_picture_has_stopped_are_in_doubt(stage, pair):
    def stalling():
        yield from acts.wait(stage, 0.5)
        list(thrown(stage, pair, lying_s=1.5))
        yield from acts.wait(stage, 0.5)

    (throw,) = track(stage, stalling())
    assert (len(throw.dice), "picture had stopped" in throw.doubt) == (2, True)


@pytest.mark.parametrize("unsteady", [False, True], ids=["steady", "shaken and out of focus"])
def test_a_video_that_begins_while_dice_tumble_gives_their_throw(stage, pair, unsteady):
    def settling():
        for part in acts.during(stage, 0.4):
            stage.blur, stage.lamp = (0.2 * (1 - part), 0.9 * part) if unsteady else (0, 0)
            stage.pan = 12 * (1 - part) * unsteady
            yield

    rolling = islice(acts.throw(stage, pair, "fist", [3, 5], PLACES), 7, None)
    play = chain([next(rolling)], acts.together(stage, rolling, settling()), acts.wait(stage, 1.2))
    (throw,) = track(stage, play)
    assert faces(throw) == [("d6", 3), ("d6", 5)]


def test_a_video_that_begins_while_a_palm_brings_dice_in_gives_no_throw(stage, pair):
    assert track(stage, islice(acts.show(stage, pair, 330 + 150j, 2.0), 3, None)) == []


def throw_beside_a_hand(stage, pair, hand_at, stays_s, shadow_only=False):
    """The hand comes in as the dice roll, from the side that they do not."""
    stage.hand.unseen = shadow_only
    yield from acts.wait(stage, 1.6)
    rolls = []
    for token, value, place in zip(pair, (3, 5), PLACES, strict=True):
        acts.lay(stage, token, place + 300, value)
        rolls.append(acts.roll(stage, token, place, 0.7))
    yield from acts.together(stage, *rolls, acts.reach(stage, hand_at, 0.35))
    yield from acts.wait(stage, stays_s)
    yield from acts.reach(stage, None, 0.2)
    yield from acts.wait(stage, 0.8)


@pytest.mark.parametrize("shadow_only", [False, True], ids=["hand", "shadow"])
def test_a_hand_that_stays_over_part_of_a_throw_makes_a_question(stage, pair, shadow_only):
    stage.hand.hardness, stage.hand.height = 1.0, 0.2
    first, *_ = track(stage, throw_beside_a_hand(stage, pair, PLACES[0] - 50, 1.5, shadow_only))
    assert (faces(first), first.doubt) == ([("d6", 5)], COVERED)


def test_a_die_that_a_hand_soon_uncovers_is_part_of_its_throw(stage, pair):
    (throw,) = track(stage, throw_beside_a_hand(stage, pair, PLACES[0] - 50, 0.6))
    assert (faces(throw), throw.sure) == ([("d6", 3), ("d6", 5)], True)


@pytest.mark.parametrize("fps", [4, 6])
def test_a_throw_seen_in_too_few_frames_is_in_doubt(stage, pair, fps):
    stage.fps = fps
    (throw,) = track(stage, chain(acts.wait(stage, 1.5), thrown(stage, pair, lying_s=1.5)))
    assert (throw.sure, throw.doubt) == (False, FEW_FRAMES)


@pytest.mark.parametrize(("others_move", "swept"), [(True, True), (False, False)])
def test_a_die_is_swept_in_only_if_the_rest_of_the_picture_moved_with_it(stage, others_move, swept):
    tokens = evenings.dice(stage, WHITE_D6, WHITE_D6, BLUE_D4, WHITE_D6)
    for token, place in zip(tokens, (*PLACES, 260 + 70j, 110 + 220j), strict=True):
        acts.lay(stage, token, place)
    history = []
    for _ in range(10):
        stage.t += 0.05
        if others_move:
            stage.pan -= 2
        else:
            tokens[0].at += 6
        history.append(Glimpse(stage.t, thumbnail(stage.shoot()), *[None] * 4, (), True))
    spot = Spot((tokens[0].at - stage.offset) / 2, stage.die_px / 2)
    assert swept_in([spot], stage.t, history) == swept


@pytest.mark.parametrize(("fps", "tremor"), [(10, 0), (15, 0), (10, 0.05)])
def test_a_lone_die_that_slides_to_rest_in_a_plain_tray_is_a_throw(fps, tremor):
    stage = evenings.felt_stage(fps=fps, size=(512, 288), die_px=44, tremor=tremor)
    rim = [cmath.rect(1, side * math.tau / 6) for side in range(6)]
    stage.table[:] = 0
    corners = np.int32([(317 + 250 * each.real, 178 + 160 * each.imag) for each in rim])
    cv2.fillConvexPoly(stage.table, corners, (90, 75, 20), cv2.LINE_AA)
    (die,) = evenings.dice(stage, BLACK_D6)

    def sliding():
        yield from acts.wait(stage, 0.5)
        acts.lay(stage, die, 420 + 200j, 5)
        yield from acts.slide(stage, die, 250 + 200j, 1.2)
        yield from acts.wait(stage, 0.4)

    (throw,) = track(stage, sliding())
    assert (faces(throw), throw.sure) == ([("d6", 5)], True)


def unsure_d20(image, face, x, born_at):
    die = Die("other", None, False, 0.6, (x, 68, x + 44, 112), "red", shape="d20", face=face)
    return Track(die, image, born_at, born_at)


@pytest.mark.parametrize("looks_the_same", [True, False])
def test_an_unsure_die_is_one_that_vanished_from_its_place_only_if_it_looks_so(
    stage, looks_the_same
):
    old = unsure_d20(stage.shoot(), 19, 398, 0)
    stage.tokens[0].value = 2 if looks_the_same else 5
    assert never_left(unsure_d20(stage.shoot(), 6, 398, 30), old) == looks_the_same


@pytest.mark.parametrize(("spare_lost_at", "is_new"), [(4.8, False), (5.4, True)])
def test_an_unsure_die_is_not_the_spare_that_it_was_seen_beside(stage, spare_lost_at, is_new):
    spare, die = unsure_d20(stage.shoot(), 19, 398, 0), unsure_d20(stage.shoot(), 6, 330, 5)
    spare.lost_at, spare.touched = spare_lost_at, True
    die.arrival, die.rolled = Arrival.THROWN, True
    assert newcomers([die], [spare], 0, (512, 288)) == [die] * is_new


def test_frames_that_disagree_make_a_die_unsure(stage, pair):
    def wavering(image, where):
        pair[0].value, shown = 3 + len(calls) % 2, pair[0].value
        calls.append(reading := oracle(image, where))
        pair[0].value = shown
        return reading

    oracle, calls = Oracle(stage), []
    (throw,) = track(stage, thrown(stage, pair, lying_s=0.8), wavering)
    assert [die.sure for die in throw.dice] == [False, True]
    assert "differently" in throw.dice[0].reason


def test_a_video_that_ends_just_after_the_dice_stop_still_has_its_throw(stage, pair):
    tracker = Tracker(Oracle(stage))
    assert not any(tracker.feed(stage.shoot(), stage.t) for _ in thrown(stage, pair, lying_s=0.13))
    assert faces(tracker.flush()) == [("d6", 3), ("d6", 5)]


def test_a_still_scene_is_hardly_read(stage):
    oracle = Oracle(stage)
    track(stage, acts.wait(stage, 6), oracle)
    assert oracle.searches == 2


@pytest.mark.parametrize("shape", [(1, 1), (9, 700), (720, 1280)])
def test_a_picture_may_change_to_any_size(stage, shape):
    tracker = Tracker(VideoReader())
    noise = np.random.default_rng(0).integers(256, size=(3, *shape, 3), dtype=np.uint8)
    frames = [stage.shoot(), *noise, stage.shoot(), stage.shoot()]
    assert not any(tracker.feed(frame, at / 10) for at, frame in enumerate(frames))
    assert [die.colour for die in tracker.dice] == ["red"]


@pytest.mark.parametrize(
    ("die_px", "change", "faulty"),
    [
        (70, {}, set()),
        (34, {}, {"size"}),
        (70, {"blur": 0.06}, {"focus"}),
        (70, {"gains": (0.2, 0.2, 0.2)}, {"light"}),
        (70, {"gains": (3.0, 3.0, 3.0)}, {"light"}),
    ],
)
def test_advice_names_what_is_wrong(die_px, change, faulty):
    stage = evenings.felt_stage(die_px=die_px)
    acts.lay(stage, *evenings.dice(stage, WHITE_D6), 300 + 200j, 4)
    dice = Oracle(stage)(None, lambda box: True).dice
    vars(stage).update(change)
    found = advice.advise(stage.shoot(), dice)
    assert {each.topic for each in found if not each.fine} == faulty
    assert all((each.advice is None) == each.fine for each in found)


def scored(films, throws):
    """With the real reader."""
    score = Score()
    for seed in films:
        score.add(seed, RATES[seed % 3], throws, VideoReader())
    print(dict(score.counts), *score.faults, sep="\n")
    return score.counts


@pytest.mark.slow
def test_a_few_throws_among_everything_else():
    counts = scored(seeds.FILMS[:3], 2)
    assert (counts["found"], counts["false"]) == (6, 0)


@pytest.mark.parametrize("read", [None, pytest.param(VideoReader, marks=pytest.mark.soak)])
@pytest.mark.slow
def test_a_die_that_is_nudged_under_a_hand_that_stays_is_no_throw(read):
    score = Score()
    score.add(1023, 10, 4, read and read())
    assert (score.counts["found"], score.counts["false"]) == (4, 0), score.faults


@pytest.mark.parametrize("seed", [5004, 5033], ids=["lost to view", "seeming to roll"])
def test_dice_on_a_palm_of_nearly_the_tables_colour_count_only_once_thrown(seed):
    counts = scored([seed], 1)
    assert (counts["found"], counts["false"]) == (1, 0)


@pytest.mark.parametrize(
    ("by_a_hand", "tumbled", "carried"),
    [(True, False, True), (True, True, False), (False, False, False)],
)
def test_a_die_beside_one_on_a_palm_must_be_seen_to_turn_over(stage, by_a_hand, tumbled, carried):
    held, other = (
        Track(Die("d6", 1, True, 1, (x, 100, x + 44, 144), "black"), stage.shoot(), 0, 0)
        for x in (100, 155)
    )
    held.arrival, other.rolled, other.tumbled = Arrival.CARRIED, True, tumbled
    assert came_along(other, [held, other], by_a_hand) == carried


@pytest.mark.soak
def test_no_regression_on_films_in_which_a_hand_has_the_tables_colour():
    counts = scored([5004, 5012, 5033, 5072], 4)
    assert (counts["found"], counts["false"], counts["twice"]) == (16, 0, 0)


def test_a_table_whose_tint_changes_all_over_is_not_taken_for_a_palm():
    assert scored([5040], 1)["found"] == 1


def test_a_die_that_an_unseen_hand_hides_for_a_while_is_no_throw(stage, pair):
    def hidden():
        yield from acts.wait(stage, 1.6)
        pair[0].where = "away"
        yield from acts.wait(stage, 3)
        pair[0].where = "table"
        yield from acts.wait(stage, 0.6)

    acts.lay(stage, pair[0], PLACES[0])
    stage.fps = 10
    assert track(stage, hidden()) == []


@pytest.mark.soak
def test_no_regression_on_the_300_throws_that_guided_the_work():
    """The targets are judged on other seeds, by `make bench ONLY=tracker`."""
    counts = scored(range(1000, 1075), 4)
    assert (counts["throws"], counts["false"], counts["twice"]) == (300, 0, 0)
    assert counts["found"] >= 297


def labelled(folder):
    """Each clip in the folder, with its throws."""
    rows = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    assert rows
    return [(source.named(str(folder / row["file"])), row["throws"]) for row in rows]


@pytest.mark.parametrize("every", [1, *(pytest.param(n, marks=pytest.mark.soak) for n in (2, 3))])
@pytest.mark.slow
def test_no_regression_on_the_real_clips_that_guided_the_work(real_clips, every):
    for clip, labels in labelled(real_clips):
        tracker = Tracker(VideoReader())
        decoded = islice(frames.recording(clip), 0, None, every)
        found = [throw for frame in decoded if (throw := tracker.feed(frame.image, frame.t))]
        assert [faces(each) for each in found] == [
            sorted((die["kind"], die["value"]) for die in each["dice"]) for each in labels
        ]
        assert all(each.t < label["t_end"] for each, label in zip(found, labels, strict=True))


@pytest.mark.soak
def test_a_real_clip_played_twice_counts_twice(real_clips):
    for clip, labels in labelled(real_clips):
        tracker = Tracker(VideoReader())
        decoded = enumerate(chain(frames.recording(clip), frames.recording(clip)))
        found = [throw for at, frame in decoded if (throw := tracker.feed(frame.image, at / 30))]
        assert [len(each.dice) for each in found] == [len(each["dice"]) for each in labels] * 2
