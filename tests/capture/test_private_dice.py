"""When the camera's picture is covered: on a real logbook, with dice that are spelt out."""

from dataclasses import replace

import numpy as np
import pytest

from rolltray.camera.source import View
from rolltray.capture import camera_claim
from rolltray.capture.private_dice import PrivateDice
from rolltray.capture.roller import Request
from rolltray.logbook.book import Logbook
from rolltray.vision import proof
from rolltray.vision.throw import Throw
from tests.capture.test_notation_throws import DiceGame
from tests.support.command_line import plain

HALF = View(area=(0, 0, 0.5, 0.5))


class WatchedGame(DiceGame):
    def __init__(self, logbook):
        super().__init__(logbook)
        self.restart()
        self.spare = self.dice("d6:1")
        assert not self.covered()

    def restart(self):
        self.private = PrivateDice(self.logbook)
        self.private.resume()

    def covered(self, *dice, in_plain_view=True):
        self.private.update([*self.spare, *dice] if in_plain_view else None, False, False)
        return self.private.cover

    def roll(self, words, private=None):
        self.set_up("1d20", private=private)
        self.covered(in_plain_view=False)
        self.throw(words)
        return self.last[0]


@pytest.fixture
def game():
    with Logbook() as logbook:
        yield WatchedGame(logbook)


def test_it_lasts_through_public_rolls_and_hands_until_the_die_is_picked_up(game):
    secret = game.roll("d20:7", private=True)
    assert game.covered(secret)
    public = game.roll("d20:17")
    game.send(type="roll", notation="1d6")
    assert game.covered(secret, public)
    assert game.covered(in_plain_view=False)
    assert game.covered(replace(secret, box=(900, 0, 940, 40)), public)  # it was pushed aside
    assert not game.covered(public)


def test_a_die_that_the_area_left_out_is_covered_when_the_area_takes_it_in_again(game):
    game.private.follow_view(View())
    secret = game.roll("d20:7", private=True)
    assert game.covered(secret)
    game.private.follow_view(HALF)
    assert not game.covered()
    game.private.follow_view(View())
    assert game.covered(secret)
    assert not game.covered()
    game.private.follow_view(HALF)
    assert not game.covered(secret)  # another die, since the secret one was seen to go


@pytest.mark.parametrize("narrowed", ["before the throw", "after it", "while stopped"])
@pytest.mark.parametrize("widened_while_stopped", [False, True])
def test_a_die_outside_the_area_is_covered_when_the_area_takes_it_in_after_a_restart(
    game, narrowed, widened_while_stopped
):
    game.private.follow_view(HALF if narrowed == "before the throw" else View())
    secret = game.roll("d20:7?", private=True)
    game.roller.dismiss()
    game.set_up(private=None)
    assert game.covered(secret)
    game.spare = ()
    if narrowed == "while stopped":
        game.restart()
    game.private.follow_view(HALF)
    assert not game.covered()
    game.restart()
    if not widened_while_stopped:
        game.private.follow_view(HALF.turned(90))
        assert (game.covered(), game.private.was_covered) == (None, True)
    game.private.follow_view(View())
    assert game.covered(secret)
    assert not game.covered()
    game.restart()
    game.private.follow_view(HALF)
    assert (game.covered(secret), game.private.was_covered) == (None, False)


def test_after_a_restart_no_old_public_roll_vouches_for_a_die_in_its_place(game):
    public = game.roll("d20:17")
    assert not game.covered()  # it was picked up
    game.set_up("1d20", private=True)
    assert game.covered(in_plain_view=False)
    game.send(type="roll", faces=[17])
    game.restart()
    game.spare = []
    assert game.covered(public)  # the private die, which looks just the same
    assert not game.covered()


def test_a_discarded_die_stays_covered_through_a_restart(game):
    secret = game.roll("d20:7?", private=True)
    game.roller.dismiss()
    game.set_up(private=None)
    assert game.covered(secret)
    game.restart()
    game.spare = ()
    assert game.covered(secret)
    assert not game.covered()
    game.restart()
    assert not game.covered(secret)


def test_a_die_in_question_is_covered_when_its_roll_is_made_private(game):
    die = game.roll("d20:7?")
    assert not game.covered(die)
    game.set_up(private=True)
    assert game.covered(die)
    game.roller.dismiss()
    game.set_up(private=None)
    assert game.covered(die)


def test_it_follows_a_roll_that_is_hidden_and_revealed(game):
    die = game.roll("d20:7")
    assert not game.covered(die)
    for word, is_covered in (("hide", True), ("reveal", False)):
        plain(f"{word} 2")
        assert bool(game.covered(die)) == is_covered


def test_a_reveal_uncovers_it_beside_the_last_die_of_a_public_roll_with_advantage(game):
    secret = game.roll("d20:7", private=True)
    assert game.covered(secret)
    game.set_up("d20 adv")
    game.throw("d20:3")
    game.roller.conclude(game.keeper, game.request)
    game.throw("d20:17")
    (public,) = game.last
    assert game.covered(secret, public)
    plain("reveal 2")
    assert not game.covered(secret, public)


def test_it_follows_a_roll_that_is_hidden_beside_a_damaged_event(game):
    plain("cubes")
    die = game.roll("d20:7")
    game.logbook.db.execute("UPDATE events SET body = '{' WHERE type = 'cubes'")
    game.restart()
    assert not game.covered(die)
    plain("hide 3")
    assert game.covered(die)


def test_it_reads_no_event_or_draft_while_the_logbook_is_unchanged(game):
    die, queries = game.roll("d20:7"), []
    game.covered(die)
    game.logbook.db.set_trace_callback(queries.append)
    game.covered(die)
    assert queries
    assert [each for each in queries if "events" in each or "drafts" in each] == []


def test_it_begins_when_a_terminal_waits_for_a_private_throw(game):
    with camera_claim.only_waiter(game.logbook):
        camera_claim.leave(game.logbook, Request({"id": "x"}, private=True), "table")
        assert game.covered()
    assert game.covered(*game.dice("d20:7"))
    assert not game.covered()


def test_a_look_at_one_secret_is_no_look_at_the_next(game):
    one = game.roll("d20:7", private=True)
    assert game.covered(one) != game.covered(one, game.roll("d20:9", private=True))


def test_a_private_die_is_painted_out_of_its_neighbours_close_up(game):
    secret = replace(game.roll("d20:7", private=True), box=(100, 50, 140, 90))
    assert game.covered(secret)
    own = replace(secret, box=(60, 50, 100, 90))
    image = np.zeros((200, 300, 3), np.uint8)
    image[50:90, 60:100], image[50:90, 100:140] = 100, 255
    throw = Throw(0.0, (own,), (secret,), picture=proof.picture(image, [own]))
    before, after = (
        proof.tile_of(each.picture, 0)[80, [80, 150], 0] // 50
        for each in (throw, game.private.kept_out_of(throw, (300, 200)))
    )
    assert (list(before), list(after)) == ([2, 5], [2, 0])
