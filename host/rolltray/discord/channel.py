"""Which channel serves a campaign, and how far its posting has got. Light enough for every roll.

A campaign has a channel of its own, which may be off, or else the shared one serves it. Where a
`campaign` may be None, that means the shared channel.
"""

import time
from dataclasses import asdict, dataclass, replace
from typing import Any

from rolltray.discord import owed, process, secret
from rolltray.errors import RolltrayError
from rolltray.logbook import posts
from rolltray.logbook.book import Campaign, Logbook
from rolltray.parse import stored

NOTICE_EVENTS = 500  # for how many of its campaign's events a missed change is reported
LEFT_OUT_EVENTS = 20  # the same for a roll that Discord refused, which calls for no action
WAITING = "Posts wait."  # ends the trouble of a channel that is still trying


@dataclass(frozen=True)
class Channel:
    on: bool = False
    name: str = ""  # the webhook's, as Discord shows it
    pictures: bool = False
    cursor: int = 0  # every entry up to here is posted or passed over
    not_before: float = 0.0  # Unix time; a rate limit binds every process
    trouble: str = ""
    own: bool = False  # it is one campaign's, and the shared channel does not serve that
    since: int = 0  # the cursor at which it was chosen; nothing earlier gets a new post
    pause_s: float = 0.0  # the whole length of the pause that ends at `not_before`
    archived: bool = False  # a change was refused in a thread that the next post may reopen
    left_out: tuple[int, ...] = ()  # the cursors of the last rolls that Discord refused

    @property
    def is_waiting(self) -> bool:
        return self.trouble.endswith(WAITING)

    def leaving_out(self, cursor: int) -> tuple[int, ...]:
        return (*self.left_out, cursor)[-LEFT_OUT_EVENTS:]

    def words(self) -> str:
        if not self.on:
            return f"Discord is off. {self.trouble}".strip()
        pictures = "with" if self.pictures else "without"
        doing = "Trying to post" if self.is_waiting else "Posting"
        return f"{doing} as {self.name}, {pictures} pictures. {self.trouble}".strip()


@dataclass(frozen=True)
class _Serving(Channel):
    """A channel as one campaign sees it. This is worked out when asked for, and never stored."""

    campaign: str = ""
    missed: str = ""

    def words(self) -> str:
        if self.on and self.own:
            which = f"This is {self.campaign}'s own channel."
        elif self.on:
            which = f"This is the shared channel, since {self.campaign} has none of its own."
        else:
            which = f"{self.campaign} is posted nowhere, not even to the shared channel." * self.own
        return " ".join(filter(None, [super().words(), which, self.missed]))


def load(logbook: Logbook, campaign: Campaign | None = None) -> Channel:
    """Settings that cannot be read turn posting off, with the reason. They never stop a roll."""
    try:
        fields = logbook.preference(_key(campaign), {})
        return stored.load(Channel, fields, "Discord set-up", "Set the webhook again.")
    except RolltrayError as error:
        return Channel(trouble=str(error), own=campaign is not None)


def for_campaign(logbook: Logbook, campaign: Campaign) -> Channel:
    """The channel that serves a campaign. Its words say which that is."""
    serving = load(logbook, _owner(logbook, campaign))
    return _Serving(**asdict(serving), campaign=campaign.name, missed=missed(logbook, campaign))


def owners(logbook: Logbook) -> list[Campaign | None]:
    """None for the shared channel, then each campaign that has its own."""
    return [None, *(each for each in logbook.campaigns() if load(logbook, each).own)]


def posts_new(logbook: Logbook, owner: Campaign | None, campaign: Campaign, cursor: int) -> bool:
    """Whether a campaign's entry is for this channel to post."""
    since = max(load(logbook, each).since for each in (owner, campaign))
    return owner == _owner(logbook, campaign) and cursor > since


def update(logbook: Logbook, campaign: Campaign | None = None, **changes: Any) -> Channel:
    """Change the channel that serves the campaign, which may be the shared one."""
    with logbook.transaction():
        owner = _owner(logbook, campaign)
        _save(logbook, owner, replace(load(logbook, owner), **changes))
    return _now(logbook, campaign)


def url(logbook: Logbook, campaign: Campaign | None = None) -> str | None:
    return secret.read(logbook.folder, campaign)


def turn_on(
    logbook: Logbook, webhook_url: str, name: str, pictures: bool, campaign: Campaign | None = None
) -> Channel:
    """Post from the next roll on. For the webhook that is on already, what is owed stays owed.

    A webhook that comes back makes the edits and deletions that its posts have missed.
    """
    with logbook.transaction():
        claim_old_posts(logbook)
        fresh = Channel(True, name, pictures, logbook.cursor(), own=campaign is not None)
        before = load(logbook, campaign)
        if before.on and secret.is_same_webhook(url(logbook, campaign), webhook_url):
            fresh = replace(fresh, cursor=before.cursor, since=before.since)
        _save(logbook, campaign, fresh)
        secret.write(logbook.folder, campaign, webhook_url)
        look_back(logbook, campaign)
    return _now(logbook, campaign)


