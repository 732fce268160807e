"""Real dice for rolls in notation: the roller on a real table, with dice that are spelt out."""

import random
from dataclasses import replace

import numpy as np
import pytest

from rolltray.app import drafts
from rolltray.app.seat import Seat
from rolltray.capture import roller
from rolltray.capture.roller import ThrowRoller
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts as stored_drafts
from rolltray.logbook import pictures
from rolltray.logbook.book import Logbook
from rolltray.vision import proof
from rolltray.vision.throw import Throw
from rolltray_core.refusal import Refusal
from tests.capture.test_roller import Game


class DiceGame(Game):
    def dice(self, words):
        """Such as "d20:17 d100:0 d10:10", as the reader gives them. A "blur" has no shape."""
        dice = []
        for die in super().dice(words.replace("blur", "other:0?")):
            if die.kind != "other":
                die = replace(die, shape=die.kind, face=die.value or 0)
            dice.append(die if die.kind in ("d4", "d6") else replace(die, kind="other", value=None))
        return tuple(dice)

    def throw(self, words, beside=(), photo=False):
        self.last = dice = self.dice(words)
        image = np.random.default_rng(dice[0].box[0]).integers(0, 255, (40, 80, 3), np.uint8)
        throw = Throw(self.now, dice, tuple(beside), None, proof.picture(image, dice), photo)
        if self.roller.interrupts(throw):
            self.roller.conclude(self.keeper, self.request)
        return self.roller.take(throw, self.now, self.keeper, self.request, whole=photo)

    def photo(self, words):
        return self.throw(words, photo=True)

    def set_up(self, notation=None, **fields):
        fields = {"game": "roll"} | fields | ({"notation": notation} if notation else {})
        drafts.set_up(Seat(self.logbook, self.logbook.campaign(), self.keeper), fields, {})

    def look(self):
        return self.roller.expectation(self.keeper, self.request)

    @property
    def notice(self):
        return stored_drafts.load(self.logbook.db, self.logbook.campaign().id).notice

    @property
    def rolls(self):
        return [each.event for each in self.logbook.entries() if "faces" in each.event]


@pytest.fixture
def game():
    with Logbook() as logbook:
        yield DiceGame(logbook)


@pytest.mark.parametrize(
    ("notation", "words", "faces", "total"),
    [
        ("1d20+2d6+3", "d6:2 d20:17 d6:5", [17, 2, 5], 27),
        ("1d4+1d8+1d10+1d12", "d12:11 d10:10 d8:7 d4:1", [1, 7, 10, 11], 29),
        ("2d6+1d6-1d4", "d6:2 d4:3 d6:5 d6:1", [2, 5, 1, 3], 5),
        ("d20 adv", "d20:3 d20:19", [3, 19], 19),
        ("d%", "d10:7 d100:40", [47], 47),
        ("d%", "d100:0 d10:10", [100], 100),
        ("d%", "d100:0 d10:1", [1], 1),
        ("d%", "d100:90 d10:10", [90], 90),
        ("d%", "d10:4 d10:4", [44], 44),
        ("d%", "d10:10 d10:10", [100], 100),
        ("4dF+1", "d6:1 d6:4 d6:5 d6:6", [1, 4, 5, 6], 2),
        ("1d6-1d6", "d6:3 d6:3", [3, 3], 0),
    ],
)
def test_dice_go_to_their_terms_at_once(game, notation, words, faces, total):
    game.set_up(notation)
    event = game.throw(words).event
    assert (event["faces"], event["total"], event["source"]) == (faces, total, "camera")


def test_the_proof_and_the_colours_are_in_the_order_of_the_faces(game):
    game.set_up("1d100+1d6+1d4")
    entry = game.photo("d4:2:red d10:7:blue d6:5 d100:40:green")
    assert entry.notes == {"colours": ["", "white", "red"], "photo": True}
    assert [die["face"] for die in pictures.reading(game.logbook, entry)] == [40, 7, 5, 2]


