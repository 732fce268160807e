"""Taught dice at the table: who rolls, and what answers teach. The dice are spelt out."""

import re
from dataclasses import replace

import numpy as np
import pytest

from rolltray.app.taught import collection as collections
from rolltray.app.taught.collection import Collection
from rolltray.app.taught.faces import Guess, dealt
from rolltray.camera.source import Source
from rolltray.capture import learnt, photos
from rolltray.capture.service import CameraService
from rolltray.logbook.taught import dice, examples
from rolltray.vision import proof
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw
from rolltray.web import taught
from rolltray_core.refusal import Refusal
from tests.support.phones import new_id
from tests.support.waiting import until

SPELT = re.compile(r"(d\d+):(\d+)(?::(\w+))?(?:/(\w+))?(?:([@~])(\w+))?(\?)?")


class Dice:
    """Such as "d6:3@ada d4:2:green/blue d6:5~bo?": a taught die, a borderline colour, and an unsure
    die that may be a taught one. Each die's picture is as bright as its place in the throw.
    """

    def __init__(self, host):
        self.host = host

    @property
    def collection(self):
        return Collection(self.host.logbook, self.host.logbook.campaign())

    def teach(self, name, kind="d6", **owner):
        collection = self.collection
        lesson = collection.checked(name, kind, collection.owner(**owner))
        collection.teach(lesson, [(b"taught " + name.encode(), 1)])
        return collection.named(name).id

    def spelt(self, words, *_):
        with self.host.services.context() as context:
            ids = {each.name: each.id for each in dice.every(context.logbook.db)}
        found, image = [], np.zeros((100, 1000, 3), np.uint8)
        for at, word in enumerate(words.decode().split()):
            shape, face, colour, near, mark, name, unsure = SPELT.fullmatch(word).groups()
            kind, box = (
                shape if shape in ("d4", "d6") else "other",
                (100 * at + 30, 30, 100 * at + 70, 70),
            )
            image[:, 100 * at : 100 * at + 100] = 50 * (at + 1)
            die = Die(
                kind,
                None if kind == "other" else int(face),
                not unsure,
                0.9,
                box,
                colour or "white",
            )
            die = replace(die, shape=shape, face=int(face), reason=unsure and "hard to read")
            known = {
                "@": {"taught": ids.get(name), "name": name},
                "~": {"maybe_taught": (ids.get(name),)},
            }
            found.append(replace(die, near_colours=(near,) if near else (), **known.get(mark, {})))
        return Throw(0.0, tuple(found), picture=proof.picture(image, found), photo=True)

    def throw(self, words):
        service, throw = self.host.services.camera, replace(self.spelt(words.encode()), photo=False)
        service._call(lambda: service._dispatcher.take(throw, Source("camera", "0", "desk"), 0.0))
        service.finish_throws()

    def lessons(self):
        """Those from answers and corrections: each die's place in its throw, its shape and face."""
        learnt.gather(self.host.logbook)
        db = self.host.logbook.db
        return [
            (round(proof.tile_of(examples.content(db, e.id)[0], 0).mean() / 50), e.shape, e.face)
            for e in examples.standing(db)
            if not e.deliberate
        ]

    def listed(self):
        return taught.listed(self.host.context, None)


@pytest.fixture
def table(host, lan, monkeypatch):
    """Ada is active, and she and Bo each have their own d6s."""
    spelling = Dice(host)
    monkeypatch.setattr(photos, "throw_in_upload", spelling.spelt)
    monkeypatch.setattr(learnt, "lessons_of", lambda logbook: None)
    monkeypatch.setattr(CameraService, "is_watching", True)
    spelling.teach("ada", character="Ada")
    spelling.teach("bo", character="Bo")
    host.set_up(character="Ada")
    return spelling


def rolled(host):
    event = host.last.event
    return event["character"], event.get("pool") or event.get("notation"), event["faces"]


@pytest.mark.parametrize(
    ("read", "said", "clear"),
    [
        ("3 5?", [3, 6], [3, 6]),
        ("3 5?", [6, 3], [3, 6]),
        ("3? 5?", [5, 3], [3, 5]),
        ("3? 5?", [3, 6], [3, 6]),
        ("3? 5?", [2, 2], [2, 2]),
        ("3 5", [4, 5], [4, 5]),
        ("3? 5?", [5, 6], [None, None]),
        ("3 5", [5, 6], [None, None]),
        ("3 3", [3, 6], [None, None]),
        ("1 3? 5?", [1, 2, 4], [1, None, None]),
        ("3 5?", [3], [None, None]),
    ],
)
def test_a_die_gets_a_face_only_where_one_story_fits(read, said, clear):
    assert dealt([Guess(int(each[0]), "?" not in each) for each in read.split()], said) == clear


