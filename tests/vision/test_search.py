"""Which of the finder's candidates get a look, and through what view."""

import math
from types import SimpleNamespace

import cv2
import numpy as np

from rolltray.vision.reader import survey
from rolltray.vision.reader.finder import Candidate
from rolltray.vision.reader.pipeline import Reader
from training.score import roll


def finding(candidates):
    reader = Reader()
    reader._finder = SimpleNamespace(find=lambda image, zoom=1: candidates)
    return reader


def bare_felt(count, score, side_px):
    """Candidates along the top and the bottom of the picture, where no die lies."""
    corners = [(40.0 * (each // 2), 440.0 * (each % 2)) for each in range(count)]
    return [Candidate(np.array([x, y, x + side_px, y + side_px]), score) for x, y in corners]


def test_a_faint_die_behind_many_false_marks_is_found_before_the_reading_is_sure(tray):
    picture = tray.picture(tray.die("d6", "pips", 3, at=(-30, 0)), tray.die("d6", "pips", 5))
    clear, faint = picture.dice
    marks = bare_felt(16, 0.3, faint.size)
    reader = finding([Candidate(clear.box, 0.9), *marks, Candidate(faint.box, 0.2)])
    assert [die.face for die in reader.read(picture.image).dice] == [3, 5]


def test_a_table_of_nothing_but_faint_marks_gets_a_bounded_number_of_looks(tray, monkeypatch):
    looked_at, look_at = [], survey.Survey._look_at
    monkeypatch.setattr(
        survey.Survey, "_look_at", lambda self, turn: looked_at.extend(turn) or look_at(self, turn)
    )
    assert not finding(bare_felt(44, 0.3, 30)).read(tray.picture().image).sure
    assert len(looked_at) == 2 * 24  # a picture with no clear die is searched twice


def test_dice_in_squeezed_pictures_read_better_for_undoing_it(reader, tray, monkeypatch):
    def squeezed(style):
        dice = [tray.die("other", style, at=(x, y)) for x in (-60, -20, 20, 60) for y in (-20, 20)]
        picture = tray.picture(*dice)
        return cv2.resize(picture.image, (400, 480), interpolation=cv2.INTER_AREA), picture.dice

    def sure_and_right():
        sure = [[die for die in reader.read(image).dice if die.sure] for image, _ in cases]
        return sum((roll(a) & roll(b)).total() for a, (_, b) in zip(sure, cases, strict=True))

    cases = [squeezed(style) for style in ("d8", "d10", "d100", "d12", "d20")]
    undone = sure_and_right()
    monkeypatch.setattr(survey, "LEAST_STRETCH", math.inf)
    assert undone > sure_and_right() + 2
