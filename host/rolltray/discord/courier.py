"""Follows the logbook by cursor, and posts, edits or deletes what is owed.

Each channel has its own cursor, lock and thread, so that none waits for another. A channel posts
the rolls of the campaigns that it serves, and looks after all the posts that its webhook made.
"""

import math
import os
import signal
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock

from rolltray.app import damage
from rolltray.discord import channel, process, secret, sending
from rolltray.discord.owed import Change
from rolltray.discord.sending import STALE_S as STALE_S
from rolltray.discord.sending import Request
from rolltray.discord.webhook import Archived, Gone, Later, Rejected, Webhook
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Campaign, Logbook
from rolltray.operating_system import threads

RETRY_S = (1, 2, 5, 15, 60)
PATIENCE_S = 180  # of a courier that a command left behind; the next roll starts another
_PARTING_S = 5  # its patience once the page has stopped: enough for an ordinary rate limit
_SLOW_S = 5  # after which the status says that an answer has not come
_RESTART_S = 5
_LOOK_S = 0.2
_BATCH = 200  # entries looked at while other writers wait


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


def running(folder: Path) -> AbstractContextManager[None]:
    """Keep a courier's process going, from when something is first owed until this one ends."""

    def watch(stop: threading.Event) -> None:
        courier, restart_at, is_last = None, 0.0, False
        logbook: Logbook | None = None
        with ExitStack() as opened:
            while not is_last:
                is_last = stop.wait(_LOOK_S)
                if (courier and courier.poll() is None) or time.monotonic() < restart_at:
                    continue
                with suppress(*damage.FAULTS):  # the game reports a failing logbook
                    logbook = logbook or opened.enter_context(Logbook(folder))
                    if channel.is_behind(logbook):
                        courier = process.start(folder, stays=True)
                        restart_at = time.monotonic() + _RESTART_S
        if courier and courier.stdin:
            courier.stdin.close()

    return threads.in_background("discord", watch)


def _keep_delivering(logbook: Logbook, stop: threading.Event) -> None:
    """Until told to stop. It then waits for the answers to requests that are in flight."""
    senders: dict[Campaign | None, threading.Thread] = {}
    while not stop.is_set():
        with suppress(sqlite3.Error):
            for owner in channel.behind(logbook):
                if owner not in senders or not senders[owner].is_alive():
                    arguments = logbook.folder, owner, stop, math.inf
                    senders[owner] = threading.Thread(target=_deliver_apart, args=arguments)
                    senders[owner].start()
        stop.wait(_LOOK_S)
    for sender in senders.values():
        sender.join()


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
    """Send all that the channel owes. Gives False if it gave up or was stopped first."""
    failures, give_up = 0, time.monotonic() + patience_s
    channel.claim_old_posts(logbook)
    while owner in channel.behind(logbook):
        wait_s = channel.pause_left_s(logbook, owner)
        is_too_long = (wait_s or failures) and time.monotonic() + wait_s > give_up
        # A long pause is taken in steps, since a new webhook may be set meanwhile.
        if is_too_long or stop.wait(min(wait_s, _LOOK_S)):
            return False
        if wait_s > _LOOK_S:
            continue
        with logbook.transaction():  # so that the channel, its URL and the roll are of one moment
            webhook = _webhook(logbook, owner)
            request = _next_request(logbook, owner, secret.digest(webhook.url)) if webhook else None
            state = channel.load(logbook, owner)
        if webhook is None or request is None:
            continue
        try:
            with _saying_if_slow(logbook.folder, owner, webhook, state):
                outcome = _try(logbook, webhook, request, state)
        except Gone as error:
            with logbook.transaction():
                if channel.url(logbook, owner) == webhook.url:
                    channel.turn_off(logbook, str(error), owner)
        except Later as error:
            wait_s = error.wait_s or RETRY_S[min(failures, len(RETRY_S) - 1)]
            failures += 1
            _note(logbook, owner, webhook, state, wait_s, trouble=f"{error} {channel.WAITING}")
        else:
            failures, give_up = 0, time.monotonic() + webhook.pause_s + patience_s
            outcome |= {"cursor": request.entry.cursor, "trouble": ""}
            _note(logbook, owner, webhook, state, webhook.pause_s, **outcome)
            if state.archived and not outcome.get("archived", True):
                channel.look_back(logbook, owner)
    return True


