import threading

import pytest

from rolltray.app.commands import submit
from rolltray.app.keepers import LaptopKeeper
from rolltray.discord import courier
from rolltray.logbook.book import Logbook
from tests.support.discord_server import Discord


@pytest.fixture
def discord():
    with Discord() as server:
        yield server


@pytest.fixture
def logbook(discord, monkeypatch):
    monkeypatch.setattr(courier, "RETRY_S", (0.01,))
    with Logbook() as opened:
        courier.connect(opened, discord.url + "?thread_id=7", with_pictures=True)
        discord.requests.clear()
        yield opened


@pytest.fixture
def play(logbook):
    """Sends commands, and then delivers what is owed."""

    def send(*commands, patience_s=60, campaign=None, **extras):
        for each in commands:
            submit(logbook, LaptopKeeper(logbook, logbook.campaign(campaign)), each, **extras)
        courier.deliver(logbook, threading.Event(), patience_s)

    return send
