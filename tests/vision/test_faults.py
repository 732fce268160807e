"""Guards against regression, on real pictures and clips that once misled the reader.

They lie beside `$ROLLTRAY_PHOTOS`. Since they guided the work, they show nothing about new ones.
"""

import json
from itertools import islice

import pytest

from rolltray.camera import frames, source
from rolltray.vision.photo import load_photo
from rolltray.vision.tracking.tracker import Tracker
from rolltray.vision.tracking.video_reader import VideoReader


def throws_in(decoded):
    tracker = Tracker(VideoReader())
    throws = [tracker.feed(frame.image, frame.t) for frame in decoded] + [tracker.flush()]
    return [throw for throw in throws if throw]


def frames_of(path):
    return frames.recording(source.named(str(path)))


@pytest.mark.parametrize(("name", "sure"), [("glare-on-a-pip", 2), ("glare-hides-a-die", 1)])
def test_the_die_under_glare_is_asked_about_and_no_other(reader, misleading_samples, name, sure):
    reading = reader.read(load_photo(misleading_samples / f"{name}.jpg"))
    assert sorted(die.sure for die in reading.dice) == [False] + [True] * sure


@pytest.mark.soak
def test_a_camera_that_moves_over_still_dice_makes_no_throw(misleading_samples):
    assert throws_in(frames_of(misleading_samples / "moving-camera.avi")) == []


def test_a_video_that_begins_while_two_d20_tumble_gives_one_throw(misleading_samples):
    (throw,) = throws_in(frames_of(misleading_samples / "drum.gif"))
    assert ([die.shape for die in throw.dice], throw.sure) == (["d20", "d20"], False)


def test_six_frames_a_second_make_a_question(misleading_samples):
    throws = throws_in(frames_of(misleading_samples / "six-fps.avi"))
    assert [throw.sure for throw in throws] == [False]


@pytest.mark.soak
@pytest.mark.parametrize("every", [5, 7, 8], ids=["6 fps", "4.3 fps", "3.8 fps"])
def test_a_thinned_clip_is_never_sure_and_wrong(real_clips, every):
    for clip in map(json.loads, (real_clips / "labels.jsonl").read_text().splitlines()):
        rolls = [sorted(die["value"] for die in each["dice"]) for each in clip["throws"]]
        for phase in range(every):
            throws = throws_in(islice(frames_of(real_clips / clip["file"]), phase, None, every))
            sure = [sorted(die.face for die in each.dice) for each in throws if each.sure]
            assert all(roll in rolls for roll in sure), (clip["file"], phase)
