"""Follows the logbook by cursor, and posts or edits what is owed. One process does so at a time."""

import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import filelock

from rolltray.discord import channel, message
from rolltray.discord.webhook import Gone, Later, Rejected, Webhook
from rolltray.logbook import pictures, posts
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray_core import games

STALE_S = 5  # a roll that reached the laptop later than this is history, not news
RETRY_S = (1, 2, 5, 15, 60)
PATIENCE_S = 180  # of a courier that a command left behind; the next roll starts another
_LOOK_S = 0.2


def connect(logbook: Logbook, url: str, with_pictures: bool) -> channel.Channel:
    """Check a webhook's URL with Discord, and post to it from now on."""
    webhook = Webhook(url)
    return channel.turn_on(logbook, webhook.url, webhook.name(), with_pictures)


def deliver(logbook: Logbook, stop: threading.Event, patience_s: float = PATIENCE_S) -> None:
    """Send until nothing is owed, unless another process is at it, or Discord stays away."""
    lock = filelock.FileLock(logbook.folder / "discord.lock")
    # The look after letting go catches a roll whose own courier found the lock taken.
    while channel.is_behind(logbook):
        try:
            with lock.acquire(blocking=False):
                if not _send_owed(logbook, stop, patience_s):
                    return
        except filelock.Timeout:
            return


@contextmanager
def running(folder: Path) -> Iterator[None]:
    """Keep delivering in a thread, for a process that stays up."""
    stop = threading.Event()

    def work() -> None:
        with Logbook(folder) as logbook:
            while not stop.wait(_LOOK_S):
                with suppress(sqlite3.Error):  # the game reports a failing logbook
                    deliver(logbook, stop)

    thread = threading.Thread(target=work, name="discord", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=1)  # a request in flight stays owed


def _send_owed(logbook: Logbook, stop: threading.Event, patience_s: float) -> bool:
    """Whether it got to the end."""
    failures, give_up = 0, time.time() + patience_s
    while channel.is_behind(logbook):
        state = channel.load(logbook)
        if state.not_before > give_up or stop.wait(max(0, state.not_before - time.time())):
            return False
        entry, url = _next_owed(logbook, state.cursor), channel.url(logbook)
        if url is None:
            channel.turn_off(logbook, "The webhook's URL is missing: set it again.")
        if entry is None or url is None:
            continue
        webhook, trouble = Webhook(url), ""
        try:
            _send(logbook, webhook, entry, state.pictures)
        except Gone as error:
            channel.turn_off(logbook, str(error))
            continue
        except Later as error:
            wait_s = error.wait_s or RETRY_S[min(failures, len(RETRY_S) - 1)]
            failures += 1
            channel.update(logbook, not_before=time.time() + wait_s, trouble=f"{error} Posts wait.")
            continue
        except Rejected as error:
            trouble = f"{error} #{entry.event['seq']} was left out."
        failures, give_up = 0, time.time() + patience_s + webhook.pause_s
        _advance(logbook, entry.cursor, not_before=time.time() + webhook.pause_s, trouble=trouble)
    return True


def _next_owed(logbook: Logbook, cursor: int) -> Entry | None:
    """The first entry that calls for a request. Those before it are passed over for good."""
    owed = None
    with closing(logbook.entries(after=cursor)) as entries:
        for entry in entries:
            if _is_owed(logbook, entry):
                owed = entry
                break
            cursor = entry.cursor
    _advance(logbook, cursor)
    return owed


def _is_owed(logbook: Logbook, entry: Entry) -> bool:
    posted = posts.message(logbook.db, entry.event["table"], entry.root) is not None
    if entry.private or entry.root != entry.event["seq"]:
        return posted and not entry.private
    news = entry.time is not None and not entry.estimated and entry.arrived - entry.time < STALE_S
    return news and entry.event["type"] in games.NAMES and not (posted or entry.notes.get("demo"))


def _send(logbook: Logbook, webhook: Webhook, entry: Entry, with_pictures: bool) -> None:
    table = entry.event["table"]
    content = message.content(logbook.family(table, entry.root))
    if posted := posts.message(logbook.db, table, entry.root):
        webhook.edit(posted, content)
    else:
        picture = pictures.jpeg(logbook, entry) if with_pictures else None
        posts.keep(logbook.db, table, entry.root, webhook.post(content, picture))


def _advance(logbook: Logbook, cursor: int, **changes: object) -> None:
    with logbook.transaction():  # never back: the player may have set a new webhook meanwhile
        channel.update(logbook, cursor=max(cursor, channel.load(logbook).cursor), **changes)


if __name__ == "__main__":
    with Logbook(Path(sys.argv[1])) as opened:
        deliver(opened, threading.Event())
