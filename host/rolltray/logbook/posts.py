"""Which Discord message shows which roll, so that a later event can edit or delete it."""

import sqlite3
from dataclasses import astuple, dataclass

UNCLAIMED = ""  # the webhook of a post from format 1, which had only the shared one
_BEHIND = """
SELECT p.*, e.cursor FROM events e
CROSS JOIN events roll ON roll.cursor = e.follows
CROSS JOIN discord_posts p ON p.table_id = roll.table_id AND p.seq = roll.seq
WHERE e.cursor > p.shown AND
"""


@dataclass(frozen=True)
class Post:
    table: str
    seq: int
    webhook: str  # a digest of its URL
    message: str = ""  # Discord's id for it, if one is known
    shown: int = 0  # the cursor up to which it shows the roll's events
    unanswered: int = 0  # tries that may have left a message whose id never came back


def find(db: sqlite3.Connection, table: str, seq: int, webhook: str) -> Post:
    """A blank one, if that webhook has not posted the roll."""
    query = "SELECT * FROM discord_posts WHERE table_id = ? AND seq = ? AND webhook = ?"
    return Post(*(db.execute(query, (table, seq, webhook)).fetchone() or (table, seq, webhook)))


def save(db: sqlite3.Connection, post: Post) -> None:
    """A post of which nothing can be left at Discord is forgotten."""
    if post.message or post.unanswered:
        db.execute("REPLACE INTO discord_posts VALUES (?, ?, ?, ?, ?, ?)", astuple(post))
    else:
        query = "DELETE FROM discord_posts WHERE table_id = ? AND seq = ? AND webhook = ?"
        db.execute(query, (post.table, post.seq, post.webhook))


def pass_on(db: sqlite3.Connection, place: tuple[str, int], to_table: str) -> None:
    """Make a roll's posts those of its copy on another table.

    A roll has one post for each webhook. A second is put down to none, so it is reported.
    """
    change = "discord_posts SET table_id = ?3{} WHERE table_id = ?1 AND seq = ?2"
    db.execute("UPDATE OR IGNORE " + change.format(""), (*place, to_table))
    db.execute("UPDATE OR REPLACE " + change.format(", webhook = 'none'"), (*place, to_table))


def claim(db: sqlite3.Connection, webhook: str) -> None:
    """Say which webhook made the posts from format 1."""
    query = "UPDATE OR REPLACE discord_posts SET webhook = ? WHERE webhook = ?"
    db.execute(query, (webhook, UNCLAIMED))


def first_unshown(db: sqlite3.Connection, webhook: str) -> int | None:
    """The cursor of the oldest event that one of this webhook's posts does not show."""
    row = db.execute(_BEHIND + "p.webhook = ? ORDER BY e.cursor LIMIT 1", (webhook,)).fetchone()
    return int(row[-1]) if row else None


def behind(db: sqlite3.Connection, campaign_id: int, count: int) -> list[tuple[Post, int]]:
    """Each of a campaign's last `count` events that a post does not show: that, and its cursor."""
    recent = "e.cursor IN (SELECT cursor FROM events WHERE campaign = ? ORDER BY 1 DESC LIMIT ?)"
    rows = db.execute(_BEHIND + recent + " ORDER BY e.cursor", (campaign_id, count))
    return [(Post(*row[:-1]), row[-1]) for row in rows]


def message(db: sqlite3.Connection, table: str, seq: int) -> str | None:
    query = "SELECT message FROM discord_posts WHERE table_id = ? AND seq = ? AND message != ''"
    row = db.execute(query, (table, seq)).fetchone()
    return str(row[0]) if row else None


def keep(db: sqlite3.Connection, table: str, seq: int, message_id: str) -> None:
    """Note a post that the shared channel's webhook made."""
    save(db, Post(table, seq, UNCLAIMED, message_id))


def forget_all(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM discord_posts")
