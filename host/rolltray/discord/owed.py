"""What an entry asks of its roll's post."""

from enum import Enum

from rolltray.app.visibility import Audience, may_see
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.logbook.posts import Post


class Change(Enum):
    POST = "post"
    EDIT = "edit"
    DELETE = "delete"


def change(logbook: Logbook, entry: Entry, post: Post) -> Change | None:
    """What would bring a post that may be at Discord level with the entry.

    It goes by the roll's privacy as it now stands, so a hide overtakes whatever is still owed.
    """
    if not (post.message or post.unanswered):
        return None
    roll = logbook.entry(entry.root_table, entry.root)
    if roll is None or not may_see(Audience.PUBLIC, roll):
        return Change.DELETE
    is_unshown = entry.cursor > post.shown and may_see(Audience.PUBLIC, entry)
    return Change.EDIT if post.message and is_unshown else None
