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

-- Other programs that may use the API. A row is never deleted, since requests point to it.
CREATE TABLE pairings (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    origin TEXT,                    -- the one website that may send its token; null for a script
    digest TEXT UNIQUE              -- the token's SHA-256; null once it is revoked
);
CREATE TABLE dice_requests (
    place INTEGER PRIMARY KEY,      -- they are served in this order
    pairing INTEGER NOT NULL REFERENCES pairings,
    id TEXT NOT NULL,               -- the program's own
    roll INTEGER UNIQUE REFERENCES events,  -- the cursor of the roll that answered it
    finished INTEGER NOT NULL,      -- it has ended, and the host has their own set-up back
    body TEXT NOT NULL,
    UNIQUE (pairing, id)
);
CREATE INDEX dice_requests_unfinished ON dice_requests (place) WHERE NOT finished;
"""
