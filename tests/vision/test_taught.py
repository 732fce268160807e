from dataclasses import replace

import numpy as np
import pytest

from rolltray.vision import proof
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.taught.example import Example, cut_out, from_proof
from rolltray.vision.taught.lessons import Lessons
from training.render import pieces
from training.render.materials import Material

RUBY = {"body": (0.03, 0.03, 0.6), "ink": (0.9, 0.9, 0.9)}


def thrown(tray, die, face):
    place = tray.rng.uniform(-15, 15, 2)
    return tray.picture(die.showing(face, tray.rng.uniform(0, 360)).at(*place)).image


def example(reader, image, number, shape, face, die=None):
    (seen,) = reader.read(image).dice
    return Example(number, cut_out(image, seen.box), shape, face, die, die is not None)


def test_a_die_taught_from_a_rolls_proof_is_named_until_it_is_forgotten(tray):
    lessons = Lessons(names={7: "Ruby"})
    reader = Reader(lessons=lessons)
    red = tray.die("d6", "pips", 3, (-20, 0), **RUBY)
    image = tray.picture(red, tray.die("d6", "pips", 3, (20, 0))).image
    sheet = proof.picture(image, reader.read(image).dice)
    lessons.add(Example(1, from_proof(sheet, 0), "d6", 3, die=7, deliberate=True))
    assert [(die.taught, die.name) for die in reader.read(image).dice] == [
        (7, "Ruby"),
        (None, None),
    ]
    lessons.forget(7)
    assert [die.name for die in reader.read(image).dice] == [None, None]


def test_a_symbol_is_read_as_the_number_that_it_was_taught_as(tray, reader):
    digits = tray.props.digits(tray.rng)
    die = pieces.numeral_die(tray.rng, "d8", digits, Material(**RUBY), symbol=True)
    images = [thrown(tray, die, 8) for _ in range(5)]
    taught = [example(reader, each, at, "d8", 1, die=7) for at, each in enumerate(images[:2])]
    for image in images[2:]:
        assert not reader.read(image).sure
        (seen,) = Reader(lessons=Lessons(taught)).read(image).dice
        assert (seen.result, seen.sure) == (("d8", 1), True)


@pytest.mark.parametrize("named", [7, None])
def test_one_wrong_answer_makes_no_reading_sure_and_wrong(tray, reader, named):
    digits = tray.props.digits(tray.rng)
    die = pieces.numeral_die(tray.rng, "d8", digits, Material(**RUBY), symbol=True)
    for face in (3, 8):  # a plain numeral, and the symbol
        first = thrown(tray, die, face)
        misled = Reader(lessons=Lessons([example(reader, first, 1, "d8", 5, named)]))
        for image in (first, thrown(tray, die, face), thrown(tray, die, face)):
            (seen,) = misled.read(image).dice
            assert seen.face == face or not seen.sure


def test_a_die_keeps_its_name_under_a_dimmer_and_warmer_lamp(tray, reader):
    die = tray.die("d6", "numeral", **RUBY)
    taught = [example(reader, thrown(tray, die, face), face, "d6", face, 7) for face in (1, 2, 3)]
    relit = (thrown(tray, die, 5) * np.array([0.55, 0.7, 0.85])).astype(np.uint8)
    (seen,) = Reader(lessons=Lessons(taught, {7: "Ruby"})).read(relit).dice
    assert (seen.name, seen.face) == ("Ruby", 5)


def test_two_dice_that_look_the_same_are_named_as_neither(tray, reader):
    die = tray.die("d6", "pips", **RUBY)
    image = thrown(tray, die, 4)
    twins = [example(reader, image, number, "d6", 4, number) for number in (7, 8)]
    (seen,) = Reader(lessons=Lessons(twins)).read(thrown(tray, die, 4)).dice
    assert (seen.taught, sorted(seen.maybe_taught)) == (None, [7, 8])


def test_a_digest_from_other_models_or_a_damaged_one_is_made_again_from_its_picture(tray, reader):
    image = thrown(tray, tray.die("d6", "pips", **RUBY), 4)
    studied = Lessons().add(example(reader, image, 1, "d6", 4, 7))
    assert Lessons([studied]).restudied() == []
    for digest in (b"", b"else" + studied.digest[4:], studied.digest[:-9]):
        (again,) = Lessons([replace(studied, digest=digest)]).restudied()
        assert again.digest == studied.digest
