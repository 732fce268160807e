import logging
import threading
import time

import pytest

from rolltray.app.commands import submit
from rolltray.app.keepers import LaptopKeeper
from rolltray.discord import channel, courier, webhook
from rolltray.logbook import pictures
from rolltray.logbook.book import Logbook
from tests.support.command_line import plain, refused
from tests.support.discord_server import TOKEN
from tests.support.tables import command, correct, cubes, new_table, tide


def only(discord):
    (content,) = discord.messages.values()
    return content


def test_a_roll_is_posted_with_its_number_source_sum_and_verdict(discord, play):
    play(cubes(3, 5, factors=[-1]), notes={"factors": ["rain"], "risk": "you fall"})
    assert only(discord).splitlines() == [
        "**Player rolls 2d6** (laptop #1, typed in)",
        "3 + 5 - 1 (rain) = 7 → **Failure**: you fall",
    ]
    assert discord.requests[0][1] == {"thread_id": ["7"], "wait": ["true"]}


@pytest.mark.parametrize("with_pictures", [True, False])
def test_a_camera_rolls_picture_goes_with_it_if_that_is_wanted(discord, logbook, with_pictures):
    courier.connect(logbook, discord.url, with_pictures)
    keeper = LaptopKeeper(logbook, logbook.campaign())
    pictures.keep(logbook, "seen", b"the dice", [])
    submit(logbook, keeper, cubes(3, 5, id="seen", source="camera"))
    courier.deliver(logbook, threading.Event(), 60)
    assert "3 + 5 = 8" in only(discord)
    assert list(discord.files.values()) == [b"the dice"] * with_pictures


def test_a_choice_a_correction_and_an_undo_edit_the_one_post(discord, play):
    play(tide("Mind", 3, 3, 1))
    assert "Mind has 3 of 4 ready.\nTo choose" in only(discord)
    play(command("choose", of=1, choice="restore"))
    assert only(discord).endswith("One die is restored.\nMind has 4 of 4 ready.")
    play(correct(1, 3, 2, 1))
    assert "~~3, 3, 1 = 2 successes" in only(discord)
    assert "3, 2, 1 = 1 success → **Success**" in only(discord)
    assert "restore" not in only(discord)
    play(*(command("undo", of=seq) for seq in (3, 2, 1)))
    assert only(discord).startswith("**Undone:**")
    assert all(query["thread_id"] == ["7"] for _, query, _ in discord.requests)


def test_a_private_roll_and_all_that_follows_it_stay_home(discord, play):
    play(tide("Mind", 1), private=True)
    play(command("choose", of=1, choice="accept"), correct(1, 4), command("sleep"))
    assert discord.requests == []


def test_a_name_pings_no_one_and_formats_nothing(discord, play):
    play(command("edit", name="@everyone **x** <@1>"), cubes(1, 1))
    play(correct(2, 2, 2))
    assert r"\@everyone \*\*x\*\* \<\@1>" in only(discord)
    assert ([request[0] for request in discord.requests], discord.pinged) == (["POST", "PATCH"], [])


def test_the_longest_contest_keeps_every_verdict_within_the_limit(discord, play):
    sides = [{"name": f"{i}" + "_" * 47, "faces": [1, 1]} for i in range(8)]
    notes = {side["name"]: {"risk": "🐉*" * 500} for side in sides}
    play(command("contest", sides=sides, deadlock="risk"), notes={"sides": notes})
    assert only(discord).count("**Suffers the risk**") == 8


def test_rate_limits_are_waited_out(discord, play):
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 0.2}
    discord.script = [(429, {"retry_after": 0.3}, {}), (None, None, spent)]
    play(cubes(1, 1), cubes(1, 1))
    first, second, third = (at for *_, at in discord.requests)
    assert (second - first >= 0.3, third - second >= 0.2, len(discord.messages)) == (True, True, 2)


def test_errors_and_time_outs_are_tried_again_in_order(discord, play, monkeypatch, caplog):
    def allow(timeouts):
        return lambda: monkeypatch.setattr(webhook, "_TIMEOUTS_FOR_A_POST", timeouts)

    def note_trouble():
        with Logbook() as other:
            troubles.append(channel.load(other).trouble)

    troubles = []
    discord.meanwhile = [allow(0.1), allow(6), note_trouble]  # only the second request is hurried
    caplog.set_level(logging.DEBUG)
    discord.script = [(502, "<html>Bad gateway", {}), 5.0, (500, {}, {})]
    play(cubes(1, 1), cubes(2, 2))
    assert [content.split("#")[1][0] for content in discord.messages.values()] == ["1", "2"]
    assert "ReadTimeout" in troubles[0] and TOKEN not in caplog.text


def test_what_is_owed_survives_a_restart(discord, logbook, play):
    discord.script = [(503, {}, {})]
    play(cubes(1, 1), patience_s=0.001)
    assert (discord.messages, "Posts wait" in channel.load(logbook).trouble) == ({}, True)
    with Logbook() as reopened:
        courier.deliver(reopened, threading.Event())
    assert "#1" in only(discord)


def test_a_deleted_webhook_is_not_called_again(discord, logbook, play):
    discord.script = [(404, {"code": 10015}, {})]
    play(cubes(1, 1), cubes(2, 2))
    play(cubes(3, 3))
    assert (len(discord.requests), channel.url(logbook)) == (1, None)
    assert "Make a new one" in plain("discord")


def test_a_deleted_message_or_a_rejected_post_holds_nothing_up(discord, play):
    play(cubes(1, 1))
    discord.messages.clear()
    play(correct(1, 2, 2))
    discord.script = [(400, {"code": 50035}, {})]
    play(cubes(3, 3), cubes(4, 4))
    assert "#4" in only(discord)


def test_catching_up_with_a_tray_posts_only_what_is_news(discord, logbook, play):
    tray, now = new_table(), time.time()
    for when, estimated in [(None, True), (now, True), (now - 600, False), (now, False)]:
        logbook.store(tray.apply(cubes(1, 1)), logbook.campaign(), when, estimated)
    play()
    assert "tray #4" in only(discord)


def test_from_the_command_line_it_is_off_until_set_up_and_no_roll_waits(discord, rolltray_home):
    plain("cubes")
    said = refused("discord", discord.url + "x/y") + refused(
        "discord", discord.url.replace("42", "9")
    )
    said += refused("discord on", discord.url) + refused("", discord.url)
    said += plain("discord", f" <{discord.url}> ")
    assert "Posting as Dice" in said
    plain("cubes --dice 6,6")
    assert "#2" in discord.wait_for(1)[0]
    said += "".join(plain(line) for line in ("discord", "log --json", "export", "discord off"))
    assert TOKEN not in said
    files = (path for path in rolltray_home.rglob("*") if path.is_file())
    kept = [path.read_bytes() for path in files if "-" not in path.suffix]
    assert not any(TOKEN.encode() in data for data in kept)
