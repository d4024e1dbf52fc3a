"""Plain words to a product and what is asked of it."""

import re
from collections.abc import Sequence

from msgspec import Struct

from big.model.query import Requirement, Superlative, Tag


class Request(Struct, kw_only=True):
    product: str
    alternatives: tuple[str, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    preferences: tuple[str, ...] = ()
    superlative: Superlative | None = None
    accept: frozenset[Tag] = frozenset()
    every_offer: bool = False
    max_price: str | None = None
    min_quality: str | None = None
    weights: str = "price=30,quality=70"


def read_request(words: str, required: Sequence[str] = ()) -> Request:
    limit = re.search(r"\bunder (\$\d+)", words)
    return Request(
        product=words.replace(limit[0], "").strip() if limit else words,
        max_price=limit[1] if limit else None,
        requirements=tuple(Requirement(text=text) for text in required),
    )
