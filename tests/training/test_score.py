from dataclasses import replace

import numpy as np
import pytest

from rolltray.errors import RolltrayError
from rolltray.vision.reader.network import sigmoid
from rolltray.vision.reading import Die, Reading
from training.calibrate import logistic_fit
from training.photos import read_labels
from training.score import Tally, dice_right, groups_of
from training.truth import Thing


def label(kind, value, style="pips"):
    return Thing(kind, value, style, np.zeros(4))


def seen(kind, value, sure=True):
    return Die(kind, value, sure, 0.9, (0, 0, 9, 9), "red", None if sure else "blurred: wait")


@pytest.mark.parametrize(
    ("dice", "right", "sure_right", "sure_wrong"),
    [
        ([seen("d6", 3), seen("d6", 3)], 1, 1, 0),
        ([seen("d6", 3), seen("other", None), seen("d6", 3)], 1, 1, 0),
        ([seen("d6", 3), seen("d6", 3), seen("other", None, sure=False)], 1, 0, 0),
        ([seen("d6", 3)], 0, 0, 1),
        ([seen("d6", 3), seen("d4", 3)], 0, 0, 1),
        ([seen("d6", 3), seen("d6", 2, sure=False)], 0, 0, 0),
        ([], 0, 0, 0),
    ],
)
def test_a_roll_is_right_only_as_a_whole(dice, right, sure_right, sure_wrong):
    tally = Tally()
    tally.add(
        "a.jpg", Reading(tuple(dice), 1), [label("d6", 3), label("d6", 3), label("other", None)]
    )
    assert (tally.right, tally.sure_right, tally.sure_wrong) == (right, sure_right, sure_wrong)


@pytest.mark.parametrize(
    ("shape", "face", "right"), [("d20", 7, 1), ("d20", 17, 0), ("d12", 7, 0), (None, None, 0)]
)
def test_a_labelled_d20_needs_its_shape_and_its_face(shape, face, right):
    tally, die = Tally(), replace(seen("other", None), shape=shape, face=face)
    tally.add("a.jpg", Reading((die,), 1), [replace(label("other", None, "d20"), face=7)])
    assert (tally.right, tally.sure_wrong, tally.dice_right) == (right, 1 - right, right)


def test_counted_by_the_die_a_face_must_be_read_in_its_own_place():
    boxes = [(0, 0, 9, 9), (20, 0, 29, 9), (40, 0, 49, 9)]
    dice = [Thing("d6", value, "pips", np.array(box)) for value, box in enumerate(boxes, 1)]
    read = [
        replace(seen("d6", value), box=box) for value, box in zip((2, 1, 3), boxes, strict=True)
    ]
    assert dice_right(read, dice) == 1


def test_a_d4_counts_under_its_kind_and_its_style():
    assert groups_of([label("d4", 1, "top-read"), label("other", None)]) == ["d4", "top-read d4"]
    assert groups_of([label("d4", 1), label("d6", 1)]) == ["mixed"]


def test_a_bad_label_is_named_by_its_line(tmp_path):
    with pytest.raises(RolltrayError, match=r"has no labels\.jsonl"):
        read_labels(tmp_path)
    good = '{"file": "a.jpg", "dice": [{"kind": "d6", "value": 2}, {"kind": "other"}]}\n'
    (tmp_path / "labels.jsonl").write_text(good)
    assert [die.value for die in read_labels(tmp_path)[0].dice] == [2, None]
    (tmp_path / "labels.jsonl").write_text(good + '{"file": "b.jpg", "dice": [{"kind": "d6"}]}')
    with pytest.raises(RolltrayError, match="line 2"):
        read_labels(tmp_path)


def test_calibration_recovers_the_true_odds_from_a_wrong_prior():
    rng = np.random.default_rng(0)
    signs = np.column_stack([np.ones(5000), rng.normal(0, 3, 5000)])
    right = rng.random(5000) < sigmoid(signs @ (1, 0.5))
    weights = logistic_fit(list(zip(signs, right, strict=True)), prior=[0, 1])
    assert weights == pytest.approx([1, 0.5], abs=0.1)
