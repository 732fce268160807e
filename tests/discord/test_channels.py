import sqlite3
import stat
import sys
import threading

import pytest

from rolltray.app.commands import submit
from rolltray.app.keepers import LaptopKeeper
from rolltray.discord import channel, courier
from rolltray.logbook import database, migrations
from rolltray.logbook.book import Logbook, dumps
from rolltray.reports import doctor
from rolltray_core.table import Table, new_snapshot
from tests.support.command_line import plain, refused
from tests.support.discord_server import TOKEN, Discord
from tests.support.tables import Log, command, correct, cubes, seeded


@pytest.fixture
def other():
    with Discord() as server:
        yield server


@pytest.fixture
def reef(logbook, other):
    campaign = logbook.campaign("Reef")
    courier.connect(logbook, other.url, False, campaign)
    other.requests.clear()
    return campaign


def sums(discord):
    return [content.split("= ")[-1].split()[0] for content in discord.messages.values()]


def roll(logbook, campaign, *faces):
    submit(logbook, LaptopKeeper(logbook, logbook.campaign(campaign)), cubes(*faces))


def test_a_campaign_has_its_own_channel_and_the_rest_share_one(discord, other, logbook, reef, play):
    for campaign, face in (("Main", 1), ("Reef", 2), ("Cave", 3)):
        play(cubes(face, face), campaign=campaign)
    assert (sums(discord), sums(other)) == (["2", "6"], ["4"])
    own, shared = (channel.for_campaign(logbook, each) for each in (reef, logbook.campaign()))
    assert (own.own, own.pictures, shared.own, shared.pictures) == (True, False, False, True)
    assert "Reef's own channel" in own.words()
    assert "the shared channel" in shared.words()


def test_a_campaign_that_is_off_is_posted_nowhere_until_it_shares_again(discord, logbook, play):
    main = logbook.campaign()
    assert "posted nowhere" in channel.turn_off(logbook, campaign=main).words()
    roll(logbook, "Main", 1, 1)  # the shared channel has not looked at this when it comes back
    assert channel.use_shared(logbook, main).on
    play(cubes(2, 2))
    assert sums(discord) == ["4"]


@pytest.mark.parametrize("fault", ["deleted", "no file", "unreadable"])
def test_a_broken_channel_never_falls_back_to_the_shared(
    discord, other, logbook, reef, play, fault
):
    if fault == "deleted":
        other.script = [(404, {"code": 10015}, {})]
    elif fault == "no file":
        (logbook.folder / f"discord-webhook-{reef.id}").unlink()
    else:
        logbook.prefer(f"discord:{reef.id}", {"on": "yes"})
    play(cubes(1, 1), campaign="Reef")
    play(cubes(2, 2), campaign="Reef")
    play(cubes(3, 3))
    assert (sums(discord), sums(other)) == (["6"], [])
    assert "posted nowhere" in channel.for_campaign(logbook, reef).words()
    found = [each for each in doctor.examine(None) if each.topic == "discord"]
    assert [(each.fine, "Reef" in each.text) for each in found] == [(True, False), (False, True)]


def test_one_channels_pause_does_not_hold_up_another(discord, other, logbook, reef):
    discord.script = [(429, {"retry_after": 100}, {})]
    roll(logbook, "Main", 1, 1)
    with courier.running(logbook.folder):
        for count in (1, 2):
            roll(logbook, "Reef", 2, 2)
            other.wait_for(count)
    assert discord.messages == {}


def test_a_request_that_hangs_does_not_hold_up_another_channel(discord, other, logbook, reef, play):
    discord.meanwhile = [lambda: other.wait_for(1)]
    roll(logbook, "Main", 1, 1)
    play(cubes(2, 2), campaign="Reef")
    assert (len(discord.requests), sums(discord), sums(other)) == (1, ["2"], ["4"])


