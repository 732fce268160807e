import threading
import time

from rolltray.app.commands import submit
from rolltray.app.keepers import LaptopKeeper
from rolltray.discord import channel, courier
from rolltray.logbook.book import Logbook
from tests.support.tables import command, correct, cubes, new_table, tide


def only(discord):
    (content,) = discord.messages.values()
    return content


def methods(discord):
    return [method for method, *_ in discord.requests]


def status(logbook):
    return channel.for_campaign(logbook, logbook.campaign()).words()


def hide_elsewhere():
    with Logbook() as other:
        submit(other, LaptopKeeper(other, other.campaign()), command("hide", of=1))


def test_hiding_deletes_the_post_and_nothing_more_of_the_roll_is_sent(discord, logbook, play):
    play(tide("Mind", 3, 3, 1))
    play(command("hide", of=1))
    play(command("choose", of=1, choice="restore"), correct(1, 4, 4, 1), command("undo", of=4))
    play(command("redo", of=4))
    assert (methods(discord), discord.messages) == (["POST", "DELETE"], {})
    assert discord.requests[1][1] == {"thread_id": ["7"]}
    assert "could not" not in status(logbook)


def test_a_hide_while_the_post_is_in_flight_deletes_it(discord, play):
    discord.meanwhile = [hide_elsewhere]
    play(cubes(1, 1))
    assert (methods(discord), discord.messages) == (["POST", "DELETE"], {})


def test_a_roll_hidden_while_its_post_is_owed_is_never_posted(discord, logbook, play):
    discord.script, discord.meanwhile = [(503, {}, {})], [hide_elsewhere]
    play(cubes(1, 1))
    assert (methods(discord), discord.messages) == (["POST"], {})
    assert status(logbook).startswith("Posting as Dice, with pictures. This is the shared")
    assert "could not" not in status(logbook)


def test_a_deletion_that_is_owed_survives_a_restart(discord, play):
    play(cubes(1, 1))
    discord.script = [(429, {"retry_after": 0.3}, {})]
    play(command("hide", of=1), patience_s=0.1)
    assert discord.messages
    with Logbook() as reopened:
        courier.deliver(reopened, threading.Event())
    assert discord.messages == {}


def test_a_hide_after_a_try_that_got_no_answer_says_to_look(discord, logbook, play):
    discord.script = [0.01]
    play(cubes(1, 1))
    assert "could not" not in status(logbook)
    play(command("hide", of=1))
    assert discord.messages == {}
    assert "hidden #1 could not be deleted" in status(logbook)


def test_a_refused_deletion_is_still_reported_after_later_posts(discord, logbook, play):
    play(cubes(1, 1))
    discord.script = [(400, {"code": 50021}, {})]
    play(command("hide", of=1), cubes(2, 2))
    assert "hidden #1 could not be deleted" in status(logbook)


def test_hiding_a_post_that_was_deleted_by_hand_is_no_trouble(discord, logbook, play):
    play(cubes(1, 1))
    before = status(logbook)
    discord.messages.clear()
    play(command("hide", of=1))
    assert (methods(discord), status(logbook)) == (["POST", "DELETE"], before)


def test_revealing_posts_the_roll_as_it_now_stands(discord, play):
    play(cubes(1, 1), private=True)
    play(correct(1, 6, 6))
    assert discord.requests == []
    play(command("reveal", of=1))
    assert only(discord).endswith("6 + 6 = 12 → **Success**\nThe faces were 1, 1.")
    play(command("hide", of=1))
    play(command("reveal", of=1))
    assert methods(discord) == ["POST", "DELETE", "POST"]


def test_a_roll_revealed_and_hidden_again_before_the_courier_came_stays_home(discord, play):
    play(cubes(1, 1, private=True), command("reveal", of=1), command("hide", of=1))
    assert discord.requests == []


def test_a_redo_edits_the_post_back(discord, play):
    play(tide("Mind", 3, 3, 1))
    before = only(discord)
    play(command("undo", of=1))
    play(command("redo", of=1))
    assert only(discord) == before


def test_a_correction_of_the_roller_or_the_pool_changes_the_heading(discord, play):
    play(command("add", name="Ada"), tide("Mind", 4, 1, character="Player"))
    play(correct(2, roller="Ada", pool="Heart"))
    heading, struck, *rest = only(discord).splitlines()
    assert ("Ada" in heading, "Heart" in heading, "Player" in heading) == (True, True, False)
    assert struck.startswith("~~Player")
    assert any(line.startswith("Heart has") for line in rest)
    play(command("undo", of=3))
    assert "Ada" not in only(discord)


def test_a_choice_and_a_hide_on_the_other_table_reach_the_rolls_post(discord, logbook, play):
    tray = new_table()
    logbook.store(tray.apply(tide("Mind", 3, 3, 1)), logbook.campaign(), time.time())
    play(command("handover", **tray.party.contents()))
    play(command("choose", of=1, choice="restore"))
    assert "tray #1" in only(discord)
    assert "One die is restored." in only(discord)
    play(command("hide", of=1, of_table=tray.id))
    assert discord.messages == {}
