"""The request that an entry calls for, and what is kept of its answer."""

from contextlib import suppress
from dataclasses import dataclass, replace

from rolltray.app.visibility import Audience, may_see
from rolltray.discord import channel, message, owed
from rolltray.discord.owed import Change
from rolltray.discord.webhook import Gone, Later, NoMessage, Rejected, Unanswered, Webhook
from rolltray.logbook import pictures, posted_rolls, posts
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray_core import games

STALE_S = 5  # a roll that reached the laptop later than this is history, not news


@dataclass(frozen=True)
class Request:
    change: Change
    entry: Entry  # that calls for it
    post: posts.Post  # as it was before
    family: list[Entry]
    campaign: Campaign


def request_for(
    logbook: Logbook, owner: Campaign | None, webhook: str, entry: Entry
) -> Request | None:
    post = posts.find(logbook.db, entry.root_table, entry.root, webhook)
    change = owed.change(logbook, entry, post)
    if not post.message:
        change = Change.POST if _is_news(logbook, owner, entry) else None
    if change is None:
        return None
    family = logbook.family(entry.root_table, entry.root)
    return Request(change, entry, post, family, logbook.campaign(entry.campaign))


def send(logbook: Logbook, webhook: Webhook, request: Request, with_pictures: bool) -> None:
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
    _keep(logbook, level)


def _keep(logbook: Logbook, post: posts.Post) -> None:
    posts.save(logbook.db, post)
    posted_rolls.note(logbook.folder, post)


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


def _post(logbook: Logbook, webhook: Webhook, request: Request, picture: bytes | None) -> str:
    """The try is noted first. If no answer comes, a later hide can then say that it is unsure."""
    post, content = request.post, message.content(request.family)
    key = f"discord-thread:{post.webhook}:{request.campaign.id}"  # each has its own in a forum
    thread = logbook.preference(key, "")
    _keep(logbook, replace(post, unanswered=post.unanswered + 1))
    try:
        made = webhook.post(content, picture, thread, f"Rolls in {request.campaign.name}")
    except (Gone, Later, Rejected) as error:
        if not isinstance(error, Unanswered):
            _keep(logbook, post)
        raise
    if (used := made.rpartition("/")[0]) != thread:
        logbook.prefer(key, used)
    return made
