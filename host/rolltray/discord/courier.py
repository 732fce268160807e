"""Follows the logbook by cursor, and posts, edits or deletes what is owed.

Each channel has its own cursor, lock and thread, so that none waits for another. A channel posts
the rolls of the campaigns that it serves, and looks after all the posts that its webhook made.
"""

import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import filelock

from rolltray.app.visibility import Audience, may_see
from rolltray.discord import channel, message, owed, secret
from rolltray.discord.owed import Change
from rolltray.discord.webhook import Gone, Later, NoMessage, Rejected, Unanswered, Webhook
from rolltray.logbook import pictures, posts
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray_core import games

STALE_S = 5  # a roll that reached the laptop later than this is history, not news
RETRY_S = (1, 2, 5, 15, 60)
PATIENCE_S = 180  # of a courier that a command left behind; the next roll starts another
_LOOK_S = 0.2
_WAITING = "Posts wait."
_BATCH = 200  # entries looked at while other writers wait


@dataclass(frozen=True)
class _Request:
    change: Change
    entry: Entry  # that calls for it
    post: posts.Post  # as it was before
    family: list[Entry]


def connect(
    logbook: Logbook, url: str, with_pictures: bool, campaign: Campaign | None = None
) -> channel.Channel:
    """Check a webhook's URL with Discord, and make it the campaign's channel or the shared one."""
    webhook = Webhook(url)
    return channel.turn_on(logbook, webhook.url, webhook.name(), with_pictures, campaign)


def deliver(logbook: Logbook, stop: threading.Event, patience_s: float = PATIENCE_S) -> None:
    """Send until nothing is owed, unless another process is at it, or Discord stays away."""
    owners = channel.behind(logbook)
    if not owners:
        return
    with ThreadPoolExecutor(len(owners), "discord") as pool:
        others = [
            pool.submit(_deliver_apart, logbook.folder, owner, stop, patience_s)
            for owner in owners[1:]
        ]
        _deliver(logbook, owners[0], stop, patience_s)
        for each in others:
            each.result()


@contextmanager
def running(folder: Path) -> Iterator[None]:
    """Keep delivering in threads, for a process that stays up."""
    stop = threading.Event()
    senders: dict[Campaign | None, threading.Thread] = {}

    def send(owner: Campaign | None) -> None:
        with suppress(sqlite3.Error):  # the game reports a failing logbook
            _deliver_apart(folder, owner, stop, PATIENCE_S)

    def watch() -> None:
        with Logbook(folder) as logbook:
            while not stop.wait(_LOOK_S):
                with suppress(sqlite3.Error):
                    for owner in channel.behind(logbook):
                        if owner not in senders or not senders[owner].is_alive():
                            senders[owner] = threading.Thread(
                                target=send, args=(owner,), name="discord", daemon=True
                            )
                            senders[owner].start()
        for sender in senders.values():
            sender.join()

    thread = threading.Thread(target=watch, name="discord", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=1)  # a request in flight stays owed


def _deliver_apart(
    folder: Path, owner: Campaign | None, stop: threading.Event, patience_s: float
) -> None:
    with Logbook(folder) as logbook:
        _deliver(logbook, owner, stop, patience_s)


def _deliver(
    logbook: Logbook, owner: Campaign | None, stop: threading.Event, patience_s: float
) -> None:
    name = f"discord-{owner.id}.lock" if owner else "discord.lock"
    lock = filelock.FileLock(logbook.folder / name)
    # The look after letting go catches a roll whose own courier found the lock taken.
    while owner in channel.behind(logbook):
        try:
            with lock.acquire(blocking=False):
                if not _send_owed(logbook, owner, stop, patience_s):
                    return
        except filelock.Timeout:
            return


def _send_owed(
    logbook: Logbook, owner: Campaign | None, stop: threading.Event, patience_s: float
) -> bool:
    """Whether it got to the end."""
    failures, give_up = 0, time.time() + patience_s
    channel.claim_old_posts(logbook)
    while owner in channel.behind(logbook):
        not_before = channel.load(logbook, owner).not_before
        wait_s = max(0, not_before - time.time())
        # A long pause is taken in steps, since a new webhook may be set meanwhile.
        if not_before > give_up or stop.wait(min(wait_s, _LOOK_S)):
            return False
        if wait_s > _LOOK_S:
            continue
        with logbook.transaction():  # so that the channel, its URL and the roll are of one moment
            url = channel.url(logbook, owner)
            if url is None and channel.load(logbook, owner).on:
                channel.turn_off(logbook, "The webhook's URL is missing: set it again.", owner)
            request = _next_request(logbook, owner, secret.digest(url)) if url else None
            state = channel.load(logbook, owner)
        if request is None or url is None:
            continue
        webhook, trouble = Webhook(url), ""
        try:
            _send(logbook, webhook, request, state.pictures)
        except Gone as error:
            with logbook.transaction():
                if channel.url(logbook, owner) == url:
                    channel.turn_off(logbook, str(error), owner)
            continue
        except Later as error:
            again = time.time() + (error.wait_s or RETRY_S[min(failures, len(RETRY_S) - 1)])
            failures += 1
            _note(logbook, owner, url, state, not_before=again, trouble=f"{error} {_WAITING}")
            continue
        except Rejected as error:
            trouble = f"{error} #{request.entry.event['seq']} was left out."
        failures, again = 0, time.time() + webhook.pause_s
        give_up, cursor = again + patience_s, request.entry.cursor
        _note(logbook, owner, url, state, cursor=cursor, not_before=again, trouble=trouble)
    return True