def look_back(logbook: Logbook, owner: Campaign | None) -> None:
    """Try again the edits and deletions that were missed. What was passed over stays unposted."""
    with logbook.transaction() as db:
        now = load(logbook, owner)
        unshown = posts.first_unshown(db, secret.digest(url(logbook, owner)))
        cursor = now.cursor if unshown is None else min(now.cursor, unshown - 1)
        _save(logbook, owner, replace(now, cursor=cursor, since=max(now.since, now.cursor)))


def pause_left_s(logbook: Logbook, owner: Campaign | None) -> float:
    """If the clock has been set back, the pause starts again, and is no longer than it was."""
    now = load(logbook, owner)
    left_s = now.not_before - time.time()
    if left_s > now.pause_s:
        update(logbook, owner, not_before=time.time() + now.pause_s)
    return max(0, min(left_s, now.pause_s))


def turn_off(logbook: Logbook, trouble: str = "", campaign: Campaign | None = None) -> Channel:
    """Forget the webhook. A campaign is then posted nowhere, whichever channel served it."""
    with logbook.transaction():
        off = replace(load(logbook, campaign), on=False, trouble=trouble, own=campaign is not None)
        _give_up_webhook(logbook, campaign, off)
    return _now(logbook, campaign)


def use_shared(logbook: Logbook, campaign: Campaign) -> Channel:
    """Let the shared channel serve the campaign from its next roll on."""
    with logbook.transaction():
        if load(logbook, campaign).own:
            _give_up_webhook(logbook, campaign, Channel(since=logbook.cursor()))
    return for_campaign(logbook, campaign)


def claim_old_posts(logbook: Logbook) -> None:
    """Posts from format 1 are the shared webhook's. Call it before that is used or changed."""
    posts.claim(logbook.db, secret.digest(url(logbook)))


def missed(logbook: Logbook, campaign: Campaign) -> str:
    """In words, the campaign's posts that should have changed, and that no channel will change.

    Its latest rolls that Discord refused to post are named too.
    """
    unshown = posts.behind(logbook.db, campaign.id, NOTICE_EVENTS)
    reached = _reached(logbook) if unshown else {}
    found: dict[owed.Change | None, dict[str, None]] = {}
    for post, cursor in unshown:
        if reached.get(post.webhook, cursor) >= cursor:
            entry = logbook.latest(campaign, 1, before=cursor + 1)[0]
            found.setdefault(owed.change(logbook, entry, post), {})[f"#{post.seq}"] = None
    sentences = []
    if numbers := ", ".join(f"#{seq}" for seq in _left_out(logbook, campaign)):
        sentences.append(f"Discord would not take a post of {numbers}, so that was left out.")
    if numbers := ", ".join(found.get(owed.Change.DELETE, ())):
        sentences.append(f"A post of hidden {numbers} could not be deleted: delete it in Discord.")
    if numbers := ", ".join(found.get(owed.Change.EDIT, ())):
        sentences.append(
            f"The post of {numbers} could not be edited, since its webhook is no longer set or"
            " Discord refused: it is out of date."
        )
    return " ".join(sentences)


def behind(logbook: Logbook) -> list[Campaign | None]:
    """The owners of the channels that have entries to look at."""
    channels = ((owner, load(logbook, owner)) for owner in owners(logbook))
    return [owner for owner, each in channels if each.on and each.cursor < logbook.cursor()]


def is_behind(logbook: Logbook) -> bool:
    return bool(behind(logbook))


def send_in_background(logbook: Logbook) -> None:
    """Leave what is owed to a process of its own, so that a command never waits for the network."""
    if is_behind(logbook):
        process.start(logbook.folder)


def _key(campaign: Campaign | None) -> str:
    return f"discord:{campaign.id}" if campaign else "discord"


def _save(logbook: Logbook, owner: Campaign | None, channel: Channel) -> None:
    logbook.prefer(_key(owner), stored.dump(channel))


def _owner(logbook: Logbook, campaign: Campaign | None) -> Campaign | None:
    return campaign if campaign and load(logbook, campaign).own else None


def _now(logbook: Logbook, campaign: Campaign | None) -> Channel:
    return for_campaign(logbook, campaign) if campaign else load(logbook)


def _give_up_webhook(logbook: Logbook, owner: Campaign | None, instead: Channel) -> None:
    claim_old_posts(logbook)
    _save(logbook, owner, instead)
    secret.remove(logbook.folder, owner)


def _left_out(logbook: Logbook, campaign: Campaign) -> list[int]:
    cursors = load(logbook, _owner(logbook, campaign)).left_out
    recent = logbook.latest(campaign, LEFT_OUT_EVENTS) if cursors else []
    return [entry.root for entry in recent if entry.cursor in cursors and not entry.private]


def _reached(logbook: Logbook) -> dict[str, int]:
    """For each webhook that is on, the cursor after which it has yet to look."""
    reached: dict[str, int] = {}
    for owner in owners(logbook):
        if (each := load(logbook, owner)).on:
            digest = secret.digest(url(logbook, owner))
            for webhook in [digest] if owner else [digest, posts.UNCLAIMED]:
                reached[webhook] = min(each.cursor, reached.get(webhook, each.cursor))
    return reached