def test_a_lesson_stands_and_falls_with_its_answer_or_its_correction(table, either):
    either.drop("d6:3 d6:5?")
    seq = either.answer(either.question, "6 3").event["seq"]
    assert table.lessons() == [(2, "d6", 6)]
    place = either.undo().event
    assert table.lessons() == []
    either.send("redo", of_table=place["table"], of=seq)
    assert table.lessons() == [(2, "d6", 6)]
    either.send("correct", of=seq, faces=[2, 3])
    assert table.lessons() == [(2, "d6", 2)]
    either.send("correct", of=seq, faces=[6, 4])
    assert sorted(table.lessons()) == [(1, "d6", 4), (2, "d6", 6)]
    either.send("correct", of=seq, faces=[1, 2])
    assert table.lessons() == []
    either.undo()
    either.undo()
    assert table.lessons() == [(2, "d6", 2)]


def test_an_answer_teaches_a_d100s_two_dice_and_a_misread_shape_but_no_stand_in(table, host):
    for notation, thrown, said in [
        ("1d100", "d100:40? d10:7?", "30"),
        ("1d8+1d6", "d6:2 d12:9?", "7 2"),
        ("1d8", "d12:9", "7"),  # surely the wrong die
        ("1dF", "d6:6?", "+"),  # a numbered die in a Fate die's place
    ]:
        host.set_up(game="roll", notation=notation)
        host.drop(thrown)
        host.answer(host.question, said)
    assert table.lessons() == [(1, "d100", 30), (2, "d10", 10), (2, "d8", 7)]


def test_a_private_roll_teaches_but_shows_nowhere_until_it_is_revealed(table, host, lan):
    bo = lan.join("Bo")
    before = table.listed(), bo.get("dice").json()
    host.set_up(character="Bo", private=True)
    host.drop("d6:3@bo d6:5@bo?")
    seq = host.answer(host.question, "3 6").event["seq"]
    assert table.lessons() == [(2, "d6", 6)]
    assert (table.listed(), bo.get("dice").json()) == before
    host.send("reveal", of=seq)
    (die,) = bo.get("dice").json()["dice"]
    assert die["shapes"][0]["untaught"] == ["2", "3", "4", "5"]
    assert die["shapes"][0]["fairness"]["counts"] == [0, 0, 1, 0, 0, 1]
    assert die["picture"] is None  # it was not this phone's photo


def test_dice_say_who_rolls_through_a_rename_and_only_in_their_campaign(table, either):
    table.throw("d6:3@bo d6:5~bo")
    assert rolled(either) == ("Bo", None, [3, 5])
    either.send("edit", character="Ada", name="Ida")
    table.throw("d6:1@ada d6:2")
    assert rolled(either) == ("Ida", None, [1, 2])
    either.send("remove", character="Bo")
    table.throw("d6:4@bo d6:4@bo")
    assert rolled(either) == ("Ida", None, [4, 4])
    either.open("Other")
    assert [each["owner"] for each in table.listed()["dice"]] == [None, None]


@pytest.mark.parametrize(
    ("set_up", "thrown", "words"),
    [
        ({"modifier": 2}, "d6:3@bo d6:5@bo", "These are Bo's dice. Roll them for Ada?"),
        ({"private": True}, "d6:3@bo d6:5@bo", "These are Bo's dice. Roll them for Ada?"),
        ({"npc": "troll"}, "d6:3@bo d6:5@bo", "These are Bo's dice. Roll them for troll?"),
        ({}, "d6:3@ada d6:5@bo", "These are Ada's and Bo's dice. Roll them for Ada?"),
        ({}, "d6:3~bo d6:5", "These may be Bo's dice. Roll them for Ada?"),
    ],
)
def test_dice_that_disagree_with_the_roll_ask_and_leave_it_as_it_was(
    table, host, set_up, thrown, words
):
    host.set_up(**set_up)
    before = host.state["table"]["next"], host.logbook.cursor()
    table.throw(thrown)
    assert host.question["text"] == words
    assert (host.state["table"]["next"], host.logbook.cursor()) == before
    assert host.answer(host.question).event["character"] == set_up.get("npc", "Ada")


def test_a_players_dice_find_the_roll_on_their_phone_and_keep_it_secret(table, host, lan):
    ada, bo = lan.join("Ada"), lan.join("Bo")
    host.set_up(modifier=-2)
    bo.set_up(private=True, game="roll", notation="1d6!")
    table.throw("d6:6@bo")
    table.throw("d6:2")  # any die will do for the explosion
    assert (rolled(host), host.last.private) == (("Bo", "1d6!", [6, 2]), True)
    assert host.state["table"]["next"]["modifier"] == -2

    ada.do("throw", id=new_id())
    table.throw("d6:3@bo d6:5@bo")
    assert ada.question["text"] == "These are Bo's dice. Roll them for Ada?"
    ada.do("camera", step="dismiss", id=ada.question["id"])
    bo.set_up(private=True, game="cubes")
    table.throw("d6:3@bo d6:5@bo")
    assert (ada.question, host.question) == (None, None)
    assert "your roll is private" in bo.question["text"]


