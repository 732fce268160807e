"""A roll that names its dice chooses between the shapes that an unsure die could have."""

from collections import Counter
from dataclasses import replace

import pytest

from rolltray.capture.named_shapes import as_named
from rolltray.games import roll_shapes
from rolltray.logbook.book import Logbook
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.reading import Reading, Rival
from tests.capture.test_notation_throws import DiceGame
from training import seeds, trials
from training.score import Tally

RIVALS = Rival("d10", 7, 0.3), Rival("d6", 1, 0.1), Rival("d4", 1, 0.05)


class TornGame(DiceGame):
    """Each d8 could also be one of `RIVALS`."""

    def dice(self, words):
        dice = super().dice(words)
        return tuple(replace(die, rivals=RIVALS) if die.shape == "d8" else die for die in dice)


@pytest.fixture
def game():
    with Logbook() as logbook:
        yield TornGame(logbook)


@pytest.mark.parametrize("photo", [True, False], ids=["photo", "camera"])
def test_the_named_shape_is_the_best_guess_and_is_still_asked_about(game, photo):
    game.set_up("1d10+1d8")
    assert game.throw("d8:3 d8:1?", photo=photo) is None
    assert (game.asked["faces"], game.asked["sure"]) == ([7, 3], [False, True])
    assert "taken for a d10 only because the roll names one" in game.asked["text"]
    assert game.answer().event["faces"] == [7, 3]


@pytest.mark.parametrize(
    ("notation", "words", "faces"),
    [("1d10", "d8:1", []), ("1d10+1d8", "d8:1?", [1]), ("1d20", "d8:1?", [])],
    ids=["it is sure", "the roll takes it as it is", "it could not be that"],
)
def test_a_die_keeps_its_shape(game, notation, words, faces):
    game.set_up(notation)
    game.photo(words)
    assert (game.asked["faces"], game.asked["dice"][0]["shape"]) == (faces, "d8")


@pytest.mark.parametrize(
    ("set_up", "first", "shape"),
    [
        ({"game": "cubes", "modifier": 1}, "d6:4", "d6"),
        ({"game": "tide", "pool": "Mind"}, "d4:4", "d4"),
    ],
)
def test_a_game_of_one_shape_names_it(game, set_up, first, shape):
    game.keeper.set_next(set_up)
    game.photo(f"{first} d8:5?")
    assert (game.asked["faces"], game.asked["kind"]) == ([4, 1], shape)


@pytest.mark.soak
def test_naming_the_dice_mends_guesses_and_never_makes_a_wrong_die_sure():
    reader, unnamed, named = Reader(), Tally(), Tally()
    for name, image, dice in trials.throws(40, trials.POLYHEDRAL, seed=seeds.PICTURES):
        reading = reader.read(image)
        unnamed.add(name, reading, dice)
        shapes = Counter(die.shape for die in dice)
        named.add(name, Reading(tuple(as_named(reading.dice, shapes)), 0), dice)
        sure = [die for die in reading.dice if die.sure]
        for sides in roll_shapes.READABLE:
            chosen = as_named(reading.dice, roll_shapes.of_sizes([sides] * len(dice)))
            assert [die for die in chosen if die.sure] == sure
    print(f"\nunnamed {unnamed}\nnamed   {named}")
    assert named.right > unnamed.right