@pytest.mark.parametrize(
    ("notation", "words", "text", "faces"),
    [
        ("1d20+2d6", "d12:9 d6:2 d6:5", "takes 1 d20 and 2 d6, not 1 d12 and 2 d6.", [None, 2, 5]),
        ("1d20+5", "d6:2 d6:5", "takes 1 d20, not 2 d6.", [None]),
        ("2d8", "d8:1 d8:2? d8:3", "takes 2 d8, not 3.", [1, 3]),
        ("1d20", "d20:9?", "Not lying flat", [9]),
        ("1d20", "d20:9 blur", "not 1 d20 and 1 that cannot be made out", [9]),
        ("d%", "d100:40", "Throw 1 d10 more. This roll takes 1 tens die and 1 d10", [None]),
        ("1d10", "d100:40", "takes 1 d10, not 1 tens die.", [None]),
        ("1d6-1d6", "d6:2 d6:5", "Which d6 is which", [2, 5]),
        ("2d6kh1+1d6", "d6:2 d6:5 d6:6", "Which d6 is which", [2, 5, 6]),
        ("1d6*10+1d6", "d6:2 d6:5", "Which d6 is which", [2, 5]),
        ("1dF+1d6", "d6:2 d6:5", "Which d6 is which", [2, 5]),
        ("1d100+1d10", "d100:40 d10:2 d10:5", "Which d10 is which", [42, 5]),
        ("2d100kl1", "d100:40 d10:2 d100:70 d10:5", "is which", [42, 75]),
        ("1d20+1d3", "d20:9 d6:2", "cannot read a d3", [9, None]),
    ],
)
def test_doubt_is_a_question_that_names_what_the_roll_takes(game, notation, words, text, faces):
    game.set_up(notation)
    assert game.photo(words) is None
    asked = game.asked
    assert text in asked["text"]
    assert [each["face"] for each in asked["wanted"]] == faces
    assert (asked["game"], asked["other_game"], game.rolls) == ("roll", False, [])
    assert asked["ready"] == (None not in faces)


def test_of_two_plain_d10s_it_asks_which_is_the_tens(game):
    game.set_up("1d100+1d6")
    game.throw("d10:10:red d6:3 d10:7:blue")
    assert (game.asked["text"], game.asked["sizes"]) == ("Which d10 is the tens?", [100, 6])
    assert game.asked["choices"] == [
        {"faces": "7,3", "words": "7, 3 (the red 0 is the tens)"},
        {"faces": "70,3", "words": "70, 3 (the blue 7 is the tens)"},
    ]
    assert game.answer("70,3").event["total"] == 73


@pytest.mark.parametrize(
    ("notation", "typed", "faces"),
    [
        ("1d20+1d10", "17 0", [17, 10]),
        ("d%", "40,7", [47]),
        ("d%", "00 0", [100]),
        ("4dF", "+ - 0 +", [5, 1, 3, 5]),
        ("1d10!+1d8", "0,0,3,8", [10, 10, 3, 8]),
    ],
)
def test_an_answer_is_typed_like_any_faces(game, notation, typed, faces):
    game.set_up(notation)
    game.photo("blur")
    assert game.answer(typed).event["faces"] == faces


@pytest.mark.parametrize("typed", ["17", "17,2,3", "21,2", "17,7", "x"])
def test_an_answer_that_does_not_fit_leaves_the_question_open(game, typed):
    game.set_up("1d20+1d6")
    game.photo("d20:17 d6:2?")
    with pytest.raises((Refusal, RolltrayError)):
        game.answer(typed)
    assert game.answer().event["faces"] == [17, 2]


def test_one_d20_may_be_thrown_twice_for_advantage(game):
    game.set_up("d20 adv")
    assert game.throw("d20:4") is None
    assert game.throw("d20:15").event["faces"] == [4, 15]


