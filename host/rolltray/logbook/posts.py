"""Which Discord message shows which roll, so that a later event can edit it."""

import sqlite3


def message(db: sqlite3.Connection, table: str, seq: int) -> str | None:
    query = "SELECT message FROM discord_posts WHERE table_id = ? AND seq = ?"
    row = db.execute(query, (table, seq)).fetchone()
    return str(row[0]) if row else None


def keep(db: sqlite3.Connection, table: str, seq: int, message_id: str) -> None:
    db.execute("REPLACE INTO discord_posts VALUES (?, ?, ?)", (table, seq, message_id))


def forget_all(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM discord_posts")
