"""What a review's text means."""

from collections.abc import Iterable

from msgspec import Struct

from big.model.query import Dimension


class Reading(Struct, frozen=True, kw_only=True):
    """The defaults are the cautious answer, for a text that cannot be read."""

    quality: float = 0.5  # The probability that the writer likes the product.
    certainty: float = 0.0  # How much the text says at all.
    flame: float = 0.0
    filler: float = 0.5
    formality: int = 3  # From 1 to 5.
    dimensions: dict[Dimension, float] = {}  # Only those that the text speaks of.
    sentences: dict[Dimension, str] = {}  # Where it speaks of each.
    praise: str | None = None
    complaint: str | None = None


def read_reviews(texts: Iterable[str]) -> list[Reading]:
    return [Reading() for _ in texts]
