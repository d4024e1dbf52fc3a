"""Relevance, product identity and the reading of review texts."""