def test_it_says_what_to_throw_and_what_it_cannot_read(game):
    game.set_up("1d100+2d6", npc="Ogre")
    assert (game.look().words(), game.look().count) == ("1 tens die, 1 d10 and 2 d6 for Ogre", 4)
    game.set_up("1d7")
    assert "cannot read" in game.look().words()


# Further dice


@pytest.mark.parametrize("is_picked_up", [True, False])
def test_a_die_that_explodes_is_followed_by_the_next_throw(game, is_picked_up):
    game.set_up("3d6!")
    assert game.throw("d6:2 d6:6 d6:4") is None
    asked = game.asked
    assert (asked["text"], asked["ready"]) == ("The 6 explodes: throw another d6.", False)
    assert asked["earlier"][1] == {"sides": 6, "face": 6, "exploded": True}
    assert game.look().words() == "1 d6 more for Player"
    lying = [die for die in game.last if die.face != 6 or not is_picked_up]
    game.wait(600)
    entry = game.throw("d6:3", beside=lying)
    assert (entry.event["faces"], game.asked) == ([2, 6, 3, 4], None)
    assert [die["face"] for die in pictures.reading(game.logbook, entry)] == [2, 6, 3, 4]


def test_several_dice_may_be_owed_and_come_in_any_order_and_by_any_way(game):
    game.set_up("2d6!+1d8ro1+1")
    game.throw("d8:1 d6:6 d6:6")
    text = "Both 6s explode: throw 2 more d6. The 1 is rerolled: throw another d8."
    ids = [game.asked["id"]]
    assert game.asked["text"] == text
    for step in (lambda: game.throw("d8:1"), lambda: game.photo("d6:6"), lambda: game.answer("2")):
        assert step() is None
        ids.append(game.asked["id"])
    assert len(set(ids)) == 4
    with pytest.raises(RolltrayError, match="closed"):
        game.roller.answer(game.keeper, game.request, "2", question_id=ids[-2])
    entry = game.throw("d6:5:red")
    assert entry.event["faces"] == [6, 6, 5, 6, 2, 1, 1]
    assert entry.notes["colours"] == ["white", "white", "red", "white", "", "white", "white"]


def test_the_dice_so_far_outlast_a_restart_and_a_change_of_modifier(game):
    game.set_up("1d100ro<=5")
    game.throw("d100:0 d10:3")
    game.roller = ThrowRoller(game.logbook)
    game.set_up("1d100ro<=5+2 luck")
    assert game.throw("d100:60") is None
    event = game.throw("d10:1", beside=game.last).event
    assert (event["faces"], event["total"], event["label"]) == ([3, 61], 63, "luck")


@pytest.mark.parametrize("change", [{"notation": "2d6!"}, {"notation": None}, {"game": "cubes"}])
@pytest.mark.parametrize("private", [True, None])
def test_they_are_dropped_with_a_notice_when_the_roll_changes(game, change, private):
    game.set_up("1d6!", private=private)
    game.throw("d6:6")
    game.keeper.set_next(change)
    game.look()
    dice = "a private throw" if private else "Player's 6 of 1d6!"
    assert (game.asked, game.notice) == (None, f"Not rolled, since the roll has changed: {dice}.")


def test_a_wrong_further_throw_is_asked_about_and_can_be_dismissed_alone(game):
    game.set_up("2d6!")
    game.throw("d6:6 d6:1")
    game.throw("d6:2 d6:3")
    assert game.asked["text"] == "This roll still takes 1 d6, not 2."
    game.roller.dismiss()
    game.look()
    assert game.asked["next_die"]["cause"] == "explosion"
    game.throw("d6:4?")
    assert game.answer("5").event["faces"] == [6, 5, 1]


def test_dismissing_the_next_die_drops_the_whole_roll(game):
    game.set_up("1d6!")
    game.throw("d6:6")
    game.roller.dismiss()
    assert game.throw("d6:2").event["faces"] == [2]


