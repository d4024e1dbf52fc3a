"""Words, options and TOML to a query; whether an offer answers it."""
