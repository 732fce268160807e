"""A player who owns fewer dice than a roll takes, as for advantage with one d20."""

import pytest

from rolltray.app import drafts
from rolltray.app.seat import Seat
from rolltray.capture import roller
from rolltray.capture.roller import ThrowRoller
from rolltray.errors import RolltrayError
from rolltray.logbook import pictures
from rolltray.logbook.book import Logbook
from rolltray_core.refusal import Refusal
from tests.capture.test_notation_throws import DiceGame

AGAIN = "Throw the d20 again, or another. This roll takes 2 d20, and keeps what you threw."


@pytest.fixture
def game():
    with Logbook() as logbook:
        game = DiceGame(logbook)
        game.set_up("d20 adv")
        yield game


def first(game, words):
    game.throw(words)
    game.wait(roller.MISSING_DICE_S)


def test_the_first_die_waits_for_as_long_as_it_takes_and_through_a_restart(game):
    first(game, "d20:17")
    assert (game.asked["text"], game.asked["keeps_dice"]) == (AGAIN, True)
    game.roller = ThrowRoller(game.logbook)
    game.wait(3600)
    assert game.throw("d20:3").event["faces"] == [17, 3]


@pytest.mark.parametrize(
    ("notation", "one", "other", "faces"),
    [("d20 adv", "d20:14?", "d20:9", [14, 9]), ("1d8+1d6", "d8:5?", "d6:2", [5, 2])],
)
def test_an_unsure_first_die_is_kept_and_asked_about(game, notation, one, other, faces):
    game.set_up(notation)
    first(game, one)
    assert game.asked["text"].endswith("Check the unsure face first.")
    assert game.throw(other) is None
    assert (game.asked["faces"], game.asked["sure"], game.notice) == (faces, [False, True], "")
    assert game.answer().event["faces"] == faces


def test_the_one_die_may_be_thrown_a_third_time_for_the_unsure_throw(game):
    first(game, "d20:14?")
    game.throw("d20:9")
    assert game.throw("d20:2").event["faces"] == [9, 2]


def test_an_unsure_die_is_replaced_if_the_roll_takes_no_more_of_its_shape(game):
    game.set_up("1d8+1d6")
    first(game, "d8:5?")
    first(game, "d8:7")
    assert game.throw("d6:2").event["faces"] == [7, 2]


@pytest.mark.parametrize("said", ["4", [4]])
def test_a_confirmed_die_is_as_good_as_a_sure_one_and_its_reading_is_kept(game, said):
    first(game, "d20:14?")
    with pytest.raises((Refusal, RolltrayError)):
        game.answer("21")
    assert game.answer(said) is None
    assert (game.asked["text"], game.asked["sure"]) == (AGAIN, [True])
    game.roller = ThrowRoller(game.logbook)
    entry = game.throw("d20:18")
    assert entry.event["faces"] == [4, 18]
    assert [die["face"] for die in pictures.reading(game.logbook, entry)] == [14, 18]


def test_a_confirmed_face_is_that_of_the_die_that_was_thrown(game):
    game.set_up("1d4+1d20")
    first(game, "d20:11?")
    game.answer("17")
    assert game.throw("d4:2").event["faces"] == [2, 17]


def test_a_second_photo_adds_to_the_first(game):
    game.photo("d20:17")
    assert game.photo("d20:3").event["faces"] == [17, 3]


def test_a_second_photo_that_may_be_of_the_same_throw_is_asked_about(game):
    game.photo("d20:17")
    assert game.photo("d20:17") is None
    assert (game.asked["faces"], "thrown again?" in game.asked["text"]) == ([17, 17], True)


def test_a_photo_of_the_whole_roll_takes_the_place_of_the_first(game):
    game.photo("d20:17")
    assert game.photo("d20:3 d20:8").event["faces"] == [3, 8]


def test_dice_that_are_given_away_take_their_modifier_and_target(game):
    game.send(type="add", name="Bo")
    game.set_up("1d20+5", character="Player", vs=15)
    game.throw("d20:14?")
    seat = Seat(game.logbook, game.logbook.campaign(), game.keeper)
    drafts.set_up(seat, {"character": "Bo"}, {}, keep_dice=True)
    event = game.answer().event
    assert (event["character"], event["total"], event["vs"]) == ("Bo", 19, 15)


def test_a_question_names_the_roll_that_dice_make_by_themselves(game):
    game.send(type="play", games=["roll"], system="d20")
    game.keeper.set_next({"game": "roll", "notation": None})
    game.photo("d8:5?")
    assert game.asked["whose"] == "Player, 1d8"
