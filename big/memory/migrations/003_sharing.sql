CREATE TABLE shared_topics (topic TEXT PRIMARY KEY) WITHOUT ROWID;

-- Who may sync with `big share`. A token is kept only as its SHA-256.
CREATE TABLE invitations (
    peer TEXT PRIMARY KEY,
    digest BLOB NOT NULL
);

-- What peers have sent. One that was refused has no kind and no body, and is here so as not to be asked for again.
CREATE TABLE peer_items (
    peer TEXT NOT NULL,
    topic TEXT NOT NULL,
    id TEXT NOT NULL,
    kind TEXT,
    site TEXT,
    seen REAL,
    body BLOB,
    PRIMARY KEY (topic, peer, id)
);
CREATE INDEX peer_items_by_topic ON peer_items (topic, kind, seen);
CREATE INDEX peer_items_by_site ON peer_items (site, kind);
