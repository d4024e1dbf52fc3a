-- From `expires` on, a row (or, in a memo, a part of it) may no longer be stored.

CREATE TABLE watches (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    wish BLOB NOT NULL,
    due REAL NOT NULL,
    checked REAL,
    run TEXT,
    trouble TEXT,
    expires REAL,
    memo BLOB NOT NULL
);

-- Facts that a check has posted, and that have not been compared with the memo yet.
CREATE TABLE watch_mail (
    number INTEGER PRIMARY KEY,
    watch INTEGER NOT NULL REFERENCES watches ON DELETE CASCADE,
    expires REAL,
    fact BLOB NOT NULL
);

CREATE TABLE watch_notices (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    watch INTEGER NOT NULL REFERENCES watches ON DELETE CASCADE,
    time REAL NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    url TEXT NOT NULL,
    expires REAL
);
CREATE INDEX watch_notices_by_watch ON watch_notices (watch, number);

-- Each gets its watch's notices in order. `delivered` is the number of the last one that it has got.
CREATE TABLE watch_targets (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    watch INTEGER NOT NULL REFERENCES watches ON DELETE CASCADE,
    url TEXT NOT NULL,
    delivered INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    due REAL NOT NULL DEFAULT 0
);

CREATE TABLE watch_prices (
    watch INTEGER NOT NULL REFERENCES watches ON DELETE CASCADE,
    url TEXT NOT NULL,
    time REAL NOT NULL,
    price TEXT NOT NULL,
    in_stock INTEGER NOT NULL,
    expires REAL
);
CREATE INDEX watch_prices_by_offer ON watch_prices (watch, url, time);
