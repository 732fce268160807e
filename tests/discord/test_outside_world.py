"""Proxies, forums, clocks and quitting: no roll is lost or repeated, and the status is true."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import httpx
import pytest

from rolltray import locks
from rolltray.discord import channel, courier, message, process, secret, webhook
from rolltray.discord.status import of_every_channel
from rolltray.logbook import trays
from rolltray.logbook.book import Logbook
from rolltray.operating_system import detached
from rolltray.reports import doctor
from rolltray.tray.lease import LIVE, running_holder
from tests.support.command_line import plain, refused
from tests.support.discord_server import TOKEN
from tests.support.page import ForkedServer
from tests.support.tables import command, correct, cubes
from tests.support.waiting import until
from tests.tray.desk import BRISK, Laptop, SoftTray, logged

PAGE = "<html>Access denied"
NOON = "Wed, 01 Apr 2020 12:00:00 GMT"


def sums(discord):
    return [content.split("= ")[-1].split()[0] for content in discord.messages.values()]


def status():
    """What the doctor says, and whether it finds all well."""
    (found,) = [each for each in doctor.examine(None) if each.topic == "discord"]
    return found.text, found.fine


@pytest.fixture
def forum(discord, logbook):
    discord.is_forum = True
    courier.connect(logbook, discord.url, False)
    return discord


@pytest.mark.parametrize("version", ["", "/v6", "/v10"])
def test_any_copied_url_gets_api_v10_whose_pauses_are_in_seconds(discord, logbook, play, version):
    courier.connect(logbook, discord.url.replace("/api", "/api" + version), False)
    discord.limits = [0.1]
    play(cubes(1, 1), patience_s=5)
    assert (discord.versions, sums(discord)) == ({10}, ["2"])


@pytest.mark.parametrize(
    ("code", "body"),
    [
        *((code, PAGE) for code in (200, 302, 400, 401, 403, 404, 407, 408, 511)),
        (403, {"code": 40333}),
        (403, {"code": 50013}),
        (404, {"code": 0}),
        (403, [1, 2]),
    ],
)
def test_an_answer_that_is_not_discords_verdict_loses_nothing(discord, logbook, play, code, body):
    for each, left in (
        (cubes(1, 1), ["2"]),
        (correct(1, 2, 2), ["4"]),
        (command("hide", of=1), []),
    ):
        before, discord.script = sums(discord), [(code, body, {})]
        play(each, patience_s=0)
        assert (sums(discord), channel.load(logbook).words()[:14]) == (before, "Trying to post")
        play()
        assert (sums(discord), channel.load(logbook).words()[:10]) == (left, "Posting as")


def test_the_doctor_tells_of_a_proxy_until_it_lets_posts_through(discord, play):
    discord.script = [(403, PAGE, {})]
    play(cubes(1, 1), patience_s=0)
    words, is_fine = status()
    assert ("proxy" in words, "Posting" in words, is_fine) == (True, False, False)
    play()
    assert status()[1]


def test_a_sign_in_page_does_not_pass_for_a_webhook(discord):
    discord.script = [(200, PAGE, {})]
    assert "sign-in page" in refused("discord", discord.url)
    assert plain("discord") == "Discord is off.\n"


def test_a_token_that_was_revoked_turns_the_channel_off(discord, logbook, play):
    secret.write(logbook.folder, None, discord.url + "old")
    play(cubes(1, 1), cubes(2, 2))
    assert (len(discord.requests), "Make a new one" in status()[0]) == (1, True)


def test_a_damaged_url_file_is_reported(logbook, play):
    (logbook.folder / "discord-webhook").write_bytes(b"\xff\0\0")
    play(cubes(1, 1))
    assert "Discord is off. The webhook's URL is missing or damaged" in status()[0]


@pytest.mark.parametrize("fault", ["proxy", "bug"])
def test_a_fault_on_this_machine_shows_in_the_status(discord, play, monkeypatch, fault):
    with monkeypatch.context() as patch:
        if fault == "proxy":
            patch.setenv("no_proxy", "")
            patch.setenv("all_proxy", "odd://127.0.0.1")
        else:
            patch.setattr(message, "content", None)
        play(cubes(1, 1), patience_s=0)
    assert ("proxy or cert" if fault == "proxy" else "failed to send") in status()[0]
    play()
    assert sums(discord) == ["2"]


def test_a_roll_that_discord_refused_is_still_named_after_the_next(discord, play):
    discord.script = [(400, {"code": 200000}, {})]
    play(cubes(1, 1), cubes(2, 2))
    assert (sums(discord), "would not take a post of #1" in status()[0]) == (["4"], True)
    play(*[command("sleep")] * channel.LEFT_OUT_EVENTS)
    assert status()[1]


def test_a_picture_that_is_refused_does_not_take_its_roll_with_it(discord):
    discord.script = [(413, PAGE, {})]
    webhook.Webhook(discord.url).post("= 7", b"the dice")
    assert (sums(discord), discord.files) == (["7"], {})


def test_in_a_forum_each_campaign_gets_one_thread_whose_posts_can_change(forum, logbook, play):
    play(cubes(1, 1), cubes(2, 2))
    play(cubes(3, 3), campaign="Reef")
    channel.turn_off(logbook)
    courier.connect(logbook, forum.url, False)
    play(correct(2, 5, 5), command("hide", of=1), cubes(4, 4))
    titles = [forum.titles[forum.places[key]] for key in forum.messages]
    assert sums(forum) == ["10", "6", "8"]
    assert titles == ["Rolls in Main", "Rolls in Reef", "Rolls in Main"]
    assert (len(forum.titles), status()[1]) == (2, True)


@pytest.mark.parametrize("fate", ["deleted", "locked"])
def test_a_forums_thread_that_is_lost_is_followed_by_another(forum, play, fate):
    play(cubes(1, 1))
    forum.threads = dict.fromkeys(forum.threads, fate) if fate == "locked" else {}
    play(cubes(2, 2), cubes(3, 3))
    assert (sums(forum), len(forum.titles)) == (["2", "4", "6"], 2)


def test_changes_in_an_archived_thread_are_made_once_a_roll_reopens_it(forum, play):
    play(cubes(1, 1), cubes(2, 2), cubes(3, 3))
    forum.messages.popitem()  # by a moderator, so it must not come back
    play(correct(3, 6, 6))
    forum.threads = dict.fromkeys(forum.threads, "archived")
    play(command("hide", of=1))
    assert "hidden #1 could not be deleted" in status()[0]
    play(cubes(4, 4))
    assert (sums(forum), status()[1]) == (["4", "8"], True)


@pytest.mark.parametrize("cause", ["wants a tag", "locked or deleted"])
def test_rolls_with_no_thread_to_go_in_wait_until_one_is_named(forum, logbook, play, cause):
    forum.needs_tag = True
    courier.connect(logbook, forum.url + "?thread_id=8" * (cause != "wants a tag"), False)
    play(cubes(1, 1), cubes(2, 2), patience_s=0)
    assert cause in status()[0]
    courier.connect(logbook, forum.url + "?thread_id=7", False)
    play()
    assert (sums(forum), status()[1]) == (["2", "4"], True)


@pytest.mark.parametrize(
    ("code", "body", "headers", "pause_s"),
    [
        (429, PAGE, {"Retry-After": "Wed, 01 Apr 2020 12:00:30 GMT", "Date": NOON}, 30),
        (503, PAGE, {"Retry-After": "Wed Apr  1 12:02:00 2020", "Date": NOON}, 120),
        (429, PAGE, {"Retry-After": NOON, "Date": "?"}, 0.01),
        (429, PAGE, {"Retry-After": "Fri, 31 Dec 9999 23:59:59 GMT"}, 3600),
        (429, {"retry_after": None}, {"Retry-After": 7}, 7),
        (429, {"retry_after": "soon"}, {"Retry-After": "nan"}, 0.01),
        (429, {"retry_after": -5}, {"Retry-After": "inf"}, 3600),
        (None, None, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": NOON}, 1),
    ],
)
def test_a_pause_is_understood_however_it_is_put(
    discord, logbook, play, code, body, headers, pause_s
):
    discord.script = [(code, body, headers)]
    play(cubes(1, 1), patience_s=0)
    assert channel.load(logbook).pause_s == pause_s
    channel.update(logbook, not_before=0.0)
    play()
    assert sums(discord) == ["2"]


@pytest.mark.parametrize("limits", [[], [0.3]])
def test_a_clock_that_is_set_back_holds_nothing_up(discord, play, monkeypatch, limits):
    play(cubes(1, 1))
    discord.limits = list(limits)
    play(cubes(2, 2), patience_s=0)
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() - 3600)
    monkeypatch.setattr("rolltray.logbook.filing.now", time.time)
    play(cubes(3, 3), patience_s=5)
    assert sums(discord) == ["2", "4", "6"]
    assert not limits or discord.requests[2][2] + 3600 - discord.requests[1][2] >= 0.3


def test_off_and_on_again_keeps_earlier_posts_true_and_posts_nothing_from_between(
    discord, logbook, play
):
    play(cubes(1, 1), cubes(2, 2))
    channel.turn_off(logbook)
    play(cubes(3, 3), command("hide", of=1))
    courier.connect(logbook, discord.url.replace("/api", "/api/v10") + "/?thread_id=7", False)
    play(correct(2, 5, 5))
    assert (sums(discord), status()[1]) == (["10"], True)


def test_every_spelling_of_a_webhooks_url_is_one_webhook():
    starts = ["discord.com/api", "discordapp.com/api", "canary.discord.com/api/v9", "discord.com"]
    digests = {secret.digest(f"https://{start}/webhooks/42/{TOKEN}") for start in starts}
    assert digests == {secret.digest(f"https://discord.com/api/webhooks/42/{TOKEN}")}
    assert secret.digest(f"https://discord.com/api/webhooks/43/{TOKEN}") not in digests


def test_setting_the_webhook_again_retries_a_deletion_that_was_refused(discord, logbook, play):
    play(cubes(1, 1))
    discord.threads["7"] = "locked"
    play(command("hide", of=1))
    discord.threads["7"] = "open"
    courier.connect(logbook, discord.url + "?thread_id=7", False)
    play()
    assert (discord.messages, status()[1]) == ({}, True)


def test_the_doctor_tells_of_an_answer_that_is_slow_until_it_comes(discord, play, monkeypatch):
    monkeypatch.setattr(courier, "_SLOW_S", 0.01)
    seen = []

    def hang():
        with Logbook() as other:
            until(lambda: channel.load(other).trouble)
            seen.extend(of_every_channel(other))

    discord.meanwhile = [hang]
    play(cubes(1, 1))
    ((words, is_well),) = seen
    assert ("Trying to post" in words, "slow to answer" in words, is_well) == (True, True, False)
    assert plain("discord").startswith("Posting")


@pytest.mark.parametrize(("limit_s", "words"), [(600, "of 10 min, until "), (7.5, "of 8 s.")])
def test_a_rate_limit_says_how_long_it_is(discord, logbook, play, limit_s, words):
    discord.limits = [limit_s]
    play(cubes(1, 1), patience_s=1)
    assert f"Discord asked for a pause {words}" in channel.load(logbook).words()


def test_a_slow_answer_to_a_post_is_waited_for(discord, play, monkeypatch):
    monkeypatch.setattr(webhook, "TIMEOUT_S", 0.5)
    discord.meanwhile = [lambda: time.sleep(0.7)]
    play(cubes(1, 1))
    assert len(discord.requests) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGHUP"])
def test_quitting_during_a_slow_post_repeats_and_loses_nothing(discord, logbook, play, how):
    answer = threading.Event()
    discord.meanwhile = [lambda: answer.wait(60)]
    server = ForkedServer(logbook.folder).__enter__()
    for faces in ("1 1", "2 2"):
        roll = {"command": {"type": "cubes", "faces": faces}}
        httpx.post(f"{server.url}/api/command", json=roll, timeout=60).raise_for_status()
    until(lambda: discord.requests)
    os.kill(server.process.pid, getattr(signal, how))
    server.process.communicate(timeout=60)
    answer.set()
    discord.wait_for(2)
    until(lambda: not locks.is_held(logbook.folder / "discord.lock"))
    play()
    assert (sums(discord), len(discord.requests)) == (["2", "4"], 2)


def test_the_pages_courier_ends_when_the_page_does(discord, logbook):
    started = process.start(logbook.folder, stays=True)
    started.communicate(timeout=60)
    assert started.returncode == 0


def test_on_windows_the_courier_has_a_hidden_console_of_its_own(tmp_path, monkeypatch):
    """There `start_new_session` is ignored. The numbers are those of CreateProcess."""
    windows = SimpleNamespace(
        CREATE_NO_WINDOW=0x08000000,
        CREATE_NEW_PROCESS_GROUP=0x200,
        DEVNULL=subprocess.DEVNULL,
        Popen=lambda _, **options: options,
    )
    monkeypatch.setattr(detached, "subprocess", windows)
    monkeypatch.setattr(detached, "sys", SimpleNamespace(platform="win32", executable="python"))
    assert process.start(tmp_path)["creationflags"] == 0x08000200


@pytest.mark.parametrize("by_s", [3600, -3600])
def test_a_trays_roll_is_posted_though_the_clock_was_set_since_the_last_ping(
    discord, logbook, tmp_path, monkeypatch, by_s
):
    with (
        closing(SoftTray(tmp_path / "tray")) as tray,
        closing(Laptop(tray.port, replace(BRISK, ping_s=600))),
    ):
        until(lambda: getattr(running_holder(logbook), "state", None) == LIVE)
        for _ in range(3):  # by which time its first pings are over
            logged(logbook, *tray.roll())
        real = time.time
        for name in ("time.time", "rolltray.logbook.filing.now"):
            monkeypatch.setattr(name, lambda: real() + by_s)
        entry = logged(logbook, *tray.roll())
    courier.deliver(logbook, threading.Event())
    assert sums(discord)[-1] == str(entry.event["total"])
    assert len(discord.messages) == 4
    (started,) = trays.boots(logbook.db, [tray.table.id]).values()  # dates its unsent rolls
    assert 0 < entry.time - started < 600
