"""Choosing a campaign's Discord channel, in real Chromium."""

from tests.support.discord_server import Discord
from tests.web.player import click, lacks, pick, sees, tap, write


def test_a_campaign_has_its_own_channel_or_the_one_for_all(page):
    def connect(discord):
        write(page, "Webhook URL", discord.url)
        click(page, "Connect")

    with Discord() as shared, Discord() as own:
        click(page, "Share")
        write(page, "Webhook URL", "nonsense\n")
        sees(page, "dialog", "not a Discord webhook")
        connect(shared)
        sees(page, "dialog", "This is the shared channel")
        pick(page, "Set the channel for", "Only Main")
        page.get_by_label("Post the proof pictures too").check()
        connect(own)
        sees(page, "dialog", "Main's own channel", "with pictures")
        click(page, "Close")
        tap(page, 1, 2)
        assert "1 + 2 = 3" in own.wait_for(1)[0]
        click(page, "Share", "Turn off")
        sees(page, "dialog", "posted nowhere")
        click(page, "Use the shared channel")
        sees(page, "dialog", "This is the shared channel", "without pictures")
        click(page, "Close")
        tap(page, 6, 5)
        assert "6 + 5 = 11" in shared.wait_for(1)[0]
        shared.script.append((403, "<html>Access denied", {"Retry-After": 3}))
        tap(page, 3, 3)
        sees(page, "#banners", "proxy", "Posts wait")
        assert "3 + 3 = 6" in shared.wait_for(2)[1]
        lacks(page, "#banners", "proxy")
        shared.script.append((404, {"message": "Unknown Webhook", "code": 10015}, {}))
        tap(page, 2, 2)
        sees(page, "#banners", "Discord", "Open Share")
