"""Format 1: the first tables."""

EVENTS = """
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    table_id TEXT NOT NULL UNIQUE,  -- the laptop's table for this campaign
    snapshot TEXT NOT NULL,         -- that table after its last event
    next TEXT                       -- its next roll
);
CREATE TABLE events (
    cursor INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns,
    table_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    root INTEGER NOT NULL,          -- the seq that a choice, correction or undo follows from
    type TEXT NOT NULL,
    command_id TEXT,
    time REAL,
    estimated INTEGER NOT NULL,
    arrived REAL NOT NULL,          -- when it was stored
    undone INTEGER NOT NULL DEFAULT 0,
    body TEXT NOT NULL,
    UNIQUE (table_id, seq)
);
CREATE INDEX events_by_campaign ON events (campaign, cursor);
CREATE INDEX events_by_command ON events (command_id) WHERE command_id IS NOT NULL;
CREATE INDEX events_by_root ON events (table_id, root) WHERE root != seq;
CREATE TABLE notes (
    command_id TEXT PRIMARY KEY,    -- known before the event is, so a crash cannot part them
    private INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""
INTENTIONS = """
CREATE TABLE intentions (table_id TEXT PRIMARY KEY, body TEXT NOT NULL);
"""
PICTURES = """
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    command_id TEXT NOT NULL UNIQUE,
    reading TEXT NOT NULL,
    upto INTEGER NOT NULL,          -- the bytes of all pictures before this one
    bytes INTEGER NOT NULL,
    jpeg BLOB
);
CREATE INDEX pictures_kept ON pictures (upto) WHERE jpeg IS NOT NULL;
"""
POSTS = """
CREATE TABLE discord_posts (
    table_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (table_id, seq)
);
"""
THROWS = """
CREATE TABLE throws (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    mark TEXT UNIQUE                -- names a throw in a video file, which may be watched again
);
CREATE TABLE thrown_dice (
    throw INTEGER NOT NULL REFERENCES throws,
    kind TEXT NOT NULL,
    value INTEGER NOT NULL,
    colour TEXT NOT NULL
);
"""
TRAYS = """
CREATE TABLE tray_tables (
    table_id TEXT PRIMARY KEY,
    reached INTEGER NOT NULL DEFAULT 0,  -- each seq up to this is in `events` or in `tray_gaps`
    split INTEGER NOT NULL DEFAULT 0,    -- whether a tray has had other events under this id
    snapshot TEXT,                       -- a mirror of the table's state
    next TEXT                            -- and of its next roll
);
CREATE TABLE tray_gaps (
    table_id TEXT NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns,
    after INTEGER NOT NULL,              -- the cursor of the event that it follows in the history
    PRIMARY KEY (table_id, first)
);
CREATE TABLE tray_boots (
    table_id TEXT NOT NULL,
    boot INTEGER NOT NULL,
    started REAL NOT NULL,               -- the Unix time at which the tray's uptime was 0
    PRIMARY KEY (table_id, boot)
);
CREATE TABLE tray_holder (               -- true only while a process has the lease's lock
    one INTEGER PRIMARY KEY CHECK (one = 1),
    asked TEXT NOT NULL,                 -- what its --port said
    port TEXT NOT NULL,
    table_id TEXT NOT NULL,
    state TEXT NOT NULL                  -- 'catching up', 'live' or 'away'
);
CREATE TABLE tray_queue (
    place INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,             -- the command's own
    table_id TEXT NOT NULL,
    op TEXT NOT NULL,                    -- 'command' or 'setup'
    body TEXT NOT NULL,
    expires REAL NOT NULL,               -- its sender keeps moving this on while it waits
    sent INTEGER NOT NULL DEFAULT 0,     -- from then on, the tray may have carried it out
    answer TEXT                          -- the tray's reply
);
"""
PARTS = (EVENTS, INTENTIONS, PICTURES, POSTS, THROWS, TRAYS)
SQL = "\n".join(PARTS)