@pytest.mark.parametrize(
    ("second", "face"),
    [("d6:3", 3), ("d6:2 d6:3 d6:4", 3), ("d6:6 d6:2 d6:4 d6:2", 2), ("d6:4 d6:2 d6:4", 4)],
)
def test_a_further_photo_may_still_show_the_earlier_dice(game, second, face):
    game.set_up("3d6!")
    game.photo("d6:6 d6:2 d6:4")
    assert game.photo(second).event["faces"] == [6, face, 2, 4]


def test_a_further_photo_in_which_nothing_is_new_is_a_question(game):
    game.set_up("3d6!")
    game.photo("d6:6 d6:2 d6:4")
    game.photo("d6:2 d6:4 d6:6")
    assert ("not clear which are new" in game.asked["text"], game.asked["faces"]) == (True, [6])


def test_a_roll_that_a_tray_may_have_made_gives_no_dice_to_another(game, monkeypatch):
    def unanswered(command):
        raise RolltrayError("The tray did not answer.")

    game.set_up("1d6!")
    game.throw("d6:6")
    with monkeypatch.context() as patch:
        patch.setattr(game.keeper, "send", unanswered)
        game.throw("d6:2")
    assert game.throw("d6:3").event["faces"] == [3]


def test_however_further_dice_are_thrown_the_engine_gets_each_after_its_cause(game):
    """The engine refuses faces that are out of order, so each roll that is made shows that."""
    rng = random.Random(15)
    for _ in range(12):
        game.set_up("3d4!+2d6rr<=2+1d8ro<=4!>=7+2d10!>=8")
        thrown, entry = [], None
        while not entry:
            sizes = [each["sides"] for each in game.asked["wanted"]] if thrown else None
            sizes = (
                rng.sample(sizes, rng.randint(1, len(sizes))) if sizes else [10, 4, 6] * 2 + [8, 4]
            )
            dice = [(sides, rng.randint(1, sides)) for sides in sizes]
            thrown += dice
            entry = game.throw(" ".join(f"d{sides}:{face}" for sides, face in dice))
        got = [(die["sides"], die["face"]) for die in entry.to_json()["dice"]]
        assert sorted(got) == sorted(thrown)


# With nothing set up


@pytest.mark.parametrize(
    ("play", "words", "roll"),
    [
        ({"games": ["roll"]}, "d6:2 d20:17 d6:5", ("1d20+2d6", 24, None)),
        ({"games": ["roll"]}, "d6:2 d6:5", ("2d6", 7, None)),
        ({"games": ["roll"]}, "d10:7 d100:40", ("1d100", 47, None)),
        ({"games": ["roll"]}, "d10:7 d10:4", ("2d10", 11, None)),
        ({"system": "blades"}, "d6:2 d6:5 d6:1 d6:3", ("4d6kh1", 5, "partial")),
        ({"system": "blades"}, "d6:6 d6:6", ("2d6kh1", 6, "critical")),
        ({"system": "blades"}, "d8:6", ("1d8", 6, None)),
        ({"system": "fate"}, "d6:2 d6:5 d6:6 d6:3", ("4dF", 1, None)),
        ({"system": "fate"}, "d6:2 d6:5 d6:6", ("3d6", 13, None)),
        ({"system": "pbta"}, "d6:2 d6:5", ("2d6", 7, "weak hit")),
        ({"system": "pool"}, "d6:2 d6:5 d6:6", ("3d6>=5", 2, None)),
        ({"system": "percentile"}, "d10:3 d10:3", ("1d100", 33, None)),
        ({"games": ["cubes", "tide", "roll"]}, "d6:2 d6:5 d6:6", ("3d6", 13, None)),
        ({"games": ["cubes", "roll"]}, "d4:2", ("1d4", 2, None)),
    ],
)
def test_a_campaign_that_chose_dice_takes_any_throw(game, play, words, roll):
    game.send(type="play", **play)
    event = (game.throw(words) or game.wait(roller.MORE_DICE_S)).event
    assert (event["notation"], event["total"], event["outcome"]) == roll