def _webhook(logbook: Logbook, owner: Campaign | None) -> Webhook | None:
    if not channel.load(logbook, owner).on:
        return None
    try:
        return Webhook(channel.url(logbook, owner) or "")
    except RolltrayError:
        channel.turn_off(logbook, "The webhook's URL is missing or damaged: set it again.", owner)
        return None


def _next_request(logbook: Logbook, owner: Campaign | None, webhook: str) -> Request | None:
    """The first request that an entry calls for. Earlier entries are passed over for good."""
    state = channel.load(logbook, owner)
    newest = logbook.cursor()

    def search(read: Logbook) -> tuple[Request | None, int]:
        cursor = state.cursor
        with closing(read.entries(after=cursor)) as entries:
            for entry in entries:
                if request := sending.request_for(read, owner, webhook, entry):
                    damage.require_sound(request.family)
                    return request, cursor
                cursor = entry.cursor
                if cursor >= state.cursor + _BATCH:
                    return None, cursor
        return None, newest  # the last entries may be unreadable

    with damage.DamageReader(logbook.folder) as reader:
        request, cursor = reader.read(search, logbook)
    if cursor != state.cursor:
        # Whatever was waiting has been passed over, as when its roll was hidden meanwhile.
        trouble = "" if state.is_waiting else state.trouble
        channel.update(logbook, owner, cursor=cursor, trouble=trouble)
    return request


def _try(
    logbook: Logbook, webhook: Webhook, request: Request, state: channel.Channel
) -> dict[str, Any]:
    """Send a request. If it is done with, give what that changes in the channel's record."""
    is_post = request.change is Change.POST
    try:
        sending.send(logbook, webhook, request, state.pictures)
    except Archived:
        return {"archived": True}
    except Rejected:  # `channel.missed` reports it
        return {"left_out": state.leaving_out(request.entry.cursor)} if is_post else {}
    except (Gone, Later):
        raise
    except Exception as error:  # this process has no terminal, so only the status can tell of it
        raise Later(f"Rolltray failed to send to Discord ({type(error).__name__}).") from None
    return {"archived": False} if is_post else {}


@contextmanager
def _saying_if_slow(
    folder: Path, owner: Campaign | None, webhook: Webhook, before: channel.Channel
) -> Iterator[None]:
    def say() -> None:
        trouble = f"Discord is slow to answer. {channel.WAITING}"
        with suppress(RolltrayError, sqlite3.Error), Logbook(folder) as logbook:
            _note(logbook, owner, webhook, before, 0, trouble=trouble)

    timer = threading.Timer(_SLOW_S, say)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()  # so that the request's outcome is noted last


def _note(
    logbook: Logbook,
    owner: Campaign | None,
    webhook: Webhook,
    before: channel.Channel,
    pause_s: float,
    **changes: Any,
) -> None:
    """Keep a request's outcome, unless the player has set the channel anew meanwhile."""
    with logbook.transaction():
        now = channel.load(logbook, owner)
        is_same = (now.since, now.cursor) == (before.since, before.cursor)
        if is_same and channel.url(logbook, owner) == webhook.url:
            not_before = time.time() + pause_s
            channel.update(logbook, owner, not_before=not_before, pause_s=pause_s, **changes)


def _main(folder: Path, stays: bool) -> None:
    ended, parent_gone = threading.Event(), threading.Event()

    def end(*_: object) -> None:
        ended.set()
        parent_gone.set()

    def await_parent() -> None:
        os.read(sys.stdin.fileno(), 1)  # nothing is written: the pipe closes, however that ends
        parent_gone.set()

    signal.signal(signal.SIGTERM, end)
    with Logbook(folder) as logbook:
        if stays:
            threading.Thread(target=await_parent, daemon=True).start()
            _keep_delivering(logbook, parent_gone)
        deliver(logbook, ended, _PARTING_S if stays else PATIENCE_S)


if __name__ == "__main__":
    _main(Path(sys.argv[1]), process.STAY in sys.argv[2:])