def _next_request(logbook: Logbook, owner: Campaign | None, webhook: str) -> _Request | None:
    """The first that an entry calls for. The entries before that are passed over for good."""
    state, request = channel.load(logbook, owner), None
    if not state.on:
        return None
    cursor = state.cursor
    with closing(logbook.entries(after=cursor)) as entries:
        for entry in entries:
            request = _request_for(logbook, owner, webhook, entry)
            if request:
                break
            cursor = entry.cursor
            if cursor >= state.cursor + _BATCH:
                break
    if cursor != state.cursor:
        # Whatever was waiting has been passed over, as when its roll was hidden meanwhile.
        trouble = "" if state.trouble.endswith(_WAITING) else state.trouble
        channel.update(logbook, owner, cursor=cursor, trouble=trouble)
    return request


def _request_for(
    logbook: Logbook, owner: Campaign | None, webhook: str, entry: Entry
) -> _Request | None:
    post = posts.find(logbook.db, entry.root_table, entry.root, webhook)
    change = owed.change(logbook, entry, post)
    if not post.message:
        change = Change.POST if _is_news(logbook, owner, entry) else None
    if change is None:
        return None
    return _Request(change, entry, post, logbook.family(entry.root_table, entry.root))


def _is_news(logbook: Logbook, owner: Campaign | None, entry: Entry) -> bool:
    """Whether it is a roll, or the reveal of one, that this channel should post."""
    is_fresh = (
        entry.time is not None and not entry.estimated and entry.arrived - entry.time < STALE_S
    )
    if not is_fresh or entry.event["type"] not in (*games.NAMES, "reveal"):
        return False
    roll = logbook.entry(entry.root_table, entry.root)
    if roll is None or roll.event["type"] not in games.NAMES or roll.notes.get("demo"):
        return False
    campaign = logbook.campaign(roll.campaign)
    is_ours = channel.posts_new(logbook, owner, campaign, entry.cursor)
    return is_ours and may_see(Audience.PUBLIC, roll)


def _send(logbook: Logbook, webhook: Webhook, request: _Request, with_pictures: bool) -> None:
    post, family = request.post, request.family
    level = replace(post, shown=family[-1].cursor)
    if request.change is Change.POST:
        picture = pictures.jpeg(logbook, family[0]) if with_pictures else None
        level = replace(level, message=_post(logbook, webhook, request, picture))
    elif request.change is Change.DELETE:
        with suppress(NoMessage):
            webhook.delete(post.message)
        level = replace(post, message="")
    else:
        try:
            webhook.edit(post.message, message.content(family))
        except NoMessage:
            level = replace(level, message="")
    posts.save(logbook.db, level)


def _post(logbook: Logbook, webhook: Webhook, request: _Request, picture: bytes | None) -> str:
    """The try is noted first. If no answer comes, a later hide can then say that it is unsure."""
    post, content = request.post, message.content(request.family)
    posts.save(logbook.db, replace(post, unanswered=post.unanswered + 1))
    try:
        return webhook.post(content, picture)
    except (Gone, Later, Rejected) as error:
        if not isinstance(error, Unanswered):
            posts.save(logbook.db, post)
        raise


def _note(
    logbook: Logbook, owner: Campaign | None, url: str, before: channel.Channel, **changes: Any
) -> None:
    """Keep a request's outcome, unless the player has set the channel anew meanwhile."""
    with logbook.transaction():
        now = channel.load(logbook, owner)
        is_same = (now.since, now.cursor) == (before.since, before.cursor)
        if is_same and channel.url(logbook, owner) == url:
            channel.update(logbook, owner, **changes)


if __name__ == "__main__":
    with Logbook(Path(sys.argv[1])) as opened:
        deliver(opened, threading.Event())