def test_two_set_ups_for_one_thrower_ask(table, host, lan):
    lan.join("Ada").set_up(modifier=1)
    host.set_up(modifier=-2)
    table.throw("d6:3@ada d6:5@ada")
    assert "Ada's phone has a roll set up too" in host.question["text"]


def test_a_programs_request_on_the_page_and_a_phone_is_one_set_up(table, host, lan, program):
    ada, asked = lan.join("Ada"), program.ask(6)
    until(lambda: ada.state["calls"][0]["taken"])
    table.throw("d6:3@ada")
    assert program.faces(asked) == [3]


def test_a_call_is_answered_by_just_throwing(table, host, lan):
    fields = {"game": "roll", "notation": "1d6+4"}
    lan.as_host("ask", id=new_id(), characters=["Bo"], fields=fields, stakes="the rope")
    table.throw("d6:3@bo")
    assert (rolled(host), host.last.notes["stakes"]) == (("Bo", "1d6+4", [3]), "the rope")


def test_sides_are_told_apart_by_their_dice_and_not_by_one_colour(table, host):
    table.teach("gob", side="Goblin")
    host.set_up(game="contest", sides=[{"name": "goblin"}, {"name": "Bo"}])
    table.throw("d6:1@bo d6:6@gob d6:2@bo d6:5@gob")
    assert [each["faces"] for each in host.last.event["sides"]] == [[6, 5], [1, 2]]
    table.throw("d6:3@gob d6:4@gob")
    assert rolled(host) == ("Goblin", None, [3, 4])


def test_a_pool_goes_by_its_dices_look_and_a_borderline_colour_asks(table, host):
    colours = [{"pool": "Hands", "colour": "green"}, {"pool": "Mind", "colour": "blue"}]
    host.send("edit", character="Ada", pools=colours)
    host.drop("d4:1:blue/green")
    assert host.question["text"] == "These could be the dice of Mind or Hands. Which pool was it?"
    table.teach("jade", "d4", character="Ada", pool="Hands")
    host.send("edit", character="Ada", pools=[{"pool": "Hands", "name": "Fists"}])
    host.drop("d4:1:blue@jade")
    assert rolled(host) == ("Ada", "Fists", [1])
    host.send("edit", character="Bo", pools=colours)
    host.set_up(character="Bo")
    host.drop("d4:1:green@jade")  # a table may share one set
    assert host.question["text"] == "These are Ada's dice. Roll them for Bo?"


def test_fate_dice_roll_as_signs_and_never_as_numbers(table, host):
    table.teach("fate", "dF")
    host.drop("d6:5@fate d6:1@fate")
    assert (rolled(host), host.last.event["total"]) == (("Ada", "2dF", [5, 1]), 0)
    host.set_up(game="roll", notation="1d6+1dF")
    host.drop("d6:5@fate d6:2")
    assert rolled(host) == ("Ada", "1d6+1dF", [2, 5])
    host.set_up(game="cubes", modifier=1)
    host.drop("d6:5@fate d6:1@fate")
    assert "Fate dice here" in host.question["text"]


def test_a_phone_changes_only_its_own_characters_dice(table, lan):
    bo, before = lan.join("Bo"), table.listed()
    adas, bos = (each["id"] for each in before["dice"])
    begin = {"step": "begin", "key": new_id(), "shape": "d6"}
    for body in [
        {"step": "forget", "die": adas},
        {"step": "forget", "die": None},
        {"step": "rename", "die": adas, "name": "mine"},
        {"step": "give", "die": adas, "owner": {"character": "Bo"}},
        {"step": "give", "die": bos, "owner": {"character": "Ada"}},
        {"step": "give", "die": bos, "owner": {"side": "goblin"}},
        begin | {"name": "ADA", "owner": {"character": "Bo"}},
        begin | {"name": "new", "owner": {}},
    ]:
        assert bo.post("dice", **body).status_code == 403, body
    assert table.listed() == before
    assert bo.post("dice", step="forget", die=bos).json()["dice"] == []


def test_dice_and_their_examples_are_bounded(table, monkeypatch):
    for _ in range(examples.MOST_A_FACE + 1):
        table.teach("bo")
    assert table.listed()["dice"][1]["shapes"][0]["examples"] == examples.MOST_A_FACE
    monkeypatch.setattr(collections, "MOST_DICE", 2)
    table.teach("bo")
    for name, kind in [("third", "d6"), ("bo", "d8")]:
        with pytest.raises(Refusal, match="Forget one first"):
            table.collection.checked(name, kind, None)
