"""Teaching under the table's camera: which dice are offered, and when throws roll again."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

from rolltray.app.players import seating
from rolltray.capture import pause
from rolltray.capture.teaching import sittings
from rolltray.errors import RolltrayError
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw
from rolltray.web import taught
from tests.support.command_line import plain


def d6(face, x):
    return Die("d6", face, True, 0.99, (x, 30, x + 40, 70), "red", None, "d6", face)


class Desk:
    """A camera with a clock of its own, and one seat that teaches under it."""

    def __init__(self, logbook, seat=None):
        self.now, self.dice, self.seat, self.cover = 0.0, [], seat, None
        self.image = np.random.default_rng(0).integers(0, 255, (100, 400, 3), np.uint8)
        self.pause = pause.Pause(lambda: self.now)
        services = SimpleNamespace(camera=self, sittings=sittings.Sittings(self, lambda: self.now))
        self.context = SimpleNamespace(
            services=services, logbook=logbook, campaign=logbook.campaign()
        )

    def state(self):
        return {"cover": self.cover}

    def in_view(self):
        return self.image, self.dice

    def step(self, step, **body):
        return taught.take(
            self.context, self.seat, json.dumps({"step": step, "key": "sitting-1", **body})
        )

    def begin(self):
        self.step("begin", name="Ruby", shape="d6", owner={"character": "Player"})
        self.step("camera", on=True)

    def show(self, *dice):
        self.dice = dice
        return [taught.sitting(self.context, self.seat, "sitting-1") for _ in range(2)][-1]


def test_each_turn_of_the_die_is_offered_once_and_a_secrets_die_never(logbook):
    plain("roll 1d6 --dice 2 --private")
    desk, secret = Desk(logbook), d6(2, 300)
    desk.dice = [secret]
    desk.begin()
    desk.show()  # a hand hides it
    assert desk.show(secret)["shown"] is None
    first = desk.show(secret, d6(3, 50))["shown"]
    for _ in range(2):
        now = desk.step("confirm", shown=first["id"], face=4)
    assert (first["guess"], now["shown"], now["faces"][3]["examples"]) == (3, None, 1)
    assert desk.show(secret, d6(4, 50))["shown"] is None  # it is now read as it was taught
    assert desk.step("back", shown=first["id"])["faces"][3]["examples"] == 0
    desk.show(secret)
    with pytest.raises(RolltrayError, match="has moved"):
        desk.step("confirm", shown=first["id"], face=3)
    last = d6(5, 50)
    desk.step("confirm", shown=desk.show(secret, last)["shown"]["id"], face=5)
    desk.image = desk.image[::-1].copy()  # turned between two looks, to a face that reads the same
    assert desk.show(secret, last)["waiting"] == 1
    assert desk.pause.words() == "Throws are not being rolled, while Ruby is being taught."
    desk.step("end")
    assert [desk.pause.covers(Throw(0, (die,))) for die in (last, d6(5, 150))] == [True, False]


def test_the_host_gets_no_picture_or_guess_while_private_dice_may_lie_there(logbook):
    desk = Desk(logbook)
    desk.begin()
    desk.cover = "a secret's"
    shown = desk.show(d6(3, 50))["shown"]
    assert [key for key, value in shown.items() if value] == ["id"]


def test_a_phone_is_told_only_that_a_die_is_there(logbook):
    desk = Desk(logbook, seating.for_character(logbook, logbook.campaign(), "Player"))
    desk.begin()
    assert desk.show(d6(3, 50), d6(4, 150))["shown"] is None
    shown = desk.show(d6(3, 50))["shown"]
    assert [key for key, value in shown.items() if value] == ["id"]
    desk.step("confirm", shown=shown["id"], face=3)
    assert desk.step("end")["dice"][0]["picture"] is None


@pytest.mark.parametrize("cause", ["its page has gone", "nobody confirms", "the host resumes"])
def test_throws_roll_again_and_the_sitting_is_told(logbook, cause):
    desk = Desk(logbook)
    desk.begin()
    if cause == "the host resumes":
        desk.pause.end(None)
    elif cause == "its page has gone":
        desk.now += sittings.UNWATCHED_S + 1
        assert not desk.pause.words()
    else:
        while desk.now <= pause.LAPSES_S:
            assert desk.show()["camera"]
            desk.now += sittings.UNWATCHED_S - 1
    assert (desk.show()["camera"], desk.pause.words()) == (False, None)
