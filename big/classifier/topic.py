"""The probability that a title is what was asked for."""

from collections.abc import Iterable

from big.classifier.mismatch import mismatch
from big.classifier.title import parse

__all__ = ["mismatch", "relevance"]


def relevance(query: str, titles: Iterable[str]) -> list[float]:
    asked = parse(query).words
    return [
        len(asked & parse(title).words) / max(len(asked), 1) * (0.1 if mismatch(query, title) else 0.95)
        for title in titles
    ]
