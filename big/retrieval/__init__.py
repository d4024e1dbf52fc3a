"""Every request to a source: politeness, the ledger, limits, the cache, record and replay."""
