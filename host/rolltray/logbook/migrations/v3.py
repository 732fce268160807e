"""Format 3: players' seats, calls for rolls, archived campaigns, and taught dice."""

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

-- One die, or a matching set. Neither its id nor an example's is ever used again.
CREATE TABLE taught_dice (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    fate INTEGER NOT NULL           -- whether they are Fate dice
);
CREATE TABLE die_owners (
    id INTEGER PRIMARY KEY,
    die INTEGER NOT NULL REFERENCES taught_dice ON DELETE CASCADE,
    campaign INTEGER NOT NULL REFERENCES campaigns,
    event INTEGER,                  -- the cursor of the event with which it stands or falls
    character TEXT,                 -- their id; or null, and then there is a `side`
    pool TEXT,
    pools TEXT NOT NULL,            -- the names that their pools had, to tell a rename
    side TEXT
);
CREATE TABLE die_examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    die INTEGER REFERENCES taught_dice ON DELETE CASCADE,  -- null if it has no name
    shape TEXT NOT NULL,
    face INTEGER NOT NULL,
    deliberate INTEGER NOT NULL,    -- 0 if it comes of an answer or a correction
    event INTEGER,                  -- as above
    seat INTEGER REFERENCES seats,  -- whose own photo it was cut from
    digest BLOB NOT NULL,           -- what the models made of it, which only saves time
    jpeg BLOB NOT NULL
);
CREATE INDEX die_examples_by_face ON die_examples (die, shape, face);
-- The dice of a roll's proof, where it is clear which face each gave to the roll.
CREATE TABLE pictured_dice (
    command_id TEXT NOT NULL REFERENCES pictures (command_id) ON DELETE CASCADE,
    tile INTEGER NOT NULL,          -- its place in the picture
    die INTEGER REFERENCES taught_dice ON DELETE SET NULL,
    kind TEXT NOT NULL,             -- its shape, or 'dF'
    face INTEGER NOT NULL,
    answered INTEGER NOT NULL,      -- whether the face has a player's word, and not the reader's
    PRIMARY KEY (command_id, tile)
);
ALTER TABLE thrown_dice ADD COLUMN die INTEGER REFERENCES taught_dice ON DELETE SET NULL;
"""
