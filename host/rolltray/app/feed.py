"""What the screens that follow the logbook show of it."""

from rolltray import games
from rolltray.logbook.entry import Entry


def last_roll(entries: list[Entry]) -> tuple[Entry, Entry | None] | None:
    """The newest roll or correction that stands, and the choice that was made for it, if any."""
    standing = [entry for entry in entries if not entry.undone]
    roll = next((entry for entry in reversed(standing) if games.is_roll(entry.event)), None)
    if roll is None:
        return None
    identity = roll.event["table"], roll.event["seq"]
    following = (e for e in standing if (e.event["table"], e.event.get("of")) == identity)
    return roll, next((entry for entry in following if games.view_of(entry.event)), None)
