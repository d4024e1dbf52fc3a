"""Adapters for public services. `big.sources.kinds` lists them."""
