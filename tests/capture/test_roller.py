"""What throws mean: the roller, on a real logbook and table, with dice that are spelt out."""

import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from rolltray.app.commands import submit
from rolltray.app.keepers import LaptopKeeper
from rolltray.capture import roller
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.errors import RolltrayError
from rolltray.games.throws import SEEN_AS
from rolltray.logbook import pictures, tables
from rolltray.logbook.book import Logbook
from rolltray.vision import proof
from rolltray.vision.reader import colour
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw
from rolltray_core import roster
from rolltray_core.refusal import Refusal

SIDES = [{"name": "goblin"}, {"name": "elf", "modifier": 1}]


class Game:
    def __init__(self, logbook):
        self.logbook = logbook
        self.keeper = LaptopKeeper(logbook, logbook.campaign())
        self.roller, self.request, self.now = ThrowRoller(logbook), Request(), 0.0
        self._places = itertools.count(0, 50)
        colours = [{"pool": "Hands", "colour": "red"}, {"pool": "Mind", "colour": "blue"}]
        self.send(type="edit", pools=colours)

    def send(self, **command):
        return submit(self.logbook, self.keeper, command)

    def set_up(self, **fields):
        self.keeper.set_next(fields)

    def dice(self, words):
        """Such as "d6:3 d4:2:blue d6:5?", where ? is a cocked die."""
        found = []
        for word in words.split():
            kind, value, tint = [*word.rstrip("?").split(":"), "white"][:3]
            x, sure = next(self._places), "?" not in word
            reason = None if sure else "not lying flat: throw it again"
            box = (x, 0, x + 40, 40)
            found.append(Die(kind, int(value) or None, sure, 0.5 + sure * 0.4, box, tint, reason))
        return tuple(found)

    def throw(self, words, beside=(), doubt=None):
        self.last = dice = self.dice(words)
        image = np.zeros((40, 2000, 3), np.uint8)
        for die in dice:
            image[:, die.box[0] : die.box[2]] = 40 * (die.value or 0)
        throw = Throw(self.now, dice, tuple(beside), doubt, proof.picture(image, dice))
        if self.roller.interrupts(throw):
            self.roller.conclude(self.keeper, self.request)
        return self.roller.take(throw, self.now, self.keeper, self.request)

    def wait(self, seconds, rolling=False):
        self.now += seconds
        if self.roller.is_due(self.now, rolling):
            return self.roller.conclude(self.keeper, self.request)
        return None

    def answer(self, faces=None, pool=None):
        return self.roller.answer(self.keeper, self.request, faces, pool)

    @property
    def asked(self):
        return self.roller.question and self.roller.question.to_json()

    @property
    def rolls(self):
        return [each.event for each in self.logbook.entries()][1:]

    def pictured(self, entry):
        """The faces in a roll's proof, which are drawn as shades of grey."""
        data = np.frombuffer(pictures.jpeg(self.logbook, entry), np.uint8)
        row = cv2.imdecode(data, cv2.IMREAD_GRAYSCALE)[proof.TILE_PX // 2]
        return [round(level / 40) for level in row[proof.TILE_PX // 2 :: proof.TILE_PX]]


@pytest.fixture
def game():
    with Logbook() as logbook:
        yield Game(logbook)


def test_two_d6_are_a_basic_roll_at_once_with_proof_and_colours(game):
    entry = game.throw("d6:3:red d6:5")
    assert (entry.event["faces"], entry.event["source"]) == ([3, 5], "camera")
    assert entry.notes == {"colours": ["red", "white"]}
    assert game.pictured(entry) == [3, 5]


def test_a_throw_reads_the_table_once_and_once_more_to_change_it(game, monkeypatch):
    reads, real = [], tables.laptop_table
    monkeypatch.setattr(tables, "laptop_table", lambda *given: reads.append(1) or real(*given))
    assert game.throw("d6:3 d6:5").event["total"] == 8
    assert len(reads) == 2


def test_two_d6_are_the_roll_that_was_set_up_and_only_once(game):
    game.set_up(modifier=-1)
    assert [game.throw("d6:3 d6:5").event["total"] for _ in "12"] == [7, 8]


def test_dice_that_land_apart_are_one_roll(game):
    assert game.throw("d6:2") is None
    assert game.wait(3) is None
    entry = game.throw("d6:6", beside=game.last)
    assert entry.event["faces"] == game.pictured(entry) == [2, 6]


def test_a_die_that_never_comes_is_asked_for_and_may_still_be_thrown(game):
    game.throw("d6:2")
    game.wait(roller.MISSING_DICE_S)
    assert (game.asked["text"], game.asked["faces"]) == ("This roll takes 2 d6, not 1.", [2])
    with pytest.raises(Refusal):
        game.answer()
    assert game.throw("d6:4", beside=game.last).event["faces"] == [2, 4]


def test_a_stray_die_does_not_spoil_the_next_roll(game):
    game.throw("d6:2")
    game.wait(5)
    assert game.throw("d6:4 d6:6", beside=game.last).event["faces"] == [4, 6]


def test_a_stray_die_does_not_spoil_a_roll_that_follows_at_once(game):
    game.throw("d6:2")
    game.wait(3)
    game.throw("d6:4 d6:6", beside=game.last)
    assert (game.asked["faces"], game.rolls) == ([4, 6], [])


def test_d4s_are_from_the_pool_of_their_colour_after_a_wait_for_more(game):
    assert game.throw("d4:1:blue") is None
    assert game.wait(1.4) is None
    assert game.throw("d4:4:blue", beside=game.last) is None
    assert game.wait(1.5, rolling=True) is None
    event = game.wait(0).event
    assert (event["pool"], event["faces"]) == ("Mind", [1, 4])


@pytest.mark.parametrize(
    ("setup", "words", "pool"),
    [
        ({}, "d4:1:blue d4:2:blue d4:3:blue", "Mind"),
        ({}, "d4:1:red d4:3:red", "Hands"),
        ({"game": "tide", "pool": "Heart", "count": 1}, "d4:3:blue", "Heart"),
    ],
)
def test_there_is_no_wait_when_no_more_dice_can_come(game, setup, words, pool):
    game.set_up(**setup)
    assert game.throw(words).event["pool"] == pool


def test_a_d4_that_is_picked_up_and_thrown_again_is_two_rolls(game):
    game.throw("d4:3:blue")
    game.throw("d4:4:blue")
    game.wait(2)
    assert [event["faces"] for event in game.rolls] == [[3], [4]]


@pytest.mark.parametrize(
    ("setup", "words", "text", "guess"),
    [
        ({}, "d6:3 d6:5?", "Not lying flat", ("cubes", [3, 5], None)),
        ({}, "d6:3 d6:1? d6:5", "takes 2 d6, not 3", ("cubes", [3, 5], None)),
        ({}, "d6:3 d6:5 d4:1", "2 d6, or 1 to 3 d4", ("cubes", [3, 5], None)),
        ({}, "other:0", "2 d6, or 1 to 3 d4", ("cubes", [], None)),
        ({"modifier": 2}, "d4:3:blue", "takes 2 d6 for Player", ("tide", [3], "Mind")),
        ({"game": "tide", "pool": "Mind"}, "d6:3 d6:5", "1 to 3 d4", ("cubes", [3, 5], None)),
        (
            {"game": "tide", "pool": "Mind", "count": 2},
            "d4:3",
            "2 d4, not 1",
            ("tide", [3], "Mind"),
        ),
        ({}, "d4:1:red d4:2:red d4:3:red", "Hands has 2 ready", ("tide", [2, 3], "Hands")),
        ({}, "d4:1:blue " * 4, "at most 3", ("tide", [1, 1, 1], "Mind")),
        ({}, "d4:3:yellow", "None of Player's pools is yellow", ("tide", [3], "Heart")),
        ({}, "d4:3:purple", "is purple", ("tide", [3], "Mind")),
        ({}, "d4:3:red d4:1:blue", "not of one colour", ("tide", [3, 1], "Hands")),
    ],
)
def test_doubt_asks_with_the_best_guess_and_spends_nothing(game, setup, words, text, guess):
    game.set_up(**setup)
    before = game.keeper.table().next
    assert (game.throw(words), game.wait(10)) == (None, None)
    assert text in game.asked["text"]
    assert (game.asked["game"], game.asked["faces"], game.asked["pool"]) == guess
    assert (game.rolls, game.keeper.table().next) == ([], before)


def test_dice_that_were_not_seen_to_roll_are_asked_about(game):
    assert game.throw("d6:6 d6:6", doubt="Set down.") is None
    assert game.asked["text"] == "Set down."
    assert game.answer().event["total"] == 12


def test_an_answer_and_a_correction_keep_the_original_reading(game):
    game.throw("d6:3:red d6:5?")
    entry = game.answer([6, 3])
    assert (entry.notes["colours"], game.asked) == (["white", "red"], None)
    corrected = game.send(type="correct", of=entry.event["seq"], faces=[2, 3])
    assert [die["value"] for die in pictures.reading(game.logbook, corrected)] == [5, 3]
    assert game.pictured(corrected) == [5, 3]


def test_a_cocked_die_is_thrown_again_by_itself(game):
    game.throw("d4:1:blue d4:2:blue? d4:4:blue")
    game.wait(20)
    entry = game.throw("d4:3:blue", beside=game.last[::2])
    assert entry.event["faces"] == game.pictured(entry) == [1, 4, 3]


def test_another_die_may_be_thrown_for_a_cocked_one(game):
    game.throw("d6:1 d6:2?")
    assert game.throw("d6:6", beside=game.last).event["faces"] == [1, 6]


def test_the_good_die_cannot_be_thrown_again_by_itself(game):
    game.throw("d6:1 d6:2?")
    assert game.throw("d6:6", beside=game.last[1:]) is None
    assert [each.die.value for each in game.roller.gathered] == [6]


def test_a_refusal_becomes_a_question_that_can_be_answered_once_it_is_mended(game):
    opened = game.throw("d4:3:red d4:3:red").event
    assert game.throw("d6:4 d6:4") is None
    assert "has a choice open" in game.asked["text"]
    game.send(type="choose", of=opened["seq"], choice="waive")
    assert game.answer().event["total"] == 8
    assert game.logbook.db.execute("SELECT count(*) FROM pictures").fetchone() == (2,)


def test_typing_the_faces_closes_the_question(game):
    game.throw("d6:3 d6:5?")
    game.send(type="cubes")
    game.roller.catch_up()
    assert game.asked
    game.send(type="cubes", faces=[3, 5])
    game.roller.catch_up()
    assert game.asked is None


@pytest.mark.parametrize("answered", [True, False])
def test_a_roll_whose_answer_was_lost_counts_once(game, monkeypatch, answered):
    def lossy(command):
        send(command)
        raise RolltrayError("The tray did not answer.")

    send = game.keeper.send
    with monkeypatch.context() as patch:
        patch.setattr(game.keeper, "send", lossy)
        assert game.throw("d6:3 d6:5") is None
    assert game.asked["text"] == "The tray did not answer."
    entry = game.answer() if answered else game.roller.catch_up()
    assert (game.rolls, game.asked) == ([entry.event], None)


def totals(entry):
    return {side["name"]: side["total"] for side in entry.event["sides"]}


def test_a_contest_takes_a_throw_for_each_side(game):
    game.set_up(game="contest", sides=SIDES)
    assert game.throw("d6:5 d6:5") is None
    assert game.roller.expectation(game.keeper, game.request).words() == "2 d6 for elf"
    game.throw("d6:4 d6:2?")
    entry = game.answer([4, 3])
    assert totals(entry) == {"goblin": 10, "elf": 8}
    assert game.pictured(entry) == [5, 5, 4, 2]


def test_a_contest_in_one_throw_asks_whose_colour_is_which_only_once(game):
    game.set_up(game="contest", sides=SIDES)
    game.throw("d6:1:red d6:6:blue d6:2:red d6:5:blue")
    assert "red for goblin, blue for elf" in game.asked["text"]
    entry = game.answer([6, 5, 1, 2])
    assert entry.notes["colours"] == ["blue", "blue", "red", "red"]
    game.set_up(game="contest", sides=SIDES)
    assert game.throw("d6:3:red d6:4:blue") is None
    assert totals(game.throw("d6:3:red d6:5:blue", game.last)) == {"goblin": 9, "elf": 7}


def test_another_contest_starts_afresh(game):
    game.set_up(game="contest", sides=SIDES)
    game.throw("d6:5 d6:5")
    game.set_up(sides=[{"name": "goblin"}, {"name": "troll"}])
    assert game.throw("d6:1 d6:1") is None
    assert totals(game.throw("d6:2 d6:2")) == {"goblin": 2, "troll": 4}


def test_a_command_that_waits_keeps_its_typed_sides_and_its_notes(game):
    sides = [SIDES[0] | {"faces": [6, 6]}, SIDES[1]]
    game.request = Request({"type": "contest", "sides": sides}, {"conflict": "a door"}, True)
    entry = game.throw("d6:4:red d6:3:red")
    assert (totals(entry), entry.private) == ({"goblin": 12, "elf": 8}, True)
    assert entry.notes == {"conflict": "a door", "colours": ["", "", "red", "red"]}


@pytest.mark.parametrize("own", roster.COLOURS)
def test_every_colour_of_a_pool_can_be_thrown(game, own):
    assert set(colour.COLOURS) <= set(roster.COLOURS)
    seen = own if own in colour.COLOURS else SEEN_AS[own][0]
    pools = [{"pool": name, "colour": None} for name in ("Hands", "Mind")]
    game.send(type="edit", pools=[*pools, {"pool": "Heart", "colour": own}])
    game.throw(f"d4:3:{seen}")
    assert game.wait(2).event["pool"] == "Heart"


def test_the_oldest_pictures_go_when_the_budget_is_spent_and_their_readings_stay(game):
    entries = []
    for number in range(5):
        pictures.keep(game.logbook, f"id{number}", bytes(400), [{"value": number}], budget=1000)
        entries.append(game.send(type="cubes", id=f"id{number}"))
    kept = [pictures.jpeg(game.logbook, each) is not None for each in entries]
    assert kept == [False, False, False, True, True]
    assert pictures.reading(game.logbook, entries[0]) == [{"value": 0}]
    assert pictures.jpeg(game.logbook, replace(entries[-1], event={"seq": 1}, root=0)) is None
