"""An import makes nothing public, and a roll that two stories share is hidden in both."""

import pytest

from tests.support.command_line import one, plain, rows
from tests.support.discord_server import Discord, deliver


@pytest.fixture
def discord(on):
    with Discord() as server:
        plain("discord", server.url)
        yield server


@pytest.fixture
def fork(on, carry):
    """Main is played on two laptops, and the other's story comes back as Main (2)."""

    def play(here=(), there=()):
        deliver()
        carry("theirs")
        for laptop, lines in (("ours", here), ("theirs", there)):
            on(laptop)
            for line in ("party add Ada" if laptop == "ours" else "party add Bo", *lines):
                plain(line)
        back = carry("ours")
        assert (back["outcome"], back["name"]) == ("apart", "Main (2)")
        deliver()

    return play


def is_private(seq, campaign):
    return rows("log --campaign", campaign)[seq - 1]["private"]


def test_a_fork_keeps_off_the_pin_and_what_was_hidden(discord, fork):
    plain("discord off --campaign Main")
    plain("cubes")
    fork(here=["hide 1", "set private pinned"])
    assert (is_private(1, "Main (2)"), one("cubes")["private"]) == (True, True)
    assert one("cubes")["private"]
    plain("set private off")
    plain("cubes")
    deliver()
    assert discord.messages == {}


def test_a_fork_of_a_campaign_with_its_own_channel_stays_off_the_shared_one(discord, fork):
    with Discord() as own:
        plain("discord --campaign Main", own.url)
        fork()
        plain("cubes")
        deliver()
    assert discord.messages == {}


def test_a_fork_goes_on_in_the_shared_channel_that_served_its_story(discord, fork):
    fork(there=["cubes"])
    plain("cubes")
    deliver()
    assert len(discord.messages) == 1


def test_a_newcomer_is_kept_off_the_shared_channel_until_asked(discord, on, tmp_path):
    on("theirs")
    plain("campaign new Isle")
    plain("campaign export -o", tmp_path / "isle")
    on("ours")
    way = plain("campaign import", tmp_path / "isle").partition("run: rolltray ")[2]
    plain("cubes")
    deliver()
    assert discord.messages == {}
    plain(way)
    plain("cubes")
    deliver()
    assert len(discord.messages) == 1


def test_a_pin_outlasts_a_file_whose_next_roll_alone_is_private(on, carry):
    carry("theirs")
    plain("cubes")
    plain("set private on")
    on("ours")
    plain("set private pinned")
    on("theirs")
    assert carry("ours")["outcome"] == "updated"
    assert [one("cubes")["private"] for _ in range(2)] == [True, True]


@pytest.mark.parametrize("campaign", ["Main", "Main (2)"])
def test_hiding_a_shared_roll_in_either_story_hides_both_and_its_post(campaign, discord, fork):
    plain("cubes")
    fork(here=["cubes"], there=["cubes"])
    deliver()
    plain("hide 1 --campaign", campaign)
    plain("hide 3 --campaign", campaign)
    deliver()
    assert [is_private(1, each) for each in ("Main", "Main (2)")] == [True, True]
    assert [is_private(3, each) for each in ("Main", "Main (2)")].count(True) == 1
    assert [text for text in discord.messages.values() if "#1" in text] == []
    assert "DELETE" in [method for method, *_ in discord.requests]


def test_a_shared_rolls_post_that_cannot_be_deleted_is_named(discord, fork):
    plain("cubes")
    fork()
    plain("discord off")
    plain("hide 1")
    assert "hidden #1 could not be deleted" in plain("discord")


def test_a_roll_that_was_posted_from_both_stories_has_its_second_post_named(discord, fork):
    plain("cubes --private")
    fork()
    for line in ("reveal 1", "reveal 1 --campaign Main", "hide 1"):
        plain(line)
        deliver()
    assert len(discord.messages) == 1
    assert "hidden #1 could not be deleted" in plain("discord")


def test_a_roll_that_was_hidden_there_is_hidden_in_both_stories_here(discord, fork):
    plain("cubes")
    fork(there=["hide 1"])
    assert (is_private(1, "Main"), is_private(1, "Main (2)"), discord.messages) == (True, True, {})


def test_a_roll_that_a_fork_made_private_there_loses_its_post_here(discord, on, carry):
    plain("cubes")
    deliver()
    carry("theirs")
    plain("hide 1")
    on("ours")
    plain("party add Ada")
    assert carry("theirs")["outcome"] == "apart"
    plain("cubes")
    assert carry("ours")["outcome"] == "updated"
    deliver()
    assert (is_private(1, "Main"), discord.messages) == (True, {})


def test_a_roll_that_was_revealed_here_since_stays_so(on, fork):
    plain("cubes --private")
    fork(here=["reveal 1"])
    assert (is_private(1, "Main"), is_private(1, "Main (2)")) == (False, True)
