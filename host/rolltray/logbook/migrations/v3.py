"""Format 3: players have seats, the host can call for rolls, and a campaign can be archived."""

SQL = """
ALTER TABLE campaigns ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;

-- A row is never deleted, so a new seat cannot inherit another's private rolls.
CREATE TABLE seats (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns,
    token TEXT UNIQUE,              -- null once it is revoked
    characters TEXT NOT NULL,       -- their last known names, by their ids
    taken_by TEXT                   -- the request that joined, or '' if its link was opened
);
CREATE TABLE seat_commands (
    command_id TEXT PRIMARY KEY,    -- known before the event is, like its notes
    seat INTEGER NOT NULL REFERENCES seats,
    draft TEXT                      -- the set-up and notes that a roll used, for its undo
);
-- The seat that made the event, or the roll that it belongs to. Null is the host's.
ALTER TABLE events ADD COLUMN seat INTEGER REFERENCES seats;
CREATE INDEX events_by_seat ON events (seat, cursor) WHERE seat IS NOT NULL;

-- A character is asked for one roll at a time.
CREATE TABLE roll_calls (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    character TEXT NOT NULL,        -- their id
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, character)
);
"""
