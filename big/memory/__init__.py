"""What BIG keeps between runs, in SQLite."""