def test_it_waits_for_more_dice_unless_they_are_the_systems_usual_ones(game):
    game.send(type="play", system="pbta")
    assert game.throw("d6:2") is None
    assert game.throw("d6:5", beside=game.last).event["outcome"] == "weak hit"


def test_beside_other_games_their_own_dice_are_still_theirs_except_on_the_dice_tab(game):
    game.send(type="play", games=["cubes", "tide", "roll"])
    assert game.photo("d6:2 d6:5").event["type"] == "cubes"
    assert game.photo("d4:1:blue d4:2:blue").event["type"] == "tide"
    game.keeper.set_next({"game": "cubes", "modifier": 1})
    game.photo("d20:9")
    assert (game.asked["notation"], game.asked["other_game"]) == ("1d20", True)
    game.set_up()
    assert game.photo("d6:2 d6:5").event["notation"] == "2d6"


def test_a_campaign_that_has_not_chosen_takes_plain_rolls_only_on_the_dice_tab(game):
    game.photo("d20:9")
    assert game.asked["text"] == "This roll takes 2 d6, or 1 to 3 d4."
    game.set_up(vs=9)
    assert game.answer().event["outcome"] == "success"


@pytest.mark.parametrize(
    ("games", "text"),
    [(["cubes"], "This roll takes 2 d6."), (["contest"], "No roll is set up. Set up")],
)
def test_a_game_that_is_not_played_is_never_guessed(game, games, text):
    game.send(type="play", games=games)
    game.photo("d4:1:blue d4:2:blue")
    assert (game.asked["game"], game.asked["ready"]) == (games[0], False)
    assert game.asked["text"].startswith(text)
    assert game.look().words()


def test_a_system_that_was_named_judges_only_its_own_dice(game):
    game.set_up(system="blades")
    assert "system" not in game.photo("d20:6").event
    game.set_up(system="percentile", vs=55)
    game.photo("d20:6")
    assert "not the dice of a percentile roll" in game.asked["text"]


def test_a_plain_roll_follows_an_answer_with_another_number_of_dice(game):
    game.send(type="play", system="blades")
    game.photo("d6:2 d6:6 blur")
    assert (game.asked["any_count"], game.asked["notation"]) == (True, "2d6kh1")
    event = game.answer("2 6 6").event
    assert (event["notation"], event["outcome"]) == ("3d6kh1", "critical")


def test_a_systems_own_explosions_are_asked_for_with_nothing_set_up(game):
    outcomes = [{"name": "hit", "tone": "good", "at_least": 9}, {"name": "miss", "tone": "bad"}]
    system = {"name": "aces", "roll": "1d6!", "number": "dice", "outcomes": outcomes}
    game.keeper.send({"type": "play", "games": ["roll"], "system": system})
    game.photo("d6:6 d6:1")
    event = game.photo("d6:3").event
    assert (event["notation"], event["faces"], event["outcome"]) == ("2d6!", [6, 3, 1], "hit")


def test_a_spare_die_thrown_for_a_cocked_one_of_a_plain_roll_is_asked_about(game):
    game.send(type="play", system="blades")
    game.throw("d6:2 d6:3 d6:6?")
    game.wait(roller.MORE_DICE_S)
    game.throw("d6:5", beside=game.last)
    assert game.wait(roller.MORE_DICE_S) is None
    assert "in place of the unsure die" in game.asked["text"]
    assert game.answer().event["faces"] == [2, 3, 5]


@pytest.mark.parametrize(("typed", "total"), [("7,0", 70), ("0 7", 7), ("70", 70), ("7,00", 7)])
def test_two_plain_d10s_may_be_typed_with_the_tens_first(game, typed, total):
    game.set_up("d%")
    game.photo("d10:10 d10:7")
    assert game.answer(typed).event["total"] == total
