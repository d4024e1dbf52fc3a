"""What to type into one source's search next."""

from collections.abc import Sequence

from msgspec import Struct

from big.model.query import Query


class Attempt(Struct, frozen=True):
    """What one search of a source has given so far."""

    words: str
    rows: int | None  # None while its first page is on its way.
    total: int | None = None
    relevant: int = 0
    new_relevant: int = 0


class Phrase(Struct, frozen=True):
    words: str
    promise: float  # The probability that it finds qualifying offers not yet seen.
    why: str


def next_phrases(query: Query, tried: Sequence[Attempt], good_titles: Sequence[str]) -> list[Phrase]:
    return [] if tried else [Phrase(query.product, 0.9, "as asked")]
