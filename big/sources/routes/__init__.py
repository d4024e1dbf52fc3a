"""The ways of searching a named site. `big.sources.site` takes the first that works."""
