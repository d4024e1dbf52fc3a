-- Times are seconds since the epoch. Blobs are MessagePack.

CREATE TABLE runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    setting BLOB NOT NULL
);

-- A run's log in compressed batches, each of one kind, and its answer. From `expires` on, `gaps` stands for `body`.
CREATE TABLE chunks (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    kind TEXT NOT NULL,
    place INTEGER NOT NULL,
    expires REAL,
    gaps BLOB,
    body BLOB NOT NULL,
    PRIMARY KEY (run, kind, place)
);
CREATE INDEX chunks_by_expiry ON chunks (expires) WHERE expires IS NOT NULL;

CREATE TABLE pages (
    url TEXT NOT NULL,
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    expires REAL,
    body BLOB NOT NULL,
    PRIMARY KEY (url, run)
);
CREATE INDEX pages_by_run ON pages (run);
CREATE INDEX pages_by_expiry ON pages (expires) WHERE expires IS NOT NULL;

CREATE TABLE cases (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    bar REAL NOT NULL
);
CREATE TABLE case_terms (
    term TEXT NOT NULL,
    run INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    share REAL NOT NULL,
    PRIMARY KEY (term, run)
) WITHOUT ROWID;
CREATE INDEX case_terms_by_run ON case_terms (run);

CREATE TABLE sources (
    url TEXT PRIMARY KEY,
    searches INTEGER NOT NULL,
    fruitful INTEGER NOT NULL,
    history BLOB NOT NULL
);
CREATE TABLE source_terms (
    source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
    term TEXT NOT NULL,
    titles INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    PRIMARY KEY (source, term)
) WITHOUT ROWID;

-- A correction outlives the run in which it was made.
CREATE TABLE corrections (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    made REAL NOT NULL,
    run TEXT NOT NULL,
    correction BLOB NOT NULL
);
