"""Whether Discord is set up, and how far the posting has got. Light enough for every roll.

The webhook's URL is a secret, so it is in a file of its own that only its owner can read, and not
in the logbook, which a player might pass on.
"""

import os
import subprocess
import sys
from dataclasses import asdict, dataclass, replace
from typing import Any

from rolltray.errors import RolltrayError
from rolltray.logbook import posts
from rolltray.logbook.book import Logbook
from rolltray.parse import stored

_URL_FILE = "discord-webhook"


@dataclass(frozen=True)
class Channel:
    on: bool = False
    name: str = ""  # the webhook's, as Discord shows it
    pictures: bool = False
    cursor: int = 0  # every entry up to here is posted or passed over
    not_before: float = 0.0  # Unix time; a rate limit binds every process
    trouble: str = ""

    def words(self) -> str:
        if not self.on:
            return f"Discord is off. {self.trouble}".strip()
        pictures = "with" if self.pictures else "without"
        return f"Posting as {self.name}, {pictures} pictures. {self.trouble}".strip()


def load(logbook: Logbook) -> Channel:
    """Settings that cannot be read turn posting off, with the reason. They never stop a roll."""
    try:
        fields = logbook.preference("discord", {})
        return stored.load(Channel, fields, "Discord set-up", "Set the webhook again.")
    except RolltrayError as error:
        return Channel(trouble=str(error))


def update(logbook: Logbook, **changes: Any) -> Channel:
    with logbook.transaction():
        channel = replace(load(logbook), **changes)
        logbook.prefer("discord", stored.dump(channel))
    return channel


def url(logbook: Logbook) -> str | None:
    path = logbook.folder / _URL_FILE
    return path.read_text(encoding="utf-8") if path.exists() else None


def turn_on(logbook: Logbook, webhook_url: str, name: str, pictures: bool) -> Channel:
    """Post from the next roll on. For the webhook that is on already, what is owed stays owed."""
    if load(logbook).on and url(logbook) == webhook_url:
        return update(logbook, name=name, pictures=pictures)
    with open(
        logbook.folder / _URL_FILE, "w", encoding="utf-8", opener=lambda p, f: os.open(p, f, 0o600)
    ) as file:
        file.write(webhook_url)
    with logbook.transaction() as db:
        posts.forget_all(db)
        return update(logbook, **asdict(Channel(True, name, pictures, logbook.cursor())))


def turn_off(logbook: Logbook, trouble: str = "") -> Channel:
    channel = update(logbook, on=False, trouble=trouble)
    (logbook.folder / _URL_FILE).unlink(missing_ok=True)
    return channel


def is_behind(logbook: Logbook) -> bool:
    channel = load(logbook)
    return channel.on and channel.cursor < logbook.cursor()


def send_in_background(logbook: Logbook) -> None:
    """Leave what is owed to a process of its own, so that a command never waits for the network."""
    if is_behind(logbook):
        subprocess.Popen(
            [sys.executable, "-m", "rolltray.discord.courier", logbook.folder],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