def test_a_post_is_changed_through_the_webhook_that_made_it(discord, other, logbook, play):
    play(cubes(1, 1), cubes(2, 2))
    courier.connect(logbook, other.url, False, logbook.campaign())
    play(correct(2, 5, 5), command("hide", of=1))
    assert (sums(discord), len(other.requests)) == (["10"], 1)


def test_a_post_whose_webhook_was_given_up_is_reported_until_it_is_back(other, logbook, reef, play):
    play(cubes(1, 1), cubes(2, 2), campaign="Reef")
    channel.turn_off(logbook, campaign=reef)
    play(correct(2, 5, 5), command("hide", of=1), cubes(3, 3), campaign="Reef")
    words = channel.for_campaign(logbook, reef).words()
    assert "hidden #1 could not be deleted" in words
    assert "#2 could not be edited" in words
    courier.connect(logbook, other.url, False, reef)
    play()
    assert sums(other) == ["10"]
    assert "could not" not in channel.for_campaign(logbook, reef).words()


def test_an_old_webhooks_end_does_not_turn_off_the_new_one(discord, other, logbook, play):
    def set_another():
        with Logbook() as elsewhere:
            courier.connect(elsewhere, other.url, False)

    discord.script, discord.meanwhile = [(404, {"code": 10015}, {})], [set_another]
    play(cubes(1, 1))
    play(cubes(2, 2))
    assert sums(other) == ["4"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such permissions")
def test_every_url_is_in_a_file_that_only_its_owner_can_read(logbook, reef, play):
    play(cubes(1, 1), campaign="Reef")
    files = (path for path in logbook.folder.rglob("*") if path.is_file())
    holders = [path for path in files if TOKEN.encode() in path.read_bytes()]
    assert [stat.S_IMODE(path.stat().st_mode) for path in holders] == [0o600, 0o600]


def test_the_releases_webhook_serves_on_and_can_delete_its_posts(discord, tmp_path):
    table = Table(new_snapshot("old"), Log(), seeded(1))
    event = table.apply(cubes(1, 1))
    db = sqlite3.connect(tmp_path / database.FILE_NAME)
    with db:
        migrations.STEPS[0].run(db)
        db.execute(
            "INSERT INTO campaigns VALUES (1, 'Main', 'old', ?, NULL)", [dumps(table.snapshot())]
        )
        db.execute(
            "INSERT INTO events VALUES (1, 1, 'old', 1, 1, 'cubes', NULL, 1, 0, 1, 0, ?)",
            [dumps(event)],
        )
        db.execute("INSERT INTO discord_posts VALUES ('old', 1, '77')")
        db.execute(
            "INSERT INTO preferences VALUES ('discord', ?)", [dumps({"on": True, "cursor": 1})]
        )
        db.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
        db.execute("PRAGMA user_version = 1")
    db.close()
    (tmp_path / "discord-webhook").write_text(discord.url)
    discord.messages["77"] = "1 + 1 = 2"
    with Logbook(tmp_path) as logbook:
        submit(logbook, LaptopKeeper(logbook, logbook.campaign()), command("hide", of=1))
        assert channel.missed(logbook, logbook.campaign()) == ""
        roll(logbook, "Reef", 2, 2)
        courier.deliver(logbook, threading.Event())
    assert sums(discord) == ["4"]


def test_the_command_line_sets_stops_and_shares_a_campaigns_channel(discord, other):
    plain("status")
    plain("discord", discord.url)
    assert "Reef's own channel" in plain("discord --campaign Reef", other.url)
    assert "with pictures" in plain("discord --pictures --campaign reef")
    assert "uses the shared channel" in refused("discord --pictures --campaign Main")
    assert "no campaign called Ref" in refused("discord off --campaign Ref")
    said = plain("discord off")
    assert ("is off" in said, "Reef: Posting as Dice" in said) == (True, True)
    plain("discord", discord.url)
    assert "posted nowhere" in plain("discord off --campaign Reef")
    assert "This is the shared channel" in plain("discord shared --campaign Reef")
    assert "for Main, Reef, any new campaign" in plain("discord")
